"""Key generation, signing, verification and ECDH on Weierstrass curves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from eccop_isa.builds import DEFAULT_BUILD, Build

from ..board import Board
from ..connection import connect
from ..curves import as_curve
from ..errors import InputError
from .figures import LEVELS, TIME_COLUMNS, estimate, milliseconds, published, timed
from .plot import Point, Series, scatter
from .report import Plot, Row, Section, Table, Value

BUILDS = ("288-small", "288-balanced", "288-fast", "544-balanced", DEFAULT_BUILD.name)
CURVES = ("brainpoolP256r1", "P-256", "P-384", "brainpoolP512r1", "P-521")

# The most milliseconds and DSPs that a build's ECDH is meant to take.
TARGETS = {
    ("288-small", "brainpoolP256r1"): (0.55, 42),
    ("288-balanced", "brainpoolP256r1"): (0.30, 68),
    ("288-fast", "brainpoolP256r1"): (0.20, 136),
    ("544-balanced", "brainpoolP512r1"): (1.1, 122),
}
_MESSAGE = b"benchmark"


@dataclass(frozen=True)
class Run:
    cycles: int
    utilisation: int  # of the multiplier's lanes, in percent


@dataclass(frozen=True)
class Result:
    """One curve on one build. `runs` is by operation, then by protection level."""

    build: Build
    curve: str
    runs: dict[str, dict[str, Run]]
    first_use: int
    swap: int

    @property
    def ecdh(self) -> int:
        return self.runs["ECDH"]["none"].cycles


def _run(board: Board, operation: Callable[[], object]) -> Run:
    operation()
    cycles = board.cycles
    clocks, work = board.counters()
    return Run(cycles, round(100 * work / (board.info.lanes * clocks)))


def _at_each_level(board: Board, operation: Callable[[], object]) -> dict[str, Run]:
    runs = {}
    for board.protection in LEVELS:
        try:
            runs[board.protection] = _run(board, operation)
        except InputError as error:
            if error.status != "no_room":
                raise
    board.protection = "none"
    return runs


def measure_curve(build: Build, curve: str) -> Result:
    with connect("sim", build=build, protection="none") as board:
        key = board.keygen(curve)
        first_use = board.setup_cycles
        public, signature = board.public_key(key), board.sign(key, _MESSAGE)
        runs = {
            "ECDH": _at_each_level(board, lambda: board.derive(key, public)),
            "keygen": _at_each_level(board, lambda: board.keygen(curve)),
            "sign": _at_each_level(board, lambda: board.sign(key, _MESSAGE)),
            "verify": {"none": _run(board, lambda: board.verify(public, signature, _MESSAGE))},
        }
        board.keygen("brainpoolP160r1")
        board.sign(key, _MESSAGE)
        return Result(build, curve, runs, first_use, board.setup_cycles)


def _area(builds: Sequence[Build]) -> Table:
    columns = {"mhz": "MHz", "dsp": "DSP48E1", "lut": "LUTs", "ff": "FFs", "bram36": "RAMB36"}
    rows = [
        {"build": build.name, **{key: getattr(estimate(build), key) for key in columns}}
        for build in builds
    ]
    caption = "The estimated clock and area of the whole coprocessor. LUTs include LUT RAM."
    return Table("builds", caption, {"build": "Build", **columns}, rows)


def _ecdh(results: Sequence[Result]) -> Table:
    rows: list[Row] = []
    for result in results:
        target = TARGETS.get((result.build.name, result.curve))
        if result.curve.startswith("brainpool"):
            area = estimate(result.build)
            rows.append(
                {
                    "name": result.build.name,
                    "bits": as_curve(result.curve).bits,
                    **timed(result.ecdh, result.build),
                    "dsp": area.dsp,
                    "lut": area.lut,
                    "target": f"{target[0]} ms, {target[1]} DSPs" if target else None,
                }
            )
    caption = (
        "ECDH on brainpoolP256r1 and brainpoolP512r1 at `none`: constant time, any point, with "
        "validation and the final inversion. Below it stand published scalar multiplications "
        "on any prime curve, on a Kintex-7 unless another device is named."
    )
    columns = {"name": "Design", "bits": "Bits", **TIME_COLUMNS}
    columns |= {"dsp": "DSPs", "lut": "LUTs", "target": "Target"}
    return Table("ecdh", caption, columns, [*rows, *published("prime")])


def _operation_rows(result: Result) -> Iterator[Row]:
    for operation, runs in result.runs.items():
        row: dict[str, Value] = {"build": result.build.name, "curve": result.curve}
        row["operation"] = operation
        for level, run in runs.items():
            row[f"{level}_cycles"] = run.cycles
            row[f"{level}_ms"] = milliseconds(run.cycles, estimate(result.build).mhz)
            row[f"{level}_utilisation"] = run.utilisation
        yield row


def _operations(results: Sequence[Result]) -> Table:
    columns = {"build": "Build", "curve": "Curve", "operation": "Operation"}
    for level in LEVELS:
        columns[f"{level}_cycles"] = f"`{level}` cycles"
        columns |= {f"{level}_ms": "ms", f"{level}_utilisation": "%"}
    caption = (
        "Every operation, without its curve's set-up. % is how busy the multiplier's lanes are. "
        "Signatures are hedged. Verification has no secret, so it is the same at every level. "
        "The firmware's own time comes on top."
    )
    rows = [row for result in results for row in _operation_rows(result)]
    return Table("operations", caption, columns, rows)


def _swaps(results: Sequence[Result]) -> Table:
    rows: list[Row] = [
        {"build": r.build.name, "curve": r.curve, "first_use": r.first_use, "swap": r.swap}
        for r in results
    ]
    caption = (
        "Cycles of set-up. A first use derives the curve's constants and its fixed-base table, "
        "twice against faults; a swap returns to one of the last few curves."
    )
    columns = {"build": "Build", "curve": "Curve", "first_use": "First use", "swap": "Swap"}
    return Table("setup", caption, columns, rows)


def _plot(table: Table) -> Plot:
    def series(name: str, rows: Sequence[Row], time: str) -> Series:
        return Series(
            name,
            [
                Point(dsp, ms, "" if time == "ms_cut" else str(row["name"]))
                for row in rows
                if isinstance(dsp := row.get("dsp"), int)
                and isinstance(ms := row[time], float)
                and row["bits"] in (256, 288)
                and not str(row["name"]).startswith("544")
            ],
            labels_left=rows is not ours,
        )

    ours = [row for row in table.rows if "ms_cut" in row]
    svg = scatter(
        [
            series("eccop, estimated clock", ours, "ms"),
            series("eccop, clock cut by 20%", ours, "ms_cut"),
            series("published (Donda: 288 bits)", published("prime"), "ms"),
        ],
        "DSP48 slices",
        "ms for a 256-bit scalar multiplication",
        log_y=True,
    )
    return Plot("performance-area.svg", "Area against time", svg)


def measure(builds: Sequence[Build]) -> Section:
    builds = builds or [Build.parse(name) for name in dict.fromkeys(BUILDS)]
    results = [
        measure_curve(build, curve)
        for build in builds
        for curve in CURVES
        if as_curve(curve).bits <= build.width
    ]
    ecdh = _ecdh(results)
    tables = [ecdh, _area(builds), _operations(results), _swaps(results)]
    return Section("Weierstrass curves", tables, [_plot(ecdh)])
