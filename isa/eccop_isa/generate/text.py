"""Small pieces of text that the generators share."""

from collections.abc import Iterable, Sequence
from pathlib import Path

NOTICE = "Generated from isa/ by `make generate`. Do not edit."


def camel(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in name.split("_"))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def page(name: str, **parts: object) -> str:
    """A Markdown page, from the template NAME.md beside this file."""
    template = Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8")
    return f"<!-- {NOTICE} -->\n\n" + template.format(**parts)


def c_header(guard: str, lines: Iterable[str]) -> str:
    """A C header with its notice and include guard."""
    top = [f"/* {NOTICE} */", "/* clang-format off */", f"#ifndef {guard}", f"#define {guard}", ""]
    return "\n".join([*top, *lines, "", "#endif", ""])


def c_source(header: str, lines: Iterable[str]) -> str:
    """A C source file with its notice, for the declarations in `header`."""
    top = [f"/* {NOTICE} */", "/* clang-format off */", f'#include "{header}"', ""]
    return "\n".join([*top, *lines, ""])
