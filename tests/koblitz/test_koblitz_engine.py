"""The engine alone, against the polynomial-basis reference.

Points are given as multiples of G, so the expected sum is one multiplication.
"""

import random
from itertools import product

import k163_reference as ref
import pytest
from k163_reference import TAU, G, N

from eccop_isa.koblitz.jobs import Term
from eccop_sim.koblitz import Engine

pytestmark = pytest.mark.slow

ENGINE = Engine(processors=3, converters=2, digit=11)


def term(k, point, compressed=False):
    if point is None:
        return Term(k, "infinity", 5, 7)
    if compressed:
        return Term(k, ("compressed_even", "compressed_odd")[ref.y_bit(point)], point[0], 9)
    return Term(k, "affine", *point)


def run(jobs, engine=ENGINE, seed=0):
    results = sorted((result for result, _ in engine.stream(jobs, seed)), key=lambda r: r.tag)
    assert [result.tag for result in results] == list(range(len(jobs)))
    return results


def check(sums, engine=ENGINE, seed=0, compressed=False):
    """Each sum is a list of (k, m), for k * (m * G)."""
    jobs = [[term(k, ref.times(m % N), compressed) for k, m in pairs] for pairs in sums]
    for pairs, result in zip(sums, run(jobs, engine, seed), strict=True):
        point = ref.times(sum(k * m for k, m in pairs) % N)
        expected = ("point", point[0]) if point else ("infinity", 0)
        assert (result.outcome, result.x) == expected, pairs


def random_sums(count, seed, terms=3):
    rng = random.Random(seed)
    return [[(rng.getrandbits(163), rng.randrange(N)) for _ in range(terms)] for _ in range(count)]


def test_the_reference_is_a_curve_of_order_n_whose_frobenius_map_is_tau():
    assert ref.on_curve(G)
    assert ref.times(N) is None
    assert ref.times(TAU) == ref.frobenius(G)


@pytest.mark.parametrize("terms", [1, 2, 3])
@pytest.mark.parametrize("compressed", [False, True])
def test_random_sums_match_the_reference(terms, compressed):
    check(random_sums(8, terms, terms), compressed=compressed)


def test_scalars_at_the_edges_and_with_long_gaps():
    edges = [0, 1, 2, 3, N - 1, N, N + 1, 2**163 - 1, 2**162, 2**82, 2**82 - 1, 2**163 // 3]
    # tau^j divides 2^j, so these leave j places empty.
    gaps = [2**j + low for j in (14, 15, 16, 29, 30, 31, 60) for low in (0, 1)]
    check([[(k, 11)] for k in edges + gaps] + [[(k, 3), (k, 17), (k, 99)] for k in edges])


def test_tables_with_equal_opposite_and_infinite_points():
    """Among them are all the ways in which one of the five denominators is 0."""
    rng = random.Random(1)
    multiples = [*product([0, 1, -1], repeat=3), *product([2, -2, 3, 7, -7], [2, -5], [5, -2])]
    check([[(rng.getrandbits(163), m) for m in triple] for triple in multiples])


@pytest.mark.parametrize("sign", [1, -1], ids=["doubling", "infinity"])
def test_the_running_sum_meets_the_next_entry_or_its_opposite(sign):
    """k1's digits lie above those of 2 = -tau^3 - tau. At place 3, k1/tau^3 P1 meets -P2."""
    scalars = [2**10, 12345 << 10, 3**30 << 20]
    check([[(k1, 5), (2, -sign * 5 * k1 * pow(TAU, -3, N)), (1, 777)] for k1 in scalars])


def test_sums_that_end_at_infinity():
    sums = [[a, b, ((-a[0] * a[1] - b[0] * b[1]) % N, 1)] for a, b in random_sums(3, 4, terms=2)]
    check([*sums, [(0, 1), (0, 2), (0, 9)], []])


@pytest.mark.parametrize("position", range(3))
def test_a_bad_point_is_named_and_the_next_jobs_are_right(position):
    bad = [
        (term(1, (G[0], G[1] ^ 1)), "off_curve"),
        (term(1, (0, 0)), "off_curve"),
        (Term(1, "compressed_odd", ref.NO_POINT), "off_curve"),
        (term(1, ref.OUTSIDE), "outside_subgroup"),
        (term(0, ref.OUTSIDE, compressed=True), "outside_subgroup"),
        (term(1, ref.ORDER_TWO), "outside_subgroup"),
        (term(1, ref.ORDER_TWO, compressed=True), "outside_subgroup"),
    ]
    good = term(N // 7, G)
    jobs = [[*[good] * position, point, *[good] * (2 - position)] for point, _ in bad]
    *refused, a, b, c = run([*jobs, [good], [good], [good]])
    assert [(r.outcome, r.term, r.x) for r in refused] == [(why, position, 0) for _, why in bad]
    assert a.x == b.x == c.x == ref.times(N // 7)[0]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_job_is_lost_under_back_pressure_after_a_noisy_start(seed):
    short = [[(k, 3)] for k in range(10)]
    sums = random_sums(10, seed) + short
    random.Random(seed).shuffle(sums)
    check(sums, seed=seed)


def test_a_short_job_overtakes_a_long_one():
    jobs = [[term(N // 7, G)], [term(1, G)]]
    assert [result.tag for result, _ in ENGINE.stream(jobs)] == [1, 0]


@pytest.mark.parametrize("digit", [1, 163])
def test_the_smallest_and_the_largest_digit(digit):
    check(random_sums(2, digit), Engine(1, 1, digit), compressed=True)


def test_a_three_term_product_takes_fewer_cycles_than_the_paper():
    jobs = [[term(k, ref.times(m)) for k, m in pairs] for pairs in random_sums(10, 5)]
    cycles = [ENGINE.stream([job])[0][1] for job in jobs]
    assert sum(cycles) / len(cycles) <= 18_733
