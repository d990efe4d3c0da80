"""`sign` and `verify`."""

import argparse
import re

from .. import digests
from ..errors import InputError, VerificationError
from ..files import blame, decode_text, open_input, read_small, write_output
from ..formats import signatures
from ..formats.keyfiles import load_key, load_private_key
from . import boards
from .outputs import add_output

# What sha256sum and `openssl dgst` print. Signing that text in place of the digest helps nobody.
_HEX_DIGEST = re.compile("[0-9a-fA-F]{40}")


def _add_message(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the message; - is standard input")
    parser.add_argument(
        "--hash", help=f"{', '.join(digests.HASHES)} (default {digests.DEFAULT_HASH})"
    )
    parser.add_argument("--prehashed", action="store_true", help="FILE holds the binary digest")
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("der", "raw"),
        default="der",
        help="the signature's encoding: der (the default), or raw for r then s",
    )


def _digest(args: argparse.Namespace) -> tuple[bytes, str | None]:
    """The message's digest, and the name of its hash if that is known."""
    hash = digests.hash_name(args.hash or digests.DEFAULT_HASH)
    if not args.prehashed:
        with open_input(args.file) as message:
            return digests.digest(message, hash), hash
    digest = read_small(args.file, digests.MAX_DIGEST_BYTES)
    with blame(args.file):
        if _HEX_DIGEST.search(decode_text(digest)):
            raise InputError("this is hexadecimal text; make a digest with openssl dgst -binary")
        digests.hash_of_digest(digest, args.hash)
    return digest, args.hash


def sign_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--key", required=True, help="the private key")
    _add_message(parser)
    parser.add_argument(
        "--deterministic", action="store_true", help="RFC 6979's nonce, without fresh randomness"
    )
    add_output(parser, "SIG")
    boards.add_operation(parser)


def sign_command(args: argparse.Namespace) -> None:
    boards.check_files(args, args.key, args.file)
    key = load_private_key(args.key, boards.given_curve(args))
    digest, hash = _digest(args)
    with boards.open_board(args, key.curve, args.key) as board:
        boards.check_pair(board, key, args.key)
        signature = board.sign_digest(key, digest, hash=hash, deterministic=args.deterministic)
    if args.format == "raw":
        write_output(args.output, signatures.signature_to_raw(signature, key.curve))
    else:
        write_output(args.output, signatures.signature_to_der(signature))
    boards.report(args, board.cycles)


def verify_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--key", required=True, metavar="PUB", help="a public key or certificate")
    parser.add_argument("--signature", required=True, metavar="SIG", help="the signature")
    _add_message(parser)
    boards.add_operation(parser)


def verify_command(args: argparse.Namespace) -> None:
    boards.check_files(args, args.key, args.signature, args.file)
    key = load_key(args.key, boards.given_curve(args))
    data = read_small(args.signature)
    with blame(args.signature):
        if args.format == "raw":
            signature = signatures.signature_from_raw(data, key.curve)
        else:
            signature = signatures.signature_from_der(data)
    digest, _ = _digest(args)
    with (
        boards.open_board(args, key.curve, args.key) as board,
        blame(args.key),
        blame(args.signature, VerificationError),
    ):
        board.verify_digest(boards.public_half(board, key), signature, digest)
    print("Verified OK")
    boards.report(args, board.cycles)
