"""The K-163 engine alone, at any size, without the bus or the firmware."""

import shutil
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from eccop_isa.koblitz import RESULT_WORDS
from eccop_isa.koblitz.jobs import Result, Term, job_words

from .cache import cached
from .commands import run, run_all
from .errors import SimError
from .model import (
    COVERAGE_HEADER,
    LINK_FLAGS,
    VERILATOR_FLAGS,
    coverage_is_on,
    model_compiler,
    runtime_objects,
    units,
)
from .tools import cxx_compiler, verilate
from .tree import NATIVE, files, rtl_sources

TOP = "eccop_koblitz_engine"
_DRIVER = NATIVE / "koblitz.cpp"
_PATIENCE = 1_000_000  # clocks without a result; the longest job at one bit a clock takes 300,000


def sources() -> list[Path]:
    """The RTL files that the engine's modules need."""
    folders = ("koblitz", "generated")
    cells = ("eccop_ram.sv", "eccop_snapshot.sv", "eccop_sync.sv")
    needed = [path for path in rtl_sources() if path.parent.name in folders or path.name in cells]
    return [path for path in needed if path.name != "eccop_koblitz.sv"]  # its port to the bus


@dataclass(frozen=True)
class Engine:
    processors: int
    converters: int
    digit: int

    @property
    def parameters(self) -> dict[str, int]:
        return {"Processors": self.processors, "Converters": self.converters, "Digit": self.digit}

    def _program(self) -> Path:
        covered = coverage_is_on()
        options = [*VERILATOR_FLAGS, "--top-module", TOP, *(["--coverage-line"] if covered else [])]
        options += [f"-G{name}={value}" for name, value in self.parameters.items()]

        def build(folder: Path) -> None:
            generated = folder / "generated"
            verilate([*options, "--Mdir", generated, *sources()])
            compiler = [*model_compiler(), f"-DVM_COVERAGE={int(covered)}", f"-I{generated}", "-c"]
            run_all([[*compiler, *unit] for unit in units(generated, _DRIVER)], folder)
            objects = [*files(folder, "*.o"), *runtime_objects(covered=covered)]
            run([*cxx_compiler(), *objects, *LINK_FLAGS, "-o", TOP], folder)
            shutil.rmtree(generated)

        name = f"koblitz-{self.processors}-{self.converters}-{self.digit}"
        drivers = [_DRIVER, COVERAGE_HEADER]
        return cached(name, [*options, *cxx_compiler(), *sources(), *drivers], build) / TOP

    def stream(self, jobs: Sequence[Sequence[Term]], seed: int = 0) -> list[tuple[Result, int]]:
        """The results as they leave, each with the clocks since the start. Job i has the tag i.

        A `seed` powers the engine up with noise, and stalls both of its streams at random.
        """
        words = [word for tag, terms in enumerate(jobs) for word in job_words(tag, terms)]
        done = subprocess.run(
            [self._program(), *map(str, (RESULT_WORDS * len(jobs), _PATIENCE, seed))],
            input=struct.pack(f"<{len(words)}I", *words),
            capture_output=True,
            check=False,
        )
        if done.returncode:
            raise SimError(f"{TOP}: {done.stderr.decode(errors='replace').strip()}")
        numbers = [int(number) for number in done.stdout.split()]
        words, clocks = numbers[::2], numbers[1::2]
        return [
            (Result.parse(words[start : start + RESULT_WORDS]), clocks[start + RESULT_WORDS - 1])
            for start in range(0, len(words), RESULT_WORDS)
        ]
