"""GF(2^163) in the polynomial basis: bit i of an integer is the coefficient of x^i.

It takes variable time.
"""

from . import BITS, MODULUS

_MASK = (1 << BITS) - 1


def _carryless(a: int, b: int) -> int:
    product = 0
    while b:
        lowest = b & -b
        product ^= a * lowest
        b ^= lowest
    return product


def multiply(a: int, b: int) -> int:
    product = _carryless(a, b)
    while high := product >> BITS:
        product = product & _MASK ^ _carryless(high, MODULUS & _MASK)
    return product


def square(a: int) -> int:
    return multiply(a, a)


def invert(a: int) -> int:
    """By Euclid's algorithm."""
    if a == 0:
        raise ZeroDivisionError("0 has no inverse")
    b, of_a, of_b = MODULUS, 1, 0
    while a != 1:
        if a < b:
            a, b, of_a, of_b = b, a, of_b, of_a
        shift = a.bit_length() - b.bit_length()
        a, of_a = a ^ b << shift, of_a ^ of_b << shift
    return of_a
