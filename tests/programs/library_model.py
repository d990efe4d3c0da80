"""The library on the instruction model, which shows the values inside a routine."""

import copy
from itertools import count

from program_curves import with_generator
from program_support import program

from eccop_asm.model import Model
from eccop_isa.instructions import MACHINE, WORDS

# Short, so that the model is quick. Its multipliers are almost never 0 mod p.
CURVE = with_generator("short", 2**31 - 589, 0, 2, 2147403283, 1)


class LibraryModel(Model):
    """Its routines, registers and counters go by name."""

    def __init__(self, build="192-balanced", library=None):
        super().__init__(build)
        self.library = library or program("library.s")
        self.load(self.library.words, self.library.origin)

    def __getitem__(self, name):
        return self.registers[self.library.registers[name]]

    def set(self, **values):
        for name, value in values.items():
            if name in self.library.counters:
                self.counters[self.library.counters[name]] = value
            else:
                self.registers[self.library.registers[name]] = value

    def call_word(self, routine):
        return WORDS["call"].encode(immediate=self.library.routines[routine].address)

    def call(self, *routines):
        for routine in routines:
            self.push(self.call_word(routine))

    def take_curve(self, **values):
        """Sets the `values`, and then CURVE up in its slot, without the combs."""
        self.length = MACHINE.min_length
        self.set(**{name: getattr(CURVE, name) for name in ("p", "a", "b", "gx", "gy", "n")})
        self.set(**{"order_bits": 31, "blind_bits": 64, "is_long": 1} | values)
        self.call("derive_constants", "save_constants")

    def after_each_flip(self, routine):
        """A copy for each run of the routine in which one word's flag comes out wrong."""
        flags = []
        self._fork(routine, lambda _, at, flag: flags.append((at, flag)))
        assert flags
        for wrong in flags:

            def flip(model, at, flag, wrong=wrong):
                model.flags[flag] ^= (at, flag) == wrong

            yield self._fork(routine, flip)

    def _fork(self, routine, on_flag):
        """Runs it on a copy, and tells `on_flag` of each flag that is written, with its step."""
        model, steps = copy.copy(self), count()
        for name, state in vars(self).items():
            if isinstance(state, list):
                setattr(model, name, state.copy())

        def trace(step):
            at = next(steps)
            for name in step.written:
                if name[0] == "f":
                    on_flag(model, at, int(name[1:]))

        model.trace = trace
        model.call(routine)
        return model
