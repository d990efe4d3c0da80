"""What the sections share: a build's area and clock, time from cycles, and published figures."""

import tomllib
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from eccop_isa.builds import DEFAULT_BUILD, Build

from ..synth import record, synthesise
from ..synth.route.devices import KINTEX
from .report import Row
from .store import Store

LEVELS = ("none", "standard", "high")
CUT = 0.8  # of the clock, for the keys of the JSON that end in `_cut`

# The default build's core. The SHA-2 unit stands beside it, on the bus's clock, and changes no
# count of core cycles. Only the C calls show it.
DEFAULT_CORE = replace(
    DEFAULT_BUILD, options=tuple(o for o in DEFAULT_BUILD.options if o != "sha2")
)

TIME_COLUMNS = {"cycles": "Cycles", "mhz": "MHz", "clock": "Clock", "ms": "ms"}
DESIGN_COLUMNS = {"name": "Design", "bits": "Bits", **TIME_COLUMNS, "dsp": "DSPs", "lut": "LUTs"}


@dataclass(frozen=True)
class Design:
    """A build's fastest `entry`, and the clock that its times use. `clock` says what `mhz` is."""

    entry: record.Entry
    mhz: float
    clock: str
    seeds: list[float]


def _design(build: Build, entries: list[record.Entry], rtl: str) -> dict[str, Any]:
    best = record.best(entries)
    if not (entry := best.get(build.name)):
        entry = record.Entry.of(build, rtl, synthesise("eccop", build.parameters).estimate)
    if entry.device:
        mhz = entry.routed_mhz
        clock = "routed" if entry.device == KINTEX.name else "lower bound"
    else:
        # Wires decide the clock of a whole build, and the estimate before placement misses them.
        routed = (other for other in best.values() if other.device)
        nearest = min(routed, key=lambda other: abs(other.lut - entry.lut), default=None)
        mhz = min(entry.estimated_mhz, nearest.routed_mhz if nearest else entry.estimated_mhz)
        clock = "estimate"
    clock += "" if entry.rtl == rtl else ", other RTL"
    seeds = [other.routed_mhz for other in entries if other.build == build.name and other.device]
    return asdict(Design(entry, mhz, clock, seeds))


def design(store: Store, build: Build) -> Design:
    """From the record of routes. Only a build that it lacks is synthesised."""
    entries = record.read()
    inputs = [store.rtl, entries]
    value = store.get(f"design {build.name}", inputs, lambda: _design(build, entries, store.rtl))
    return Design(**value | {"entry": record.Entry(**value["entry"])})


def milliseconds(cycles: float, mhz: float) -> float:
    return round(cycles / mhz / 1000, 4 if cycles < 100 * mhz else 3)


def timed(cycles: int, on: Design) -> Row:
    """The keys of TIME_COLUMNS, and the build's name and size."""
    return {
        "name": on.entry.build,
        "cycles": cycles,
        "mhz": on.mhz,
        "clock": on.clock,
        "ms": milliseconds(cycles, on.mhz),
        "ms_cut": milliseconds(cycles, CUT * on.mhz),
        "dsp": on.entry.dsp,
        "lut": on.entry.lut,
    }


def published(topic: str) -> list[Row]:
    with Path(__file__).with_name("published.toml").open("rb") as file:
        return list(tomllib.load(file)[topic])
