"""`eccop synth --route` and its record, with stand-ins for Yosys and nextpnr, which are slow."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from eccop.errors import InputError
from eccop.synth import Estimate, record, route
from eccop.synth.digest import rtl_digest
from eccop.synth.route import chipdb, devices, paths, tools
from eccop_sim import SimError

AREA = Estimate(mhz=240.0, dsp=26, lut=7000, ff=7100, bram36=11.0, path="FDRE x2", nets=[])
ENTRY = record.Entry("192-small", "aa", 1, 2, 3, 4.0, 240.0, "0.71", "K", 1, 190.0, "0.11", "a > b")


def routed_design(dsp_registers="AREG BREG MREG"):
    """start_q, through a LUT, into a DSP and on to sum_q; and a slower path from the bus."""
    names = ("AREG", "BREG", "CREG", "MREG", "PREG")
    registers = {name: str(int(name in dsp_registers)) for name in names}
    kinds = dict.fromkeys(("start", "sum", "bus"), "SLICE_FFX") | {"gate": "SLICE_LUTX"}
    kinds |= {"core_clk_i_bufg": "BUFG", "bus_clk_i_bufg": "BUFG"}
    cells = {name: {"type": kind, "params": {}} for name, kind in kinds.items()}
    cells["$7"] = {"type": "DSP48E1_DSP48E1", "params": registers}
    dsp = "$7"
    nets = {
        "core": (["core_clk_i_bufg", "O"], [["start", "CK", 9], ["sum", "CK", 9], [dsp, "CLK", 9]]),
        "bus_clock": (["bus_clk_i_bufg", "O"], [["bus", "CK", 9]]),
        "u_lane.start_q": (["start", "Q"], [["gate", "A1", 2000], ["sum", "CE", 500]]),
        "$abc$1": (["gate", "O6"], [[dsp, "B0", 1000], [dsp, "B1", 900], [dsp, "C0", 100]]),
        "u_core.u_row.g[3].product[0]": ([dsp, "P0"], [["sum", "D", 700]]),
        "u_lane.sum_q[0]": (["sum", "Q"], []),
        "held_q": (["bus", "Q"], [["gate", "A2", 9000], ["bus", "D", 630]]),
    }
    return {"cells": cells, "nets": {n: {"driver": d, "sinks": s} for n, (d, s) in nets.items()}}


@pytest.mark.parametrize(
    ("registers", "ends", "delays"),
    [
        ("BREG CREG MREG", "u_row.g.product (DSP B)", [1.0, 0.3]),
        ("CREG MREG", "u_row.g.product (DSP B)", [1.0, 1.49]),
        ("BREG MREG", "u_lane.sum_q", [0.1, 1.33, 0.7, 0.01]),
        ("BREG MREG PREG", "u_row.g.product (DSP C)", [0.1, 1.33]),
    ],
)
def test_a_path_is_its_wires_and_cells_up_to_the_first_register(registers, ends, delays):
    worst = paths.Design(routed_design(registers)).worst_paths("core_clk_i")[0]
    assert worst.ends == f"u_lane.start_q > {ends}"
    assert worst.ns == pytest.approx(0.26 + 2.0 + 0.05 + sum(delays) + 0.1)


def digest(tmp_path, text):
    (tmp_path / "a.sv").write_bytes(text.encode())
    return rtl_digest([tmp_path / "a.sv"])


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ('// why\r\nassign y=a&&b;/* and\nhow */ $error( "a // b" ) ;', True),
        ('assign y =// why\n a && b; $error("a // b");', True),
        ('assign y = a & &b; $error("a // b");', False),
        ('assign y = a && c; $error("a // b");', False),
        ('assigny = a && b; $error("a // b");', False),
        ('assign y = a && b; $error("a // c");', False),
        ('// synthesis translate_off\nassign y = a && b; $error("a // b");', False),
    ],
)
def test_the_hash_ignores_comments_and_layout_only(tmp_path, text, same):
    plain = digest(tmp_path, 'assign y = a && b; $error("a // b");')
    assert (digest(tmp_path, text) == plain) == same


def test_the_record_keeps_the_seeds_of_one_rtl_for_each_build(tmp_path):
    def after(entry):
        record.add(entry, tmp_path / "routes.csv")
        return record.read(tmp_path / "routes.csv")

    unrouted = record.Entry(*list(vars(ENTRY).values())[:8])
    second, other = replace(ENTRY, seed=2, routed_mhz=199.5), replace(ENTRY, build="288-fast")
    assert after(unrouted) == [unrouted]
    assert after(second) == after(unrouted) == [second]
    assert after(other) == [second, other]
    assert after(ENTRY) == after(ENTRY) == [ENTRY, second, other]
    assert record.best([ENTRY, second, other]) == {"192-small": second, "288-fast": other}
    assert after(replace(ENTRY, rtl="bb")) == [replace(ENTRY, rtl="bb"), other]


def test_a_file_with_an_endless_first_line_is_no_record(cli, folder):
    (folder / "other.csv").write_text("x" * 200_000)
    cli.fails("synth --record other.csv", "other.csv: not a record of routes")


def test_the_committed_record_has_a_routed_build():
    assert any(entry.routed_mhz for entry in record.read())


def test_a_build_goes_to_the_smallest_device_that_holds_it():
    assert devices.smallest_for(replace(AREA, dsp=240)) is devices.KINTEX
    assert devices.smallest_for(replace(AREA, dsp=241)) is devices.ARTIX
    with pytest.raises(InputError, match="too many to route"):
        devices.smallest_for(replace(AREA, lut=200_000))


def test_a_changed_generator_is_not_patched_by_halves():
    with pytest.raises(SystemExit, match="generator is not that of"):
        chipdb.patched("    # Stub timing class\n    # Import package pins\n")


@pytest.fixture
def bare_system(tmp_path_factory, monkeypatch):
    """An empty cache, and an empty folder for a PATH, on a system that is not Debian."""
    root = tmp_path_factory.mktemp("tools")
    monkeypatch.setenv("ECCOP_CACHE", str(root / "cache"))
    monkeypatch.setenv("PATH", str(root))
    monkeypatch.delenv("ECCOP_PRJXRAY_DIR", raising=False)
    monkeypatch.setattr(tools, "debian_mirror", lambda: None)
    return root


@pytest.fixture
def stand_in(bare_system, monkeypatch):
    """Its nextpnr wants a pin for every port, fails on seed 13, and notes each run in `runs`."""
    root = bare_system
    pins = root / "kintex7" / devices.KINTEX.part / "package_pins.csv"
    pins.parent.mkdir(parents=True)
    pins.write_text("pin,bank,pin_function\nA1,14,IO_MRCC\nA2,33,IO\nA3,15,IO\n")
    ports = {name: {"direction": "input", "bits": [2]} for name in [*devices.CLOCKS, "reset"]}
    top = {"ports": ports, "cells": {}, "netnames": dict.fromkeys(ports)}
    (root / "yosys.json").write_text(json.dumps({"modules": {"eccop": top}}))
    (root / "a.sv").write_text("module a; endmodule")
    (root / "nextpnr-himbaechel").write_text(f"""#!{sys.executable}
