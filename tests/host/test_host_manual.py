"""The examples and figures of the command's, the API's and the protocol's pages."""

import inspect
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from host_support import NARROW, QUICK

import eccop
import eccop_sim
from eccop.bench.uart import Tap
from eccop.cli import COMMANDS
from eccop_isa.protocol import BAUD

DOCS = Path(__file__).resolve().parents[2] / "docs"


def examples(page, language):
    blocks = re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    return [pytest.param(block, id=f"{page}-{number}") for number, block in enumerate(blocks)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    examples("cli.md", "sh")
    + examples("sealed-keys.md", "sh")
    + examples("eddsa.md", "sh")
    + examples("conformance.md", "sh")
    + examples("../README.md", "sh"),
)
def test_shell_examples_run(folder, script):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", script], env=os.environ | {"PATH": path}, check=True)


@pytest.mark.parametrize(
    "code",
    examples("python-api.md", "python")
    + examples("sealed-keys.md", "python")
    + examples("eddsa.md", "python")
    + examples("programs.md", "python")
    + examples("station-to-station.md", "python"),
)
@pytest.mark.slow
def test_python_examples_run(folder, code):
    exec(code, {})


def test_the_tables_give_the_parameters_their_real_names():
    page = (DOCS / "python-api.md").read_text("utf-8")
    calls = re.findall(r"`(?:koblitz\.)?(\w+)\(([^`]*)\)`", page)
    assert len(calls) > 25
    owners = (eccop, eccop.Board, eccop.Core, eccop.PublicKey, eccop.koblitz.Engine)
    for name, text in calls:
        functions = [getattr(owner, name) for owner in owners if hasattr(owner, name)]
        real = [[p for p in inspect.signature(f).parameters if p != "self"] for f in functions]
        assert re.findall(r"(?:^|, )(\w+)", text) in real, name


@pytest.mark.parametrize("frames", examples("protocol.md", "text"))
def test_the_example_frames_are_the_boards(frames):
    request, reply = map(bytes.fromhex, frames.splitlines())
    assert subprocess.check_output(eccop_sim.board_command(), input=request) == reply


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_is_in_the_manual(cli, command):
    with pytest.raises(SystemExit, match="0"):
        cli(f"{command} --help")
    assert f"`{command}" in (DOCS / "cli.md").read_text("utf-8")


@pytest.mark.slow
def test_the_ecies_rates_follow_from_the_bytes_on_the_wire():
    def rate(operation, key, data):
        target = io.BytesIO()
        count = sum(stream.bytes_of(lambda: operation(key, io.BytesIO(data), target)))
        return BAUD / 10 * len(data) / count / 1000, target.getvalue()

    stream = Tap("sim", eccop_sim.board_command("sim", NARROW))
    with eccop.Board(stream, timeout=60) as board:
        key = board.keygen(QUICK)
        sealing, sealed = rate(board.encrypt, key.public, os.urandom(1 << 18))
        opening, _ = rate(board.decrypt, key, sealed)
    claim = f"`encrypt` to {sealing:.1f} kB/s and `decrypt` to {opening:.1f} kB/s"
    assert claim in (DOCS / "cli.md").read_text("utf-8")
