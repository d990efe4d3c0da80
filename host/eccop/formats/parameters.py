"""A curve as ASN.1 ECParameters (SEC 1, appendix C.2): an OID, or explicit numbers."""

from eccop_isa.curves import Curve, find
from eccop_isa.koblitz import OID as K163_OID

from ..curves import UNNAMED, CompressedCurve, generator, identify, same_curve
from ..errors import InputError
from . import der

_PRIME_FIELD = "1.2.840.10045.1.1"


def _explicit(value: der.Value) -> Curve:
    _, field, equation, base, order, *optional = value.fields(5)
    field_type, prime = field.fields(2)[:2]
    if field_type.oid() != _PRIME_FIELD:
        raise InputError("the curve is over a binary field; only prime fields are supported")
    p, n = prime.integer(), order.integer()
    a, b = (int.from_bytes(number.expect(der.OCTETS)) for number in equation.fields(2)[:2])
    if optional and optional[0].tag == der.INTEGER:
        h = optional[0].integer()
    elif n > 0 and 0 < p.bit_length() < 2 * n.bit_length() - 6 < 1 << 12:
        h = (p + 1 + n // 2) // n  # n > 4*sqrt(p), so Hasse's bound leaves one choice
    else:
        raise InputError("the curve's cofactor h is missing, and does not follow from p and n")
    point, size = base.expect(der.OCTETS), (p.bit_length() + 7) // 8
    gx, gy = int.from_bytes(point[1 : 1 + size]), int.from_bytes(point[1 + size :])
    if len(point) == 1 + size and point[0] in (2, 3):
        return identify(CompressedCurve(UNNAMED, p, a, b, gx, point[0] & 1, n, h))
    if len(point) == 1 + 2 * size and point[0] in (4, 6 | gy & 1):
        return identify(Curve(UNNAMED, p, a, b, gx, gy, n, h))
    raise InputError("the curve's generator G is not a SEC 1 point of the field's length")


def decode(value: der.Value, expected: Curve | None = None) -> Curve:
    """The curve that `value` names or spells out. It must be `expected`, if that is given."""
    if value.tag != der.OID:
        curve = _explicit(value)
    elif expected and expected.oid == value.oid():
        curve = expected
    elif named := find(value.oid()):
        curve = named
    elif value.oid() == K163_OID:
        raise InputError("the curve is K-163, which serves only 'eccop koblitz'")
    else:
        raise InputError(
            f"the curve with OID {value.oid()} is not built in; give --curve-file a TOML file with "
            "that OID, or save this file again with OpenSSL's -param_enc explicit"
        )
    if expected and not same_curve(curve, expected):
        raise InputError(f"the key is on {curve.name}, but the curve given is {expected.name}")
    return curve if expected is None or isinstance(expected, CompressedCurve) else expected


def encode(curve: Curve, explicit: bool = False) -> der.Value:
    """The curve's OID, or its numbers if it has none or `explicit` is set."""
    if curve.oid and not explicit:
        return der.oid(curve.oid)
    return der.sequence(
        der.integer(1),
        der.sequence(der.oid(_PRIME_FIELD), der.integer(curve.p)),
        der.sequence(*(der.octets(c.to_bytes(curve.field_bytes)) for c in (curve.a, curve.b))),
        der.octets(generator(curve)),
        der.integer(curve.n),
        der.integer(curve.h),
    )
