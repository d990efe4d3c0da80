"""X25519 and X448 from the command line, with OpenSSL's key files in both directions."""

import subprocess

import pytest
from host_support import openssl, with_stored_point
from xdh_support import X448, X25519

import eccop
from eccop_sim.tools import c_compiler
from eccop_sim.tree import FIRMWARE

NAMES = ["X25519", "X448"]


def openssl_pair(name):
    openssl(f"genpkey -algorithm {name} -out theirs.pem")
    openssl("pkey -in theirs.pem -pubout -out theirs.pub")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_secrets_agree_with_openssl_in_both_directions(cli, folder, name):
    openssl_pair(name)
    cli(f"keygen --curve {name.lower()} -o ours.pem")
    cli("pubkey ours.pem -o ours.pub")
    cli("derive --key ours.pem --peer theirs.pub -o first")
    cli("derive --key theirs.pem --peer ours.pub -o second")
    secret = openssl("pkeyutl -derive -inkey theirs.pem -peerkey ours.pub")
    assert secret == openssl("pkeyutl -derive -inkey ours.pem -peerkey theirs.pub")
    assert (folder / "first").read_bytes() == (folder / "second").read_bytes() == secret
    assert (folder / "ours.pub").read_bytes() == openssl("pkey -in ours.pem -pubout")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", ["PEM", "DER"])
def test_keys_are_written_as_openssl_writes_them(folder, name, form):
    openssl_pair(name)
    for options in ("", "-pubout"):
        data = openssl(f"pkey -in theirs.pem -outform {form} {options}")
        assert eccop.dump_key(eccop.parse_key(data), binary=form == "DER") == data


@pytest.mark.parametrize("first", [0, 2, 4, 6, 7])
def test_a_public_key_is_not_taken_for_a_sec1_point(first):
    key = eccop.PublicKey(X448, bytes([first]) + bytes(54) + b"\1")
    assert eccop.parse_key(eccop.dump_key(key)) == key.compressed() == key


def test_the_public_key_of_a_version_2_file_is_checked(sim):
    key = sim.keygen(X25519)

    def with_public(point):
        return eccop.parse_key(with_stored_point(key, point))

    assert with_public(key.point).public == key.public
    with pytest.raises(eccop.InputError, match="does not belong"):
        sim.public_key(with_public(bytes(32)))


def test_any_cut_or_changed_file_gives_a_key_or_an_input_error():
    for key in (eccop.PrivateKey(X448, 12345), eccop.PublicKey(X25519, bytes(range(32)))):
        data = eccop.dump_key(key, binary=True)
        for place in range(len(data)):
            with pytest.raises(eccop.InputError):
                eccop.parse_key(data[:place])
            for bit in range(8):
                changed = data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]
                try:
                    assert eccop.parse_key(changed).curve in (X448, X25519)
                except eccop.InputError:
                    continue


def test_the_c_header_of_a_public_key_compiles(cli, folder):
    openssl_pair("X448")
    cli("pubkey theirs.pub --format c -o key.h")
    source = '#include "key.h"\n_Static_assert(sizeof public_key == ECCOP_X448_SIZE, "");\n'
    (folder / "use.c").write_text(source)
    command = [*c_compiler(), "-fsyntax-only", "-Werror", f"-I{FIRMWARE / 'include'}", "use.c"]
    subprocess.run(command, check=True)


@pytest.mark.slow
def test_other_uses_get_a_one_line_error(cli, wide, folder, alice):
    openssl_pair("X448")
    eccop.save_key(eccop.PublicKey(X448, bytes(56)), "zero.pub")
    (folder / "signature").write_bytes(eccop.signature_to_der(eccop.Signature(1, 1)))
    only = "X448 serves only keygen, pubkey and derive"
    cli.fails("sign --key theirs.pem message -o out", only)
    cli.fails("verify --key theirs.pub --signature signature message", only)
    cli.fails("encrypt --key theirs.pub message -o out", only)
    cli.fails("decrypt --key theirs.pem message -o out", only)
    cli.fails("derive --key theirs.pem --peer zero.pub -o out", "zero.pub", "low order")
    cli.fails("derive --key theirs.pem --peer pub.pem -o out", "the private key on X448")
    cli.fails("derive --key key.pem --peer theirs.pub -o out", "is on X448")
    cli.fails("pubkey theirs.pub --explicit -o out", "no explicit form")
    cli.fails("curves X448 --export-c", "eccop/xdh.h")
