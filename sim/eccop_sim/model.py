"""Compiles the RTL of a build, behind the C API of native/rtl.h."""

import os
import shutil
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from eccop_isa.builds import Build

from .cache import Inputs, cached
from .commands import PROCESSORS, run, run_all
from .tools import cxx_compiler, verilate
from .tree import NATIVE, files, rtl_sources

VERILATOR_FLAGS = [
    *("--cc", "--timescale", "1ps/1ps", "-Wno-fatal"),
    *("-O3", "--no-assert", "--x-assign", "fast", "--x-initial", "unique"),
    # A whole clock in one function takes several times as long to compile, and runs no faster.
    *("--output-split-cfuncs", "1000"),
]
_CXX_FLAGS = [
    *("-std=gnu++17", "-w", "-fPIC", "-fvisibility=hidden"),
    *("-fno-stack-protector", "-ffunction-sections"),
]
_FAST = "-O2"
_LIBRARY = "rtl.so"
_RING = NATIVE / "eccop_ring.sv"

# While this names a folder, every model counts its lines, and writes a file there as it closes.
COVERAGE_VARIABLE = "ECCOP_COVERAGE"
COVERAGE_HEADER = NATIVE / "coverage.h"

# A static C++ library lets a wheel's board run on systems that have an older one.
LINK_FLAGS = ["-static-libstdc++", "-static-libgcc", "-pthread", "-Wl,--gc-sections"]


def coverage_is_on() -> bool:
    return bool(os.environ.get(COVERAGE_VARIABLE))


@dataclass(frozen=True)
class Model:
    """The compiled RTL of a build. Only a traced one writes waveforms, and it is slower."""

    build: Build
    traced: bool = False
    covered: bool = field(default_factory=coverage_is_on)

    @classmethod
    def of(cls, build: Build | str, traced: bool = False) -> Self:
        return cls(Build.parse(build) if isinstance(build, str) else build, traced)

    def sources(self) -> list[Path]:
        """What Verilator reads. The TRNG's rings are modelled."""
        return [_RING if path.name == _RING.name else path for path in rtl_sources()]

    def generate(self, folder: Path) -> None:
        """Writes the model's C++."""
        verilate([*self._options(), "--Mdir", folder, *self.sources()])

    def inputs(self) -> Inputs:
        """All that the objects depend on."""
        flags = [*self._options(), *cxx_compiler(), *_CXX_FLAGS, _FAST, *LINK_FLAGS]
        native = [NATIVE / name for name in ("rtl.h", "rtl.cpp", "rings.h")]
        return [*flags, *self.sources(), *native, COVERAGE_HEADER]

    def objects(self) -> list[Path]:
        """The objects to link into a program, with LINK_FLAGS."""
        return files(self._folder(), "*.o")

    def library(self) -> Path:
        return self._folder() / _LIBRARY

    def _options(self) -> list[str]:
        parameters = [f"-G{name}={value}" for name, value in self.build.parameters.items()]
        tracing = ["--trace-vcd"] if self.traced else []
        counting = ["--coverage-line"] if self.covered else []
        return [*VERILATOR_FLAGS, "--top-module", "eccop", *parameters, *tracing, *counting]

    def _folder(self) -> Path:
        return cached(f"rtl-{self.build.name}", self.inputs(), self._compile)

    def _compile(self, folder: Path) -> None:
        generated = folder / "generated"
        self.generate(generated)
        features = [f"-DVM_TRACE={int(self.traced)}", f"-DVM_COVERAGE={int(self.covered)}"]
        compiler = [*model_compiler(), *features, f"-I{generated}", "-c"]
        run_all([[*compiler, *unit] for unit in units(generated)], folder)
        shutil.rmtree(generated)
        for runtime in runtime_objects(self.traced, self.covered):
            shutil.copy(runtime, folder)
        # Exported, the C++ libraries of two models in one process mix, and their streams fail.
        linker = [*cxx_compiler(), "-shared", "-Wl,--exclude-libs,ALL"]
        run([*linker, *files(folder, "*.o"), *LINK_FLAGS, "-o", _LIBRARY], folder)


def units(generated: Path, driver: Path = NATIVE / "rtl.cpp") -> list[list[str | Path]]:
    """Joins the generated files into few units, as each costs a second for Verilator's headers."""
    sources = sorted(files(generated, "*.cpp"), key=lambda path: -path.stat().st_size)
    run_once = [path for path in sources if path.stem.endswith("__Slow")]
    hot = [path for path in sources if path not in run_once] + [driver]
    groups = [(_FAST, hot[first::PROCESSORS]) for first in range(min(PROCESSORS, len(hot)))]
    units: list[list[str | Path]] = []
    for number, (level, group) in enumerate([*groups, ("-O0", run_once)]):
        unit = generated / f"unit{number}.cpp"
        unit.write_text("".join(f'#include "{path}"\n' for path in group), encoding="utf-8")
        units.append([level, unit])
    return units


@cache
def _include_folder() -> Path:
    root = verilate(["--getenv", "VERILATOR_ROOT"])
    return Path(root.strip().splitlines()[-1]) / "include"


def model_compiler() -> list[str]:
    """The command that compiles C++ against Verilator's headers."""
    include = _include_folder()
    return [*cxx_compiler(), *_CXX_FLAGS, f"-I{include}", f"-I{include / 'vltstd'}"]


def runtime_objects(traced: bool = False, covered: bool = False) -> list[Path]:
    """Verilator's own library, which all builds share."""
    names = ["verilated.cpp", "verilated_threads.cpp", *(["verilated_vcd_c.cpp"] if traced else [])]
    names += ["verilated_cov.cpp"] if covered else []
    return [_runtime_object(_include_folder() / name) for name in names]


def _runtime_object(source: Path) -> Path:
    command: list[str | Path] = [*model_compiler(), _FAST, "-c", source]

    def compile_into(folder: Path) -> None:
        run(command, folder)

    return cached(source.stem, command, compile_into) / f"{source.stem}.o"
