"""The entries of eccop_scheme.s, on the RTL."""

import json
import random
from contextlib import contextmanager
from itertools import product

import pytest
from program_curves import (
    FULL_WIDTH,
    ORDER_3,
    SECP160R1,
    SECP224K1,
    TOYS,
    WEI25519,
    all_points,
    first_point,
    lift,
    multiply,
    times_g,
    with_generator,
)
from program_support import LEVELS, Library, Session, each, program, refused

from eccop import CURVES, InputError
from eccop.cli import main
from eccop.programs import ProgramError
from eccop.scheme_entries import fitted, session_length
from eccop_asm import assemble
from eccop_asm.check import Checker
from eccop_isa.builds import Build
from eccop_isa.instructions import SOURCES, WORDS

YES = 2**288 - 1
SHORT = CURVES["brainpoolP160r1"]
TOY_97 = with_generator("toy-97", 97, 0, 5, 79, 1)  # p - 1 = 3 * 2^5
SMALL = [*TOYS, ORDER_3, TOY_97]
# Between them they take each routine for a compressed point but the one for toys.
LARGE = [SECP160R1, SECP224K1, WEI25519, FULL_WIDTH]


def set_counter(core, name, value):
    counter = program("library.s").counters[name]
    core.run([WORDS["set"].encode(counter=counter, source=SOURCES["zero"], immediate=value)])


@contextmanager
def scheme(board, curve, level="none"):
    """Whatever the entries are given, the user's registers must come through."""
    board.protection = level
    with board.core(curve, scheme=True) as core:
        for register in range(2, 13):
            core[register] = YES - register
        yield Library(core, curve)
        assert [core[register] for register in range(2, 13)] == [YES - r for r in range(2, 13)]


def plain(point):
    return dict(zip(("px", "py"), point, strict=True))


def compressed(point):
    return {"px": point[0], "py": point[1] % 2}


def test_any_odd_modulus_has_its_constants_and_powers_without_a_curve(board):
    with board.core() as core:
        library, r = Session(core, "library.s"), 1 << core.r_bits
        for m in (1, 3, 3 * 5 * 7 * 2**64 + 105, 2**255 - 19, YES):
            assert library.call("USE_MODULUS", "x", "y", v=m) == (r % m, r * r % m)
            for base, k in ((0, 0), (0, 5), (5, 0), (2, 1), (m - 1, YES), (7**90, 3**180)):
                assert library.call("POWER", "v", v=base * r % m, k=k) == (pow(base, k, m) * r % m,)


@pytest.mark.parametrize("bits", [0, 1, 256, 288])
def test_two_halves_are_reduced_even_if_they_are_longer_than_the_modulus(board, bits):
    with board.core(TOYS[0]) as core:
        library, mask = Session(core, "library.s"), (1 << bits) - 1
        set_counter(core, "steps", bits)
        for m, (low, high) in product((1, 19, 2**64 - 59), ((0, 0), (YES, YES), (7**100, 5**120))):
            library.call("USE_MODULUS", v=m)
            expected = ((low & mask) + ((high & mask) << bits)) % m
            assert library.call("REDUCE", "v", k=low, k_high=high) == (expected,)


@each(SMALL)
@pytest.mark.slow
def test_every_root_and_every_compressed_point_of_a_toy(board, curve):
    p = curve.p
    with scheme(board, curve) as library:
        for value in range(p):
            root, verdict = library.call("SQUARE_ROOT", "v", "verdict", v=value * library.r % p)
            assert verdict == YES * any(y * y % p == value for y in range(p))
            assert not verdict or root * root % p == value * library.r**2 % p
        points = {(x, y % 2): y for x, y in all_points(curve)}
        for x, odd in product(range(p + 2), (0, 1)):
            *found, verdict = library.call("DECOMPRESS", "px", "py", "verdict", px=x, py=odd)
            assert verdict == YES * ((x, odd) in points)
            assert not verdict or found == [x * library.r % p, points[x, odd] * library.r % p]


