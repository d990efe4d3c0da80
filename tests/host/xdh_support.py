"""RFC 7748's functions in plain integers, and keys from strings."""

from eccop import MONTGOMERY_CURVES, PrivateKey, PublicKey

X25519, X448 = MONTGOMERY_CURVES["X25519"], MONTGOMERY_CURVES["X448"]
LEVELS = ["none", "standard", "high"]


def string(curve, number):
    return number.to_bytes(curve.field_bytes, "little")


def add(curve, one, other, b):
    """The affine group law of b*y^2 = x^3 + a*x^2 + x, with None for infinity."""
    if one is None or other is None:
        return one or other
    (x1, y1), (x2, y2), p = one, other, curve.p
    if x1 == x2 and (y1 + y2) % p == 0:
        return None
    if x1 == x2:
        slope = (3 * x1 * x1 + 2 * curve.a * x1 + 1) * pow(2 * b * y1, -1, p)
    else:
        slope = (y2 - y1) * pow(x2 - x1, -1, p)
    x3 = (b * slope * slope - curve.a - x1 - x2) % p
    return x3, (slope * (x1 - x3) - y1) % p


def right_side(curve, u):
    return (u**3 + curve.a * u * u + u) % curve.p


def on_twist(curve, u):
    return pow(right_side(curve, u), curve.p // 2, curve.p) == curve.p - 1


def multiple(curve, k, u):
    """The x of k*(u, 1), on the curve whose b puts that point on it. No ladder is involved."""
    total = None
    for bit in bin(k)[2:]:
        total = add(curve, total, total, right_side(curve, u))
        if bit == "1":
            total = add(curve, total, (u, 1), right_side(curve, u))
    return total and total[0]


def reference(curve, k, u):
    top = 1 << curve.bits - 1
    clamped = k % top - k % curve.h + top
    return string(curve, multiple(curve, clamped, u % (2 * top) % curve.p))


def derive(board, curve, k, u):
    return board.derive(PrivateKey(curve, k), PublicKey(curve, string(curve, u)))
