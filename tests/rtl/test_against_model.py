"""The RTL against the Python model, on random and malformed programs, at several clock ratios."""

import random
from collections import Counter

import pytest
import random_programs
from model_pair import PERIODS, Pair, reveal_flags_and_z, run_random_programs
from random_programs import ZERO
from rtl_core import BUILDS, Core, word

from eccop_asm.model import Runaway
from eccop_isa.instructions import ERRORS, MACHINE


@pytest.fixture
def pair():
    with Core(BUILDS[0]) as core:
        yield Pair(core)


@pytest.mark.slow
def test_random_programs(pair):
    run_random_programs(pair, 0, 30)


@pytest.mark.slow
@pytest.mark.parametrize("build", BUILDS[1:])
def test_random_programs_on_other_builds(build):
    with Core(build, seed=3) as core:
        run_random_programs(Pair(core), build, 15)


@pytest.mark.slow
def test_malformed_programs(pair):
    rng, causes = random.Random(1), Counter()
    for number in range(200):
        pair.core.set_periods(*PERIODS[number % len(PERIODS)])
        pair.fill(rng, range(2, 10))
        memory, pushed = random_programs.program(rng, pair.core.build)
        for _ in range(3):
            random_programs.damage(rng, rng.choice([memory, memory, pushed]))
        pair.load(memory)
        try:
            causes[pair.run(pushed)] += 1
            pair.command("stop")
        except Runaway:
            pair.command("wipe")
    assert causes.keys() >= {"none", "undefined", "read_only", "nesting", "length_range"}, causes


LAST = MACHINE.program_words - 1
MARK = word("addw", d=5, a=5, b=1)
STOPS = [
    ("program_parity", [MARK]),
    ("undefined", [0x70000000]),
    ("undefined", [0x60041530]),  # the first half is good, and must not run
    ("undefined", [0x50240000]),
    ("undefined", [0x12230000]),
    ("undefined", [0x6000E000]),
    ("undefined", [word("repeat", immediate=0)]),
    ("undefined", [word("addw", d=4) | 1 << 15]),
    ("read_only", [0x60046001]),
    ("read_only", [word("wipe", d=1)]),
    ("read_only", [word("random", d=0)]),
    ("nesting", [word("next")]),
    ("nesting", [word("repeat", immediate=2), word("return")]),
    ("stack_overflow", [word("call")]),
    ("stack_overflow", [word("repeat", immediate=1)] * MACHINE.stack_depth),
    ("program_range", [word("call", immediate=LAST)]),
    ("program_range", [word("call", immediate=LAST - 1)]),
    ("table_range", [word("set", source=ZERO, immediate=384), word("put", source=0, a=1)]),
    ("table_range", [word("set", source=ZERO, immediate=383), word("pick", d=4, entry=1)]),
    ("length_range", [word("length", source=ZERO, immediate=63)]),
    ("length_range", [word("length", source=13, immediate=1)]),
    ("even_modulus", [word("mulm", d=4, a=1, b=1)]),
    ("even_modulus", [word("addw", d=6, a=1, b=1), 0x00005062, 0x60041011]),
    ("even_modulus", [word("modulus", a=1), 0xF0000000, word("mulm", d=4, a=1, b=1)]),
    ("even_modulus", [word("divm", d=4, a=1, b=1)]),
    ("unseeded", [word("seed"), word("wipe", d=60), word("random", d=4)]),
]


def test_every_cause_has_a_case():
    assert {cause for cause, _ in STOPS} == ERRORS.keys() - {"none", "data_parity"}


@pytest.mark.parametrize(("cause", "words"), STOPS)
def test_an_error_stops_after_the_earlier_words_and_before_the_later(pair, cause, words):
    pair.load([word("loop", source=ZERO, immediate=4095), MARK], LAST - 1)
    pair.load([MARK, *words] + ([] if cause == "program_parity" else [MARK, word("return")]))
    assert pair.run([0x40114011, word("call"), MARK]) == cause
    pair.command("stop")
    assert pair.run([MARK, *reveal_flags_and_z()]) == "none"


@pytest.mark.parametrize("name", ["return", "next", "repeat", "loop"])
def test_loops_and_returns_are_refused_in_the_fifo(pair, name):
    assert pair.run([word(name) | (name == "repeat"), MARK]) == "nesting"


def test_the_last_table_entry_and_program_word_can_be_used(pair):
    pair.load([word("put", source=0, a=1), word("pick", d=4), word("return")], LAST - 2)
    last_entry = word("set", source=ZERO, immediate=MACHINE.table_entries - 1)
    assert pair.run([last_entry, word("call", immediate=LAST - 2)]) == "none"
    assert pair.core[4] == pair.core.entry(MACHINE.table_entries - 1) == 1


def test_every_operand_length_gives_its_r(pair):
    for length in range(MACHINE.min_length, pair.core.width + 1):
        pair.core.push(word("length", source=ZERO, immediate=length))
        assert pair.core.r == 1 << 17 * (length // 17 + 1)


def test_the_comparison_catches_a_planted_difference(pair):
    pair.core.load([word("addw", d=9, a=1, b=1), word("return")])
    pair.model.load([word("subw", d=9, a=1, b=1), word("return")])
    with pytest.raises(AssertionError):
        pair.run([word("call")])
