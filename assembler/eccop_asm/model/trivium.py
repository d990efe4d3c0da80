"""Trivium (De Cannière and Preneel), the generator behind `random`."""

from eccop_isa.instructions import MACHINE

_STEPS = MACHINE.random_bits  # taken at once: no tap is within 64 bits of a register's input
WARM_UP_CLOCKS = 4 * 288 // _STEPS
_KEY_BITS = MACHINE.seed_bits // 2

# The specification's three shift registers, by the numbers of their first and last state bits.
_SPANS = ((1, 93), (94, 177), (178, 288))


class Trivium:
    """A register holds its last state bit in bit 0, so a shift gives a tap's coming values."""

    def __init__(self, seed: int) -> None:
        ones = {286, 287, 288}
        for start, bits in ((1, seed), (94, seed >> _KEY_BITS)):
            ones |= {start + i for i in range(_KEY_BITS) if bits >> i & 1}
        self._state = [
            sum(1 << last - i for i in ones if first <= i <= last) for first, last in _SPANS
        ]
        for _ in range(WARM_UP_CLOCKS):
            self.word()

    def word(self) -> int:
        """The next output bits, the first in bit 0."""
        a, b, c = self._state
        t1 = a >> 93 - 66 ^ a
        t2 = b >> 177 - 162 ^ b
        t3 = c >> 288 - 243 ^ c
        feedback = (
            t3 ^ c >> 2 & c >> 1 ^ a >> 93 - 69,
            t1 ^ a >> 2 & a >> 1 ^ b >> 177 - 171,
            t2 ^ b >> 2 & b >> 1 ^ c >> 288 - 264,
        )
        mask = (1 << _STEPS) - 1
        self._state = [
            (state | (new & mask) << last - first + 1) >> _STEPS
            for state, new, (first, last) in zip(self._state, feedback, _SPANS, strict=True)
        ]
        return (t1 ^ t2 ^ t3) & mask
