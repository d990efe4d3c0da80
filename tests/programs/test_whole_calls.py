"""The checks that the core makes for itself in a call, on the instruction model."""

import pytest
from library_model import CURVE, LibraryModel
from program_curves import times_g

POINT = times_g(CURVE, 0x1234567)
YES = 2**192 - 1


@pytest.mark.parametrize("register", [0, 1])
@pytest.mark.parametrize("value", [0, 1, 2, 2**32, 2**32 + 1, 2**191 + 1, YES])
def test_a_pass_starts_only_if_r0_and_r1_are_sound(register, value):
    model = LibraryModel()
    model.registers[register] = value
    model.call("start_pass")
    assert model["sound"] == (YES if value == register else 0)


def ready_to_exchange(**wrong):
    model = LibraryModel()
    model.take_curve(**{"px": POINT[0], "py": POINT[1], "key": 5} | wrong)
    model.call("sum_slot")
    constants = model.library.constants
    model.table[constants["CONSTANTS"] + constants["CHECKSUM"]] = model["v"]
    return model


def test_right_inputs_are_admitted():
    model = ready_to_exchange()
    model.call("do_ecdh_none")
    assert (model.error, model["outcome"]) == (None, YES)


@pytest.mark.slow
@pytest.mark.parametrize("wrong", [{"py": POINT[1] + 1}, {"px": POINT[0] + CURVE.p}, {"key": 0}])
def test_no_flipped_flag_admits_a_bad_input(wrong):
    model = ready_to_exchange(**wrong)
    runs = list(model.after_each_flip("do_ecdh_none"))
    model.call("do_ecdh_none")
    assert {run.error and run.error.cause for run in (model, *runs)} == {"even_modulus"}
