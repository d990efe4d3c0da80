"""Reads microcode into lines of tokens, with includes and macros expanded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

_TOKEN = re.compile(r'"[^"]*"|[\w.]+|[=!]=|\S')


class MicrocodeError(Exception):
    """The message is `file:line: error: cause`."""


@dataclass(frozen=True)
class Line:
    place: str
    tokens: tuple[str, ...]

    def error(self, cause: str) -> MicrocodeError:
        return MicrocodeError(f"{self.place}: error: {cause}")

    @property
    def arguments(self) -> list[str]:
        """What follows the first token, without the commas."""
        return [token for token in self.tokens[1:] if token != ","]


def _lines(path: Path) -> Iterator[Line]:
    for number, text in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        match tokens := tuple(_TOKEN.findall(text.partition(";")[0])):
            case ("include", name):
                yield from _lines(path.with_name(name.strip('"')))
            case (_, *_):
                yield Line(f"{path.name}:{number}", tokens)


def _expand(lines: Iterator[Line], macros: dict[str, list[Line]]) -> Iterator[Line]:
    for line in lines:
        if line.tokens[0] == "macro":
            body = takewhile(lambda inner: inner.tokens != ("end",), lines)
            macros[line.tokens[1]] = [replace(line, tokens=line.tokens[1:]), *body]
        elif line.tokens[0] in macros:
            head, *rest = macros[line.tokens[0]]
            if len(head.arguments) != len(line.arguments):
                raise line.error(f"'{head.tokens[0]}' takes {len(head.arguments)} arguments")
            values = dict(zip(head.arguments, line.arguments, strict=True))
            yield from _expand((_substitute(inner, values) for inner in rest), macros)
        else:
            yield line


def _substitute(line: Line, values: dict[str, str]) -> Line:
    parts = (token.partition(".") for token in line.tokens)
    return replace(line, tokens=tuple(values.get(a, a) + dot + b for a, dot, b in parts))


def read(path: Path) -> list[Line]:
    return list(_expand(_lines(path), {}))
