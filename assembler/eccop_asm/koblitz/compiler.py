"""Turns lines of microcode into instructions."""

from dataclasses import dataclass
from pathlib import Path

from eccop_isa.koblitz import OUTCOMES

from . import source
from .emitter import Emitter
from .flow import check_flow
from .formulas import Formula, Parser, Squared, Stored, Sum
from .machine import COLUMN, CONSTANTS, TABLE_ENTRIES, VARIABLES, WORDS, ZERO, Control, Instruction
from .source import Line

_CONDITIONS = {
    "infinity": Control.IF_INFINITY,
    "affine": Control.IF_AFFINE,
    "even": Control.IF_EVEN,
    "next_column": Control.IF_COLUMN,
}
_WRITABLE = {*range(2, 2 * TABLE_ENTRIES), *VARIABLES}


@dataclass(frozen=True)
class Microcode:
    """The instructions, each with the line that it came from."""

    instructions: list[Instruction]
    lines: list[Line]


class _Compiler:
    def __init__(self) -> None:
        self.out = Emitter()
        self.labels: dict[str, int] = {}
        self.branches: list[tuple[Instruction, str, Line]] = []
        self._free = iter(VARIABLES)
        self._slots = {"0": ZERO, **CONSTANTS, **COLUMN}
        for entry in range(1, TABLE_ENTRIES):
            self._slots |= {f"T{entry}.x": 2 * entry, f"T{entry}.y": 2 * entry + 1}

    def _declare(self, line: Line, names: list[str]) -> None:
        for name in names:
            if name in self._slots:
                raise line.error(f"{name!r} is declared twice")
            if (slot := next(self._free, None)) is None:
                raise line.error(f"no slot is left for {name!r}")
            self._slots[name] = slot

    def _slot(self, line: Line, name: str) -> int:
        if name not in self._slots:
            raise line.error(f"{name!r} is not declared")
        return self._slots[name]

    def _add(self, line: Line, term: Formula) -> None:
        if term == "product":
            self.out.take()
        elif isinstance(term, str):
            self.out.add(self._slot(line, term))
        else:
            raise line.error("only the first term of a sum may be squared or in brackets")

    def _evaluate(self, line: Line, formula: Formula) -> None:
        """Leaves the value in the accumulator."""
        match formula:
            case "product":
                self.out.load(ZERO)
                self.out.take()
            case "input":
                self.out.load(ZERO)
                self.out.branch(Control.READ, len(self.out.code) + 1)
            case str():
                self.out.load(self._slot(line, formula))
            case Sum((first, *others)):
                self._evaluate(line, first)
                for term in others:
                    self._add(line, term)
            case Squared(base, None):
                self._evaluate(line, base)
                self.out.frobenius()
            case Squared(base, int(times)):
                self._evaluate(line, base)
                self.out.square(times)
            case Stored(name, value):
                if self._slot(line, name) not in _WRITABLE:
                    raise line.error(f"{name!r} cannot be written")
                self._evaluate(line, value)
                self.out.store(self._slots[name])

    def _compute(self, line: Line, tokens: list[str]) -> None:
        self._evaluate(line, Parser(line, tuple(tokens)).formula())

    def _start(self, line: Line, tokens: list[str]) -> None:
        first, second = Parser(line, tuple(tokens)).factors()
        self._evaluate(line, first)
        self.out.hold()
        self._evaluate(line, second)
        self.out.start()

    def _condition(self, line: Line, tokens: list[str]) -> Control:
        match tokens:
            case [name] if name in _CONDITIONS:
                return _CONDITIONS[name]
            case ["trace", *formula, "==", "0"]:
                control = Control.IF_TRACE_ZERO
            case [*formula, "==" | "!=" as relation, "0"]:
                control = Control.IF_ZERO if relation == "==" else Control.IF_NONZERO
            case _:
                raise line.error("unknown condition")
        self._compute(line, formula)
        self.out.settle()
        return control

    def _branch(self, line: Line, control: Control, label: str) -> None:
        self.branches.append((self.out.branch(control), label, line))

    def statement(self, line: Line) -> None:
        match list(line.tokens):
            case ["value", *_]:
                self._declare(line, line.arguments)
            case ["point", *_]:
                self._declare(line, [f"{name}.{part}" for name in line.arguments for part in "xy"])
            case [label, ":"]:
                if label in self.labels:
                    raise line.error(f"{label!r} is declared twice")
                self.labels[label] = self.out.seal()
            case ["goto" | "call" as word, label]:
                self._branch(line, Control.JUMP if word == "goto" else Control.CALL, label)
            case ["return"]:
                self.out.branch(Control.RETURN)
            case ["if", *condition, "goto", label]:
                self._branch(line, self._condition(line, condition), label)
            case ["finish", outcome, *formula] if outcome in OUTCOMES:
                self._compute(line, formula or ["0"])
                self.out.branch(Control.FINISH, OUTCOMES[outcome])
            case ["start", *factors]:
                self._start(line, factors)
            case ["discard"]:
                self._evaluate(line, "product")
            case [name, "=", *factors] if "*" in factors:
                self._start(line, factors)
                self._evaluate(line, Stored(name, "product"))
            case [_, "=", *_] as tokens:
                self._compute(line, tokens)
            case _:
                raise line.error("unknown statement")


def assemble(path: Path) -> Microcode:
    """Raises MicrocodeError at the first mistake."""
    compiler = _Compiler()
    code, lines = compiler.out.code, list[Line]()
    for line in source.read(path):
        compiler.statement(line)
        lines += [line] * (len(code) - len(lines))
        if len(code) > WORDS:
            raise line.error(f"the microcode is longer than {WORDS} words")
    for instruction, label, line in compiler.branches:
        if label not in compiler.labels:
            raise line.error(f"{label!r} is not a label")
        instruction.target = compiler.labels[label]
    check_flow(code, lines)
    return Microcode(code, lines)
