"""A domain's keys in OpenSSL's files for sect163k1, and a user's key in a PEM block of its own."""

from collections.abc import Callable
from typing import TypeVar

from eccop_isa.koblitz import NUMBER_BYTES, OID

from ..errors import InputError
from ..files import PathLike, blame, read_small
from ..formats import der, pem
from ..formats.der import BITS, CONTEXT_0, CONTEXT_1, INTEGER, OCTETS, SEQUENCE
from ..formats.keyfiles import EC_PUBLIC_KEY
from .scheme import DomainKey, UserKey

_Key = DomainKey | UserKey | bytes
_Wanted = TypeVar("_Wanted")

_ALGORITHM = der.sequence(der.oid(EC_PUBLIC_KEY), der.oid(OID))
_KINDS = {DomainKey: "a domain's private key", UserKey: "a user's key", bytes: "a public key"}


def dump_domain_public(point: bytes) -> bytes:
    """SubjectPublicKeyInfo, as PEM."""
    return pem.armour("PUBLIC KEY", der.sequence(_ALGORITHM, der.bits(point)).dump())


def dump_key(key: DomainKey | UserKey) -> bytes:
    """PEM, which for a domain's key holds PKCS #8."""
    secret = der.octets(key.secret.to_bytes(NUMBER_BYTES))
    if isinstance(key, UserKey):
        value = der.sequence(
            der.oid(OID), *map(der.octets, (key.identity, key.certificate)), secret
        )
        return pem.armour("SELF CERTIFIED PRIVATE KEY", value.dump())
    point = der.sequence(der.bits(key.public), tag=CONTEXT_1)
    inner = der.octets(der.sequence(der.integer(1), secret, point).dump())
    return pem.armour("PRIVATE KEY", der.sequence(der.integer(0), _ALGORITHM, inner).dump())


def _require_curve(matches: bool) -> None:
    if not matches:
        raise InputError("the key is not on the named curve sect163k1")


def _sec1(fields: list[der.Value]) -> DomainKey:
    key = DomainKey(int.from_bytes(fields[1].expect(OCTETS)))
    for field in fields[2:]:
        if field.tag == CONTEXT_1:
            stored_x = field.fields(1, CONTEXT_1)[0].bits()[1 : 1 + NUMBER_BYTES]
            if stored_x != key.public[1 : 1 + NUMBER_BYTES]:
                raise der.damaged("its public point does not belong to its private key")
    return key


def _parse(value: der.Value) -> _Key | None:
    fields = value.fields() if value.tag == SEQUENCE else []
    shape = tuple(field.tag for field in fields)
    if shape == (SEQUENCE, BITS):
        _require_curve(fields[0] == _ALGORITHM)
        return fields[1].bits()
    if shape[:3] == (INTEGER, SEQUENCE, OCTETS):
        _require_curve(fields[1] == _ALGORITHM)
        return _sec1(der.Value(SEQUENCE, fields[2].contents).fields(1)[0].fields(2))
    if shape[:3] == (INTEGER, OCTETS, CONTEXT_0):
        _require_curve(fields[2].contents == der.oid(OID).dump())
        return _sec1(fields)
    if shape == (der.OID, OCTETS, OCTETS, OCTETS):
        _require_curve(fields[0].oid() == OID)
        return UserKey(fields[1].contents, fields[2].contents, int.from_bytes(fields[3].contents))
    if shape == (SEQUENCE, OCTETS):
        raise InputError(pem.ENCRYPTED)
    return None


def _load(path: PathLike, wanted: str, pick: Callable[[_Key], _Wanted | None]) -> _Wanted:
    data, found = read_small(path), "no K-163 key"
    with blame(path):
        for key in map(_parse, pem.values(data)):
            if key is not None:
                if (picked := pick(key)) is not None:
                    return picked
                found = _KINDS[type(key)]
        raise InputError(f"the file holds {found}, and {wanted} is needed")


def load_domain_key(path: PathLike) -> DomainKey:
    return _load(path, _KINDS[DomainKey], lambda key: key if isinstance(key, DomainKey) else None)


def load_user_key(path: PathLike) -> UserKey:
    return _load(path, _KINDS[UserKey], lambda key: key if isinstance(key, UserKey) else None)


def load_domain_public(path: PathLike) -> bytes:
    """The SEC 1 point of a domain's public or private key. The board validates it."""

    def point(key: _Key) -> bytes | None:
        if isinstance(key, UserKey):
            return None
        return key if isinstance(key, bytes) else key.public

    return _load(path, "the domain's public key", point)
