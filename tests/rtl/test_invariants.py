"""The assertions beside the RTL's modules hold under random programs, and catch a planted fault.

A failed assertion ends its process, so the programs run in another: this file, as a script.
"""

import subprocess
import sys
from pathlib import Path

import pytest
import test_sha2
from model_pair import Pair, run_random_programs
from rtl_copy import copy_rtl
from rtl_core import Core

from eccop_sim import model, rtl_sources

pytestmark = pytest.mark.slow


def simulate(folder, build, change=None):
    copy_rtl(folder, change)
    command = [sys.executable, __file__, folder, build]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.long
def test_no_assertion_fails(tmp_path):
    result = simulate(tmp_path, "448-fast+448+sha2")
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_lane_that_is_offered_too_early_is_caught(tmp_path):
    result = simulate(tmp_path, "192-small", ("eccop_lane_keeper.sv", "<= 3;", "<= 4;"))
    assert result.returncode != 0
    assert "u_lane.starts_when_free" in result.stdout


def main(folder, build):
    sources = [Path(folder) / source.name for source in rtl_sources()]
    sources.append(Path(__file__).with_name("assertions_from_reset.sv"))
    model.rtl_sources = lambda: sources
    model.VERILATOR_FLAGS += ["--assert", "+define+ECCOP_ASSERTIONS"]
    model._FAST = "-O1"
    with Core(build, seed=1) as core:
        run_random_programs(Pair(core), 0, 15)
        if "sha2" in core.build.options:
            for name in ("sha224", "sha512"):
                test_sha2.test_a_hash_goes_on_from_its_saved_chain(core, name)
                test_sha2.nonces(core, name, b"seed", 2)


if __name__ == "__main__":
    main(*sys.argv[1:])
