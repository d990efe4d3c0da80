"""The core's checks of a user's curve."""

import math
from dataclasses import replace
from itertools import count

import pytest
from ecdsa.numbertheory import is_prime, next_prime
from program_curves import (
    FULL_WIDTH,
    FULL_WIDTH_H4,
    SECP160R1,
    TOYS,
    WEI25519,
    first_point,
    multiply,
    with_generator,
)
from program_support import each, refused

import eccop
from eccop import Curve

TOY = TOYS[0]


@each([SECP160R1, WEI25519, FULL_WIDTH, FULL_WIDTH_H4])
@pytest.mark.slow
def test_sound_curves_pass(strict_board, curve):
    assert strict_board.validate_curve(curve) == curve


@pytest.mark.parametrize(
    ("status", "changes"),
    [
        ("curve_p", {"p": SECP160R1.p + 1}),
        ("curve_p", {"p": SECP160R1.p + 2}),
        ("curve_singular", {"b": 2}),
        ("curve_singular", {"a": 0, "b": 0}),
        ("curve_g", {"gy": SECP160R1.gy ^ 1}),
        ("curve_n", {"n": SECP160R1.n + 1}),
        ("curve_n", {"n": 3 * SECP160R1.n}),
        ("curve_order", {"n": next_prime(SECP160R1.n)}),
        ("curve_h", {"h": 2}),
        ("curve_h", {"h": 2**160 - 1}),
    ],
)
@pytest.mark.slow
def test_a_bad_parameter_is_named(board, status, changes):
    with refused(status):
        board.validate_curve(replace(SECP160R1, **changes))


@pytest.mark.parametrize("h", [1, 3, 5, 8])
@pytest.mark.slow
def test_a_cofactor_is_checked_when_its_product_with_n_overflows(board, h):
    with refused("curve_h"):
        board.validate_curve(replace(FULL_WIDTH_H4, h=h))


def test_hasse_bound_is_exact(board):
    """Modulo 43 it allows 31 to 57 points. Each of these curves has one of the two."""
    fewest, most = TOYS[2], with_generator("toy-57", 43, 0, 9, 19, 3)
    assert board.validate_curve(fewest) == fewest
    assert board.validate_curve(most) == most
    for h in (6, 12):
        with refused("curve_h"):
            board.validate_curve(replace(with_generator("toy-35", 43, 1, 12, 5, 7), h=h))


# Nearly every base passes Fermat's and Euler's tests on this Carmichael number of large factors.
CARMICHAEL = math.prod(factor * 100291 + 1 for factor in (6, 12, 18))


# Then a square, and strong pseudoprimes to all prime bases up to 2, 7 and 31.
@pytest.mark.parametrize("composite", [CARMICHAEL, 1093**2, 2047, 3215031751, 3825123056546413051])
def test_pseudoprimes_are_found_out(board, composite):
    with refused("curve_p"):
        board.validate_curve(replace(TOY, p=composite))
    with refused("curve_n"):
        board.validate_curve(replace(TOY, n=composite))


@pytest.mark.parametrize("prime", [3, 5, 65537, 2**61 - 1, 2**64 - 2**32 + 1])
def test_primes_pass_whatever_power_of_two_is_in_their_predecessor(board, prime):
    with refused("curve_order"):
        board.validate_curve(replace(TOY, n=prime))


def with_embedding_degree(degree):
    """By the method of Cocks and Pinch, with a = 0. Its p is about n^2."""
    n = next(n for i in count(2**161 // 30300) if is_prime(n := 30300 * i + 1))

    def root_of_unity(order):
        roots = (pow(g, (n - 1) // order, n) for g in count(2))
        return next(z for z in roots if all(pow(z, i, n) != 1 for i in range(1, order)))

    t = root_of_unity(degree) + 1
    t += n * (t % 3 == 0)  # or 3 would divide every candidate for p
    least = (t - 2) * pow(2 * root_of_unity(3) + 1, -1, n) % n  # over the root of -3
    sums = (t * t + 3 * (least + i * n) ** 2 for i in count())
    p = next(total // 4 for total in sums if total % 4 == 0 and is_prime(total // 4))
    twists = (Curve("", p, 0, b, 0, 0, n, 1) for b in count(1))
    b = next(c.b for c in twists if not multiply(c, p + 1 - t, first_point(c, 3)))
    return with_generator(f"degree-{degree}", p, 0, b, n, (p + 1 - t) // n)


@pytest.mark.parametrize(
    ("status", "curve"),
    [("weak_anomalous", with_generator("anomalous", 43, 1, 14, 43, 1)), ("weak_order", TOY)],
)
def test_a_weak_curve_needs_permission(board, strict_board, status, curve):
    assert board.validate_curve(curve) == curve
    with refused(status):
        strict_board.validate_curve(curve)


@pytest.mark.slow
@pytest.mark.parametrize(("degree", "status"), [(100, "weak_embedding"), (101, "weak_cofactor")])
def test_an_embedding_degree_is_weak_up_to_100(degree, status):
    with eccop.connect("sim", build="544-balanced") as board, refused(status):
        board.validate_curve(with_embedding_degree(degree))
