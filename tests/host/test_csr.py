"""`eccop csr`, against OpenSSL."""

import shlex
import subprocess
from pathlib import Path

import pytest
from host_support import QUICK, openssl


def checked(path, options=""):
    """OpenSSL 3.0 exits with 0 whatever the signature, so its words are read."""
    command = shlex.split(f"openssl req -in {path} -verify -text -noout -nameopt utf8 {options}")
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "verify OK" in done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("curve", "algorithm"),
    [
        ("P-256", "ecdsa-with-SHA256"),
        ("P-384", "ecdsa-with-SHA384"),
        ("Ed25519", "Signature Algorithm: ED25519"),
        ("Ed448", "Signature Algorithm: ED448"),
    ],
)
@pytest.mark.slow
def test_openssl_accepts_a_sealed_keys_request(cli, curve, algorithm):
    cli(f"keygen --curve {curve} --sealed -o key")
    cli("csr --key key --subject /CN=name -o csr")
    assert algorithm in checked("csr")
    assert openssl("req -in csr -pubkey -noout").decode() == cli("pubkey key").out


def test_a_request_says_what_openssls_own_would(cli, alice):
    subject = r"'/DC=org/C=DE/O=A\/S, \\ Söhne/OU=b/OU=a/CN=x=y/emailAddress=a@example.org/'"
    names = ["DNS:example.org", "IP:127.0.0.1", "IP:::1", "email:a@example.org", "URI:urn:a:b"]
    options = " ".join(f"--alt-name {name}" for name in names)
    cli(f"csr --key key.pem --subject {subject} {options} --hash SHA-512 --format der -o ours")
    extension = f"-addext subjectAltName={','.join(names)}"
    openssl(f"req -new -utf8 -sha512 -key key.pem -subj {subject} {extension} -out theirs")
    ours, theirs = checked("ours", "-inform der"), checked("theirs")
    assert ours.partition("Signature Value")[0] == theirs.partition("Signature Value")[0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--subject CN=name", "has the form /CN=name"),
        ("--subject /", "has the form /CN=name"),
        ("--subject '/CN=a\\'", "has the form /CN=name"),
        ("--subject /XY=1", "the attribute 'XY'"),
        ("--subject /CN=", "CN needs 1 to 64 characters"),
        (f"--subject /CN={'a' * 65}", "CN needs 1 to 64 characters"),
        ("--subject /C=Germany", "C needs 2 characters"),
        ("--subject /emailAddress=é@example.org", "a character that it cannot hold"),
        ("--subject '/CN=a\nb'", "a character that it cannot hold"),
        ("--subject /CN=a --alt-name example.org", "is not DNS:"),
        ("--subject /CN=a --alt-name IP:1.2.3", "not an IP address"),
        ("--subject /CN=a --hash sha3-256", "a request's hash is one of"),
    ],
)
def test_a_bad_option_is_named(cli, alice, options, words):
    cli.fails(f"csr --key key.pem {options} -o csr", words)


def test_an_edwards_keys_request_is_openssls_own_and_takes_no_hash(cli):
    openssl("req -newkey ed25519 -keyout key.pem -nodes -subj /CN=name -out theirs")
    assert cli("csr --key key.pem --subject /CN=name").out == Path("theirs").read_text()
    cli.fails("csr --key key.pem --subject /CN=name --hash sha512", "--hash is only for ECDSA")


@pytest.mark.slow
def test_a_key_that_cannot_sign_makes_no_request(cli, wide, alice):
    cli("keygen --curve X25519 -o x.pem")
    cli(f"keygen --curve {QUICK} --sealed --uses derive -o derive.pem")
    for key, words in [("x", "serves only"), ("derive", "and not sign"), ("pub", "a public key")]:
        cli.fails(f"csr --key {key}.pem --subject /CN=a -o csr", f"{key}.pem: ", words)
