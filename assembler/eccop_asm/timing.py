"""When the core issues each operation, by the rules in isa/eccop_isa/builds.toml."""

from eccop_isa.builds import ADD_LATENCY, MUL448_LATENCY, MUL_OVERHEAD, MUL_SPACING

PRODUCTS = {"mulm", "montmul"}
MULTIPLYING = {*PRODUCTS, "mul448"}
# These wait for all earlier work.
DRAINING = {"modulus", "length", "seed", "wipe", "mullo", "mulhi", "divm"}
_IMMEDIATE = {"equal", "less", "logic", "bit", "set", "sum", "difference"}


def product_latency(digits: int) -> int:
    return digits + MUL_OVERHEAD


def latency(name: str, digits: int) -> int:
    """Clocks from an operation's issue until one that needs its result may issue."""
    if name in PRODUCTS:
        return product_latency(digits)
    if name == "mul448":
        return MUL448_LATENCY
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
        clock = ready if ready > self.now else self.now
        while clock in self._finishing:
            clock += 1
        self.now = clock + 1
        return clock

    def issue_product(self, ready: int, au: int, count: int) -> int:
        """The same for a product of `count` digits."""
        lane = self.take_turn(au)
        clock = self._start_product(max(ready, self._lanes[lane]), product_latency(count))
        self._lanes[lane] = clock + count
        return clock

    def issue_mul448(self, ready: int) -> int:
        """The same for a product that needs no lane."""
        return self._start_product(ready, MUL448_LATENCY)

    def _start_product(self, ready: int, clocks: int) -> int:
        clock = self.issue(max(ready, self._next_product))
        self._next_product = clock + MUL_SPACING
        self._finishing.add(clock + clocks - ADD_LATENCY)
        return clock

    def take_turn(self, au: int) -> int:
        """The lane of an AU's next product."""
        each = len(self._lanes) // len(self._turn)
        self._turn[au] += 1
        return au * each + self._turn[au] % each if each else 0
