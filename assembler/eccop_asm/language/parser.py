"""Reads the tokens of one statement."""

from collections.abc import Callable
from typing import TypeVar

from .. import limits
from ..errors import AsmError, AsmWarning
from ..places import KIND_OF_PREFIX, Place
from .expressions import COMPARISONS, Node, checked_size, chosen, constant, place
from .lexer import Statement, Token
from .scope import Scope, numbered_place
from .warnings import xor_as_power

T = TypeVar("T")

_LEVELS = (" ".join(COMPARISONS), "|", "^", "&", "<< >>", "+ -", "* / %")
_PRECEDENCE = {symbol: level for level, row in enumerate(_LEVELS) for symbol in row.split()}
_UNARY = len(_LEVELS)

# Each function's least and greatest number of arguments.
_FUNCTIONS = dict.fromkeys(("addw", "subw", "mullo", "mulhi", "divm"), (2, 2)) | {
    "random": (0, 0),
    "bit": (2, 3),
    "pick": (3, 3),
    "plain": (1, 1),
}


class Parser:
    """A cursor over a statement. Names are resolved in `scope` as they are read."""

    def __init__(self, statement: Statement, scope: Scope) -> None:
        self.statement = statement
        self.scope = scope
        self.substituted = 0  # terms that macro arguments and ranges have added
        self.warnings: list[AsmWarning] = []
        self._position = 0
        self._depth = 0

    @property
    def token(self) -> Token:
        return self.statement.tokens[self._position]

    @property
    def at_end(self) -> bool:
        return self.token.kind == "end"

    def unexpected(self, wanted: str) -> AsmError:
        return AsmError(self.token.location, f"expected {wanted}, not {self.token}")

    def take(self, kind: str, wanted: str) -> Token:
        token = self.token
        if token.kind != kind:
            raise self.unexpected(wanted)
        self._position += 1
        return token

    def name(self) -> Token:
        return self.take("name", "a name")

    def accept(self, text: str) -> bool:
        found = self.token.text.lower() == text
        self._position += found
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(f"'{text}'")

    def finish(self) -> None:
        if not self.at_end:
            raise self.unexpected("the end of the line")

    def each(self, item: Callable[[], T]) -> list[T]:
        """One item or more, between commas."""
        items = [item()]
        while self.accept(","):
            items.append(item())
        return items

    def places(self) -> dict[Place, Node]:
        """A list of places and of ranges of them."""
        return {key: node for found in self.each(self._places) for key, node in found.items()}

    def _places(self) -> dict[Place, Node]:
        node = chosen(self.expression())
        if node.place is None:
            raise node.expected("a register, flag or counter")
        if not self.accept(".."):
            return {node.place: node}
        kind, first = node.place
        last = place(self.expression(), kind).number
        if last < first:
            raise node.error("the range runs backwards")
        numbers = range(first, last + 1)
        self.substituted += len(numbers)
        return {Place(kind, n): numbered_place(kind, n, node.location) for n in numbers}

    def expression(self) -> Node:
        condition = self._binary(0)
        location = self.token.location
        if not self.accept("?"):
            return condition
        first = self._nested(self.expression)
        self.expect(":")
        return Node("?", location, (condition, first, self._nested(self.expression)))

    def operand(self) -> Node:
        """An expression that stops at the `|` between two halves."""
        return self._binary(_UNARY)

    def _nested(self, read: Callable[[], T]) -> T:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise AsmError(self.token.location, f"the expression nests over {limits.NESTING} deep")
        result = read()
        self._depth -= 1
        return result

    def _binary(self, level: int) -> Node:
        left = self._primary()
        compared = False
        while (own := _PRECEDENCE.get(self.token.text, -1)) >= level:
            symbol = self.take("symbol", "an operator")
            if compared and own == 0:
                raise AsmError(symbol.location, "put each comparison in parentheses")
            compared = own == 0
            before, _, after = self.statement.tokens[self._position - 2 : self._position + 1]
            right = self._nested(lambda: self._binary(own + 1))
            left = Node(symbol.text, symbol.location, (left, right))
            if symbol.text == "^":
                self.warnings += xor_as_power(left, before, after)
        return left

    def _primary(self) -> Node:
        token = self.token
        if self.accept("-") or self.accept("~") or self.accept("!"):
            return Node(token.text, token.location, (self._nested(self._primary),))
        base, location = self._atom(), self.token.location
        if self.accept("**"):
            return Node("**", location, (base, self._nested(self._primary)))
        return base

    def _atom(self) -> Node:
        token = self.token
        if token.kind == "number":
            return self._number()
        if token.kind == "name":
            return self._named()
        if self.accept("("):
            return self._closed_by(")")
        raise self.unexpected("an operand")

    def _closed_by(self, bracket: str) -> Node:
        node = self._nested(self.expression)
        self.expect(bracket)
        return node

    def _number(self) -> Node:
        token = self.take("number", "a number")
        try:
            value = int(token.text, 0 if token.text[1:2].isalpha() else 10)
        except ValueError:
            raise AsmError(token.location, f"{token} is not a number") from None
        value = checked_size(value, token.location)
        return Node("number", token.location, text=token.text, value=value)

    def _named(self) -> Node:
        token = self.name()
        lower = token.text.lower()
        if lower == "table" and self.accept("["):
            return Node("table", token.location, (self._closed_by("]"),))
        if lower in KIND_OF_PREFIX and self.accept("["):
            number = constant(self._closed_by("]"))
            return numbered_place(KIND_OF_PREFIX[lower], number, token.location)
        if not self.accept("("):
            node = self.scope.resolve(token)
            self.substituted += node.terms - 1
            return node
        if lower not in _FUNCTIONS:
            known = ", ".join(_FUNCTIONS)
            raise AsmError(token.location, f"unknown function {token}: there are {known}")
        args = [] if self.token.text == ")" else self._nested(lambda: self.each(self.expression))
        self.expect(")")
        least, most = _FUNCTIONS[lower]
        if not least <= len(args) <= most:
            count = least if least == most else f"{least} or {most}"
            raise AsmError(token.location, f"{token} takes {count} arguments, not {len(args)}")
        return Node(lower, token.location, tuple(args))
