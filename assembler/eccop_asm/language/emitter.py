"""Turns formulas and hand-written words into the words of the routine in hand."""

from eccop_isa.instructions import HALVES, MACHINE, WORDS

from ..decode import WORD_BITS
from ..errors import AsmError, Location
from ..places import Place
from ..program import TOP_LEVEL, Routine
from ..schedule import schedule
from . import handwritten
from .expressions import bounded, chosen, field_value
from .formulas import Run
from .layout import Section, too_long
from .parser import Parser

MNEMONICS = {*HALVES, *WORDS, "word"}
DEFAULT_TUNE = 256


class Emitter:
    """Holds formulas back until their run ends, and then schedules them."""

    def __init__(self, name: str) -> None:
        self.top = self.section = Section(Routine(TOP_LEVEL, Location(name)))
        self.routines: dict[str, Section] = {}
        self.origin = 0
        self.scratch: tuple[Place, ...] = ()
        self.tune = DEFAULT_TUNE
        self.au: int | None = None
        self._run = Run()
        self._finished_words = 0

    def formula(self, parser: Parser) -> None:
        targets = parser.each(parser.operand)
        parser.expect("=")
        formulas = parser.each(parser.expression)
        parser.finish()
        if len(targets) != len(formulas):
            raise targets[0].error(f"{len(targets)} names are given {len(formulas)} values")
        self._run.graph.scratch = self.scratch
        self._run.assign(targets, formulas, self.au)
        self._check_room(parser.statement.location)

    def end_run(self, closes_loop: bool = False) -> None:
        graph, self._run = self._run.finish(), Run()
        for word, location in schedule(graph, self.tune, closes_loop):
            self.section.emit(word, location)

    def word(self, name: str, parser: Parser) -> None:
        """A statement of one of the MNEMONICS."""
        self.end_run(closes_loop=name == "next")
        section, location = self.section, parser.statement.location
        self._check_room(location)
        if name in HALVES:
            section.emit(handwritten.paired_word(name, parser), location)
        elif name == "word":
            for node in parser.each(parser.expression):
                section.emit(bounded(node, 0, (1 << WORD_BITS) - 1, "a word"), node.location)
                self._check_room(node.location)
        elif name == "call":
            self._call(parser)
        elif name == "repeat":
            section.open_loop(handwritten.whole_word(name, parser), location, needs_skip=False)
        elif name == "loop":
            source = handwritten.loop_source(parser)
            skip = field_value(parser.expression(), "immediate") if parser.accept(",") else None
            word = WORDS[name].encode(source=source, immediate=skip or 0)
            section.open_loop(word, location, needs_skip=skip is None)
        elif name == "next":
            if not section.loops and section is not self.top:
                raise AsmError(location, "'next' has no 'repeat' or 'loop'")
            self._check_room(location, more=1)
            section.close_loop(location)
        else:
            section.emit(handwritten.whole_word(name, parser), location)

    def begin_routine(self, routine: Routine) -> None:
        self.end_run()
        self.section = self.routines[routine.name] = Section(routine)

    def end_routine(self) -> None:
        self.end_run()
        self.section.check_loops(strict=True)
        self.section.end_with_return()
        self._finished_words += len(self.section.words)
        self.section = self.top

    def finish(self) -> list[Section]:
        self.end_run()
        self.top.check_loops(strict=bool(self.routines))
        if self.top.words and self.routines:
            self.top.end_with_return()
        return [self.top, *self.routines.values()]

    def _call(self, parser: Parser) -> None:
        target = chosen(parser.expression())
        address = 0
        if target.op in ("name", "place"):
            self.section.calls[len(self.section.words)] = target
        else:
            address = bounded(target, 0, MACHINE.program_words - 1, "an address")
        self.section.emit(WORDS["call"].encode(immediate=address), parser.statement.location)

    def _check_room(self, location: Location, more: int = 0) -> None:
        """Stops an endless expansion early. The layout makes the exact test."""
        words = self._finished_words + len(self.section.words) + len(self._run.graph.operations)
        if self.origin + words + more > MACHINE.program_words:
            raise too_long(location, self.origin)
