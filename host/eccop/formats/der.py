"""DER values as a lazy tree, on asn1crypto's parser. Whatever is malformed raises InputError."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from asn1crypto import core, parser

from ..errors import InputError

INTEGER, BITS, OCTETS, OID, SEQUENCE = 0x02, 0x03, 0x04, 0x06, 0x30
CONTEXT_0, CONTEXT_1 = 0xA0, 0xA1

_MAX_VALUES = 16
_MAX_OID_BYTES = 64
_LONG_TAG, _INDEFINITE_LENGTH = 0x1F, b"\x80"


def damaged(cause: str) -> InputError:
    return InputError(f"damaged file: {cause}")


@dataclass(frozen=True)
class Value:
    """One value: its identifier octet and its contents."""

    tag: int
    contents: bytes

    def dump(self) -> bytes:
        return bytes(parser.emit(self.tag >> 6, self.tag >> 5 & 1, self.tag & 0x1F, self.contents))

    def expect(self, tag: int) -> bytes:
        if self.tag != tag:
            raise damaged(f"found ASN.1 tag {self.tag:#04x} where {tag:#04x} belongs")
        return self.contents

    def fields(self, at_least: int = 0, tag: int = SEQUENCE) -> list["Value"]:
        values = parse(self.expect(tag))
        if len(values) < at_least:
            raise damaged("an ASN.1 field is missing")
        return values

    def integer(self) -> int:
        return int.from_bytes(self.expect(INTEGER), signed=True)

    def bits(self) -> bytes:
        if self.expect(BITS)[:1] != b"\0":
            raise damaged("a bit string is not whole bytes")
        return self.contents[1:]

    def oid(self) -> str:
        if not 0 < len(self.expect(OID)) <= _MAX_OID_BYTES or self.contents[-1] & 0x80:
            raise damaged("an object identifier is malformed")
        return str(core.ObjectIdentifier.load(self.dump()).dotted)


def _values(data: bytes) -> Iterator[Value]:
    # An editor or `echo` may have ended the file with a newline.
    while data.strip(b"\r\n"):
        if data[0] & _LONG_TAG == _LONG_TAG or data[1:2] == _INDEFINITE_LENGTH:
            raise damaged("it is not DER")
        try:
            header, contents = parser.parse(data)[3:5]
        except ValueError:
            raise damaged("it is cut short") from None
        yield Value(data[0], contents)
        data = data[len(header) + len(contents) :]


def parse(data: bytes) -> list[Value]:
    """The values that follow one another in `data`."""
    values = list(islice(_values(data), _MAX_VALUES + 1))
    if len(values) > _MAX_VALUES:
        raise damaged(f"more than {_MAX_VALUES} ASN.1 values in a row")
    return values


def sequence(*fields: Value, tag: int = SEQUENCE) -> Value:
    return Value(tag, b"".join(field.dump() for field in fields))


def integer(number: int) -> Value:
    return Value(INTEGER, core.Integer(number).contents)


def oid(dotted: str) -> Value:
    return Value(OID, core.ObjectIdentifier(dotted).contents)


def octets(data: bytes) -> Value:
    return Value(OCTETS, data)


def bits(data: bytes) -> Value:
    return Value(BITS, b"\0" + data)
