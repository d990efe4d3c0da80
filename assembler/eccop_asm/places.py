"""The machine's named state: registers, flags and counters."""

import re
from typing import NamedTuple

from eccop_isa.instructions import MACHINE, SOURCES

REGISTER, FLAG, COUNTER = "register", "flag", "counter"
Z = "z"  # the result of an AU's last arithmetic half
TABLE = "table"
PREFIXES = {REGISTER: "r", FLAG: "f", COUNTER: "i", Z: "z"}
COUNTS = {REGISTER: MACHINE.registers, FLAG: MACHINE.flags, COUNTER: MACHINE.counters}
CONSTANT_REGISTERS = 2  # r0 and r1
COUNTER_MASK = (1 << MACHINE.counter_bits) - 1
AUS = ("au1", "au2")
P448 = len(AUS)  # in place of an AU: the Curve448 multiplier, with AU1 for sums
Z_NUMBERS = {"z1": 1, "z2": 2}
KIND_OF_PREFIX = {PREFIXES[kind]: kind for kind in COUNTS}
NUMBERED = re.compile(rf"([{''.join(KIND_OF_PREFIX)}])([0-9]{{1,9}})")  # as in r2, f0 or i3

_SOURCE_NAMES = {number: name for name, number in SOURCES.items()}
_SIZES = COUNTS | {TABLE: MACHINE.table_entries}
_ENTRY = re.compile(rf"{TABLE}\s*\[\s*([0-9]{{1,9}})\s*\]")


class Place(NamedTuple):
    """A register, flag, counter, Z or table entry. The read-only sources follow the counters."""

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
        if self.kind == TABLE:
            return f"{TABLE}[{self.number}]"
        return f"{PREFIXES[self.kind]}{self.number}"


LENGTH = Place(COUNTER, SOURCES["length"])


def named_place(name: str) -> Place | None:
    """By the machine's own name, in any case: `r2`, `f0`, `i3`, `length` or `table[5]`."""
    name = name.lower()
    if name in SOURCES:
        return Place(COUNTER, SOURCES[name])
    if found := NUMBERED.fullmatch(name):
        place = Place(KIND_OF_PREFIX[found[1]], int(found[2]))
    elif found := _ENTRY.fullmatch(name):
        place = Place(TABLE, int(found[1]))
    else:
        return None
    return place if place.number < _SIZES[place.kind] else None
