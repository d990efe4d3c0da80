"""A list of signatures to check: CSV rows of an identity, a message file and a signature file."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..digests import digest
from ..errors import InputError
from ..files import STANDARD_STREAM, PathLike, decode_text, open_input, read_small
from .engine import Entry
from .scheme import HASH

MAX_BYTES = 16 << 20
_COLUMNS = ["identity", "message", "signature"]
_DELIMITERS = ",;\t"


@dataclass(frozen=True)
class Row:
    """`entry` is the cause, if the row or its files cannot be read."""

    line: int
    identity: str
    entry: Entry | str


def read_entry(identity: str, message: PathLike, signature: PathLike) -> Entry:
    data = read_small(signature)
    with open_input(message) as file:
        return Entry(identity, digest(file, HASH), data, prehashed=True)


def _cells(line: str, delimiter: str) -> list[str]:
    """A row is one line, so that a stray quote spoils no other."""
    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        row = [line]
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _entry(cells: list[str], folder: Path) -> Entry | str:
    if len(cells) != len(_COLUMNS) or not all(cells):
        return f"expected {', '.join(_COLUMNS)}"
    if any("\N{REPLACEMENT CHARACTER}" in cell for cell in cells):
        return "the row is not UTF-8; save the list in that encoding"
    try:
        return read_entry(cells[0], folder / cells[1], folder / cells[2])
    except OSError as error:
        return f"{error.filename}: {error.strerror}"
    except ValueError as error:  # an InputError, or a name that no file can have
        return str(error)


def _places(cells: list[str]) -> list[int] | None:
    """Where the columns are, if this is a header."""
    names = [cell.lower() for cell in cells]
    return [names.index(name) for name in _COLUMNS] if set(_COLUMNS) <= set(names) else None


def _rows(lines: list[tuple[int, str]], folder: Path) -> Iterator[Row]:
    def full_rows(delimiter: str) -> int:
        return sum(len(_cells(line, delimiter)) >= len(_COLUMNS) for _, line in lines)

    delimiter, places = max(_DELIMITERS, key=full_rows), None
    has_header = any(_places(_cells(line, delimiter)) for _, line in lines)
    for number, line in lines:
        cells = _cells(line, delimiter)
        is_title = has_header and not places and len(cells) < len(_COLUMNS)
        if header := _places(cells):
            places = header
        elif cells and not is_title:
            if places:
                cells = [cells[place] if place < len(cells) else "" for place in places]
            yield Row(number, cells[0], _entry(cells, folder))


def read_batch(path: PathLike) -> list[Row]:
    """Files are found beside the list. A header may name the columns, in any order."""
    text = decode_text(read_small(path, MAX_BYTES))
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    folder = Path() if path == STANDARD_STREAM else Path(path).parent
    if rows := list(_rows(lines, folder)):
        return rows
    raise InputError(f"{path}: the list has no entries")
