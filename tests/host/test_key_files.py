"""Keys give the same result however they were saved, and other files say what they are."""

from pathlib import Path

import pytest
from host_support import QUICK, openssl

import eccop

EDITS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "latin-1 text above": lambda text: f"0 Schlüssel für Zoë\n\n{text}".encode("latin-1"),
    "text below": lambda text: f"{text}\nKeep this safe.".encode(),
    "no last newline": lambda text: text.strip().encode(),
    "indented": lambda text: text.replace("\n", " \n\n    ").encode(),
    "one line": lambda text: text.replace("\n", " ").encode(),
    "escaped": lambda text: ('KEY="' + text.replace("\n", "\\n") + '"').encode(),
}


@pytest.mark.parametrize("edit", EDITS)
def test_pem_survives_an_editor(alice, edit):
    assert eccop.parse_key(EDITS[edit](Path("key.pem").read_text())) == alice
    assert eccop.parse_key(EDITS[edit](Path("pub.pem").read_text())) == alice.public


@pytest.mark.parametrize("form", ["PEM", "DER"])
@pytest.mark.parametrize(
    "command",
    [
        "ec",
        "pkcs8 -topk8 -nocrypt",
        "ec -no_public",
        "ec -param_enc explicit",
        "ec -param_enc explicit -conv_form compressed",
        "ec -param_enc explicit -conv_form hybrid",
    ],
)
def test_private_key_loads_from_each_of_openssls_forms(alice, command, form):
    key = eccop.parse_key(openssl(f"{command} -in key.pem -outform {form}"))
    assert (key, key.curve.name) == (alice, QUICK)


@pytest.mark.parametrize(
    "command",
    [
        "ec -in key.pem -pubout -outform DER",
        "ec -in key.pem -pubout -text",
        "ec -in key.pem -pubout -param_enc explicit -conv_form hybrid",
        "req -new -key key.pem -subj /CN=alice",
        "req -new -key key.pem -subj /CN=alice -x509 -text",
        "req -new -key key.pem -subj /CN=alice -x509 -outform DER",
    ],
)
def test_public_key_loads_from_keys_requests_and_certificates(alice, command):
    assert eccop.parse_key(openssl(command)) == alice.public


@pytest.mark.parametrize("form", ["PEM", "DER"])
def test_parameters_above_the_key_are_passed_over(alice, form):
    above = openssl(f"ecparam -name {QUICK} -outform {form}")
    assert eccop.parse_key(above + openssl(f"ec -in key.pem -outform {form}")) == alice


def test_a_certificate_and_its_key_in_one_file_serve_as_either(alice):
    certificate = openssl("req -new -key key.pem -subj /CN=alice -x509")
    Path("both").write_bytes(certificate + Path("key.pem").read_bytes())
    assert eccop.load_private_key("both") == alice
    assert eccop.load_public_key("both") == alice.public


def test_verify_takes_a_certificate_or_a_key_without_its_point(cli, alice):
    openssl("req -new -key key.pem -subj /CN=alice -x509 -out cert")
    openssl("ec -in key.pem -no_public -out bare")
    cli("sign --key bare message -o sig")
    cli("verify --key cert --signature sig message")
    cli("verify --key bare --signature sig message")


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        ("ec -in key.pem -aes128 -passout pass:secret", ["encrypted", "openssl pkey"]),
        ("pkcs8 -in key.pem -topk8 -passout pass:secret", ["encrypted", "openssl pkey"]),
        ("pkcs8 -in key.pem -topk8 -passout pass:secret -outform DER", ["encrypted"]),
        ("pkcs12 -export -nocerts -inkey key.pem -passout pass:", ["PKCS #12", "openssl pkcs12"]),
        ("genrsa 1024", ["RSA", "eccop keygen"]),
        ("genrsa -traditional 1024", ["RSA", "eccop keygen"]),
        ("genrsa 1024 | rsa -pubout", ["RSA"]),
        ("genrsa 1024 | rsa -RSAPublicKey_out", ["RSA"]),
        ("genpkey -algorithm ed25519", ["Ed25519"]),
        ("ecparam -name sect163k1 -genkey -param_enc explicit", ["binary field"]),
        ("ecparam -name sect163k1 -genkey", ["K-163", "eccop koblitz"]),
        ("ecparam -name secp160r1 -genkey", ["1.3.132.0.8", "--curve-file"]),
        ("ecparam -name prime256v1", ["no key"]),
        ("dgst -sign key.pem message", ["signature, not a key"]),
        ("pkey -in key.pem -pubout", ["public key", "private one is needed"]),
        ("rand -hex 32", ["neither PEM nor DER"]),
    ],
)
def test_another_kind_of_file_is_named(cli, alice, commands, words):
    data = b""
    for command in commands.split("|"):
        data = openssl(command, data)
    Path("other").write_bytes(data)
    cli.fails("sign --key other message -o sig", "other: ", *words)


def test_repr_hides_the_private_scalar(alice):
    assert str(alice.d) not in repr(alice)
