"""Assembles library.s into the C header that the ECC library loads. Run by `make generate`."""

from pathlib import Path

from eccop_asm import assemble_file
from eccop_asm.formats import to_c_header

SOURCE = Path(__file__).with_name("library.s")
HEADER = SOURCE.parents[1] / "ecc" / "library_words.h"


def render() -> str:
    return to_c_header(assemble_file(SOURCE), "eccop_lib")


if __name__ == "__main__":
    text = render()
    if not HEADER.exists() or HEADER.read_text(encoding="utf-8") != text:
        HEADER.write_text(text, encoding="utf-8")
        print(f"wrote firmware/ecc/{HEADER.name}")
