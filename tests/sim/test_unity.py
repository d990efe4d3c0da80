"""The firmware's Unity suite, against the RTL."""

import re

import pytest
from sim_support import HERE, ROOT, finish, run_application

from eccop_isa.builds import DEFAULT_BUILD
from eccop_sim.host import board_program
from eccop_sim.model import Model

SUITE = [HERE / "unity_main.c", *sorted((ROOT / "tests" / "firmware").glob("*.c"))]

pytestmark = pytest.mark.slow


def assert_all_passed(status, output):
    assert status == 0, output
    assert re.search(r"^[1-9]\d* Tests 0 Failures 0 Ignored", output, re.MULTILINE), output


def test_suite_passes_on_the_host_under_asan_and_ubsan():
    program = board_program("unity", SUITE, Model(DEFAULT_BUILD), sanitize=True)
    assert_all_passed(*finish([program]))


@pytest.mark.microblaze
def test_suite_passes_on_the_microblaze():
    assert_all_passed(*run_application(SUITE))
