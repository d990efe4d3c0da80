"""The machine's sizes, its encodings and its errors, from instructions.toml."""

from dataclasses import dataclass
from typing import Any

from .description import Field, load

_TOML = load("instructions")


@dataclass(frozen=True)
class Machine:
    """The sizes that every build shares."""

    registers: int
    flags: int
    counters: int
    counter_bits: int
    table_entries: int
    program_words: int
    stack_depth: int
    fifo_words: int
    min_length: int
    seed_bits: int
    random_bits: int


@dataclass(frozen=True)
class Encoding:
    """A whole word, or one half of a paired word: it applies where `word & mask == match`."""

    name: str
    match: int
    mask: int
    fields: tuple[Field, ...]
    doc: str
    option: str | None = None  # of the builds that have it

    def matches(self, word: int) -> bool:
        return word & self.mask == self.match

    def encode(self, **values: int) -> int:
        return self.match | sum(field.put(values[field.name]) for field in self.fields)

    def decode(self, word: int) -> dict[str, int]:
        return {field.name: field.get(word) for field in self.fields}


@dataclass(frozen=True)
class Error:
    """A reason for which the core stops."""

    name: str
    code: int
    doc: str


MACHINE = Machine(**_TOML["machine"])
UNDEFINED_WORD: int = _TOML["undefined_word"]
SOURCES: dict[str, int] = _TOML["sources"]
LOAD_TARGETS: dict[str, int] = _TOML["load_targets"]
FIELDS = {name: Field(name, *bits) for name, bits in _TOML["fields"].items()}
HALF_FIELDS = {name: Field(name, *bits) for name, bits in _TOML["half_fields"].items()}
ERRORS = {name: Error(name, **entry) for name, entry in _TOML["errors"].items()}


def _half(name: str, entry: dict[str, Any]) -> Encoding:
    opcode = HALF_FIELDS["opcode"]
    fields = tuple(HALF_FIELDS[field] for field in entry["fields"])
    mask = opcode.mask if entry.get("ignores_rest") else 0xFFFF - sum(f.mask for f in fields)
    return Encoding(name, opcode.put(entry["opcode"]), mask, fields, entry["doc"])


def _word(name: str, entry: dict[str, Any]) -> Encoding:
    known = FIELDS | {field: Field(field, *bits) for field, bits in entry.get("wider", {}).items()}
    fields = tuple(known[field] for field in entry["fields"])
    mask = 0xFFFFFFFF - sum(field.mask for field in fields)
    return Encoding(name, entry["match"], mask, fields, entry["doc"], entry.get("option"))


HALVES = {name: _half(name, entry) for name, entry in _TOML["halves"].items()}
WORDS = {name: _word(name, entry) for name, entry in _TOML["words"].items()}
