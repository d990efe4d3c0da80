"""Keys in OpenSSL's files: PKCS #8, SEC 1, SubjectPublicKeyInfo and certificates, PEM or DER."""

from eccop_isa.curves import Curve, find_montgomery

from ..curves import is_montgomery, same_curve
from ..errors import InputError
from ..files import PathLike, blame, decode_text, read_small, write_output
from ..keys import PrivateKey, PublicKey
from . import der, parameters, pem
from .der import BITS, CONTEXT_0, CONTEXT_1, INTEGER, OCTETS, SEQUENCE

Key = PrivateKey | PublicKey

EC_PUBLIC_KEY = "1.2.840.10045.2.1"
_IMPLICIT_1 = 0x81
_PRIVATE_SHAPES = (
    (INTEGER, SEQUENCE, OCTETS),
    (INTEGER, OCTETS, CONTEXT_0),
    (INTEGER, INTEGER, INTEGER),
    (SEQUENCE, OCTETS),
)
_OTHER_ALGORITHMS = {
    "1.2.840.113549.1.1.1": "an RSA",
    "1.2.840.113549.1.1.10": "an RSA-PSS",
    "1.2.840.10040.4.1": "a DSA",
    "1.3.101.112": "an Ed25519",
    "1.3.101.113": "an Ed448",
}


def _wrong_kind(kind: str) -> InputError:
    return InputError(f"this is {kind} key, not an ECDSA or ECDH key; make one with 'eccop keygen'")


def _algorithm_curve(algorithm: der.Value, expected: Curve | None) -> Curve:
    identifier, *rest = algorithm.fields(1)
    if named := find_montgomery(oid := identifier.oid()):
        if rest:
            raise der.damaged(f"an {named.name} key has no parameters")
        if expected and not same_curve(named, expected):
            raise InputError(f"the key is on {named.name}, not on {expected.name}")
        return named
    if oid != EC_PUBLIC_KEY:
        raise _wrong_kind(_OTHER_ALGORITHMS.get(oid, f"an algorithm {oid}"))
    if not rest:
        raise der.damaged("the key names no curve")
    return parameters.decode(rest[0], expected)


def _point(value: der.Value) -> bytes:
    point = value.bits()
    is_hybrid = len(point) > 1 and point[0] == 6 | point[-1] & 1
    return b"\4" + point[1:] if is_hybrid else point


def _sec1(value: der.Value, curve: Curve | None) -> PrivateKey:
    _, scalar, *rest = value.fields(2)
    optional = {field.tag: field.fields(1, field.tag)[0] for field in rest}
    if CONTEXT_0 in optional:
        curve = parameters.decode(optional[CONTEXT_0], curve)
    if curve is None or is_montgomery(curve):
        raise InputError("the key names no curve; pass --curve-file")
    point = PublicKey(curve, _point(optional[CONTEXT_1])).point if CONTEXT_1 in optional else None
    return PrivateKey(curve, int.from_bytes(scalar.expect(OCTETS)), point)


def _shape(value: der.Value) -> tuple[int, ...]:
    return tuple(field.tag for field in value.fields()) if value.tag == SEQUENCE else ()


def _subject_key(value: der.Value, curve: Curve | None) -> PublicKey:
    algorithm, point = value.fields()
    curve = _algorithm_curve(algorithm, curve)
    return PublicKey(curve, point.bits() if is_montgomery(curve) else _point(point))


def _rfc8410(inner: der.Value, optional: list[der.Value], curve: Curve) -> PrivateKey:
    """Version 2 of PKCS #8 may add the public key."""
    given = [der.Value(BITS, field.contents) for field in optional if field.tag == _IMPLICIT_1]
    point = PublicKey(curve, given[0].bits()).point if given else None
    return PrivateKey.from_scalar(curve, inner.expect(OCTETS), point)


def _private(value: der.Value, curve: Curve | None) -> PrivateKey | None:
    # Told by shape, since DER has no label and a PEM label is not always the usual one.
    shape = _shape(value)
    if shape[:3] == (INTEGER, SEQUENCE, OCTETS):
        _, algorithm, wrapped, *optional = value.fields()
        curve = _algorithm_curve(algorithm, curve)
        inner = der.Value(SEQUENCE, wrapped.contents).fields(1)[0]
        return _rfc8410(inner, optional, curve) if is_montgomery(curve) else _sec1(inner, curve)
    if shape[:2] == (INTEGER, OCTETS):
        return _sec1(value, curve)
    if shape == (SEQUENCE, OCTETS):
        raise InputError(pem.ENCRYPTED)
    if shape[:6] == (INTEGER,) * 6:
        raise _wrong_kind("a DSA" if len(shape) == 6 else "an RSA")
    if shape in ((INTEGER, SEQUENCE), (INTEGER, SEQUENCE, SEQUENCE)):
        raise InputError(
            "this is PKCS #12; unpack it first: openssl pkcs12 -nodes -in FILE -out KEY"
        )
    return None


