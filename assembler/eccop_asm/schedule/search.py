"""Looks for a fast order for a run, on a core with one multiplier lane in each AU.

A candidate gives each operation a priority: its longest path to the end of the run, with the
latencies stretched at random. Operations are placed by priority, each in the earliest clock that
has room, and then issued in the order of those clocks. The search keeps any change of the stretches
that is no slower. Its seed and its number of trials are fixed, so the result is too.
"""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from eccop_isa.builds import ADD_LATENCY, MUL_SPACING, PROFILES, digits
from eccop_isa.instructions import MACHINE

from ..places import AUS
from ..timing import PRODUCTS, IssueSlots, latency
from .graph import Graph, Op

_TRIALS_PER_PRODUCT = 20
_TRIALS_PER_PRODUCT_IN_LOOP = 60
_MOST_PLACEMENTS = 80_000  # trials times operations
_MOST_LANES = max(PROFILES.values())
_PATIENCE = 300  # trials without a gain


class Candidate(NamedTuple):
    cost: tuple[int, ...]
    order: list[Op]
    aus: dict[Op, int]


class Search:
    """With `looped`, the run is taken to repeat, and the clocks between passes count first."""

    def __init__(self, graph: Graph, length: int, looped: bool) -> None:
        self._ops = ops = graph.operations
        self._digits = digits(length)
        self._looped = looped
        index = {op: position for position, op in enumerate(ops)}
        self._latency = [latency(op.name, self._digits) for op in ops]
        self._is_product = [op.name in PRODUCTS for op in ops]
        self._is_mul448 = [op.name == "mul448" for op in ops]
        self._fills = [length // MACHINE.random_bits * (op.name == "random") for op in ops]
        self._needs = [[index[v.producer] for v in op.reads if v.producer] for op in ops]
        self._after = [[index[other] for other in op.after] for op in ops]
        last = {first: final.producer for first, final in graph.carried.items()}
        self._needs_last_pass = [[index[p] for v in op.reads if (p := last.get(v))] for op in ops]

    def improvements(self, settle_ties: bool = True) -> Iterator[Candidate]:
        """The source's order, and then each candidate that beats all before it."""
        count, products = len(self._ops), sum(self._is_product) + sum(self._is_mul448)
        turn = 0
        aus = []
        for op, is_product in zip(self._ops, self._is_product, strict=True):
            aus.append(turn % len(AUS) * is_product if op.au is None else op.au)
            turn += is_product
        best = self._cost(list(range(count)), aus)
        yield self._candidate(best, list(range(count)), aus)

        per_product = _TRIALS_PER_PRODUCT_IN_LOOP if self._looped else _TRIALS_PER_PRODUCT
        trials = 1 + min(per_product * max(products - 1, 0), _MOST_PLACEMENTS // count)
        draw = random.Random(0).random  # the one method whose sequence Python keeps stable
        stretch, kept, kept_cost = [0.0] * count, [0.0] * count, None
        # A loop's second round keeps the first round's period, and shortens that on more lanes.
        for keys in range(1, 2 + (self._looped and settle_ties)):
            improved = 0
            for trial in range(trials):
                if trial - improved > _PATIENCE:
                    break
                order, aus = self.place(stretch, len(AUS))
                cost = self._cost(order, aus, (kept_cost or best)[0])
                if cost < best:
                    best, improved = cost, trial
                    yield self._candidate(cost, order, aus)
                if kept_cost is None or cost[:keys] <= kept_cost[:keys]:
                    kept, kept_cost = stretch, cost
                stretch = self.varied(kept, draw, reach=4)

    def varied(self, stretch: list[float], draw: Callable[[], float], reach: int) -> list[float]:
        """With some stretches drawn anew, up to the time of `reach` products in a lane."""
        stretch, count = stretch.copy(), len(stretch)
        for _ in range(1 + int(draw() * count / 6)):
            stretch[int(draw() * count)] = draw() * draw() * reach * self._digits
        return stretch

    def _candidate(self, cost: tuple[int, ...], order: list[int], aus: list[int]) -> Candidate:
        return Candidate(
            cost, [self._ops[i] for i in order], dict(zip(self._ops, aus, strict=True))
        )

    def _by_priority(self, stretch: list[float]) -> list[int]:
        tail = [0.0] * len(stretch)
        for i in reversed(range(len(tail))):
            own = tail[i] = tail[i] + self._latency[i] + stretch[i]
            for j in self._needs[i] + self._after[i]:
                if tail[j] < own:
                    tail[j] = own
        return sorted(range(len(tail)), key=tail.__getitem__, reverse=True)

    def place(self, stretch: list[float], lane_count: int) -> tuple[list[int], list[int]]:
        """An order and its AUs. A mask has a bit for each clock in which something cannot start."""
        slots = spacing = 0
        lanes = [0] * lane_count
        clocks, aus = [0] * len(stretch), [op.au or 0 for op in self._ops]
        for i in self._by_priority(stretch):
            ready = 0
            for j in self._needs[i]:
                if (done := clocks[j] + self._latency[j]) > ready:
                    ready = done
            for j in self._after[i]:
                if clocks[j] >= ready:
                    ready = clocks[j] + 1
            if not (self._is_product[i] or self._is_mul448[i]):
                for _ in range(1 + self._fills[i]):  # `random` takes a slot for each word
                    clocks[i] = ready = _first_free(slots, ready)
                    slots |= 1 << clocks[i]
                continue
            finish = self._latency[i] - ADD_LATENCY
            taken = slots | slots >> finish | spacing
            if self._is_mul448[i]:
                clocks[i] = _first_free(taken, ready)
            else:
                allowed = range(aus[i], lane_count, 1 if self._ops[i].au is None else len(AUS))
                clocks[i], lane = min((_first_free(taken | lanes[u], ready), u) for u in allowed)
                lanes[lane] |= _around(clocks[i], self._digits)
                aus[i] = lane % len(AUS)
            slots |= (1 | 1 << finish) << clocks[i]
            spacing |= _around(clocks[i], MUL_SPACING)
        return sorted(range(len(clocks)), key=clocks.__getitem__), aus

    def _cost(self, order: list[int], aus: list[int], rival: int | None = None) -> tuple[int, ...]:
        """Ties go to the order that is faster on the most lanes, unless `rival` has won already."""
        cost = self._clocks(order, aus, len(AUS))
        if not self._looped or (rival is not None and rival < cost[0]):
            return cost
        return cost[0], self._clocks(order, aus, _MOST_LANES)[0], cost[1]

    def _clocks(self, order: list[int], aus: list[int], lanes: int) -> tuple[int, int]:
        slots = IssueSlots(lanes)
        done = [0] * len(order)
        ends = []
        for _ in range(1 + self._looped):
            before, done = done, [0] * len(order)
            for i in order:
                ready = 0
                for j in self._needs[i]:
                    if done[j] > ready:
                        ready = done[j]
                for j in self._needs_last_pass[i]:
                    if before[j] > ready:
                        ready = before[j]
                if self._is_product[i]:
                    done[i] = slots.issue_product(ready, aus[i], self._digits) + self._latency[i]
                elif self._is_mul448[i]:
                    done[i] = slots.issue_mul448(ready) + self._latency[i]
                else:
                    for _ in range(self._fills[i]):
                        slots.issue(0)
                    done[i] = slots.issue(ready) + self._latency[i]
            ends.append(max(done))
            slots.issue(0)  # `next`
        return (ends[1] - ends[0], ends[0]) if self._looped else (ends[0], slots.now)


def _first_free(taken: int, start: int) -> int:
    rest = taken >> start
    return start + (~rest & rest + 1).bit_length() - 1


def _around(clock: int, span: int) -> int:
    """The clocks less than `span` away from `clock`."""
    return (1 << clock + span) - (1 << max(clock - span + 1, 0))
