"""ECDSA signatures as DER, or raw: r and s at the order's length."""

from eccop_isa.curves import Curve

from ..errors import InputError
from ..keys import Signature
from . import der


def signature_to_der(signature: Signature) -> bytes:
    return der.sequence(der.integer(signature.r), der.integer(signature.s)).dump()


def signature_from_der(data: bytes) -> Signature:
    """Takes only the one DER encoding of (r, s), as OpenSSL does."""
    try:
        signature = Signature(*(v.integer() for v in der.parse(data)[0].fields(2)[:2]))
        if signature_to_der(signature) == data:
            return signature
    except (InputError, IndexError):
        pass
    raise InputError("this is not a DER signature; for a raw one, pass --format raw")


def signature_to_raw(signature: Signature, curve: Curve) -> bytes:
    try:
        return signature.r.to_bytes(curve.order_bytes) + signature.s.to_bytes(curve.order_bytes)
    except OverflowError:
        raise InputError(f"the signature's numbers do not fit {curve.name}") from None


def signature_from_raw(data: bytes, curve: Curve) -> Signature:
    size = curve.order_bytes
    if len(data) != 2 * size:
        raise InputError(f"a raw signature on {curve.name} has {2 * size} bytes, not {len(data)}")
    return Signature(int.from_bytes(data[:size]), int.from_bytes(data[size:]))
