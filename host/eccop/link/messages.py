"""The bodies of requests and replies."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from eccop_isa.protocol import ENUMS, MAX_PAYLOAD, REPLY_FLAG, SIZES, VERSION, Command

from ..errors import BoardError, InputError

Field = int | str | bytes

_REQUEST_HEADER = struct.Struct(">BBI")
_REPLY_HEADER = struct.Struct(">BBIBII")
_LENGTH_BYTES = 2


def enum_value(kind: str, member: str) -> int:
    if member not in ENUMS[kind]:
        raise InputError(f"unknown {kind} {member!r}: choose from {', '.join(ENUMS[kind])}")
    return ENUMS[kind][member]


def _pack(name: str, kind: str, value: Field) -> bytes:
    if isinstance(value, str):
        value = enum_value(kind, value)
    if isinstance(value, int):
        if not 0 <= value < 1 << 8 * SIZES[kind]:
            raise InputError(f"{name} is out of range: {value}")
        return value.to_bytes(SIZES[kind])
    if len(value) > MAX_PAYLOAD:
        raise InputError(f"{name} is too long for a request")
    return len(value).to_bytes(_LENGTH_BYTES) + value


def request(command: Command, tag: int, fields: Mapping[str, Field]) -> bytes:
    payload = b"".join(_pack(name, kind, fields[name]) for name, kind in command.request.items())
    if len(payload) > MAX_PAYLOAD:
        raise InputError(f"the {command.name} request is too long")
    return _REQUEST_HEADER.pack(VERSION, command.code, tag) + payload


@dataclass(frozen=True)
class Reply:
    version: int
    code: int
    tag: int
    status: int
    cycles: int
    setup_cycles: int
    payload: bytes

    @classmethod
    def parse(cls, body: bytes) -> "Reply | None":
        """None for anything but a reply, such as a request that the line echoed."""
        if len(body) < _REPLY_HEADER.size or not body[1] & REPLY_FLAG:
            return None
        version, code, tag, status, cycles, setup_cycles = _REPLY_HEADER.unpack_from(body)
        payload = body[_REPLY_HEADER.size :]
        return cls(version, code ^ REPLY_FLAG, tag, status, cycles, setup_cycles, payload)

    def fields(self, command: Command) -> dict[str, Any]:
        """The payload by name. Fields that newer firmware appends are ignored."""
        fields: dict[str, Any] = {}
        start = 0
        for name, kind in command.reply.items():
            end = start + SIZES.get(kind, _LENGTH_BYTES)
            fields[name] = int.from_bytes(self.payload[start:end])
            if kind == "bytes":
                start, end = end, end + fields[name]
                fields[name] = self.payload[start:end]
            start = end
        if start > len(self.payload):
            raise BoardError(f"the board's reply to {command.name} is too short")
        return fields
