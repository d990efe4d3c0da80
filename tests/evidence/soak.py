"""A long mix of operations, curve swaps, bad requests and resets on one board. `make soak` runs it.

A reset may cost the operation that it interrupts a BoardError, but never gives a wrong answer or
blames the request, and the same operation must then succeed.
"""

import argparse
import contextlib
import ctypes
import gc
import mmap
import random
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import figures
import soak_operations as operations
from host_support import openssl_curve
from tqdm import trange

import eccop
from eccop.link.streams import ProcessStream
from eccop_sim.boards import SERVER
from eccop_sim.firmware import application_parts, own_part
from eccop_sim.host import HOST, SANITIZED, link
from eccop_sim.model import Model
from eccop_sim.tree import NATIVE

HERE = Path(__file__).parent
PLANTED = HERE / "soak_planted.c"

LEVELS = {"none": 18, "standard": 8, "high": 1}
RESETS = {"core": 4, "board": 1}  # in the order of soak_board.c's targets
RESET_DELAY_BITS = 15
WARM_UP = 1 / 4  # of the operations, before memory must be flat
GROWTH_KIB = {"board": 64, "client": 1024}


@dataclass(frozen=True)
class Mix:
    """A build, its share of the operations, and its curves with their weights."""

    build: str
    share: float
    curves: dict[str, float]
    reset_chance: float = 1 / 10
    swap_chance: float = 1 / 8


# Short curves and narrow builds weigh most, since they are simulated so much sooner. OpenSSL's
# secp112r2 has a cofactor and is weak, and the board validates it at each swap.
MIXES = [
    Mix(
        "192-balanced",
        0.948,
        {"brainpoolP160r1": 40, "brainpoolP160t1": 30, "P-192": 4, "secp112r2": 1},
        reset_chance=1 / 30,
    ),
    Mix(
        "288-balanced",
        0.04,
        {"P-224": 1, "P-256": 2, "secp256k1": 1, "brainpoolP256r1": 1}
        | {"X25519": 1, "Ed25519": 2},
    ),
    Mix(
        "544-balanced+448",
        0.012,
        {"P-384": 1, "brainpoolP512r1": 1, "P-521": 1, "X448": 1, "Ed448": 2},
        swap_chance=1 / 4,
    ),
]


class Plan(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint32) for name in ("process", "target", "delay")]


def _programs(build, sanitize, planted):
    """The board, and the firmware that it loads."""
    target = SANITIZED if sanitize else HOST
    board = own_part("soak-board", [HERE / "soak_board.c", NATIVE / "board.c"])
    parts, wraps = application_parts("server", SERVER), ["board_platform"]
    if planted:
        parts.append(own_part("soak-planted", [PLANTED]))
        wraps += re.findall(r"__wrap_(\w+)", PLANTED.read_text())
    flags = ["-shared", *(f"-Wl,--wrap={name}" for name in wraps)]
    return (
        link(
            "soak-board", target, [board], Model.of(build), "-rdynamic", "-Wl,--no-as-needed,-ldl"
        ),
        link("soak-firmware", target, parts, None, *flags),
    )


@contextlib.contextmanager
def resettable_board(build, seed, sanitize=False, fault=None):
    """A Board and its Plan. Even the seeds that the client sends follow from `seed`."""
    program, firmware = _programs(build, sanitize, fault is not None)
    with (
        tempfile.NamedTemporaryFile() as file,
        mock.patch("secrets.token_bytes", random.Random(seed).randbytes),
    ):
        file.truncate(ctypes.sizeof(Plan))
        plan = Plan.from_buffer(mmap.mmap(file.fileno(), 0))
        settings = [f"SOAK_PLAN={file.name}", f"SOAK_FIRMWARE={firmware}", f"SOAK_FAULT={fault}"]
        stream = ProcessStream("soak", ["env", *settings, program])
        with eccop.Board(stream, timeout=600, allow_weak=True, slowdown=10_000) as board:
            yield board, plan


def _pick(rng, weights):
    return rng.choices(list(weights), list(weights.values()))[0]


def _curve(name):
    try:
        return eccop.named_curve(name)
    except eccop.InputError:
        return openssl_curve(name)


def _memory_kib(plan):
    """The resident memory that no file backs: heap, stack and variables."""
    gc.collect()
    return {
        name: int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1])
        for name, process in [("board", plan.process), ("client", "self")]
    }


