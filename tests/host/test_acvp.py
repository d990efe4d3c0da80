import hashlib
import json
from pathlib import Path

import pytest
from cavp_support import KEY, PEER, VECTORS, point, share, signature, totals
from eddsa_support import ED448, key_from, reference_signature
from full_run import FULL
from host_support import QUICK, reference_secret

PUBLIC = point("q", KEY)
PAIR = PUBLIC | {"d": "CA5E"}
DIGEST = hashlib.sha256(b"text").digest()
SIGNED = PUBLIC | {"message": b"text".hex(), **signature(DIGEST)}
AGREED = {
    "privateIut": "CA5E",
    **point("publicIut", KEY, "XY"),
    **point("publicServer", PEER, "XY"),
    "z": reference_secret(KEY.d, PEER.public).hex(),
}
# RFC 7748, section 6.1.
ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
ALICE_PUBLIC = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
BOB_PUBLIC = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
SECRET = "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
XDH = {"privateIut": ALICE, "publicIut": ALICE_PUBLIC, "publicServer": BOB_PUBLIC, "z": SECRET}
EDWARDS_KEY = key_from(ED448, 1)
EDWARDS_PAIR = {"curve": "ED-448", "d": EDWARDS_KEY.scalar.hex(), "q": EDWARDS_KEY.point.hex()}
EDWARDS_SIGNED = EDWARDS_PAIR | {"preHash": True, "message": "AA", "context": "CC"}
EDWARDS_SIGNED["signature"] = reference_signature(EDWARDS_KEY, b"\xaa", b"\xcc", True).hex()


def vector_set(test, *cases, **group):
    algorithm, mode = test.split()
    curve = "Curve25519" if algorithm == "XECDH" else QUICK
    tests = [{"tcId": number, **case} for number, case in enumerate(cases, 1)]
    group = {"tgId": 1, "testType": "AFT", "curve": curve, "hashAlg": "SHA2-256"} | group
    return {
        "vsId": 0,
        "algorithm": algorithm,
        "mode": mode,
        "testGroups": [group | {"tests": tests}],
    }


def answers(*cases, **group):
    tests = [{"tcId": number, **case} for number, case in enumerate(cases, 1)]
    return {"vsId": 0, "testGroups": [{"tgId": 1, **group, "tests": tests}]}


def save(name, document):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(json.dumps(document, indent=1), encoding="utf-8-sig", newline="\r\n")


# A right case of each test, and changes of which each makes it wrong.
KINDS = {
    "ECDSA keyGen": (PAIR, [{"d": "CA5F"}]),
    "ECDSA keyVer": (PUBLIC | {"testPassed": True}, [{"qy": "05"}, {"testPassed": False}]),
    "ECDSA sigGen": (PAIR | SIGNED, [{"d": "CA5F"}, {"s": "01"}, {"message": DIGEST.hex()}]),
    "ECDSA sigVer": (SIGNED | {"testPassed": True}, [{"r": "00"}, {"testPassed": False}]),
    "DetECDSA sigGen": (PAIR | SIGNED, [{"s": f"{KEY.curve.n - int(SIGNED['s'], 16):x}"}]),
    "EDDSA keyGen": (EDWARDS_PAIR, [{"d": "00" * 57}]),
    "EDDSA keyVer": (EDWARDS_PAIR | {"testPassed": True}, [{"q": "00" * 57}]),
    "EDDSA sigGen": (EDWARDS_SIGNED, [{"preHash": False}, {"context": "CD"}]),
    "EDDSA sigVer": (EDWARDS_SIGNED | {"testPassed": True}, [{"message": "AB"}]),
    "KAS-ECC CDH-Component": (AGREED, [{"z": "01"}, {"publicIutY": "01"}]),
    "XECDH keyGen": ({"privateKey": ALICE, "publicKey": ALICE_PUBLIC}, [{"publicKey": BOB_PUBLIC}]),
    "XECDH SSC": (XDH, [{"z": BOB_PUBLIC}, {"publicIut": BOB_PUBLIC}]),
}


@pytest.mark.parametrize("test", KINDS)
@pytest.mark.slow
def test_a_right_case_passes_and_each_planted_fault_fails(cli, test):
    right, faults = KINDS[test]
    save("cases", vector_set(test, right, *(right | fault for fault in faults)))
    outcome = cli("cavp cases --protection none", status=1)
    assert totals(outcome) == (1, len(faults), 0)
    assert outcome.out.startswith("cases: tgId 1, tcId 2: FAILED: ")


def test_the_protocols_list_of_sets_runs_with_each_form_of_digest(cli):
    shaken = SIGNED | signature(hashlib.shake_128(b"text").digest(32))
    sets = [
        vector_set("ecdsa SigGen", shaken, hashAlg="SHAKE-128"),
        vector_set(
            "ECDSA sigGen", SIGNED | {"message": DIGEST.hex()}, componentTest=True, d="CA5E"
        ),
    ]
    save("cases", [{"acvVersion": "1.0"}, *sets])
    assert totals(cli("cavp cases")) == (2, 0, 0)


