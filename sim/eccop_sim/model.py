"""Compiles the RTL of a build, behind the C API of native/rtl.h."""

import shutil
from pathlib import Path

from eccop_isa.builds import Build

from .cache import Inputs, cached
from .commands import PROCESSORS, run, run_all
from .tools import cxx_compiler, verilator
from .tree import NATIVE, files, rtl_sources

_VERILATOR_FLAGS = [
    *("--cc", "--top-module", "eccop", "--timescale", "1ps/1ps", "-Wno-fatal"),
    *("-O3", "--no-assert", "--x-assign", "fast", "--x-initial", "unique"),
]
_CXX_FLAGS = [
    *("-std=gnu++17", "-w", "-fPIC", "-fvisibility=hidden"),
    *("-fno-stack-protector", "-ffunction-sections"),
]
_FAST = "-O2"

# A static C++ library lets a wheel's board run on systems that have an older one.
LINK_FLAGS = ["-static-libstdc++", "-static-libgcc", "-pthread", "-Wl,--gc-sections"]


def model_inputs(build: Build) -> Inputs:
    """All that the model's objects depend on."""
    flags = [*_VERILATOR_FLAGS, *_parameters(build), *_CXX_FLAGS, _FAST, *LINK_FLAGS]
    return [*flags, *rtl_sources(), NATIVE / "rtl.h", NATIVE / "rtl.cpp"]


def model_objects(build: Build) -> list[Path]:
    """The objects to link into a program, with LINK_FLAGS."""
    return files(_model(build, traced=False), "*.o")


def model_library(build: Build, traced: bool) -> Path:
    """The shared library. Only a traced one writes waveforms, and it is slower."""
    return _model(build, traced) / "rtl.so"


def _parameters(build: Build) -> list[str]:
    return [f"-G{name}={value}" for name, value in build.parameters.items()]


def _model(build: Build, traced: bool) -> Path:
    def compile_model(folder: Path) -> None:
        tool, generated = verilator(), folder / "generated"
        options = [*_VERILATOR_FLAGS, *_parameters(build), *(["--trace-vcd"] if traced else [])]
        run([tool.path, *options, "--Mdir", generated, *rtl_sources()], env=tool.environment)
        compiler = [*_compiler(), f"-DVM_TRACE={int(traced)}", f"-I{generated}", "-c"]
        run_all([[*compiler, *unit] for unit in _units(generated)], folder)
        shutil.rmtree(generated)
        for runtime in files(_runtime(traced), "*.o"):
            shutil.copy(runtime, folder)
        run(
            [*cxx_compiler(), "-shared", *files(folder, "*.o"), *LINK_FLAGS, "-o", "rtl.so"], folder
        )

    name = f"rtl-{build.name}{'-traced' if traced else ''}"
    return cached(name, model_inputs(build), compile_model)


def _units(generated: Path) -> list[list[str | Path]]:
    """Joins the generated files into few units, as each costs a second for Verilator's headers."""
    sources = sorted(files(generated, "*.cpp"), key=lambda path: -path.stat().st_size)
    run_once = [path for path in sources if path.stem.endswith("__Slow")]
    hot = [path for path in sources if path not in run_once] + [NATIVE / "rtl.cpp"]
    groups = [(_FAST, hot[first::PROCESSORS]) for first in range(min(PROCESSORS, len(hot)))]
    units: list[list[str | Path]] = []
    for number, (level, group) in enumerate([*groups, ("-O0", run_once)]):
        unit = generated / f"unit{number}.cpp"
        unit.write_text("".join(f'#include "{path}"\n' for path in group), encoding="utf-8")
        units.append([level, unit])
    return units


def _include_folder() -> Path:
    tool = verilator()
    root = run([tool.path, "--getenv", "VERILATOR_ROOT"], env=tool.environment)
    return Path(root.strip().splitlines()[-1]) / "include"


def _compiler() -> list[str]:
    include = _include_folder()
    return [*cxx_compiler(), *_CXX_FLAGS, f"-I{include}", f"-I{include / 'vltstd'}"]


def _runtime(traced: bool) -> Path:
    """Verilator's own library, which all builds share."""
    names = ["verilated.cpp", "verilated_threads.cpp", *(["verilated_vcd_c.cpp"] if traced else [])]
    sources, compiler = [_include_folder() / name for name in names], _compiler()
    return cached(
        "verilator-runtime",
        [*compiler, _FAST, *sources],
        lambda folder: run_all([[*compiler, _FAST, "-c", source] for source in sources], folder),
    )
