"""Proves the properties in this folder with Yosys's own SAT solver."""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from rtl_copy import copy_rtl

from eccop.synth import run_yosys

HERE = Path(__file__).parent
_EDGES = HERE / "edge_as_enable.v"


def read_command(sources, top, parameters):
    names = " ".join(source.name for source in sources)
    settings = " ".join(f"-G{name}={value}" for name, value in parameters.items())
    return f"read_slang -j 1 {names} --top {top} {settings}"


@dataclass(frozen=True)
class Proof:
    """A module of properties. Its covers are the signals named cover_*, which must be reachable."""

    top: str
    depth: int  # the steps within which the covers, and a planted fault, show
    parameters: dict = field(default_factory=dict)
    two_clocks: bool = False  # so either or both may have an edge in a step; the state starts as 0
    memory: int | None = None  # if no state is older than this many clocks, induction is not needed

    def holds(self, folder):
        """For all time."""
        method = f"-seq {self.memory + 1}" if self.memory else "-tempinduct -maxsteps 1"
        log = self._solve(folder, [f"{method} -prove-asserts"])
        return bool(re.search(r"(Induction step proven|no model found): SUCCESS", log))

    def unreached_covers(self, folder):
        covers = sorted(set(re.findall(r"\bcover_\w+", self._source.read_text())))
        assert covers
        log = self._solve(folder, [f"-seq {self.depth} -prove {cover} 0" for cover in covers])
        verdicts = re.findall(r"SAT proof finished - (no )?model found", log)
        return [cover for cover, missing in zip(covers, verdicts, strict=True) if missing]

    def refutes(self, folder, change):
        """Whether the solver finds a run, from the start, in which the changed RTL breaks one."""
        log = self._solve(folder, [f"-seq {self.depth} -prove-asserts"], change)
        return "SAT proof finished - model found" in log

    @property
    def _source(self):
        return HERE / f"{self.top}.sv"

    def _solve(self, folder, goals, change=None):
        sources = [*copy_rtl(folder, change), Path(shutil.copy(self._source, folder))]
        shutil.copy(_EDGES, folder)
        start = "-set-init-zero" if self.two_clocks else ""
        script = [
            read_command(sources, self.top, self.parameters),
            f"prep -top {self.top}; memory_map; chformal -lower; dffunmap",
            *([f"techmap -map {_EDGES.name}"] if self.two_clocks else []),
            "simplemap t:$ff t:$mux; opt_expr -keepdc; opt_clean",  # drops the bits not compared
            "select -assert-min 1 t:$assert",
            *(f"sat -set-assumes {start} {goal}" for goal in goals),
        ]
        return run_yosys("; ".join(script), folder)
