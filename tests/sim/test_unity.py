"""The firmware's Unity suite, against the RTL."""

import pytest
from full_run import FULL
from sim_support import HERE, ROOT, assert_unity_passed, finish

from eccop_isa.builds import DEFAULT_BUILD
from eccop_sim.host import board_program
from eccop_sim.microblaze import images
from eccop_sim.model import Model
from eccop_sim.qemu import qemu_command

SUITE = [HERE / "unity_main.c", *sorted((ROOT / "tests" / "firmware").glob("*.c"))]
# Words in the names of the tests that lean most on the CPU, its compiler or its port. The whole
# suite takes it over ten minutes, and ECCOP_FULL=1 runs that.
ON_THE_MICROBLAZE = [
    *("known_answers", "hedged_signatures", "the_stack", "lost_interrupts", "a_long_timeout"),
    *("a_short_value", "a_refused_access", "wrong_lengths", "test_der", "ecies_works"),
    *("a_hash_is_the_same", "a_tag_is_the_same", "the_rfcs_signature", "the_keys_mask"),
]

pytestmark = pytest.mark.slow


@pytest.mark.long
def test_suite_passes_on_the_host_under_asan_and_ubsan():
    program = board_program("unity", SUITE, Model(DEFAULT_BUILD), sanitize=True)
    assert_unity_passed(*finish([program]))


def test_the_trngs_suite_passes_under_asan_and_ubsan():
    model = Model.of("192-small+trng")
    program = board_program("trng", [HERE / "trng_tests.c"], model, sanitize=True)
    assert_unity_passed(*finish([program]))


@pytest.mark.microblaze
def test_suite_passes_on_the_microblaze():
    words = ["test"] if FULL else ON_THE_MICROBLAZE
    image = images("unity", [HERE / "unity_part.c", *SUITE[1:]], wrapped=["UnityDefaultTestRun"])
    data = "".join(f"{word}\0" for word in [*words, ""]).encode()
    status, output = finish(qemu_command(image.qemu, Model(DEFAULT_BUILD)), data)
    assert_unity_passed(status, output)
    assert [word for word in words if word not in output] == []
