"""Reads the files that users type, however their editor saved them."""

import codecs
import re
from pathlib import Path

from . import limits
from .errors import AsmError, Location


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise AsmError(Location(str(path)), f"cannot read it: {error.strerror}") from None
    _check_size(len(data), str(path))
    return data


def read_text(path: Path) -> str:
    """UTF-8, or UTF-16 with its mark. Other encodings pass too: only comments go beyond ASCII."""
    data = read_bytes(path)
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if utf16 else "utf-8", errors="replace")


def split_lines(text: str, name: str) -> list[str]:
    """The lines as an editor numbers them, without a byte-order mark or DOS's end-of-file mark."""
    _check_size(len(text), name)
    return re.split(r"\r\n|\r|\n", text.replace("\ufeff", "").removesuffix("\x1a"))


def _check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise AsmError(Location(name), f"the file is over the limit of {limits.FILE_BYTES} bytes")
