"""The reference pages of the instruction set and the register map."""

from dataclasses import asdict

from .. import builds, memory, registers
from ..description import Field
from ..instructions import ERRORS, FIELDS, HALF_FIELDS, HALVES, MACHINE, SOURCES, WORDS, Encoding
from .text import page, table


def _bits(field: Field) -> str:
    return f"{field.high}:{field.low}" if field.bits > 1 else str(field.low)


def _layout(fields: dict[str, Field]) -> str:
    return ", ".join(f"`{field.name}` {_bits(field)}" for field in fields.values())


def _encodings(encodings: dict[str, Encoding], nibbles: int) -> str:
    rows = (
        (f"`{e.name}`", f"`{e.match:0{nibbles}X}`", ", ".join(f.name for f in e.fields), e.doc)
        for e in encodings.values()
    )
    return table(("Name", "With zero fields", "Fields", "Effect"), rows)


def _plan() -> str:
    images = (
        (f"{i.origin} to {i.origin + i.words - 1}", f"`{i.name}.s`: {i.doc}")
        for i in memory.IMAGES.values()
    )
    return table(("Words", "Hold"), [(f"0 to {memory.USER_WORDS - 1}", "Your programs"), *images])


def render_instructions() -> str:
    return page(
        "instruction-set",
        **asdict(MACHINE),
        digit_bits=builds.DIGIT_BITS,
        add_latency=builds.ADD_LATENCY,
        mul_overhead=builds.MUL_OVERHEAD,
        mul448_latency=builds.MUL448_LATENCY,
        mul_spacing=builds.MUL_SPACING,
        sources=", ".join(f"`{name}` ({code})" for name, code in SOURCES.items()),
        plan=_plan(),
        slots=memory.SLOTS,
        half_fields=_layout(HALF_FIELDS),
        halves=_encodings(HALVES, 4),
        fields=_layout(FIELDS),
        words=_encodings(WORDS, 8),
        errors=table(
            ("Cause", "Name", "Meaning"), ((e.code, f"`{e.name}`", e.doc) for e in ERRORS.values())
        ),
    )


def render_registers() -> str:
    sections = (
        f"### `{r.name}` (0x{r.offset:02X}, {r.access})\n\n{r.doc}\n\n"
        + table(
            ("Bits", "Field", "Meaning"),
            ((_bits(f), f"`{f.name}`", f.doc) for f in r.fields.values()),
        )
        for r in registers.REGISTERS.values()
    )
    windows = (
        (f"`{w.name}`", f"0x{w.offset:05X}", w.size, w.stride, w.access, w.doc)
        for w in registers.WINDOWS.values()
    )
    return page(
        "registers",
        span_kib=1 << registers.ADDRESS_BITS - 10,
        timeout_clocks=registers.TIMEOUT_CLOCKS,
        registers="\n\n".join(sections),
        windows=table(("Name", "Offset", "Slots", "Bytes apart", "Access", "Holds"), windows),
    )
