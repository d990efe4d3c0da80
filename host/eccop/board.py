"""The operations of a board. All curve arithmetic happens on its coprocessor."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO, Literal, Self

from eccop_isa.curves import Curve

from . import digests, ecies, eddsa, trng
from .curves import as_curve
from .digests import DEFAULT_HASH, Message
from .errors import InputError, VerificationError
from .formats.signatures import signature_from_raw, signature_to_raw
from .identities import Identity
from .keys import PrivateKey, PublicKey, Signature, require_same_curve
from .koblitz import Engine
from .link.client import Client
from .link.messages import enum_value
from .link.session import Info, Session
from .link.streams import Stream
from .programs import Core
from .schemes import scheme_of
from .sealed import SealedKey, encode_pin, policy
from .sts import Handshake


def _silent(_: int) -> None:
    pass


def _level(protection: str) -> str:
    enum_value("protection", protection)
    return protection


def _require_own_point(key: PrivateKey, public: PublicKey) -> None:
    if key.point not in (None, public.point, public.compressed().point):
        raise InputError("damaged key: its public point does not belong to its private key")


def _refuse_options(curve: Curve, **given: object) -> None:
    """Those of the other kind of signature."""
    scheme_of(curve).command(curve, "sign")
    if names := [name for name, value in given.items() if value]:
        owner = "ECDSA" if eddsa.is_edwards(curve) else "Ed25519 and Ed448"
        raise InputError(f"{names[0]} is only for {owner}, and the key is on {curve.name}")


class Board:
    """A connection to one board, for one thread at a time. `connect` makes the usual ones.

    `slowdown` bounds the real seconds that one of the board's own may take.
    """

    def __init__(
        self,
        stream: Stream,
        *,
        timeout: float,
        protection: str = "standard",
        allow_weak: bool = False,
        slowdown: float = 1,
    ) -> None:
        self._slowdown = slowdown
        try:
            self._session = Session(Client(stream, timeout), _level(protection), allow_weak)
        except BaseException:
            stream.close()
            raise

    @property
    def info(self) -> Info:
        return self._session.info

    @property
    def protection(self) -> str:
        """`none`, `standard` or `high`, for every later operation."""
        return self._session.protection

    @protection.setter
    def protection(self, level: str) -> None:
        self._session.protection = _level(level)

    @property
    def cycles(self) -> int:
        """The core clocks of the last operation, without its curve's set-up."""
        return self._session.cycles

    @property
    def setup_cycles(self) -> int:
        """The core clocks that the last operation spent on validating and loading its curve."""
        return self._session.setup_cycles

    def counters(self) -> tuple[int, int]:
        """The core's clocks, and its lanes' busy clocks, in the last call of the library."""
        reply = self._session.proceed("counters")
        return reply["cycles"], reply["work"]

    def validate_curve(self, curve: Curve | str) -> Curve:
        """Has the board check a curve, as any first use does. Returns it with G decompressed."""
        return self._session.select(as_curve(curve))

    def keygen(self, curve: Curve | str) -> PrivateKey:
        curve = as_curve(curve)
        reply = self._session.begin(curve, "keygen")
        return PrivateKey.from_scalar(curve, reply["private_key"], reply["public_key"])

    def sealed_keygen(
        self,
        curve: Curve | str,
        *,
        uses: Iterable[str] | None = None,
        lowest: str | None = None,
        with_pin: bool = False,
    ) -> SealedKey:
        """A key that never leaves the board unsealed.

        By default it has all its curve's uses, and `protection` as its lowest level. `with_pin`
        binds it to the PIN of the last `unlock`.
        """
        curve = as_curve(curve)
        fields = policy(curve, uses, lowest or self.protection, with_pin)
        return SealedKey(curve, self._session.begin(curve, "sealed_keygen", **fields)["sealed_key"])

    def seal(
        self,
        key: PrivateKey,
        *,
        uses: Iterable[str] | None = None,
        lowest: str | None = None,
        with_pin: bool = False,
    ) -> SealedKey:
        """Seals a plain key likewise."""
        if isinstance(key, SealedKey):
            raise InputError("the key is sealed already, and its policy cannot be changed")
        fields = policy(key.curve, uses, lowest or self.protection, with_pin)
        reply = self._session.begin(key.curve, "seal", private_key=key.scalar, **fields)
        sealed = SealedKey(key.curve, reply["sealed_key"])
        _require_own_point(key, sealed.public)
        return sealed

    def unlock(self, pin: str | bytes) -> None:
        """Gives the PIN of sealed keys, for this connection. A wrong one shows when one is used."""
        self._session.unlock(encode_pin(pin))

    def lock(self) -> None:
        """Has the board forget the PIN."""
        self._session.unlock(None)

    def witness(self) -> bytes:
        """A sealed key that only tests the PIN of the last `unlock`, as a PKCS #11 token keeps."""
        reply = self._session.begin(
            None, "sealed_keygen", kind="witness", uses=0, lowest=0, with_pin=True
        )
        return bytes(reply["sealed_key"])

    def public_key(self, key: PrivateKey) -> PublicKey:
        """Computes d*G. If the key came with a public point, that must be the same.

        A sealed key has its own, which the board only authenticates.
        """
        if isinstance(key, SealedKey):
            self._session.begin(key.curve, "sealed_check", private_key=key.sealed)
            return key.public
        reply = self._session.begin(key.curve, "public_key", private_key=key.scalar)
        public = PublicKey(key.curve, reply["public_key"])
        _require_own_point(key, public)
        return public

    def validate(self, public: PublicKey) -> PublicKey:
        """Checks that the point is on the curve and in its subgroup. Returns it uncompressed.

        RFC 7748 accepts any key, so one for X25519 or X448 comes back as it is.
        """
        if "validate" not in scheme_of(public.curve).commands:
            return public
        reply = self._session.begin(public.curve, "validate", public_key=public.point)
        return replace(public, point=reply["public_key"])

    def sign(
        self,
        key: PrivateKey,
        message: Message,
        *,
        hash: str = DEFAULT_HASH,
        deterministic: bool = False,
        low_s: bool = False,
        context: bytes = b"",
        prehash: bool = False,
    ) -> Signature | bytes:
        """Signs bytes or a binary stream.

        ECDSA's nonce is hedged, unless `deterministic`. With `low_s`, s is the smaller of s and
        n - s, as Bitcoin and Ethereum demand.

        An Ed25519 or Ed448 key gives bytes. `context` and `prehash` choose RFC 8032's variants.
        """
        if eddsa.is_edwards(key.curve):
            _refuse_options(key.curve, hash=hash != DEFAULT_HASH, low_s=low_s)
            variant = eddsa.Variant(context, prehash)
            return eddsa.sign(self._session, key, variant.input(key.curve, message), variant)
        _refuse_options(key.curve, context=context, prehash=prehash)
        digest = digests.digest(message, hash)
        return self.sign_digest(key, digest, hash=hash, deterministic=deterministic, low_s=low_s)

    def sign_digest(
        self,
        key: PrivateKey,
        digest: bytes,
        *,
        hash: str | None = None,
        deterministic: bool = False,
        low_s: bool = False,
        context: bytes = b"",
    ) -> Signature | bytes:
        """Without `hash`, RFC 6979 uses the SHA-1 or SHA-2 of the digest's length, else SHA-256.

        For an Ed25519 or Ed448 key this is the prehash variant.
        """
        if eddsa.is_edwards(key.curve):
            _refuse_options(key.curve, hash=hash, low_s=low_s)
            digest = eddsa.check_digest(key.curve, digest)
            return eddsa.sign(self._session, key, digest, eddsa.Variant(context, prehashed=True))
        _refuse_options(key.curve, context=context)
        hash = digests.hash_of_digest(digest, hash)
        if hash not in digests.BOARD_HASHES:
            if deterministic:
                usable = ", ".join(digests.BOARD_HASHES)
                raise InputError(f"a deterministic signature needs one of {usable}")
            hash = DEFAULT_HASH
        raw = self._session.begin(
            key.curve,
            "sign_low_s" if low_s else "sign",
            hash=hash,
            nonce="deterministic" if deterministic else "hedged",
            private_key=key.scalar,
            digest=digest,
        )["signature"]
        return signature_from_raw(raw, key.curve)

    def verify(
        self,
        public: PublicKey,
        signature: Signature | bytes,
        message: Message,
        *,
        hash: str = DEFAULT_HASH,
        low_s: bool = False,
        context: bytes = b"",
        prehash: bool = False,
    ) -> Literal[True]:
        """Raises VerificationError unless the signature is right and, with `low_s`, s <= n/2."""
        if eddsa.is_edwards(public.curve):
            _refuse_options(public.curve, hash=hash != DEFAULT_HASH, low_s=low_s)
            variant = eddsa.Variant(context, prehash)
            message = variant.input(public.curve, message)
            return eddsa.verify(self._session, public, signature, message, variant)
        _refuse_options(public.curve, context=context, prehash=prehash)
        return self.verify_digest(public, signature, digests.digest(message, hash), low_s=low_s)

    def verify_digest(
        self,
        public: PublicKey,
        signature: Signature | bytes,
        digest: bytes,
        *,
        low_s: bool = False,
        context: bytes = b"",
    ) -> Literal[True]:
        if eddsa.is_edwards(public.curve):
            _refuse_options(public.curve, low_s=low_s)
            digest, variant = eddsa.check_digest(public.curve, digest), eddsa.Variant(context, True)
            return eddsa.verify(self._session, public, signature, digest, variant)
        _refuse_options(public.curve, context=context)
        if not isinstance(signature, Signature):
            raise InputError("an ECDSA signature is a Signature; signature_from_der makes one")
        digests.hash_of_digest(digest, None)
        try:
            raw = signature_to_raw(signature, public.curve)
        except InputError:
            raw = b""  # no length is right for it, but the board still validates the key
        try:
            reply = self._session.begin(
                public.curve, "verify", public_key=public.point, digest=digest, signature=raw
            )
        except VerificationError as error:
            if negative := [name for name, number in vars(signature).items() if number < 0]:
                cause = "is negative, as when a signer leaves out DER's leading zero byte"
                raise VerificationError(f"{error}: {negative[0]} {cause}", error.status) from None
            raise
        if reply["valid"] != 1:
            raise VerificationError("the board gave no verdict on the signature")
        if low_s and signature.s > public.curve.n // 2:
            raise VerificationError(
                "the signature's s is high, and a low one is needed", "signature"
            )
        return True

    def derive(self, key: PrivateKey, peer: PublicKey) -> bytes:
        """ECDH: the x-coordinate of d*Q, at the field's length. Or X25519, or X448."""
        require_same_curve(key, peer)
        reply = self._session.begin(key.curve, "ecdh", private_key=key.scalar, peer=peer.point)
        return bytes(reply["secret"])

    def encrypt(
        self,
        public: PublicKey,
        source: IO[bytes],
        target: IO[bytes],
        progress: ecies.Progress = _silent,
    ) -> None:
        """ECIES from one binary stream to another."""
        ecies.encrypt(self._session, public, source, target, progress)

    def decrypt(
        self,
        key: PrivateKey,
        source: IO[bytes],
        target: IO[bytes],
        progress: ecies.Progress = _silent,
    ) -> None:
        """Writes nothing to `target` unless the tag is right."""
        ecies.decrypt(self._session, key, source, target, progress)

    def handshake(
        self, identity: Identity, key: PrivateKey, peer_identity: Identity, peer: PublicKey
    ) -> Handshake:
        """This board's side of a station-to-station agreement with a known peer."""
        return Handshake(self._session, identity, key, peer_identity, peer)

    def core(self, curve: Curve | str | None = None, *, scheme: bool = False) -> Core:
        """The core for your own programs, with a curve's constants if one is given.

        With `scheme` it has all the entries of eccop_scheme.s, at the board's `protection`.
        """
        chosen = None if curve is None else as_curve(curve)
        return Core(self._session, chosen, self._slowdown, scheme)

    @property
    def koblitz(self) -> Engine:
        """The K-163 engine. Its calls raise BoardError on a build without one."""
        return Engine(self._session)

    def trng_capture(self, blocks: int = 1, *, setting: int = 0) -> Iterator[trng.RawBlock]:
        """Raw blocks of the TRNG, each captured as it is asked for. They are not fit for keys."""
        return trng.blocks(self._session, blocks, setting)

    def close(self) -> None:
        """Has the board forget this client, and frees the port or ends the simulator."""
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
