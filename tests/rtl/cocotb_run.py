"""Compiles a design with Verilator, and runs modules of cocotb checks on it."""

import cocotb
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from eccop_sim.cache import cached
from eccop_sim.tools import verilate, verilator

_QUICKEST = "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0"  # to compile


def _runtime():
    """Verilator's own objects, which take longer to compile than a design does."""

    def build(folder):
        (folder / "empty.sv").write_text("module empty; endmodule\n")
        get_runner("verilator").build(
            sources=[folder / "empty.sv"], hdl_toplevel="empty", build_dir=folder
        )

    inputs = [verilate(["--version"]), cocotb.__version__, _QUICKEST]
    return sorted(cached("cocotb-runtime", inputs, build).glob("verilated*.o"))


def run_checks(modules, sources, top, parameters, folder, monkeypatch, inner=False, options=()):
    """How many ran, and how many failed. Only with `inner` do they see below the top module."""
    for name, value in (verilator().environment | {"MAKEFLAGS": _QUICKEST}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("LOADLIBES", " ".join(map(str, _runtime())))
    monkeypatch.setenv("MAKEFLAGS", f"{_QUICKEST} VM_GLOBAL_FAST=")
    ports = folder / "ports.vlt"
    ports.write_text(f'`verilator_config\npublic_flat_rw -module "{top}" -var "*"\n')
    runner = get_runner("verilator")
    runner.build(
        sources=sources,
        hdl_toplevel=top,
        parameters=parameters,
        build_args=[*options, *([] if inner else ["--no-public-flat-rw", str(ports)])],
        build_dir=folder,
        timescale=("1ps", "1ps"),
    )
    return get_results(runner.test(test_module=modules, hdl_toplevel=top, seed=1))
