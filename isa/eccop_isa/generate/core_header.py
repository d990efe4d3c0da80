"""The C header of the register map and the instruction words."""

from collections.abc import Iterator
from dataclasses import asdict

from .. import builds, koblitz, memory, registers, sha2, trng
from ..instructions import ERRORS, HALVES, MACHINE, SOURCES, UNDEFINED_WORD, WORDS
from .text import c_header


def _define(name: str, value: object) -> str:
    return f"#define ECCOP_{name.upper()} {value}"


def _sizes() -> Iterator[str]:
    yield from (_define(name, f"{size}u") for name, size in asdict(MACHINE).items())
    yield _define("max_width", f"{builds.WIDTHS[-1]}u")
    yield _define("magic", f"0x{registers.MAGIC:X}u")
    yield _define("core_version", f"{registers.VERSION}u")
    yield _define("address_span", f"0x{1 << registers.ADDRESS_BITS:X}u")
    yield from (_define(f"koblitz_{name}", f"{n}u") for name, n in koblitz.CONSTANTS.items())
    yield from (
        _define(f"trng_{name}", f"{trng.CONSTANTS[name]}u") for name in ("window", "stride")
    )
    yield _define("trng_draws", f"{trng.DRAWS}u")


def _sha2() -> Iterator[str]:
    yield ""
    yield from (_define(f"sha2_{name}", f"0x{n:X}u") for name, n in sha2.CONSTANTS.items())
    yield from (_define(f"sha2_for_{name}", f"{code}u") for name, code in sha2.HASHES.items())
    yield from (_define(f"sha2_do_{name}", f"{code}u") for name, code in sha2.JOBS.items())


def _plan() -> Iterator[str]:
    yield ""
    yield _define("user_program_words", f"{memory.USER_WORDS}u")
    yield _define("cached_curves", f"{memory.SLOTS}u")
    yield _define("slot_entries", f"{memory.SLOT_ENTRIES}u")
    for index, image in enumerate(memory.IMAGES.values()):
        yield _define(f"image_{image.prefix}_mask", f"0x{1 << index:X}u")


def _map() -> Iterator[str]:
    for register in registers.REGISTERS.values():
        yield ""
        yield _define(f"reg_{register.name}", f"0x{register.offset:02X}u")
        for field in register.fields.values():
            yield _define(f"{register.name}_{field.name}_mask", f"0x{field.mask:08X}u")
            yield _define(f"{register.name}_{field.name}_shift", f"{field.low}u")
    yield ""
    for window in registers.WINDOWS.values():
        yield _define(f"window_{window.name}", f"0x{window.offset:05X}u")
        yield _define(f"window_{window.name}_stride", f"{window.stride}u")


def _instructions() -> Iterator[str]:
    yield ""
    yield from (_define(f"cause_{error.name}", f"{error.code}u") for error in ERRORS.values())
    yield ""
    yield from (_define(f"source_{name}", f"{code}u") for name, code in SOURCES.items())
    yield ""
    yield _define("word_reset", f"0x{HALVES['reset'].match << 16:08X}u")
    yield _define("word_undefined", f"0x{UNDEFINED_WORD:08X}u")
    for word in WORDS.values():
        names = ", ".join(field.name for field in word.fields)
        terms = [f"((({f.name}) & 0x{f.mask >> f.low:X}u) << {f.low})" for f in word.fields]
        body = " | ".join([f"0x{word.match:08X}u", *terms])
        yield f"#define ECCOP_WORD_{word.name.upper()}({names}) ({body})"


def render() -> str:
    return c_header("ECCOP_CORE_DEFS_H", [*_sizes(), *_plan(), *_map(), *_sha2(), *_instructions()])
