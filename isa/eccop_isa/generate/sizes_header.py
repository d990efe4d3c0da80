"""The C header of the sizes that the library shares with its clients."""

from ..protocol import SCHEME_SIZES
from .text import c_header


def render() -> str:
    lines = [f"#define ECCOP_{name.upper()}_SIZE {size}u" for name, size in SCHEME_SIZES.items()]
    return c_header("ECCOP_SIZES_H", lines)
