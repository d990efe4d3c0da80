"""Builds the PKCS #11 module, and the script beside it with which it starts a simulated board."""

import os
import shlex
import sys
from pathlib import Path

from .cache import cached
from .commands import run
from .firmware import MbedTls, Part, Target
from .libraries import LIBTOMCRYPT, MBEDTLS, P11_KIT
from .outputs import update
from .tools import c_compiler
from .tree import FIRMWARE, PACKAGED, ROOT, files

SOURCES = ROOT / "host" / "pkcs11"
# Not in the cache: users write this path into their clients' settings.
MODULE = (PACKAGED if ROOT == PACKAGED else ROOT / "build") / "pkcs11" / "eccop-pkcs11.so"

_SCRIPT = MODULE.with_name("start-board")
_MBEDTLS = MbedTls(SOURCES / "pkcs11_mbedtls_config.h")
_MBEDTLS_FILES = "asn1parse asn1write base64 constant_time md pem platform_util sha1 sha256 sha512"
_TARGET = Target(
    "pkcs11", c_compiler, ("-O2", "-fPIC", "-D_GNU_SOURCE", "-fstack-protector-strong")
)
# A client may have an Mbed TLS of its own, or another module with the same entry points.
_EXPORTS = "{ global: C_GetFunctionList; local: *; };"
_LINK_FLAGS = [
    "-shared",
    "-pthread",
    "-Wl,--version-script=exports,--gc-sections,-Bsymbolic,-z,defs",
]

# A wheel is installed in PREFIX/lib/python3.N/site-packages, and its Python is in PREFIX/bin.
_WHEEL_SCRIPT = """\
[ "$1/$2" = sim/ ] && exec "${0%/*}/../board/server"
export PYTHONPATH="${0%/*}/../../.."
PATH="$PYTHONPATH/../../../bin:$PATH"
exec python3 -Pm eccop_sim serve -- "$@"
"""


def build(target: Target = _TARGET) -> Path:
    """The module, in the cache."""
    own = [*files(SOURCES, "**/*.c"), *files(FIRMWARE, "server/frame.c", "server/fields.c")]
    library = [f"library/{name}.c" for name in _MBEDTLS_FILES.split()]
    headers = [(MBEDTLS, "include"), (LIBTOMCRYPT, "src/headers"), (P11_KIT, "common")]
    parts = [
        Part("adapter", own, headers, mbedtls=_MBEDTLS),
        Part("mbedtls", library, [(MBEDTLS, "include")], mbedtls=_MBEDTLS),
    ]

    def link(folder: Path) -> None:
        (folder / "exports").write_text(_EXPORTS, encoding="utf-8")
        objects = [path for part in parts for path in part.objects(target)]
        linker = [*target.compiler(), *target.flags, *_LINK_FLAGS]
        run([*linker, *objects, "-ldl", "-o", MODULE.name], folder)

    inputs = [_EXPORTS, *_LINK_FLAGS, *(item for part in parts for item in part.inputs(target))]
    return cached(f"{target.name}-module", inputs, link) / MODULE.name


def package() -> None:
    update(MODULE, build().read_bytes())
    update(_SCRIPT, _WHEEL_SCRIPT.encode())


def module() -> Path:
    """A wheel's module, or else that of the checkout's present sources."""
    if ROOT != PACKAGED:
        packages = os.pathsep.join(str(ROOT / name) for name in ("isa", "assembler", "sim"))
        python = f"PYTHONPATH={shlex.quote(packages)} exec {shlex.quote(sys.executable)}"
        update(MODULE, build().read_bytes())
        update(_SCRIPT, os.fsencode(f'{python} -Pm eccop_sim serve -- "$@"\n'))
    return MODULE
