import re
from dataclasses import replace
from pathlib import Path

import pytest
from asn1crypto import keys
from host_support import as_toml, key_from, openssl, openssl_key

import eccop

NAMED = eccop.CURVES | eccop.EXTRA_CURVES
OPENSSLS = re.findall(r"(\S+) *:.*prime field", openssl("ecparam -list_curves").decode())
WEAK = ["secp112r1", "secp112r2", "secp128r1", "secp128r2", "wtls6", "wtls8"]


def test_only_frp256v1_is_not_checked_against_openssls_list():
    assert NAMED.keys() - {eccop.named_curve(name).name for name in OPENSSLS} == {"FRP256v1"}


@pytest.mark.parametrize("name", OPENSSLS)
def test_numbers_and_oid_are_openssls(name):
    curve, command = eccop.named_curve(name), f"ecparam -name {name} -outform DER"
    theirs = keys.SpecifiedECDomain.load(openssl(f"{command} -param_enc explicit")).native
    ours = curve.encoded()
    assert (theirs["field_id"]["parameters"], theirs["order"]) == (curve.p, curve.n)
    assert [int.from_bytes(theirs["curve"][c]) for c in "ab"] == [curve.a, curve.b]
    assert (theirs["base"], theirs["cofactor"]) == (b"\4" + ours["gx"] + ours["gy"], curve.h)
    assert keys.NamedCurve.load(openssl(command)).dotted == curve.oid


@pytest.mark.parametrize(
    "spelling",
    [
        "P-256",
        "p256",
        "prime256v1",
        "SECP256R1",
        "NIST P-256",
        "nistp256",
        " P_256\r",
        "1.2.840.10045.3.1.7",
    ],
)
def test_any_usual_spelling_finds_the_curve(spelling):
    assert eccop.named_curve(spelling).name == "P-256"


def test_every_alias_finds_its_own_curve():
    for curve in NAMED.values():
        for spelling in (curve.name, curve.oid, *curve.aliases):
            assert eccop.named_curve(spelling) is curve


def test_listing_has_every_curve(cli):
    names = [line.split()[0] for line in cli("curves").out.splitlines()[1:]]
    assert names == [*eccop.CURVES, "X25519", "X448", "Ed25519", "Ed448", *eccop.EXTRA_CURVES]


def test_openssl_finds_frp256v1_sound(folder):
    eccop.save_key(key_from(replace(NAMED["FRP256v1"], oid=None), 77), "key")
    openssl("ec -in key -param_out -out params")
    openssl("ecparam -in params -check -noout")


@pytest.mark.parametrize("name", WEAK)
@pytest.mark.slow
def test_a_name_does_not_excuse_a_weak_curve(bulk, name):
    with pytest.raises(eccop.InputError, match="--allow-weak"):
        bulk.keygen(name)


def test_a_weak_curve_is_not_exported_unasked(cli):
    cli.fails("curves secp112r1 --export-c -o curve.h", "--allow-weak")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["secp112r2", "wtls7", "secp192k1", "SM2", "FRP256v1"])
def test_the_board_validates_an_extra_curve_and_computes_openssls_public_key(cli, name):
    if name == "FRP256v1":
        eccop.save_key(key := key_from(name, 0xF4A2CE), "key")
        eccop.save_key(key.public, "pub")
    else:
        openssl_key(re.sub("^wtls", "wap-wsg-idm-ecid-wtls", name), "key", "pub")
    out = cli(
        f"pubkey key --build 288-balanced --protection none {'--allow-weak' * (name in WEAK)}"
    ).out
    assert out == Path("pub").read_text()


@pytest.mark.parametrize("oid", [None, "1.3.132.0.8", "2.999.1"])
@pytest.mark.parametrize("name", ["mine", "secp160r1"])
def test_a_users_file_with_an_extra_curves_numbers_keeps_its_name_and_oid(name, oid):
    text = as_toml(NAMED["secp160r1"], name=f'"{name}"', oid=oid and f'"{oid}"')
    curve = eccop.parse_curve(text.encode())
    assert (curve.name, curve.oid) == (name, oid)


def test_other_numbers_do_not_pass_for_an_extra_curve():
    other = NAMED["secp160r2"]
    curve = eccop.parse_curve(as_toml(other, name='"secp160r1"').encode())
    assert curve.name == "secp160r1 (modified)"
    with pytest.raises(eccop.InputError, match="belongs to secp160r1"):
        eccop.parse_curve(as_toml(other, oid='"1.3.132.0.8"').encode())
