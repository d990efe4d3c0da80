"""The benchmark's arithmetic and its page, and that the page in docs/ is of today's RTL."""

import json
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from eccop.bench import figures
from eccop.synth import Estimate

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def clock_of_200_mhz(monkeypatch):
    """Synthesis takes minutes, and has its own tests."""
    estimate = Estimate(mhz=200.0, dsp=1, lut=2, ff=3, bram36=4.0, path="", nets=[])
    monkeypatch.setattr(figures, "synthesise", lambda *_: SimpleNamespace(estimate=estimate))
    yield
    figures.estimate.cache_clear()


@pytest.mark.slow
@pytest.mark.usefixtures("clock_of_200_mhz")
def test_bench_measures_a_build_and_writes_its_page(cli, folder):
    sections = "--section prime --section thesis"
    tables = json.loads(cli(f"bench --build 288-balanced {sections} --json --page page.md").out)
    ecdh = tables["ecdh"][0]
    assert ecdh["ms"] == pytest.approx(ecdh["cycles"] / 200_000, abs=0.001)
    assert ecdh["ms_cut"] == pytest.approx(ecdh["cycles"] / 160_000, abs=0.001)
    assert all(50 < row["none_utilisation"] <= 100 for row in tables["operations"])
    assert ElementTree.parse(folder / "performance-area.svg").findall("{*}circle")

    thesis = next(row for row in tables["thesis"] if row["name"] == "288-balanced")
    counts = [thesis["cycles"], *(row["none_cycles"] for row in tables["operations"])]
    for page in (folder / "page.md", ROOT / "docs" / "performance.md"):
        text = page.read_text(encoding="utf-8")
        assert [n for n in counts if f"| {n:,} |" not in text] == [], "run `make bench`"
    assert f"| {ecdh['cycles']:,} |" in (ROOT / "README.md").read_text(encoding="utf-8")
