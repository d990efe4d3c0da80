"""An assembled program, and what its source says about it."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from eccop_isa.instructions import MACHINE, WORDS
from eccop_isa.memory import USER_WORDS

from .errors import AsmError, AsmWarning, Location, quote
from .places import COUNTER, FLAG, REGISTER, Place, named_place

RETURN = WORDS["return"].match
TOP_LEVEL = "top level"


class Assignment(NamedTuple):
    """One target of a formula. They sort in the order of the source, with its macros expanded."""

    statement: int
    position: int
    name: str  # empty for a table entry
    place: Place | None  # None for that, or for a temporary
    location: Location
    use: Location | None  # the macro call that led from its own file to this one


class Word(NamedTuple):
    """With the places that hold temporaries, among those that it reads and writes."""

    value: int
    location: Location
    temporaries: frozenset[Place] = frozenset()
    assignments: tuple[Assignment, ...] | None = None  # of its result; None if it is hand-written
    is_early: bool = False  # it works for the next pass of a pipelined loop
    integer_bits: int = 0  # the length of the `plain` integer that it completes


@dataclass
class Contract:
    """What a routine declares for `check`. Each place maps to the name that the source gave it."""

    inputs: dict[Place, str] = field(default_factory=dict)
    secrets: dict[Place, str] = field(default_factory=dict)
    outputs: dict[Place, str] = field(default_factory=dict)
    clobbers: dict[Place, str] = field(default_factory=dict)
    odd: dict[Place, str] = field(default_factory=dict)
    public: dict[Place, str] = field(default_factory=dict)
    assumed: dict[Place, range] = field(default_factory=dict)
    scratch: set[Place] = field(default_factory=set)  # every pool that holds at one of its lines

    @property
    def declared(self) -> bool:
        return bool(self.inputs or self.secrets or self.outputs or self.clobbers)


@dataclass
class Routine:
    """A routine, or the top-level code: `size` words from `address`."""

    name: str
    location: Location
    address: int = 0
    size: int = 0
    exported: bool = False
    contract: Contract = field(default_factory=Contract)
    names: dict[Place, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Program:
    """Words for the program memory, from address `origin`. `locations` has one entry for each."""

    words: tuple[int, ...]
    origin: int
    locations: tuple[Location, ...]
    top: Routine
    routines: dict[str, Routine] = field(default_factory=dict)
    registers: dict[str, int] = field(default_factory=dict)
    flags: dict[str, int] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)
    scratch: frozenset[Place] = frozenset()
    sources: tuple[Path, ...] = ()
    warnings: tuple[AsmWarning, ...] = ()
    temporaries: dict[int, frozenset[Place]] = field(default_factory=dict)  # by a word's address
    named_calls: frozenset[int] = frozenset()  # the addresses of calls that name their routine
    formulas: dict[int, Word] = field(default_factory=dict)  # the scheduler's words, by address
    texts: dict[str, list[str]] = field(default_factory=dict, repr=False)  # each file's lines

    def place(self, name: str) -> Place | None:
        """By a name that is declared outside routines, or else by the machine's own."""
        declared = {REGISTER: self.registers, FLAG: self.flags, COUNTER: self.counters}
        found = (Place(kind, names[name]) for kind, names in declared.items() if name in names)
        return next(found, None) or named_place(name)

    def routine(self, name: str) -> Routine:
        if name not in self.routines:
            raise AsmError(self.top.location, f"there is no routine {quote(name)}")
        return self.routines[name]

    def contract(self, routine: Routine) -> Contract:
        """Its own, or if it only calls another routine, that one's under its `assume`."""
        if routine is self.top or routine.contract.declared or routine.size != 2:
            return routine.contract
        for callee in self.routines.values():
            if called_address(self.words[routine.address - self.origin]) == callee.address:
                own, taken = routine.contract, callee.contract
                return replace(taken, assumed=taken.assumed | own.assumed, odd=taken.odd | own.odd)
        return routine.contract

    @property
    def integer_bits(self) -> dict[int, int]:
        """The length of each `plain` integer, by the address of its last word."""
        return {at: word.integer_bits for at, word in self.formulas.items() if word.integer_bits}

    @property
    def memory(self) -> dict[int, int]:
        """What is loaded to run it: its words, and a `return` unless that could only do harm."""
        end = self.origin + len(self.words)
        is_done = end >= USER_WORDS and self.words[-1:] == (RETURN,)
        more = () if is_done or end == MACHINE.program_words else (RETURN,)
        return dict(enumerate(self.words + more, self.origin))

    @property
    def doubtful_calls(self) -> set[int]:
        """As the function. A source with routines calls those by name."""
        starts = {self.origin} if self.routines else routine_starts(self.memory)
        return doubtful_calls(self.memory, starts) - self.named_calls

    @property
    def calls_outside(self) -> bool:
        """Whether it calls an address that it does not fill, or may mean the library's."""
        own = range(self.origin, self.origin + len(self.words))
        targets = set(map(called_address, self.words)) - {None}
        return any(target not in own for target in targets) or bool(self.doubtful_calls)


def called_address(word: int) -> int | None:
    return WORDS["call"].decode(word)["immediate"] if WORDS["call"].matches(word) else None


def routine_starts(memory: Mapping[int, int]) -> set[int]:
    """As far as bare words tell: those that no other word runs on into."""
    return {address for address in memory if memory.get(address - 1, RETURN) == RETURN}


def doubtful_calls(memory: Mapping[int, int], starts: Container[int]) -> set[int]:
    """The addresses of calls to words that are loaded over the library, and start no routine."""
    targets = {site: called_address(word) or 0 for site, word in memory.items()}
    return {
        site
        for site, target in targets.items()
        if target >= USER_WORDS and target in memory and target not in starts
    }
