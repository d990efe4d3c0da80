"""Each countermeasure acts by itself. Only the model shows the values inside a routine, so these
tests trace it; tests/firmware shows on the RTL that the C library turns each level on."""

import pytest
from library_model import CURVE, LibraryModel
from program_curves import times_g

from eccop_isa.instructions import WORDS

KEY, SPACING = 0x1234567, 7


class Run(LibraryModel):
    """One routine, with a snapshot of the registers and the modulus at each call of `watched`.

    `changed` is the number of a draw from the generator that gets another value.
    """

    def __init__(self, routine, watched, *, seed, blind_bits=64, changed=None):
        super().__init__("288-balanced")
        self.take_curve(spacing=SPACING, blind_bits=blind_bits, mu_bits=32)
        self.call("make_table")
        self.set(k=KEY, key=KEY, nonce=KEY, entropy=seed, px=self["gx"], py=self["gy"])

        self.snapshots, self._watched = [], self.call_word(watched)
        self.draws, self._changed = 0, changed
        self.trace = self._watch
        self.call(routine)
        assert self["ok"] == 1
        assert self["sig_r" if routine.startswith("sign") else "x"] == times_g(CURVE, KEY)[0]

    def _watch(self, step):
        if WORDS["random"].matches(step.word):
            if self.draws == self._changed:
                self.registers[WORDS["random"].decode(step.word)["d"]] ^= 0xF0
            self.draws += 1
        if step.word == self._watched:
            values = {name: self[name] for name in self.library.registers}
            self.snapshots.append(values | {"moduli": tuple(self.moduli)})


# Each multiplication, the routine of its loop, and a coordinate of its running point.
LOOPS = [
    ("ecdh", "quick_steps", "xa"),
    ("public_key", "blinded_comb_columns", "y"),
    ("sign", "blinded_comb_columns", "y"),
]
each_loop = pytest.mark.parametrize(("operation", "step", "coordinate"), LOOPS)


@each_loop
@pytest.mark.parametrize("level", ["standard", "high"])
@pytest.mark.slow
def test_the_scalar_gains_a_random_multiple_of_n(operation, step, coordinate, level):
    scalars = [Run(f"{operation}_{level}", step, seed=seed)["k"] for seed in range(3)]
    assert len({k % CURVE.n for k in scalars}) == 1
    assert len(set(scalars)) == 3
    assert 60 <= (max(scalars) // CURVE.n).bit_length() <= 64


@each_loop
def test_standard_starts_from_random_coordinates(operation, step, coordinate):
    runs = [Run(f"{operation}_standard", step, seed=seed, blind_bits=0) for seed in (1, 2)]
    assert runs[0]["k"] == runs[1]["k"]
    assert runs[0].snapshots[0][coordinate] != runs[1].snapshots[0][coordinate]


@each_loop
@pytest.mark.slow
def test_high_works_modulo_a_random_odd_multiple_of_p(operation, step, coordinate):
    multiples = set()
    for seed in range(3):
        run = Run(f"{operation}_high", step, seed=seed)
        assert {seen["moduli"] for seen in run.snapshots} == {(run["mu"] * CURVE.p,) * 2}
        assert run.moduli == [CURVE.p] * 2
        multiples.add(run["mu"])
    assert len(multiples) == 3
    assert all(mu % 2 for mu in multiples)
    assert 29 <= max(multiples).bit_length() <= 32


@pytest.mark.slow
@pytest.mark.parametrize(
    ("routine", "end", "draws", "unused"),
    [
        # Each loop's last draws are for a step that never comes.
        ("ecdh_high", "recover_y", 3 + (27 + 1) + 2 * (64 + 4 + 1), {30, 167, 168}),
        ("public_key_high", "to_affine", 2 + SPACING, set()),
    ],
)
def test_high_rescales_by_a_fresh_factor_at_every_step(routine, end, draws, unused):
    """Each factor changes the coordinates that the loop ends with, and not the point."""

    def coordinates(changed):
        run = Run(routine, end, seed=1, changed=changed)
        assert run.draws == draws
        return [run.snapshots[0][name] for name in ("za", "zb", "z")]

    plain = coordinates(None)
    for draw in {*range(2, draws, 1 + draws // 20), draws - 3, *unused}:
        assert (coordinates(draw) == plain) == (draw in unused), draw


def test_the_inverted_value_is_not_the_nonce():
    def inverted(level, seed):
        run = Run(f"sign_{level}", "invert_nonce", seed=seed)
        return run["inverse"], run["sig_s"]

    results = [inverted("none", 1), inverted("standard", 1), inverted("standard", 2)]
    assert len({inverse for inverse, _ in results}) == 3
    assert len({s for _, s in results}) == 1
