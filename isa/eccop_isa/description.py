"""Reads the TOML files of this package, and describes a run of bits in a word."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any


def load(name: str) -> dict[str, Any]:
    """The contents of NAME.toml."""
    with Path(__file__).with_name(f"{name}.toml").open("rb") as file:
        return tomllib.load(file)


@dataclass(frozen=True)
class Field:
    """Bits `high` down to `low` of a word."""

    name: str
    high: int
    low: int
    doc: str = ""

    @property
    def bits(self) -> int:
        return self.high - self.low + 1

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1 << self.low

    def get(self, word: int) -> int:
        return (word & self.mask) >> self.low

    def put(self, value: int) -> int:
        if not 0 <= value < 1 << self.bits:
            raise ValueError(f"{value} does not fit the {self.bits}-bit field '{self.name}'")
        return value << self.low
