"""The Verilog wrapper and the FuseSoC core file."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from eccop_isa.builds import DEFAULT_BUILD
from eccop_sim import verilator
from eccop_sim.tree import ROOT

WRAPPER = (ROOT / "vivado" / "eccop_axi.v").read_text()


def test_the_wrapper_defaults_to_the_default_build():
    defaults = {name: int(value) for name, value in re.findall(r"integer (\w+) = (\d+)", WRAPPER)}
    assert defaults == DEFAULT_BUILD.parameters


def test_the_wrapper_passes_each_signal_to_its_namesake():
    connections = dict(re.findall(r"\.(\w+)\((\w+)\)", WRAPPER))
    assert {inner: outer for inner, outer in connections.items() if inner != outer} == {
        "bus_clk_i": "s_axi_aclk",
        "bus_rst_ni": "s_axi_aresetn",
        "core_clk_i": "core_clk",
        "irq_o": "irq",
    }


def test_the_core_file_is_current():
    generated = runpy.run_path(ROOT / "scripts" / "fusesoc_core.py")["TEXT"]
    assert (ROOT / "eccop.core").read_text() == generated, "run `make generate`"


@pytest.mark.slow
def test_fusesoc_lints_the_core_with_the_wrapper_as_verilog(tmp_path):
    for name in ("eccop.core", "rtl", "vivado"):
        (tmp_path / name).symlink_to(ROOT / name)
    fusesoc = [Path(sys.executable).with_name("fusesoc"), "--cores-root", "."]
    environment = verilator().environment | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    command = [*fusesoc, "run", "--target", "lint", "eccop", "--Width", "288"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
