"""The ULX3S's build, around its tools. ECCOP_FULL=1 runs them too, which takes 20 minutes."""

import json
import re
import runpy
import shutil
import stat
from collections import Counter
from pathlib import Path

import pytest
import ulx3s
from full_run import FULL

from eccop.synth import run_yosys
from eccop_isa.builds import Build
from eccop_sim import SimError, riscv, soc
from eccop_sim.boards import SERVER
from eccop_sim.tree import SOC

BUS, CORE, RING = "$glbnet$bus_clk", "$glbnet$core_clk", "$glbnet$u_soc.u_sampler.ring_clk_i"


def report(bus=50.0, core=65.0, ring=300.0, crossing=15.0, pll=65.0026):
    """Those parts of nextpnr's that are read."""
    clocks = {BUS: (bus, 50), CORE: (core, pll), RING: (ring, 160)}
    paths = [(f"posedge {BUS}", f"posedge {CORE}", crossing), (f"posedge {BUS}", "<async>", 30)]
    paths.append((f"posedge {BUS}", f"posedge {BUS}", 19))
    return {
        "fmax": {
            net: {"achieved": mhz, "constraint": made} for net, (mhz, made) in clocks.items() if mhz
        },
        "critical_paths": [
            {"from": start, "to": end, "path": [{"delay": 1}, {"delay": ns - 1}]}
            for start, end, ns in paths
        ],
    }


@pytest.mark.parametrize(
    ("figures", "log", "cause"),
    [
        ({"core": 64.99}, "", "core_clk reaches 64.99 MHz of 65"),
        ({"bus": 49.0}, "", "bus_clk reaches 49.00 MHz of 50"),
        ({"ring": 150.0}, "", "ring_clk_i reaches 150.00 MHz"),
        ({"ring": None}, "", "the clocks that were timed"),
        ({"pll": 72.22}, "", "core_clk runs at 72.22 MHz, and not at 65"),
        ({"crossing": 15.5}, "", "between two clocks takes 15.50 ns"),
        ({}, "Warning: Hold/min time violation for clock", "hold time"),
    ],
)
def test_each_way_to_miss_timing_is_named(figures, log, cause):
    assert list(ulx3s.misses(report(), "")) == []
    [miss] = ulx3s.misses(report(**figures), log)
    assert cause in miss


def test_a_build_without_the_trng_needs_no_clock_of_a_ring(monkeypatch):
    monkeypatch.setattr(soc, "BUILD", Build.parse("288-small+sha2"))
    assert list(runpy.run_path(ulx3s.__file__)["misses"](report(ring=None), "")) == []


def test_a_clock_that_was_changed_but_not_generated_is_refused(tmp_path, monkeypatch):
    (tmp_path / "eccop.bit").write_text("an earlier one")
    monkeypatch.setattr(riscv, "memory_map", lambda: ulx3s.MAP | {"CORE_HZ": 50_000_000})
    monkeypatch.delattr(ulx3s, "synthesise")
    with pytest.raises(SystemExit, match=r"eccop_soc_pkg.sv is out of date: run `make generate`"):
        ulx3s.main([str(tmp_path)])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.soc
@pytest.mark.slow
def test_missed_timing_fails_and_leaves_its_reports_and_no_bitstream(tmp_path, monkeypatch):
    routed, output = tmp_path / "routed", tmp_path / "output"
    for folder in (routed, output):
        folder.mkdir()
    (routed / "timing.json").write_text(json.dumps(report(core=60.0)))
    (routed / "nextpnr.log").write_text("the log")
    (output / "eccop.bit").write_text("an earlier one")
    monkeypatch.setattr(ulx3s, "synthesise", Path)
    monkeypatch.setattr(ulx3s, "route", lambda *_: routed)
    with pytest.raises(SystemExit, match=r"timing is missed: core_clk reaches 60.00.*SEED=8"):
        ulx3s.main([str(output), "--seed", "7"])
    assert sorted(path.name for path in output.iterdir()) == ["nextpnr.log", "timing.json"]


