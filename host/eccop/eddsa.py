"""Ed25519 and Ed448 on messages of any size, in constant memory. The board hashes the message."""

import contextlib
import hashlib
import io
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO, Literal, cast

from eccop_isa.curves import EDWARDS_CURVES, Curve, EdwardsCurve
from eccop_isa.protocol import MAX_DATA, SCHEME_SIZES

from .digests import Message
from .errors import InputError, VerificationError
from .files import pieces, read_up_to
from .keys import PrivateKey, PublicKey
from .link.messages import Field
from .link.session import Session

MAX_CONTEXT_BYTES = SCHEME_SIZES["eddsa_max_context"]
PREHASH_BYTES = SCHEME_SIZES["eddsa_prehash"]
# A message this short goes in one request, beside the longest context, key and signature.
_SHORT_BYTES = 512


@dataclass(frozen=True)
class Variant:
    """With `prehashed`, the message that the board gets is the real one's digest."""

    context: bytes = b""
    prehashed: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.context, bytes | bytearray):
            raise InputError(f"a context is bytes, not {type(self.context).__name__}")
        if (size := len(self.context)) > MAX_CONTEXT_BYTES:
            cause = f"a context has at most {MAX_CONTEXT_BYTES} bytes, not {size}"
            raise InputError(cause, "context_size")

    def input(self, curve: Curve, message: Message) -> Message:
        return prehash(curve, message) if self.prehashed else message

    @property
    def fields(self) -> dict[str, Field]:
        return {"context": bytes(self.context), "prehashed": self.prehashed}


def is_edwards(curve: Curve) -> bool:
    return isinstance(curve, EdwardsCurve)


def _stream(message: Message) -> IO[bytes]:
    if message is None:  # which BytesIO would take for the empty message
        raise InputError("a message is bytes or a binary stream, not None")
    return cast(IO[bytes], message) if hasattr(message, "read") else io.BytesIO(message)


def prehash(curve: Curve, message: Message) -> bytes:
    """What Ed25519ph and Ed448ph sign in the message's place."""
    sha, shake = hashlib.sha512(), hashlib.shake_256()
    is_sha = curve == EDWARDS_CURVES["Ed25519"]
    for piece in pieces(_stream(message)):
        (sha if is_sha else shake).update(piece)
    return sha.digest() if is_sha else shake.digest(PREHASH_BYTES)


def check_digest(curve: Curve, digest: bytes) -> bytes:
    if len(digest) != PREHASH_BYTES:
        raise InputError(f"{curve.name}ph's digest has {PREHASH_BYTES} bytes, not {len(digest)}")
    return digest


def _send(session: Session, message: Iterable[bytes]) -> None:
    for piece in message:
        session.proceed("eddsa_update", data=piece)


@contextlib.contextmanager
def _rereadable(start: bytes, source: IO[bytes]) -> Iterator[tuple[IO[bytes], int]]:
    """A stream, and where in it the message is, whose `start` has been read from `source`."""
    if hasattr(source, "seekable") and source.seekable():
        yield source, source.tell() - len(start)
        return
    with tempfile.TemporaryFile() as copy:
        copy.writelines(chain([start], pieces(source)))
        yield copy, 0


def sign(session: Session, key: PrivateKey, message: Message, variant: Variant) -> bytes:
    """A long message is read twice, from a nameless copy if its stream cannot seek."""
    source, fields = _stream(message), variant.fields | {"private_key": key.scalar}
    if len(start := read_up_to(source, _SHORT_BYTES + 1)) <= _SHORT_BYTES:
        return bytes(session.begin(key.curve, "sign", data=start, **fields)["signature"])
    with _rereadable(start, source) as (stream, place):
        session.begin(key.curve, "sign_start", **fields)
        with session.job("eddsa"):
            for end in ("eddsa_rewind", "eddsa_sign_finish"):
                stream.seek(place)
                _send(session, pieces(stream, MAX_DATA))
                reply = session.proceed(end)
    return bytes(reply["signature"])


def verify(
    session: Session, public: PublicKey, signature: object, message: Message, variant: Variant
) -> Literal[True]:
    if not isinstance(signature, bytes | bytearray):
        kind = type(signature).__name__
        raise InputError(f"an {public.curve.name} signature is its bytes, not a {kind}")
    if len(signature) != 2 * public.curve.order_bytes:
        signature = b""  # it is wrong, but the board still checks the key
    source = _stream(message)
    fields = variant.fields | {"public_key": public.point, "signature": bytes(signature)}
    if len(start := read_up_to(source, _SHORT_BYTES + 1)) <= _SHORT_BYTES:
        reply = session.begin(public.curve, "verify", data=start, **fields)
    else:
        session.begin(public.curve, "verify_start", **fields)
        with session.job("eddsa"):
            _send(session, chain([start], pieces(source, MAX_DATA)))
            reply = session.proceed("eddsa_verify_finish")
    if reply["valid"] != 1:
        raise VerificationError("the board gave no verdict on the signature")
    return True
