"""The thesis's own conditions: its ladder, with a modulus and a scalar that fill the width."""

import random
from collections.abc import Sequence

from eccop_asm import Program, assemble_file
from eccop_isa.builds import Build

from ..connection import connect
from ..programs import PROGRAMS
from .figures import DESIGN_COLUMNS, design, published, timed
from .report import Row, Section, Table
from .store import Store

BUILDS = ("288-small", "288-balanced", "288-fast", "544-balanced")
_SOURCE = PROGRAMS / "examples" / "thesis_ladder.s"


def ladder_cycles(program: Program, build: Build) -> int:
    """No count depends on a value, so random numbers of the right length serve."""
    rng = random.Random(0)
    with connect("sim", build=build) as board, board.core() as core:
        core.load(program.words, program.origin)
        core[program.registers["p"]] = rng.getrandbits(build.width) | 1 << build.width - 1 | 1
        for name in "abxk":
            core[program.registers[name]] = rng.getrandbits(build.width - 1)
        return core.call(program.origin)


def _row(store: Store, program: Program, build: Build) -> Row:
    inputs = [store.rtl, list(program.words)]
    cycles = store.get(f"cycles {build.name} thesis", inputs, lambda: ladder_cycles(program, build))
    return {"bits": build.width, **timed(cycles, design(store, build))}


def measure(builds: Sequence[Build], store: Store) -> Section:
    program = assemble_file(_SOURCE)
    rows = [_row(store, program, build) for build in builds or map(Build.parse, BUILDS)]
    rows += (row for row in published("prime") if str(row["name"]).startswith("Donda"))
    caption = (
        "The thesis's ladder in its own paired words (`thesis_ladder.s`), like for like with its "
        "table 6.2: modulus and scalar fill the width, and the time runs from loading the modulus "
        "to the affine x."
    )
    rows.sort(key=lambda row: int(str(row["bits"])))
    table = Table("thesis", caption, DESIGN_COLUMNS, rows)
    return Section("Under the thesis's conditions", [table])
