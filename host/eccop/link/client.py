"""One request, one reply, over a line that may lose or damage frames."""

import secrets
import time
from collections.abc import Mapping

from eccop_isa.protocol import COMMANDS, VERSION, Command

from ..errors import BoardError
from . import frames, messages
from .messages import Field, Reply
from .streams import Stream

_FIRST_PING_SECONDS = 0.25
_ATTEMPTS = 5
_LAST_TAG = 0xFFFFFFFF
_PING = COMMANDS["ping"]


class Client:
    """A board answers in order, so a ping that overtakes a request proves that a frame was lost.

    Only then is the request sent again: a slow board never gets it twice.
    """

    def __init__(self, stream: Stream, timeout: float) -> None:
        self.stream = stream
        self.timeout = timeout
        # False from a request until its reply: whatever is sent next may wait behind it.
        self.idle = True
        self._decoder = frames.Decoder()
        # A random start keeps replies meant for an earlier client from matching.
        self._tag = secrets.randbelow(_LAST_TAG)

    def send(self, command: Command, fields: Mapping[str, Field]) -> int:
        """Sends a request without waiting for its reply, and returns its tag."""
        self._tag = self._tag % _LAST_TAG + 1
        self.stream.write(frames.encode(messages.request(command, self._tag, fields)))
        return self._tag

    def _failure(self, cause: str) -> BoardError:
        return BoardError(f"{self.stream.name}: {cause}")

    def _await(self, command: Command, tag: int, seconds: float) -> Reply:
        """The reply to the request, or to a ping sent after it."""
        awaited, heard = {(command.code, tag)}, False
        start, ping_at = time.monotonic(), _FIRST_PING_SECONDS
        while (waited := time.monotonic() - start) < seconds:
            if waited >= ping_at:
                awaited.add((_PING.code, self.send(_PING, {})))
                ping_at = 2 * waited
            data = self.stream.read(min(ping_at, seconds) - waited)
            heard |= bool(data)
            for reply in map(Reply.parse, self._decoder.feed(data)):
                if reply and (reply.code, reply.tag) in awaited:
                    return reply
        if heard:
            raise self._failure("the board sends no valid reply; check the port and the firmware")
        raise self._failure(f"no answer in {seconds:g} s; is the board on and programmed?")

    def exchange(
        self, command: Command, fields: Mapping[str, Field], extra_seconds: float = 0
    ) -> Reply:
        """The board's reply, whatever its status."""
        for _ in range(_ATTEMPTS):
            tag = self.send(command, fields)
            self.idle = False
            reply = self._await(command, tag, self.timeout + extra_seconds)
            self.idle = True
            if reply.version != VERSION:
                raise self._failure(
                    f"the firmware speaks protocol {reply.version}, and this program {VERSION}"
                )
            if reply.tag == tag:
                return reply
            if command.once and reply.fields(_PING)["last_tag"] == tag:
                raise self._failure(
                    f"the reply to {command.name} was lost on the line; start again"
                )
        raise self._failure(f"the line lost or damaged {_ATTEMPTS} frames in a row")
