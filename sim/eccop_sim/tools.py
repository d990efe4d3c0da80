"""Finds the compilers and Verilator, and installs Debian packages where that is allowed."""

import os
import platform
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .cache import announce, cached, locked
from .commands import Command, run
from .errors import MissingToolError

_OLDEST_VERILATOR = "5.036"  # cocotb's requirement
_CONDA_VERILATOR = "verilator=5.052"


def c_compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or "cc")


def cxx_compiler() -> list[str]:
    return shlex.split(os.environ.get("CXX") or "c++")


@dataclass(frozen=True)
class Verilator:
    path: Path
    environment: dict[str, str]  # with Verilator and the compiler it calls on the PATH


@cache
def verilator() -> Verilator:
    """The Verilator on the PATH if it is new enough, or else one from conda-forge."""
    environment = dict(os.environ)
    if found := shutil.which("verilator"):
        version = re.search(r"\d+\.\d+", run([found, "--version"]))
        if version and float(version[0]) >= float(_OLDEST_VERILATOR):
            return Verilator(Path(found), environment)
    need = f"Verilator {_OLDEST_VERILATOR} or later is needed: put it on the PATH, or"
    programs = conda_package(_CONDA_VERILATOR, need) / "bin"
    # conda brings a Python of its own, which must not hide this one.
    folders = [str(Path(sys.executable).parent), str(programs), environment.get("PATH", "")]
    environment["PATH"] = os.pathsep.join(folders)
    environment.pop("VERILATOR_ROOT", None)
    return Verilator(programs / "verilator", environment)


def verilate(arguments: Command, cwd: Path | None = None) -> str:
    """Runs that Verilator, and returns its output."""
    tool = verilator()
    return run([tool.path, *arguments], cwd, tool.environment)


def conda_package(package: str, need: str) -> Path:
    """The prefix of conda-forge's NAME=VERSION. `need` begins the error if there is no conda."""

    def install(folder: Path) -> None:
        conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
        if not conda:
            raise MissingToolError(
                f"{need} install micromamba, mamba or conda, with which eccop fetches one"
            )
        channel = ["--override-channels", "--channel", "conda-forge"]
        run([conda, "create", "--yes", "--prefix", folder / "env", *channel, package])

    return cached(package.partition("=")[0], [package], install) / "env"


@cache
def valgrind() -> str:
    """Valgrind's path. Debian's package has the headers too; other systems may keep them apart."""
    if not shutil.which("valgrind") and debian_version():
        apt_install(["valgrind"])
    if found := shutil.which("valgrind"):
        return found
    raise MissingToolError("valgrind is needed, with its headers")


def debian_version() -> str | None:
    """Such as "12", or None on any other system."""
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return None
    return release.get("VERSION_ID", "unstable") if release["ID"] == "debian" else None


def apt_install(packages: list[str]) -> None:
    """Installs those of the Debian packages that are missing. It never asks for a password."""
    states = run(["dpkg-query", "--show", "--showformat=${db:Status-Status}:${Package} "]).split()
    missing = [name for name in packages if f"installed:{name}" not in states]
    if not missing:
        return
    if os.geteuid():
        raise MissingToolError(f"packages are missing: sudo apt-get install {' '.join(missing)}")
    announce(f"installing {' '.join(missing)}")
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    apt_update()
    with locked("apt"):
        run(["apt-get", "install", "--yes", "--no-install-recommends", *missing], env=environment)


def apt_update() -> None:
    with locked("apt"):  # of two at once, apt fails the second
        run(["apt-get", "update"])
