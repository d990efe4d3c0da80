"""The C calls end to end: the CPU's instructions, the bus and the core, and a modelled time."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from eccop_isa.builds import DEFAULT_BUILD, Build
from eccop_sim import SimError, calls
from eccop_sim.calls import Count, Measurement
from eccop_sim.libraries import MBEDTLS
from eccop_sim.qemu import Pace

from ..errors import BoardError, InputError
from ..synth import record
from ..synth.digest import rtl_digest
from . import uart
from .figures import milliseconds
from .report import Row, Section, Table
from .store import Store

_TITLE = "C calls"
_WIDTH = 256  # of the narrowest curve that is measured
HEADLINE = ["P-256 sign", "P-256 sign (shipped hook)", "P-256 verify", "P-256 ECDH"]
HEADLINE += ["P-384 sign", "P-384 verify", "brainpoolP256r1 verify", "X25519"]

_COUNTS = {"call": "Call", "instructions": "Instructions", "accesses": "Accesses"}
_COUNTS |= {"core_clocks": "Core clocks"}
_CLOCKS = {"cpu_clocks": "Clocks running", "access_clocks": "in accesses"}
_CLOCKS |= {"asleep_clocks": "asleep"}
_TIME = {"ms": "Modelled ms"}
_SOFTWARE = {"software_ms": "Mbed TLS, ms", "gain": "Times faster"}


@dataclass(frozen=True)
class Clock:
    """The core's: that of the largest routed build, which stands in for any other's."""

    mhz: float
    build: str
    other_rtl: bool

    @classmethod
    def of(cls, rtl: str | None = None) -> "Clock":
        """`rtl` is the hash of today's RTL, if the caller has it."""
        routed = (entry for entry in record.best(record.read()).values() if entry.device)
        largest = max(routed, key=lambda entry: entry.lut)
        return cls(largest.routed_mhz, largest.build, largest.rtl != (rtl or Store().rtl))


def modelled_ms(clocks: int, pace: Pace) -> float:
    """Of the CPU's clocks, to three digits."""
    return float(f"{milliseconds(clocks, pace.bus_mhz):.3g}")


@dataclass(frozen=True)
class Result:
    """One run on one build: the library, Mbed TLS's software, and the UART's frames."""

    build: str
    clock: Clock
    pace: Pace
    library: Mapping[str, Count]
    software: Mapping[str, Count]
    frames: Mapping[str, Sequence[int]]

    def ms(self, count: Count) -> float:
        return modelled_ms(count.clocks, self.pace)

    def row(self, call: str) -> Row:
        count = self.library[call]
        row = {"call": call, **asdict(count), "ms": self.ms(count)}
        if rival := self.software.get(call.partition(" (")[0]):
            row |= {"software_instructions": rival.instructions, "software_ms": self.ms(rival)}
            row["gain"] = int(float(f"{rival.clocks / count.clocks:.2g}"))
        return row

    def caption(self) -> str:
        pace, clock = self.pace, self.clock
        return (
            f"Warm C calls at `standard` on {self.build}, from a MicroBlaze under FreeRTOS. "
            "Entropy is free, but for the shipped hook's row. "
            "Instructions are counted in QEMU, and accesses and core clocks on the RTL. "
            f"**The time is modelled:** a {pace.bus_mhz:g} MHz CPU, "
            f"{pace.clocks_per_instruction:g} clocks an instruction, {pace.clocks_per_access} an "
            f"access besides the RTL's own, and a core at {clock.mhz:g} MHz. That clock is a "
            f"stand-in: it is {clock.build}'s, the largest routed build"
            + (", and from before the RTL's last change." if clock.other_rtl else ".")
        )

    def counts_table(self) -> Table:
        caption = self.caption()
        if stream := self.library.get(calls.STREAM):
            each = stream.instructions / calls.STREAM_BYTES
            caption += f" Streaming SHA-256 takes {each:.1f} instructions a byte."
        return Table("calls", caption, _COUNTS | _CLOCKS | _TIME, list(map(self.row, self.library)))

    def software_table(self) -> Table:
        caption = (
            "The same calls in Mbed TLS's software, on the same CPU, in the same run and model. "
            "It has its NIST reductions and fixed-point tables, and signs with a random nonce."
        )
        rows = [row for row in map(self.row, self.library) if "gain" in row]
        columns = {"call": "Call", "ms": "eccop, ms"}
        columns |= {"software_instructions": "Mbed TLS, instructions", **_SOFTWARE}
        return Table("software", caption, columns, rows)

    def uart_table(self) -> Table:
        return uart.table(self.frames, {call: self.ms(self.library[call]) for call in self.frames})


