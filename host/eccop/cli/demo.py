"""`demo`: from Brainpool to other curves and back, on one running board."""

import argparse

from ..board import Board
from ..curves import named_curve
from ..errors import InputError, VerificationError
from . import boards

_CURVES = {"brainpoolP256r1": "sha256", "P-384": "sha384", "brainpoolP512r1": "sha512"}
_FUNCTIONS = ("X448", "X25519")
_MESSAGE, _CHANGED = b"Pay 10 euros to Bob.", b"Pay 90 euros to Bob."


def demo_options(parser: argparse.ArgumentParser) -> None:
    boards.add_board(parser)
    boards.add_protection(parser)


def _show(what: str, cycles: int, outcome: str = "") -> None:
    print(f"  {what:<26}{cycles:>9,} cycles  {outcome}".rstrip(), flush=True)


def _sign_and_verify(board: Board, curve: str, hash: str) -> None:
    key = board.keygen(curve)
    _show("load the curve", board.setup_cycles)
    _show("keygen", board.cycles)
    signature = board.sign(key, _MESSAGE, hash=hash)
    _show("sign", board.cycles)
    board.verify(key.public, signature, _MESSAGE, hash=hash)
    _show("verify", board.cycles, "accepted")
    try:
        board.verify(key.public, signature, _CHANGED, hash=hash)
    except VerificationError:
        _show("verify a changed message", board.cycles, "rejected")
    else:
        raise VerificationError(f"the board accepted a changed message on {curve}")


def _agree(board: Board, function: str) -> None:
    ours, theirs = board.keygen(function), board.keygen(function)
    _show("keygen", board.cycles)
    if board.derive(ours, theirs.public) != board.derive(theirs, ours.public):
        raise VerificationError(f"the two sides of {function} got different secrets")
    _show("derive", board.cycles, "both sides agree")


def demo_command(args: argparse.Namespace) -> None:
    with boards.open_board(args) as board:
        info = board.info
        fitting = [name for name in (*_CURVES, *_FUNCTIONS) if named_curve(name).bits <= info.width]
        if not fitting:
            raise InputError(f"the demo's curves are all wider than the build {info.build}")
        print(f"Board {args.board}, build {info.build}, protection {board.protection}.")
        for curve in (*_CURVES, *_FUNCTIONS):
            if curve not in fitting:
                print(f"\n{curve} is left out: it is wider than this build.")
            elif curve in _FUNCTIONS:
                print(f"\n{curve}", flush=True)
                _agree(board, curve)
            else:
                print(f"\n{curve}, {_CURVES[curve]}", flush=True)
                _sign_and_verify(board, curve, _CURVES[curve])
        first = fitting[0]
        print(f"\nBack to {first}, whose constants and table are still in the core", flush=True)
        _sign_and_verify(board, first, _CURVES[first])
