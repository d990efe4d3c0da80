"""When the core issues each operation, by the rules in isa/eccop_isa/builds.toml."""

from eccop_isa.builds import ADD_LATENCY, MUL_OVERHEAD, MUL_SPACING, digits

PRODUCTS = {"mulm", "montmul"}
DRAINING = {"modulus", "length", "seed", "wipe", "mullo", "mulhi"}  # wait for all earlier work
_IMMEDIATE = {"equal", "less", "logic", "bit", "set", "sum", "difference"}


def latency(name: str, length: int) -> int:
    """Clocks from an operation's issue until one that needs its result may issue."""
    if name in PRODUCTS:
        return digits(length) + MUL_OVERHEAD
    return 1 if name in _IMMEDIATE else ADD_LATENCY


class IssueSlots:
    """One operation a clock, in order, and products when their lane is free."""

    def __init__(self, lanes: int) -> None:
        self.now = 0  # the next free clock
        self._lanes = [0] * lanes
        self._turn = [0, 0]
        self._next_product = 0
        self._finishing: set[int] = set()  # clocks that products take for their last subtraction

    def issue(self, ready: int) -> int:
        """The clock of an operation whose operands are there at `ready`."""
        clock = max(ready, self.now)
        while clock in self._finishing:
            clock += 1
        self.now = clock + 1
        return clock

    def issue_product(self, ready: int, au: int, count: int) -> int:
        """The same for a product of `count` digits."""
        each = len(self._lanes) // 2
        lane = au * each + self._turn[au] % each if each else 0
        self._turn[au] += 1
        clock = self.issue(max(ready, self._lanes[lane], self._next_product))
        self._lanes[lane] = clock + count
        self._next_product = clock + MUL_SPACING
        self._finishing.add(clock + count + MUL_OVERHEAD - ADD_LATENCY)
        return clock
