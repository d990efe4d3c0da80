import pytest
from asn1crypto import keys
from host_support import openssl, openssl_name

import eccop


@pytest.mark.parametrize("name", eccop.CURVES)
def test_numbers_and_oid_are_openssls(name):
    curve, command = eccop.CURVES[name], f"ecparam -name {openssl_name(name)} -outform DER"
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
    for curve in eccop.CURVES.values():
        for spelling in (curve.name, curve.oid, *curve.aliases):
            assert eccop.named_curve(spelling) is curve


def test_listing_has_every_curve(cli):
    names = [line.split()[0] for line in cli("curves").out.splitlines()[1:]]
    assert names == [*eccop.CURVES, "X25519", "X448"]
    assert len(names) == 22
