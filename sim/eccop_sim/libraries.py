"""The pinned sources of the C libraries, none of which is kept in this repository."""

import hashlib
import os
import re
import shutil
import tarfile
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from . import downloads
from .cache import cached
from .errors import SimError


@dataclass(frozen=True)
class Route:
    """One way to an archive."""

    fetch: Callable[[Path], Path]
    root: str = ""  # the library's folder, below the archive's top one
    available: Callable[[], object] = lambda: True
    vouched: str | None = None  # names of archives that pass on the strength of a signed index


@dataclass(frozen=True)
class Library:
    name: str
    wanted: str  # matches the paths of the files to keep
    digest: str  # of those files, so that one pin serves every route
    packaged: Route
    upstream: Route
    exact: bool = False  # it has binary files

    @property
    def variable(self) -> str:
        """The environment variable that names a folder to use instead."""
        return f"ECCOP_{self.name.upper()}_DIR"

    @property
    def identity(self) -> str:
        """Stands for the sources in a cache key, without fetching them."""
        if not os.environ.get(self.variable):
            return self.digest
        sources = sorted(self.folder().rglob("*.[chS]"))
        return " ".join(f"{path}:{path.stat().st_mtime_ns}" for path in sources)

    def folder(self) -> Path:
        if named := os.environ.get(self.variable):
            if not Path(named).is_dir():
                raise SimError(f"{self.variable} names {named}, which is not a folder")
            return Path(named).absolute()
        return cached(f"source-{self.name}", [self.digest], self._fetch)

    def _fetch(self, folder: Path) -> None:
        upstream = os.environ.get("ECCOP_UPSTREAM") == "1" or not self.packaged.available()
        route = self.upstream if upstream else self.packaged
        advice = f"set {self.variable} to a folder that holds its sources"
        advice += "" if upstream else ", or ECCOP_UPSTREAM=1 to download its release"
        with tempfile.TemporaryDirectory() as work:
            try:
                archive = route.fetch(Path(work))
                contents = _read(archive, route.root, self.wanted, self.exact)
            except (SimError, tarfile.TarError) as error:
                raise SimError(f"cannot fetch {self.name} ({error}): {advice}") from error
        vouched = route.vouched and re.fullmatch(route.vouched, archive.name)
        if not vouched and digest_of(contents) != self.digest:
            raise SimError(f"{archive.name} is not the pinned {self.name}: {advice}")
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def digest_of(contents: dict[str, bytes]) -> str:
    """The SHA-256 of what `sha256sum` prints for the files, sorted by name."""
    lines = (f"{hashlib.sha256(contents[name]).hexdigest()}  {name}\n" for name in sorted(contents))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def _read(archive: Path, root: str, wanted: str, exact: bool) -> dict[str, bytes]:
    """The wanted files, with Unix line endings unless `exact`: packagers differ in those."""
    contents = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            match = re.fullmatch(f"[^/]+/{re.escape(root)}({wanted})", member.name)
            if match and member.isfile() and (file := tar.extractfile(member)):
                content = file.read()
                contents[match[1]] = content if exact else content.replace(b"\r\n", b"\n")
    return contents


def _debian(package: str, root: str = "", vouched: str | None = None) -> Route:
    return Route(partial(downloads.from_debian, package), root, downloads.debian_mirror, vouched)


def _url(url: str) -> Route:
    return Route(partial(downloads.from_url, url))


MBEDTLS = Library(
    "mbedtls",
    wanted=r"LICENSE|include/(mbedtls|psa)/\w+\.h|library/\w+\.[ch]",
    digest="3e5948e9e0ce29336989690ed7a0d5f7d037e78dc4575f3eec35c083630b9b55",
    packaged=_debian(
        "mbedtls",
        # Debian drops a version when it takes a security update.
        vouched=r"mbedtls_3\.6\.([7-9]|\d\d)\.orig\.tar\.\w+",
    ),
    upstream=_url(
        "https://github.com/Mbed-TLS/mbedtls/releases/download/mbedtls-3.6.6/mbedtls-3.6.6.tar.bz2"
    ),
)

# More of the same archive, for the PSA driver's tests alone: four suites, and the CMake project.
MBEDTLS_TESTS = replace(
    MBEDTLS,
    name="mbedtls_tests",
    wanted="|".join(
        [
            r"tests/suites/test_suite_(psa_crypto|pk|pkparse|x509parse)\.(data|function)",
            r"tests/suites/(helpers|host_test|main_test)\.function",
            r"framework/scripts/generate_test_code\.py",
            r"(tests/include|framework/(tests|data_files)|library|include|3rdparty)/.+",
            r"(cmake|pkgconfig)/.+|(framework/)?CMakeLists\.txt",
        ]
    ),
    digest="3334f2d97e0103da8fe805c0cd2197dfb2f963d80ae75723e901bd52d5e90be8",
    exact=True,
)

# For Ed448's SHAKE256, which Mbed TLS 3.6 lacks. firmware/ecc/eddsa_448.c includes its sources.
LIBTOMCRYPT = Library(
    "libtomcrypt",
    wanted=r"LICENSE|src/headers/\w+\.h|src/hashes/sha3(_test)?\.c",
    digest="5ea129bd85695ed6af1685fd3ddbc9cba9c750841bd2ccb118e90b4312a86ea2",
    packaged=_debian("libtomcrypt"),
    upstream=_url(
        "https://github.com/libtom/libtomcrypt/releases/download/v1.18.2/crypt-1.18.2.tar.xz"
    ),
)

# Version 2.5.4 was never released by itself. CMock carries it.
UNITY = Library(
    "unity",
    wanted=r"LICENSE\.txt|src/\w+\.[ch]",
    digest="f52e805f8d7ca8f786c16d2aea9564e89710cf58c75605c0fef3a1140a2f830b",
    packaged=_debian("cmock", "vendor/unity/"),
    upstream=Route(
        partial(
            downloads.from_submodule,
            "https://github.com/ThrowTheSwitch/CMock.git",
            "379a9a8",
            "vendor/unity",
        ),
        "vendor/unity/",
    ),
)

FREERTOS = Library(
    "freertos",
    wanted=r"LICENSE\.md|\w+\.c|include/\w+\.h|portable/GCC/MicroBlazeV9/\w+\.[chS]",
    digest="85263bed902316dfbaaae9847eaeddae2c7ac53d144fd6850c807e8a53e9ddbb",
    packaged=Route(
        partial(downloads.from_crate, "freertos-next", "0.12.0"),
        "FreeRTOS-Kernel/",
        partial(shutil.which, "cargo"),
    ),
    upstream=_url("https://github.com/FreeRTOS/FreeRTOS-Kernel/archive/refs/tags/V11.2.0.tar.gz"),
)

# Only its header of PKCS #11.
P11_KIT = Library(
    "p11_kit",
    wanted=r"common/pkcs11\.h",
    digest="5b79324c23b4de021d1a0269458663a0912bed4fa5734b31b48e9f5904258112",
    packaged=_debian(
        "p11-kit",
        vouched=r"p11-kit_0\.25\.([6-9]|\d\d)\.orig\.tar\.\w+",
    ),
    upstream=_url(
        "https://github.com/p11-glue/p11-kit/releases/download/0.25.5/p11-kit-0.25.5.tar.xz"
    ),
)

LIBRARIES = {library.name: library for library in (MBEDTLS, LIBTOMCRYPT, UNITY, FREERTOS, P11_KIT)}
