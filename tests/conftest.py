"""Settings for all tests."""

import atexit
import os
import shutil
import tempfile

import pytest

from eccop_sim import MissingToolError, riscv, soc
from eccop_sim.toolchain import qemu, tool_prefix

os.environ.setdefault("ECCOP_CFLAGS", "-Werror")
# No test may reach the board that a developer uses.
for _name in ("ECCOP_BOARD", "ECCOP_BUILD"):
    os.environ.pop(_name, None)
# Nor the developer's device secrets.
_SECRETS = tempfile.mkdtemp(prefix="eccop-secrets-")
atexit.register(shutil.rmtree, _SECRETS, ignore_errors=True)
os.environ["ECCOP_SIM_SECRET"] = f"{_SECRETS}/sim.secret"
os.environ["ECCOP_KC705_SECRET"] = f"{_SECRETS}/kc705.secret"
os.environ["ECCOP_ULX3S_SECRET"] = f"{_SECRETS}/ulx3s.secret"
os.environ["ECCOP_SIM_PIN_WAIT_MS"] = "1"


def _need(find_tool):
    try:
        find_tool()
    except MissingToolError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"left out: {error}")


@pytest.fixture(scope="session")
def need():
    """Calls a function that finds a tool. If there is none, only CI counts it a failure."""
    return _need


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Keeps every xdist worker busy, as each starts on its own stretch of this list.

    No long test is left for the end, and only one worker can have to wait for a compiler's build.
    """
    items.sort(key=lambda item: [not item.get_closest_marker(m) for m in ("long", "microblaze")])


def pytest_runtest_setup(item):
    if item.get_closest_marker("microblaze"):
        _need(qemu)
        _need(tool_prefix)
    if item.get_closest_marker("soc"):
        _need(soc.cpu_source)
        _need(riscv.tool_prefix)
