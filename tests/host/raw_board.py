"""Frames as a second implementation of docs/protocol.md makes them, right or wrong."""

import struct
import zlib

from eccop_isa.protocol import COMMANDS, VERSION
from eccop_isa.status import BY_CODE


def stuff(data):
    out, block = bytearray(), bytearray()
    for byte in data:
        if byte:
            block.append(byte)
        if not byte or len(block) == 254:
            out += bytes([len(block) + 1]) + block
            block.clear()
    return b"\0" + bytes(out + bytes([len(block) + 1]) + block) + b"\0"


def frame(body):
    return stuff(body + struct.pack(">I", zlib.crc32(body)))


def field(value):
    return bytes([value]) if isinstance(value, int) else struct.pack(">H", len(value)) + value


def body(command, tag, *fields, version=VERSION):
    """`command` is a name or a code, and each field a byte's value or a string of bytes."""
    code = COMMANDS[command].code if isinstance(command, str) else command
    return struct.pack(">BBI", version, code, tag) + b"".join(map(field, fields))


def curve_fields(curve, allow_weak=0):
    n = curve.encoded()
    return allow_weak, n["p"], n["a"], n["b"], b"\4" + n["gx"] + n["gy"], n["n"], n["h"]


def status_of(reply):
    return BY_CODE[reply.status].name
