"""Flips one bit of the core's state during a request, and sees what the firmware releases."""

import random
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from probe import LEVELS, OPERATIONS, Flip, Probe, Request, Watch

SEED = 1
TRIALS = {"cached": 2000, "new": 500}  # at each level, by the curve's state before the call
OUTCOMES = ("harmless", "refused", "repaired", "hung", "escaped")  # docs/security.md defines them


@dataclass(frozen=True)
class Trial:
    operation: str
    site: str
    clock: int
    outcome: str
    next_succeeds: bool


class Campaign:
    """`only` is a pattern that the names of the flipped registers must contain."""

    def __init__(self, level, only=None, without=None, curve="cached"):
        self.probe = Probe(level, without)
        self._level, self._only, self._curve = level, only, curve
        self._registers = [r for r in self.probe.registers if re.search(only or "", r.name)]
        self._sizes = [register.bits * register.words for register in self._registers]
        self.clocks = {operation: self._duration(operation) for operation in OPERATIONS}

    def _rewind(self, seed):
        self.probe.rewind(seed)
        if self._curve == "new":
            self.probe.forget()

    def _duration(self, operation):
        """The least of a few, since a rejected nonce makes a signature longer."""
        watches = [Watch() for _ in range(3)]
        for seed, watch in enumerate(watches):
            request = Request.draw(operation, random.Random(seed))
            self._rewind(seed)
            assert self.probe.serve(request, watch) == request.answer()
        return min(watch.clocks for watch in watches)

    def _choose(self, rng):
        """Half by flip-flop, a quarter by register, and a quarter by bit of the words in use.

        The second share favours control, whose registers are narrow.
        """
        share = rng.randrange(2 if self._only else 4)
        if share < 3:
            (element,) = rng.choices(self._registers, None if share == 0 else self._sizes)
            return element, rng.randrange(element.words), rng.randrange(element.bits)
        used = [
            (memory, word)
            for memory in self.probe.memories
            for word, contents in enumerate(memory.contents())
            if any(contents)
        ]
        ((memory, word),) = rng.choices(used, [memory.bits for memory, _ in used])
        return memory, word, rng.randrange(memory.bits)

    def trial(self, number, operation=None, clock=None):
        """Each number has its own keys, entropy, clock and bit."""
        rng = random.Random(f"{SEED} {self._level} {number}")
        request = Request.draw(operation or OPERATIONS[number % 2], rng)
        following = Request.draw(rng.choice(OPERATIONS), rng)
        sites = []

        def flip():
            element, word, bit = self._choose(rng)
            element.flip(word, bit)
            sites.append(f"{element.name}[{word}][{bit}]")

        clock = clock or rng.randint(1, self.clocks[request.operation])
        watch = Watch(flip_at=clock, flip=Flip(flip))
        self._rewind(rng.getrandbits(64))
        released = self.probe.serve(request, watch)
        if released not in (None, request.answer()):
            outcome = "escaped"
        elif watch.bus_hangs:
            outcome = "hung"
            self.probe.restart()
        elif released is None:
            outcome = "refused"
        else:
            usual_wipes = int(self._curve == "new")  # before the programs are loaded
            outcome = "repaired" if watch.wipes > usual_wipes else "harmless"
        (site,) = sites
        next_succeeds = self.probe.serve(following) == following.answer()
        return Trial(request.operation, site, clock, outcome, next_succeeds)


def failures(level, trials):
    """The trials that break a promise of the level."""
    return [
        trial
        for trial in trials
        if not trial.next_succeeds or (level == "high" and trial.outcome == "escaped")
    ]


def _run(run):
    level, curve = run
    campaign = Campaign(level, curve=curve)
    return [campaign.trial(number) for number in range(TRIALS[curve])]


def main():
    """Prints the table of docs/security.md, and each trial that breaks a promise."""
    print(f"| Curve | Level | Operation | {' | '.join(OUTCOMES)} | next request failed |")
    runs, broken = [(level, curve) for curve in TRIALS for level in LEVELS], []
    with ProcessPoolExecutor() as pool:
        for (level, curve), trials in zip(runs, pool.map(_run, runs), strict=True):
            broken += failures(level, trials)
            for operation in OPERATIONS:
                own = [trial for trial in trials if trial.operation == operation]
                counts = [sum(trial.outcome == outcome for trial in own) for outcome in OUTCOMES]
                counts.append(sum(not trial.next_succeeds for trial in own))
                print(f"| {curve} | `{level}` | {operation} | {' | '.join(map(str, counts))} |")
    print(*broken, sep="\n")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
