"""With `OneClock`, the core passes the tests that bear on its crossings, and signs.

ECCOP_FULL=1 adds the K-163 engine, which has crossings of its own.
"""

import hashlib
import importlib

import ecdsa
import pytest
import test_control as control
from full_run import FULL
from model_pair import Pair, run_random_programs
from rtl_core import Core

import eccop
from eccop_isa.builds import Build
from eccop_sim import model
from eccop_sim.tree import ROOT

pytestmark = pytest.mark.slow


class OnOneClock(Build):
    @property
    def parameters(self):
        return super().parameters | {"OneClock": 1}


BUILD = OnOneClock.parse("192-small+k163" if FULL else "192-small")


@pytest.fixture(autouse=True)
def quick_to_compile(monkeypatch):
    monkeypatch.setattr(model, "_FAST", "-O1")


@pytest.fixture
def core():
    """The harness measures waits on the core's own clock, so that runs in step with the bus's."""
    with Core(BUILD, bus_period=10_000, core_period=10_000, seed=5) as core:
        yield core


@pytest.mark.parametrize(
    "check",
    [
        control.test_power_up_clears_whatever_the_memory_held,
        control.test_error_error_then_success,
        control.test_a_stop_does_not_cut_a_wipe_short,
        control.test_a_wipe_is_not_lost_in_a_stop,
        control.test_words_stream_through_the_fifo,
        control.test_windows_are_refused_while_busy,
        control.test_bad_accesses_are_refused_and_change_nothing,
        control.test_an_early_acknowledgement_does_not_lose_the_interrupt,
    ],
)
def test_control_is_as_with_two_clocks(core, check):
    check(core)


@pytest.mark.parametrize("ending", ["stop", "wipe", "reset"])
def test_a_runaway_ends_at_any_moment(core, ending):
    control.test_a_runaway_ends_at_any_moment(core, ending)


def test_random_programs(core):
    run_random_programs(Pair(core), 0, 6)


def test_the_cores_own_clock_is_not_needed(core):
    core.stop_core_clock()
    control.assert_works(core)


def test_the_firmware_signs_as_python_ecdsa_does():
    with eccop.connect("sim", build=BUILD, allow_weak=True) as board:
        key = board.keygen("P-192")
        signature = board.sign(key, b"hello", deterministic=True)
        assert board.verify(key.public, signature, b"hello")
    theirs = ecdsa.SigningKey.from_secret_exponent(key.d, ecdsa.NIST192p, hashlib.sha256)
    expected = theirs.sign_deterministic(b"hello", sigencode=lambda r, s, _: (r, s))
    assert (signature.r, signature.s) == expected


if "k163" in BUILD.options:

    def test_the_koblitz_engine_loses_nothing_and_can_be_stopped(core, monkeypatch):
        monkeypatch.syspath_prepend(ROOT / "tests" / "koblitz")
        engine = importlib.import_module("test_koblitz_registers")
        engine.test_nothing_is_lost_when_both_fifos_fill(core)
        engine.test_a_stop_at_any_time_leaves_an_empty_working_engine(core, "stop")
