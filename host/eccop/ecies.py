"""ECIES on streams, in constant memory. The board does the cryptography."""

import tempfile
from collections.abc import Callable
from typing import IO

from eccop_isa.protocol import MAX_DATA, SCHEME_SIZES

from .errors import InputError
from .files import pieces, read_up_to, write_all
from .formats.text import kind_of_text
from .keys import PrivateKey, PublicKey
from .link.session import Session
from .schemes import scheme_of

# Told the size of each piece of input once the board has it. Decryption reads its input twice.
Progress = Callable[[int], object]

TAG_BYTES = SCHEME_SIZES["ecies_tag"]


def encrypt(
    session: Session, key: PublicKey, source: IO[bytes], target: IO[bytes], progress: Progress
) -> None:
    header = session.begin(key.curve, "ecies_encrypt_start", public_key=key.point)["header"]
    with session.job("ecies"):
        write_all(target, header)
        for piece in pieces(source, MAX_DATA):
            write_all(target, session.proceed("ecies_encrypt", data=piece)["data"])
            progress(len(piece))
        write_all(target, session.proceed("ecies_encrypt_finish")["tag"])


def decrypt(
    session: Session, key: PrivateKey, source: IO[bytes], target: IO[bytes], progress: Progress
) -> None:
    """The second pass reads a nameless copy of what the first saw, whatever `source` does."""
    scheme_of(key.curve).command(key.curve, "ecies_decrypt_start")
    least = 1 + 2 * key.curve.field_bytes + TAG_BYTES
    start = read_up_to(source, least)
    if start[:1] in (b"\2", b"\3"):
        raise InputError("it starts with a compressed point, but ECIES's R must be uncompressed")
    if kind := kind_of_text(start):
        raise InputError(f"this is {kind}, but ECIES's output is binary")
    if len(start) < least:
        raise InputError(f"too short for ECIES on {key.curve.name}, which adds {least} bytes")
    header, tail = start[:-TAG_BYTES], start[-TAG_BYTES:]
    session.begin(key.curve, "ecies_decrypt_start", private_key=key.scalar, header=header)
    with session.job("ecies"), tempfile.TemporaryFile() as copy:
        for more in pieces(source, MAX_DATA):
            piece, tail = (tail + more)[:-TAG_BYTES], (tail + more)[-TAG_BYTES:]
            session.proceed("ecies_authenticate", data=piece)
            copy.write(piece)
            progress(len(piece))
        session.proceed("ecies_check", tag=tail)
        copy.seek(0)
        for piece in pieces(copy, MAX_DATA):
            write_all(target, session.proceed("ecies_decrypt", data=piece)["data"])
            progress(len(piece))
        session.proceed("ecies_decrypt_finish")
