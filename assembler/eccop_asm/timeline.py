"""Counts the core clocks of a stream of operations, as the RTL's cycle counter does.

The sequencer expands words into micro-operations and runs ahead of the issue stage, with a queue
between them. The constants here follow rtl/core; tests/assembler compares the two.
"""

from eccop_isa.builds import (
    ADD_LATENCY,
    DIGIT_BITS,
    EXACT_DIGITS,
    FOLD_DIGITS,
    MUL448_LATENCY,
    digits,
    division_steps,
)
from eccop_isa.instructions import MACHINE

from .decode import Operation, sets_modulus
from .model.sequencer import Sequencer
from .model.trivium import WARM_UP_CLOCKS
from .places import FLAG, P448, REGISTER, TABLE, Place, Z
from .timing import DRAINING, PRODUCTS, IssueSlots, latency, product_latency
from .waiting_line import WaitingLine

_FIRST_STEP = 2  # from the FIFO's pop to the sequencer
_JUMP = 5  # idle steps while the new words are fetched
_DRAIN = 8  # from an issue until an operation that waits for all earlier work may issue
_DRAIN_IDLE = 3  # the same, after one that does nothing
_DRAIN_PLAIN = 9  # the same, beyond its digits, after a plain product
_DRAIN_UNIT = 6  # the same, beyond the unit's own clocks, after a modulus or a seed
_DRAIN_DIVISION = 18  # the same, beyond its steps, halvings and words, after a division
_HIDDEN_SLOTS = 5  # that follow the registers: two for each Z, and one for the AU's fold constant
_LAST_STEP = 3  # from the final `return` to the counter's stop
_LENGTH_STEPS = 4
_DRAINED = None  # in place of a clock at which operands are ready: once all earlier work has ended

# The steps of the words that never leave the sequencer.
_OWN_STEPS = dict.fromkeys(("set", "call", "return", "next"), 2)
_OWN_STEPS |= dict.fromkeys(("sum", "difference", "repeat", "loop"), 3)
_SEVERAL_STEPS = {*DRAINING, "reset", "random"}  # as does a `load` of M
_TABLE = Place(TABLE, 0)  # the scoreboard has one entry for all of it


