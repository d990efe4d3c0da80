"""The K-163 engine: one product, a stream of them, whole verifications, and the best digit size."""

import random
from collections.abc import Sequence
from functools import cache

from eccop_isa.builds import Build
from eccop_isa.koblitz import ORDER, TERMS
from eccop_isa.koblitz.jobs import Term
from eccop_sim.koblitz import Engine, sources

from .. import koblitz
from ..connection import connect
from ..errors import BoardError
from ..koblitz.ladder import times_generator
from ..synth import Estimate, synthesise
from .figures import CUT, estimate, published
from .plot import Point, Series, scatter
from .report import Plot, Row, Section, Table

PAPER = Engine(processors=19, converters=4, digit=11)
STREAMED, ALONE, VERIFIED = 228, 40, 45
DIGITS = (4, 8, 11, 15, 21)
SHARE = 0.75
XC7K325T = {"lut": 203_800, "ff": 407_600, "bram36": 445}

_RATE_COLUMNS = {"mhz": "MHz", "rate": "A second", "rate_cut": "A second, clock cut"}


@cache
def _jobs() -> list[tuple[list[Term], int]]:
    """Random three-term products, each with its x."""
    rng = random.Random(163)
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


def _rate(clocks_each: float, mhz: float) -> Row:
    rate = mhz * 1e6 / clocks_each
    return {"mhz": mhz, "rate": int(round(rate, -2)), "rate_cut": int(round(CUT * rate, -2))}


def _products(mhz: float) -> Table:
    processor, converter = _part("processor", Digit=PAPER.digit), _part("converter")
    row: Row = {
        "name": f"{PAPER.processors} processors, {PAPER.converters} converters",
        "cycles": average_cycles(PAPER.digit),
        **_rate(_clocks(PAPER, _jobs()) / STREAMED, mhz),
        "lut": PAPER.processors * processor.lut + PAPER.converters * converter.lut,
    }
    caption = (
        f"Three-term products on K-163, at {PAPER.digit} bits a clock. Cycles are the average of "
        f"{ALONE} random jobs, each alone in the engine; they include validation and both changes "
        f"of basis, which the paper's do not. The rate is that of {STREAMED} jobs through the "
        "engine's own ports, from empty to empty. An engine of that size was simulated but not "
        "synthesised: its LUTs are the sum of its processors' and converters', and its clock is "
        f"the estimate for {koblitz.BUILD.name}."
    )
    columns = {"name": "Design", "cycles": "Cycles", **_RATE_COLUMNS, "lut": "LUTs"}
    return Table("koblitz_products", caption, columns, [row, *published("koblitz")])


def _verification_clocks(board_name: str, build: Build) -> float:
    domain = koblitz.setup()
    key = koblitz.issue(domain, "alice")
    messages = [bytes([number]) for number in range(VERIFIED)]
    entries = [koblitz.Entry("alice", text, koblitz.sign(key, text)) for text in messages]
    with connect(board_name, build=build) as board:
        if not all(board.koblitz.verify(domain.public, entries)):
            raise BoardError(f"{board_name}: a right signature was rejected")
        return board.cycles / VERIFIED


def _verifications(builds: Sequence[Build]) -> Table:
    rows: list[Row] = []
    for build in builds:
        clocks = _verification_clocks("sim", build)
        rows.append(
            {
                "name": build.name,
                "processors": build.parameters["KoblitzProcessors"],
                "cycles": round(clocks),
                **_rate(clocks, estimate(build).mhz),
                "lut": estimate(build).lut,
            }
        )
    caption = (
        f"Whole verifications through the firmware: {VERIFIED} random signatures in requests of "
        "nine, with decompression, validation and the arithmetic modulo n. Cycles are the engine's "
        "elapsed clocks for each, on the sim board. Its bus runs at half the core's clock and its "
        "CPU takes no time; hashing and the serial line are left out."
    )
    columns = {"name": "Build", "processors": "Processors", "cycles": "Cycles"}
    return Table("koblitz_verifications", caption, columns | _RATE_COLUMNS | {"lut": "LUTs"}, rows)


def _study(mhz: float) -> tuple[Table, Plot]:
    rows: list[Row] = []
    points = []
    for digit in DIGITS:
        area, cycles = _part("processor", Digit=digit), average_cycles(digit)
        count = min(int(SHARE * whole / getattr(area, kind)) for kind, whole in XC7K325T.items())
        clock = min(mhz, area.mhz)
        sizes: Row = {"digit": digit, "lut": area.lut, "bram36": area.bram36, "processors": count}
        times: Row = {"cycles": cycles, "us": round(cycles / clock, 1)}
        rows.append({**sizes, **times, **_rate(cycles / count, clock)})
        label = f"{count} at {cycles / clock:.0f} µs"
        points.append(Point(digit, count * clock * 1000 / cycles, label))
    caption = (
        f"Digit size against processor count, with {SHARE:.0%} of an XC7K325T for processors. One "
        "processor of each size was synthesised and simulated. The rate is calculated from those, "
        f"at its own estimated clock or that of {koblitz.BUILD.name}, whichever is lower."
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


def measure(builds: Sequence[Build]) -> Section:
    title = "The K-163 engine"
    if builds:
        return Section(title, [_verifications([b for b in builds if "k163" in b.options])])
    mhz = estimate(koblitz.BUILD).mhz
    study, plot = _study(mhz)
    return Section(title, [_products(mhz), _verifications([koblitz.BUILD]), study], [plot])
