"""K-163 by the textbook, sharing nothing with the project: polynomial basis, double and add.

A point is (x, y), or None for infinity. The numbers are those of SEC 2.
"""

from functools import cache

F = 1 << 163 | 0xC9
N = 0x4000000000000000000020108A2E0CC0D99F8A5EF
G = (0x2FE13C0537BBC11ACAA07D793DE4E6D5E5C94EEE8, 0x289070FB05D38FF58321F2E800536D538CCDAA3D9)
ORDER_TWO = (0, 1)


def mul(a, b):
    multiples = [0] * 16
    for i in range(1, 16):
        multiples[i] = multiples[i >> 1] << 1 ^ (a if i & 1 else 0)
    total = 0
    for digit in f"{b:x}":
        total = total << 4 ^ multiples[int(digit, 16)]
    while high := total >> 163:
        total ^= high << 163 ^ high << 7 ^ high << 6 ^ high << 3 ^ high
    return total


def div(a, b):
    """a/b, by the binary algorithm."""
    u, v, g, h = b, F, a, 0
    while u != 1:
        if u & 1:
            if u < v:
                u, v, g, h = v, u, h, g
            u, g = u ^ v, g ^ h
        u, g = u >> 1, (g ^ F if g & 1 else g) >> 1
    return g


def on_curve(point):
    x, y = point
    return mul(y, y ^ x) == mul(mul(x, x), x ^ 1) ^ 1


def neg(point):
    return point and (point[0], point[0] ^ point[1])


def frobenius(point):
    return point and (mul(point[0], point[0]), mul(point[1], point[1]))


def add(p, q):
    if p is None or q is None:
        return p or q
    if p == neg(q):
        return None
    slope = p[0] ^ div(p[1], p[0]) if p == q else div(p[1] ^ q[1], p[0] ^ q[0])
    x = mul(slope, slope) ^ slope ^ p[0] ^ q[0] ^ 1
    return x, mul(slope, p[0] ^ x) ^ x ^ p[1]


@cache
def _doubles(point):
    doubles = [point]
    while len(doubles) < 164:
        doubles.append(add(doubles[-1], doubles[-1]))
    return doubles


def times(k, point=G):
    total = None
    for i, double in enumerate(_doubles(point)):
        if k >> i & 1:
            total = add(total, double)
    return total


def y_bit(point):
    return div(point[1], point[0]) & 1 if point[0] else 0


def encode(point, compressed=False):
    if point is None:
        return b"\x00"
    if compressed:
        return bytes([2 + y_bit(point)]) + point[0].to_bytes(21)
    return b"\x04" + point[0].to_bytes(21) + point[1].to_bytes(21)


def lift(x):
    """A point with this x, or None if there is none."""
    z = term = x ^ 1 ^ div(1, mul(x, x))
    for _ in range(81):
        term = mul(mul(term, term), mul(term, term))
        z ^= term
    return (x, mul(x, z)) if on_curve((x, mul(x, z))) else None


# An x of no point, and a point of order 2n.
NO_POINT = next(x for x in range(2, 99) if lift(x) is None)
OUTSIDE = add(G, ORDER_TWO)
# The Frobenius map is multiplication by this root of t^2 - t + 2 modulo n.
TAU = 0x381AFD9E3493DCCBFC2FAF1D284E6D34EBD67A6DA