@pytest.mark.slow
def test_roots_where_2_to_the_96_divides_p_minus_1(board):
    curve = CURVES["P-224"]
    with scheme(board, curve) as library:
        point, hole = times_g(curve, 3), next(x for x in range(9) if not lift(curve, x))
        found = library.call("DECOMPRESS", "py", "verdict", **compressed(point))
        assert found == (point[1] * library.r % curve.p, YES)
        assert library.call("DECOMPRESS", "verdict", px=hole, py=0) == (0,)


def check_sum(library, curve, u, v, d):
    point, expected = times_g(curve, d), times_g(curve, u + v * d)
    assert (
        library.point("MULTIPLY_SUM", k_g=u, k=v, **library.form(["px", "py"], point)) == expected
    )
    assert library.point("MULTIPLY_SUM_COMPRESSED", k_g=u, k=v, **compressed(point)) == expected
    assert library.call("USE_P", "verdict") == (YES,)


@each([TOYS[1], ORDER_3])
@pytest.mark.slow
def test_every_sum_on_a_toy(board, curve):
    with scheme(board, curve) as library:
        for u in range(curve.n + 2):
            assert library.point("MULTIPLY_G", k=u) == times_g(curve, u)
            for v in range(curve.n + 2):
                check_sum(library, curve, u, v, 2)


@each(LARGE)
@pytest.mark.slow
def test_sums_of_zero_equal_and_opposite_multiples(board, curve):
    n, rng = curve.n, random.Random(1)
    v, d = rng.randrange(n), rng.randrange(n)
    longest = 2 ** max(curve.bits, n.bit_length()) - 1
    cases = [(0, 0), (v * d % n, v), (-v * d % n, v), (longest, longest)]
    with scheme(board, curve) as library:
        for u, k in cases + [(0, n - 1), (1, n)] * (curve is SECP160R1):
            check_sum(library, curve, u, k, d)
        for k in (0, n - 1, longest):
            assert library.point("MULTIPLY_G", k=k) == times_g(curve, k)


@each([TOYS[1], SHORT, WEI25519])
@pytest.mark.slow
def test_a_compressed_sum_refuses_a_bad_point(board, curve):
    hole = next(x for x in range(curve.p) if not lift(curve, x))
    bad = [hole, curve.gx + curve.p]
    if curve.h > 1:
        points = (first_point(curve, x) for x in range(9))
        bad.append(next(point[0] for point in points if multiply(curve, curve.n, point)))
    with scheme(board, curve) as library:
        for x in bad:
            assert library.call("MULTIPLY_SUM_COMPRESSED", "verdict", k_g=1, k=1, px=x, py=0) == (
                0,
            )


@pytest.mark.parametrize("level", LEVELS)
@each([TOYS[1], ORDER_3, SHORT])
@pytest.mark.slow
def test_secret_multiples_are_right_or_zeros_with_a_no(board, curve, level):
    point, outputs = times_g(curve, 2), ("x", "y", "verdict")
    with scheme(board, curve, level) as library:
        for k in (0, 1, 2, curve.n - 1, curve.n):
            for entry, d, inputs in (("_G", 1, {}), ("", 2, plain(point))):
                expected = (*times_g(curve, k * d), YES) if 0 < k < curve.n else (0, 0, 0)
                assert library.call(f"SECRET_MULTIPLY{entry}", *outputs, k=k, **inputs) == expected


