"""Builds and their timing, from builds.toml."""

import re
from dataclasses import dataclass

from .description import load

_TOML = load("builds")

PROFILES: dict[str, int] = _TOML["profiles"]
WIDTHS = range(_TOML["min_width"], _TOML["max_width"] + 1, _TOML["width_step"])
DIGIT_BITS: int = _TOML["multiplier"]["digit_bits"]
LIMB_BITS: int = _TOML["multiplier"]["limb_bits"]
EXACT_DIGITS: int = _TOML["multiplier"]["exact_digits"]
ADD_LATENCY: int = _TOML["timing"]["add_latency"]
MUL_OVERHEAD: int = _TOML["timing"]["mul_overhead"]
MUL_SPACING: int = _TOML["timing"]["mul_spacing"]


def digits(length: int) -> int:
    """The multiplier's digits for an operand length. One spare bit keeps a product below 2M."""
    return length // DIGIT_BITS + 1


def r_bits(length: int) -> int:
    """log2 of the Montgomery factor R for an operand length."""
    return DIGIT_BITS * digits(length)


@dataclass(frozen=True)
class Build:
    """One setting of the RTL's parameters."""

    width: int
    profile: str

    @classmethod
    def parse(cls, name: str) -> "Build":
        """The build called WIDTH-PROFILE. Raises ValueError, with the cause, for any other name."""
        parts = re.fullmatch(r"([0-9]{1,9})-(.+)", name.strip().lower())
        if not parts or parts[2] not in PROFILES:
            raise ValueError(
                f"unknown build {name!r}: expected WIDTH-PROFILE, such as {_TOML['default']}, "
                f"with a profile of {', '.join(PROFILES)}"
            )
        if int(parts[1]) not in WIDTHS:
            raise ValueError(
                f"unknown build {name!r}: the width is a multiple of {WIDTHS.step} "
                f"from {WIDTHS[0]} to {WIDTHS[-1]}"
            )
        return cls(int(parts[1]), parts[2])

    @property
    def name(self) -> str:
        return f"{self.width}-{self.profile}"

    @property
    def lanes(self) -> int:
        return PROFILES[self.profile]

    @property
    def parameters(self) -> dict[str, int]:
        """The parameters of the top module, `eccop`."""
        return {"Width": self.width, "Lanes": self.lanes}


DEFAULT_BUILD = Build.parse(_TOML["default"])