import json, sys
if "--version" in sys.argv:
    sys.exit(print('"nextpnr" -- Next Generation Place and Route (Version 0.11.9)'))
print(*sys.argv, file=open({str(root / "runs")!r}, "a"))
assert "set_property LOC A3 [get_ports reset]" in open("pins.xdc").read()
if "13" in sys.argv:
    sys.exit("Info: Packing\\nERROR: Unable to place cell 'x'\\n0 warnings, 1 error")
print("Info:     iter=1 wires=900 overused=70 overuse=80 archfail=NA")
json.dump({routed_design("BREG CREG MREG")!r}, open("delays.json", "w"))
""")
    (root / "nextpnr-himbaechel").chmod(0o755)
    synthesis = SimpleNamespace(estimate=AREA, netlist=root / "yosys.json")
    monkeypatch.setenv("ECCOP_PRJXRAY_DIR", str(root))
    monkeypatch.setattr(route, "rtl_sources", lambda: [root / "a.sv"])
    monkeypatch.setattr(route, "synthesise", lambda *_: synthesis)
    monkeypatch.setattr(tools, "chip_database", lambda _: root / "chipdb.bin")
    return root


def test_the_command_prints_and_records_the_clock_and_the_worst_paths(cli, stand_in):
    outcome = cli("synth --build 192-small --route --seed 2 --record routes.csv")
    assert "clock    240.0 MHz\n" in outcome.out
    assert " 3.71   3.00        3      2  u_lane.start_q > u_row.g.product (DSP B)\n" in outcome.out
    assert outcome.out.endswith("bus      1000.0 MHz\nrouted   269.5 MHz\n")
    assert "after pass 1, 70 wires" in outcome.err
    [entry] = record.read(Path("routes.csv"))
    assert (entry.seed, entry.routed_mhz, entry.nextpnr, entry.lut) == (2, 269.5, "0.11.9", 7000)
    assert entry.rtl == rtl_digest([stand_in / "a.sv"])


def test_only_another_seed_or_design_is_routed_again(cli, stand_in):
    def runs(options, source):
        (stand_in / "a.sv").write_text(source)
        assert json.loads(cli(f"synth --route --json {options}").out)["route"]["mhz"] == 269.5
        return (stand_in / "runs").read_text().count("\n")

    assert runs("", "module a; endmodule") == runs("--seed 1", "module a; // a\nendmodule") == 1
    assert runs("--seed 2", "module a; endmodule") == 2
    assert runs("", "module b; endmodule") == 3


def test_a_failed_route_gives_nextpnrs_reason_and_records_nothing(cli, stand_in, folder):
    outcome = cli("synth --route --seed 13 --record routes.csv", status=2)
    assert outcome.err.endswith("nextpnr failed: ERROR: Unable to place cell 'x'\n")
    assert not list(folder.iterdir())


def test_the_chip_database_runs_no_code_from_the_users_folder(folder, bare_system, monkeypatch):
    generator = bare_system / "himbaechel/uarch/xilinx/gen/xilinx_gen.py"
    generator.parent.mkdir(parents=True)
    generator.touch()
    (bare_system / "kintex7").mkdir()
    (folder / "eccop.py").write_text("raise SystemExit('error: planted')")
    for variable in ("ECCOP_NEXTPNR_DIR", "ECCOP_PRJXRAY_DIR"):
        monkeypatch.setenv(variable, str(bare_system))
    monkeypatch.setattr(tools, "debian_version", lambda: None)
    monkeypatch.setattr(tools, "cxx_compiler", lambda: [sys.executable, "-c", ""])
    with pytest.raises(SimError, match="generator is not that of"):
        tools.chip_database(devices.KINTEX)


def test_what_is_missing_is_named(cli, bare_system):
    cli.fails("synth --route", "routing needs nextpnr-himbaechel-xilinx", "on the PATH")


def test_a_missing_database_is_named_before_synthesis(cli, stand_in, monkeypatch):
    monkeypatch.setenv("ECCOP_PRJXRAY_DIR", "/")
    cli.fails("synth --route", "ECCOP_PRJXRAY_DIR names /", "does not hold prjxray-db")
    monkeypatch.delenv("ECCOP_PRJXRAY_DIR")
    cli.fails("synth --route", "needs ECCOP_PRJXRAY_DIR set to")


def test_bad_options_are_refused_before_the_work(cli, folder, bare_system):
    cli.fails("synth --seed 2", "--seed needs --route")
    cli.fails("synth --route --seed 0", "from 1 to")
    cli.fails("synth --route --record no/routes.csv", "No such file")
    (folder / "notes.csv").write_text("mine\n")
    cli.fails("synth --route --record notes.csv", "not a record of routes")
    (folder / "notes.csv").write_text(record.RECORD.read_text().splitlines()[0] + "\n1,2\n")
    cli.fails("synth --route --record notes.csv", "notes.csv:2: not a route's figures")
