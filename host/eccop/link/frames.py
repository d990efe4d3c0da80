"""Frames on a byte stream: a body and its CRC-32, stuffed with COBS, between zero bytes."""

import zlib

from eccop_isa.protocol import MAX_PAYLOAD

_CRC_BYTES = 4
_FULL_BLOCK = 254
_LONGEST = 2 * MAX_PAYLOAD  # no frame comes near it


def _crc(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CRC_BYTES)


def encode(body: bytes) -> bytes:
    blocks = [
        run[start : start + _FULL_BLOCK]
        for run in (body + _crc(body)).split(b"\0")
        for start in range(0, len(run) + 1, _FULL_BLOCK)
    ]
    return b"\0" + b"".join(bytes([len(block) + 1]) + block for block in blocks) + b"\0"


def _unstuff(stuffed: bytes) -> bytes:
    data, start = bytearray(), 0
    while start < len(stuffed):
        code = stuffed[start]
        data += stuffed[start + 1 : start + code]
        start += code
        if code <= _FULL_BLOCK and start < len(stuffed):
            data.append(0)
    return bytes(data) if start == len(stuffed) else b""


class Decoder:
    """Finds the sound frames in a stream, and drops everything else."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The bodies of the frames that `data` completes."""
        *pieces, rest = (self._unfinished + data).split(b"\0")
        self._unfinished = rest[-_LONGEST:]
        frames = (_unstuff(piece) for piece in pieces if 0 < len(piece) < _LONGEST)
        return [f[:-_CRC_BYTES] for f in frames if f[-_CRC_BYTES:] == _crc(f[:-_CRC_BYTES])]
