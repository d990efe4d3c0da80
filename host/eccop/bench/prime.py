"""Key generation, signing, verification and ECDH on Weierstrass curves."""

from collections.abc import Mapping, Sequence

from eccop_isa.builds import Build

from ..curves import as_curve
from . import targets
from .figures import DEFAULT_CORE, DESIGN_COLUMNS, Design, design, published, timed
from .operations import Measured, measure_curves, operations_table, setup_table
from .plot import Point, Series, scatter
from .report import Plot, Row, Section, Table
from .store import Store

CURVES = ("brainpoolP256r1", "P-256", "P-384", "brainpoolP512r1", "P-521")

# A curve's cycles follow its own length and the lanes, and hardly the build's width.
USUAL: dict[str, Sequence[str]] = {
    **dict.fromkeys(("288-small", "288-balanced", "288-fast"), ("brainpoolP256r1",)),
    "544-balanced": ("brainpoolP512r1",),
    DEFAULT_CORE.name: CURVES,
}


def _area(designs: Mapping[str, Design]) -> Table:
    columns = {"dsp": "DSP48E1", "lut": "LUTs", "ff": "FFs", "bram36": "RAMB36"}
    columns |= {"estimated_mhz": "MHz before placement"}
    rows = [
        {
            "build": name,
            **{key: getattr(one.entry, key) for key in (*columns, "rtl")},
            "mhz": one.mhz,
            "seeds": ", ".join(f"{mhz:g}" for mhz in one.seeds) or None,
            "worst_path": f"`{one.entry.worst_path}`" if one.entry.worst_path else None,
        }
        for name, one in designs.items()
    ]
    columns |= {"seeds": "MHz routed, by seed", "worst_path": "Worst path", "rtl": "RTL"}
    tools = {f"Yosys {'.'.join(one.entry.yosys.split('.')[:2])}" for one in designs.values()}
    tools |= {f"nextpnr {one.entry.nextpnr}" for one in designs.values() if one.seeds}
    caption = (
        f"The area and clock of the whole coprocessor, by {' and '.join(sorted(tools))}. "
        "LUTs are Yosys's, and include LUT RAM."
    )
    return Table("builds", caption, {"build": "Build", **columns}, rows)


def _ecdh(measured: Measured) -> Table:
    rows: list[Row] = []
    for on, curve, counts in measured:
        if curve.startswith("brainpool"):
            target = targets.ECDH.get(on.entry.build)
            row = {"bits": as_curve(curve).bits, **timed(counts.cycles("ECDH"), on)}
            rows.append(row | {"target": f"{target[0]} ms, {target[1]} DSPs" if target else None})
    caption = (
        "ECDH on brainpoolP256r1 and brainpoolP512r1 at `none`: constant time, any point, with "
        "validation and the final inversion. Below it stand published scalar multiplications "
        "on any prime curve, on a Kintex-7 unless another device is named."
    )
    return Table("ecdh", caption, DESIGN_COLUMNS, [*rows, *published("prime")])


def _operations(measured: Measured) -> Table:
    caption = (
        "Every operation, without its curve's set-up. % is how busy the multiplier's lanes are. "
        "Signatures are hedged. At `high` every operation is computed twice, verification too."
    )
    return operations_table("operations", caption, measured)


def _setup(measured: Measured) -> Table:
    caption = (
        "Cycles of set-up, at `none`. A first key or signature derives the curve's constants and "
        "its fixed-base table, twice against faults; a swap returns to one of the last few curves. "
        "The last column is a whole verification on a board that has just started, as in secure "
        "boot, set-up included."
    )
    return setup_table("setup", caption, measured)


def _plot(table: Table) -> Plot:
    def series(name: str, ours: bool) -> Series:
        points = [
            Point(dsp, ms, str(row["name"]) + (" (estimate)" if "estimate" in clock else ""))
            for row in table.rows
            if bool(clock := str(row.get("clock", ""))) == ours
            and isinstance(dsp := row.get("dsp"), int)
            and isinstance(ms := row["ms"], float)
            and row["bits"] in (256, 288)
            and not str(row["name"]).startswith("544")
        ]
        return Series(name, points, labels_left=not ours)

    svg = scatter(
        [series("eccop", ours=True), series("published (Donda: 288 bits)", ours=False)],
        "DSP48 slices",
        "ms for a 256-bit scalar multiplication",
        log_y=True,
    )
    return Plot("performance-area.svg", "Area against time", svg)


def measure(builds: Sequence[Build], store: Store) -> Section:
    designs = {build.name: design(store, build) for build in builds or map(Build.parse, USUAL)}
    measured = measure_curves(store, builds, CURVES, USUAL)
    ecdh = _ecdh(measured)
    tables = [ecdh, _area(designs), _operations(measured), _setup(measured)]
    return Section("Weierstrass curves", tables, [_plot(ecdh)])