@dataclass
class Tally:
    operations: Counter = field(default_factory=Counter)
    curves: Counter = field(default_factory=Counter)
    events: Counter = field(default_factory=Counter)
    warm_kib: dict = field(default_factory=dict)
    final_kib: dict = field(default_factory=dict)

    def growth(self, process):
        return self.final_kib[process] - self.warm_kib[process]

    @property
    def grown(self):
        """The processes whose memory is not flat."""
        return [name for name, limit in GROWTH_KIB.items() if self.growth(name) > limit]

    def __str__(self):
        memory = {name: f"{kib} to {self.final_kib[name]}" for name, kib in self.warm_kib.items()}
        rows = {"operations": self.operations, "curves": self.curves, "events": self.events}
        rows["memory, KiB"] = memory
        return "\n".join(
            f"{title}: " + ", ".join(f"{name} {value}" for name, value in sorted(row.items()))
            for title, row in rows.items()
        )


def interrupt(action, plan, target, delay):
    """Runs `action` with a reset armed. Returns the outcome, or None if the reset never came."""
    plan.delay, plan.target = delay, 1 + list(RESETS).index(target)
    try:
        action()
    except eccop.BoardError:
        if plan.target:
            raise
        action()
        return "failed, then right"
    came, plan.target = not plan.target, 0
    return "right" if came else None


def soak(mix, count, seed, quiet=True, **options):
    rng, tally = random.Random(seed), Tally()
    curves = {_curve(name): weight for name, weight in mix.curves.items()}
    curve = _pick(rng, curves)
    with resettable_board(mix.build, seed, **options) as (board, plan):
        for step in trange(count, disable=quiet, mininterval=5, leave=False):
            if step == int(count * WARM_UP):
                tally.warm_kib = _memory_kib(plan)
            if rng.random() < mix.swap_chance:
                curve, last = _pick(rng, curves), curve
                tally.events["curve swaps"] += curve != last
            board.protection = _pick(rng, LEVELS)
            operation, inputs = _pick(rng, operations.weights(board, curve)), rng.getrandbits(64)

            def action(operation=operation, curve=curve, inputs=inputs):
                operation(board, curve, random.Random(inputs))

            try:
                if rng.random() < mix.reset_chance:
                    target, delay = _pick(rng, RESETS), int(2 ** rng.uniform(3, RESET_DELAY_BITS))
                    if outcome := interrupt(action, plan, target, delay):
                        tally.events[f"{target} resets ({outcome})"] += 1
                else:
                    action()
            except Exception as error:
                where = f"{operation.__name__} on {curve.name} at {board.protection}"
                error.add_note(f"{mix.build}, seed {seed}, step {step}: {where}")
                raise
            tally.operations[operation.__name__] += 1
            tally.curves[curve.name] += 1
            tally.events[f"level {board.protection}"] += 1
            tally.events["bad requests"] += operation in operations.BAD_REQUESTS
        tally.final_kib = _memory_kib(plan)
    return tally


def _figures(tallies):
    """A wrong answer ends the soak, so there is nothing to count of those."""

    def column(tally):
        events = tally.events
        return {
            "Curves": ", ".join(sorted(tally.curves)),
            "Operations, all answered rightly": tally.operations.total(),
            **{f"at `{level}`": events[f"level {level}"] for level in LEVELS},
            "Bad requests among them": events["bad requests"],
            "Curve swaps": events["curve swaps"],
            **{
                f"Resets of the {target}": sum(
                    count for name, count in events.items() if name.startswith(f"{target} resets")
                )
                for target in RESETS
            },
            **{f"Growth of the {name}, KiB": tally.growth(name) for name in GROWTH_KIB},
        }

    columns = [column(tally) for tally in tallies.values()]
    rows = [(title, *(cells[title] for cells in columns)) for title in columns[0]]
    return figures.table(["Build", *(f"`{build}`" for build in tallies)], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--operations", type=int, default=10_000)
    parser.add_argument("--build", choices=[mix.build for mix in MIXES], help="only its share")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sanitize", action="store_true", help="under ASan and UBSan")
    options, tallies = parser.parse_args(), {}
    for mix in MIXES:
        if options.build not in (None, mix.build):
            continue
        count, start = max(1, round(mix.share * options.operations)), time.monotonic()
        tally = tallies[mix.build] = soak(
            mix, count, options.seed, quiet=False, sanitize=options.sanitize
        )
        print(f"{mix.build}: {count} operations in {time.monotonic() - start:.0f} s", flush=True)
        print(tally, flush=True)
        if tally.grown and not options.sanitize:  # ASan holds freed memory back
            raise SystemExit(f"memory grew in: {', '.join(tally.grown)}")
    if options == parser.parse_args([]):  # the page has only the standard run
        figures.write("soak", _figures(tallies))


if __name__ == "__main__":
    main()
