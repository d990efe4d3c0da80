"""Words that reach flags, counters and the table through a register, the host's only way in."""

from eccop_asm.places import COUNTER, COUNTER_MASK, FLAG, LENGTH, REGISTER, TABLE, Place
from eccop_isa.instructions import MACHINE, SOURCES, WORDS

from .errors import InputError

VALUE = MACHINE.registers - 1  # the register that carries the value
INDEX = Place(COUNTER, 0)  # and for the table, the counter that names the entry

_ZERO, _ALWAYS = SOURCES["zero"], 0b1111


def check_setting(place: Place, value: int, width: int) -> None:
    if place.read_only and place != LENGTH:
        reason = f"only r2 to r{MACHINE.registers - 1} can"
        raise InputError(
            f"{place} cannot be set: {reason if place.kind == REGISTER else 'it is read-only'}"
        )
    if place.kind in (REGISTER, TABLE):
        if not 0 <= value < 1 << width:
            raise InputError(f"the value for {place} is not a number of at most {width} bits")
        return
    low, high = 0, 1 if place.kind == FLAG else COUNTER_MASK
    low, high = (MACHINE.min_length, width) if place == LENGTH else (low, high)
    if not low <= value <= high:
        raise InputError(f"the value for {place} must be from {low} to {high}")


def writing(place: Place, value: int) -> list[int]:
    """A table entry takes what VALUE holds."""
    if place.kind == FLAG:
        return [WORDS["logic"].encode(f=place.number, truth=_ALWAYS * value, fa=0, fb=0)]
    if place.kind == TABLE:
        put = WORDS["put"].encode(source=INDEX.number, offset=0, a=VALUE)
        return [*writing(INDEX, place.number), put]
    if place == LENGTH:
        return [WORDS["length"].encode(source=_ZERO, immediate=value)]
    return [WORDS["set"].encode(counter=place.number, source=_ZERO, immediate=value)]


def reading(place: Place) -> list[int]:
    """Into VALUE. Only a loop turns a counter into data, so those words are a routine to call."""
    if place.kind == FLAG:
        return [WORDS["select"].encode(d=VALUE, condition=place.number, a=1, b=0)]
    if place.kind == TABLE:
        pick = WORDS["pick"].encode(d=VALUE, index=INDEX.number, entry=0, bits=0, b=0)
        return [*writing(INDEX, place.number), pick]
    return [
        WORDS["addw"].encode(d=VALUE, a=0, b=0),
        WORDS["loop"].encode(source=place.number, immediate=2),
        WORDS["addw"].encode(d=VALUE, a=VALUE, b=1),
        WORDS["next"].match,
        WORDS["return"].match,
    ]
