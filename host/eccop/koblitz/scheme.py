"""The secret half of the scheme: a domain's key, the keys that it issues, and their signatures."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from eccop_isa.koblitz import BITS, GX, GY, NUMBER_BYTES, ORDER
from eccop_isa.koblitz.field import invert, multiply

from ..digests import Message, digest
from ..errors import InputError
from ..identities import Identity, encode_identity
from .ladder import times_generator

HASH = "sha256"
MAX_IDENTITY_BYTES = 1024
CERTIFICATE_BYTES = 1 + NUMBER_BYTES
SIGNATURE_BYTES = CERTIFICATE_BYTES + 2 * NUMBER_BYTES


def _uncompressed(x: int, y: int) -> bytes:
    return b"\4" + x.to_bytes(NUMBER_BYTES) + y.to_bytes(NUMBER_BYTES)


GENERATOR = _uncompressed(GX, GY)


def _check_secret(secret: int) -> None:
    if not 0 < secret < ORDER:
        raise InputError("the private key is not between 1 and n-1 of K-163")


@dataclass(frozen=True)
class DomainKey:
    """The trusted third party's key. Whoever holds it can sign as anyone in the domain."""

    secret: int = field(repr=False)

    def __post_init__(self) -> None:
        _check_secret(self.secret)

    @property
    def public(self) -> bytes:
        """An uncompressed SEC 1 point."""
        return _uncompressed(*times_generator(self.secret))


@dataclass(frozen=True)
class UserKey:
    """`certificate` is public, and begins each signature: 2 + b, then r."""

    identity: bytes
    certificate: bytes
    secret: int = field(repr=False)

    def __post_init__(self) -> None:
        _check_secret(self.secret)
        r = int.from_bytes(self.certificate[1:])
        shaped = len(self.certificate) == CERTIFICATE_BYTES and self.certificate[0] in (2, 3)
        if not shaped or r >> BITS or r % ORDER == 0:
            raise InputError("the key's certificate is malformed")


def _hash(message: Message) -> int:
    data = digest(message, HASH)
    return int.from_bytes(data) >> 8 * len(data) - BITS


def scalars(below: Callable[[int], int] = secrets.randbelow) -> Iterator[int]:
    while True:
        yield 1 + below(ORDER - 1)


def setup() -> DomainKey:
    return DomainKey(next(scalars()))


def issue(domain: DomainKey, identity: Identity) -> UserKey:
    return issue_with(scalars(), domain, identity)


def sign(key: UserKey, message: Message) -> bytes:
    """The certificate, then c and d. The message is bytes or a binary stream."""
    return sign_with(scalars(), key, message)


def issue_with(nonces: Iterator[int], domain: DomainKey, identity: Identity) -> UserKey:
    """Only for the benchmark: a nonce that is known or repeats gives the domain's key away."""
    name = encode_identity(identity, MAX_IDENTITY_BYTES)
    while True:
        u = next(nonces)
        x, y = times_generator(u)
        r = x ^ _hash(name)
        secret = (u - domain.secret * r) % ORDER
        if r % ORDER and secret:
            prefix = 2 + (multiply(y, invert(x)) & 1)
            return UserKey(name, bytes([prefix]) + r.to_bytes(NUMBER_BYTES), secret)


def sign_with(nonces: Iterator[int], key: UserKey, message: Message) -> bytes:
    """Likewise, with the user's key."""
    hashed = _hash(message)
    while True:
        v = next(nonces)
        if c := (times_generator(v)[0] + hashed) % ORDER:
            d = (v - key.secret * c) % ORDER
            return key.certificate + c.to_bytes(NUMBER_BYTES) + d.to_bytes(NUMBER_BYTES)
