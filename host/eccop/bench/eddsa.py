"""Ed25519 and Ed448, and the public keys that X25519 and X448 take from their tables."""

from collections.abc import Sequence

from eccop_isa.builds import Build

from .figures import DEFAULT_CORE, TIME_COLUMNS, published, timed
from .operations import SHARERS, Measured, measure_curves, operations_table, setup_table
from .report import Row, Section, Table
from .store import Store

USUAL: dict[str, Sequence[str]] = {
    **dict.fromkeys(("288-small", "288-balanced", "288-fast"), ("Ed25519",)),
    "544-balanced": ("Ed448",),
    DEFAULT_CORE.name: tuple(SHARERS),
}

_SETUP = "Cycles of set-up at `none`, counted as for the Weierstrass curves."


def _verification(measured: Measured) -> Table:
    rows: list[Row] = [
        timed(counts.cycles("verify"), on) for on, curve, counts in measured if curve == "Ed25519"
    ]
    caption = (
        "Ed25519's verification at `none`, with both points' decoding and without the hash. Below "
        "it stands a published design for this one curve, as its paper's abstract gives it."
    )
    columns = {"name": "Design", **TIME_COLUMNS, "dsp": "DSPs"}
    return Table("ed25519", caption, columns, rows and [*rows, *published("ed25519")])


def measure(builds: Sequence[Build], store: Store) -> Section:
    measured = measure_curves(store, builds, tuple(SHARERS), USUAL)
    caption = (
        "Every operation, without its curve's set-up and without the hashes, which do not run on "
        "the core. A signature computes its public key too. Above `none` it is computed twice, and "
        "at `high` every operation is. Ed448 runs on the Curve448 multiplier of a `+448` build."
    )
    tables = [
        operations_table("eddsa", caption, measured, with_utilisation=False),
        setup_table("eddsa_setup", _SETUP, measured),
        _verification(measured),
    ]
    return Section("Ed25519 and Ed448", tables)
