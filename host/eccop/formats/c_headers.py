"""Curves and public keys as headers for firmware."""

import re

from eccop_isa.c_text import byte_array, curve_definition, identifier
from eccop_isa.curves import CURVES, Curve

from ..curves import identify, is_montgomery
from ..errors import InputError
from ..keys import PublicKey


def _header(name: str, command: str, *parts: str, include: str = "curves") -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,99}", name):
        raise InputError(f"the name {name!r} is not a C identifier")
    guard = f"ECCOP_EXPORT_{name.upper()}_H"
    top = f"/* Written by `eccop {command}`. */\n/* clang-format off */\n"
    top += f'#ifndef {guard}\n#define {guard}\n\n#include "eccop/{include}.h"'
    return "\n\n".join([top, *parts, "#endif\n"])


def curve_header(curve: Curve, name: str | None = None) -> str:
    """Defines an `eccop_curve_t`. The curve should come from Board.validate_curve."""
    if is_montgomery(curve):
        raise InputError(f"{curve.name} needs no header: eccop/xdh.h declares it")
    name = name or f"curve_{identifier(curve.name)}"
    return _header(name, "curves --export-c", curve_definition(name, curve, "static const"))


def key_header(key: PublicKey, name: str = "public_key") -> str:
    """Defines the point NAME, and NAME_curve, which points at its curve."""
    array = byte_array(name, key.point)
    if is_montgomery(key.curve):
        pointer = f"{name}_curve = &eccop_{identifier(key.curve.name)};"
        pointer = f"static const eccop_xdh_curve_t *const {pointer}"
        return _header(name, "pubkey --format c", pointer, array, include="xdh")
    if key.curve in CURVES.values():
        symbol, parts = f"eccop_{identifier(identify(key.curve).name)}", []
    else:
        symbol = f"{name}_parameters"
        parts = [curve_definition(symbol, key.curve, "static const")]
    pointer = f"static const eccop_curve_t *const {name}_curve = &{symbol};"
    return _header(name, "pubkey --format c", *parts, pointer, array)
