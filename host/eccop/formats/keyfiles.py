"""Keys from and to OpenSSL's files."""

import re

from eccop_isa.curves import Curve

from ..curves import as_curve
from ..errors import InputError
from ..files import PathLike, blame, decode_text, read_small, write_output
from ..keys import PrivateKey, PublicKey
from ..schemes import SCHEMES, scheme_of
from ..sealed import SealedKey
from . import asn1, containers, pem, sealed_files
from .containers import Password, StoredKey

Key = PrivateKey | PublicKey


@asn1.reading()
def _key(stored: StoredKey, expected: Curve | None) -> Key:
    for scheme in SCHEMES.values():
        if curve := scheme.stored_curve(stored, expected):
            break
    else:
        from . import foreign

        raise foreign.algorithm(stored.algorithm)
    given = [PublicKey(curve, scheme.stored_point(point)) for point in stored.points]
    public = max(given, key=lambda each: len(each.point), default=None)
    if public and any(each not in (public, public.compressed()) for each in given):
        raise asn1.damaged("the key has two different public points")
    if stored.secret is None:
        return given[0]
    return PrivateKey.from_scalar(curve, stored.secret, public.point if public else None)


def _first_key(data: bytes, curve: Curve | str | None, private: bool, password: Password) -> Key:
    expected = None if curve is None else as_curve(curve)
    blocks = containers.key_blocks(data)
    if not blocks:
        raise InputError("the file holds no key or certificate")
    first = next(filter(containers.holds_secret, blocks), blocks[0]) if private else blocks[0]
    if containers.holds_sealed_key(first):
        return sealed_files.read(first, expected)
    return _key(containers.read(first, password), expected)


def parse_key(
    data: bytes,
    curve: Curve | str | None = None,
    *,
    private: bool = False,
    password: Password = None,
) -> Key:
    """The file's first key. If it has both kinds, that key's public half, or else (`private`) its
    first private key.

    The key must lie on `curve` if that is given, which also makes the curve's OID known.
    """
    key = _first_key(data, curve, private, password)
    wants_public = not private and not all(
        map(containers.holds_secret, containers.key_blocks(data))
    )
    return key.public if wants_public and isinstance(key, PrivateKey) and key.point else key


def holds_private_key(path: PathLike) -> bool:
    """Whether a file looks like a private key of any algorithm, readable or not."""
    try:
        data = read_small(path)
        is_labelled = re.search("(PRIVATE|SEALED) KEY-----", decode_text(data)) is not None
        return is_labelled or any(map(containers.holds_secret, pem.blocks(data)))
    except (InputError, OSError):
        return False


def load_key(
    path: PathLike,
    curve: Curve | str | None = None,
    *,
    private: bool = False,
    password: Password = None,
) -> Key:
    """The file's first key, as it stands; with `private`, its first private one if it has any."""
    data = read_small(path)
    with blame(path):
        return _first_key(data, curve, private, password)


def load_private_key(
    path: PathLike, curve: Curve | str | None = None, *, password: Password = None
) -> PrivateKey:
    key = load_key(path, curve, private=True, password=password)
    if isinstance(key, PublicKey):
        raise InputError(f"{path}: this is a public key, and the private one is needed")
    return key


def load_public_key(
    path: PathLike, curve: Curve | str | None = None, *, password: Password = None
) -> PublicKey:
    """From a public key, a certificate, or a private key that carries its public point."""
    key = load_key(path, curve, password=password)
    with blame(path):
        return key if isinstance(key, PublicKey) else key.public


def dump_key(key: Key, *, binary: bool = False, explicit: bool = False) -> bytes:
    """PKCS #8 or SubjectPublicKeyInfo, as PEM or (`binary`) DER. `explicit` avoids the OID.

    A sealed key has a format of its own.
    """
    if isinstance(key, SealedKey):
        return sealed_files.write(key, binary, explicit)
    algorithm, parameters = scheme_of(key.curve).algorithm(key.curve, explicit)
    secret = key.scalar if isinstance(key, PrivateKey) else None
    points = [key.point] if key.point else []
    return containers.write(StoredKey(algorithm, parameters, points, secret), binary)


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
