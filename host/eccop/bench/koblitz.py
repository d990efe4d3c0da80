"""The K-163 engine: one product, a stream of them, whole verifications, and the best digit size."""

import random
from collections.abc import Sequence
from functools import cache
from typing import Any

from eccop_isa.builds import Build
from eccop_isa.koblitz import ORDER, TERMS
from eccop_isa.koblitz.jobs import Term
from eccop_sim.koblitz import Engine, sources

from .. import koblitz
from ..connection import connect
from ..errors import BoardError
from ..koblitz.ladder import times_generator
from ..koblitz.scheme import issue_with, scalars, sign_with
from ..synth import Estimate, synthesise
from ..synth.digest import rtl_digest
from .figures import CUT, Design, design, published
from .plot import Point, Series, scatter
from .report import Plot, Row, Section, Table
from .store import Store

PAPER = Engine(processors=19, converters=4, digit=11)
STREAMED, ALONE, VERIFIED = 228, 40, 45
DIGITS = (4, 8, 11, 15, 21)
SHARE = 0.75
XC7K325T = {"lut": 203_800, "ff": 407_600, "bram36": 445}

_RATE_COLUMNS = {"mhz": "MHz", "clock": "Clock", "rate": "A second"}
_STUDY = "K-163 study"
_SEED = 163  # the engine's time depends on its scalars


@cache
def _jobs() -> list[tuple[list[Term], int]]:
    """Random three-term products, each with its x."""
    rng = random.Random(_SEED)
    points = [(m, times_generator(m)) for m in (rng.randrange(1, ORDER) for _ in range(16))]
    jobs = []
    for _ in range(STREAMED):
        terms = [(rng.randrange(ORDER), *point) for point in rng.sample(points, TERMS)]
        x, _ = times_generator(sum(k * m for k, m, _ in terms) % ORDER)
        jobs.append(([Term(k, "affine", *point) for k, _, point in terms], x))
    return jobs


def _clocks(engine: Engine, jobs: Sequence[tuple[list[Term], int]]) -> int:
    """From the first word of the first job to the last word of the last result."""
    results = engine.stream([terms for terms, _ in jobs])
    if {result.tag: result.x for result, _ in results} != dict(enumerate(x for _, x in jobs)):
        raise BoardError(f"the simulated engine gave a wrong product: {engine}")
    return results[-1][1]


@cache
def average_cycles(digit: int) -> int:
    engine = Engine(processors=1, converters=1, digit=digit)
    return round(sum(_clocks(engine, [job]) for job in _jobs()[:ALONE]) / ALONE)


def _part(name: str, **parameters: int) -> Estimate:
    return synthesise(f"eccop_koblitz_{name}", parameters, sources()).estimate


def _processor(digit: int) -> dict[str, Any]:
    area = _part("processor", Digit=digit)
    fit = min(int(SHARE * whole / getattr(area, kind)) for kind, whole in XC7K325T.items())
    sizes = {"digit": digit, "lut": area.lut, "bram36": area.bram36, "processors": fit}
    return sizes | {"cycles": average_cycles(digit)}


def _measure_study() -> dict[str, Any]:
    return {
        "digits": [_processor(digit) for digit in DIGITS],
        "converter_lut": _part("converter").lut,
        "streamed_clocks_each": round(_clocks(PAPER, _jobs()) / STREAMED, 1),
    }


def _rate(clocks_each: float, mhz: float, clock: str = "estimate") -> Row:
    rate = mhz * 1e6 / clocks_each
    rates = {"rate": int(round(rate, -2)), "rate_cut": int(round(CUT * rate, -2))}
    return {"mhz": mhz, "clock": clock, **rates}


