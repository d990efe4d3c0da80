"""Walks the statements of a source: declarations, includes, macros and blocks."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from eccop_isa.builds import WIDTHS
from eccop_isa.instructions import MACHINE
from eccop_isa.memory import IMAGES

from .. import limits
from ..errors import AsmError, Location, quote
from ..places import COUNTER, COUNTS, FLAG, REGISTER, Place
from ..program import Program, Routine, called_address
from ..text import read_text, split_lines
from .contracts import CONTRACT_KEYWORDS, read_contract
from .emitter import MNEMONICS, Emitter
from .expressions import Node, bounded, constant, formula_unit, place
from .layout import TooLong, link
from .lexer import Statement, check_nesting, parse
from .parser import Parser
from .scope import Macro, Scope

_INCLUDE_TOKENS = 100  # what finding a file counts towards the limit on expansion
_BORDERS = {at for each in IMAGES.values() for at in (each.origin, each.origin + each.words)}
# The first release left `divm` free, so a macro may have that name, and then hides the word.
_RESERVED = {*MNEMONICS, *CONTRACT_KEYWORDS, "else", "end"} - {"divm"}
_NO_ROOM = "the program has no room for more words"


def assemble(text: str, name: str = "<source>", include_dirs: Iterable[Path | str] = ()) -> Program:
    """Assembles `text` as if it were the file `name`. Raises AsmError."""
    folders = [Path(folder) for folder in include_dirs]
    assembler = _Assembler(name, folders)
    try:
        program = assembler.assemble(text)
    except TooLong:
        if not assembler.emitter.added_words:
            raise
        return _Assembler(name, folders, _NO_ROOM).assemble(text)
    if assembler.emitter.added_words and (cause := _fixed_size(program, assembler.emitter)):
        return _Assembler(name, folders, cause).assemble(text)
    return program


def _fixed_size(program: Program, emitter: Emitter) -> str | None:
    """Why the program cannot have the words that pipelining has added to it."""
    own = range(program.origin, program.origin + len(program.words))
    numbered = (w for at, w in enumerate(program.words, own.start) if at not in program.named_calls)
    if any(own.start < border <= max(program.memory) for border in _BORDERS):
        return _NO_ROOM
    if emitter.counts_words or any(called_address(word) in own[1:] for word in numbered):
        return "the source gives a skip, or an address of its own, as a number"
    return None


def assemble_file(path: Path | str, include_dirs: Iterable[Path | str] = ()) -> Program:
    program = assemble(read_text(Path(path)), str(path), include_dirs)
    return replace(program, sources=(Path(path), *program.sources))


class _Assembler:
    def __init__(self, name: str, include_dirs: list[Path], fixed_size: str | None = None) -> None:
        self._name = name
        self._include_dirs = include_dirs
        self.emitter = Emitter(name, fixed_size)
        self._file_scope = Scope()
        self._owners = count(1)
        self._parsed: dict[Path, list[Statement]] = {}
        self._texts: dict[str, list[str]] = {}
        self._including: list[Path] = []
        self._scratch: set[Place] = set()
        self._origin_at: Location | None = None
        self._in_macro = False
        self._depth = 0
        self._tokens = 0
        self._directives: dict[str, Callable[[Parser], None]] = {
            **dict.fromkeys(COUNTS, self._name_places),
            "const": self._const,
            "scratch": self._set_scratch,
            "origin": self._origin,
            "tune": self._tune,
            "barrier": lambda _: self.emitter.end_run(),
            "include": self._include,
            "routine": self._routine,
            "export": self._routine,
            "macro": self._macro,
            "for": self._for,
            "if": self._if,
            "on": self._on,
        }

    def assemble(self, text: str) -> Program:
        emitter, names = self.emitter, self._file_scope.names
        for statement in self._parse(text, self._name):
            self._statement(statement, self._file_scope)
        sections = emitter.finish()
        words = link(sections, emitter.origin)
        placed = list(enumerate(words, emitter.origin))
        places = {name: node.place for name, node in names.items() if node.place}
        constants = {name: node.value for name, node in names.items() if not node.place}
        routines = {name: section.routine for name, section in emitter.routines.items()}
        for name, routine in routines.items():
            if name in constants:
                clash = f"{quote(name)} is also a constant, which 'call' would take for an address"
                raise AsmError(routine.location, clash)

        def numbers(kind: str) -> dict[str, int]:
            return {name: each.number for name, each in places.items() if each.kind == kind}

        return Program(
            tuple(word.value for word in words),
            emitter.origin,
            tuple(word.location for word in words),
            top=emitter.top.routine,
            routines=routines,
            registers=numbers(REGISTER),
            flags=numbers(FLAG),
            counters=numbers(COUNTER),
            constants=constants,
            scratch=frozenset(self._scratch),
            sources=tuple(self._parsed),
            warnings=tuple(dict.fromkeys(emitter.warnings)),
            temporaries={at: word.temporaries for at, word in placed},
            named_calls=frozenset(
                each.routine.address + position for each in sections for position in each.calls
            ),
            formulas={at: word for at, word in placed if word.assignments is not None},
            texts=self._texts,
        )

    def _parse(self, text: str, name: str) -> list[Statement]:
        self._texts[name] = split_lines(text, name)
        return parse(self._texts[name], name)

    def _block(self, statements: list[Statement], scope: Scope, location: Location) -> None:
        self._depth += 1
        check_nesting(self._depth, location)
        self._spend(1, location)
        for statement in statements:
            self._statement(statement, scope)
        self._depth -= 1

    def _spend(self, tokens: int, location: Location) -> None:
        self._tokens += tokens
        if self._tokens > limits.EXPANDED_TOKENS:
            raise AsmError(location, f"the source expands to over {limits.EXPANDED_TOKENS} tokens")

    def _statement(self, statement: Statement, scope: Scope) -> None:
        parser, keyword = Parser(statement, scope), statement.keyword
        if keyword is None or keyword in MNEMONICS:
            self.emitter.section.routine.contract.scratch.update(self.emitter.scratch)
        if keyword is None:
            self.emitter.formula(parser)
        else:
            name = parser.name()
            if keyword in self._directives:
                self._directives[keyword](parser)
            elif macro := scope.macro(name.text):
                self._expand(macro, parser)
            elif keyword in MNEMONICS:
                self.emitter.word(keyword, parser)
            elif keyword in CONTRACT_KEYWORDS:
                read_contract(keyword, parser, self.emitter.section.routine.contract)
            else:
                raise AsmError(name.location, f"{name} is not an instruction, directive or macro")
        parser.finish()
        self.emitter.warnings += parser.warnings
        self._spend(len(statement.tokens) + parser.substituted, statement.location)

    def _name_places(self, parser: Parser) -> None:
        def declare() -> None:
            name = parser.name()
            parser.expect("=")
            named = place(parser.expression(), parser.statement.keyword or "")
            parser.scope.declare(name, Node("place", name.location, text=name.text, place=named))
            self.emitter.section.routine.names.setdefault(named, name.text)

        parser.each(declare)

    def _const(self, parser: Parser) -> None:
        def declare() -> None:
            name = parser.name()
            parser.expect("=")
            value = constant(parser.expression())
            parser.scope.declare(name, Node("number", name.location, value=value))

        parser.each(declare)

    def _set_scratch(self, parser: Parser) -> None:
        places = parser.places()
        for each, node in places.items():
            if each.read_only or each.kind == COUNTER:
                raise node.error(f"{each} cannot be scratch")
        self.emitter.scratch = tuple(places)
        self._scratch.update(places)

    def _origin(self, parser: Parser) -> None:
        location = parser.statement.location
        if self._origin_at not in (None, location):
            raise AsmError(location, f"the origin is already set at {self._origin_at}")
        last = MACHINE.program_words - 1
        self.emitter.origin = bounded(parser.expression(), 0, last, "the origin")
        self._origin_at = location

    def _tune(self, parser: Parser) -> None:
        self.emitter.tune = bounded(parser.expression(), MACHINE.min_length, WIDTHS[-1], "a length")

    def _include(self, parser: Parser) -> None:
        token = parser.take("string", "a file name in double quotes")
        parser.finish()
        name = token.text[1:-1]
        folders = [Path(token.location.file).parent, *self._include_dirs]
        try:
            path = next(folder / name for folder in folders if (folder / name).is_file())
        except (StopIteration, OSError, ValueError):
            raise AsmError(token.location, f"cannot find the file {quote(name)}") from None
        real = path.resolve()
        if real in self._including or real == Path(self._name).resolve():
            raise AsmError(token.location, f"{quote(name)} includes itself")
        if real not in self._parsed:
            self._parsed[real] = self._parse(read_text(path), str(path))
        self._spend(_INCLUDE_TOKENS, token.location)
        self._including.append(real)
        self._block(self._parsed[real], parser.scope, token.location)
        self._including.pop()

    def _routine(self, parser: Parser) -> None:
        emitter, statement = self.emitter, parser.statement
        exported = statement.keyword == "export"
        if exported:
            parser.expect("routine")
        name = parser.name()
        parser.finish()
        if parser.scope is not self._file_scope:
            raise AsmError(
                statement.location, "a routine cannot be inside a routine, macro or 'for'"
            )
        if known := emitter.routines.get(name.text):
            if known.routine.location == name.location:
                return  # its file is included twice
            raise AsmError(name.location, f"{name} is already defined at {known.routine.location}")
        settings = emitter.scratch, emitter.tune
        emitter.begin_routine(Routine(name.text, name.location, exported=exported))
        self._block(statement.body, Scope(parser.scope, next(self._owners)), statement.location)
        emitter.end_routine()
        emitter.scratch, emitter.tune = settings

    def _macro(self, parser: Parser) -> None:
        name = parser.name()
        if name.text.lower() in {*self._directives, *_RESERVED}:
            raise AsmError(name.location, f"{name} is a keyword or mnemonic; choose another name")
        parameters = [] if parser.at_end else parser.each(parser.name)
        parser.scope.declare(name, Macro(parameters, parser.statement.body, parser.scope))

    def _expand(self, macro: Macro, parser: Parser) -> None:
        name = parser.statement.tokens[0]
        arguments = [] if parser.at_end else parser.each(parser.expression)
        parser.finish()
        if len(arguments) != len(macro.parameters):
            wanted = len(macro.parameters)
            raise AsmError(name.location, f"{name} takes {wanted} arguments, not {len(arguments)}")
        scope = Scope(macro.scope, next(self._owners))
        for parameter, argument in zip(macro.parameters, arguments, strict=True):
            scope.declare(parameter, argument)
        scratch, use = self.emitter.scratch, self.emitter.use
        if not use and any(each.location.file != name.location.file for each in macro.body[:1]):
            self.emitter.use = name.location
        outermost, self._in_macro = not self._in_macro, True
        try:
            self._block(macro.body, scope, name.location)
        except AsmError as error:
            if not outermost:
                raise
            where = f"{error.message} (in {name}, used at {name.location})"
            raise AsmError(error.location, where) from None
        self.emitter.scratch, self.emitter.use, self._in_macro = scratch, use, not outermost

    def _for(self, parser: Parser) -> None:
        name = parser.name()
        parser.expect("in")
        first = constant(parser.expression())
        parser.expect("..")
        last = constant(parser.expression())
        step = constant(parser.expression()) if parser.accept("step") else 1
        parser.finish()
        if not step:
            raise AsmError(parser.statement.location, "the step is 0")
        for value in range(first, last + (1 if step > 0 else -1), step):
            scope = Scope(parser.scope, parser.scope.owner)
            scope.declare(name, Node("number", name.location, value=value))
            self._spend(len(parser.statement.tokens), name.location)
            self._block(parser.statement.body, scope, parser.statement.location)

    def _if(self, parser: Parser) -> None:
        statement = parser.statement
        taken = statement.body if constant(parser.expression()) else statement.otherwise
        parser.finish()
        self._block(taken or [], parser.scope, statement.location)

    def _on(self, parser: Parser) -> None:
        outer, self.emitter.au = self.emitter.au, formula_unit(parser.expression())
        parser.finish()
        self._block(parser.statement.body, parser.scope, parser.statement.location)
        self.emitter.au = outer
