"""Parses the formulas of microcode into trees."""

from dataclasses import dataclass

from .source import Line


@dataclass(frozen=True)
class Sum:
    terms: tuple["Formula", ...]


@dataclass(frozen=True)
class Squared:
    base: "Formula"
    times: int | None  # None is the column's Frobenius map


@dataclass(frozen=True)
class Stored:
    name: str
    value: "Formula"


Formula = str | Sum | Squared | Stored


class Parser:
    """Walks along the tokens of a line."""

    def __init__(self, line: Line, tokens: tuple[str, ...]) -> None:
        self._line = line
        self._left = list(tokens)

    def _accept(self, token: str) -> bool:
        if self._left[:1] != [token]:
            return False
        del self._left[0]
        return True

    def _next(self) -> str:
        if not self._left:
            raise self._line.error("the formula ends early")
        return self._left.pop(0)

    def _exponent(self) -> int | None:
        token = self._next()
        if token == "tau":
            return None
        if token == "2" and self._accept("^") and (token := self._next()).isdecimal():
            return int(token)
        if token != "2":
            raise self._line.error("an exponent is 2, 2^N or tau")
        return 1

    def _term(self) -> Formula:
        term: Formula = self._next()
        if term == "(":
            term = self._formula()
            if not self._accept(")"):
                raise self._line.error("expected ')'")
        return Squared(term, self._exponent()) if self._accept("^") else term

    def _formula(self) -> Formula:
        if self._left[1:2] == ["="]:
            name, _ = self._next(), self._next()
            return Stored(name, self._formula())
        terms = [self._term()]
        while self._accept("+"):
            terms.append(self._term())
        return Sum(tuple(terms))

    def _finish(self) -> None:
        if self._left:
            raise self._line.error(f"unexpected {self._left[0]!r}")

    def formula(self) -> Formula:
        formula = self._formula()
        self._finish()
        return formula

    def factors(self) -> tuple[Formula, Formula]:
        first = self._term()
        if not self._accept("*"):
            raise self._line.error("expected '*' between two factors")
        second = self._term()
        self._finish()
        return first, second
