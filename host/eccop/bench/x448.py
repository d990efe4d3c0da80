"""X448 beside Awaludin et al., and X25519."""

import secrets
from collections.abc import Sequence
from functools import cache

from eccop_asm import Program, assemble_file
from eccop_isa.builds import Build
from eccop_isa.curves import MONTGOMERY_CURVES, Curve
from eccop_isa.instructions import MACHINE

from ..board import Board
from ..connection import connect
from ..errors import VerificationError
from ..programs import PROGRAMS
from .figures import DEFAULT_CORE, LEVELS, TIME_COLUMNS, design, published, timed
from .report import Row, Section, Table
from .store import Store

BUILD = DEFAULT_CORE
_X448, _X25519 = MONTGOMERY_CURVES["X448"], MONTGOMERY_CURVES["X25519"]


def derive_cycles(board: Board, curve: Curve, level: str) -> int:
    key, usual = board.keygen(curve), board.protection
    board.protection = level
    try:
        board.derive(key, key.public)
    finally:
        board.protection = usual
    return board.cycles


@cache
def _paper_pass() -> Program:
    return assemble_file(PROGRAMS / "examples" / "x448_pass.s", [PROGRAMS])


def paper_pass_cycles(board: Board) -> int:
    """One blinded pass with fresh coordinates at every step. It must give `derive`'s secret."""
    program = _paper_pass()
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


def _count(build: Build) -> dict[str, dict[str, int]]:
    with connect("sim", build=build) as board:
        cycles = {
            curve.name: {level: derive_cycles(board, curve, level) for level in LEVELS}
            for curve in (_X448, _X25519)
        }
        cycles["X448"]["as in the paper"] = paper_pass_cycles(board)
    return cycles


def counts(store: Store, build: Build) -> dict[str, dict[str, int]]:
    """By function, then by protection."""
    inputs = [*store.board, list(_paper_pass().words)]
    return dict(store.get(f"cycles {build.name} xdh", inputs, lambda: _count(build)))


def measure(builds: Sequence[Build], store: Store) -> Section:
    rows: list[Row] = [
        {"function": function, "protection": level, **timed(cycles, design(store, build))}
        for build in builds or [BUILD]
        if "448" in build.options
        for function, by_level in counts(store, build).items()
        for level, cycles in by_level.items()
    ]
    rows += published("x448")
    caption = (
        "`derive`, from u to the affine result. The paper's protection is one pass with a blinded "
        "scalar and fresh coordinates at every step, without a twist test (`x448_pass.s`); `high` "
        "adds that test and a second pass. X25519 runs on the Montgomery multipliers."
    )
    columns = {"name": "Design", "function": "Function", "protection": "Protection", **TIME_COLUMNS}
    return Section("X448 and X25519", [Table("x448", caption, columns, rows)])
