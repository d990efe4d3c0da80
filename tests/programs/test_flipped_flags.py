"""No flag, flipped at any step of the model, makes a forgery verify or an ECDH secret public."""

import shutil

import pytest
from library_model import CURVE, LibraryModel
from program_curves import add, multiply, times_g
from program_support import PROGRAMS, program

from eccop_asm import assemble_file

pytestmark = pytest.mark.slow

KEY, DIGEST = times_g(CURVE, 0x1234567), 0xECC0


def after_each_flip(library, routine, **values):
    model = LibraryModel(library=library)
    model.take_curve(px=KEY[0], py=KEY[1], **values)
    model.call("enter_point")
    return model.after_each_flip(routine)


def forgery_verifies(library, times_key):
    """With s = 1, anyone can find the r that fits if r*Q is replaced by a known multiple."""
    point = add(CURVE, times_g(CURVE, DIGEST), multiply(CURVE, times_key % CURVE.n, KEY))
    inputs = {"digest": DIGEST, "sig_r": point[0] % CURVE.n, "sig_s": 1}
    return any(run["verdict"] for run in after_each_flip(library, "verify_without_table", **inputs))


@pytest.mark.parametrize("times_key", [-1, 0, 1])
def test_no_flag_replaces_the_keys_multiple_by_a_known_point(times_key):
    assert not forgery_verifies(program("library.s"), times_key)


def test_no_flag_makes_the_peers_own_x_the_secret():
    runs = after_each_flip(program("library.s"), "ecdh_none", k=0x7654321)
    assert not any(run["verdict"] and run["x"] == KEY[0] for run in runs)


def test_a_planted_flag_that_chooses_the_whole_point_is_found(tmp_path):
    folder = shutil.copytree(PROGRAMS, tmp_path / "programs")
    ladder = folder / "weierstrass" / "ladder.s"
    text = ladder.read_text().replace("= zb == 0 ?", "= opposite ?")
    ladder.write_text(text.replace("    x = opposite", "    opposite = zb == 0\n    x = opposite"))
    assert forgery_verifies(assemble_file(folder / "library.s"), -1)
