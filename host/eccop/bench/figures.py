"""What the sections share: a build's estimate, time from cycles, and the published figures."""

import tomllib
from functools import cache
from pathlib import Path

from eccop_isa.builds import Build

from ..synth import Estimate, synthesise
from .report import Row

LEVELS = ("none", "standard", "high")
CUT = 0.8  # of the estimated clock, for comparison with placed and routed designs


@cache
def estimate(build: Build) -> Estimate:
    return synthesise("eccop", build.parameters).estimate


def milliseconds(cycles: float, mhz: float) -> float:
    return round(cycles / mhz / 1000, 4 if cycles < 100 * mhz else 3)


def timed(cycles: int, build: Build) -> Row:
    """The keys of TIME_COLUMNS."""
    mhz = estimate(build).mhz
    return {
        "cycles": cycles,
        "mhz": mhz,
        "ms": milliseconds(cycles, mhz),
        "ms_cut": milliseconds(cycles, CUT * mhz),
    }


TIME_COLUMNS = {"cycles": "Cycles", "mhz": "MHz", "ms": "ms", "ms_cut": "ms, clock cut"}


def published(topic: str) -> list[Row]:
    with Path(__file__).with_name("published.toml").open("rb") as file:
        return list(tomllib.load(file)[topic])
