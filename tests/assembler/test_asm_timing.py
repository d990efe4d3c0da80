"""The checker's cycle counts against the RTL's counter, and the quality of schedules."""

import random
from itertools import product

import pytest
from asm_support import BUILD
from rtl_core import BUILDS, Core

from eccop_asm import assemble
from eccop_asm.check import Checker
from eccop_asm.timing import product_latency

SET_UP = "modulus au1, r1\nmodulus au2, r1\nseed r1\n"


def predicted(source, build=BUILD):
    return Checker(assemble(source), build).check().results[0].cycles[0]


def random_statement(rng, build, depth=0):
    def r():
        return f"r{rng.randrange(2, 9)}"

    def half():
        operands = f"{rng.choice([r(), 'z1', 'z2'])}, {r()}"
        return rng.choice([f"montmul {operands}", f"modadd {operands}", f"store {r()}", "nop"])

    au = rng.choice(["au1", "au2"])
    if depth < 2 and rng.random() < 0.1:
        body = [random_statement(rng, build, depth + 1) for _ in range(rng.randrange(6))]
        return "\n".join([f"set i1, {rng.randrange(4)}", "loop i1", *body, "next"])
    if rng.random() < 0.08:
        rare = ["mullo r2, r3, r4", "mulhi r2, r3, r4", "random r5", "wipe r50\nseed r2"]
        rare += [f"divm {au}, {r()}, {r()}, {r()}"] * 2
        rare.append(f"reset\n{SET_UP}")
        return rng.choice([*rare, f"length {rng.randrange(64, 289)}", "nop | load r1, m"])
    if "448" in build.options and rng.random() < 0.3:
        return f"mul448 {r()}, {r()}, {r()}"
    return rng.choice(
        [f"mulm {au}, {r()}, {r()}, {r()}"] * 3
        + [f"subm {au}, {r()}, {r()}, {r()}", f"{half()} | {half()}", f"less f0, {r()}, {r()}"]
        + [f"select {r()}, f0, {r()}, {r()}", f"bit f1, {r()}, {r()}, i0", "set i0, i0 + 100"]
        + [f"put 3, {r()}", f"pick {r()}, 2, 1, {r()}", "logic f0, 6, f0, f1", "call leaf"]
    )


@pytest.mark.slow
@pytest.mark.parametrize("build", BUILDS)
def test_predicted_cycles_are_the_rtls_on_random_programs(build):
    rng, errors = random.Random(build), []
    with Core(build) as core:
        for _ in range(60):
            lines = [random_statement(rng, core.build) for _ in range(rng.randrange(1, 120))]
            source = SET_UP + "\n".join(lines) + "\nroutine leaf\naddw r2, r2, r3\nend"
            core.command("stop")
            measured = core.call(*assemble(source).words)
            assert core.cause == "none"
            errors.append(predicted(source, core.build) - measured)
    assert not any(errors)


@pytest.mark.slow
def test_a_word_that_drains_is_counted_right_behind_a_gap_in_the_waiting_line():
    """`set` never leaves the sequencer, so it makes a gap, which stays while `length` waits."""
    with Core(BUILD.name) as core:
        for before, after in product(range(4), repeat=2):
            gaps = "set i0, 1\n" * before, "set i0, 1\n" * after
            source = "put 1, r1\n{}length 256\n{}modulus au2, r1".format(*gaps)
            assert predicted(source) == core.call(*assemble(source).words), source


@pytest.mark.slow
def test_each_word_of_the_sequencer_is_counted_right_with_no_arithmetic_to_hide_behind():
    words = ["set i0, 1", "sum i0, i0, i1", "difference i0, i0, i1", "length 256", "call leaf"]
    with Core(BUILD.name) as core:
        for text in (*words, "repeat 2\nnext", "loop i1\nnext"):
            source = f"{text}\n" * 3 + "routine leaf\nend"
            assert predicted(source) == core.call(*assemble(source).words), text


def per_pass(body, tune=256):
    source = f"scratch r30..r63\ntune {tune}\nlength {tune}\nrepeat {{}}\n{body}\nnext"
    return (predicted(source.format(20)) - predicted(source.format(10))) / 10


def test_independent_products_keep_both_lanes_full():
    assert per_pass("\n".join(f"r{n} = r{n} * r{n} * r{n}" for n in range(2, 10))) == 16 * 16 / 2


def test_the_critical_path_goes_first():
    side = "\n".join(f"r{n} = r{n} * r{n}" for n in range(3, 7))
    assert per_pass(f"{side}\nr2 = r2 * r2 * r9 * r9 * r9") <= 4 * product_latency(16) + 2


def test_the_same_source_gives_the_same_words():
    source = "scratch r30..r33\n" + "\n".join(
        f"r{n} = (r{n} + r{n + 1}) * (r{n + 2} * r{n + 3} - r2)" for n in range(2, 12)
    )
    assert len({assemble(source).words for _ in range(3)}) == 1
