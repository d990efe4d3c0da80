"""The core's modular operations, exact out of range too. The caller cuts results to the width."""

from functools import lru_cache

from eccop_isa.builds import DIGIT_BITS, EXACT_DIGITS

_P448 = 2**448 - 2**224 - 1
_DIGIT = 1 << DIGIT_BITS
_EXACT_BITS = EXACT_DIGITS * DIGIT_BITS


def modular_sum(a: int, b: int, m: int) -> int:
    return _subtract_once(a + b, m)


def modular_difference(a: int, b: int, m: int) -> int:
    return a - b + m if a < b else a - b


def product_448(a: int, b: int) -> int:
    size = 1 << _P448.bit_length()
    return a % size * (b % size) % _P448


def montgomery_product(a: int, b: int, m: int, digits: int) -> int:
    """a·b/R mod m for an odd m, where R = 2^(17·digits).

    All but the last digits are folded away with 2^-34 mod m, which needs no quotient.
    """
    inverse, fold = _constants(m)
    t = a * (b % (1 << DIGIT_BITS * digits))
    for _ in range(digits - EXACT_DIGITS):
        t = (t >> DIGIT_BITS) + (t % _DIGIT * fold << DIGIT_BITS)
    return _reduce_exactly(t, m, inverse)


@lru_cache(maxsize=16)
def _constants(m: int) -> tuple[int, int]:
    inverse = pow(m, -1, 1 << _EXACT_BITS)
    return inverse, _reduce_exactly(_DIGIT, m, inverse)


def _reduce_exactly(t: int, m: int, inverse: int) -> int:
    quotient = -t * inverse % (1 << _EXACT_BITS)
    return _subtract_once(t + quotient * m >> _EXACT_BITS, m)


def _subtract_once(t: int, m: int) -> int:
    return t - m if t >= m else t
