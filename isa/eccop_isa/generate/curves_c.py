"""The firmware's table of named curves."""

from ..c_text import curve_definition, identifier
from ..curves import CURVES
from .text import c_header, c_source

_SYMBOLS = {f"eccop_{identifier(name)}": curve for name, curve in CURVES.items()}
_TABLE = "const eccop_named_curve_t eccop_named_curves[ECCOP_NAMED_CURVE_COUNT]"


def render_header() -> str:
    return c_header(
        "ECCOP_CURVES_H",
        [
            '#include "eccop/curve.h"',
            "",
            *(f"extern const eccop_curve_t {symbol};" for symbol in _SYMBOLS),
            "",
            "typedef struct {",
            "    const char *name;",
            "    const eccop_curve_t *curve;",
            "} eccop_named_curve_t;",
            "",
            f"#define ECCOP_NAMED_CURVE_COUNT {len(CURVES)}u",
            f"extern {_TABLE};",
        ],
    )


def render_source() -> str:
    return c_source(
        "eccop/curves.h",
        [
            *(curve_definition(symbol, curve) + "\n" for symbol, curve in _SYMBOLS.items()),
            f"{_TABLE} = {{",
            *(f'    {{"{curve.name}", &{symbol}}},' for symbol, curve in _SYMBOLS.items()),
            "};",
        ],
    )
