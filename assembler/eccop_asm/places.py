"""The machine's named state: registers, flags and counters."""

from typing import NamedTuple

from eccop_isa.instructions import MACHINE, SOURCES

REGISTER, FLAG, COUNTER = "register", "flag", "counter"
Z = "z"  # the result of an AU's last arithmetic half
PREFIXES = {REGISTER: "r", FLAG: "f", COUNTER: "i", Z: "z"}
COUNTS = {REGISTER: MACHINE.registers, FLAG: MACHINE.flags, COUNTER: MACHINE.counters}
CONSTANT_REGISTERS = 2  # r0 and r1
COUNTER_MASK = (1 << MACHINE.counter_bits) - 1
AUS = ("au1", "au2")
P448 = len(AUS)  # in place of an AU: the Curve448 multiplier, with AU1 for sums
Z_NUMBERS = {"z1": 1, "z2": 2}

_SOURCE_NAMES = {number: name for name, number in SOURCES.items()}


class Place(NamedTuple):
    """A register, flag, counter or Z. The read-only sources are counters past the last one."""

    kind: str
    number: int

    @property
    def read_only(self) -> bool:
        if self.kind == REGISTER:
            return self.number < CONSTANT_REGISTERS
        return self.kind == COUNTER and self.number >= MACHINE.counters

    def __str__(self) -> str:
        if self.kind == COUNTER and self.read_only:
            return _SOURCE_NAMES[self.number]
        return f"{PREFIXES[self.kind]}{self.number}"


LENGTH = Place(COUNTER, SOURCES["length"])
