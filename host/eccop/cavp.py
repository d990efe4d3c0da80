"""Runs NIST CAVP cases on a board."""

from eccop_isa.curves import Curve, find

from . import digests
from .board import Board
from .errors import InputError, VerificationError
from .formats.cavp import Case
from .keys import PrivateKey, PublicKey, Signature


class CannotRun(Exception):
    """The section's curve or hash is beyond this board. The message says which."""


def _setting(board: Board, case: Case) -> tuple[Curve, str]:
    curve_name, _, hash = case.section.partition(",")
    curve = find(curve_name)
    if curve is None:
        raise CannotRun("no such prime curve")
    if curve.bits > board.info.width:
        raise CannotRun("the curve is wider than the build")
    try:
        return curve, "" if case.kind == "CDH" else digests.hash_name(hash)
    except InputError:
        raise CannotRun("no such hash") from None


def _point(curve: Curve, case: Case, x: str, y: str) -> PublicKey:
    try:
        halves = [case.number(name).to_bytes(curve.field_bytes) for name in (x, y)]
    except OverflowError:
        raise InputError("a coordinate is longer than the field", "point_range") from None
    return PublicKey(curve, b"\4" + b"".join(halves))


def _private_key(board: Board, public: PublicKey, d: int) -> PrivateKey:
    key = PrivateKey(public.curve, d)
    if board.public_key(key) != public:
        raise VerificationError("the public key differs")
    return key


def _agree(board: Board, curve: Curve, case: Case) -> None:
    key = _private_key(board, _point(curve, case, "qiutx", "qiuty"), case.number("diut"))
    secret = board.derive(key, _point(curve, case, "qcavsx", "qcavsy"))
    if int.from_bytes(secret) != case.number("ziut"):
        raise VerificationError("the shared secret differs")


def _verify(board: Board, curve: Curve, hash: str, case: Case) -> None:
    public, message = _point(curve, case, "qx", "qy"), bytes.fromhex(case.fields["msg"])
    board.verify(public, Signature(case.number("r"), case.number("s")), message, hash=hash)
    if case.kind == "SigGen":
        # No command takes a nonce, so the board's own signature is checked by verifying it.
        key = _private_key(board, public, case.number("d"))
        board.verify(public, board.sign(key, message, hash=hash), message, hash=hash)


def run_case(board: Board, case: Case) -> str | None:
    """None if the board does what the case expects, or else how it differs."""
    curve, hash = _setting(board, case)
    try:
        if case.kind == "CDH":
            _agree(board, curve, case)
        else:
            _verify(board, curve, hash, case)
    except (VerificationError, InputError) as error:
        if error.status == "no_room":
            raise CannotRun(str(error)) from None
        is_rejection = str(error.status).startswith(("signature", "point_"))
        return None if is_rejection and not case.should_pass else str(error)
    return None if case.should_pass else "a wrong signature was accepted"
