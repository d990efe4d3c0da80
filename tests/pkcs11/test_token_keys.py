"""Cryptography through python-pkcs11, against python-ecdsa, OpenSSL and PyCryptodome."""

import hashlib
import random
import subprocess

import ecdsa
import pkcs11
import pytest
from Cryptodome.Hash import SHA512, SHAKE256
from Cryptodome.Protocol import DH
from Cryptodome.Signature import eddsa
from host_support import QUICK, flip, openssl
from pkcs11 import Attribute, Mechanism, MechanismFlag, ObjectClass
from token_support import (
    DIGEST,
    PIN,
    derive,
    files,
    generate,
    import_key,
    point,
    private_key,
    signs,
    verifier,
)

import eccop
from eccop.cli import main

pytestmark = pytest.mark.slow

MESSAGE = random.Random(1).randbytes(2500)  # several requests' worth
PEER = ecdsa.SigningKey.from_secret_exponent(12345, ecdsa.BRAINPOOLP160r1)


@pytest.mark.parametrize("curve", ["P-521", "secp160r1"])  # the widest, and a longer n than p
def test_ecdsa_on_named_curves(fitting, session, curve):
    public, private = generate(session, curve)
    assert point(public) == point(private)
    assert signs(private)


def test_ecdsa_with_each_hash_whole_and_in_parts(session):
    public, private = generate(session)
    for name in ("sha1", "sha224", "sha256", "sha384", "sha512"):
        mechanism = Mechanism[f"ECDSA_{name.upper()}"]
        signature = private.sign(iter([MESSAGE[:70], MESSAGE[70:]]), mechanism=mechanism)
        assert verifier(public).verify(signature, MESSAGE, getattr(hashlib, name))
        assert public.verify(MESSAGE, signature, mechanism=mechanism)
        digest = session.digest(MESSAGE, mechanism=Mechanism[name.upper().replace("A1", "A_1")])
        assert digest == hashlib.new(name, MESSAGE).digest()
    assert not public.verify(MESSAGE, flip(signature, 3), mechanism=mechanism)
    assert not public.verify(MESSAGE, signature[1:], mechanism=mechanism)


def test_a_curve_of_your_own_is_validated_by_the_board(session, token):
    parameters = openssl(f"ecparam -name {QUICK} -param_enc explicit -outform DER")
    public, private = generate(session, parameters=parameters)
    signature = private.sign(DIGEST[:20], mechanism=Mechanism.ECDSA)
    assert verifier(public, ecdsa.BRAINPOOLP160r1).verify_digest(signature, DIGEST[:20])
    assert eccop.load_private_key(next(token.glob("*.key"))).curve == eccop.named_curve(QUICK)

    before = files(token)
    for wrong in (flip(parameters, -30), parameters[:-1], parameters + b"\0", b"\x30\0"):
        with pytest.raises(pkcs11.DomainParamsInvalid):
            generate(session, parameters=wrong)
    with pytest.raises(pkcs11.DomainParamsInvalid):
        generate(session, "secp112r1")
    with pytest.raises(pkcs11.PKCS11Error):
        generate(session, parameters=openssl("ecparam -name sect163k1 -outform DER"))
    assert files(token) == before


def test_ecdh_takes_each_form_of_a_point(session):
    public, private = generate(session)
    shared = ecdsa.ECDH(PEER.curve, PEER, verifier(public)).generate_sharedsecret_bytes()
    for form in ("uncompressed", "compressed"):
        bare = PEER.verifying_key.to_string(form)
        assert derive(private, bare, 20) == shared
        assert derive(private, ecdsa.der.encode_octet_string(bare), 20) == shared
    assert derive(private, bare, 16) == shared[4:]


def test_ecdh_refuses_what_it_cannot_honour(session, token):
    _, private = generate(session)
    peer, before = PEER.verifying_key.to_string("uncompressed"), files(token)
    for wrong in (flip(peer, -1), peer[:-1], b"\0", bytes(5000)):
        with pytest.raises(pkcs11.MechanismParamInvalid):
            derive(private, wrong, 20)
    with pytest.raises(pkcs11.MechanismParamInvalid):
        derive(private, peer, 20, mechanism_param=(pkcs11.KDF.SHA256, None, peer))
    with pytest.raises(pkcs11.TemplateInconsistent):
        derive(private, peer, 21)
    with pytest.raises(pkcs11.AttributeSensitive):
        derive(private, peer, 20, template={Attribute.SENSITIVE: True})
    with pytest.raises(pkcs11.AttributeValueInvalid):
        derive(private, peer, 20, store=True)
    assert files(token) == before


@pytest.mark.parametrize("curve", ["X25519", "X448"])
def test_rfc_7748s_functions(fitting, session, curve):
    size = eccop.named_curve(curve).field_bytes
    peer = getattr(DH, f"import_{curve.lower()}_private_key")(MESSAGE[:size])
    public, private = generate(session, curve, capabilities=MechanismFlag.DERIVE)
    ours = getattr(DH, f"import_{curve.lower()}_public_key")(point(public))
    shared = DH.key_agreement(static_priv=peer, static_pub=ours, kdf=bytes)
    assert derive(private, peer.public_key().export_key(format="raw"), size) == shared
    with pytest.raises(pkcs11.MechanismParamInvalid):
        derive(private, bytes(size), size)


