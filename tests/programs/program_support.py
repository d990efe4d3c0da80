"""What the tests of the assembly programs share."""

from contextlib import contextmanager
from functools import cache

import pytest

from eccop import EccopError
from eccop.programs import PROGRAMS
from eccop_asm import assemble_file

LEVELS = ("none", "standard", "high")


@cache
def program(name):
    return assemble_file(PROGRAMS / name, [PROGRAMS])


def each(curves):
    return pytest.mark.parametrize("curve", curves, ids=lambda curve: curve.name)


@contextmanager
def refused(status):
    """The board itself must refuse, with this status."""
    with pytest.raises(EccopError) as caught:
        yield
    assert caught.value.status == status


class Session:
    """A program on the RTL, with its registers and routines by name."""

    def __init__(self, core, source):
        self.core, self.program = core, program(source)
        if self.program.origin == 0:
            core.load(self.program.words)

    def call(self, routine, *outputs, **inputs):
        """`routine` is a routine's name, or that of a constant for an entry of the library."""
        for name, value in inputs.items():
            self.core[self.program.registers[name]] = value
        address = self.program.constants.get(routine) or self.program.routines[routine].address
        self.core.call(address)
        return tuple(self.core[self.program.registers[name]] for name in outputs)


class Library(Session):
    """Takes and gives plain numbers and affine points."""

    def __init__(self, core, curve):
        super().__init__(core, "library.s")
        self.p, self.r = curve.p, 1 << core.r_bits

    def form(self, names, point):
        """Scaled, so that z is not 1."""
        coordinates = (*point, 1) if point else (0, 1, 0)
        scale = self.r * (2 if len(names) == 3 else 1)
        return {name: c * scale % self.p for name, c in zip(names, coordinates, strict=False)}

    def point(self, entry, **inputs):
        x, y, z = self.call(entry, "x", "y", "z", **inputs)
        assert z or (y and not x)
        return (x * pow(z, -1, self.p) % self.p, y * pow(z, -1, self.p) % self.p) if z else None
