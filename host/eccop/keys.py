"""Keys and signatures as values. A board validates them when it uses them."""

from dataclasses import dataclass, field
from typing import Literal, Self

from eccop_isa.curves import Curve

from .curves import is_montgomery, same_curve
from .errors import InputError


def _byte_order(curve: Curve) -> Literal["little", "big"]:
    return "little" if is_montgomery(curve) else "big"


def _require_size(curve: Curve, key: bytes, kind: str) -> None:
    if len(key) != curve.field_bytes:
        raise InputError(
            f"an {curve.name} {kind} key has {curve.field_bytes} bytes, not {len(key)}"
        )


@dataclass(frozen=True)
class PublicKey:
    """A point in SEC 1's encoding, compressed or not; for X25519 and X448, RFC 7748's string."""

    curve: Curve
    point: bytes

    def __post_init__(self) -> None:
        size, form = self.curve.field_bytes, self.point[:1]
        if is_montgomery(self.curve):
            _require_size(self.curve, self.point, "public")
            return
        if self.point == b"\0":
            raise InputError("the public key is the point at infinity")
        if len(self.point) != {b"\2": 1 + size, b"\3": 1 + size, b"\4": 1 + 2 * size}.get(form):
            raise InputError(f"the public key is not a SEC 1 point of {self.curve.name}'s length")

    def compressed(self) -> "PublicKey":
        if is_montgomery(self.curve) or self.point[0] != 4:
            return self
        x = self.point[1 : 1 + self.curve.field_bytes]
        return PublicKey(self.curve, bytes([2 | self.point[-1] & 1]) + x)


@dataclass(frozen=True)
class PrivateKey:
    """The scalar d, and its public point if that is known.

    For X25519 and X448, d is the key's string as a little-endian number, before any clamping.
    """

    curve: Curve
    d: int = field(repr=False)
    point: bytes | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if is_montgomery(self.curve):
            if not 0 <= self.d < 1 << 8 * self.curve.order_bytes:
                raise InputError(f"the private key is not a number of {self.curve.name}'s length")
        elif not 0 < self.d < self.curve.n:
            raise InputError(f"the private key is not between 1 and n-1 of {self.curve.name}")

    @classmethod
    def from_scalar(cls, curve: Curve, scalar: bytes, point: bytes | None = None) -> Self:
        """The key whose `scalar` this is."""
        if is_montgomery(curve):
            _require_size(curve, scalar, "private")
        return cls(curve, int.from_bytes(scalar, _byte_order(curve)), point)

    @property
    def scalar(self) -> bytes:
        """d, big-endian, at the order's length; for X25519 and X448, RFC 7748's string."""
        return self.d.to_bytes(self.curve.order_bytes, _byte_order(self.curve))

    @property
    def public(self) -> PublicKey:
        if self.point is None:
            raise InputError("the key came without its public point; Board.public_key computes it")
        return PublicKey(self.curve, self.point)


@dataclass(frozen=True)
class Signature:
    """An ECDSA signature."""

    r: int
    s: int


def require_same_curve(key: PrivateKey, peer: PublicKey) -> None:
    if not same_curve(key.curve, peer.curve):
        theirs = "another curve" if peer.curve.name == key.curve.name else peer.curve.name
        raise InputError(f"the peer's key is on {theirs}, but the private key on {key.curve.name}")
