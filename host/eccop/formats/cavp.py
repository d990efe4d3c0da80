"""NIST CAVP files: sections in brackets, and cases of `name = value` lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..errors import InputError
from ..files import PathLike, decode_text, read_small

MAX_BYTES = 1 << 24

# Each kind of case, by the fields that it must have. A nonce k is ignored.
KINDS = {
    "SigVer": ("msg", "qx", "qy", "r", "s", "result"),
    "SigGen": ("msg", "d", "qx", "qy", "r", "s"),
    "CDH": ("qcavsx", "qcavsy", "diut", "qiutx", "qiuty", "ziut"),
}


@dataclass
class Case:
    """The fields of one case, with lower-case names. `where` is `file:line`."""

    where: str
    section: str
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        kind = min(KINDS, key=lambda name: len(set(KINDS[name]) - self.fields.keys()))
        if missing := [name for name in KINDS[kind] if name not in self.fields]:
            raise InputError(
                f"{self.where}: this SigVer, SigGen or CDH case lacks {', '.join(missing)}"
            )
        return kind

    @property
    def should_pass(self) -> bool:
        return not self.fields.get("result", "P").upper().startswith("F")

    def number(self, name: str) -> int:
        return int(self.fields[name] or "0", 16)


def _check(where: str, name: str, value: str) -> None:
    if name == "result":
        if value[:1].upper() not in ("P", "F"):
            raise InputError(f"{where}: Result is neither P nor F")
    elif any(name in names for names in KINDS.values()):
        is_cut = name == "msg" and len(value) % 2
        if is_cut or not re.fullmatch(r"[0-9a-fA-F]*", value):
            raise InputError(f"{where}: {name} is not hexadecimal")


def _cases(path: PathLike) -> Iterator[Case]:
    section, case = "", None
    for number, text in enumerate(decode_text(read_small(path, MAX_BYTES)).split("\n"), 1):
        line, where = text.partition("#")[0].strip(), f"{path}:{number}"
        if line.startswith("[") and line.endswith("]"):
            section, case = line[1:-1], None
        elif line and section:
            name, equals, value = (part.strip() for part in line.partition("="))
            if not equals:
                raise InputError(f"{where}: expected [section] or name = value")
            name = name.lower()
            _check(where, name, value)
            if case is None or name in case.fields:
                yield (case := Case(where, section))
            case.fields[name] = value


def load_cases(path: PathLike) -> list[Case]:
    """Every case of a file. A damaged one is refused before any has run."""
    cases = list(_cases(path))
    if not [case.kind for case in cases]:
        raise InputError(f"{path}: the file holds no CAVP cases")
    return cases
