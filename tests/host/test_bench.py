"""The benchmark's arithmetic, its data, and that the pages follow from that data."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from eccop import Board
from eccop.bench import SECTIONS, calls, figures, koblitz, operations, store, targets, uart
from eccop.bench.store import Store
from eccop.cli import bench as command
from eccop.cli.bench import render
from eccop.synth import Estimate, record
from eccop_isa.builds import DEFAULT_BUILD, Build
from eccop_sim import MissingToolError
from eccop_sim.calls import Count, Measurement

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "docs" / "performance.json"
SMALL = Build.parse("192-small")
BENCH = "bench --build 288-fast --section targets --section prime --data data.json --page page.md"


def test_the_page_and_the_readme_follow_from_the_committed_data():
    data = Store.open(DATA, frozen=True)
    sections = [section([], data) for section in SECTIONS.values()]
    files = render(data, sections, str(DATA.with_suffix(".md")), str(ROOT / "README.md"))
    assert len(files) == 4
    for path, text in files.items():
        assert Path(path).read_text(encoding="utf-8") == text, "run `make bench`"


@pytest.mark.slow
def test_the_committed_cycles_are_those_of_the_rtl(cli, folder):
    sections = "--section prime --section thesis"
    tables = json.loads(cli(f"bench --build 288-balanced {sections} --json --page page.md").out)
    assert all(50 < row["none_utilisation"] <= 100 for row in tables["operations"])
    assert ElementTree.parse(folder / "performance-area.svg").findall("{*}circle")

    committed = {name: entry["value"] for name, entry in json.loads(DATA.read_bytes()).items()}
    runs = committed["cycles 288-balanced brainpoolP256r1"]["runs"]
    counts = {row["operation"]: row["none_cycles"] for row in tables["operations"][:4]}
    assert counts == {name: run["none"][0] for name, run in runs.items()}, "run `make bench`"
    assert tables["thesis"][0]["cycles"] == committed["cycles 288-balanced thesis"]


@pytest.mark.slow
def test_two_runs_draw_the_same_keys_and_so_give_the_same_counts(monkeypatch):
    keys, keygen = [], Board.keygen
    monkeypatch.setattr(Board, "keygen", lambda *given: keys.append(keygen(*given)) or keys[-1])
    first, second = (operations._measure(SMALL, "brainpoolP192r1") for _ in range(2))
    assert first == second
    assert keys[: len(keys) // 2] == keys[len(keys) // 2 :] != []


@pytest.fixture
def world(folder, monkeypatch):
    """One RTL file, a record of it, and a board on which every operation takes `cycles`."""
    world = SimpleNamespace(cycles=27_000, runs=0, source=folder / "a.sv", record=folder / "r.csv")
    world.source.write_text("module a; endmodule")
    monkeypatch.setattr(store, "rtl_sources", lambda: [world.source])

    def measure(*_):
        world.runs += 1
        runs = {level: [world.cycles, 90] for level in figures.LEVELS}
        return operations.Result(dict.fromkeys(("ECDH", "sign", "verify"), runs), 1, 2, 54_100)

    def route(build, lut, mhz, device="XC7K70T-2", seed=1):
        entry = record.Entry(build, Store().rtl, 100, lut, 3, 4.0, 240.0, "0.71", device, seed, mhz)
        record.add(entry, world.record)

    world.route = route
    route("288-fast", 12_000, 200.0)
    route("288-fast", 12_000, 190.0, seed=2)
    route("544-balanced", 16_000, 150.0)
    read = record.read
    monkeypatch.setattr(record, "read", lambda path=world.record: read(path))
    monkeypatch.setattr(operations, "_measure", measure)
    return world


def test_time_is_cycles_over_the_best_routed_clock(cli, world, folder):
    ecdh = json.loads(cli(f"{BENCH} --json").out)["ecdh"][0]
    assert (ecdh["mhz"], ecdh["clock"], ecdh["ms"]) == (200, "routed", 0.135)
    assert f"the hash `{Store().rtl}`" in (folder / "page.md").read_text()


def test_a_clock_that_is_not_the_builds_own_says_so(world, monkeypatch):
    def clock(name):
        design = figures.design(Store(), Build.parse(name))
        return design.mhz, design.clock

    area = Estimate(mhz=140.0, dsp=1, lut=2, ff=3, bram36=4.0, path="", nets=[])
    monkeypatch.setattr(figures, "synthesise", lambda *_: SimpleNamespace(estimate=area))
    world.route("1024-fast", 60_000, 0.0, device="")
    assert clock("1024-fast") == (150, "estimate")
    assert clock("192-small") == (140, "estimate")
    world.route("1024-fast", 60_000, 90.0, device="XC7A200T-2")
    assert clock("1024-fast") == (90, "lower bound")
    world.source.write_text("module b; endmodule")
    assert clock("288-fast") == (200, "routed, other RTL")


def test_a_target_is_met_only_within_its_limit(world):
    def verdicts():
        [table] = targets.measure([Build.parse("288-fast")], Store()).tables
        return {row["name"]: row["met"] for row in table.rows}

    met = verdicts()
    assert [met[name] for name in ("ECDH", "Clock", "Verify", "Sign")] == [*["yes"] * 3, "no"]
    assert met["First verification, with set-up"] == "no"  # by 0.2%
    world.route("288-fast", 12_000, 199.0)
    assert [verdicts()[name] for name in ("ECDH", "Clock")] == ["no", "no"]


def test_only_changed_sources_are_measured_again(cli, world, folder, monkeypatch):
    shutil.copytree(store.FIRMWARE / "ecc", folder / "ecc")
    monkeypatch.setattr(store, "FIRMWARE", folder)

    def runs():
        world.runs = 0
        cli(BENCH)
        return world.runs

    assert runs() == 2  # the curves that fit the build
    world.source.write_text("module a; // with a comment\nendmodule")
    world.route("288-fast", 12_000, 210.0, seed=3)
    assert runs() == 0
    assert "| 200, 190, 210 |" in (folder / "page.md").read_text()
    world.source.write_text("module b; endmodule")
    assert runs() == 2
    next(folder.glob("ecc/**/library_words.h")).write_text("0x12345678")
    assert runs() == 2


def test_the_check_names_what_is_stale_and_changes_nothing(cli, world, folder):
    def findings():
        before = cli.files(), world.runs
        lines = cli(f"{BENCH} --check", status=1).out.splitlines()
        assert (cli.files(), world.runs) == before
        return lines

    cli(BENCH)
    assert cli(f"{BENCH} --check").out.startswith("everything is of today's RTL")
    page = folder / "page.md"
    page.write_text(page.read_text().replace("27,000", "26,000", 1))
    assert findings() == ["make bench: page.md does not follow from data.json"]
    cli(BENCH)
    world.route("288-fast", 12_000, 210.0, seed=3)
    assert findings() == ["make bench: design 288-fast is stale"]
    world.source.write_text("module b; endmodule")
    assert findings()[0].startswith("make route: ")
    assert "make bench: cycles 288-fast P-256 is stale" in findings()


@pytest.fixture
def metered(world, monkeypatch):
    """A MicroBlaze on which each call takes 0.2 ms, and 100 ms in Mbed TLS."""
    clocks = {"library": (5_000, 1_000, 14_000), "software": (10_000_000, 0, 0)}

    def measure(image, wanted, build, pace):
        world.paces.append(pace)
        return Measurement(dict.fromkeys(calls.HEADLINE, Count(1, 2, 3, *clocks[image])), {})

    world.paces, world.has_tools = [], True
    monkeypatch.setattr(calls.calls, "library_image", lambda: "library")
    monkeypatch.setattr(calls.calls, "software_image", lambda: "software")
    monkeypatch.setattr(calls.calls, "measure", measure)
    monkeypatch.setattr(uart, "frame_sizes", lambda _: {"P-256 verify": [100, 44]})
    monkeypatch.setattr(command, "is_at_hand", lambda: world.has_tools)
    monkeypatch.setattr(command, "SECTIONS", {"calls": calls.measure})
    return world


def test_a_call_is_timed_at_the_largest_routed_builds_clock_which_is_named(cli, metered):
    tables = json.loads(cli("bench --json").out)
    assert {pace.core_mhz for pace in metered.paces} == {150}
    row, [line] = tables["software"][0], tables["uart"]
    assert (row["ms"], row["software_ms"], row["gain"]) == (0.2, 100, 500)
    assert (line["line_ms"], line["rate"], line["limit"]) == (12.5, 78, "the line")

    def caption():
        return " ".join(cli("bench").out.split())

    assert "stand-in: it is 544-balanced's, the largest routed build." in caption()
    metered.source.write_text("module b; endmodule")
    assert "routed build, and from before the RTL's last change." in caption()


def test_without_the_microblaze_tools_the_calls_are_left_out_or_kept(cli, metered, folder):
    metered.has_tools = False
    outcome = cli("bench --json --data data.json")
    assert (json.loads(outcome.out), metered.paces) == ({}, [])
    assert "The C calls were not measured" in outcome.err
    measured = cli("bench --json --data data.json --section calls").out
    metered.source.write_text("module b; endmodule")
    assert cli("bench --json --data data.json").out == measured
    assert len(metered.paces) == 2
    assert "cycles calls is stale" in cli("bench --data data.json --check", status=1).out


def test_calls_that_are_asked_for_name_the_tool_that_is_missing(cli, metered, monkeypatch):
    def missing():
        raise MissingToolError("a MicroBlaze compiler is needed")

    monkeypatch.setattr(calls.calls, "library_image", missing)
    for words in ("--calls", "--section calls"):
        cli.fails(f"bench {words}", "qemu: a MicroBlaze compiler is needed")


def test_the_record_has_the_default_builds_core_so_that_nothing_is_synthesised():
    assert figures.DEFAULT_CORE.name in record.best(record.read())


@pytest.mark.slow
def test_the_frames_on_the_uart_are_as_long_as_the_committed_ones():
    sizes = uart.frame_sizes(DEFAULT_BUILD)
    assert sizes == json.loads(DATA.read_bytes())["cycles calls"]["value"]["frames"]
    assert 65 + 32 + 64 < sizes["P-256 verify"][0] < 200  # key, digest and signature


def test_a_stale_study_waits_until_it_is_asked_for(folder):
    def value(inputs, **mode):
        data = Store.open(folder / "data.json", **mode)
        return data.get("study", [inputs], lambda: inputs, study=True), data.stale

    assert value("old") == ("old", {})
    assert value("new") == ("old", {"study": True})
    assert value("new", studies=True) == ("new", {})


def test_the_study_is_made_of_its_parts(monkeypatch):
    area = Estimate(mhz=200.0, dsp=0, lut=1000, ff=10, bram36=4.0, path="", nets=[])
    monkeypatch.setattr(koblitz, "_part", lambda *_, **__: area)
    monkeypatch.setattr(koblitz, "_jobs", list)
    monkeypatch.setattr(koblitz, "_clocks", lambda *_: 800 * koblitz.STREAMED)
    monkeypatch.setattr(koblitz, "average_cycles", lambda _: 10_000)
    study = json.loads(json.dumps(koblitz._measure_study()))
    products, (digits, _) = koblitz._products(study, 100.0, "aa"), koblitz._digits(study, 100.0)
    assert (products.rows[0]["rate"], products.rows[0]["lut"]) == (125_000, 23_000)
    assert (digits.rows[0]["processors"], digits.rows[0]["rate"]) == (83, 830_000)  # by block RAM


def test_a_tool_that_the_study_lacks_gets_one_line(cli, monkeypatch):
    def missing():
        raise MissingToolError("Verilator is needed")

    monkeypatch.setattr(koblitz, "_measure_study", missing)
    monkeypatch.setattr(store, "announce", lambda _: None)
    cli.fails("bench --section koblitz", "eccop: error: Verilator is needed")


def test_a_section_with_nothing_for_the_build_has_no_heading(cli, world, folder):
    cli(f"{BENCH} --section koblitz")
    page = (folder / "page.md").read_text()
    assert "## Targets" in page
    assert "## The K-163 engine" not in page


def test_files_of_another_kind_are_refused_before_the_work(cli, world, folder):
    (folder / "mine.json").write_text('{"name": "mine"}')
    cli.fails("bench --data mine.json", "mine.json: not the data of")
    cli.fails("bench --readme mine.json", "mine.json", "no part lies between")
    (folder / "deep.json").write_text("[" * 100_000)
    cli.fails("bench --data deep.json", "deep.json: not the data of")
    cli.fails("bench --profile", "--profile needs --calls")
    cli.fails("bench --calls --data data.json", "--calls goes only with")
    cli.fails("bench --check", "--check needs --data")
    cli.fails("bench --check --data none.json", "none.json")
    assert world.runs == 0
