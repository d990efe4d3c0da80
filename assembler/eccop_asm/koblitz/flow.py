"""Follows every path through microcode, since a miscounted product would hang a processor."""

from collections.abc import Sequence

from .machine import MAX_CALLS, MAX_PRODUCTS, Control, Instruction
from .source import Line

_Stack = tuple[int, ...]


def _successors(step: Instruction, address: int, stack: _Stack) -> list[tuple[int, _Stack]]:
    match step.control:
        case Control.NONE:
            return [(address + 1, stack)]
        case Control.JUMP | Control.READ:
            return [(step.target, stack)]
        case Control.CALL:
            return [(step.target, (*stack, address + 1))]
        case Control.RETURN:
            return [(stack[-1], stack[:-1])]
        case Control.FINISH:
            return []
    return [(address + 1, stack), (step.target, stack)]


def check_flow(code: Sequence[Instruction], lines: Sequence[Line]) -> None:
    """Raises MicrocodeError unless all paths keep within the multiplier and the call stack."""
    waiting: list[tuple[int, _Stack, int]] = [(0, (), 0)]
    seen = set(waiting)
    while waiting:
        address, stack, products = waiting.pop()
        if address == len(code):
            raise lines[-1].error("execution runs past the end")
        step, line = code[address], lines[address]
        if step.take > products:
            raise line.error("no product has been started")
        products += step.start - step.take
        if products > MAX_PRODUCTS:
            raise line.error(f"more than {MAX_PRODUCTS} products are under way")
        if step.control == Control.FINISH and products:
            raise line.error("a product is still under way")
        if step.control == Control.RETURN and not stack:
            raise line.error("nothing has been called")
        if step.control == Control.CALL and len(stack) == MAX_CALLS:
            raise line.error(f"calls nest more than {MAX_CALLS} deep")
        states = {(*place, products) for place in _successors(step, address, stack)}
        waiting += states - seen
        seen |= states
