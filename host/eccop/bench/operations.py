"""The cycles of each operation of a curve that signs, on each build, and their tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass

from eccop_isa.builds import Build
from eccop_isa.protocol import MIN_SEED

from ..board import Board
from ..connection import connect
from ..curves import as_curve
from ..errors import InputError
from .figures import LEVELS, Design, design, milliseconds
from .report import Row, Table, Value
from .store import Store

_MESSAGE = b"benchmark"
_SEED = bytes(MIN_SEED)

# Each Edwards curve, and the function whose public keys come from its table.
SHARERS = {"Ed25519": "X25519", "Ed448": "X448"}

# For each protection level: the cycles, and how busy the multiplier's lanes were, in percent.
Runs = dict[str, list[int]]


@dataclass(frozen=True)
class Result:
    """The cycles of a first verification include its set-up; the other two are set-up alone."""

    runs: dict[str, Runs]
    first_use: int
    swap: int
    first_verification: int

    def cycles(self, operation: str, level: str = "none") -> int:
        return self.runs[operation][level][0]


Measured = Sequence[tuple[Design, str, Result]]


def _fix_seed(board: Board) -> None:
    """Keys and nonces are drawn until one is in range, and each try takes clocks.

    A further seed is only mixed in, so `hello` first has the board forget the random one.
    """
    board._session.proceed("hello")
    board._session.proceed("seed", seed=_SEED)


def _at_each_level(board: Board, operation: Callable[[], object]) -> Runs:
    runs = {}
    for board.protection in LEVELS:
        try:
            operation()
        except InputError as error:
            if error.status != "no_room":
                raise
        else:
            cycles = board.cycles
            clocks, work = board.counters()
            runs[board.protection] = [cycles, round(100 * work / (board.info.lanes * clocks))]
    board.protection = "none"
    return runs


def _measure(build: Build, curve: str) -> Result:
    with connect("sim", build=build, protection="none") as board:
        _fix_seed(board)
        key = board.keygen(curve)
        first_use = board.setup_cycles
        public, signature = board.public_key(key), board.sign(key, _MESSAGE)
        # Verification comes first, while the curve's table is still the one of level `none`.
        verify = _at_each_level(board, lambda: board.verify(public, signature, _MESSAGE))
        if sharer := SHARERS.get(curve):
            runs = {f"{sharer} keygen": _at_each_level(board, lambda: board.keygen(sharer))}
        else:
            runs = {"ECDH": _at_each_level(board, lambda: board.derive(key, public))}
        runs |= {
            "keygen": _at_each_level(board, lambda: board.keygen(curve)),
            "sign": _at_each_level(board, lambda: board.sign(key, _MESSAGE)),
            "verify": verify,
        }
        board.keygen("brainpoolP160r1")
        board.public_key(key)  # unlike a signature, it has no rejected nonces in its set-up
        swap = board.setup_cycles
    with connect("sim", build=build, protection="none") as board:
        board.verify(public, signature, _MESSAGE)
        return Result(runs, first_use, swap, board.setup_cycles + board.cycles)


def result(store: Store, build: Build, curve: str) -> Result:
    name, inputs = f"cycles {build.name} {curve}", [*store.board, _SEED]
    return Result(**store.get(name, inputs, lambda: asdict(_measure(build, curve))))


def measure_curves(
    store: Store, builds: Sequence[Build], curves: Sequence[str], usual: Mapping[str, Sequence[str]]
) -> Measured:
    """Those of `curves` that fit each build, or without builds the `usual` ones of each."""
    chosen = dict.fromkeys(builds, curves) or {Build.parse(n): own for n, own in usual.items()}
    return [
        (design(store, build), curve, result(store, build, curve))
        for build, own in chosen.items()
        for curve in own
        if as_curve(curve).bits <= build.width
    ]


def _rows(on: Design, curve: str, counts: Result, with_utilisation: bool) -> Iterator[Row]:
    for operation, runs in counts.runs.items():
        row: dict[str, Value] = {"build": on.entry.build, "clock": on.clock, "curve": curve}
        row["operation"] = operation
        for level, (cycles, utilisation) in runs.items():
            row[f"{level}_cycles"] = cycles
            row[f"{level}_ms"] = milliseconds(cycles, on.mhz)
            if with_utilisation:
                row[f"{level}_utilisation"] = utilisation
        yield row


def operations_table(
    name: str, caption: str, measured: Measured, with_utilisation: bool = True
) -> Table:
    """The board counts utilisation for a call's last step, so it says little of EdDSA's signing."""
    columns = {"build": "Build", "clock": "Clock", "curve": "Curve", "operation": "Operation"}
    for level in LEVELS:
        columns |= {f"{level}_cycles": f"`{level}` cycles", f"{level}_ms": "ms"}
        if with_utilisation:
            columns[f"{level}_utilisation"] = "%"
    rows = [row for one in measured for row in _rows(*one, with_utilisation)]
    return Table(name, caption, columns, rows)


def setup_table(name: str, caption: str, measured: Measured) -> Table:
    columns = {"first_use": "First use", "swap": "Swap", "first_verification": "First verification"}
    rows = [
        {"build": on.entry.build, "curve": curve, **{key: getattr(counts, key) for key in columns}}
        for on, curve, counts in measured
    ]
    return Table(name, caption, {"build": "Build", "curve": "Curve", **columns}, rows)
