"""What the CMake package of firmware/cmake needs built: the simulated core, and a wheel's part."""

import shutil
from pathlib import Path

from eccop_isa.builds import DEFAULT_BUILD

from .cache import cached
from .commands import run
from .host import HOST
from .includes import included
from .libraries import LIBTOMCRYPT, MBEDTLS
from .model import LINK_FLAGS, Model
from .outputs import update
from .tools import c_compiler, cxx_compiler
from .tree import FIRMWARE, NATIVE, files

CMAKE_FOLDER = FIRMWARE / "cmake"

_LIBRARY = "libeccop_sim.so"
# Whatever else it exported, a program's own symbol of that name would replace.
_EXPORTS = "{ global: eccop_sim_*; local: *; };"


def _sim_library() -> Path:
    """The shared library behind eccop/sim.h. It holds no firmware, and needs no Mbed TLS."""
    model, headers = Model(DEFAULT_BUILD), FIRMWARE / "include"
    sources = [NATIVE / "sim.c", NATIVE / "root.c"]
    compiler = [*c_compiler(), *HOST.flags, "-std=c11", "-c"]
    linker = [*cxx_compiler(), "-shared", "-s", f"-Wl,-soname,{_LIBRARY},--version-script=exports"]

    def build(folder: Path) -> None:
        (folder / "exports").write_text(_EXPORTS, encoding="utf-8")
        run([*compiler, f"-I{headers}", *sources], folder)
        run([*linker, "sim.o", "root.o", *model.objects(), *LINK_FLAGS, "-o", _LIBRARY], folder)

    inputs = [*compiler, *linker, _EXPORTS, *included(sources, [headers])[0], *model.inputs()]
    return cached("sim-library", inputs, build) / _LIBRARY


def update_sim_library(path: Path) -> None:
    update(path, _sim_library().read_bytes())


def package(folder: Path) -> None:
    """Fills a wheel's `sdk` folder, with which CMake needs no Verilator, Python or download."""
    update_sim_library(folder / _LIBRARY)
    shutil.copytree(LIBTOMCRYPT.folder(), folder / "libtomcrypt")
    source = MBEDTLS.folder()
    for path in files(source, "LICENSE", "include/*/*.h", "library/*.[ch]"):
        copy = folder / "mbedtls" / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
