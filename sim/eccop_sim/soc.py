"""Compiles the whole SoC of soc/, with its CPU, into the program that is the `soc` board."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from eccop_isa.builds import Build
from eccop_isa.protocol import BAUD

from .cache import cached
from .commands import run, run_all
from .errors import MissingToolError
from .firmware import own_part
from .host import HOST
from .includes import included
from .model import LINK_FLAGS, VERILATOR_FLAGS, Model, model_compiler, runtime_objects, units
from .riscv import Image, memory_map
from .tools import cxx_compiler, verilate
from .tree import FIRMWARE, NATIVE, PORT, bus_sources, files, soc_sources

BUILD = Build.parse("288-small+sha2+trng")

_FOLDER = NATIVE / "soc"
_HEADERS = [NATIVE, PORT, FIRMWARE / "include"]
_OPTIONS = [*VERILATOR_FLAGS, "--top-module", "eccop_soc_bench", "--prefix", "Vsoc"]
_QUICK_BIT_CLOCKS = 4  # at the true rate, most of a simulation would go on the line


def cpu_source() -> Path:
    """VexRiscv's standard variant, RV32IM with two caches of 4 KiB, as LiteX generates it."""
    package = find_spec("pythondata_cpu_vexriscv")
    if not package or not package.origin:
        raise MissingToolError("the SoC needs its CPU: install eccop with its [soc] extra")
    return Path(package.origin).parent / "verilog" / "VexRiscv.v"


def simulated_sources() -> list[Path]:
    """What Verilator reads, for the top module eccop_soc_bench."""
    design = [*Model(BUILD).sources(), *bus_sources(), cpu_source(), *soc_sources()]
    return [_FOLDER / "cpu.vlt", *design, _FOLDER / "eccop_soc_bench.sv"]


def soc_command(image: Image, *, baud: float | None = None, meter: Path | None = None) -> list[str]:
    """The command. With `baud`, the SoC's UART has its true rate, and the other end this one.

    With `meter`, the stretches between the firmware's readings of its clock go into that file.
    """
    rates = [BAUD, baud] if baud else []
    clocks = [round(memory_map()["BUS_HZ"] / rate) for rate in rates] or [_QUICK_BIT_CLOCKS] * 2
    return list(map(str, [_program(), image.memory, *clocks, *([meter] if meter else [])]))


def _program() -> Path:
    sources, driver = simulated_sources(), _FOLDER / "soc.cpp"
    root = own_part("root", [NATIVE / "root.c"])

    def compile_into(folder: Path) -> None:
        generated = folder / "generated"
        verilate([*_OPTIONS, "--Mdir", generated, *sources])
        compiler = [*model_compiler(), *(f"-I{path}" for path in [generated, *_HEADERS]), "-c"]
        run_all([[*compiler, *unit] for unit in units(generated, driver)], folder)
        shutil.rmtree(generated)
        objects = [*files(folder, "*.o"), *runtime_objects(), *root.objects(HOST)]
        run([*cxx_compiler(), *objects, *LINK_FLAGS, "-o", "soc"], folder)

    flags, native = [*_OPTIONS, *cxx_compiler()], included([driver], _HEADERS)[0]
    return cached("soc", [*flags, *sources, *native, *root.inputs(HOST)], compile_into) / "soc"
