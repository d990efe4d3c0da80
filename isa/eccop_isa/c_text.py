"""Curves and byte strings as C definitions."""

import re
import textwrap

from .curves import Curve


def identifier(name: str) -> str:
    """A lower-case C identifier made of the letters and digits of any name."""
    plain = re.sub(r"[^a-z0-9]+", "_", name.lower().replace("p-", "p")).strip("_")
    return plain if plain[:1].isalpha() else f"x{plain}"


def byte_array(name: str, data: bytes) -> str:
    body = textwrap.fill(" ".join(f"0x{byte:02x}," for byte in data), 95)
    return f"static const uint8_t {name}[{len(data)}] = {{\n{textwrap.indent(body, '    ')}\n}};"


def curve_definition(name: str, curve: Curve, storage: str = "const") -> str:
    """An `eccop_curve_t` called `name`, after the array that holds its numbers."""
    data, members = b"", []
    numbers = curve.encoded()
    for member, number in numbers.items():
        members.append(f"    .{member} = {name}_numbers + {len(data)},")
        data += number
    sizes = {"field": "p", "order": "n", "cofactor": "h"}
    return "\n".join(
        [
            byte_array(f"{name}_numbers", data),
            f"{storage} eccop_curve_t {name} = {{",
            *(f"    .{size}_size = {len(numbers[member])}," for size, member in sizes.items()),
            *members,
            "};",
        ]
    )
