"""The orders that were found for the shipped programs' loops, so that those assemble at once.

An order is filed under a digest of all that its search depends on, and is checked when it is used.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from eccop_isa import builds

from .graph import Graph, Value
from .loop import Order, Overlap

FILE = Path(__file__).parents[1] / "generated" / "orders.json"
_TIMING = (builds.ADD_LATENCY, builds.MUL_OVERHEAD, builds.MUL_SPACING, builds.MUL448_LATENCY)


class Choice(NamedTuple):
    """A search's result: the order, and each operation's AU."""

    order: Order
    aus: list[int]
    is_cramped: bool


_collectors: list[dict[str, Choice]] = []


def key_of(graph: Graph, length: int, overlap: Overlap | None, thorough: bool) -> str:
    index = {op: i for i, op in enumerate(graph.operations)}

    def name(operand: int | Value) -> object:
        if isinstance(operand, int):
            return operand
        return str(operand.home), operand.producer and index[operand.producer]

    operations = [
        (op.name, op.au, [*map(name, op.fields.values())], [*map(str, op.scratch)])
        for op in graph.operations
    ]
    facts = _TIMING, length, overlap and str(overlap.counter), operations
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16] + "-quick" * (not thorough)


@cache
def shipped() -> dict[str, Choice]:
    return {
        key: Choice(Order(sequence, [i in early for i in range(len(aus))]), aus, is_cramped)
        for key, (sequence, early, aus, is_cramped) in json.loads(FILE.read_bytes()).items()
    }


def note(key: str, choice: Choice) -> None:
    for collected in _collectors:
        collected[key] = choice


@contextmanager
def collecting() -> Iterator[dict[str, Choice]]:
    """Gathers the choices for the loops that are assembled meanwhile, for `render`."""
    _collectors.append({})
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()


def render(choices: dict[str, Choice]) -> str:
    """The text of FILE."""
    rows = []
    for key, (order, aus, is_cramped) in choices.items():
        early = [i for i, is_early in enumerate(order.early) if is_early]
        row = json.dumps([order.sequence, early, aus, is_cramped], separators=(",", ":"))
        rows.append(f'"{key}": {row}')
    return "{\n" + ",\n".join(rows) + "\n}\n"
