"""A fixed-against-random t-test on how many of the core's flip-flops toggle in each clock."""

import ctypes as c
import hashlib
import math
import random
import sys
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ecdsa.rfc6979 import generate_k
from leakage_plot import draw
from probe import CURVE, LEVELS, OPERATIONS, Probe, Request, Watch

from eccop_asm import assemble_file
from eccop_isa.instructions import MACHINE
from eccop_sim.tree import FIRMWARE

SEED = 1
TRACES = 50
THRESHOLD = 4.5
OUTSIDE = "bus"  # the place of a clock in which no word of a program is about to issue

# The micro-operation that issues next. Its lowest bits are {in_program, address}.
_HEAD = "u_core.u_issue.head_q"


@dataclass(frozen=True)
class Result:
    """For each clock, where the program was, and the t that both runs confirm."""

    places: list[str]
    t: list[float]

    def on_the_bus(self, clock):
        return self.places[clock] == OUTSIDE

    def leaks(self):
        """The clocks past the threshold, by place."""
        found = {}
        for clock, (place, t) in enumerate(zip(self.places, self.t, strict=True)):
            if abs(t) > THRESHOLD:
                found.setdefault(place, []).append(clock)
        return found


@cache
def _routines():
    program = assemble_file(FIRMWARE / "programs" / "library.s")
    return {
        MACHINE.program_words + routine.address + offset: routine.name
        for routine in program.routines.values()
        for offset in range(routine.size)
    }


def _takes_first_nonce(request):
    """A rejected nonce would shift the rest of the trace. It says nothing of the one kept."""
    orders = CURVE.order, 2 ** CURVE.order.bit_length() - 1
    nonces = {generate_k(order, request.key, hashlib.sha256, request.public) for order in orders}
    return request.operation != "sign" or len(nonces) == 1


def _first_usable(draw):
    return next(filter(_takes_first_nonce, iter(draw, None)))


def _moments(probe, requests, clocks, rng):
    """The mean of each clock's toggles, that mean's variance, and the origins."""
    sums, squares = (c.c_double * clocks)(), (c.c_double * clocks)()
    origins = (c.c_uint16 * clocks)()
    for request in requests:
        watch = Watch(capacity=clocks, sums=sums, squares=squares, origins=origins)
        probe.rewind(rng.getrandbits(64))
        assert probe.serve(request, watch) is not None
        assert watch.clocks == clocks, "the time depends on the key or the masks"
    n = len(requests)
    variances = [(n * q - s * s) / (n * n * (n - 1)) for s, q in zip(sums, squares, strict=True)]
    return [s / n for s in sums], variances, origins


def _welch(difference, variance):
    if variance == 0:
        return math.copysign(math.inf, difference) if difference else 0.0
    return difference / math.sqrt(variance)


def measure(level, operation, traces, without=None):
    """Two runs, each of `traces` with one key and as many with random keys.

    Among so many clocks some pass the threshold by chance, so a clock gets the smaller of its two
    values of t, and 0 if their signs differ. The digest or the peer's point is always the same.
    """
    probe, rng = Probe(level, without), random.Random(f"{SEED} {operation}")
    probe.observe(_HEAD)
    fixed, watch = _first_usable(lambda: Request.draw(operation, rng)), Watch()
    probe.rewind(0)
    assert probe.serve(fixed, watch) == fixed.answer()

    runs = []
    for _ in range(2):
        others = [
            _first_usable(lambda: replace(fixed, key=rng.randrange(1, CURVE.order)))
            for _ in range(traces)
        ]
        *same, origins = _moments(probe, [fixed] * traces, watch.clocks, rng)
        *varied, _ = _moments(probe, others, watch.clocks, rng)
        runs.append([_welch(a - b, u + v) for a, u, b, v in zip(*same, *varied, strict=True)])
    return Result(
        [_routines().get(origin % (2 * MACHINE.program_words), OUTSIDE) for origin in origins],
        [min(a, b, key=abs) if a * b > 0 else 0.0 for a, b in zip(*runs, strict=True)],
    )


def main(plot):
    """Prints where each test leaks, and draws them all."""
    results = {level: {} for level in LEVELS}
    for level, by_operation in results.items():
        for operation in OPERATIONS:
            result = by_operation[operation] = measure(level, operation, TRACES)
            leaks = result.leaks()
            total = sum(map(len, leaks.values()))
            print(f"{operation} at {level}: {total:,} of {len(result.t):,} clocks leak")
            for place, clocks in leaks.items():
                print(f"    {place}: {len(clocks):,} of {result.places.count(place):,}", flush=True)
    Path(plot).write_text(draw(results, THRESHOLD), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
