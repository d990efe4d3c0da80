"""Sealed keys as values. Only the board that made one can open it."""

from collections.abc import Iterable

from eccop_isa import sealed as layout
from eccop_isa.curves import Curve
from eccop_isa.protocol import ENUMS

from .errors import InputError
from .keys import PrivateKey
from .link.messages import Field, enum_value
from .schemes import scheme_of

USES = tuple(layout.USES)

# The operation that shows whether a family of curves has each use.
_OPERATIONS = {
    "sign": "sign",
    "derive": "ecdh",
    "decrypt": "ecies_decrypt_start",
    "handshake": "sts_start",
}
_LEVELS = {code: name for name, code in ENUMS["protection"].items()}


def kind_of(curve: Curve) -> str:
    return "weierstrass" if scheme_of(curve).has_parameters else curve.name.lower()


def changed() -> InputError:
    return InputError("damaged file: the sealed key was changed or cut short", "sealed_changed")


def _number(data: bytes, name: str) -> int:
    return int.from_bytes(data[layout.HEADER[name]])


def sealed_size(data: bytes) -> int:
    """The size of the sealed key that `data` starts with."""
    if not data.startswith(layout.MAGIC) or len(data) < layout.HEADER_SIZE:
        raise changed()
    if (version := _number(data, "version")) != layout.VERSION:
        cause = f"the sealed key is of version {version}, and this program knows {layout.VERSION}"
        raise InputError(cause, "sealed_version")
    keys = _number(data, "public_size") + _number(data, "private_size")
    return layout.HEADER_SIZE + layout.TAG_SIZE + keys


class SealedKey(PrivateKey):
    """A private key without its number. `sealed` is what the board made, and takes back.

    What it says of itself is authenticated only when its board uses it.
    """

    sealed: bytes

    def __init__(self, curve: Curve, sealed: bytes) -> None:
        if (
            sealed_size(sealed) != len(sealed)
            or _number(sealed, "kind") != layout.KINDS[kind_of(curve)]
            or _number(sealed, "lowest") not in _LEVELS
        ):
            raise changed()
        point = bytes(sealed[layout.HEADER_SIZE :][: _number(sealed, "public_size")])
        vars(self).update(curve=curve, point=point, sealed=bytes(sealed))

    @property
    def d(self) -> int:
        raise InputError("a sealed key does not give its private number")

    @property
    def scalar(self) -> bytes:
        """What a request carries in place of the private key."""
        return self.sealed

    @property
    def uses(self) -> tuple[str, ...]:
        return tuple(use for use, bit in layout.USES.items() if _number(self.sealed, "uses") & bit)

    @property
    def lowest(self) -> str:
        """The lowest protection level that it works at."""
        return _LEVELS[_number(self.sealed, "lowest")]

    @property
    def with_pin(self) -> bool:
        return _number(self.sealed, "with_pin") != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SealedKey) and self.sealed == other.sealed

    def __hash__(self) -> int:
        return hash(self.sealed)

    def __repr__(self) -> str:
        policy = f"uses={self.uses}, lowest={self.lowest!r}, with_pin={self.with_pin}"
        return f"SealedKey({self.curve.name}, {policy})"


def policy(
    curve: Curve, uses: Iterable[str] | None, lowest: str, with_pin: bool
) -> dict[str, Field]:
    """The fields of a request for a new key. Without `uses`, it has all that its curve serves."""
    served = [use for use in USES if _OPERATIONS[use] in scheme_of(curve).commands]
    wanted = served if uses is None else [uses] if isinstance(uses, str) else list(uses)
    if not wanted or not set(wanted) <= set(served):
        raise InputError(
            f"a key on {curve.name} needs its uses from this list: {', '.join(served)}"
        )
    return {
        "kind": kind_of(curve),
        "uses": sum(layout.USES[use] for use in set(wanted)),
        "lowest": enum_value("protection", lowest),
        "with_pin": with_pin,
    }


def encode_pin(pin: str | bytes) -> bytes:
    """Text is UTF-8, as it stands: it is not normalised."""
    if not isinstance(pin, str | bytes | bytearray):  # bytes(42) would be 42 zeros
        raise InputError(f"a PIN is text or bytes, not {type(pin).__name__}")
    data = pin.encode(errors="surrogateescape") if isinstance(pin, str) else bytes(pin)
    if not 0 < len(data) <= layout.MAX_PIN:
        raise InputError(f"a PIN has 1 to {layout.MAX_PIN} bytes, not {len(data)}")
    return data
