"""Keys and signatures as values. A board validates them when it uses them."""

from dataclasses import dataclass, field

from eccop_isa.curves import Curve

from .curves import same_curve
from .errors import InputError


@dataclass(frozen=True)
class PublicKey:
    """A point in SEC 1's encoding, compressed or not."""

    curve: Curve
    point: bytes

    def __post_init__(self) -> None:
        size, form = self.curve.field_bytes, self.point[:1]
        if self.point == b"\0":
            raise InputError("the public key is the point at infinity")
        if len(self.point) != {b"\2": 1 + size, b"\3": 1 + size, b"\4": 1 + 2 * size}.get(form):
            raise InputError(f"the public key is not a SEC 1 point of {self.curve.name}'s length")

    def compressed(self) -> "PublicKey":
        if self.point[0] != 4:
            return self
        x = self.point[1 : 1 + self.curve.field_bytes]
        return PublicKey(self.curve, bytes([2 | self.point[-1] & 1]) + x)


@dataclass(frozen=True)
class PrivateKey:
    """The scalar d, and its public point if that is known."""

    curve: Curve
    d: int = field(repr=False)
    point: bytes | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not 0 < self.d < self.curve.n:
            raise InputError(f"the private key is not between 1 and n-1 of {self.curve.name}")

    @property
    def scalar(self) -> bytes:
        """d, big-endian, at the order's length."""
        return self.d.to_bytes(self.curve.order_bytes)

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
