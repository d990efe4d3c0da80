"""What a board does on its K-163 engine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from eccop_isa.builds import Build
from eccop_isa.koblitz import BITS, NUMBER_BYTES, TERMS
from eccop_isa.protocol import MAX_PAYLOAD
from eccop_isa.status import BY_CODE, STATUSES, Status

from ..digests import Message, digest
from ..errors import BoardError, InputError
from ..identities import Identity, encode_identity
from ..link.messages import Field
from ..link.session import Session
from .scheme import GENERATOR, HASH, MAX_IDENTITY_BYTES, SIGNATURE_BYTES

# The smallest build that has the engine, and so the quickest to simulate.
BUILD = Build.parse("192-small+k163")

_DIGEST_BYTES = 32
_ENTRY_BYTES = 2 * _DIGEST_BYTES + SIGNATURE_BYTES
# A request also holds the domain's key and two lengths.
_ENTRIES_A_REQUEST = (MAX_PAYLOAD - len(GENERATOR) - 4) // _ENTRY_BYTES
_INFINITY = b"\0"


@dataclass(frozen=True)
class Entry:
    """A signature to check. The message is bytes or a binary stream, or else its SHA-256 digest."""

    identity: Identity
    message: Message
    signature: bytes
    prehashed: bool = False


@dataclass(frozen=True)
class Verdict:
    """True only if the signature is valid."""

    outcome: Literal["valid", "wrong", "malformed"]
    cause: str = ""

    def __bool__(self) -> bool:
        return self.outcome == "valid"


def _encode(entry: Entry) -> bytes:
    if len(entry.signature) != SIGNATURE_BYTES:
        raise InputError(f"a signature has {SIGNATURE_BYTES} bytes, not {len(entry.signature)}")
    hashed = entry.message if entry.prehashed else digest(entry.message, HASH)
    if not isinstance(hashed, bytes) or len(hashed) != _DIGEST_BYTES:
        raise InputError(f"a prehashed message is {_DIGEST_BYTES} bytes")
    identity = encode_identity(entry.identity, MAX_IDENTITY_BYTES)
    return digest(identity, HASH) + hashed + entry.signature


def _status(code: int) -> Status:
    """The board's judgement of one entry or term."""
    status = BY_CODE.get(code)
    if status is None or status.kind == "board":
        raise BoardError(f"the K-163 engine's reply holds the unexpected status {code}")
    return status


def _verdict(code: int) -> Verdict:
    status = _status(code)
    if status.kind == "ok":
        return Verdict("valid")
    return Verdict("wrong") if status.kind == "verdict" else Verdict("malformed", status.message)


class Engine:
    """It takes variable time: give it public data only."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def multiply(self, terms: Sequence[tuple[int, bytes]]) -> int | None:
        """The x of a sum of one to three multiples of SEC 1 points, or None if it is infinity."""
        if not 1 <= len(terms) <= TERMS:
            raise InputError(f"a sum has 1 to {TERMS} terms, not {len(terms)}")
        fields: dict[str, Field] = {}
        for number, (k, point) in enumerate([*terms, *[(0, _INFINITY)] * TERMS][:TERMS], 1):
            if not 0 <= k < 1 << BITS:
                raise InputError(f"K{number}: the scalar is not between 0 and 2^{BITS} - 1")
            # One byte too many is as wrong as any more, and still fits the request.
            fields[f"k{number}"] = k.to_bytes(NUMBER_BYTES)
            fields[f"p{number}"] = point[: len(GENERATOR) + 1]
        reply = self._session.begin(None, "koblitz_multiply", **fields)
        status = _status(reply["status"])
        if status is STATUSES["point_infinity"]:
            return None
        if status.kind != "ok":
            raise InputError(f"P{reply['term'] + 1}: {status.message}", status.name)
        return int.from_bytes(reply["x"])

    def verify(self, domain: bytes, entries: Iterable[Entry]) -> list[Verdict]:
        """A verdict for each entry, in order. A bad `domain`, a SEC 1 point, raises InputError."""
        verdicts: list[Verdict | None] = []
        encoded: list[bytes] = []
        for entry in entries:
            try:
                encoded.append(_encode(entry))
                verdicts.append(None)
            except InputError as error:
                verdicts.append(Verdict("malformed", str(error)))
        judged = iter(self._judge(domain[: len(GENERATOR) + 1], encoded))
        return [next(judged) if verdict is None else verdict for verdict in verdicts]

    def _judge(self, domain: bytes, encoded: Sequence[bytes]) -> list[Verdict]:
        verdicts: list[Verdict] = []
        cycles = setup_cycles = 0
        for start in range(0, len(encoded), _ENTRIES_A_REQUEST):
            part = encoded[start : start + _ENTRIES_A_REQUEST]
            statuses = self._session.begin(
                None, "koblitz_verify", domain_key=domain, entries=b"".join(part)
            )["statuses"]
            if len(statuses) != len(part):
                raise BoardError(f"the board judged {len(statuses)} of {len(part)} signatures")
            verdicts += map(_verdict, statuses)
            cycles += self._session.cycles
            setup_cycles += self._session.setup_cycles
        self._session.cycles, self._session.setup_cycles = cycles, setup_cycles
        return verdicts
