"""Each command rewrites its own part of docs/evidence.md, and nothing else."""

import shutil
from pathlib import Path

import figures
import pytest

from eccop import InputError


@pytest.mark.parametrize("target", ["faults", "leakage", "soak", "coverage"])
def test_a_command_replaces_only_its_own_figures(tmp_path, target):
    page = Path(shutil.copy(figures.PAGE, tmp_path))
    head, mark, rest = page.read_text().partition(f"<!-- Written by `make {target}`. -->")
    figures.write(target, figures.table(["a", r"\1"], [("b", 1000)]), page=page)
    table = "| a | \\1 |\n| --- | --- |\n| b | 1,000 |"
    assert page.read_text() == f"{head}{mark}\n\n{table}\n\n{rest[rest.index('<!-- End') :]}"


def test_a_page_without_the_marks_is_refused():
    with pytest.raises(InputError, match="no part lies between"):
        figures.write("nothing", "text")
