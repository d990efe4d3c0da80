"""The engine's Gaussian normal basis, computed from the field.

Bit i of a value is the coefficient of beta^(2^i), so a square is a rotation to the left.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import accumulate, count, product
from operator import xor

from . import BITS, NORMAL_BASIS_TYPE, field

_PRIME = NORMAL_BASIS_TYPE * BITS + 1

# The roots of unity lie in GF(2^652): polynomials in w over the field, modulo w^4 + w + 1.
_Wide = tuple[int, ...]
_ONE = (1, 0, 0, 0)


def _total(values: Iterable[int]) -> int:
    return reduce(xor, values, 0)


def _times(a: _Wide, b: _Wide) -> _Wide:
    c = [0] * 7
    for i, j in product(range(4), repeat=2):
        c[i + j] ^= field.multiply(a[i], b[j])
    return (c[0] ^ c[4], c[1] ^ c[4] ^ c[5], c[2] ^ c[5] ^ c[6], c[3] ^ c[6])


def _power(base: _Wide, exponent: int) -> _Wide:
    result: _Wide = _ONE
    for bit in f"{exponent:b}":
        result = _times(result, result)
        if bit == "1":
            result = _times(result, base)
    return result


def _gauss_period() -> int:
    """The sum of z^k over the fourth roots k of 1 modulo 653, where z^653 = 1."""
    cofactor = ((1 << 4 * BITS) - 1) // _PRIME
    root = next(z for seed in count(2) if (z := _power((seed, 1, 0, 0), cofactor)) != _ONE)
    subgroup = (k for k in range(_PRIME) if pow(k, NORMAL_BASIS_TYPE, _PRIME) == 1)
    return _total(_power(root, k)[0] for k in subgroup)


def combine(rows: Sequence[int], value: int) -> int:
    """The sum of the rows that the bits of `value` pick."""
    return _total(row for i, row in enumerate(rows) if value >> i & 1)


@cache
def to_polynomial() -> list[int]:
    """Row i is beta^(2^i) in the polynomial basis."""
    return list(accumulate(range(BITS - 1), lambda b, _: field.square(b), initial=_gauss_period()))


@cache
def to_normal() -> list[int]:
    """Row i is x^i in the normal basis, by Gauss-Jordan elimination."""
    rows = [row | 1 << BITS + i for i, row in enumerate(to_polynomial())]
    for column in range(BITS):
        found = next(i for i in range(column, BITS) if rows[i] >> column & 1)
        pivot, rows[found] = rows[found], rows[column]
        rows = [row ^ pivot if row >> column & 1 else row for row in rows]
        rows[column] = pivot
    return [row >> BITS for row in rows]


def taps() -> list[list[int]]:
    """The multiplication table: bit 0 of a * b is the sum of a[i] * b[j], for j in row i."""
    conjugates = to_polynomial()
    by_beta = [combine(to_normal(), field.multiply(conjugates[0], b)) for b in conjugates]
    return [
        [j for j in range(BITS) if by_beta[(j - i) % BITS] >> -i % BITS & 1] for i in range(BITS)
    ]


def low_bit_probe() -> int:
    """The value g for which the trace of g * z is bit 0 of z in the polynomial basis.

    The basis is its own dual, so that trace is the parity of g & z.
    """
    return sum((row & 1) << i for i, row in enumerate(to_polynomial()))
