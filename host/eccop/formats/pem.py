"""Finds the DER values in a PEM or DER file, and writes PEM."""

import base64
import re
import textwrap
from collections.abc import Iterator
from itertools import islice

from ..errors import InputError
from ..files import decode_text
from . import der

_MARKER = re.compile(r"-----\s?(BEGIN|END) ([A-Z0-9 .#]{1,40})-----", re.IGNORECASE)
_MAX_BLOCKS = 256

ENCRYPTED = "the key is encrypted; decrypt it first: openssl pkey -in KEY -out PLAIN"
_OPENSSH = (
    "this is an OpenSSH key; convert a copy with ssh-keygen -p -m PKCS8 -f KEY, "
    "or its public half with ssh-keygen -e -m PKCS8 -f KEY"
)


def _base64(body: str) -> bytes:
    # A key copied out of JSON or an environment file has its line ends written as \n.
    try:
        return base64.b64decode(re.sub(r"\\[nr]|\s", "", body), validate=True)
    except ValueError:
        raise der.damaged("its Base64 is not valid") from None


def _blocks(text: str) -> Iterator[der.Value]:
    markers = _MARKER.finditer(text)
    for begin in markers:
        end, label = next(markers, None), begin[2].upper()
        if begin[1].upper() != "BEGIN":
            raise der.damaged(f"END {label} has no BEGIN line")
        if end is None or (end[1].upper(), end[2].upper()) != ("END", label):
            raise der.damaged(f"BEGIN {label} has no END line")
        body = text[begin.end() : end.start()]
        if label.startswith("OPENSSH"):
            raise InputError(_OPENSSH)
        if "4,ENCRYPTED" in body:
            raise InputError(ENCRYPTED)
        yield from der.parse(_base64(body))[:1]


def is_der(data: bytes) -> bool:
    """Whether a file is binary DER rather than text, which has no control characters."""
    starts_well = data[:1] in (bytes([der.SEQUENCE]), bytes([der.OID]))
    return starts_well and any(byte < ord("\t") for byte in data[:16])


def is_pem(data: bytes) -> bool:
    return _MARKER.search(decode_text(data)) is not None


def values(data: bytes) -> list[der.Value]:
    """The file's outermost values, in order. Text around PEM blocks is ignored."""
    if is_der(data):
        return der.parse(data)
    text = decode_text(data).strip()
    if _MARKER.search(text):
        return list(islice(_blocks(text), _MAX_BLOCKS))
    if text.startswith(("ssh-", "ecdsa-sha2-")):
        raise InputError(_OPENSSH)
    raise InputError("this is neither PEM nor DER" if text else "the file is empty")


def armour(label: str, data: bytes) -> bytes:
    lines = textwrap.wrap(base64.b64encode(data).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""]).encode()
