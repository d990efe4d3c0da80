"""The reference page of the wire protocol."""

from .. import protocol
from ..status import STATUSES
from .text import page, table


def _fields(fields: dict[str, str]) -> str:
    return ", ".join(f"`{name}`" + f" {kind}" * (kind != "bytes") for name, kind in fields.items())


def render() -> str:
    commands = (
        (
            f"0x{c.code:02X}",
            f"`{c.name}`",
            c.needs + ", once" * c.once,
            _fields(c.request),
            _fields(c.reply),
            c.doc,
        )
        for c in protocol.COMMANDS.values()
    )
    enums = (
        (kind, ", ".join(f"{code} `{name}`" for name, code in members.items()))
        for kind, members in protocol.ENUMS.items()
    )
    return page(
        "protocol",
        version=protocol.VERSION,
        baud=protocol.BAUD,
        reply_flag=protocol.REPLY_FLAG,
        max_payload=protocol.MAX_PAYLOAD,
        max_data=protocol.MAX_DATA,
        min_seed=protocol.MIN_SEED,
        commands=table(("Code", "Name", "Needs", "Request", "Reply", "Effect"), commands),
        enums=table(("Type", "Values"), enums),
        states=table(("Needs", "Meaning"), protocol.STATES.items()),
        statuses=table(
            ("Code", "Name", "Meaning"),
            ((s.code, f"`{s.name}`", s.message) for s in STATUSES.values()),
        ),
    )