def _public(value: der.Value, curve: Curve | None) -> PublicKey | None:
    shape = _shape(value)
    if shape == (SEQUENCE, BITS):
        return _subject_key(value, curve)
    if shape == (SEQUENCE, SEQUENCE, BITS):  # a certificate, or a request for one
        for field in value.fields()[0].fields():
            if _shape(field) == (SEQUENCE, BITS):
                return _subject_key(field, curve)
    if shape == (INTEGER, INTEGER):
        if value.fields()[1].integer().bit_length() > 64:
            raise InputError("this is a signature, not a key")
        raise _wrong_kind("an RSA")
    return None


def parse_key(data: bytes, curve: Curve | None = None, *, private: bool = False) -> Key:
    """The file's first public key, or else its first private key; with `private`, the reverse.

    The key must lie on `curve` if that is given, which also makes the curve's OID known.
    """
    values = pem.values(data)
    for reader in (_private, _public) if private else (_public, _private):
        for value in values:
            if key := reader(value, curve):
                return key
    raise InputError("the file holds no key or certificate")


def holds_private_key(path: PathLike) -> bool:
    """Whether a file looks like a private key of any algorithm, readable or not."""
    try:
        data = read_small(path)
        if not pem.is_der(data):
            return "PRIVATE KEY-----" in decode_text(data)
        return any(_shape(value)[:3] in _PRIVATE_SHAPES for value in der.parse(data))
    except (InputError, OSError):
        return False


def load_key(path: PathLike, curve: Curve | None = None, *, private: bool = False) -> Key:
    data = read_small(path)
    with blame(path):
        return parse_key(data, curve, private=private)


def load_private_key(path: PathLike, curve: Curve | None = None) -> PrivateKey:
    key = load_key(path, curve, private=True)
    if isinstance(key, PublicKey):
        raise InputError(f"{path}: this is a public key, and the private one is needed")
    return key


def load_public_key(path: PathLike, curve: Curve | None = None) -> PublicKey:
    """From a public key, a certificate, or a private key that carries its public point."""
    key = load_key(path, curve)
    with blame(path):
        return key if isinstance(key, PublicKey) else key.public


def _algorithm(curve: Curve, explicit: bool) -> der.Value:
    if not is_montgomery(curve):
        return der.sequence(der.oid(EC_PUBLIC_KEY), parameters.encode(curve, explicit))
    if explicit:
        raise InputError(f"an {curve.name} key has no explicit form")
    return der.sequence(der.oid(str(curve.oid)))


def _private_value(key: PrivateKey) -> der.Value:
    if is_montgomery(key.curve):
        return der.octets(key.scalar)
    point = [der.sequence(der.bits(key.point), tag=CONTEXT_1)] if key.point else []
    return der.sequence(der.integer(1), der.octets(key.scalar), *point)


def dump_key(key: Key, *, binary: bool = False, explicit: bool = False) -> bytes:
    """PKCS #8 or SubjectPublicKeyInfo, as PEM or (`binary`) DER. `explicit` avoids the OID."""
    algorithm = _algorithm(key.curve, explicit)
    if isinstance(key, PublicKey):
        label, value = "PUBLIC KEY", der.sequence(algorithm, der.bits(key.point))
    else:
        inner = _private_value(key).dump()
        label, value = "PRIVATE KEY", der.sequence(der.integer(0), algorithm, der.octets(inner))
    return value.dump() if binary else pem.armour(label, value.dump())


def save_key(
    key: Key,
    path: PathLike,
    *,
    binary: bool = False,
    explicit: bool = False,
    overwrite: bool = False,
) -> None:
    """Writes `dump_key`'s result. A private key gets mode 0600."""
    data = dump_key(key, binary=binary, explicit=explicit)
    write_output(path, data, private=isinstance(key, PrivateKey), overwrite=overwrite)