@pytest.mark.parametrize("level", LEVELS)
def test_g_stands_in_for_a_bad_point_before_the_secret_meets_it(board, level):
    curve = TOYS[1]
    outside = [point for point in all_points(curve) if multiply(curve, curve.n, point)]
    off_curve, too_large = (curve.gx, curve.gy + 1), (curve.gx + curve.p, curve.gy)
    with scheme(board, curve, level) as library:
        g = library.form(["px", "py"], times_g(curve, 1))
        for point in (*outside[::4], off_curve, too_large):
            found = library.call("SECRET_MULTIPLY", "x", "y", "verdict", *g, k=3, **plain(point))
            assert found == (0, 0, 0, *g.values())


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("entry", ["SECRET_MULTIPLY_G", "SECRET_MULTIPLY"])
def test_the_sessions_level_decides_the_masks_which_are_fresh_for_each_call(board, entry, level):
    with scheme(board, TOY_97, level) as library:
        inputs = {"k": 5, **plain(times_g(TOY_97, 1))}
        runs = [library.call(entry, "k", "mu", **inputs) for _ in range(3)]
    assert len({k for k, _ in runs}) == (1 if level == "none" else 3)
    assert len({mu for _, mu in runs}) == (3 if level == "high" else 1)


@pytest.mark.parametrize("entry", ["SECRET_MULTIPLY_G", "SECRET_MULTIPLY"])
def test_at_high_two_passes_that_differ_give_a_no(board, entry):
    """The fault is planted in the program: the second pass gets k + 1."""
    library = program("library.s")
    k, site = library.registers["k"], library.routines["change_passes"]
    with scheme(board, TOY_97, "high") as session:
        words = library.words[site.address - library.origin :][: site.size - 1]
        session.core.load([*words, WORDS["addw"].encode(d=k, a=k, b=1), WORDS["return"].match])
        patch = [WORDS["call"].encode(immediate=0), WORDS["return"].match]
        session.core._write_words(patch, site.address)
        found = session.call(entry, "x", "y", "verdict", k=5, **plain(times_g(TOY_97, 1)))
        assert found == (0, 0, 0)


def run_source(core, text):
    core.load(assemble(f"scratch r45..r63, f8\n{text}\nreturn").words)
    core.call(0)


def test_a_damaged_table_gives_a_no(board):
    with scheme(board, TOY_97) as library:
        assert library.call("SECRET_MULTIPLY_G", "verdict", k=5) == (YES,)
        run_source(library.core, "i3 = 107\ntable[i3] = addw(table[i3], 1)")  # the comb's offset
        assert library.call("SECRET_MULTIPLY_G", "verdict", k=5) == (0,)


def test_nothing_stays_aside_and_the_users_part_of_the_table_is_untouched(board):
    count_entries = "r13 = 0\ni3 = {}\nrepeat {}\nr13 = table[i3] == 0 ? r13 : addw(r13, 1)\n"
    with scheme(board, TOY_97, "high") as library:
        for entry in ("SECRET_MULTIPLY", "MULTIPLY_SUM_COMPRESSED"):
            library.call(entry, k=5, k_g=3, **plain(times_g(TOY_97, 1)))
            for first, count, used in ((112, 224, 0), (336, 12, 1)):  # that one is the non-residue
                run_source(library.core, count_entries.format(first, count) + "i3 = i3 + 1\nnext")
                assert library.core[13] == used


def test_the_entries_work_after_a_stop(board):
    with scheme(board, TOY_97, "high") as library:
        with pytest.raises(ProgramError):
            library.core.run([WORDS["return"].match])
        library.core.seed()
        assert library.call("SECRET_MULTIPLY_G", "x", "y", k=5) == times_g(TOY_97, 5)


@pytest.mark.slow
def test_a_plain_session_cannot_run_the_entries_that_a_scheme_session_left(board):
    with scheme(board, TOYS[0]):
        pass
    with board.core(TOYS[0]) as core, pytest.raises(ProgramError, match="scheme session"):
        Library(core, TOYS[0]).call("MULTIPLY_G", k=1)


@pytest.mark.slow
def test_a_session_that_cannot_begin_leaves_the_core_free(board):
    board.protection = "high"
    with refused("no_room"):
        board.core(FULL_WIDTH, scheme=True)
    with refused("no_curve"):
        board.core(scheme=True)
    board.core().close()


