"""X25519 and X448 on the boards: RFC 7748's answers, its edge cases, and the cycle counts."""

import random

import pytest
from full_run import FULL
from xdh_support import LEVELS, X448, X25519, derive, multiple, on_twist, reference, string

import eccop
from eccop import InputError, PrivateKey, PublicKey
from eccop.bench.x448 import BUILD, derive_cycles, paper_pass_cycles

# RFC 7748, section 5.2: the scalar, u and the result. The second u of each is on the twist.
VECTORS = {
    "X25519": [
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4"
        " e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c"
        " c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d"
        " e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493"
        " 95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ],
    "X448": [
        "3d262fddf9ec8e88495266fea19a34d28882acef045104d0d1aae121"
        "700a779c984c24f8cdd78fbff44943eba368f54b29259a4f1c600ad3"
        " 06fce640fa3487bfda5f6cf2d5263f8aad88334cbd07437f020f08f9"
        "814dc031ddbdc38c19c6da2583fa5429db94ada18aa7a7fb4ef8a086"
        " ce3e4ff95a60dc6697da1db1d85e6afbdf79b50a2412d7546d5f239f"
        "e14fbaadeb445fc66a01b0779d98223961111e21766282f73dd96b6f",
        "203d494428b8399352665ddca42f9de8fef600908e0d461cb021f8c5"
        "38345dd77c3e4806e25f46d3315c44e0a5b4371282dd2c8d5be3095f"
        " 0fbcc2f993cd56d3305b0b7d9e55d4c1a8fb5dbb52f8e9a1e9b6201b"
        "165d015894e56c4d3570bee52fe205e28a78b91cdfbde71ce8d157db"
        " 884a02576239ff7a2f2f63b2db6a9ff37047ac13568e1e30fe63c4a7"
        "ad1b3ee3a5700df34321d62077e63633c575c1c954514e99da7c179d",
    ],
}
# The same section's results after 1 and after 1,000 iterations.
ITERATED = {
    ("X25519", 1): "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
    ("X25519", 1000): "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51",
    ("X448", 1): "3f482c8a9f19b01e6c46ee9711d9dc14fd4bf67af30765c2ae2b846a"
    "4d23a8cd0db897086239492caf350b51f833868b9bc2b3bca9cf4113",
    ("X448", 1000): "aa3b4749d55b9daf1e5b00288826c467274ce3ebbdd5c17b975e09d4"
    "af6c67cf10d087202db88286e2b79fceea3ec353ef54faa26e219f38",
}
WAYS = {
    "X448": (X448, None),
    "generic-X448": (X448, "544-balanced"),
    "X25519": (X25519, "288-balanced"),
}


@pytest.fixture(
    scope="module", params=["X448", pytest.param("generic-X448", marks=pytest.mark.slow), "X25519"]
)
def way(request):
    """A board and a curve, for each way of computing a function."""
    curve, build = WAYS[request.param]
    with eccop.connect("sim", build=build) as board:
        yield board, curve


@pytest.fixture(params=LEVELS)
def protected(way, request):
    way[0].protection = request.param
    return way


def check_vectors(board, curve):
    for vector in VECTORS[curve.name]:
        k, u, result = map(bytes.fromhex, vector.split())
        assert board.derive(PrivateKey.from_scalar(curve, k), PublicKey(curve, u)) == result


@pytest.mark.parametrize("curve", [X25519, X448], ids=lambda curve: curve.name)
def test_the_constants_are_those_of_the_curve_and_its_twist(curve):
    constants = curve.ladder_constants
    assert curve.gy**2 % curve.p == (curve.gx**3 + curve.a * curve.gx**2 + curve.gx) % curve.p
    assert multiple(curve, curve.n, curve.gx) is None
    for u in range(2, 8):
        order = 4 * constants["twist_n" if on_twist(curve, u) else "n"]
        assert multiple(curve, order, u) is None


def test_the_rfc_vectors(protected):
    check_vectors(*protected)


@pytest.mark.microblaze
@pytest.mark.parametrize("curve", [X25519, X448], ids=lambda curve: curve.name)
def test_the_rfc_vectors_on_the_microblaze(qemu, curve):
    check_vectors(qemu, curve)


@pytest.mark.parametrize("count", [1, 1000])
def test_the_rfc_iterations(way, count):
    if count > 1 and not FULL:
        pytest.skip("takes minutes: set ECCOP_FULL=1")
    board, curve = way
    board.protection = "none"
    k = u = curve.gx
    for _ in range(count):
        k, u = int.from_bytes(derive(board, curve, k, u), "little"), k
    assert string(curve, k).hex() == ITERATED[curve.name, count]


@pytest.mark.slow
def test_odd_keys_and_points_give_the_right_result_in_equal_cycles(protected):
    board, curve = protected
    ones, twist = 256**curve.field_bytes - 1, 6 if curve is X448 else 2
    assert on_twist(curve, twist)
    k = random.Random(0).getrandbits(8 * curve.field_bytes)
    cycles = set()
    for scalar, u in [(0, twist), (ones, curve.gx), (k, curve.p + twist), (k, ones)]:
        assert derive(board, curve, scalar, u) == reference(curve, scalar, u)
        cycles.add(board.cycles)
    assert len(cycles) == 1


@pytest.mark.slow
def test_a_zero_result_is_refused(protected):
    board, curve = protected
    cases = [(1, u) for u in (0, 1, curve.p - 1, curve.p)]
    if curve is X25519:  # a point of order 8
        cases.append((1, 0xB8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0))
    else:  # the one clamped key that is a multiple of the order
        cases.append((4 * curve.n, curve.gx))
    for k, u in cases:
        with pytest.raises(InputError, match="would be zero"):
            derive(board, curve, k, u)


def test_a_new_key_is_clamped_and_has_its_public_key(way):
    board, curve = way
    board.protection = "standard"
    key = board.keygen(curve.name)
    assert (key.d % curve.h, key.d.bit_length()) == (0, curve.bits)
    assert key.point == reference(curve, key.d, curve.gx)
    assert board.public_key(PrivateKey(curve, key.d)) == key.public
    assert board.keygen(curve.name) != key


@pytest.mark.slow
def test_x448_beats_the_papers_cycles():
    with eccop.connect("sim", build=BUILD) as board:
        assert derive_cycles(board, X448, "none") <= 30_469
        assert paper_pass_cycles(board) <= 49_735
        assert derive_cycles(board, X448, "high") <= 112_000


def test_a_weierstrass_curve_is_still_loaded_after_x448(sim):
    key = sim.keygen("brainpoolP256r1")
    signature, warm = sim.sign(key, b"m", deterministic=True), sim.setup_cycles
    sim.keygen("X448")
    assert (sim.sign(key, b"m", deterministic=True), sim.setup_cycles) == (signature, warm)


def test_a_build_that_is_too_narrow_says_so():
    with eccop.connect("sim", build="288-balanced") as board:
        with pytest.raises(InputError, match="X448 needs 448 bits"):
            board.keygen("X448")
        assert board.info.build == "288-balanced"


def test_keys_of_the_wrong_length_or_curve_are_refused(sim):
    with pytest.raises(InputError, match="56 bytes, not 32"):
        PublicKey(X448, bytes(32))
    with pytest.raises(InputError, match="32 bytes, not 56"):
        PrivateKey.from_scalar(X25519, bytes(56))
    with pytest.raises(InputError, match="is on X25519, but the private key on X448"):
        sim.derive(PrivateKey(X448, 1), PublicKey(X25519, bytes(32)))
