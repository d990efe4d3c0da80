import hashlib
import re
from pathlib import Path

import pytest
from host_support import QUICK, key_from, reference_key, reference_secret

VECTORS = Path(__file__).resolve().parents[3] / "shared" / "vectors"
KEY, PEER = key_from(QUICK, 0xCA5E), key_from(QUICK, 0xFEE2)


def case(**fields):
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value) + "\n"


def point(prefix, key):
    return {f"{prefix}x": key.point[1:21].hex(), f"{prefix}y": key.point[21:].hex()}


def signed(**changes):
    raw = reference_key(KEY).sign_deterministic(b"text", hashlib.sha256)
    fields = {"Msg": b"text".hex(), **point("Q", KEY), "R": raw[:20].hex(), "S": raw[20:].hex()}
    return f"[{QUICK},SHA-256]\n\n" + case(**fields | changes)


def agreed(**changes):
    fields = {"COUNT": "0", **point("QCAVS", PEER), "dIUT": KEY.scalar.hex(), **point("QIUT", KEY)}
    fields["ZIUT"] = reference_secret(KEY.d, PEER.public).hex()
    return f"[{QUICK}]\n\n" + case(**fields | changes)


def test_right_cases_pass_and_other_sections_are_skipped(cli):
    text = "# A comment\n" + signed(Result="P (0 )") + signed(Msg="00", Result="F (1 - Message)")
    text += signed(Qy="05", Result="F (4 - Q changed)") + signed(d="ca5e", k="01") + agreed()
    text += agreed().replace(QUICK, "K-163") + signed(Result="P").replace("SHA-256", "SHAKE-128")
    Path("cases").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert cli("cavp cases").out.splitlines()[-2:] == ["2 skipped", "5 passed, 0 failed"]


def test_a_run_that_skips_everything_is_no_success(cli):
    Path("cases").write_text(agreed().replace(QUICK, "K-163"))
    cli.fails("cavp cases", "none of these cases")


def test_each_planted_fault_fails(cli):
    wrong = [
        signed(Result="F"),
        signed(Msg="00", Result="P"),
        signed(d="ca5f"),
        signed(d="ca5e", S="01"),
        agreed(ZIUT="01"),
        agreed(**point("QIUT", PEER)),
        agreed(QCAVSy="01"),
    ]
    Path("cases").write_text("".join(wrong))
    out = cli("cavp cases", status=1).out
    assert out.splitlines()[-1] == "0 passed, 7 failed"
    assert "cases:3: FAILED: a wrong signature was accepted" in out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (agreed(ZIUT=None), "cases:3: this SigVer, SigGen or CDH case lacks ziut"),
        (signed(R="xyz", Result="P"), "cases:6: r is not hexadecimal"),
        (signed(Result="maybe"), "neither P nor F"),
        ("Dear reader\n", "no CAVP cases"),
    ],
    ids=["cut", "number", "result", "other"],
)
def test_a_damaged_file_is_refused(cli, text, words):
    Path("cases").write_text(text)
    cli.fails("cavp cases", words)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(VECTORS.glob("*")), ids=lambda path: path.name)
def test_nists_files_pass(cli, path):
    cases = len(re.findall(r"^(Msg|COUNT) =", path.read_text(), re.MULTILINE))
    assert cli(f"cavp {path}").out.splitlines()[-1] == f"{cases} passed, 0 failed"
