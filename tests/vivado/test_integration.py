"""The generated top modules and the FuseSoC core file."""

import json
import os
import re
import runpy
import sys
from pathlib import Path

import pytest
from full_run import FULL

from eccop_sim import verilator
from eccop_sim.commands import run
from eccop_sim.tools import conda_package
from eccop_sim.tree import ROOT

OUTPUTS = runpy.run_path(ROOT / "scripts" / "generate_packaging.py")["OUTPUTS"]


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_generated_file_is_current(name):
    assert (ROOT / name).read_text() == OUTPUTS[name](), "run `make generate`"


def test_the_other_buses_top_modules_follow_the_axi_one(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    for name, text in runpy.run_path(ROOT / "scripts" / "generate_tops.py")["OUTPUTS"].items():
        assert (ROOT / name).read_text() == text(), "run `make generate`"


def fusesoc(folder, arguments, environment=os.environ):
    """Runs it in a folder that holds the core, and returns what it prints."""
    for name in ("eccop.core", "fusesoc", "rtl", "vivado"):
        (folder / name).symlink_to(ROOT / name)
    command = [Path(sys.executable).with_name("fusesoc"), "--cores-root", ".", "run", *arguments]
    return run(command, cwd=folder, env=environment | {"XDG_CACHE_HOME": str(folder / "cache")})


@pytest.mark.slow
def test_fusesoc_lints_the_core_with_the_wrapper_as_verilog_and_only_the_width_set(tmp_path):
    fusesoc(tmp_path, ["--target", "lint", "eccop", "--Width=288"], verilator().environment)


@pytest.mark.slow
def test_fusesoc_simulates_a_division(tmp_path):
    output = fusesoc(tmp_path, ["--target", "sim", "eccop"], verilator().environment)
    quotient = int(re.search(r"PASS: the 192-bit core divided, and gave (\w+)", output)[1], 16)
    assert quotient * int("89abcdef" * 5, 16) % (2**192 - 2**64 - 1) == int("01234567" * 5, 16)


@pytest.mark.slow
def test_fusesoc_synthesises_with_the_parameters_that_it_is_given(tmp_path):
    """Mapping takes minutes, so only ECCOP_FULL=1 goes on to that. PyPI's Yosys has no Tcl."""
    yosys = conda_package("yosys=0.69", "Yosys is needed:") / "bin"
    environment = os.environ | {"PATH": f"{yosys}{os.pathsep}{os.environ['PATH']}"}
    arguments = ["--target", "synth", "eccop", "--Width=192", "--Lanes=1", "--Sha2=0"]
    arguments += ["--Trng=1", *([] if FULL else ["--yosys_synth_options=-run :prepare"])]
    fusesoc(tmp_path, arguments, environment)
    [netlist] = tmp_path.glob("build/*/synth/eccop_*.json")
    top = json.loads(netlist.read_text())["modules"]["eccop_axi"]
    result = top["netnames"]["u_eccop.u_device.u_core.u_datapath.u_adder.result_o"]
    assert len(result["bits"]) == 192
    assert not any("sha2.u_" in name for name in top["netnames"])
    cells = [cell["type"] for cell in top["cells"].values()]
    assert cells.count("eccop_ring_gate") > 0, "the rings' gates must stay whole"
    assert ("DSP48E1" in cells) == FULL


@pytest.mark.slow
def test_a_vivado_design_that_depends_on_the_core_gets_its_constraints(tmp_path):
    (tmp_path / "mine.core").write_text("""CAPI=2:
name: ::mine:1
filesets: {all: {depend: ["::eccop"]}}
targets:
  default:
    filesets: [all]
    toplevel: eccop_axi
    flow: vivado
    flow_options: {part: xc7k325tffg900-2}
""")
    fusesoc(tmp_path, ["--setup", "mine"])
    [project] = tmp_path.glob("build/*/*/mine_1.tcl")
    [sourced] = re.findall(r"^source \{?([^}\s]+)", project.read_text(), re.MULTILINE)
    assert Path(sourced).name == "read_crossings.tcl"
    for name in ("eccop_crossings.tcl", "eccop_rings.tcl"):
        assert (project.parent / sourced).with_name(name).exists()
