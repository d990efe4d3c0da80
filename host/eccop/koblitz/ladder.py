"""Multiples of K-163's generator by a secret, which the variable-time engine must never see."""

import secrets

from eccop_isa.koblitz import BITS, GX, GY, ORDER
from eccop_isa.koblitz.field import invert, multiply, square


def times_generator(k: int) -> tuple[int, int]:
    """k*G for 0 < k < n, by López and Dahab's ladder.

    The steps are the same for every k, and their operands are randomised. Python's integers take
    variable time all the same.
    """
    # k + n or k + 2n has exactly 164 bits.
    padded = k + ORDER * (2 - (k + ORDER >> BITS))
    z = 1 + secrets.randbelow((1 << BITS) - 1)
    x = multiply(GX, z)
    points = [(x, z), _double(x, z)]
    for place in reversed(range(BITS)):
        bit = padded >> place & 1
        (x0, z0), (x1, z1) = points
        a, b = multiply(x0, z1), multiply(x1, z0)
        z = square(a ^ b)
        points[1 - bit] = multiply(GX, z) ^ multiply(a, b), z
        points[bit] = _double(*points[bit])
    return _recover(*points[0], *points[1])


def _double(x: int, z: int) -> tuple[int, int]:
    return square(square(x ^ z)), square(multiply(x, z))


def _recover(x0: int, z0: int, x1: int, z1: int) -> tuple[int, int]:
    """P, from the x of P and of P + G."""
    if z1 == 0:
        return GX, GX ^ GY
    x, beyond = multiply(x0, invert(z0)), multiply(x1, invert(z1))
    slope = multiply(multiply(x ^ GX, beyond ^ GX) ^ square(GX) ^ GY, invert(GX))
    return x, multiply(x ^ GX, slope) ^ GY
