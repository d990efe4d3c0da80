"""Names, and what each stands for where it is used."""

from dataclasses import dataclass, replace

from eccop_isa.instructions import SOURCES

from ..errors import AsmError, Location
from ..places import AUS, COUNTER, COUNTS, KIND_OF_PREFIX, NUMBERED, Place
from .expressions import Node
from .lexer import Statement, Token


@dataclass(frozen=True)
class Macro:
    parameters: list[Token]
    body: list[Statement]
    scope: "Scope"


class Scope:
    """The names of a file, routine, macro call or pass of a `for`."""

    def __init__(self, parent: "Scope | None" = None, owner: int = 0) -> None:
        self.parent = parent
        self.owner = owner  # whose temporaries the undeclared names are
        self.names: dict[str, Node] = {}
        self._macros: dict[str, Macro] = {}
        self._declared_at: dict[str, Location] = {}

    def declare(self, name: Token, meaning: Node | Macro) -> None:
        if NUMBERED.fullmatch(name.text.lower()) or name.text.lower() in AUS:
            raise AsmError(name.location, f"{name} is the machine's own name; choose another")
        # The same line again is a file that is included twice.
        first = self._declared_at.setdefault(name.text, name.location)
        if first != name.location:
            raise AsmError(name.location, f"{name} is already declared at {first}")
        if isinstance(meaning, Macro):
            self._macros[name.text] = meaning
        else:
            self.names[name.text] = meaning

    def macro(self, name: str) -> Macro | None:
        return self._macros.get(name) or (self.parent.macro(name) if self.parent else None)

    def resolve(self, name: Token) -> Node:
        scope: Scope | None = self
        while scope:
            if meaning := scope.names.get(name.text):
                return meaning if meaning.op == "name" else replace(meaning, location=name.location)
            scope = scope.parent
        lower = name.text.lower()
        if numbered := NUMBERED.fullmatch(lower):
            return numbered_place(KIND_OF_PREFIX[numbered[1]], int(numbered[2]), name.location)
        if lower in SOURCES:
            return Node("place", name.location, text=lower, place=Place(COUNTER, SOURCES[lower]))
        return Node("name", name.location, text=name.text, value=self.owner)


def numbered_place(kind: str, number: int, location: Location) -> Node:
    if not 0 <= number < COUNTS[kind]:
        last = Place(kind, COUNTS[kind] - 1)
        raise AsmError(location, f"no such {kind}: they run from {Place(kind, 0)} to {last}")
    place = Place(kind, number)
    return Node("place", location, text=str(place), place=place)
