"""Follows what is known of each value: whether it is written, secret, or odd."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from eccop_isa.instructions import MACHINE, SOURCES

from ..decode import Operation, sets_modulus
from ..errors import Location
from ..model.sequencer import Sequencer
from ..places import AUS, COUNTER, FLAG, REGISTER, Z_NUMBERS, Place, Z
from ..program import Contract, Word
from ..timing import PRODUCTS

RANDOM = "a random value"


class Parity(NamedTuple):
    """A lowest bit: `bit`, xor an unknown bit unless `unknown` is 0. That one may be secret."""

    bit: int
    unknown: int = 0
    secret: str | None = None

    def given(self, other: "Parity", value: int) -> "Parity":
        """What this is when `other` equals `value`."""
        if self.unknown and self.unknown == other.unknown:
            return Parity(self.bit ^ other.bit ^ value)
        return self


EVEN, ODD = Parity(0), Parity(1)


class Fact(NamedTuple):
    secret: str | None  # names one secret that the value depends on
    parity: Parity


_ZERO = Fact(None, EVEN)
_UNITS = [au.upper() for au in AUS]
_NEEDS_ODD = {*PRODUCTS, "divm"}
_MODULAR = {*_NEEDS_ODD, "addm", "subm", "modadd", "modsub"}
_Z_PLACES = [Place(Z, number) for number in Z_NUMBERS.values()]

# What a secret in a counter would give away.
_COUNTER_USES = {
    "loop": "loop count",
    "pick": "table address",
    "put": "table address",
    "bit": "bit position",
    "length": "operand length, and so the cycle count,",
}


class Flow:
    """Starts from a routine's inputs, with sound moduli loaded and the generator seeded."""

    def __init__(
        self,
        contract: Contract,
        sequencer: Sequencer,
        describe: Callable[[Place], str],
        complain: Callable[[str], None],
    ) -> None:
        self._sequencer, self._describe, self._complain = sequencer, describe, complain
        self._unknowns, self._public = count(1), contract.public
        self.written: set[Place] = set()
        self.temporaries: dict[Place, Location] = {}  # the places that were last given one
        self.facts = {Place(REGISTER, 0): _ZERO, Place(REGISTER, 1): Fact(None, ODD)}
        self.facts |= {Place(COUNTER, number): _ZERO for number in SOURCES.values()}
        self.facts |= {place: self._opaque(None) for place in (*contract.inputs, *contract.assumed)}
        for place, name in contract.secrets.items():
            self.facts[place] = self._opaque(f"secret '{name}'")
        for place in contract.odd.keys() & self.facts.keys():
            self.facts[place] = self.facts[place]._replace(parity=ODD)
        self._moduli = [Fact(None, ODD)] * len(AUS)
        self._table: dict[int, str | None] = {}
        self._seeded = True

    def run(self, word: Word, operations: tuple[Operation, ...]) -> None:
        """One word, before it changes any counter."""
        z_before = {place: self.facts.get(place) for place in _Z_PLACES} if operations[1:] else {}
        for operation in operations:
            facts, secret = [], None
            for place in _needed(operation):
                fact = z_before[place] if place in z_before else self.facts.get(place)
                if fact is None:
                    self._complain(f"{self._describe(place)} is read before it is written")
                    fact = self.facts[place] = self._opaque(None)
                elif place in self.temporaries and place not in word.temporaries:
                    self._complain(f"{self._describe(place)} is read, but {self.spoilt(place)}")
                elif fact.secret and place.kind == COUNTER and operation.name in _COUNTER_USES:
                    self._complain(f"{_COUNTER_USES[operation.name]} depends on {fact.secret}")
                facts.append(fact)
                secret = secret or fact.secret
            self._apply(operation, facts, secret)
            if operation.writes in word.temporaries:
                self.temporaries[operation.writes] = word.location
            elif operation.writes:
                self.temporaries.pop(operation.writes, None)

    def spoilt(self, place: Place) -> str:
        return f"it is in the scratch pool, and holds a temporary from {self.temporaries[place]}"

    def _apply(self, operation: Operation, facts: list[Fact], secret: str | None) -> None:
        name, fields = operation.name, operation.fields
        if sets_modulus(operation):
            self._moduli[fields["au"]] = facts[0]
        elif name == "reset":
            self._moduli = [_ZERO] * len(AUS)
            self.facts |= dict.fromkeys(_Z_PLACES, _ZERO)
        elif name == "wipe":
            cleared = [Place(REGISTER, n) for n in range(fields["d"], MACHINE.registers)]
            cleared += [Place(FLAG, n) for n in range(MACHINE.flags)]
            self.facts |= dict.fromkeys(cleared + _Z_PLACES, _ZERO)
            self.written.update(cleared)
            for place in cleared:
                self.temporaries.pop(place, None)
            self._seeded = False
        elif name == "seed":
            self._seeded = True
        elif name == "put":
            self._table[self._sequencer.entry(operation)] = secret
        elif operation.writes:
            result = self._result(operation, facts, secret)
            is_revealed = result.secret and operation.writes in self._public
            self.facts[operation.writes] = self._opaque(None) if is_revealed else result
            self.written.add(operation.writes)

    def _result(self, operation: Operation, facts: list[Fact], secret: str | None) -> Fact:
        name, fields = operation.name, operation.fields
        if name == "random":
            if not self._seeded:
                self._complain("'random' follows a 'wipe' with no 'seed' between them")
            secret = RANDOM
        elif name == "pick":
            secret = secret or self._table.get(self._sequencer.entry(operation))
        elif name in _MODULAR:
            secret = secret or self._moduli[fields["au"]].secret
            if name in _NEEDS_ODD:
                self._check_modulus(fields["au"])
        elif parity := self._parity(operation, [fact.parity for fact in facts]):
            return Fact(secret, parity)
        return self._opaque(secret)

    def _check_modulus(self, au: int) -> None:
        parity, unit = self._moduli[au].parity, _UNITS[au]
        if parity == EVEN:
            self._complain(f"the core stops here, because {unit}'s modulus is even or not loaded")
        elif parity.secret:
            self._complain(
                f"whether the core stops here depends on {parity.secret}: "
                f"{unit}'s modulus is not known to be odd"
            )

    def _parity(self, operation: Operation, bits: list[Parity]) -> Parity | None:
        """The result's lowest bit, where it follows from those of the operands."""
        match operation.name, bits:
            case "store", [z]:
                return z
            case "bit", [a, _, _] if self._is_lowest_bit(operation):
                return a
            case "addw" | "subw" | "add", [a, b]:
                if a.unknown == b.unknown:
                    return Parity(a.bit ^ b.bit)
                if a.unknown and b.unknown:
                    return self._unknown(a.secret or b.secret)
                return (a if a.unknown else b)._replace(bit=a.bit ^ b.bit)
            case "mullo", [a, b]:
                if EVEN in bits or ODD in bits:
                    return EVEN if EVEN in bits else b if a == ODD else a
                return self._unknown(a.secret or b.secret)
            case "select", [condition, a, b] if a.given(condition, 1) == b.given(condition, 0):
                return a.given(condition, 1)
        return None

    def _is_lowest_bit(self, operation: Operation) -> bool:
        return operation.fields["index"] == SOURCES["zero"] and not operation.fields["nudge"]

    def _unknown(self, secret: str | None) -> Parity:
        return Parity(0, next(self._unknowns), secret)

    def _opaque(self, secret: str | None) -> Fact:
        return Fact(secret, self._unknown(secret))


def _needed(operation: Operation) -> tuple[Place, ...]:
    """The operands that the result depends on: a truth table may ignore one flag, or both."""
    if operation.name != "logic":
        return operation.reads
    truth = operation.fields["truth"]
    matters = (truth >> 2 != truth & 0b11, truth >> 1 & 0b101 != truth & 0b101)
    return tuple(place for place, needed in zip(operation.reads, matters, strict=True) if needed)
