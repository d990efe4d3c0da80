"""Words as source text that assembles back to the same words."""

from collections.abc import Iterable

from eccop_isa.instructions import HALVES, LOAD_TARGETS, SOURCES

from .decode import Operation, decode, split
from .operands import FORMS, KINDS
from .places import AUS, COUNTER, Place

_LOAD_TARGETS = {number: name for name, number in LOAD_TARGETS.items()}


def disassemble(words: Iterable[int], origin: int = 0) -> str:
    """One line a word, with its address and its hex in a comment."""
    lines = [f"origin {origin}"] if origin else []
    for address, word in enumerate(words, origin):
        text, remark = _statement(word)
        lines.append(f"{text:<39} ; {address:4}: {word:08x}  {remark}".rstrip())
    return "".join(f"{line}\n" for line in lines)


def disassemble_word(word: int) -> str:
    """What the word does. Bits that the core ignores do not show."""
    operations = decode(word)
    if len(operations) == 2:
        return " | ".join(_half(operation) for operation in operations)
    if not operations:
        return "undefined"
    name, fields = operations[0].name, operations[0].fields
    operands = ", ".join(_operand(form, fields) for form in FORMS.get(name, ()))
    return f"{name} {operands}".rstrip()


def _statement(word: int) -> tuple[str, str]:
    """A statement and a remark. A word that no mnemonic gives exactly is spelt as a number."""
    operations = decode(word)
    if len(operations) == 2:
        exact = split(word) == tuple(HALVES[half.name].encode(**half.fields) for half in operations)
    elif operations and operations[0].name == "reset":
        exact = split(word) == (HALVES["reset"].match, HALVES["nop"].match)
    else:
        exact = bool(operations)
    text = disassemble_word(word)
    return (text, "") if exact else (f"word 0x{word:08x}", text)


def _half(half: Operation) -> str:
    if half.name == "store":
        return f"store {half.writes}"
    operands = [str(place) for place in half.reads]
    if half.name == "load":
        operands.append(_LOAD_TARGETS[half.fields["w"]])
    return f"{half.name} {', '.join(operands)}".rstrip()


def _operand(form: str, fields: dict[str, int]) -> str:
    if "+" in form:
        source, offset = (fields[name] for name in form.split("+"))
        if source == SOURCES["zero"]:
            return str(offset)
        return f"{Place(COUNTER, source)} + {offset}" if offset else str(Place(COUNTER, source))
    if form == "au":
        return AUS[fields[form]]
    return str(Place(KINDS[form], fields[form]) if form in KINDS else fields[form])
