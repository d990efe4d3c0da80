"""The SystemVerilog package of the processors' microcode, constants and multiplication table."""

from collections.abc import Iterable, Iterator

from eccop_isa.generate.text import camel
from eccop_isa.koblitz import BITS, NORMAL_BASIS_TYPE, basis

from . import machine
from .compiler import Microcode

_NOTICE = "Generated from microcode/ and isa/ by `make generate`. Do not edit."


def _array(declaration: str, rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each row is a value and its comment, if any."""
    listed = list(rows)
    yield f"localparam {declaration.format(len(listed))} = '{{"
    for number, (value, comment) in enumerate(listed, 1):
        yield f"  {value}{',' if number < len(listed) else ' '}" + (comment and f"  // {comment}")
    yield from ("};", "")


def _element(value: int) -> str:
    return f"{BITS}'h{value:0{-(-BITS // 4)}X}"


def _machine() -> Iterator[str]:
    sizes = {
        "slots": machine.SLOTS,
        "rom_words": machine.WORDS,
        "max_calls": machine.MAX_CALLS,
        "slot_one": machine.CONSTANTS["1"],
        "slot_probe": machine.CONSTANTS["low_bit_probe"],
        **{f"slot_{name.replace('.', '_')}": slot for name, slot in machine.COLUMN.items()},
    }
    yield from (f"localparam int unsigned {camel(name)} = {size};" for name, size in sizes.items())
    yield ""
    yield f"typedef enum logic [{machine.LAYOUT['control'] - 1}:0] {{"
    yield from ",\n".join(f"  Control{camel(c.name.lower())}" for c in machine.Control).splitlines()
    yield from ("} control_e;", "", "typedef struct packed {")
    for name, bits in machine.LAYOUT.items():
        yield f"  {'control_e' if name == 'control' else f'logic [{bits - 1}:0]'} {name};"
    yield from ("} instruction_t;", "")


def _microcode(microcode: Microcode) -> Iterator[str]:
    bits, lines = sum(machine.LAYOUT.values()), microcode.lines
    rows = (
        (f"{bits}'h{step.encode():0{-(-bits // 4)}X}", "" if line is before else line.place)
        for step, line, before in zip(microcode.instructions, lines, [None, *lines], strict=False)
    )
    yield from _array(f"logic [{bits - 1}:0] Microcode[{{}}]", rows)


def _field() -> Iterator[str]:
    element = f"logic [{BITS - 1}:0]"
    yield "// The trace of its product with z is bit 0 of z in the polynomial basis."
    yield from (f"localparam {element} LowBitProbe = {_element(basis.low_bit_probe())};", "")
    yield "// Row i is x^i in the normal basis."
    yield from _array(f"{element} ToNormal[{{}}]", ((_element(r), "") for r in basis.to_normal()))
    yield "// Row i is beta^(2^i) in the polynomial basis."
    yield from _array(
        f"{element} ToPolynomial[{{}}]", ((_element(r), "") for r in basis.to_polynomial())
    )
    yield "// Bit 0 of a * b is the sum of a[i] * b[j], for each j in row i but NoTap."
    yield f"localparam int unsigned TapsPerRow = {NORMAL_BASIS_TYPE};"
    yield f"localparam int unsigned NoTap = {BITS};"
    padded = (row + [BITS] * (NORMAL_BASIS_TYPE - len(row)) for row in basis.taps())
    rows = ((f"'{{{', '.join(map(str, row))}}}", "") for row in padded)
    yield from _array("int unsigned Taps[{}][TapsPerRow]", rows)


def render(microcode: Microcode) -> str:
    body = (f"  {line}".rstrip() for line in [*_machine(), *_microcode(microcode), *_field()])
    lines = [
        f"// {_NOTICE}",
        "",
        "// A build without the engine uses none of it.",
        "// verilator lint_off UNUSEDPARAM",
        "package eccop_koblitz_rom_pkg;",
        "",
        *body,
        "endpackage",
        "// verilator lint_on UNUSEDPARAM",
    ]
    return "\n".join(lines) + "\n"
