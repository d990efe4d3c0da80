"""One side of a station-to-station key agreement. The board holds the ephemeral secrets."""

from eccop_isa.protocol import SCHEME_SIZES

from .errors import InputError
from .identities import Identity, encode_identity
from .keys import PrivateKey, PublicKey, require_same_curve
from .link.messages import Field
from .link.session import Session

MAX_ID_BYTES = SCHEME_SIZES["sts_max_id"]
_OVERHEAD_BYTES = 3 + MAX_ID_BYTES + SCHEME_SIZES["sts_mac"]


class Handshake:
    """The initiator calls `start` and `confirm`; the responder calls `respond` and `accept`.

    A changed, replayed or reflected message raises VerificationError and ends the handshake.
    """

    def __init__(
        self,
        session: Session,
        identity: Identity,
        key: PrivateKey,
        peer_identity: Identity,
        peer: PublicKey,
    ) -> None:
        require_same_curve(key, peer)
        ours, theirs = (encode_identity(name, MAX_ID_BYTES) for name in (identity, peer_identity))
        if ours == theirs:
            raise InputError("the two identities must differ")
        self._session, self._curve = session, key.curve
        self._parties: dict[str, Field] = {
            "id": ours,
            "private_key": key.scalar,
            "peer_id": theirs,
            "peer_key": peer.point,
        }

    def _step(self, name: str, message: bytes = b"") -> dict[str, bytes]:
        if len(message) > _OVERHEAD_BYTES + 2 * (self._curve.field_bytes + self._curve.order_bytes):
            message = b""  # it may not fit a frame, and the board must still see a wrong one
        return self._session.begin(self._curve, name, message=message, **self._parties)

    def start(self) -> bytes:
        """Returns message 1."""
        return self._step("sts_start")["message"]

    def respond(self, message1: bytes) -> bytes:
        """Returns message 2."""
        return self._step("sts_respond", message1)["message"]

    def confirm(self, message2: bytes) -> tuple[bytes, bytes]:
        """Returns message 3 and the session key."""
        reply = self._step("sts_confirm", message2)
        return reply["message"], reply["key"]

    def accept(self, message3: bytes) -> bytes:
        """Returns the session key."""
        return self._step("sts_accept", message3)["key"]
