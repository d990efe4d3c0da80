"""The public part of the core: program memory, calls, loops, counters and the operand length.

None of it depends on data, so the model and the checker share it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from eccop_isa.builds import Build, r_bits
from eccop_isa.instructions import ERRORS, MACHINE, SOURCES, WORDS

from ..decode import Operation, decode
from ..places import COUNTER, COUNTER_MASK


@dataclass(frozen=True)
class Fault:
    """The error register. `cause` is a name in `eccop_isa.instructions.ERRORS`."""

    cause: str
    in_program: bool
    address: int

    def __str__(self) -> str:
        where = f"at address {self.address}" if self.in_program else "in the FIFO"
        return f"{ERRORS[self.cause].doc} ({where})"


class Stop(Exception):
    """Raised by a word that the core refuses."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


@lru_cache(maxsize=1 << 14)
def checked(word: int, options: tuple[str, ...]) -> tuple[Operation, ...]:
    """The word's operations. Raises Stop, before either half runs, if the core refuses the word."""
    operations = decode(word)
    if not operations:
        raise Stop("undefined")
    for operation in operations:
        if operation.name in WORDS and WORDS[operation.name].option not in (None, *options):
            raise Stop("undefined")
        if operation.writes and operation.writes.read_only:
            raise Stop("undefined" if operation.writes.kind == COUNTER else "read_only")
    return operations


@dataclass
class _Frame:
    """A call, with the address to return to (None for the FIFO), or a loop, with its start."""

    address: int | None
    remaining: int | None = None


class Sequencer:
    """Follows a word from the FIFO through the program memory."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.memory: dict[int, int] = {}
        self.counters = [0] * MACHINE.counters
        self.length = build.width
        self.stack: list[_Frame] = []
        self.address: int | None = None  # of the word in hand; None in the FIFO
        self.jumped = False  # by the word in hand
        self._next: int | None = None

    @property
    def r_bits(self) -> int:
        return r_bits(self.length)

    @property
    def random_words(self) -> int:
        return self.length // MACHINE.random_bits

    def load(self, words: Iterable[int], origin: int = 0) -> None:
        """Writes the program memory."""
        image = dict(enumerate(words, origin))
        if origin < 0 or origin + len(image) > MACHINE.program_words:
            raise ValueError(f"{len(image)} words do not fit at address {origin}")
        self.memory.update(image)

    def restart(self) -> None:
        """What the host's `stop` does to this part."""
        self.counters[:] = [0] * MACHINE.counters
        self.length = self.build.width
        self.stack.clear()

    def follow(self, word: int) -> Iterator[int]:
        """A word from the FIFO, then each that it leads to. Pass their operations to `control`."""
        self.address = self._next = None
        while True:
            self.jumped = False
            yield word
            if self._next is None:
                return
            self.address = self._next
            if self.address >= MACHINE.program_words:
                self.address = 0
                raise Stop("program_range")
            if self.address not in self.memory:
                raise Stop("program_parity")
            word, self._next = self.memory[self.address], self.address + 1

    def fault(self, stop: Stop) -> Fault:
        return Fault(stop.cause, self.address is not None, self.address or 0)

    def source(self, number: int) -> int:
        """A counter, or one of the read-only sources."""
        if number < MACHINE.counters:
            return self.counters[number]
        if number == SOURCES["zero"]:
            return 0
        if number == SOURCES["width"]:
            return self.build.width
        return self.length if number == SOURCES["length"] else self.r_bits

    def index(self, source: int, offset: int) -> int:
        return self.source(source) + offset & COUNTER_MASK

    def entry(self, operation: Operation) -> int:
        """The table entry of a `pick` or `put`."""
        names = ("index", "entry") if operation.name == "pick" else ("source", "offset")
        entry = self.index(*(operation.fields[name] for name in names))
        if entry >= MACHINE.table_entries:
            raise Stop("table_range")
        return entry

    def control(self, operation: Operation) -> None:
        """Runs an operation on counters, the length or the stack. Any other has no effect here."""
        fields = operation.fields
        match operation.name:
            case "set":
                self._count(fields, fields["immediate"])
            case "sum":
                self._count(fields, self.source(fields["source2"]))
            case "difference":
                self._count(fields, -self.source(fields["source2"]))
            case "length":
                length = self.index(fields["source"], fields["immediate"])
                if not MACHINE.min_length <= length <= self.build.width:
                    raise Stop("length_range")
                self.length = length
            case "call":
                self._push(_Frame(self._next))
                self._jump(fields["immediate"])
            case "return":
                if not self.stack or self.stack[-1].remaining is not None:
                    raise Stop("nesting")
                self._jump(self.stack.pop().address)
            case "repeat":
                if not fields["immediate"]:
                    raise Stop("undefined")
                self._open_loop(fields["immediate"], 0)
            case "loop":
                self._open_loop(self.source(fields["source"]), fields["immediate"])
            case "next":
                self._close_loop()

    def _count(self, fields: dict[str, int], step: int) -> None:
        self.counters[fields["counter"]] = self.index(fields["source"], step)

    def _jump(self, address: int | None) -> None:
        self._next, self.jumped = address, True

    def _push(self, frame: _Frame) -> None:
        if len(self.stack) == MACHINE.stack_depth:
            raise Stop("stack_overflow")
        self.stack.append(frame)

    def _open_loop(self, count: int, skip: int) -> None:
        if self._next is None:
            raise Stop("nesting")
        if count:
            self._push(_Frame(self._next, count))
        else:
            self._jump(self._next + skip)

    def _close_loop(self) -> None:
        if not self.stack or (remaining := self.stack[-1].remaining) is None:
            raise Stop("nesting")
        if remaining > 1:
            self.stack[-1].remaining = remaining - 1
            self._jump(self.stack[-1].address)
        else:
            self.stack.pop()
