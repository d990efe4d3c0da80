"""X448 beside Awaludin et al., and X25519."""

import secrets
from collections.abc import Iterator, Sequence

from eccop_asm import assemble_file
from eccop_isa.builds import Build
from eccop_isa.curves import MONTGOMERY_CURVES, Curve
from eccop_isa.instructions import MACHINE
from eccop_sim.tree import FIRMWARE

from ..board import Board
from ..connection import connect
from ..errors import VerificationError
from .figures import LEVELS, TIME_COLUMNS, published, timed
from .report import Row, Section, Table

BUILD = Build.parse("544-balanced+448")
_X448, _X25519 = MONTGOMERY_CURVES["X448"], MONTGOMERY_CURVES["X25519"]
_PROGRAMS = FIRMWARE / "programs"


def derive_cycles(board: Board, curve: Curve, level: str) -> int:
    key, usual = board.keygen(curve), board.protection
    board.protection = level
    try:
        board.derive(key, key.public)
    finally:
        board.protection = usual
    return board.cycles


def paper_pass_cycles(board: Board) -> int:
    """One blinded pass with fresh coordinates at every step. It must give `derive`'s secret."""
    program = assemble_file(_PROGRAMS / "examples" / "x448_pass.s", [_PROGRAMS])
    key = board.keygen(_X448)  # which is clamped already
    inputs = {"k": key.d, "u": int.from_bytes(key.public.point, "little")}
    inputs |= _X448.ladder_constants | {"entropy": secrets.randbits(MACHINE.seed_bits)}
    with board.core() as core:
        core.load(program.words, program.origin)
        for name, value in inputs.items():
            core[program.registers[name]] = value
        cycles, x = core.call(program.origin), core[program.registers["x"]]
    if x != int.from_bytes(board.derive(key, key.public), "little"):
        raise VerificationError("x448_pass.s gave a wrong secret")
    return cycles


def _rows(build: Build) -> Iterator[Row]:
    with connect("sim", build=build) as board:
        counts = {("X448", level): derive_cycles(board, _X448, level) for level in LEVELS}
        counts["X448", "as in the paper"] = paper_pass_cycles(board)
        counts |= {("X25519", level): derive_cycles(board, _X25519, level) for level in LEVELS}
    for (function, level), cycles in counts.items():
        yield {
            "name": build.name,
            "function": function,
            "protection": level,
            **timed(cycles, build),
        }


def measure(builds: Sequence[Build]) -> Section:
    chosen = [build for build in builds or [BUILD] if "448" in build.options]
    rows = [row for build in chosen for row in _rows(build)] + published("x448")
    caption = (
        "`derive`, from u to the affine result. The paper's protection is one pass with a blinded "
        "scalar and fresh coordinates at every step, without a twist test (`x448_pass.s`); `high` "
        "adds that test and a second pass. X25519 runs on the Montgomery multipliers."
    )
    columns = {"name": "Design", "function": "Function", "protection": "Protection", **TIME_COLUMNS}
    return Section("X448 and X25519", [Table("x448", caption, columns, rows)])
