"""Sealed keys as their users meet them: in Python, in files, and in the command."""

import hashlib
import io
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import eddsa_support
import pytest
from host_support import QUICK, flip, key_from, openssl, reference_key, reference_secret
from sealed_support import unseal

import eccop
from eccop.cli import passwords

STORED = Path(__file__).with_name("stored")
PLAIN, PEER = key_from(QUICK, 0xC0FFEE), key_from(QUICK, 0xBEEF)


@pytest.fixture(scope="module")
def sealed(sim):
    return sim.seal(PLAIN)


@pytest.mark.parametrize("name", [QUICK, "secp160r1", "P-521", "X25519", "X448"])
@pytest.mark.slow
def test_a_new_key_is_sealed_as_the_manual_says_and_agrees_with_its_public_half(sim, name):
    key = sim.sealed_keygen(name)
    plain = eccop.PrivateKey.from_scalar(key.curve, unseal(key.sealed, key.curve))
    assert sim.public_key(plain) == sim.public_key(key) == key.public
    assert sim.derive(key, key.public) == sim.derive(plain, key.public)
    for binary in (False, True):
        again = eccop.parse_key(eccop.dump_key(key, binary=binary), private=True)
        assert (again, again.curve, again.public) == (key, key.curve, key.public)


@pytest.mark.slow
@pytest.mark.parametrize("curve", eccop.EDWARDS_CURVES.values(), ids=lambda curve: curve.name)
def test_an_edwards_key_is_sealed_likewise_and_signs_as_its_plain_form(sim, curve):
    key = sim.sealed_keygen(curve)
    plain = eddsa_support.key_from(curve, unseal(key.sealed, curve))
    assert (key.public, key.uses) == (plain.public, ("sign",))
    assert eccop.parse_key(eccop.dump_key(key), private=True) == sim.seal(plain) == key
    # The longest single request, and then a job.
    for message, context in [(bytes(512), b"c" * 255), (bytes(513), b"")]:
        expected = eddsa_support.reference_signature(plain, message, context)
        assert sim.sign(key, message, context=context) == expected


@pytest.mark.slow
def test_it_signs_derives_decrypts_and_shakes_hands_as_the_plain_key_does(sim, sealed):
    signature = sim.sign(sealed, b"message", deterministic=True)
    expected = reference_key(PLAIN).sign_deterministic(b"message", hashlib.sha256)
    assert eccop.signature_to_raw(signature, PLAIN.curve) == expected
    assert sim.derive(sealed, PEER.public) == reference_secret(PLAIN.d, PEER.public)
    hidden, opened = io.BytesIO(), io.BytesIO()
    sim.encrypt(sealed.public, io.BytesIO(b"a secret"), hidden)
    sim.decrypt(sealed, io.BytesIO(hidden.getvalue()), opened)
    assert opened.getvalue() == b"a secret"
    alice = sim.handshake("a", sealed, "b", PEER.public)
    bob = sim.handshake("b", sim.seal(PEER, uses="handshake"), "a", PLAIN.public)
    last, agreed = alice.confirm(bob.respond(alice.start()))
    assert bob.accept(last) == agreed


def test_it_tells_its_policy_and_not_its_number(sim, sealed):
    assert (sealed.uses, sealed.lowest, sealed.with_pin) == (eccop.sealed.USES, "standard", False)
    assert sim.sealed_keygen("X25519", lowest="none").uses == ("derive",)
    assert sealed != PLAIN
    assert QUICK in repr(sealed)
    with pytest.raises(eccop.InputError, match="does not give its private number"):
        _ = sealed.d
    for uses in ([], ["sign"], ["export"]):
        with pytest.raises(eccop.InputError, match=r"its uses from this list: derive$"):
            sim.sealed_keygen("X25519", uses=uses)


def test_a_number_is_no_pin_and_no_curve(sim):
    with pytest.raises(eccop.InputError, match="a PIN is text or bytes, not int"):
        sim.unlock(42)
    with pytest.raises(eccop.InputError, match="a curve is a Curve or its name, not int"):
        sim.sealed_keygen(256)


