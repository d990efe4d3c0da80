"""Assembles the programs into the C headers that the ECC library loads. Run by `make generate`."""

from pathlib import Path

from eccop_asm import assemble_file
from eccop_asm.formats import to_c_header

PROGRAMS = Path(__file__).parent
# Each image's source, without its .s, and the prefix of its macros.
IMAGES = {"library": "eccop_lib", "xdh": "eccop_xdh", "koblitz": "eccop_koblitz"}


def header(image: str) -> Path:
    return PROGRAMS.parent / "ecc" / f"{image}_words.h"


def render(image: str) -> str:
    return to_c_header(assemble_file(PROGRAMS / f"{image}.s"), IMAGES[image])


if __name__ == "__main__":
    for name in IMAGES:
        path, text = header(name), render(name)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")
            print(f"wrote firmware/ecc/{path.name}")
