"""Runs the same words on the RTL and on the Python model, and compares them."""

import random

import random_programs
from random_programs import MODULI, TABLE_USED
from rtl_core import word

from eccop_asm.model import Model
from eccop_isa.instructions import MACHINE

# (bus, core), in picoseconds.
PERIODS = [(10_000, 3_700), (10_000, 10_000), (3_100, 17_300), (41_000, 2_900), (5_003, 4_999)]
WATCHED_ENTRIES = [*range(6), *range(63, 67)]
assert max(WATCHED_ENTRIES) < TABLE_USED


def reveal_flags_and_z():
    """Words that copy the state which the host cannot read into registers."""
    words = [0x600E600F, word("addw", d=13)]
    for flag in range(MACHINE.flags):
        words += [word("addw", d=13, a=13, b=13), word("select", d=12, condition=flag, a=1)]
        words += [word("addw", d=13, a=13, b=12)]
    return words


class Pair:
    """A core and a model that are given the same."""

    def __init__(self, core):
        self.core, self.model = core, Model(core.build, step_limit=20_000)

    def fill(self, rng, registers):
        for register in registers:
            value = random_programs.number(rng, self.core.width) | (register in MODULI)
            self.core[register] = self.model.registers[register] = value

    def load(self, words, origin=0):
        self.core.load(words, origin)
        self.model.load(words, origin)

    def run(self, words):
        """Runs the words on both, compares all that they may change, and returns the cause."""
        for value in words:
            if self.model.error is None:
                self.model.push(value)
        self.core.push(*words)
        core, model, error = self.core, self.model, self.model.error
        assert core.cause == (error.cause if error else "none")
        if error:
            assert core.get("error", "in_program") == error.in_program
            assert core.get("error", "address") == error.address
        else:
            assert (core.get("length", "bits"), core.r) == (model.length, 1 << model.r_bits)
        assert [core[r] for r in range(MACHINE.registers)] == model.registers
        assert [core.entry(e) for e in WATCHED_ENTRIES] == [model.table[e] for e in WATCHED_ENTRIES]
        return core.cause

    def command(self, name):
        self.core.command(name)
        getattr(self.model, name)()


def run_random_programs(pair, seed, count):
    rng = random.Random(seed)
    for number in range(count):
        pair.core.set_periods(*PERIODS[number % len(PERIODS)])
        pair.fill(rng, range(2, MACHINE.registers if number == 0 else 10))
        memory, pushed = random_programs.program(rng, pair.core.build)
        pair.load(memory)
        assert pair.run([*pushed, *reveal_flags_and_z()]) == "none"
