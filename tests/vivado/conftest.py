import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def tree(tmp_path):
    """A copy of what the scripts read, at a path that Tcl would split if it were not quoted."""
    for folder in ("vivado", "rtl", "firmware"):
        shutil.copytree(ROOT / folder, tmp_path / "a [b] $c" / folder)
    return tmp_path / "a [b] $c"