def _run(image: Callable[[], Path], wanted: str, build: Build, pace: Pace) -> Measurement:
    try:
        return calls.measure(image(), wanted, build, pace)
    except SimError as error:
        raise BoardError(f"qemu: {error}") from None


def _measure(build: Build, clock: Clock) -> dict[str, Any]:
    pace = Pace(clock.mhz)
    library = _run(calls.library_image, "", build, pace).counts
    software = _run(calls.software_image, "", build, pace).counts
    return asdict(Result(build.name, clock, pace, library, software, uart.frame_sizes(build)))


def _result(store: Store, build: Build) -> Result | None:
    """None if it was never measured, and the MicroBlaze tools are not at hand."""
    name = "cycles calls" if build == DEFAULT_BUILD else f"cycles {build.name} calls"
    if build.width < _WIDTH or not (store.microblaze or name in store.entries):
        return None
    clock = Clock.of(store.rtl)
    inputs = [*store.board, rtl_digest(calls.sources()), MBEDTLS.digest, build.name, clock, Pace()]
    value = store.get(name, inputs, lambda: _measure(build, clock), possible=store.microblaze)
    counts = {
        side: {call: Count(**count) for call, count in value[side].items()}
        for side in ("library", "software")
    }
    return Result(
        **value | counts | {"clock": Clock(**value["clock"]), "pace": Pace(**value["pace"])}
    )


def _named(tables: Sequence[Table], build: Build, builds: Sequence[Build]) -> list[Table]:
    """In JSON, the tables of several builds need names of their own."""
    suffix = f" {build.name}" if len(builds) > 1 else ""
    return [replace(table, name=table.name + suffix) for table in tables]


def measure(builds: Sequence[Build], store: Store) -> Section:
    tables = []
    for build in builds or [DEFAULT_BUILD]:
        if result := _result(store, build):
            own = [result.counts_table(), result.software_table(), result.uart_table()]
            tables += _named(own, build, builds)
    return Section(_TITLE, tables)


def headline(store: Store) -> Table | None:
    if not (result := _result(store, DEFAULT_BUILD)):
        return None
    rates = [int(str(row["rate"])) for row in result.uart_table().rows]
    caption = (
        f"{result.caption()} Mbed TLS's software ECC ran on the same CPU, in the same run. "
        f"Over the UART, the line holds P-256 to between {min(rates)} and {max(rates)} calls a "
        "second."
    )
    return Table("calls", caption, _COUNTS | _TIME | _SOFTWARE, list(map(result.row, HEADLINE)))


def _profile(call: str, profile: Counter[str]) -> Table:
    rows: list[Row] = [{"function": name, "instructions": n} for name, n in profile.most_common()]
    columns = {"function": "Function", "instructions": "Instructions"}
    return Table(f"profile {call}", f"{call}, by function:", columns, rows)


def chosen(builds: Sequence[Build], wanted: str, with_profiles: bool) -> Section:
    """Measures the library's calls whose names hold a text of `wanted`, and keeps nothing."""
    clock, tables = Clock.of(), []
    pace = Pace(clock.mhz)
    for build in builds or [DEFAULT_BUILD]:
        run = _run(calls.library_image, wanted, build, pace)
        if not run.counts:
            raise InputError(f"no call on {build.name} has {wanted!r} in its name: try --calls")
        own = [_profile(*pair) for pair in run.profiles.items() if with_profiles]
        own.append(Result(build.name, clock, pace, run.counts, {}, {}).counts_table())
        tables += _named(own, build, builds)
    return Section(_TITLE, tables)
