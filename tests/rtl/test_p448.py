"""The Curve448 multiplier: its modules alone, and the `mul448` word on the core."""

import random
import subprocess
from pathlib import Path

import pytest
from rtl_core import Core, word

from eccop_isa.builds import DEFAULT_BUILD, MUL448_LATENCY, MUL_SPACING, OPTIONS
from eccop_isa.registers import REGISTERS
from eccop_sim import rtl_sources
from eccop_sim.cache import cached
from eccop_sim.tools import verilate

PHI = 2**224
P = PHI**2 - PHI - 1
BENCH = Path(__file__).with_name("p448_bench.sv")


@pytest.fixture(scope="module")
def bench():
    sources = [s for s in rtl_sources() if s.parent.name == "p448" or s.stem.endswith("_pkg")]
    sources.append(BENCH)
    options = ["--binary", "-Wno-fatal", "--top-module", BENCH.stem, "-o", "bench"]
    # These make it quick to compile.
    options += ["--unroll-count", "1", "--output-split", "0", "--output-split-cfuncs", "1000"]
    options += ["-MAKEFLAGS", "OPT_FAST=-O1 OPT_GLOBAL=-O0"]

    def build(folder):
        verilate([*options, "--Mdir", folder, *sources])

    program = cached("p448-bench", [*options, *sources], build) / "bench"
    return subprocess.run([program], capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def core():
    with Core(DEFAULT_BUILD) as core:
        yield core


def products(core, pairs):
    results = []
    for core[2], core[3] in pairs:
        core.push(word("mul448", d=4, a=2, b=3))
        results.append(core[4])
    return results


@pytest.mark.slow
@pytest.mark.parametrize(("bits", "dsps"), [(192, 60), (224, 88), (384, 216)])
def test_the_tiling_has_the_papers_count_and_multiplies(bench, bits, dsps):
    assert f"{bits} bits: {dsps} DSPs, 3000 of 3000 right" in bench


@pytest.mark.slow
def test_every_product_modulo_a_small_prime_of_the_same_shape(bench):
    assert f"modulo 991: {2**20} of {2**20} right" in bench


@pytest.mark.parametrize("centre", [0, PHI, 2 * PHI, P - PHI, P // 2])
@pytest.mark.slow
def test_chosen_results_where_a_carry_could_be_lost(core, centre):
    rng = random.Random(centre)
    offsets = [*range(-20, 21), *(rng.randrange(-(2**40), 2**40) for _ in range(60))]
    wanted = [(centre + offset) % P for offset in offsets]
    factors = [rng.choice([rng.randrange(1, P), P - rng.randrange(1, 99)]) for _ in wanted]
    pairs = [(a, result * pow(a, -1, P) % P) for a, result in zip(factors, wanted, strict=True)]
    assert products(core, pairs) == wanted


@pytest.mark.slow
def test_extreme_and_unreduced_operands(core):
    """Among them (p - 1)·(p - 2^224 - 1) and (p - 1)², which the paper's algorithm gets wrong."""
    values = [0, 1, PHI - 1, PHI, PHI + 1, P - PHI - 1, P - 1, P, P + 1, PHI**2 - PHI, PHI**2 - 1]
    values += [PHI**2 // 3, PHI**2 // (2**48 + 1), PHI**2 // (2**24 + 1)]
    pairs = [(a, b) for a in values for b in values]
    assert products(core, pairs) == [a * b % P for a, b in pairs]


def test_bits_above_448_and_the_modulus_are_ignored(core):
    core[5] = 1000003
    core.push(word("modulus", a=5))
    assert products(core, [(7 * PHI**2 + P - 2, PHI**2 + 3)]) == [P - 6]


def test_sums_between_p_and_the_next_power_of_two_are_reduced(core):
    core[5] = P
    core.push(word("modulus", a=5))
    for total in (P - 1, P, P + 1, PHI**2 - 1, PHI**2, 2 * P - 2):
        core[2], core[3] = total // 2, total - total // 2
        core.push(word("addm", d=4, a=2, b=3), word("subm", d=6, a=0, b=4))
        assert (core[4], core[6]) == (total % P, -total % P)


def test_latency_and_rate(core):
    def extra(words):
        return core.call(*words * 2) - core.call(*words)

    assert extra([word("mul448", d=4, a=4, b=4)] * 10) == 10 * MUL448_LATENCY
    # Each product's final subtraction falls between two starts.
    independent = [word("mul448", d=4 + n, a=2, b=3) for n in range(12)]
    assert extra(independent) == 12 * MUL_SPACING


def test_a_stop_in_mid_product_leaves_nothing_for_the_next(core):
    core.load([word("repeat", immediate=999), word("mul448", d=4, a=2, b=3), word("next")])
    for clocks in range(60, 75):
        core[2], core[3], core[5] = P - 1, P - 2, 1000003
        core.write(REGISTERS["opcode"].offset, word("call"))
        core.run(clocks)
        core.command("stop")
        core.push(word("modulus", a=5), word("mulm", d=6, a=1, b=1))
        assert core[6] == pow(core.r, -1, 1000003)
        assert products(core, [(2, 3)]) == [6]


def test_the_build_register_tells_whether_the_word_exists(core):
    assert core.get("build", "curve448") == 1
    assert REGISTERS["build"].fields["curve448"].low == 16 + OPTIONS["448"]["feature"]
    with Core("288-balanced") as plain:
        plain.push(word("mul448", d=4, a=2, b=3))
        assert (plain.get("build", "curve448"), plain.cause) == (0, "undefined")
