"""`eccop asm`, `disasm` and `check`, and the manual's worked example."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from eccop.cli import main

MANUAL = (Path(__file__).parents[2] / "docs" / "assembly.md").read_text(encoding="utf-8")
EXAMPLE = re.search("```asm\n(.*?)```", MANUAL, re.S)[1]
SESSION = "".join(re.findall("```console\n(.*?)```", MANUAL, re.S))


@pytest.fixture
def eccop(tmp_path, monkeypatch, capsys):
    """Runs a command line beside power.s. Gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    Path("power.s").write_text(EXAMPLE)
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


@pytest.mark.slow
def test_the_worked_example_prints_what_the_manual_shows(eccop):
    for command in SESSION.split("$ eccop ")[1:]:
        line, shown = command.split("\n", 1)
        status, output, errors = eccop(line)
        assert status == 0, errors
        assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), output, re.S)


@pytest.mark.slow
def test_the_worked_example_gives_powers_in_the_cycles_that_check_predicts(eccop):
    m, x = (1 << 256) - 189, 3**150
    predicted = json.loads(eccop("check power.s --json")[1])["routines"]["top level"]["cycles"]
    for e in (0, (1 << 256) - 1):
        result = json.loads(eccop(f"run power.s --json --set m={m} --set x={x} --set e={e}")[1])
        assert int(result["registers"]["r5"], 16) == pow(x, e, m)
        assert result["cycles"] == predicted["low"]


@pytest.mark.parametrize("words", ["w.hex", "w.bin"])
def test_asm_then_disasm_then_asm_gives_the_same_file(eccop, words):
    for line in (f"asm power.s -o {words}", f"disasm {words} -o b.s", f"asm b.s -o again-{words}"):
        assert eccop(line) == (0, "", "")
    assert Path(words).read_bytes() == Path(f"again-{words}").read_bytes() != b""


def test_a_dash_reads_a_pipe(eccop):
    def piped(command, text):
        line = [sys.executable, "-m", "eccop", command, "-"]
        return subprocess.check_output(line, input=text, text=True)

    words = piped("asm", 'include "power.s"')
    assert words == eccop("asm power.s")[1] == piped("asm", piped("disasm", words))
    assert piped("asm", words) == words


@pytest.mark.parametrize("origin", [0, 100])
def test_hex_is_known_by_its_first_line_whatever_the_file_is_called(eccop, origin):
    Path("a.s").write_text(f"origin {origin}\ni0 = 1")
    assert eccop("asm a.s -o words")[0] == 0
    assert eccop("check words") == eccop("check a.s")


def test_a_warning_goes_to_the_errors_and_changes_nothing(eccop):
    Path("a.s").write_text("word 2^8")
    status, output, errors = eccop("asm a.s")
    assert (status, output) == (0, "0000000a\n")
    assert errors.startswith("a.s:1:7: warning: ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_source_saved_on_windows_in_capitals_gives_the_same_words(eccop, encoding):
    text = "; café\n\n" + EXAMPLE.upper().replace("    ", "\t")
    Path("saved.s").write_text(text, encoding, newline="\r\n")
    assert eccop("asm saved.s") == eccop("asm power.s")


def test_a_header_takes_its_prefix_from_the_source_and_the_shipped_names_can_be_included(eccop):
    Path("mine.s").write_text('include "eccop.s"\ncall LADDER')
    assert eccop("asm mine.s -o out.h")[0] == 0
    assert "#define MINE_CONST_LIBRARY 1024u" in Path("out.h").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("asm bad.s -o kept.hex", "bad.s:2:6: error: 'y' is neither"),
        ("asm empty.s -o kept.hex", "empty.s: error: the source gives no words"),
        ("asm absent.s -o kept.hex", "absent.s: error: cannot read it"),
        ("asm power.s -o ./power.s", "the output would replace an input"),
        ("asm power.s -o key.pem", "the output would replace a private key"),
        ("check power.s --svg key.pem", "the output would replace a private key"),
        ("run power.s --vcd key.pem", "the output would replace a private key"),
        ("disasm power.s -o kept.hex", "power.s:1:1: error: 'register' is not"),
        ("check bad.s", "bad.s:2:6: error: "),
        ("check empty.s", "no words to check"),
        ("check power.s --routine absent", "there is no routine 'absent'"),
        ("check power.s --assume absent=1", "there is no counter 'absent'"),
        ("check power.s --assume length=3", "length must be"),
        ("check power.s --assume length", "expected NAME=NUMBER"),
    ],
)
def test_unusable_input_gets_one_line_and_no_file_changes(eccop, line, message):
    files = {"bad.s": "nop\nr2 = y", "empty.s": "", "kept.hex": "0\n", "power.s": EXAMPLE}
    files["key.pem"] = "-----BEGIN PRIVATE KEY-----\n"
    for name, text in files.items():
        Path(name).write_text(text)
    status, output, errors = eccop(line)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert message in errors
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


def test_a_failed_check_exits_with_1_and_still_draws(eccop):
    Path("power.s").write_text(EXAMPLE.replace("in m, x", "secret m, x"))
    status, output, errors = eccop("check power.s --svg s.svg --from 5000")
    assert status == 1 and "FAILED" in output
    assert re.match(r"power\.s:\d+:\d+: error: whether the core stops .* secret 'm'", errors)
    assert 'class="product"' in Path("s.svg").read_text()
