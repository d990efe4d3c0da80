"""The fault campaign. `make faults` runs it, and fails if a trial breaks a promise."""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from random import Random

import figures
import verdicts
from campaign import OUTCOMES, Campaign
from probe import LEVELS, Probe, requests

TRIALS_A_KEY = 250  # the more share a request, the more of their runs the memo knows


@dataclass(frozen=True)
class Row:
    """`trials` is for each level. No wrong answer may escape at the levels in `promised`."""

    draw: object
    trials: int
    promised: tuple[str, ...] = ("high",)
    new: bool = False


_SIGNING = ("standard", "high")
ROWS = {
    "Sign, deterministic": Row(requests.sign, 500, _SIGNING),
    "Sign, hedged": Row(requests.sign_hedged, 500),
    "Sign, hedged, entropy stuck": Row(requests.sign_stuck, 500, _SIGNING),
    "Sign, on a new curve": Row(requests.sign, 250, _SIGNING, new=True),
    "Generate a key": Row(requests.keygen, 500),
    "ECDH": Row(requests.derive, 500),
    "ECDH, on a new curve": Row(requests.derive, 250, new=True),
    "X25519": Row(requests.derive_x25519, 200),
    "X25519, entropy stuck": Row(requests.derive_x25519_stuck, 200),
    "X25519's public key": Row(requests.public_key_x25519, 200),
    "X448": Row(requests.derive_x448, 100),
    "Ed25519: sign": Row(requests.sign_ed25519, 250, _SIGNING),
    "Ed25519: sign, entropy stuck": Row(requests.sign_ed25519_stuck, 200, _SIGNING),
    "Ed25519: sign, on a new curve": Row(requests.sign_ed25519, 100, _SIGNING, new=True),
    "Ed25519: verify for another message": Row(requests.forge_ed25519_message, 200),
    "Ed25519: verify with S + n": Row(requests.forge_ed25519_large_s, 100),
    "Ed448: sign": Row(requests.sign_ed448, 100, _SIGNING),
    "Verify r = s = 1": Row(requests.forge_ones, 500),
    "Verify r = s = 1, on a new curve": Row(requests.forge_ones, 250, new=True),
    "Verify a signature with one wrong bit": Row(requests.forge_nearly, 500),
    "Validate a point off the curve": Row(requests.validate_off_curve, 250),
    "Validate a point outside the subgroup": Row(requests.validate_outside_subgroup, 250),
    "ECDH with a point off the curve": Row(requests.derive_off_curve, 250),
    "ECDH with a point outside the subgroup": Row(requests.derive_outside_subgroup, 250),
}
# A right request and a wrong one, for `verdicts.sweep`.
SWEEPS = {
    "r = s = 1": (requests.verify, requests.forge_ones),
    "a point off the curve": (requests.validate, requests.validate_off_curve),
    "a point outside the subgroup": (
        partial(requests.validate, curve=requests.WITH_COFACTOR),
        requests.validate_outside_subgroup,
    ),
    "Ed25519, for another message": (requests.verify_ed25519, requests.forge_ed25519_message),
}

shared_probe = cache(Probe)


def build_of(draw):
    return draw(Random(0)).build


def failures(trials, may_escape=False):
    """The trials that break a promise."""
    return [t for t in trials if not t.next_succeeds or (t.outcome == "escaped" and not may_escape)]


def sample(name, level, seed, count):
    row = ROWS[name]
    campaign = Campaign(shared_probe(build_of(row.draw)), row.draw, level, seed, row.new)
    return [campaign.trial(number) for number in range(count)]


def sweep(name, level):
    right, wrong = SWEEPS[name]
    campaign = Campaign(shared_probe(build_of(wrong)), wrong, level)
    return list(verdicts.sweep(campaign, right, wrong))


def _run(job):
    function, *arguments = job
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def _jobs(share):
    for level in LEVELS:
        for name, row in ROWS.items():
            count = max(1, round(share * row.trials))
            for seed, first in enumerate(range(0, count, TRIALS_A_KEY)):
                yield sample, name, level, seed, min(TRIALS_A_KEY, count - first)
        yield from ((sweep, name, level) for name in SWEEPS)


def _escapes(trials):
    return sum(trial.outcome == "escaped" for trial in trials)


def _figures(results, seconds):
    def by_level(level):
        trials = [trial for name in ROWS for trial in results[name, level]]
        outcomes = Counter(trial.outcome for trial in trials)
        failed = sum(not trial.next_succeeds for trial in trials)
        return f"`{level}`", len(trials), *(outcomes[outcome] for outcome in OUTCOMES), failed

    def by_request(name):
        escapes = (_escapes(results[name, level]) for level in LEVELS)
        return name, len(results[name, "high"]), *escapes

    def swept(name):
        runs = (results[name, level] for level in LEVELS)
        return name, *(f"{_escapes(trials):,} of {len(trials):,}" for trials in runs)

    levels = [f"`{level}`" for level in LEVELS]
    escapes = [f"Escaped at {levels[0]}", *(f"at {level}" for level in levels[1:])]
    return (
        figures.table(["Level", "Trials", *OUTCOMES, "next request failed"], map(by_level, LEVELS)),
        figures.table(["Request", "Trials a level", *escapes], map(by_request, ROWS)),
        figures.table(["Sweep of the verdict on", *escapes], map(swept, SWEEPS)),
        f"Together they take {seconds / 60:.0f} CPU-minutes.",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="scales the number of trials")
    parser.add_argument("--only", default="", help="the rows with this text")
    options, results, broken, seconds = parser.parse_args(), {}, [], 0
    jobs = [job for job in _jobs(options.share) if options.only in job[1]]
    if not jobs:
        parser.error(f"no row's name has {options.only!r}")
    with ProcessPoolExecutor() as pool:
        for job, (trials, spent) in zip(jobs, pool.map(_run, jobs), strict=True):
            _, name, level, *seed = job
            results.setdefault((name, level), []).extend(trials)
            seconds += spent
            outcomes = dict(Counter(trial.outcome for trial in trials))
            print(f"{name} at {level}: {outcomes} in {spent:.0f} s", flush=True)
            for trial in failures(trials, name in ROWS and level not in ROWS[name].promised):
                broken.append(f"{name} at {level}, seed {seed[:1]}: {trial}")
    if options == parser.parse_args([]):  # the page has only the whole campaign
        figures.write("faults", *_figures(results, seconds))
    sys.exit("\n".join(broken) or 0)


if __name__ == "__main__":
    main()
