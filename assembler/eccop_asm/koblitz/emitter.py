"""Packs steps into instructions, and spaces them as the pipeline needs: it has no interlocks."""

from .machine import (
    COLUMN,
    MAX_SQUARINGS,
    STORE_DISTANCE,
    TEST_DISTANCE,
    ZERO,
    Control,
    Instruction,
)


class Emitter:
    """A taken branch empties the pipeline, so only straight-line distances matter."""

    def __init__(self) -> None:
        self.code: list[Instruction] = []
        self._open = False  # the last instruction may take more steps
        self._held: set[int] = set()  # the slots that equal the accumulator

    def _new(self, **fields: int) -> None:
        self.code.append(Instruction())
        self._open = True
        vars(self.code[-1]).update(fields)

    def _merge(self, unless: tuple[str, ...], **fields: int) -> None:
        """Joins the last instruction, unless it has one of these fields, or of those named."""
        if self._open and not any(getattr(self.code[-1], name) for name in (*fields, *unless)):
            vars(self.code[-1]).update(fields)
        else:
            self._new(**fields)

    def _change(self, *later_steps: str, **fields: int) -> None:
        self._merge(("destination", "hold", "start", *later_steps), **fields)
        self._held = set()

    def _await(self, field: str, value: int) -> None:
        """Pads until no instruction with this field's value is still in the pipeline."""
        while any(getattr(step, field) == value for step in self.code[-STORE_DISTANCE:]):
            self._new()

    def seal(self) -> int:
        """The next address, which a branch may go to."""
        self._open, self._held = False, set()
        return len(self.code)

    def load(self, slot: int) -> None:
        if slot not in self._held:
            self._new(clear=1)
            self.add(slot)

    def add(self, slot: int) -> None:
        if slot in COLUMN.values():
            self._await("control", Control.IF_COLUMN)
        elif slot != ZERO:
            self._await("destination", slot)
        self._change("squarings", "frobenius", source=slot)

    def take(self) -> None:
        self._change("squarings", "frobenius", take=1)

    def square(self, times: int) -> None:
        for left in range(times, 0, -MAX_SQUARINGS):
            self._change("frobenius", squarings=min(left, MAX_SQUARINGS))

    def frobenius(self) -> None:
        self._await("control", Control.IF_COLUMN)
        self._change("squarings", frobenius=1)

    def store(self, slot: int) -> None:
        self._merge((), destination=slot)
        self._held.add(slot)

    def hold(self) -> None:
        self._merge(("start",), hold=1)

    def start(self) -> None:
        self._merge(("hold",), start=1)

    def settle(self) -> None:
        """Waits until the tests show the accumulator."""
        while any(i.computes for i in self.code[1 - TEST_DISTANCE :]):
            self._new()

    def branch(self, control: Control, target: int = 0) -> Instruction:
        # FINISH repeats while the result is collected, and each square shows its next bit.
        squarings = int(control == Control.FINISH)
        self.code.append(Instruction(control=control, target=target, squarings=squarings))
        self.seal()
        return self.code[-1]
