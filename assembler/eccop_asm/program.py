"""An assembled program, and what its source says about it."""

from dataclasses import dataclass, field
from pathlib import Path

from eccop_isa.instructions import WORDS

from .errors import Location
from .places import Place


@dataclass
class Contract:
    """What a routine declares for `check`. Each place maps to the name that the source gave it."""

    inputs: dict[Place, str] = field(default_factory=dict)
    secrets: dict[Place, str] = field(default_factory=dict)
    outputs: dict[Place, str] = field(default_factory=dict)
    clobbers: dict[Place, str] = field(default_factory=dict)
    odd: dict[Place, str] = field(default_factory=dict)
    assumed: dict[Place, range] = field(default_factory=dict)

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

    @property
    def calls_outside(self) -> bool:
        """Whether it calls an address that it does not fill, such as the library's."""
        call, own = WORDS["call"], range(self.origin, self.origin + len(self.words))
        calls = (call.decode(word) for word in self.words if call.matches(word))
        return any(fields["immediate"] not in own for fields in calls)


TOP_LEVEL = "top level"