@pytest.mark.parametrize(
    ("curve", "level"),
    [(TOYS[1], "high"), (TOY_97, "none"), (SHORT, "high"), (SECP224K1, "standard")],
    ids=lambda value: getattr(value, "name", value),
)
@pytest.mark.slow
def test_the_checker_passes_each_entry_and_counts_the_cycles_of_the_rtl(board, curve, level):
    library = fitted(program("library.s"), curve, level, 288)
    entries = ["DECOMPRESS", "MULTIPLY_SUM_COMPRESSED", "SECRET_MULTIPLY_G", "SECRET_MULTIPLY"]
    with scheme(board, curve, level) as session:
        length = session_length(curve, level, 288)
        checker = Checker(library, Build.parse(board.info.build), assumed={"length": length})
        for entry in entries:
            (result,) = checker.check([checker.routine(f"entry_{entry.lower()}")]).results
            assert not result.findings
            assert result.depth <= 6
            assert session.core.call(library.constants[entry]) == result.cycles[0]


@pytest.mark.slow
def test_run_begins_a_scheme_session_by_itself_and_check_and_the_model_agree(tmp_path, capsys):
    source = tmp_path / "key.s"
    source.write_text('include "eccop_scheme.s"\nuses_scheme\nsecret k\ncall SECRET_MULTIPLY_G\n')
    options = [str(source), "--build", "288-balanced", "--protection", "high", "--json"]
    assert main(["run", *options]) != 0
    assert "need --curve" in capsys.readouterr().err
    options += ["--curve", SHORT.name]
    assert main(["run", *options, "--set", "k=5", "--profile"]) == 0
    output, warnings = capsys.readouterr()
    ran = json.loads(output)
    assert (int(ran["registers"]["r33"], 16), warnings) == (times_g(SHORT, 5)[0], "")
    assert main(["check", *options]) == 0
    checked = json.loads(capsys.readouterr().out)["routines"]["top level"]["cycles"]
    assert checked["low"] == ran["cycles"] == ran["profile"]["model_cycles"]


def test_python_reaches_the_entries_and_their_registers_by_name_with_no_program(board):
    with board.core(TOY_97, scheme=True) as core:
        core["k"], core["k_g"] = 5, 0
        core.call("SECRET_MULTIPLY_G")
        assert (core["x"], core["y"], core["verdict"]) == (*times_g(TOY_97, 5), YES)
        for name in ("LIBRARY", "secret_multiply_g", "LOAD_SHAPE"):
            with pytest.raises(InputError, match="there is no routine"):
                core.call(name)


@pytest.mark.slow
def test_check_with_a_curve_needs_no_uses_scheme(tmp_path, capsys):
    source = tmp_path / "key.s"
    source.write_text('include "eccop_scheme.s"\nsecret k\ncall SECRET_MULTIPLY_G\n')
    assert main(["check", str(source), "--curve", SHORT.name]) == 0
    source.write_text('include "eccop_scheme.s"\ncall SECRET_MULTIPLY_G\n')
    assert main(["check", str(source), "--curve", SHORT.name]) != 0
    assert "'k' (r28) is read before it is written" in capsys.readouterr().err


@pytest.mark.slow
def test_a_trace_shows_the_words_that_the_firmware_wrote_for_the_session(tmp_path, capsys):
    words = tmp_path / "key.hex"
    entry = program("library.s").constants["SECRET_MULTIPLY_G"]
    words.write_text(f"{WORDS['call'].encode(immediate=entry):08x}\n")
    options = ["--build", "288-balanced", "--curve", SHORT.name, "--protection", "none"]
    options += ["--set", "k=5", "--set", "verdict=0", "--trace-only", "SECRET_MULTIPLY_G"]
    assert main(["run", str(words), *options]) == 0
    trace = capsys.readouterr().out
    assert "call secret_g_none" in trace
    assert "set order_bits, 160" in trace
    assert "call secret_g_standard" not in trace