class Timeline:
    """Feed it each operation just after `sequencer.control` has seen it."""

    def __init__(self, sequencer: Sequencer) -> None:
        self._sequencer = sequencer
        self._build = sequencer.build
        self._slots = IssueSlots(self._build.lanes)
        self._step = _FIRST_STEP
        self._line = WaitingLine()
        self._ready: dict[Place, int] = {}
        self._z_before: dict[Place, int] = {}
        self._z_spare: dict[Place, int] = {}
        self._quiet = 0
        self._after_montgomery = False  # with no wait for all earlier work since

    @property
    def cycles(self) -> int:
        return max(self._quiet - 1, self._step - _JUMP + _LAST_STEP)

    def run(self, operation: Operation) -> int | None:
        """The clock in which it issues, or None if the sequencer does all of it."""
        name = operation.name
        if name in _OWN_STEPS:
            self._advance(_OWN_STEPS[name])
            self._step += _JUMP * self._sequencer.jumped
            return None
        if sets_modulus(operation):
            return self._modulus(operation.fields["au"])
        if name not in _SEVERAL_STEPS:
            return self._single(operation)
        match name:
            case "mullo" | "mulhi":
                count = digits(self._build.width) * (2 if name == "mulhi" else 1)
                start = self._issue(_DRAINED, count + _DRAIN_PLAIN)
                self._write(operation, self._issue(_DRAINED))
            case "divm":
                start = self._divide(operation)
            case "seed":
                start = self._issue(_DRAINED, WARM_UP_CLOCKS + _DRAIN_UNIT)
                self._issue(_DRAINED, _DRAIN_IDLE)
            case "length":
                self._advance(_LENGTH_STEPS - 1)
                start = self._issue(_DRAINED, _DRAIN_IDLE)
            case "random":
                start, *_ = [self._issue(0) for _ in range(self._sequencer.random_words)]
                self._write(operation, self._issue(self._operands_ready(operation)))
            case _:  # `wipe` or `reset`
                start = self._sweep(operation.fields.get("d", MACHINE.registers))
        return start

    def _advance(self, steps: int) -> None:
        for _ in range(steps):
            self._step = self._line.room(self._step) + 1

    def _issue(
        self, ready: int | None, drain: int = _DRAIN, au: int | None = None, count: int = 0
    ) -> int:
        """One micro-operation; with `au`, a product of `count` digits."""
        step = self._line.room(self._step)
        self._step, arrival = step + 1, self._line.enter(step)
        if ready is _DRAINED:  # whether all is quiet is asked only at the head, which takes a clock
            ready, self._after_montgomery = max(self._quiet, arrival + 1), False
        elif ready < arrival:
            ready = arrival
        if au is None:
            clock = self._slots.issue(ready)
        elif au == P448:
            clock = self._slots.issue_mul448(ready)
            drain += MUL448_LATENCY - ADD_LATENCY
        else:
            clock = self._slots.issue_product(ready, au, count)
            drain += product_latency(count) - ADD_LATENCY
        self._line.leave(clock)
        self._quiet = max(self._quiet, clock + drain)
        return clock

    def _single(self, operation: Operation) -> int:
        ready = self._operands_ready(operation)
        if operation.name in PRODUCTS:
            count = digits(self._sequencer.length)
            clock = self._issue(ready, au=operation.fields["au"], count=count)
            self._after_montgomery = True
        elif operation.name == "mul448":
            clock = self._issue(_DRAINED if self._after_montgomery else ready, au=P448)
        else:
            clock = self._issue(ready, _DRAIN_IDLE if operation.name in ("nop", "load") else _DRAIN)
        self._write(operation, clock)
        return clock

    def _operands_ready(self, operation: Operation) -> int:
        """Its destination counts too. A Z has two slots, and a half writes the one not in use."""
        reads, written = operation.reads, operation.writes
        if operation.name == "bit":
            fields = operation.fields
            part = self._sequencer.index(fields["index"], fields["nudge"]) // self._build.width
            reads = reads[:2][part : part + 1]
        elif operation.name in ("pick", "put"):
            reads = (*reads, _TABLE)
        if not operation.fields.get("au"):
            self._z_before = {}
        ready = 0
        if written:
            ready = (self._z_spare if written.kind == Z else self._ready).get(written, 0)
        for place in reads:
            clock = (self._z_before if place in self._z_before else self._ready).get(place, 0)
            if clock > ready:
                ready = clock
        return ready

    def _write(self, operation: Operation, clock: int) -> None:
        place = _TABLE if operation.name == "put" else operation.writes
        if not place or place.kind == FLAG:  # a flag is ready for the next operation
            return
        if place.kind == Z:
            self._z_spare[place] = self._z_before[place] = self._ready.get(place, 0)
        self._ready[place] = clock + latency(operation.name, digits(self._sequencer.length))

    def _modulus(self, au: int) -> int:
        start = self._issue(_DRAINED, EXACT_DIGITS * DIGIT_BITS + _DRAIN_UNIT)
        self._issue(_DRAINED, au=au, count=FOLD_DIGITS)
        self._issue(_DRAINED)
        return start

    def _divide(self, operation: Operation) -> int:
        words = self._build.width // MACHINE.random_bits
        clocks = division_steps(self._sequencer.length) + FOLD_DIGITS * DIGIT_BITS + words
        start = self._issue(_DRAINED, au=operation.fields["au"], count=FOLD_DIGITS)
        self._issue(_DRAINED, clocks + _DRAIN_DIVISION)
        for word in range(words):
            self._issue(0 if word else _DRAINED)
        self._write(operation, self._issue(0))
        return start

    def _sweep(self, first: int) -> int:
        clocks: list[int] = []
        for number in range(first, MACHINE.registers + _HIDDEN_SLOTS):
            clocks.append(self._issue(0 if clocks else _DRAINED))
            self._ready[Place(REGISTER, number)] = clocks[-1] + ADD_LATENCY
        return clocks[0]
