"""Cuts a file into statements of tokens, and nests the statements of each block."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from .. import limits
from ..errors import AsmError, Location, quote

_TOKEN = re.compile(
    r"""(?P<name>[A-Za-z_][A-Za-z0-9_]*) | (?P<number>[0-9][A-Za-z0-9_]*) | (?P<string>"[^"]*")
      | (?P<foreign>//|/\*|&&|\|\|)
      | (?P<symbol>\.\.|\*\*|<<|>>|[=!<>]=|[-+*/%&|^~!<>=?:,()\[\]])
      | (?P<comment>;.*) | (?P<bad>\S)""",
    re.VERBOSE,
)
_BLOCKS = {"routine", "export", "macro", "for", "if", "on"}
_COMMENT = "a comment starts with ';'"
_HINTS = {
    "#": _COMMENT,
    "/*": _COMMENT,
    "//": f"{_COMMENT}, and '/' divides constants",
    "&&": "write '&'",
    "||": "write '|'",
    "\0": "binary words need a file name that ends in .bin",
}


class Token(NamedTuple):
    kind: str  # a group of _TOKEN, or "end" after a line's last
    text: str
    location: Location

    def __str__(self) -> str:
        return "the end of the line" if self.kind == "end" else quote(self.text)


@dataclass
class Statement:
    """A line, and if it opens a block, the statements before and after its `else`."""

    tokens: list[Token]
    body: list["Statement"] = field(default_factory=list)
    otherwise: list["Statement"] | None = None

    @property
    def location(self) -> Location:
        return self.tokens[0].location

    @property
    def keyword(self) -> str | None:
        """The first word in lower case; None for a formula, which may assign to any name."""
        first, second = self.tokens[:2]
        if first.kind != "name" or second.text in ("=", ",", "["):
            return None
        return first.text.lower()


def parse(lines: list[str], name: str) -> list[Statement]:
    """The statements of a file."""
    top = Statement([])
    blocks = [top]
    for number, line in enumerate(lines, 1):
        tokens = _tokens(line, name, number)
        if not tokens:
            continue
        statement, block = Statement(tokens), blocks[-1]
        keyword = statement.keyword
        if keyword in ("end", "else") and len(tokens) > 2:
            raise AsmError(tokens[1].location, f"unexpected {tokens[1]} after '{keyword}'")
        if keyword == "end":
            if block is top:
                raise AsmError(statement.location, "'end' closes nothing")
            blocks.pop()
        elif keyword == "else":
            if block is top or block.keyword != "if" or block.otherwise is not None:
                raise AsmError(statement.location, "'else' has no 'if'")
            block.otherwise = []
        else:
            (block.body if block.otherwise is None else block.otherwise).append(statement)
            if keyword in _BLOCKS:
                check_nesting(len(blocks), statement.location)
                blocks.append(statement)
    if len(blocks) > 1:
        raise AsmError(blocks[-1].location, f"'{blocks[-1].keyword}' has no 'end'")
    return top.body


def check_nesting(depth: int, location: Location) -> None:
    if depth > limits.NESTING:
        raise AsmError(location, f"blocks, macros and includes nest over {limits.NESTING} deep")


def _tokens(line: str, name: str, number: int) -> list[Token]:
    tokens = []
    end = 0
    for match in _TOKEN.finditer(line):
        if match.lastgroup == "comment":
            break
        token = Token(match.lastgroup or "", match[0], Location(name, number, match.start() + 1))
        if token.kind in ("bad", "foreign"):
            what = f"character {token}" if token.kind == "bad" else token
            hint = f": {_HINTS[token.text]}" if token.text in _HINTS else ""
            raise AsmError(token.location, f"unexpected {what}{hint}")
        tokens.append(token)
        end = match.end()
    return [*tokens, Token("end", "", Location(name, number, end + 1))] if tokens else []
