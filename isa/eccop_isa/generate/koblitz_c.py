"""The numbers of K-163, for the library's check of self-certified signatures."""

from ..c_text import byte_array
from ..koblitz import GX, GY, NUMBER_BYTES, ORDER
from .text import c_header


def render() -> str:
    numbers = {"gx": GX, "gy": GY, "order": ORDER}
    arrays = (byte_array(f"k163_{name}", n.to_bytes(NUMBER_BYTES)) for name, n in numbers.items())
    return c_header("ECCOP_KOBLITZ_CURVE_H", ["#include <stdint.h>", "", *arrays])
