"""Writes a command's figures into its own marked part of docs/evidence.md."""

import textwrap

from eccop.bench.report import page_with_block
from eccop.files import write_output
from eccop_isa.generate import text
from eccop_sim.tree import ROOT

PAGE = ROOT / "docs" / "evidence.md"


def table(header, rows):
    def cell(value):
        return f"{value:,}" if isinstance(value, int) else value

    return text.table(header, (list(map(cell, row)) for row in rows))


def paragraph(words):
    return textwrap.fill(words, 100)


def write(target, *blocks, page=PAGE):
    """Replaces what stands between the marks of `make TARGET`, and prints it."""
    print(part := "\n\n".join(blocks))
    write_output(page, page_with_block(page, f"make {target}", part))
