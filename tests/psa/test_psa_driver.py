"""The PSA driver with plain keys, against python-ecdsa and RFC 7748."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import ecdsa
import pytest
from psa_calls import (
    BRAINPOOL,
    DETERMINISTIC,
    ECDH,
    ECDSA,
    HIGH,
    KEY_PAIR,
    MONTGOMERY,
    NONE,
    PUBLIC_KEY,
    SECP_K1,
    SECP_R1,
    SECT_K1,
    SHA3_256,
    SHA_256,
    Refused,
)

from eccop_isa.curves import EXTRA_CURVES

pytestmark = pytest.mark.slow

DIGEST = hashlib.sha256(b"sample").digest()
# The shortest curve keeps the simulation short.
SMALL, SMALL_PAIR = ecdsa.BRAINPOOLP160r1, KEY_PAIR | BRAINPOOL


def secp192k1():
    numbers = EXTRA_CURVES["secp192k1"]
    curve = ecdsa.ellipticcurve.CurveFp(numbers.p, numbers.a, numbers.b, numbers.h)
    base = ecdsa.ellipticcurve.PointJacobi(curve, numbers.gx, numbers.gy, 1, numbers.n)
    return ecdsa.curves.Curve("secp192k1", curve, base, None)


CURVES = [(SECP_R1, getattr(ecdsa, f"NIST{bits}p")) for bits in (192, 224, 256, 384, 521)]
CURVES += [(SECP_K1, secp192k1()), (SECP_K1, ecdsa.SECP256k1)]
CURVES += [(BRAINPOOL, getattr(ecdsa, f"BRAINPOOLP{n}r1")) for n in (160, 192, 224, 256, 384, 512)]


def reference(curve=SMALL, number=0xC0FFEE):
    return ecdsa.SigningKey.from_secret_exponent(number, curve, hashlib.sha256)


def point(key):
    return key.verifying_key.to_string("uncompressed")


def rfc_6979(key, digest=DIGEST):
    return key.sign_digest_deterministic(digest, allow_truncate=True)


@pytest.mark.parametrize(("family", "curve"), CURVES, ids=[curve.name for _, curve in CURVES])
def test_every_curve_gives_the_signature_of_rfc_6979(psa, family, curve):
    psa.attach(NONE)
    expected = reference(curve)
    key = psa.load(KEY_PAIR | family, expected.to_string(), DETERMINISTIC)
    assert psa.sign(key, DIGEST, DETERMINISTIC) == rfc_6979(expected)


def test_a_generated_key_signs_afresh_each_time(psa):
    key = psa.generate(SMALL_PAIR, 160)
    expected = ecdsa.SigningKey.from_string(psa.export(key), SMALL)
    assert psa.public(key) == point(expected)
    first, second = psa.sign(key, DIGEST), psa.sign(key, DIGEST)
    assert first != second
    assert expected.verifying_key.verify_digest(first, DIGEST, allow_truncate=True)
    psa.verify(key, DIGEST, second)


def test_only_the_right_signature_verifies(psa):
    key, signature = psa.load(PUBLIC_KEY | BRAINPOOL, point(reference())), rfc_6979(reference())
    psa.verify(key, DIGEST, signature)
    for wrong in [signature[::-1], signature[:-1], signature + b"\0", bytes(40), b""]:
        with pytest.raises(Refused, match="INVALID_SIGNATURE"):
            psa.verify(key, DIGEST, wrong)


def test_ecdh_takes_only_an_uncompressed_point_of_the_curve(psa):
    own, peer = reference(), reference(number=77)
    key = psa.load(SMALL_PAIR, own.to_string(), ECDH)
    expected = ecdsa.ECDH(SMALL, own, peer.verifying_key).generate_sharedsecret_bytes()
    assert psa.agree(key, point(peer)) == expected
    compressed, hybrid = (peer.verifying_key.to_string(form) for form in ("compressed", "hybrid"))
    for wrong in [compressed, hybrid, point(peer)[:-1] + b"\0", b"\0", b""]:
        with pytest.raises(Refused, match="INVALID_ARGUMENT"):
            psa.agree(key, wrong)


@pytest.mark.parametrize(
    ("base", "result"),
    [
        (b"\x09".ljust(32, b"\0"), "422c8e7a6227d7bca1350b3e2bb7279f"),
        (b"\x05".ljust(56, b"\0"), "3f482c8a9f19b01e6c46ee9711d9dc14"),
    ],
    ids=["X25519", "X448"],
)
def test_montgomery_curves_give_the_first_iteration_of_rfc_7748(psa, base, result):
    key = psa.load(KEY_PAIR | MONTGOMERY, base, ECDH)
    assert psa.agree(key, base).hex().startswith(result)
    assert psa.public(key).hex().startswith(result)
    ones = psa.export(psa.load(KEY_PAIR | MONTGOMERY, b"\xff" * len(base), ECDH))
    assert (ones[0], ones[-1], psa.export(key)[-1]) == {
        32: (0xF8, 0x7F, 0x40),
        56: (0xFC, 0xFF, 0x80),
    }[len(base)]
    with pytest.raises(Refused, match="INVALID_ARGUMENT"):
        psa.agree(key, bytes(len(base)))


@pytest.mark.parametrize(
    ("kind", "data", "bits", "status"),
    [
        (SMALL_PAIR, bytes(20), 0, "INVALID_ARGUMENT"),
        (SMALL_PAIR, SMALL.order.to_bytes(20), 0, "INVALID_ARGUMENT"),
        (SMALL_PAIR, b"\1" * 21, 0, "INVALID_ARGUMENT"),
        (SMALL_PAIR, b"\1" * 20, 256, "INVALID_ARGUMENT"),
        (PUBLIC_KEY | BRAINPOOL, b"\4" + b"\1" * 40, 0, "INVALID_ARGUMENT"),
        (SMALL_PAIR, b"\1" * 40, 0, "NOT_SUPPORTED"),  # host_config.h leaves this curve out
        (KEY_PAIR | SECT_K1, b"\1" * 21, 0, "NOT_SUPPORTED"),
    ],
)
def test_import_refuses(psa, kind, data, bits, status):
    with pytest.raises(Refused, match=status):
        psa.load(kind, data, bits=bits)


def test_a_short_buffer_is_refused_and_an_exact_one_serves(psa):
    key = psa.load(SMALL_PAIR, reference().to_string())
    for size, call in [
        (40, lambda **n: psa.sign(key, DIGEST, **n)),
        (41, lambda **n: psa.public(key, **n)),
    ]:
        assert len(call(room=size)) == size
        with pytest.raises(Refused, match="BUFFER_TOO_SMALL"):
            call(room=size - 1)


def test_only_rfc_6979_needs_a_hash_that_the_library_has(psa):
    randomised, deterministic = (name - SHA_256 + SHA3_256 for name in (ECDSA, DETERMINISTIC))
    secret = reference().to_string()
    signature = psa.sign(psa.load(SMALL_PAIR, secret, randomised), DIGEST, randomised)
    assert reference().verifying_key.verify_digest(signature, DIGEST, allow_truncate=True)
    with pytest.raises(Refused, match="NOT_SUPPORTED"):
        psa.sign(psa.load(SMALL_PAIR, secret, deterministic), DIGEST, deterministic)


def test_the_attached_level_decides_what_is_masked(psa):
    key, draws = psa.load(SMALL_PAIR, reference().to_string(), DETERMINISTIC), {}
    for level in (NONE, HIGH):
        psa.attach(level)
        psa.draws.value = 0
        assert psa.sign(key, DIGEST, DETERMINISTIC) == rfc_6979(reference())
        draws[level] = psa.draws.value
    assert draws[HIGH] > draws[NONE] == 0


def test_no_error_of_the_library_passes_for_success(psa):
    assert [code for code in range(256) if psa.c.eccop_psa_status(code) >= 0] == [0]


def test_each_failure_of_the_board_has_its_status_and_passes(psa):
    key = psa.generate(SMALL_PAIR, 160)
    psa.has_entropy.value = False
    with pytest.raises(Refused, match="INSUFFICIENT_ENTROPY"):
        psa.sign(key, DIGEST)
    psa.has_entropy.value = psa.is_unplugged.value = True
    with pytest.raises(Refused, match="COMMUNICATION_FAILURE"):
        psa.sign(key, DIGEST)
    psa.is_unplugged.value = False
    psa.c.eccop_psa_attach(None, 0)
    with pytest.raises(Refused, match="BAD_STATE"):
        psa.sign(key, DIGEST)
    psa.attach()
    psa.verify(key, DIGEST, psa.sign(key, DIGEST))


def test_threads_on_two_curves_share_the_core(psa):
    def sign(number):
        family, curve = [(BRAINPOOL, SMALL), (SECP_R1, ecdsa.NIST192p)][number % 2]
        expected = reference(curve, number)
        key = psa.load(KEY_PAIR | family, expected.to_string(), DETERMINISTIC)
        return psa.sign(key, DIGEST, DETERMINISTIC) == rfc_6979(expected)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(sign, range(1, 9)))