def test_a_memory_that_ecpbram_finds_only_in_part_is_not_packed(tmp_path, monkeypatch):
    def ecpbram(*_, folder, **__):
        words = (folder / "memory.hex").read_text().split()[:-1] + ulx3s.placeholder().split()[-1:]
        (folder / "filled.config").write_text(f".bram_init 3\n{' '.join(words)}\n")

    (tmp_path / "routed.config").write_text(f".bram_init 3\n{ulx3s.placeholder()}")
    monkeypatch.setattr(ulx3s, "chip_database", lambda: tmp_path)
    monkeypatch.setattr(ulx3s, "trellis", ecpbram)
    with pytest.raises(SimError, match="did not find the whole memory"):
        ulx3s.pack(tmp_path, b"firmware", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["routed.config"]


def test_each_port_has_a_pin_of_its_own_and_a_voltage():
    ports = []
    for top, name in re.findall(r"put +logic (?:\[(\d):0\])? *(\w+)", ulx3s.TOP.read_text()):
        ports += [f"{name}[{bit}]" for bit in range(int(top) + 1)] if top else [name]
    text = ulx3s.PINS.read_text()
    pins = dict(re.findall(r'LOCATE COMP "(.+)" SITE "(\w+)"', text))
    voltages = re.findall(r'IOBUF PORT "(.+)" IO_TYPE=LVCMOS33', text)
    assert sorted(ports) == sorted(pins) == sorted(voltages)
    assert len(set(pins.values())) == len(ports) == 8


def test_the_board_has_a_secret_of_its_own(tmp_path, monkeypatch):
    monkeypatch.delenv("ECCOP_ULX3S_SECRET")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    secret = ulx3s.device_secret.load("ulx3s")
    assert secret == (tmp_path / "eccop" / "ulx3s.secret").read_bytes()
    assert secret != ulx3s.device_secret.load("kc705")


def rams_of_bitstream(folder):
    """Each block RAM's contents, as a number with 9 bits for each of its words."""
    ulx3s.trellis("ecpunpack", "eccop.bit", "unpacked.config", folder=folder)
    for block in ulx3s.rams(folder / "unpacked.config"):
        yield sum(int(word, 16) << 9 * place for place, word in enumerate(block.split()))


def rams_of_yosys(memory, folder):
    """The same, when Yosys itself puts these bytes into the memory."""
    shutil.copy(SOC / "eccop_soc_memory.sv", folder)
    (folder / "placeholder.hex").write_text(ulx3s.as_hex(memory))
    read = f"read_slang -j 1 eccop_soc_memory.sv -GWords={ulx3s.MAP['MEMORY_SIZE'] // 4}"
    steps = "synth_ecp5 -run :map_ffram; blackbox =A:whitebox; write_json rams.json"
    run_yosys(f"{read}; {steps}", folder)
    cells = json.loads((folder / "rams.json").read_text())["modules"]["eccop_soc_memory"]["cells"]
    for cell in (cell for cell in cells.values() if cell["type"] == "DP16KD"):
        lines = [cell["parameters"][f"INITVAL_{line:02X}"] for line in reversed(range(64))]
        bits = "".join(lines).replace("x", "0")
        yield int("".join(bits[start + 2 : start + 20] for start in range(0, len(bits), 20)), 2)


@pytest.mark.soc
@pytest.mark.slow
def test_the_bitstream_holds_the_server_and_the_secret(tmp_path):
    if not FULL:
        pytest.skip("routes the whole SoC: run `make ulx3s`, and set ECCOP_FULL=1")
    ulx3s.main([str(tmp_path)])
    assert stat.S_IMODE((tmp_path / "eccop.bit").stat().st_mode) == 0o600
    found = Counter(rams_of_bitstream(tmp_path))
    blank = riscv.image("server", SERVER).memory.read_bytes()
    filled = ulx3s.device_secret.filled(blank, ulx3s.device_secret.load("ulx3s"))
    expected = Counter(rams_of_yosys(filled, tmp_path))
    assert expected.total() == 128
    assert expected <= found
    assert not Counter(rams_of_yosys(blank, tmp_path)) <= found