def _products(study: dict[str, Any], mhz: float, rtl: str) -> Table:
    processor = next(row for row in study["digits"] if row["digit"] == PAPER.digit)
    row: Row = {
        "name": f"{PAPER.processors} processors, {PAPER.converters} converters",
        "cycles": processor["cycles"],
        **_rate(study["streamed_clocks_each"], mhz),
        "lut": PAPER.processors * processor["lut"] + PAPER.converters * study["converter_lut"],
    }
    caption = (
        f"Three-term products on K-163, at {PAPER.digit} bits a clock. Cycles are the average of "
        f"{ALONE} random jobs, each alone in the engine; they include validation and both changes "
        f"of basis, which the paper's do not. The rate is that of {STREAMED} jobs through the "
        "engine's own ports, from empty to empty. An engine of that size was simulated but not "
        "synthesised: its LUTs are the sum of its processors' and converters', and its clock is "
        f"that of {koblitz.BUILD.name}. This and the digit sizes were measured on RTL `{rtl}`."
    )
    columns = {"name": "Design", "cycles": "Cycles", **_RATE_COLUMNS, "lut": "LUTs"}
    return Table("koblitz_products", caption, columns, [row, *published("koblitz")])


def _verification_clocks(build: Build) -> float:
    numbers = scalars(random.Random(_SEED).randrange)
    domain = koblitz.DomainKey(next(numbers))
    key = issue_with(numbers, domain, "alice")
    messages = [bytes([number]) for number in range(VERIFIED)]
    entries = [koblitz.Entry("alice", text, sign_with(numbers, key, text)) for text in messages]
    with connect("sim", build=build) as board:
        if not all(board.koblitz.verify(domain.public, entries)):
            raise BoardError("sim: a right signature was rejected")
        return board.cycles / VERIFIED


def _verification(store: Store, build: Build, on: Design) -> Row:
    name, inputs = f"cycles {build.name} K-163", [*store.board, _SEED]
    clocks = store.get(name, inputs, lambda: round(_verification_clocks(build)))
    return {
        "name": build.name,
        "processors": build.parameters["KoblitzProcessors"],
        "cycles": clocks,
        **_rate(clocks, on.mhz, on.clock),
        "lut": on.entry.lut,
    }


def _verifications(store: Store, builds: Sequence[Build]) -> Table:
    rows = [_verification(store, build, design(store, build)) for build in builds]
    caption = (
        f"Whole verifications through the firmware: {VERIFIED} random signatures in requests of "
        "nine, with decompression, validation and the arithmetic modulo n. Cycles are the engine's "
        "elapsed clocks for each, on the sim board. Its bus runs at half the core's clock and its "
        "CPU takes no time; hashing and the serial line are left out."
    )
    columns = {"name": "Build", "processors": "Processors", "cycles": "Cycles"}
    return Table("koblitz_verifications", caption, columns | _RATE_COLUMNS | {"lut": "LUTs"}, rows)


def _digits(study: dict[str, Any], mhz: float) -> tuple[Table, Plot]:
    rows: list[Row] = []
    points = []
    for row in study["digits"]:
        count, us = row["processors"], row["cycles"] / mhz
        rows.append({**row, "us": round(us, 1), **_rate(row["cycles"] / count, mhz)})
        points.append(Point(row["digit"], count * 1000 / us, f"{count} at {us:.0f} µs"))
    caption = (
        f"Digit size against processor count, with {SHARE:.0%} of an XC7K325T for processors. One "
        "processor of each size was synthesised and simulated. The rate is calculated from those, "
        f"at the clock of {koblitz.BUILD.name}."
    )
    columns = {
        "digit": "Bits a clock",
        "lut": "LUTs each",
        "bram36": "RAMB36 each",
        "processors": "Processors",
        "cycles": "Cycles",
        "us": "µs",
        **_RATE_COLUMNS,
    }
    series = Series("Processors that fit, and the time of one product", points, joined=True)
    svg = scatter([series], "Bits a clock", "Thousands of products a second (estimated)")
    plot = Plot("koblitz-digits.svg", "Products a second against digit size", svg)
    return Table("koblitz_digits", caption, columns, rows), plot


def measure(builds: Sequence[Build], store: Store) -> Section:
    title = "The K-163 engine"
    if builds:
        return Section(title, [_verifications(store, [b for b in builds if "k163" in b.options])])
    own_rtl = rtl_digest(path for path in sources() if "koblitz" in path.name)
    study = store.get(_STUDY, [own_rtl], _measure_study, study=True)
    mhz = design(store, koblitz.BUILD).mhz
    products, (digits, plot) = _products(study, mhz, store.rtl_of(_STUDY)), _digits(study, mhz)
    return Section(title, [products, _verifications(store, [koblitz.BUILD]), digits], [plot])
