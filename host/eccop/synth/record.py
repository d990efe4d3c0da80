"""The committed record of each build's area and routed clock.

Routing takes too long to repeat for a page or a bitstream, so the benchmark and the KC705's scripts
read its results from here. The file is CSV, which Tcl can read too.
"""

import csv
import io
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Self, get_type_hints

from eccop_isa.builds import Build
from eccop_sim.cache import locked
from eccop_sim.tree import ROOT

from ..errors import InputError
from ..files import decode_text, read_small, write_output
from . import Estimate, yosys_version

RECORD = ROOT / "rtl" / "routes.csv"


@dataclass(frozen=True)
class Entry:
    """One route of a build. Without a `device`, the build was only synthesised."""

    build: str
    rtl: str
    dsp: int
    lut: int
    ff: int
    bram36: float
    estimated_mhz: float
    yosys: str
    device: str = ""
    seed: int = 0
    routed_mhz: float = 0.0
    nextpnr: str = ""
    worst_path: str = ""

    @classmethod
    def of(cls, build: Build, rtl: str, area: Estimate) -> Self:
        sizes = area.dsp, area.lut, area.ff, area.bram36
        return cls(build.name, rtl, *sizes, area.mhz, yosys_version())


_COLUMNS = [field.name for field in fields(Entry)]


def read(path: Path = RECORD) -> list[Entry]:
    rows = csv.reader(decode_text(read_small(path)).splitlines())
    kinds = get_type_hints(Entry).values()
    try:
        is_record = next(rows, _COLUMNS) == _COLUMNS
    except csv.Error:
        is_record = False
    if not is_record:
        raise InputError(f"{path}: not a record of routes, which starts {','.join(_COLUMNS[:3])}")
    try:
        return [
            Entry(*(kind(cell) for kind, cell in zip(kinds, row, strict=True)))
            for row in rows
            if row
        ]
    except (ValueError, csv.Error):
        raise InputError(f"{path}:{rows.line_num}: not a route's figures") from None


def add(entry: Entry, path: Path = RECORD) -> None:
    """Keeps the build's other seeds, if they are of the same RTL and tools."""

    def stays(old: Entry) -> bool:
        if old.build != entry.build:
            return True
        if (old.rtl, old.yosys) != (entry.rtl, entry.yosys) or not old.device:
            return False
        return not entry.device or (old.nextpnr == entry.nextpnr and old.seed != entry.seed)

    with locked("record"):  # several seeds may end at once
        entries = list(filter(stays, read(path))) if path.exists() else []
        if entry.device or all(old.build != entry.build for old in entries):
            entries.append(entry)
        text = io.StringIO()
        writer = csv.DictWriter(text, _COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(map(asdict, sorted(entries, key=lambda e: (e.build, e.seed))))
        write_output(path, text.getvalue())


def best(entries: Iterable[Entry]) -> dict[str, Entry]:
    """Each build's fastest seed."""
    return {entry.build: entry for entry in sorted(entries, key=lambda entry: entry.routed_mhz)}