@pytest.mark.parametrize(("curve", "size"), [("Ed25519", 32), ("Ed448", 57)])
def test_eddsa_gives_rfc_8032s_signatures(fitting, session, curve, size):
    reference = eddsa.import_private_key(MESSAGE[:size])
    private = import_key(session, curve, MESSAGE[:size])
    assert point(private) == reference.public_key().export_key(format="raw")
    public = import_key(session, curve, point(private), ObjectClass.PUBLIC_KEY)
    for message, context in ((b"", None), (MESSAGE[:512], b"c" * 255), (MESSAGE, None)):
        how = {"mechanism": Mechanism.EDDSA, "mechanism_param": context and (False, context)}
        signature = private.sign(message, **how)
        assert signature == eddsa.new(reference, "rfc8032", context).sign(message)
    assert public.verify(MESSAGE, signature, **how)
    assert not public.verify(MESSAGE[:9], signature, **how)


@pytest.mark.parametrize(("curve", "prehash"), [("Ed25519", SHA512), ("Ed448", SHAKE256)])
def test_the_prehash_variants_with_a_generated_key(fitting, session, curve, prehash):
    public, private = generate(session, curve)
    checker = eddsa.new(eddsa.import_public_key(point(public)), "rfc8032")
    how = {"mechanism": Mechanism.EDDSA, "mechanism_param": (True, None)}
    for message in (b"", MESSAGE):
        signature = private.sign(message, **how)
        checker.verify(prehash.new(message), signature)
    assert public.verify(MESSAGE, signature, **how)
    with pytest.raises(ValueError, match="not authentic"):
        checker.verify(MESSAGE, signature)
    with pytest.raises(pkcs11.DataLenRange):
        private.sign(bytes(2**24 + 1), mechanism=Mechanism.EDDSA)


def test_an_imported_key_is_sealed(session, token):
    d = int.from_bytes(MESSAGE[:19])
    reference = ecdsa.SigningKey.from_secret_exponent(d, ecdsa.BRAINPOOLP160r1)
    for size in (19, 20, 21):
        private = import_key(session, QUICK, d.to_bytes(size), TOKEN=True)
        assert verifier(private) == reference.verifying_key
    assert signs(private)
    assert not private[Attribute.LOCAL] and not private[Attribute.NEVER_EXTRACTABLE]
    with pytest.raises(pkcs11.AttributeSensitive):
        private[Attribute.VALUE]
    assert not list(session.get_objects({Attribute.VALUE: d.to_bytes(21)}))
    for path in token.iterdir():
        content = ecdsa.der.unpem(path.read_text()) if path.suffix == ".key" else path.read_bytes()
        assert MESSAGE[:19] not in content and MESSAGE[:19].hex().encode() not in content


def test_bad_keys_are_not_imported(session, token):
    before, n = files(token), PEER.curve.order
    for value in (b"", bytes(20), int(n).to_bytes(20), b"\1" * 21):
        with pytest.raises(pkcs11.AttributeValueInvalid):
            import_key(session, QUICK, value, TOKEN=True)
    for wish in ({"EXTRACTABLE": True}, {"SENSITIVE": False}, {"ALWAYS_AUTHENTICATE": True}):
        with pytest.raises(pkcs11.AttributeValueInvalid):
            import_key(session, QUICK, b"\1", TOKEN=True, **wish)
    off_curve = flip(PEER.verifying_key.to_string("uncompressed"), -1)
    with pytest.raises(pkcs11.AttributeValueInvalid):
        import_key(session, QUICK, off_curve, ObjectClass.PUBLIC_KEY, TOKEN=True)
    with pytest.raises(pkcs11.TemplateInconsistent):
        import_key(session, "X25519", bytes(32), TOKEN=True, KEY_TYPE=pkcs11.KeyType.EC)
    assert files(token) == before


def test_the_board_holds_a_key_to_its_uses_whatever_its_record_says(session, token):
    _, private = generate(session, capabilities=MechanismFlag.SIGN)
    with pytest.raises(pkcs11.AttributeReadOnly):
        private[Attribute.DERIVE] = True
    [record] = token.glob("*.record")
    record.write_text(record.read_text().replace("DERIVE 0", "DERIVE 1"))
    with pytest.raises(pkcs11.PKCS11Error, match=r"code 0x68$"):  # KEY_FUNCTION_NOT_PERMITTED
        derive(private_key(session), PEER.verifying_key.to_string("uncompressed"), 20)


def test_the_command_signs_with_a_tokens_key(session, token, monkeypatch, tmp_path):
    monkeypatch.setenv("PIN", PIN)
    (tmp_path / "message").write_bytes(MESSAGE)
    public, _ = generate(session, label="my key")
    [key] = token.glob("my_key-*.key")
    assert main(["sign", "--key", str(key), "--passin", "env:PIN", "message", "-o", "sig"]) == 0
    signature = (tmp_path / "sig").read_bytes()
    assert verifier(public).verify(signature, MESSAGE, hashlib.sha256, ecdsa.util.sigdecode_der)


def test_a_token_at_the_level_high_keeps_its_keys_there(log_in, monkeypatch, tmp_path):
    monkeypatch.setenv("ECCOP_TOKEN", "high")
    assert main(["token", "init", "--label", "h", "--pin", PIN, "--protection", "high"]) == 0
    assert signs(generate(log_in())[1])
    assert eccop.load_private_key(next(tmp_path.glob("high/*.key"))).lowest == "high"


def test_the_module_exports_one_symbol_and_has_no_curve_arithmetic(module):
    def symbols(*options):
        return subprocess.check_output(["nm", "-j", "--defined-only", *options, module], text=True)

    assert symbols("--dynamic").split() == ["C_GetFunctionList"]
    assert "mbedtls_sha256_update" in symbols()
    assert "mbedtls_mpi" not in symbols() and "mbedtls_ecp" not in symbols()
