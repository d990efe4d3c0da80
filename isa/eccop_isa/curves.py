"""Curves, and the named ones of curves.toml."""

import re
from dataclasses import dataclass, field

from .description import load


@dataclass(frozen=True)
class Curve:
    """y^2 = x^3 + a*x + b over GF(p), with the generator (gx, gy) of order n and the cofactor h.

    Curves are equal when their numbers are, whatever they are called.
    """

    name: str = field(compare=False)
    p: int = field(repr=False)
    a: int = field(repr=False)
    b: int = field(repr=False)
    gx: int = field(repr=False)
    gy: int = field(repr=False)
    n: int = field(repr=False)
    h: int = field(repr=False)
    oid: str | None = field(default=None, compare=False)
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def bits(self) -> int:
        return self.p.bit_length()

    @property
    def field_bytes(self) -> int:
        """The length of a coordinate."""
        return (self.bits + 7) // 8

    @property
    def order_bytes(self) -> int:
        """The length of a private key, and of each half of a signature."""
        return (self.n.bit_length() + 7) // 8

    def encoded(self) -> dict[str, bytes]:
        """Each parameter, big-endian, at the length that the firmware takes."""
        sizes = dict.fromkeys(("p", "a", "b", "gx", "gy"), self.field_bytes)
        sizes |= {"n": self.order_bytes, "h": (self.h.bit_length() + 7) // 8}
        return {name: getattr(self, name).to_bytes(size) for name, size in sizes.items()}


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


CURVES: dict[str, Curve] = {
    entry["name"]: Curve(**{**entry, "aliases": tuple(entry["aliases"])})
    for entry in load("curves")["weierstrass"]
}
_SPELLINGS = {
    _plain(spelling): curve
    for curve in CURVES.values()
    for spelling in (curve.name, str(curve.oid), *curve.aliases)
}


def find(name: str) -> Curve | None:
    """The named curve with this name, alias or dotted OID."""
    return _SPELLINGS.get(_plain(name))
