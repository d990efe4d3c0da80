"""Expression trees, and what one means as a constant, a place or an index."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

from eccop_isa.instructions import FIELDS, SOURCES

from .. import limits
from ..errors import AsmError, Location, quote
from ..places import AUS, COUNTER, COUNTER_MASK, P448, Place

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def _power(base: int, exponent: int) -> int:
    """Past the limit on numbers it gives any that is too long, and quickly."""
    if exponent < 0:
        raise ValueError
    if abs(base) > 1:
        exponent = min(exponent, limits.NUMBER_BITS // (abs(base).bit_length() - 1) + 1)
    return int(base**exponent)


_OPERATORS: dict[tuple[str, int], Callable[..., int]] = {
    ("-", 1): operator.neg,
    ("~", 1): operator.invert,
    ("!", 1): operator.not_,
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("**", 2): _power,
    ("/", 2): operator.floordiv,
    ("%", 2): operator.mod,
    ("<<", 2): lambda a, b: a << min(b, limits.NUMBER_BITS + 1),
    (">>", 2): operator.rshift,
    ("&", 2): operator.and_,
    ("|", 2): operator.or_,
    ("^", 2): operator.xor,
    ("==", 2): operator.eq,
    ("!=", 2): operator.ne,
    ("<", 2): operator.lt,
    ("<=", 2): operator.le,
    (">", 2): operator.gt,
    (">=", 2): operator.ge,
}


@dataclass
class Node:
    """An operator or function with its arguments, or a leaf.

    A leaf is a "number", a "place", or a "name" that nothing declares: a temporary, a routine, an
    AU or a Z. A name's `value` tells apart the temporaries of different macro calls.
    """

    op: str
    location: Location
    args: tuple["Node", ...] = ()
    text: str = ""
    value: int = 0
    place: Place | None = None
    terms: int = field(init=False)
    is_constant: bool = field(init=False)

    def __post_init__(self) -> None:
        self.terms = 1 + sum(arg.terms for arg in self.args)
        if self.terms > limits.EXPRESSION_TERMS:
            raise self.error(f"the expression has over {limits.EXPRESSION_TERMS} terms")
        foldable = self.op in ("number", "?") or (self.op, len(self.args)) in _OPERATORS
        self.is_constant = foldable and all(arg.is_constant for arg in self.args)

    def error(self, message: str) -> AsmError:
        return AsmError(self.location, message)

    def expected(self, what: str) -> AsmError:
        """The error for a node that is not `what`."""
        if self.op == "name":
            return self.error(f"expected {what}, but {quote(self.text)} is not declared")
        if self.place:
            return self.error(f"expected {what}, but {quote(self.text)} is a {self.place.kind}")
        found = "a constant" if self.is_constant else "an expression"
        return self.error(f"expected {what}, not {found}")


def chosen(node: Node) -> Node:
    """The branch that a `?:` on a constant takes; any other node as it is."""
    while node.op == "?" and node.args[0].is_constant:
        node = node.args[1 if constant(node.args[0]) else 2]
    return node


def constant(node: Node) -> int:
    node = chosen(node)
    if node.op == "number":
        return node.value
    values = [constant(arg) for arg in node.args]
    if (node.op, len(values)) not in _OPERATORS:
        raise node.expected("a constant")
    try:
        return checked_size(int(_OPERATORS[node.op, len(values)](*values)), node.location)
    except ZeroDivisionError:
        raise node.error("division by zero") from None
    except ValueError:
        what = (
            "a power with a negative exponent" if node.op == "**" else "a shift by a negative count"
        )
        raise node.error(what) from None


def checked_size(value: int, location: Location) -> int:
    if value.bit_length() > limits.NUMBER_BITS:
        raise AsmError(location, f"the number has over {limits.NUMBER_BITS} bits")
    return value


def bounded(node: Node, low: int, high: int, what: str) -> int:
    return _within(constant(node), low, high, what, node)


def field_value(node: Node, name: str) -> int:
    """A constant for a field of a whole word."""
    return bounded(node, 0, (1 << FIELDS[name].bits) - 1, "this operand")


def place(node: Node, kind: str) -> Place:
    node = chosen(node)
    if node.place is None or node.place.kind != kind:
        raise node.expected(f"a {kind}")
    return node.place


def arithmetic_unit(node: Node) -> int:
    node = chosen(node)
    if node.op != "name" or node.text.lower() not in AUS:
        raise node.error(f"expected {' or '.join(AUS)}")
    return AUS.index(node.text.lower())


def formula_unit(node: Node) -> int:
    """What `on` names: an AU, or the Curve448 multiplier."""
    taken = chosen(node)
    return P448 if taken.op == "name" and taken.text.lower() == "p448" else arithmetic_unit(node)


def counter_terms(node: Node) -> tuple[list[int], list[int], int]:
    """A sum as the counters that it adds, the counters that it subtracts, and a constant."""
    node = chosen(node)
    if node.is_constant:
        return [], [], constant(node)
    if node.op not in ("+", "-"):
        if node.args:
            constant(node)  # names the term that is no constant
        return [place(node, COUNTER).number], [], 0
    added, taken, offset = counter_terms(node.args[0]) if len(node.args) == 2 else ([], [], 0)
    plus, minus, more = counter_terms(node.args[-1])
    if node.op == "-":
        plus, minus, more = minus, plus, -more
    return added + plus, taken + minus, offset + more


def indexed(node: Node, offset_field: str) -> tuple[int, int]:
    """A counter plus a constant, as two fields. A field as wide as a counter may be negative."""
    added, taken, offset = counter_terms(node)
    if taken or len(added) > 1:
        raise node.error("expected one counter plus a constant")
    high = (1 << FIELDS[offset_field].bits) - 1
    _within(offset, -high if high == COUNTER_MASK else 0, high, "the constant here", node)
    return added[0] if added else SOURCES["zero"], offset & high


def _within(value: int, low: int, high: int, what: str, node: Node) -> int:
    if not low <= value <= high:
        shown = value if value.bit_length() <= 64 else f"a {value.bit_length()}-bit number"
        raise node.error(f"{what} must be from {low} to {high}, not {shown}")
    return value
