"""Runs cocotb_checks.py on the smallest build."""

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from eccop_isa.builds import Build
from eccop_sim import rtl_sources, verilator

CHECKS = 6


@pytest.mark.slow
def test_the_bus_parity_and_wiping_under_cocotb(tmp_path, monkeypatch):
    quickest = "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0"  # to compile
    for name, value in (verilator().environment | {"MAKEFLAGS": quickest}).items():
        monkeypatch.setenv(name, value)
    runner = get_runner("verilator")
    runner.build(
        sources=rtl_sources(),
        hdl_toplevel="eccop",
        parameters=Build.parse("192-small").parameters,
        build_dir=tmp_path,
        timescale=("1ps", "1ps"),
    )
    results = runner.test(test_module="cocotb_checks", hdl_toplevel="eccop", seed=1)
    assert get_results(results) == (CHECKS, 0)
