"""Turns the graph of a run of formulas into words."""

from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple

from eccop_isa.instructions import WORDS

from ..errors import AsmError
from ..places import COUNTER, COUNTER_MASK, Place
from ..program import Word
from ..timing import DRAINING, MULTIPLYING
from . import stored
from .allocate import Exhausted, allocate
from .anneal import Pipeliner
from .graph import Graph, Op, Value
from .loop import Loop, Overlap
from .search import Candidate, Search
from .stored import Choice


class PoolError(AsmError):
    """No order that was tried fits the scratch pool."""


class Pipeline(NamedTuple):
    """The words before a loop, in it and after it."""

    before: list[Word]
    body: list[Word]
    after: list[Word]
    is_cramped: bool = False  # a larger pool would hold an order that is clearly faster


def schedule(graph: Graph, length: int, looped: bool) -> list[Word]:
    """The run's words, tuned for operands of `length` bits."""
    if not graph.operations:
        return []
    best, places = _plain(graph, length, looped)
    return _encode(graph, best, places)


def obstacle(graph: Graph) -> str | None:
    """Why the run, as a loop's body, cannot be pipelined."""
    if draining := next((op.name for op in graph.operations if op.name in DRAINING), None):
        return f"'{draining}' waits for all earlier work"
    if sum(op.name in MULTIPLYING for op in graph.operations) < 2:
        return "it has fewer than two products"
    return None


def pipeline(graph: Graph, length: int, overlap: Overlap | None, thorough: bool) -> Pipeline:
    """The words for a run that is a loop's whole body. With no `overlap`, all are in the loop."""
    ops = graph.operations  # which a choice numbers, and which `_plain` may sort anew
    key = stored.key_of(graph, length, overlap, thorough)
    if (choice := stored.shipped().get(key)) and _is_legal(graph, overlap, choice):
        with suppress(Exhausted):
            return _lay_out(graph, ops, key, choice)
    candidates = list(Search(graph, length, looped=True).improvements(settle_ties=False))
    pipeliner = Pipeliner(graph, length, overlap, candidates[-1])
    plans = map(pipeliner.plan_of, reversed(candidates))
    start = next((plan for plan in plans if pipeliner.places(plan) is not None), None)
    if not start:
        return Pipeline([], schedule(graph, length, looped=True), [], is_cramped=True)
    plan = pipeliner.search(start, thorough)
    if is_cramped := pipeliner.is_cramped(plan):
        plain, plain_places = _plain(graph, length, looped=True)
        if pipeliner.plan_of(plain).cost <= plan.cost:
            return Pipeline([], _encode(graph, plain, plain_places), [], is_cramped)
    choice = Choice(plan.order, plan.aus, is_cramped)
    return _lay_out(graph, ops, key, choice)


def _is_legal(graph: Graph, overlap: Overlap | None, choice: Choice) -> bool:
    return Loop(graph, overlap).allows(choice.order) and all(
        op.au in (None, au) for op, au in zip(graph.operations, choice.aus, strict=True)
    )


def _lay_out(graph: Graph, ops: list[Op], key: str, choice: Choice) -> Pipeline:
    order = [ops[i] for i in choice.order.sequence]
    early = {op for op, is_early in zip(ops, choice.order.early, strict=True) if is_early}
    candidate = Candidate((), order, dict(zip(ops, choice.aus, strict=True)))
    body = _encode(graph, candidate, allocate(graph, order, early=early), early)
    stored.note(key, choice)
    return Pipeline(
        [word for word in body if word.is_early],
        body,
        [_step_back(op) for op in order if op in early and op.result.kind == COUNTER],
        choice.is_cramped,
    )


def _encode(
    graph: Graph, best: Candidate, places: dict[Value, Place], early: Set[Op] = frozenset()
) -> list[Word]:
    def number(operand: int | Value) -> int:
        if isinstance(operand, int):
            return operand
        return (operand.home or places[operand]).number

    pooled = {value: place for value, place in places.items() if place not in graph.versions}
    words = []
    for op in best.order:
        fields = {name: number(operand) for name, operand in op.fields.items()}
        held = frozenset(pooled[value] for value in (*op.reads, op.result) if value in pooled)
        word = WORDS[op.name].encode(au=best.aus[op], **fields)
        assignments, bits = tuple(op.result.assignments), op.result.integer_bits
        words.append(Word(word, op.location, held, assignments, op in early, bits))
    return words


def _step_back(op: Op) -> Word:
    counter, step = op.result.home, op.fields["immediate"]
    assert counter and isinstance(step, int)
    fields = {
        "counter": counter.number,
        "source": counter.number,
        "immediate": -step & COUNTER_MASK,
    }
    return Word(WORDS["set"].encode(**fields), op.location, assignments=())


def _plain(graph: Graph, length: int, looped: bool) -> tuple[Candidate, dict[Value, Place]]:
    candidates = list(Search(graph, length, looped).improvements())
    try:
        return candidates[-1], allocate(graph, candidates[-1].order)
    except Exhausted:
        return _within_small_pool(graph, candidates, length, looped)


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
    raise PoolError(
        stuck.location,
        f"no {kind} is free for this value: the scratch pool has {have}; add more with 'scratch'",
    )