def test_a_keys_curve_may_be_given_by_its_name(sealed):
    for key in (PLAIN, sealed):
        assert eccop.parse_key(eccop.dump_key(key), QUICK) == key
        with pytest.raises(eccop.InputError, match="P-384"):
            eccop.parse_key(eccop.dump_key(key), "P-384")


def test_one_unlock_serves_a_connection_even_past_a_reset():
    with eccop.connect() as board:
        board.unlock("sésame")
        keys = [board.sealed_keygen(QUICK, with_pin=True) for _ in range(2)]
        assert unseal(keys[0].sealed, PLAIN.curve, "sésame".encode())
        for key in keys:
            board._session.proceed("goodbye")  # which forgets as much as a reset does
            board.sign(key, b"message")
        board.lock()
        board._session.proceed("goodbye")
        with pytest.raises(eccop.InputError, match="needs a PIN"):
            board.sign(keys[0], b"message")


@pytest.mark.slow
def test_the_command_takes_a_sealed_key_for_every_key(cli, alice, folder):
    cli("seal key.pem -o sealed.pem")
    assert stat.S_IMODE((folder / "sealed.pem").stat().st_mode) == 0o600
    assert cli("pubkey sealed.pem").out == (folder / "pub.pem").read_text()
    cli("sign --key sealed.pem message -o sig")
    openssl("dgst -sha256 -verify pub.pem -signature sig message")
    cli("verify --key sealed.pem --signature sig message")
    cli("derive --key sealed.pem --peer sealed.pem -o secret")
    assert (folder / "secret").read_bytes() == reference_secret(alice.d, alice.public)
    cli("encrypt --key sealed.pem message -o hidden")
    assert cli("decrypt --key sealed.pem hidden -o -").out == "a message\n"
    cli.fails("seal sealed.pem -o twice.pem", "sealed already")
    cli.fails("sign --key key.pem message -o sealed.pem", "would replace a private key")
    cli.fails("keygen --curve P-256 --sealed -o sealed.pem", "the file exists")


@pytest.mark.slow
def test_the_command_keeps_to_a_keys_uses_and_level(cli, alice):
    cli(f"keygen --curve {QUICK} --sealed --uses Sign,derive --protection high --format der -o k")
    cli("sign --key k message")
    cli.fails("sign --key k message --protection none", "needs a higher protection level")
    cli("encrypt --key k message -o hidden")
    cli.fails("decrypt --key k hidden -o plain", "k: ", "allows only sign, derive, and not decrypt")
    cli.fails("sign --key key.pem message -o k", "would replace a private key")
    cli.fails(f"keygen --curve {QUICK} --uses sign -o plain.pem", "need --sealed")


@pytest.mark.slow
def test_the_command_takes_a_pin(cli, alice, folder, monkeypatch):
    monkeypatch.setenv("PIN", "12 34")
    monkeypatch.setenv("WRONG", "1234")
    monkeypatch.setattr(passwords, "_ask", lambda prompts: iter(()))
    (folder / "pin").write_bytes(b"\xef\xbb\xbf12 34\r\n")
    cli("seal key.pem --new-pin file:pin -o k")
    cli("sign --key k --passin env:PIN message")
    cli("verify --key k message")
    cli.fails("sign --key k message", "k: ", "needs a PIN", "--passin")
    cli.fails("sign --key k --passin env:WRONG message", "k: the PIN is wrong")
    cli.fails("sign --key k --passin env:UNSET message", "needs a PIN", "UNSET")
    cli.fails("seal key.pem --new-pin 1234 -o k2", "env:NAME or file:PATH")
    cli.fails("seal key.pem --new-pin ask -o k2", "no PIN was typed")
    monkeypatch.setenv("PIN", "")
    cli.fails("seal key.pem --new-pin env:PIN -o k2", "a PIN has 1 to 64 bytes")


