"""Turns the graph of a run of formulas into words."""

from contextlib import suppress

from eccop_isa.instructions import WORDS

from ..errors import AsmError, Location
from ..places import Place
from .allocate import Exhausted, allocate
from .graph import Graph, Value
from .search import Candidate, Search


def schedule(graph: Graph, length: int, looped: bool) -> list[tuple[int, Location]]:
    """The run's words, tuned for operands of `length` bits, each with its place in the source."""
    if not graph.operations:
        return []
    candidates = list(Search(graph, length, looped).improvements())
    try:
        best, places = candidates[-1], allocate(graph, candidates[-1].order)
    except Exhausted:
        best, places = _within_small_pool(graph, candidates, length, looped)

    def number(operand: int | Value) -> int:
        if isinstance(operand, int):
            return operand
        return (operand.home or places[operand]).number

    words = []
    for op in best.order:
        fields = {name: number(operand) for name, operand in op.fields.items()}
        words.append((WORDS[op.name].encode(au=best.aus[op], **fields), op.location))
    return words


def _within_small_pool(
    graph: Graph, candidates: list[Candidate], length: int, looped: bool
) -> tuple[Candidate, dict[Value, Place]]:
    """Fixes the places of the fastest order that fits, and then searches among the orders left."""
    for candidate in reversed(candidates):
        try:
            places = allocate(graph, candidate.order)
        except Exhausted as exhausted:
            stuck = exhausted.op
            continue
        with suppress(Exhausted):
            places = allocate(graph, candidate.order, spread=True)
        graph.settle(candidate.order, places)
        *_, last = Search(graph, length, looped).improvements()
        return min(candidate, last, key=lambda each: each.cost), places
    kind = stuck.result.kind
    have = sum(place.kind == kind for place in stuck.scratch)
    raise AsmError(
        stuck.location,
        f"no {kind} is free for this value: the scratch pool has {have}; add more with 'scratch'",
    )
