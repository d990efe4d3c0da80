"""The firmware's status codes, from status.toml."""

from dataclasses import dataclass
from typing import Literal

from .description import load


@dataclass(frozen=True)
class Status:
    """One outcome of a call. A `verdict` says that a signature, tag or check is wrong."""

    name: str
    code: int
    kind: Literal["ok", "verdict", "input", "board"]
    message: str

    @property
    def c_name(self) -> str:
        return "ECCOP_OK" if self.kind == "ok" else f"ECCOP_ERR_{self.name.upper()}"


STATUSES = {name: Status(name, **entry) for name, entry in load("status").items()}
BY_CODE = {status.code: status for status in STATUSES.values()}
