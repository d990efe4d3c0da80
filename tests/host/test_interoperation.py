"""Signatures and secrets agree with OpenSSL and python-ecdsa, in both directions."""

import hashlib
import io
import random
import re
from pathlib import Path

import pytest
from ecdsa.util import sigdecode_der, sigencode_der
from full_run import FULL
from host_support import (
    NARROW,
    QUICK,
    key_from,
    openssl,
    openssl_key,
    reference_key,
    reference_secret,
)

import eccop

# A command treats these as it does their r1 twins, and the API's test computes on them.
WIDE_TWINS = ("brainpoolP320t1", "brainpoolP384t1", "brainpoolP512t1")


@pytest.mark.slow
@pytest.mark.parametrize("curve", [name for name in eccop.CURVES if FULL or name not in WIDE_TWINS])
def test_commands_agree_with_openssl(cli, curve, monkeypatch):
    if (bits := eccop.CURVES[curve].bits) <= 256:  # narrower builds are quicker to simulate
        monkeypatch.setenv("ECCOP_BUILD", NARROW if bits <= 192 else "288-balanced")
    Path("message").write_bytes(b"from one to the other")
    cli(f"keygen --curve {curve} -o ours")
    assert b"is valid" in openssl("pkey -in ours -check -noout")
    assert openssl("pkey -in ours") == Path("ours").read_bytes()
    openssl("pkey -in ours -pubout -out ours.pub")
    cli("sign --key ours --hash sha384 message -o ours.sig")
    openssl("dgst -sha384 -verify ours.pub -signature ours.sig message")

    openssl_key(curve, "theirs", "theirs.pub", "-conv_form compressed")
    openssl("dgst -sha256 -sign theirs -out theirs.sig message")
    cli("verify --key theirs.pub --signature theirs.sig message")
    cli("derive --key ours --peer theirs.pub -o secret")
    assert Path("secret").read_bytes() == openssl("pkeyutl -derive -inkey theirs -peerkey ours.pub")


@pytest.mark.slow
@pytest.mark.parametrize("curve", eccop.CURVES)
def test_api_agrees_with_python_ecdsa(sim, curve):
    key, message = sim.keygen(curve), curve.encode()
    theirs = reference_key(key)
    assert key.point == theirs.verifying_key.to_string("uncompressed")
    expected = theirs.sign_deterministic(message, hashlib.sha512, sigencode_der)
    signature = sim.sign(key, message, hash="sha512", deterministic=True)
    assert eccop.signature_to_der(signature) == expected
    fresh = eccop.signature_from_der(theirs.sign(message, None, hashlib.sha256, sigencode_der))
    assert sim.verify(key.public, fresh, message)
    peer = key_from(curve, random.Random(curve).randrange(1, key.curve.n))
    assert sim.derive(key, peer.public) == reference_secret(peer.d, key.public)


@pytest.mark.parametrize("level", ["none", "standard", "high"])
@pytest.mark.slow
def test_each_protection_level_gives_the_same_results(cli, alice, level):
    cli(f"sign --key key.pem --deterministic --protection {level} message -o sig")
    expected = reference_key(alice).sign_deterministic(
        b"a message\n", hashlib.sha256, sigencode_der
    )
    assert Path("sig").read_bytes() == expected


@pytest.mark.slow
def test_stats_show_that_each_protection_level_costs_more(cli, alice):
    lines = [
        cli(f"derive --key key.pem --peer pub.pem -o {level} --protection {level} --stats").err
        for level in ("none", "standard", "high")
    ]
    none, standard, high = (int(line.removeprefix("cycles: ")) for line in lines)
    assert 0 < none < standard < high


@pytest.mark.slow
def test_cycles_leave_out_the_curves_set_up():
    with eccop.connect() as fresh:
        fresh.keygen(QUICK)
        cycles, first_use = fresh.cycles, fresh.setup_cycles
        fresh.keygen(QUICK)
        assert fresh.cycles == cycles
        assert 0 < fresh.setup_cycles < first_use


def test_default_signatures_differ_and_verify(board):
    key = key_from(QUICK, 12345)
    signatures = {eccop.signature_to_der(board.sign(key, b"same")) for _ in range(2)}
    assert len(signatures) == 2
    for signature in signatures:
        assert reference_key(key).verifying_key.verify(
            signature, b"same", hashlib.sha256, sigdecode_der
        )


@pytest.mark.parametrize("hash", ["sha1", "SHA-224", "sha512-256", "sha3-256"])
@pytest.mark.slow
def test_hashes_are_spelled_as_openssl_spells_them(cli, alice, hash):
    cli(f"sign --key key.pem --hash {hash} message -o sig")
    openssl(f"dgst -{hash} -verify pub.pem -signature sig message")


@pytest.mark.parametrize("digest", [bytes(32), b"\xff" * 20, b"\0\0\1" * 16, b"\x80" * 7], ids=len)
@pytest.mark.slow
def test_prehashed_digests_of_any_length_agree_with_openssl(cli, alice, digest):
    Path("digest").write_bytes(digest)
    cli("sign --key key.pem --prehashed digest -o ours")
    openssl("pkeyutl -verify -pubin -inkey pub.pem -in digest -sigfile ours")
    openssl("pkeyutl -sign -inkey key.pem -in digest -out theirs")
    cli("verify --key pub.pem --prehashed --signature theirs digest")


@pytest.mark.slow
def test_raw_signature_is_r_then_s(cli, alice):
    cli("sign --key key.pem --format raw message -o sig")
    raw = Path("sig").read_bytes()
    assert reference_key(alice).verifying_key.verify(raw, b"a message\n", hashlib.sha256)
    cli("verify --key pub.pem --format raw --signature sig message")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("", ""),
        ("--format der", "-outform DER"),
        ("--compressed", "-conv_form compressed"),
        ("--explicit", "-param_enc explicit"),
    ],
)
@pytest.mark.slow
def test_pubkey_writes_the_same_bytes_as_openssl(cli, alice, ours, theirs):
    openssl("ec -in key.pem -no_public -out bare.pem")
    cli(f"pubkey bare.pem {ours} -o got")
    assert Path("got").read_bytes() == openssl(f"ec -in key.pem -pubout {theirs}")


def test_pubkey_decompresses_where_p_is_1_mod_4(cli):
    openssl_key("P-224", "key", "short", "-conv_form compressed")
    expected = openssl("ec -in key -pubout -conv_form uncompressed").decode()
    assert cli("pubkey short").out == expected


def test_a_message_is_read_in_pieces(sim):
    class Zeros(io.RawIOBase):
        left = 5_000_000

        def read(self, size=-1):
            assert 0 < size <= 1 << 20
            size = min(size, self.left)
            self.left -= size
            return bytes(size)

    key = key_from(QUICK, 7)
    assert sim.verify(key.public, sim.sign(key, Zeros()), bytes(5_000_000))


@pytest.mark.slow
def test_demo_accepts_and_rejects_on_three_curves_and_comes_back_from_x448(cli):
    out = cli("demo").out
    assert all(name in out for name in ("brainpoolP256r1", "P-384", "brainpoolP512r1"))
    assert (out.count("cycles  accepted"), out.count("cycles  rejected")) == (4, 4)
    assert out.index("X448") < out.index("both sides agree") < out.index("Back to brainpoolP256r1")
    first, *_, back = (int(n.replace(",", "")) for n in re.findall(r"the curve +([\d,]+)", out))
    assert back < first / 50, "the demo says that the curve is still in the core"
