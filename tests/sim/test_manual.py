"""The examples in the pages on the boards, as they are printed."""

import re
import shutil
import subprocess
import sys
import textwrap

import pytest
from sim_support import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.microblaze
def test_the_kc705_pages_examples_run(tmp_path):
    section = (ROOT / "docs" / "kc705.md").read_text().split("### Examples")[1].split("\n#")[0]
    commands = textwrap.dedent("".join(re.findall(r"^    .*\n", section, re.MULTILINE)))
    shutil.copytree(ROOT / "firmware" / "examples", tmp_path / "firmware" / "examples")
    (tmp_path / "firmware" / "examples" / "boot_key.h").unlink(missing_ok=True)
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    output = subprocess.check_output(["bash", "-ec", commands], cwd=tmp_path, text=True)
    assert output.endswith("image accepted\n")
    assert output.startswith("alice and bob share a secret\n")


def test_the_integration_pages_python_runs():
    page = (ROOT / "docs" / "integration.md").read_text()
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert "assert" in example
    exec(example, {})
