"""Programs for this computer: the firmware's sources, linked with the Verilated RTL."""

from collections.abc import Sequence
from pathlib import Path

from eccop_isa.builds import Build

from .cache import cached
from .commands import run
from .firmware import Part, Target, application_parts, own_part
from .model import LINK_FLAGS, model_inputs, model_objects
from .tools import c_compiler, cxx_compiler
from .tree import NATIVE, PORT

HOST = Target("host", c_compiler, ("-O2", "-fPIC"))
SANITIZED = Target(
    "sanitized",
    c_compiler,
    ("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
)


def host_program(
    name: str, sources: Sequence[Path], sanitize: bool = False, build: Build | None = None
) -> Path:
    """Links C files with the firmware, under ASan and UBSan if `sanitize` is set.

    With a `build`, they get the board of board.h around that core, and define `board_main`.
    Without, they define `main`.
    """
    parts = application_parts(name, sources)
    if build:
        parts.append(own_part("board", [NATIVE / "board.c", PORT / "console.c"]))
    return link(name, SANITIZED if sanitize else HOST, parts, build)


def link(
    name: str, target: Target, parts: Sequence[Part], build: Build | None, *flags: str
) -> Path:
    def link_into(folder: Path) -> None:
        objects = [path for part in parts for path in part.objects(target)]
        objects += model_objects(build) if build else []
        run([*cxx_compiler(), *target.flags, *flags, *objects, *LINK_FLAGS, "-o", name], folder)

    inputs = [*flags, *(item for part in parts for item in part.inputs(target))]
    inputs += model_inputs(build) if build else []
    return cached(f"{target.name}-program-{name}", inputs, link_into) / name
