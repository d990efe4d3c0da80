"""The whole SoC under Verilator. tests/host/test_protocol.py runs on it too."""

import re
import subprocess
from pathlib import Path

import pytest
from raw_board import body, frame
from sealed_support import device_secret

import eccop
from eccop.cli import main
from eccop.link.frames import Decoder
from eccop.link.messages import Reply
from eccop_isa.protocol import BAUD
from eccop_sim import SimError, calls, riscv, soc
from eccop_sim.boards import SERVER
from eccop_sim.commands import run
from eccop_sim.qemu import Pace
from eccop_sim.tree import ROOT

pytestmark = [pytest.mark.soc, pytest.mark.slow]

MAP = riscv.memory_map()
PLANTED = [Path(__file__).with_name("planted.c"), calls.MEASURE]


def talk(command, data):
    return subprocess.run(command, input=data, capture_output=True, timeout=600, check=False)


@pytest.fixture(scope="module")
def server():
    return riscv.image("server", SERVER)


def test_the_demo_runs(capsys):
    assert main(["demo", "--board", "soc"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("Board soc, build 288-small+sha2+trng")
    assert [text.count(word) for word in ("accepted", "rejected", "both sides agree")] == [2, 2, 1]


def test_another_build_is_refused():
    with pytest.raises(eccop.BoardError, match=r"holds the build 288-small\S+, not 288-fast"):
        eccop.connect("soc", build="288-fast")


@pytest.mark.parametrize(("error", "tags"), [(-0.03, [7]), (0.03, [7]), (0.12, [])])
def test_the_uart_at_its_true_rate_bears_a_small_error(server, error, tags):
    board = talk(soc.soc_command(server, baud=BAUD * (1 + error)), frame(body("ping", 7)))
    assert board.returncode == 0
    assert [Reply.parse(reply).tag for reply in Decoder().feed(board.stdout)] == tags


def test_its_sealed_key_opens_on_sim_and_the_cached_image_has_no_secret(server):
    with eccop.connect("soc") as board:
        key = board.sealed_keygen("X25519")
    with eccop.connect("sim") as board:
        assert board.public_key(key) == key.public
    assert all(device_secret() not in path.read_bytes() for path in (server.memory, server.elf))


def test_a_damaged_secret_stops_the_board(tmp_path, monkeypatch):
    (tmp_path / "secret").write_bytes(b"short")
    monkeypatch.setenv("ECCOP_SIM_SECRET", str(tmp_path / "secret"))
    with pytest.raises(eccop.BoardError, match="not a file of 32 bytes"):
        eccop.connect("soc")


def test_the_tables_of_aes_bypass_the_cache(server):
    symbols = run([f"{riscv.tool_prefix()}nm", server.elf])
    tables = re.findall(r"^(\w+) \w (?:FSb|FT\d)$", symbols, re.MULTILINE)
    assert len(tables) == 2
    assert all(MAP["UNCACHED_BASE"] <= int(address, 16) < MAP["CORE_BASE"] for address in tables)


def test_the_meter_and_the_timer_count_truly():
    counts = calls.measure_on_soc("counts", PLANTED)
    nothing, sleep, wait = counts["nothing"], counts["sleep"], counts["wait"]
    assert (nothing.accesses, nothing.access_clocks, nothing.asleep_clocks) == (0, 0, 0)
    assert counts["three instructions"].instructions == nothing.instructions + 3
    assert counts["refused write"].accesses == 2
    millisecond = MAP["BUS_HZ"] // 1000
    assert 0 <= sleep.clocks - 2 * millisecond < 100
    assert 0 <= wait.clocks - millisecond < 100
    assert wait.asleep_clocks == pytest.approx(millisecond, abs=10)
    assert wait.core_clocks == 0  # what `wait` returned


def test_the_board_ends_with_its_status_or_names_its_fault():
    command = soc.soc_command(riscv.image("calls-planted", PLANTED))
    assert talk(command, b"status\n").returncode == 42
    with pytest.raises(SimError, match="illegal instruction"):
        calls.measure_on_soc("fault", PLANTED)
    with pytest.raises(SimError, match="misaligned address"):
        calls.measure_on_soc("misaligned", PLANTED)


def test_a_restart_keeps_nothing_of_the_last_run():
    board = talk(soc.soc_command(riscv.image("calls-planted", PLANTED)), b"restart\n" * 2)
    first, second = board.stdout.splitlines()
    assert first.split()[:4] == [b"7", b"0", b"0", b"0"]
    assert (second, board.returncode) == (first, 0)


def test_the_calls_take_the_published_clocks_and_little_more_than_the_models():
    """The model's rules on the SoC's own counts. `make soc-clocks` runs the model itself."""
    page, pace = (ROOT / "docs" / "ulx3s.md").read_text(), Pace()
    counts = calls.measure_on_soc("P-256 verify,P-256 ECDH")
    assert len(counts) == 2
    for call, count in counts.items():
        published = re.search(rf"^\| {call} \|.* ([\d,]+) \| [\d.]+ \|$", page, re.MULTILINE)[1]
        assert count.clocks == pytest.approx(int(published.replace(",", "")), rel=0.05)
        core = count.core_clocks * MAP["BUS_HZ"] / MAP["CORE_HZ"]
        cpu = count.instructions * pace.clocks_per_instruction
        assert 1 < count.clocks / (core + cpu + count.accesses * pace.clocks_per_access) < 1.1
