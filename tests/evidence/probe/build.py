"""Compiles the probe: the RTL with its state made public, the firmware and probe.cpp."""

import json
import re
import shutil
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from eccop_asm import assemble_file
from eccop_asm.formats import to_c_header
from eccop_sim import rtl_sources
from eccop_sim.cache import cached
from eccop_sim.commands import run
from eccop_sim.firmware import application_parts
from eccop_sim.host import HOST
from eccop_sim.model import LINK_FLAGS, Model, model_compiler
from eccop_sim.tools import cxx_compiler, verilate
from eccop_sim.tree import FIRMWARE, NATIVE, files

HERE = Path(__file__).parent
_EVERY_STEP = re.compile(r"__VicoTriggered\[\w+\]\)\s*\| \(IData\)\(\(IData\)\(firstIteration")


def _nodes(node):
    yield node
    for children in node.values():
        if isinstance(children, list):
            for child in children:
                yield from _nodes(child)


def _state(tree):
    """The module and name of every variable that a clock edge assigns."""
    for module in tree["modulesp"]:
        for assignment in _nodes(module):
            if assignment["type"] == "ASSIGNDLY":
                for node in _nodes(assignment):
                    if node["type"] == "VARREF" and node["access"] == "WR":
                        yield module["origName"], node["name"]


def _configuration(options):
    def write(folder):
        verilate(
            ["--json-only", "--top-module", "eccop", *options, *rtl_sources(), "--Mdir", folder]
        )
        tree = json.loads((folder / "Veccop.tree.json").read_text())
        lines = {f'public_flat_rw -module "{m}" -var "{name}"\n' for m, name in _state(tree)}
        (folder / "state.vlt").write_text("`verilator_config\n" + "".join(sorted(lines)))

    return cached("probe-state", [*options, *rtl_sources(), Path(__file__)], write) / "state.vlt"


@dataclass(frozen=True)
class _ProbedModel(Model):
    def sources(self):
        options = [f"-G{name}={value}" for name, value in self.build.parameters.items()]
        return [_configuration(options), *super().sources(), HERE / "clock.sv"]

    def inputs(self):
        return [*super().inputs(), Path(__file__)]

    def generate(self, folder):
        """With writable state, Verilator recomputes all logic at each step, in case it was written.

        Asking the probe whether it was makes the model twice as fast. If a release words that
        step differently, nothing matches, and the model is only slower.
        """
        super().generate(folder)
        for path in folder.glob("*.cpp"):
            text, count = _EVERY_STEP.subn(r"\g<0> && probe_wrote()", path.read_text())
            if count:
                path.write_text(f"bool probe_wrote();\n{text}")


@cache
def _program(folder):
    return assemble_file(folder / "programs" / "library.s")


def program(change=None):
    """The library's image, assembled."""
    return _program(_firmware(change) if change and change[0].endswith(".s") else FIRMWARE)


def _firmware(change):
    """The firmware's folder, or a copy in which a file has one text in place of another."""
    if change is None:
        return FIRMWARE
    name, old, new = change

    def plant(folder):
        for part in ("ecc", "programs"):
            shutil.copytree(FIRMWARE / part, folder / part)
        text = (folder / name).read_text()
        assert text.count(old) == 1, f"{name} must hold {old!r} once"
        (folder / name).write_text(text.replace(old, new))
        if name.endswith(".s"):
            header = to_c_header(_program(folder), "eccop_lib")
            (folder / "ecc" / "generated" / "library_words.h").write_text(header)

    sources = files(FIRMWARE, "ecc/**/*.*", "programs/**/*.s")
    return cached("probe-firmware", [*change, *sources], plant)


def _parts(folder):
    def moved(source):
        is_copied = isinstance(source, Path) and source.is_relative_to(FIRMWARE / "ecc")
        return folder / source.relative_to(FIRMWARE) if is_copied else source

    parts = application_parts("probe", [])
    return [replace(part, sources=[*map(moved, part.sources)]) for part in parts]


def library(build, without=None, change=None):
    """The shared library. The firmware's function `without` does nothing there, and returns 0."""
    link_flags = (
        [f"-Wl,--wrap={without},--defsym=__wrap_{without}=probe_nothing"] if without else []
    )
    model, parts = _ProbedModel.of(build), _parts(_firmware(change))
    source = HERE / "probe.cpp"
    own = [source, HERE / "memo.h", NATIVE / "rtl.h", *files(FIRMWARE, "include/**/*.h")]
    inputs = [*own, *(item for part in parts for item in part.inputs(HOST))]

    def compile_probe(folder):
        includes = [f"-I{path}" for path in (FIRMWARE / "include", NATIVE)]
        run([*model_compiler(), "-O2", "-march=native", *includes, "-c", source], folder)

    def link(folder):
        objects = [cached("probe-object", own, compile_probe) / "probe.o"]
        objects += [*model.objects(), *(path for part in parts for path in part.objects(HOST))]
        run(
            [*cxx_compiler(), "-shared", *objects, *LINK_FLAGS, *link_flags, "-o", "probe.so"],
            folder,
        )

    return cached("probe", [*model.inputs(), *inputs, *link_flags], link) / "probe.so"
