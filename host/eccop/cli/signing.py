"""What `sign` and `verify` do with one file, for each kind of signature."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import cast

from eccop_isa.curves import Curve

from .. import digests, eddsa
from ..board import Board
from ..errors import InputError
from ..files import blame, open_input, read_small
from ..formats import signatures
from ..formats.text import kind_of_text
from ..keys import PrivateKey, PublicKey, Signature

# Each has read and checked what it can, and waits for a board.
Signer = Callable[[Board, PrivateKey], bytes]
Claim = Callable[[Board, PublicKey], object]


def add_options(parser: argparse.ArgumentParser, low_s: str) -> None:
    parser.add_argument("--prehashed", action="store_true", help="FILE holds the binary digest")
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("der", "raw"),
        help="the signature's encoding: der (ECDSA's default), or raw for r then s",
    )
    ecdsa = parser.add_argument_group("ECDSA")
    ecdsa.add_argument(
        "--hash", help=f"{', '.join(digests.HASHES)} (default {digests.DEFAULT_HASH})"
    )
    ecdsa.add_argument("--low-s", action="store_true", help=f"{low_s}, for Bitcoin and Ethereum")
    edwards = parser.add_argument_group("Ed25519 and Ed448")
    edwards.add_argument(
        "--prehash", action="store_true", help="Ed25519ph or Ed448ph, as --prehashed implies"
    )
    context = edwards.add_mutually_exclusive_group()
    context.add_argument(
        "--context", metavar="TEXT", help=f"a context of up to {eddsa.MAX_CONTEXT_BYTES} bytes"
    )
    context.add_argument("--context-hex", metavar="HEX", help="the same in hexadecimal")


def _refuse(curve: Curve, owner: str, given: dict[str, object]) -> None:
    for option in (name for name, value in given.items() if value):
        raise InputError(f"{option} is only for {owner}, and the key is on {curve.name}")


def _read_digest(file: str, check: Callable[[bytes], object]) -> bytes:
    digest = read_small(file, digests.MAX_DIGEST_BYTES)
    with blame(file):
        if kind := kind_of_text(digest):
            raise InputError(f"this is {kind}, not a digest; make one with openssl dgst -binary")
        check(digest)
    return digest


class Ecdsa:
    def __init__(self, args: argparse.Namespace, curve: Curve) -> None:
        others = {"--prehash": args.prehash, "--context": args.context or args.context_hex}
        _refuse(curve, "Ed25519 and Ed448", others)
        self._args, self._curve = args, curve
        is_unnamed = args.prehashed and not args.hash
        self._hash = None if is_unnamed else digests.hash_name(args.hash or digests.DEFAULT_HASH)

    def _digest(self, file: str) -> bytes:
        if self._hash and not self._args.prehashed:
            with open_input(file) as message:
                return digests.digest(message, self._hash)
        return _read_digest(file, lambda digest: digests.hash_of_digest(digest, self._hash))

    def signer(self, file: str) -> Signer:
        args, digest = self._args, self._digest(file)

        def sign(board: Board, key: PrivateKey) -> bytes:
            signature = board.sign_digest(
                key, digest, hash=self._hash, deterministic=args.deterministic, low_s=args.low_s
            )
            assert isinstance(signature, Signature), "the key is not an Edwards one"
            if args.format == "raw":
                return signatures.signature_to_raw(signature, self._curve)
            return signatures.signature_to_der(signature)

        return sign

    def claim(self, file: str, source: str) -> Claim:
        data, low_s = read_small(source), self._args.low_s
        with blame(source):
            if self._args.format == "raw":
                signature = signatures.signature_from_raw(data, self._curve)
            else:
                signature = signatures.signature_from_der(data)
        digest = self._digest(file)
        return lambda board, public: board.verify_digest(public, signature, digest, low_s=low_s)


class Eddsa:
    """Without a prehash the board hashes the message, so a file is read only once there is one."""

    def __init__(self, args: argparse.Namespace, curve: Curve) -> None:
        others = {"--hash": args.hash, "--low-s": args.low_s, "--format der": args.format == "der"}
        _refuse(curve, "ECDSA", others)
        try:
            context = os.fsencode(args.context or "") or bytes.fromhex(args.context_hex or "")
        except ValueError:
            raise InputError("--context-hex needs two hexadecimal digits for each byte") from None
        self._args, self._curve, self._context = args, curve, eddsa.Variant(context).context

    def _digest(self, file: str) -> bytes | None:
        if self._args.prehashed:
            return _read_digest(file, lambda digest: eddsa.check_digest(self._curve, digest))
        if self._args.prehash:
            with open_input(file) as message:
                return eddsa.prehash(self._curve, message)
        # Opening a named pipe just to look would cut its writer off.
        if not Path(file).is_fifo():
            with open_input(file):
                pass
        return None

    def signer(self, file: str) -> Signer:
        digest, context = self._digest(file), self._context

        def sign(board: Board, key: PrivateKey) -> bytes:
            if digest:
                return cast(bytes, board.sign_digest(key, digest, context=context))
            with open_input(file) as message:
                try:
                    return cast(bytes, board.sign(key, message, context=context))
                except InputError as error:
                    with blame(file if error.status == "message_changed" else None):
                        raise

        return sign

    def claim(self, file: str, source: str) -> Claim:
        data = read_small(source)
        with blame(source):
            signature = signatures.edwards_signature(data, self._curve)
        digest, context = self._digest(file), self._context

        def verify(board: Board, public: PublicKey) -> object:
            if digest:
                return board.verify_digest(public, signature, digest, context=context)
            with open_input(file) as message:
                return board.verify(public, signature, message, context=context)

        return verify


def algorithm(args: argparse.Namespace, curve: Curve) -> Ecdsa | Eddsa:
    """Refuses the options of the other kind."""
    return Eddsa(args, curve) if eddsa.is_edwards(curve) else Ecdsa(args, curve)
