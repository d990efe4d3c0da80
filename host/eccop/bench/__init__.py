"""Measures cycles on the RTL, estimates time and area, and sets them beside published figures."""

from collections.abc import Callable, Sequence

from eccop_isa.builds import Build

from . import koblitz, prime, thesis, x448
from .report import Section

# A section measures the builds that it is given, or its own choice if there are none.
SECTIONS: dict[str, Callable[[Sequence[Build]], Section]] = {
    "prime": prime.measure,
    "thesis": thesis.measure,
    "x448": x448.measure,
    "koblitz": koblitz.measure,
}
