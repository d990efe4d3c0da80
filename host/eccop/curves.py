"""The named curves of every scheme, by any spelling."""

from eccop_isa.curves import EXTRA_CURVES, Curve

from .errors import InputError
from .schemes import SCHEMES

# The firmware holds these, and needs no proof that they are sound.
TRUSTED = {name: curve for scheme in SCHEMES.values() for name, curve in scheme.curves.items()}
NAMED = TRUSTED | EXTRA_CURVES


def find_named(name: str) -> Curve | None:
    return next(filter(None, (scheme.find(name) for scheme in SCHEMES.values())), None)


def named_curve(name: str) -> Curve:
    """The curve called `name`, in any usual spelling."""
    if curve := find_named(name):
        return curve
    raise InputError(
        f"unknown curve {name!r}; 'eccop curves' lists the names, and --curve-file takes any other"
    )


def as_curve(curve: Curve | str) -> Curve:
    if not isinstance(curve, Curve | str):
        raise InputError(f"a curve is a Curve or its name, not {type(curve).__name__}")
    return named_curve(curve) if isinstance(curve, str) else curve
