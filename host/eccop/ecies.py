"""ECIES on streams, in constant memory. The board does the cryptography."""

import tempfile
from collections.abc import Callable
from typing import IO

from eccop_isa.protocol import MAX_DATA

from .curves import require_weierstrass
from .errors import InputError
from .keys import PrivateKey, PublicKey
from .link.session import Session

# Told the size of each piece of input once the board has it. Decryption reads its input twice.
Progress = Callable[[int], object]

TAG_BYTES = 32


def _read(source: IO[bytes], size: int) -> bytes:
    """`size` bytes unless the stream ends, though a raw pipe may give fewer at a time."""
    data = b""
    while len(data) < size and (more := source.read(size - len(data))):
        data += more
    return data


def encrypt(
    session: Session, key: PublicKey, source: IO[bytes], target: IO[bytes], progress: Progress
) -> None:
    header = session.begin(key.curve, "ecies_encrypt_start", public_key=key.point)["header"]
    with session.job("ecies"):
        target.write(header)
        while piece := source.read(MAX_DATA):
            target.write(session.proceed("ecies_encrypt", data=piece)["data"])
            progress(len(piece))
        target.write(session.proceed("ecies_encrypt_finish")["tag"])


def decrypt(
    session: Session, key: PrivateKey, source: IO[bytes], target: IO[bytes], progress: Progress
) -> None:
    """The second pass reads a nameless copy of what the first saw, whatever `source` does."""
    require_weierstrass(key.curve)
    least = 1 + 2 * key.curve.field_bytes + TAG_BYTES
    start = _read(source, least)
    if len(start) < least:
        raise InputError(f"too short for ECIES on {key.curve.name}, which adds {least} bytes")
    header, tail = start[:-TAG_BYTES], start[-TAG_BYTES:]
    session.begin(key.curve, "ecies_decrypt_start", private_key=key.scalar, header=header)
    with session.job("ecies"), tempfile.TemporaryFile() as copy:
        while more := source.read(MAX_DATA):
            piece, tail = (tail + more)[:-TAG_BYTES], (tail + more)[-TAG_BYTES:]
            session.proceed("ecies_authenticate", data=piece)
            copy.write(piece)
            progress(len(piece))
        session.proceed("ecies_check", tag=tail)
        copy.seek(0)
        while piece := copy.read(MAX_DATA):
            target.write(session.proceed("ecies_decrypt", data=piece)["data"])
            progress(len(piece))
        session.proceed("ecies_decrypt_finish")
