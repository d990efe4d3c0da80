"""Runs the checks under cocotb, on the smallest build."""

import pytest
from bus_masters import BUILD
from cocotb_run import run_checks

from eccop_sim.tree import bus_sources, rtl_sources

pytestmark = pytest.mark.slow

PORT_CHECKS = 5


@pytest.mark.long
def test_the_axi_port_parity_and_wiping(tmp_path, monkeypatch):
    modules = ["port_checks", "cocotb_checks"]
    design = rtl_sources(), "eccop", BUILD.parameters
    assert run_checks(modules, *design, tmp_path, monkeypatch, inner=True) == (PORT_CHECKS + 3, 0)


@pytest.mark.parametrize(("top", "one_clock"), [("eccop_wishbone", 0), ("eccop_apb", 1)])
def test_another_port(top, one_clock, tmp_path, monkeypatch):
    design = rtl_sources() + bus_sources(), top, BUILD.parameters | {"OneClock": one_clock}
    assert run_checks(["port_checks"], *design, tmp_path, monkeypatch) == (PORT_CHECKS, 0)
