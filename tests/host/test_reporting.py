"""The command line of the scripts that write a page's tables."""

import sys

import pytest
from reporting import publish

from eccop_sim import MissingToolError

PAGE = "Before\n\n<!-- Written by `make it`. -->\n\n{}\n\n<!-- End. -->\n\nAfter\n"


@pytest.fixture
def script(folder, monkeypatch):
    def run(report, *words, paths=()):
        monkeypatch.setattr(sys, "argv", ["script.py", *words])
        publish(report, "make it", "", *paths)

    (folder / "page.md").write_text(PAGE.format("old"))
    return run


def test_a_report_is_printed_and_replaces_only_its_part(script, folder, capsys):
    script(lambda place: f"of {place}", "here", "page.md", paths=["place"])
    assert capsys.readouterr().out == "of here\n"
    assert (folder / "page.md").read_text() == PAGE.format("of here")


@pytest.mark.parametrize(("page", "cause"), [("absent.md", "No such"), ("other.md", "no part")])
def test_a_wrong_page_is_refused_before_the_work(script, folder, page, cause):
    (folder / "other.md").write_text("Nothing is written here.\n")
    with pytest.raises(SystemExit, match=f"error: {page}: {cause}"):
        script(lambda: pytest.fail("the work began"), page)


def test_a_missing_tool_gets_one_line_and_the_page_stays(script, folder):
    def report():
        raise MissingToolError("QEMU is needed")

    with pytest.raises(SystemExit, match=r"^error: QEMU is needed$"):
        script(report, "page.md")
    assert (folder / "page.md").read_text() == PAGE.format("old")
