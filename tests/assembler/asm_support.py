"""What the assembler's tests share."""

import random

from eccop_asm import assemble
from eccop_asm.model import Model
from eccop_isa.builds import Build, r_bits
from eccop_isa.instructions import WORDS

BUILD = Build.parse("288-balanced")
P = 2**256 - 2**224 + 2**192 + 2**96 - 1
R = 1 << r_bits(256)
RETURN = WORDS["return"].match


def call(address):
    return WORDS["call"].encode(immediate=address)


def fresh_model(rng=None):
    """Both AUs hold P; registers, flags and the first table entries are random."""
    rng = rng or random.Random(1)
    model = Model(BUILD)
    model.length, model.moduli[:] = 256, [P, P]
    model.registers[2:] = [rng.randrange(P) for _ in model.registers[2:]]
    model.table[:32] = [rng.randrange(P) for _ in range(32)]
    model.flags[:] = [rng.getrandbits(1) for _ in model.flags]
    return model


def run(source, model=None, error=None):
    """Calls the source, as `eccop run` does, and expects the core to stop with `error`."""
    model, program = model or fresh_model(), assemble(source)
    model.load([*program.words, RETURN], program.origin)
    model.push(call(program.origin))
    assert (model.error and model.error.cause) == error
    return model
