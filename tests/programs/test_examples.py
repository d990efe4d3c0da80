"""The shipped examples, on the RTL."""

import hashlib
import random

import pytest
from program_curves import BRAINPOOL, P256, TOYS, WEI25519, add, lift, multiply, times_g
from program_support import Session, each

THESIS, SCHNORR = "examples/thesis_ladder.s", "examples/schnorr.s"


def test_algorithm_4_1_1_gives_the_sum_in_r4_r5_and_the_double_in_r6_r7(board):
    curve, p = BRAINPOOL, BRAINPOOL.p
    one, other, difference = times_g(curve, 9), times_g(curve, 4), times_g(curve, 5)
    with board.core() as core:
        thesis = Session(core, THESIS)
        thesis.call("setup", p=p, a=curve.a, b=curve.b, x=difference[0])
        points = {"t0": 3 * one[0] % p, "t1": 3, "t2": 7 * other[0] % p, "t3": 7}
        t4, t5, t6, t7 = thesis.call("step", "t4", "t5", "t6", "t7", **points)
    assert t4 == add(curve, one, other)[0] * t5 % p != 0
    assert t6 == add(curve, other, other)[0] * t7 % p != 0


@pytest.mark.parametrize("k", [1, 2, 0b1011, P256.n - 1])
def test_the_thesis_ladder_swaps_by_the_bit_and_copes_with_leading_zeros(board, k):
    point = lift(P256, 0)
    with board.core() as core:
        thesis = Session(core, THESIS)
        thesis.call("setup", p=P256.p, a=P256.a, b=P256.b, x=point[0], k=k)
        thesis.call("ladder")
        assert thesis.call("to_affine", "x") == multiply(P256, k, point)[:1]


def challenge(curve, point, message):
    encoded = b"".join(c.to_bytes(curve.field_bytes) for c in point)
    return int.from_bytes(hashlib.sha224(encoded + message).digest())


@each([BRAINPOOL, WEI25519])
@pytest.mark.slow
def test_schnorr_signs_in_two_calls_and_verifies(board, curve):
    rng = random.Random(1)
    key, nonce = rng.randrange(1, curve.n), rng.randrange(1, curve.n)
    public = dict(zip(("public_x", "public_y"), times_g(curve, key), strict=True))
    with board.core(curve) as core:
        schnorr = Session(core, SCHNORR)
        *commitment, ok = schnorr.call("commit", "x", "y", "ok", nonce=nonce)
        assert (tuple(commitment), ok) == (times_g(curve, nonce), 1)
        e = challenge(curve, commitment, b"message")
        s, left = schnorr.call("respond", "s", "nonce", key=key, e=e)
        assert (s, left) == ((nonce + e * key) % curve.n, 0)
        assert schnorr.call("recover", "x", "y", "ok", **public) == (*commitment, 1)
        assert schnorr.call("recover", "x", s=s ^ 1) != (commitment[0],)
        assert schnorr.call("respond", "s", key=key, e=e) == (0,)


def test_schnorr_refuses_bad_scalars_and_keys(board):
    curve = TOYS[1]
    x, y = times_g(curve, 2)
    good = {"public_x": x, "public_y": y, "e": 1, "s": 3}
    outside = {"public_x": 3, "public_y": 10}
    with board.core(curve) as core:
        schnorr = Session(core, SCHNORR)
        assert schnorr.call("recover", "ok", **good) == (1,)
        for bad in ({"s": 0}, {"s": 7}, {"e": 7}, {"s": 2}, {"public_y": y + 1}, outside):
            assert schnorr.call("recover", "ok", **good | bad) == (0,)
