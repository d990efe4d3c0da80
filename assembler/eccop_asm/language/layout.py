"""Collects the words of each routine, then lays them out and fills in the calls."""

from dataclasses import dataclass, field

from eccop_isa.instructions import FIELDS, MACHINE, WORDS

from ..errors import AsmError, Location, quote
from ..program import Routine
from .expressions import Node

RETURN = WORDS["return"].match


@dataclass
class Section:
    """The words of one routine, or of the top-level code."""

    routine: Routine
    words: list[int] = field(default_factory=list)
    locations: list[Location] = field(default_factory=list)
    calls: dict[int, Node] = field(default_factory=dict)  # the name that each `call` awaits
    loops: list[tuple[int, bool]] = field(default_factory=list)  # open; whether it awaits a skip

    def emit(self, word: int, location: Location) -> None:
        self.words.append(word)
        self.locations.append(location)

    def open_loop(self, word: int, location: Location, needs_skip: bool) -> None:
        self.loops.append((len(self.words), needs_skip))
        self.emit(word, location)

    def close_loop(self, location: Location) -> None:
        if self.loops:
            start, needs_skip = self.loops.pop()
            if needs_skip:
                self.words[start] |= FIELDS["immediate"].put(len(self.words) - start)
        self.emit(WORDS["next"].match, location)

    def check_loops(self, strict: bool) -> None:
        """Unless `strict`, a loop may stay open, as in the disassembly of a broken program."""
        for start, needs_skip in self.loops:
            if strict or needs_skip:
                raise AsmError(self.locations[start], "this loop has no 'next'")

    def end_with_return(self) -> None:
        if self.words[-1:] != [RETURN]:
            self.emit(RETURN, self.routine.location)


def too_long(location: Location, origin: int) -> AsmError:
    room = MACHINE.program_words - origin
    return AsmError(
        location, f"the program does not fit: there is room for {room} words from address {origin}"
    )


def link(sections: list[Section], origin: int) -> tuple[tuple[int, ...], tuple[Location, ...]]:
    """Gives each routine its address. Returns the image, and where each word came from."""
    locations: list[Location] = []
    for section in sections:
        section.routine.address = origin + len(locations)
        section.routine.size = len(section.words)
        locations += section.locations
    if origin + len(locations) > MACHINE.program_words:
        raise too_long(locations[MACHINE.program_words - origin], origin)
    addresses = {section.routine.name: section.routine.address for section in sections}
    for section in sections:
        for position, name in section.calls.items():
            if name.text not in addresses:
                raise name.error(f"there is no routine {quote(name.text)}")
            section.words[position] = WORDS["call"].encode(immediate=addresses[name.text])
    return tuple(word for section in sections for word in section.words), tuple(locations)
