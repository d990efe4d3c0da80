"""The datapath of the model, and the host's view of it."""

from collections.abc import Callable
from dataclasses import dataclass

from eccop_isa.builds import DEFAULT_BUILD, Build, digits
from eccop_isa.instructions import MACHINE

from ..decode import Operation, sets_modulus
from ..disassembler import disassemble_word
from ..places import CONSTANT_REGISTERS, COUNTER, FLAG, REGISTER, TABLE, Place, Z
from .arithmetic import (
    modular_difference,
    modular_quotient,
    modular_sum,
    montgomery_product,
    product_448,
)
from .sequencer import Fault, Sequencer, Stop, checked
from .trivium import Trivium


class Runaway(Exception):
    """One pushed word ran for more steps than the limit. `stop` recovers."""


@dataclass(frozen=True)
class Step:
    """A word that has run: its address (None in the FIFO), and the values that it wrote."""

    address: int | None
    word: int
    written: dict[str, int]

    def __str__(self) -> str:
        where = "fifo" if self.address is None else self.address
        values = "  ".join(f"{name} = {value:#x}" for name, value in self.written.items())
        return f"{where:>4}  {self.word:08x}  {disassemble_word(self.word):<34}  {values}".rstrip()


class Model(Sequencer):
    """The core as it is after a wipe. The host may assign to `registers` and `table`."""

    def __init__(
        self,
        build: Build | str = DEFAULT_BUILD,
        trace: Callable[[Step], None] | None = None,
        step_limit: int = 5_000_000,
    ) -> None:
        super().__init__(Build.parse(build) if isinstance(build, str) else build)
        self.trace = trace
        self.step_limit = step_limit
        self.registers = [0, 1] + [0] * (MACHINE.registers - CONSTANT_REGISTERS)
        self.table = [0] * MACHINE.table_entries
        self.flags = [0] * MACHINE.flags
        self.moduli = [0, 0]
        self.z = [0, 0]
        self.error: Fault | None = None
        self._generator: Trivium | None = None

    def push(self, word: int) -> None:
        """Runs a word from the FIFO, with any routine that it calls, unless there is an error."""
        if self.error:
            return
        try:
            for steps, current in enumerate(self.follow(word)):
                if steps == self.step_limit:
                    raise Runaway(f"still running after {steps} words, at address {self.address}")
                operations, z_before = checked(current, self.build.options), self.z.copy()
                for operation in operations:
                    self._execute(operation, z_before)
                if self.trace:
                    self.trace(Step(self.address, current, self._written(operations)))
        except Stop as stop:
            self.error = self.fault(stop)

    def stop(self) -> None:
        """The host's `stop`: only the registers, the table and the program memory stay."""
        self.restart()
        self._clear_from(MACHINE.registers)
        self.moduli[:] = 0, 0
        self.error = None

    def wipe(self) -> None:
        """The host's `wipe`: only the program memory stays."""
        self.stop()
        self._clear_from(CONSTANT_REGISTERS)
        self.table[:] = [0] * MACHINE.table_entries

    def _clear_from(self, register: int) -> None:
        self.registers[register:] = [0] * (MACHINE.registers - register)
        self.flags[:] = [0] * MACHINE.flags
        self.z[:] = 0, 0
        self._generator = None

    def _read(self, place: Place, z: list[int]) -> int:
        if place.kind == REGISTER:
            return self.registers[place.number]
        if place.kind == FLAG:
            return self.flags[place.number]
        return self.source(place.number) if place.kind == COUNTER else z[place.number - 1]

    def _execute(self, operation: Operation, z_before: list[int]) -> None:
        values = [self._read(place, z_before) for place in operation.reads]
        place = operation.writes
        if place is None or place.kind == COUNTER or operation.name == "wipe":
            self._act(operation, values)
            return
        result = self._compute(operation, values) % (1 << self.build.width)
        if place.kind == Z:
            self.z[place.number - 1] = result
        else:
            (self.flags if place.kind == FLAG else self.registers)[place.number] = result

    def _act(self, operation: Operation, values: list[int]) -> None:
        """An operation with no data result."""
        fields = operation.fields
        if sets_modulus(operation):
            self.moduli[fields["au"]] = values[0]
        elif operation.name == "reset":
            self.moduli[:] = self.z[:] = 0, 0
        elif operation.name == "put":
            self.table[self.entry(operation)] = self.registers[fields["a"]]
        elif operation.name == "seed":
            self._generator = Trivium(values[0])
        elif operation.name == "wipe":
            self._clear_from(fields["d"])
        else:
            self.control(operation)

    def _compute(self, operation: Operation, values: list[int]) -> int:
        fields, width = operation.fields, self.build.width
        m = self.moduli[fields.get("au", 0)]
        match operation.name, values:
            case "mulm" | "montmul" | "divm", _ if m % 2 == 0:
                raise Stop("even_modulus")
            case "divm", [a, b]:
                return modular_quotient(a, b, m, self.length)
            case "mulm" | "montmul", [a, b]:
                return montgomery_product(a, b, m, digits(self.length))
            case "mul448", [a, b]:
                return product_448(a, b)
            case "addm" | "modadd", [a, b]:
                return modular_sum(a, b, m)
            case "subm" | "modsub", [a, b]:
                return modular_difference(a, b, m)
            case "addw" | "add", [a, b]:
                return a + b
            case "subw", [a, b]:
                return a - b
            case "mullo", [a, b]:
                return a * b
            case "mulhi", [a, b]:
                return a * b >> width
            case "store", [z]:
                return z
            case "select", [condition, a, b]:
                return a if condition else b
            case "equal", [a, b]:
                return int(a == b)
            case "less", [a, b]:
                return int(a < b)
            case "logic", [fa, fb]:
                return fields["truth"] >> 2 * fa + fb & 1
            case "bit", [a, b, _]:
                return (a | b << width) >> self.index(fields["index"], fields["nudge"]) & 1
            case "pick", [_, b, *flags]:
                value = self.table[self.entry(operation)]
                wanted = all(flag == fields["entry"] >> i & 1 for i, flag in enumerate(flags))
                return value if wanted else b
            case "random", []:
                return self._random()
        raise NotImplementedError(operation.name)

    def _random(self) -> int:
        if self._generator is None:
            raise Stop("unseeded")
        bits = MACHINE.random_bits
        return sum(self._generator.word() << bits * i for i in range(self.random_words))

    def _written(self, operations: tuple[Operation, ...]) -> dict[str, int]:
        written = {}
        for operation in operations:
            if operation.writes:
                written[str(operation.writes)] = self._read(operation.writes, self.z)
            elif sets_modulus(operation):
                written[f"m{operation.fields['au'] + 1}"] = self.moduli[operation.fields["au"]]
            elif operation.name == "put":
                entry = self.entry(operation)
                written[str(Place(TABLE, entry))] = self.table[entry]
            elif operation.name == "length":
                written["length"] = self.length
        return written