def test_each_prompt_takes_the_answers_beside_it(cli):
    save("a/prompt.json", vector_set("ECDSA keyVer", PUBLIC))
    save("a/expected.json", answers({"testPassed": True}))
    save("b/prompt.json", vector_set("ECDSA keyVer", PUBLIC | {"qy": "05"}))
    save("b/expected.json", answers({"testPassed": False}))
    assert totals(cli("cavp b/expected.json a/prompt.json b/prompt.json a/expected.json")) == (
        2,
        0,
        0,
    )
    assert totals(cli("cavp a/prompt.json b/expected.json", status=1)) == (0, 1, 0)


def test_answers_for_another_set_are_not_taken(cli):
    save("prompt", vector_set("ECDSA keyVer", PUBLIC))
    save("expected", answers({"testPassed": True}) | {"vsId": 7})
    outcome = cli("cavp prompt expected", status=2)
    assert totals(outcome) == (0, 0, 2)
    assert "no file gives its testPassed" in outcome.out
    assert "give its prompt file too" in outcome.out


def test_what_cannot_run_is_skipped_with_its_reason(cli):
    reasons = {
        "RSA sigGen is not built": vector_set("RSA sigGen", {}),
        "no such prime curve": vector_set("ECDSA keyGen", PAIR, curve="B-233"),
        "no such hash": vector_set("ECDSA sigGen", SIGNED, hashAlg="MD5"),
        "randomised hashing": vector_set("ECDSA sigGen", SIGNED, conformance="SP800-106"),
        "no nonce with this hash": vector_set("DetECDSA sigGen", PAIR | SIGNED, hashAlg="SHA3-256"),
        "no file gives its d": vector_set("DetECDSA sigGen", SIGNED),
    }
    save("cases", [*reasons.values(), vector_set("ECDSA keyGen", PAIR)])
    outcome = cli("cavp cases")
    assert totals(outcome) == (1, 0, len(reasons))
    assert [reason for reason in reasons if reason not in outcome.out] == []


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (vector_set("ECDSA keyGen", PAIR | {"qx": "xyz"}), "tgId 1, tcId 1: qx is not hexadecimal"),
        (vector_set("ECDSA keyGen", PAIR | {"d": 10}), "d is not hexadecimal"),
        (vector_set("ECDSA keyVer", PUBLIC | {"testPassed": "false"}), "neither true nor false"),
        ({"algorithm": "ECDSA"}, "expected a list of testGroups"),
        ({"testGroups": [{"tgId": 3, "tests": [5]}]}, "tgId 3: expected a list of tests"),
        ({"name": "other"}, "no ACVP tests"),
        ('{"testGroups": [\n', "damaged JSON: Expecting value: line 2"),
        ('{"tests": [], "tests": []}', "two members of one name"),
        ('{"a":' + "[" * 100_000, "nested too deeply"),
    ],
    ids=["hex", "number", "flag", "groups", "tests", "other", "cut", "twice", "deep"],
)
def test_a_damaged_file_is_refused(cli, document, words):
    Path("cases").write_text(document if isinstance(document, str) else json.dumps(document))
    cli.fails("cavp cases", "cases: ", words)


def test_a_small_file_cannot_ask_for_the_square_of_its_size(cli):
    many = [{"tcId": 1}] * 1001
    for document, words in [
        ({"testGroups": [{"tests": [{}] * 100_001}]}, "100000 tests"),
        (vector_set("ECDSA keyGen", *many, note="x" * 70_000), "inherit"),
        ([vector_set("ECDSA keyGen", *many), answers(*many)], "same tgId and tcId"),
    ]:
        Path("cases").write_text(json.dumps(document))
        cli.fails("cavp cases", words)


def is_built(algorithm, group):
    if algorithm == "DetECDSA":
        return group["hashAlg"] in ("SHA2-224", "SHA2-256", "SHA2-384", "SHA2-512")
    return True


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(VECTORS.glob("acvp/*.json")), ids=lambda path: path.name)
def test_nists_files_pass_and_only_what_is_not_built_is_skipped(cli, path):
    document = json.loads(path.read_text())
    if not FULL and not document["mode"].endswith("Ver"):
        for group in document["testGroups"]:
            group["tests"] = share(group["tests"])
        Path(path.name).write_text(json.dumps(document))
        path = path.name
    built = [is_built(document["algorithm"], g) for g in document["testGroups"] for _ in g["tests"]]
    outcome = cli(f"cavp {path} --protection none", status=0 if any(built) else 2)
    assert totals(outcome) == (built.count(True), 0, built.count(False))
