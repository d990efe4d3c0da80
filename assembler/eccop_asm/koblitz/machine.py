"""A field processor's instruction, and the limits of its pipeline."""

from dataclasses import dataclass
from enum import IntEnum, auto

SLOTS = 64
WORDS = 1024
MAX_SQUARINGS = 15  # in one instruction
MAX_PRODUCTS = 2  # started and not yet taken
MAX_CALLS = 2
STORE_DISTANCE = 4  # instructions from a store, or a change of column, to its first use
TEST_DISTANCE = 3  # from a change of the accumulator to the first test of it

# Entry e of the table is slots 2e and 2e + 1. Entry 0 is never written, so it is infinity.
TABLE_ENTRIES = 14
ZERO = 0
CONSTANTS = {"1": 2 * TABLE_ENTRIES, "low_bit_probe": 2 * TABLE_ENTRIES + 1}
# These sources stand for the current column's entry: x, y, and x again if it is subtracted.
COLUMN = {"column.x": SLOTS - 3, "column.y": SLOTS - 2, "column.flip": SLOTS - 1}
VARIABLES = range(max(CONSTANTS.values()) + 1, min(COLUMN.values()))


class Control(IntEnum):
    NONE = 0
    JUMP = auto()
    CALL = auto()
    RETURN = auto()
    IF_ZERO = auto()
    IF_NONZERO = auto()
    IF_TRACE_ZERO = auto()
    IF_INFINITY = auto()
    IF_AFFINE = auto()
    IF_EVEN = auto()
    IF_COLUMN = auto()
    READ = auto()
    FINISH = auto()


@dataclass
class Instruction:
    """The accumulator becomes a sum, squared `squarings` times. All zeros change nothing."""

    clear: int = 0  # leaves the accumulator out of the sum
    source: int = ZERO  # a slot to add
    take: int = 0  # adds the oldest product, once it is ready
    squarings: int = 0
    frobenius: int = 0  # squares as often as the column says instead
    destination: int = ZERO  # a slot for the result, unless it is ZERO
    hold: int = 0  # keeps the result as a factor
    start: int = 0  # multiplies the result by that factor
    control: Control = Control.NONE
    target: int = 0  # an address, or FINISH's outcome

    @property
    def computes(self) -> bool:
        return any((self.clear, self.source, self.take, self.squarings, self.frobenius))

    def encode(self) -> int:
        word = 0
        for name, bits in LAYOUT.items():
            word = word << bits | getattr(self, name)
        return word


# The fields' widths, from the highest.
LAYOUT = {
    "clear": 1,
    "source": (SLOTS - 1).bit_length(),
    "take": 1,
    "squarings": MAX_SQUARINGS.bit_length(),
    "frobenius": 1,
    "destination": (SLOTS - 1).bit_length(),
    "hold": 1,
    "start": 1,
    "control": max(Control).bit_length(),
    "target": (WORDS - 1).bit_length(),
}
