"""Settings for all tests."""

import os

import pytest

from eccop_sim import MissingToolError
from eccop_sim.toolchain import qemu, tool_prefix

os.environ.setdefault("ECCOP_CFLAGS", "-Werror")


def pytest_runtest_setup(item):
    """Gets the MicroBlaze's tools ready. Where they cannot be had, only CI counts it a failure."""
    if item.get_closest_marker("microblaze"):
        try:
            qemu()
            tool_prefix()
        except MissingToolError as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"the MicroBlaze tests are left out: {error}")