@pytest.mark.slow
def test_a_new_pin_is_typed_twice_and_a_wrong_one_again(cli, alice, monkeypatch):
    def typing(*lines):
        monkeypatch.setattr(passwords, "_ask", lambda prompts: iter(lines))

    typing("1234", "1243")
    cli.fails("seal key.pem --new-pin ask -o k", "differ")
    typing("1234", "1234")
    cli("seal key.pem --new-pin ask -o k")
    typing("1", "2", "1234")
    cli("sign --key k message")


@pytest.mark.slow
def test_another_board_and_a_changed_file_are_named(cli, alice, sealed, folder, monkeypatch):
    data = eccop.dump_key(sealed, binary=True)
    end = len(sealed.sealed)
    twin = eccop.dump_key(eccop.SealedKey(eccop.named_curve("brainpoolP160t1"), sealed.sealed))
    for changed, words in [
        (flip(data, end - 1), "was changed"),
        (twin, "another curve"),
        (data[: end - 1], "damaged file"),
        (data + b"\0", "damaged file"),
        (data[:4] + b"\2" + data[5:], "of version 2"),
    ]:
        (folder / "k").write_bytes(changed)
        cli.fails("sign --key k message", "k: ", words)
    (folder / "k").write_bytes(data)
    monkeypatch.setenv("ECCOP_SIM_SECRET", str(folder / "other" / "secret"))
    for line in ("sign --key k message", "pubkey k"):
        cli.fails(line, "k: the key was sealed by another board")


def test_no_change_to_a_file_escapes_as_another_error_or_passes_for_the_key(sealed):
    data = eccop.dump_key(sealed, binary=True)
    cuts = (data[:size] for size in range(len(data)))
    for changed in (*cuts, *(flip(data, index) for index in range(len(data)))):
        try:
            key = eccop.parse_key(changed, private=True)
        except eccop.InputError:
            continue
        assert (key, key.curve) != (sealed, sealed.curve)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: f"ECSK, my signing key\n\n{text}\n\n".encode(),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_file_survives_an_editor(sealed, edit):
    assert eccop.parse_key(edit(eccop.dump_key(sealed).decode()), private=True) == sealed


def test_an_explicit_curve_travels_in_the_file(sealed):
    data = eccop.dump_key(sealed, explicit=True)
    assert len(data) > len(eccop.dump_key(sealed))
    assert eccop.parse_key(data, private=True).curve == sealed.curve
    with pytest.raises(eccop.InputError, match="the curve given is P-256"):
        eccop.parse_key(data, eccop.named_curve("P-256"))


@pytest.mark.slow
def test_the_secret_is_made_once_on_first_use_and_outside_the_cache(cli, folder, monkeypatch):
    def seal(_):
        with eccop.connect() as board:
            return board.seal(PLAIN)

    monkeypatch.delenv("ECCOP_SIM_SECRET")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    cli(f"keygen --curve {QUICK} -o plain.pem")
    assert not (folder / "data").exists()
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(seal, range(4)))) == 1
    (secret,) = (folder / "data" / "eccop").iterdir()
    assert (secret.name, stat.S_IMODE(secret.stat().st_mode)) == ("sim.secret", 0o600)


@pytest.mark.parametrize("size", [0, 31, 33])
def test_a_damaged_secret_is_named_and_kept(cli, folder, monkeypatch, size):
    (folder / "secret").write_bytes(b"\1" * size)
    monkeypatch.setenv("ECCOP_SIM_SECRET", "secret")
    cli.fails(f"keygen --curve {QUICK} --sealed -o k", "device secret secret", "32 bytes")


@pytest.mark.slow
def test_stored_sealed_keys_open(cli, folder, monkeypatch):
    shutil.copytree(STORED, folder, dirs_exist_ok=True)
    monkeypatch.setenv("ECCOP_SIM_SECRET", "sealed.secret")
    monkeypatch.setenv("PIN", "1234")
    assert cli("decrypt --key sealed.pem message.enc -o -").out == Path("message").read_text()
    cli("derive --key sealed-x448.pem --passin env:PIN --peer x448.pub -o agreed")
    assert Path("agreed").read_bytes() == openssl(
        "pkeyutl -derive -inkey x448.pem -peerkey x448.pub"
    )
