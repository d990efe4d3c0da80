"""The wire protocol's commands and limits, from protocol.toml."""

from dataclasses import dataclass, replace
from typing import Any

from .description import load

_TOML = load("protocol")

VERSION: int = _TOML["version"]
BAUD: int = _TOML["baud"]
REPLY_FLAG: int = _TOML["reply_flag"]
MAX_PAYLOAD: int = _TOML["max_payload"]
MAX_DATA: int = _TOML["max_data"]
MIN_SEED: int = _TOML["min_seed"]
SCHEME_SIZES: dict[str, int] = _TOML["sizes"]
STATES: dict[str, str] = _TOML["states"]
ENUMS: dict[str, dict[str, int]] = _TOML["enums"]
# The bytes of each numeric type.
SIZES = {"u8": 1, "u16": 2, "u32": 4} | dict.fromkeys(ENUMS, 1)


@dataclass(frozen=True)
class Command:
    """One request and its reply. Their fields map names to types, in wire order."""

    name: str
    code: int
    needs: str
    once: bool
    request: dict[str, str]
    reply: dict[str, str]
    doc: str
    variant_of: str | None = None  # the command that serves it, at the level that it adds


def _command(name: str, entry: dict[str, Any]) -> Command:
    request, reply = (
        dict(field.split(":") for field in entry.get(side, [])) for side in ("request", "reply")
    )
    return Command(
        name, entry["code"], entry["needs"], entry.get("once", False), request, reply, entry["doc"]
    )


def _protected(command: Command, code: int) -> Command:
    return replace(
        command,
        name=f"{command.name}_protected",
        code=code,
        request={"protection": "protection"} | command.request,
        doc=f"`{command.name}`, which is computed twice if the level is `high`.",
        variant_of=command.name,
    )


COMMANDS = {name: _command(name, entry) for name, entry in _TOML["commands"].items()}
COMMANDS |= {
    f"{name}_protected": _protected(COMMANDS[name], entry["protected"])
    for name, entry in _TOML["commands"].items()
    if "protected" in entry
}
