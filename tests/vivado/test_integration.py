"""The Verilog wrapper and the FuseSoC core file."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from eccop_sim import verilator
from eccop_sim.tree import ROOT

OUTPUTS = runpy.run_path(ROOT / "scripts" / "generate_packaging.py")["OUTPUTS"]


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_generated_file_is_current(name):
    assert (ROOT / name).read_text() == OUTPUTS[name](), "run `make generate`"


@pytest.mark.slow
def test_fusesoc_lints_the_core_with_the_wrapper_as_verilog_and_only_the_width_set(tmp_path):
    for name in ("eccop.core", "rtl", "vivado"):
        (tmp_path / name).symlink_to(ROOT / name)
    fusesoc = [Path(sys.executable).with_name("fusesoc"), "--cores-root", "."]
    environment = verilator().environment | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    command = [*fusesoc, "run", "--target", "lint", "eccop", "--Width=288"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
