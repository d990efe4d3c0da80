import hashlib
import re
from pathlib import Path

import pytest
from cavp_support import KEY, PEER, VECTORS, point, share, signature, totals
from full_run import FULL
from host_support import QUICK, reference_secret


def case(**fields):
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value) + "\n"


def signed(message=b"text", hash="sha256", heading=f"{QUICK},SHA-256", **changes):
    r, s = signature(hashlib.new(hash, message).digest()).values()
    fields = {"Msg": message.hex(), **point("Q", KEY), "R": r, "S": s}
    return f"[{heading}]\n\n" + case(**fields | changes)


def keyed(**changes):
    return f"[{QUICK}]\n\n" + case(**point("Q", KEY) | changes)


def headless(text):
    return text.partition("\n")[2]


def agreed(**changes):
    fields = {"COUNT": "0", **point("QCAVS", PEER), "dIUT": KEY.scalar.hex(), **point("QIUT", KEY)}
    fields["ZIUT"] = reference_secret(KEY.d, PEER.public).hex()
    return f"[{QUICK}]\n\n" + case(**fields | changes)


def test_right_cases_pass_and_other_sections_are_skipped(cli):
    text = "# A comment\n" + signed(Result="P (0 )") + signed(Msg="00", Result="F (1 - Message)")
    text += signed(Qy="05", Result="F (4 - Q changed)") + signed(d="ca5e", k="01") + agreed()
    text += agreed().replace(QUICK, "K-163") + signed(Result="P").replace("SHA-256", "MD5")
    Path("cases").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert cli("cavp cases").out.splitlines()[-2:] == ["2 skipped", "5 passed, 0 failed"]


def test_every_kind_of_file_passes(cli):
    method = "[B.4.2 Key Pair Generation by Testing Candidates]\nN = 2\n"
    kinds = [
        f"[{QUICK}]\n{method}" + 2 * headless(keyed(d="ca5e")),
        keyed(Result="P (0 )"),
        keyed(Qx="1" + "0" * 40, Result="F (1 - Q_x or Q_y out of range)"),
        keyed(Qy="05", Result="F (2 - Point not on curve)"),
        signed(),
        signed(hash="sha1", heading=QUICK, Result="P"),
        signed(d="ca5e", Msg=hashlib.sha256(b"text").hexdigest()),
        signed(message=bytes(32), d="ca5e"),
    ]
    Path("cases").write_text("".join(kinds))
    assert totals(cli("cavp cases")) == (9, 0, 0)


def test_cases_above_the_first_heading_are_counted_as_skipped(cli):
    Path("cases").write_text("A title\n" + 2 * headless(signed(Result="P")) + signed(Result="P"))
    outcome = cli("cavp cases")
    assert totals(outcome) == (1, 0, 2)
    assert "skipped 2 (no [curve] stands above it)" in outcome.out


@pytest.mark.slow
def test_a_weak_curve_is_skipped_unless_allowed(cli):
    Path("cases").write_text("[secp112r1]\n" + case(Qx="01", Qy="01", Result="F"))
    assert "--allow-weak" in cli("cavp cases", status=2).out
    assert totals(cli("cavp cases --allow-weak")) == (1, 0, 0)


def test_a_request_is_not_taken_for_its_answers(cli):
    Path("SigVer.req").write_text(signed())
    cli.fails("cavp SigVer.req", "holds no answers")


def test_a_run_that_skips_everything_is_no_success(cli):
    Path("cases").write_text(agreed().replace(QUICK, "K-163"))
    cli.fails("cavp cases", "none of these cases")


@pytest.mark.slow
def test_each_planted_fault_fails(cli):
    wrong = [
        signed(Result="F"),
        signed(Msg="00", Result="P"),
        signed(d="ca5f"),
        signed(d="ca5e", S="01"),
        agreed(ZIUT="01"),
        agreed(**point("QIUT", PEER)),
        agreed(QCAVSy="01"),
        signed(S="01"),
        signed(Msg="00" * 32),
        signed(Msg=hashlib.sha256(b"text").hexdigest(), Result="P"),
        signed(heading=QUICK, Result="P"),
        keyed(d="ca5f"),
        keyed(Result="F"),
        keyed(Qy="05", Result="P"),
    ]
    Path("cases").write_text("".join(wrong))
    out = cli("cavp cases", status=1).out
    assert out.splitlines()[-1] == "0 passed, 14 failed"
    assert "cases:3: FAILED: a wrong signature was accepted" in out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (agreed(ZIUT=None), "cases:3: this CDH case lacks ziut"),
        (signed(R="xyz", Result="P"), "cases:6: r is not hexadecimal"),
        (signed(Result="maybe"), "neither P nor F"),
        (signed(Result="P") + headless(signed()), "cases:11: this SigVer case lacks result"),
        (signed(d="ca5e") + headless(signed()), "this SigGen case lacks d"),
        (signed(Msg="abc"), "cases:3: msg has an odd number of digits"),
        (signed() + "[P-256\n", "cases:9: expected [section]"),
        ("Dear reader\n", "no CAVP cases"),
    ],
    ids=["cut", "number", "result", "verdict", "key", "message", "heading", "other"],
)
def test_a_damaged_file_is_refused(cli, text, words):
    Path("cases").write_text(text)
    cli.fails("cavp cases", words)


@pytest.mark.slow
@pytest.mark.long
@pytest.mark.parametrize(
    "path", sorted([*VECTORS.glob("*.rsp"), *VECTORS.glob("*.txt")]), ids=lambda path: path.name
)
def test_nists_files_pass(cli, path):
    text = path.read_text()
    if not FULL and "Result" not in text:
        sections = (section.strip().split("\n\n") for section in re.split(r"(?m)^(?=\[)", text))
        text = "\n\n".join(part for head, *cases in sections for part in [head, *share(cases)])
        path = Path(path.name)
        path.write_text(text)
    cases = len(re.findall(r"^(Msg|COUNT) =", text, re.MULTILINE))
    assert cli(f"cavp {path}").out.splitlines()[-1] == f"{cases} passed, 0 failed"
