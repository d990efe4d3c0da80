"""Turns a 32-bit word into the operations that it stands for."""

from dataclasses import dataclass
from functools import lru_cache

from eccop_isa.instructions import HALVES, LOAD_TARGETS, WORDS, Encoding

from .operands import READ, WRITTEN
from .places import FLAG, REGISTER, Z_NUMBERS, Place, Z

HALF_BITS = 16
WORD_BITS = 32


@dataclass(frozen=True)
class Operation:
    """A whole word, or a half, whose AU is then in `fields["au"]`."""

    name: str
    fields: dict[str, int]
    reads: tuple[Place, ...] = ()
    writes: Place | None = None


def split(word: int) -> tuple[int, int]:
    """AU1's half and AU2's."""
    return divmod(word, 1 << HALF_BITS)


@lru_cache(maxsize=1 << 14)
def decode(word: int) -> tuple[Operation, ...]:
    """Two halves, one whole word or `reset`; nothing if the word is undefined."""
    halves = split(word)
    if any(HALVES["reset"].matches(half) for half in halves):
        return (Operation("reset", {}),)
    for encoding in WORDS.values():
        if encoding.matches(word):
            return (_whole(encoding, word),)
    first, second = (_half(au, half) for au, half in enumerate(halves))
    return (first, second) if first and second else ()


def _whole(encoding: Encoding, word: int) -> Operation:
    fields = encoding.decode(word)
    reads = [Place(READ[name], value) for name, value in fields.items() if name in READ]
    reads += [Place(FLAG, number) for number in range(fields.get("bits", 0))]
    writes = [Place(WRITTEN[name], value) for name, value in fields.items() if name in WRITTEN]
    return Operation(encoding.name, fields, tuple(reads), writes[0] if writes else None)


def _half(au: int, half: int) -> Operation | None:
    encoding = next((each for each in HALVES.values() if each.matches(half)), None)
    if encoding is None:
        return None
    name, fields = encoding.name, encoding.decode(half) | {"au": au}
    if name == "store":
        return Operation(name, fields, (Place(Z, au + 1),), Place(REGISTER, fields["w"]))
    if name == "load" and fields["w"] not in LOAD_TARGETS.values():
        return None
    reads = []
    for field in ("v", "w"):
        if fields.get(f"{field}_is_z"):
            if fields[field] not in Z_NUMBERS.values():
                return None
            reads.append(Place(Z, fields[field]))
        elif f"{field}_is_z" in fields:
            reads.append(Place(REGISTER, fields[field]))
    return Operation(name, fields, tuple(reads), Place(Z, au + 1) if len(reads) == 2 else None)


def sets_modulus(operation: Operation) -> bool:
    """Whether its one operand becomes the M of its AU."""
    if operation.name == "load":
        return operation.fields["w"] == LOAD_TARGETS["m"]
    return operation.name == "modulus"
