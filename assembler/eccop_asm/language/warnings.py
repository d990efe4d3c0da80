"""Spellings that have a meaning, but probably not the one that was intended."""

from collections.abc import Iterator

from ..errors import AsmWarning
from .expressions import COMPARISONS, Node
from .lexer import Token


def xor_as_power(node: Node, before: Token, after: Token) -> Iterator[AsmWarning]:
    """For a `^` between those tokens. A mask in hex or binary, or `k ^ 1`, is taken as meant."""
    numbers = [token.text for token in (before, after) if token.kind == "number"]
    is_decimal = all(text.replace("_", "").isdigit() for text in numbers)
    if node.is_constant and is_decimal and any(int(text) > 1 for text in numbers):
        message = "'^' is exclusive or: write '**' for a power, or the number in hex to mean '^'"
        yield AsmWarning(node.location, message)


def folded_arithmetic(formula: Node) -> Iterator[AsmWarning]:
    """`1 * 1` is a Montgomery product in a formula, but not where it is compared with a number."""
    if formula.op in COMPARISONS and all(map(_could_be_modular, formula.args)):
        if any(arg.args for arg in formula.args):
            yield AsmWarning(
                formula.location,
                "a comparison of constants is decided on plain integers; "
                "write r0 and r1 to compute modulo M",
            )
    else:
        for arg in formula.args:
            yield from folded_arithmetic(arg)


def _could_be_modular(node: Node) -> bool:
    if node.op == "number":
        return node.text != "" and node.value <= 1  # a named constant has no text
    return node.op in ("+", "-", "*") and all(map(_could_be_modular, node.args))
