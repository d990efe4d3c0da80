"""Streams that stall, take a part, are closed or are full, and commands that are killed."""

import errno
import hashlib
import io
import os
import resource
import select
import shlex
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from host_support import ECCOP, QUICK, await_output, key_from, openssl

import eccop
from eccop import digests, files
from eccop_sim import cache

KEY = key_from(QUICK, 1234)


class Stalling(io.FileIO):
    """A non-blocking pipe that gets its next piece only after a read has found it empty."""

    def __init__(self, data, size):
        reader, self.writer = os.pipe2(os.O_NONBLOCK)
        super().__init__(reader)
        self.pieces = [data[start : start + size] for start in range(0, len(data), size)]

    def read(self, size):
        if (data := super().read(size)) is None:
            os.write(self.writer, self.pieces.pop(0)) if self.pieces else os.close(self.writer)
        return data


def test_a_stream_that_stalls_is_read_to_its_end(sim):
    data, sealed, opened = bytes(range(200)), io.BytesIO(), io.BytesIO()
    assert digests.digest(Stalling(data, 30)) == hashlib.sha256(data).digest()
    sim.encrypt(KEY.public, Stalling(data, 30), sealed)
    sim.decrypt(KEY, Stalling(sealed.getvalue(), 30), opened)
    assert opened.getvalue() == data


@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("--key pub.pem --signature sig -", "message"),
        ("--key - --signature sig message", "pub.pem"),
    ],
)
@pytest.mark.slow
def test_a_non_blocking_standard_input_is_read_whole(alice, line, source):
    openssl("dgst -sha256 -sign key.pem -out sig message")
    data, (reader, writer) = Path(source).read_bytes(), os.pipe2(os.O_NONBLOCK)
    os.write(writer, data[:4])
    with subprocess.Popen([*ECCOP, "verify", *line.split()], stdin=reader) as process:
        while select.select([reader], [], [], 0)[0] and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.1)
        os.write(writer, data[4:])
        os.close(writer)
        assert process.wait(60) == 0
    os.close(reader)


def test_a_target_that_takes_a_part_gets_the_rest_too(sim):
    class Sipping(io.BytesIO):
        def write(self, data):
            return super().write(data[:5])

    sealed, opened = Sipping(), Sipping()
    sim.encrypt(KEY.public, io.BytesIO(b"plain" * 9), sealed)
    sim.decrypt(KEY, io.BytesIO(sealed.getvalue()), opened)
    assert opened.getvalue() == b"plain" * 9


@pytest.mark.slow
def test_a_last_write_that_is_cut_short_is_an_error(folder):
    script = (
        f"import eccop, io, resource; board = eccop.connect(); key = board.keygen('{QUICK}')\n"
        f"resource.setrlimit({resource.RLIMIT_FSIZE}, ({len(KEY.point) + 10},) * 2)\n"
        "board.encrypt(key.public, io.BytesIO(), open('out', 'wb', buffering=0))"
    )
    done = subprocess.run([sys.executable, "-Bc", script], stderr=subprocess.PIPE, check=False)
    assert b"File too large" in done.stderr


def test_a_non_blocking_target_gets_everything():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen(["wc", "-c"], stdin=reader, stdout=subprocess.PIPE) as counter:
        with io.FileIO(writer, "w") as target:
            files.write_all(target, bytes(1 << 20))
        assert int(counter.stdout.read()) == 1 << 20
    os.close(reader)


def shell(line):
    command = f"{shlex.join(ECCOP)} {line}"
    return subprocess.run(command, shell=True, capture_output=True, check=False)


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
@pytest.mark.slow
def test_an_unusable_standard_error_changes_neither_output_nor_status(alice, redirection):
    done = shell(f"sign --key key.pem message -o - --stats {redirection}")
    assert done.returncode == 0
    eccop.signature_from_der(done.stdout)
    done = shell(f"encrypt --key absent message -o - {redirection}")
    assert (done.returncode, done.stdout) == (2, b"")


def test_a_result_for_a_closed_standard_output_is_an_error():
    done = shell("curves -o - >&-")
    assert (done.returncode, done.stderr) == (2, b"eccop: error: standard output is closed\n")


def test_a_process_that_waits_for_anothers_build_says_so(folder, monkeypatch):
    monkeypatch.setenv("ECCOP_CACHE", str(folder))
    script = "from eccop_sim import cache; cache.cached('gadget', [], print)"
    others = []

    def build(_):
        others.append(subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE))
        assert select.select([others[0].stderr], [], [], 60)[0]
        assert others[0].poll() is None

    cache.cached("gadget", [], build)
    said = others[0].communicate()[1]
    assert said == b"eccop: waiting for another process, which is preparing gadget\n"


@pytest.mark.slow
def test_a_killed_decryption_leaves_no_plaintext(bulk, alice, folder):
    with Path("sealed").open("wb") as target:
        bulk.encrypt(alice.public, io.BytesIO(bytes(1 << 20)), target)
    before = set(folder.iterdir())
    with subprocess.Popen(
        [*ECCOP, "decrypt", "--key", "key.pem", "sealed", "-o", "out"]
    ) as process:
        await_output(process, folder)
        process.kill()
    assert set(folder.iterdir()) == before


def test_a_busy_simulator_ends_with_its_killed_client():
    script = """
import eccop, eccop_asm
program = eccop_asm.assemble("repeat 4095\\nrepeat 4095\\nr2 = r2 * r2\\nnext\\nnext\\nreturn")
core = eccop.connect().core("P-256")
core.load(program.words)
print(flush=True)
core.call(0, timeout_ms=60_000)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        child = int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())
        simulator = os.pidfd_open(child)
        time.sleep(0.2)
        assert process.poll() is None
        process.kill()
    has_ended = select.select([simulator], [], [], 10)[0]
    os.close(simulator)
    if not has_ended:
        os.kill(child, 9)
    assert has_ended


def test_an_output_is_whole_and_private_on_a_file_system_without_links(folder, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EOPNOTSUPP, "as on FAT")

    real_open = os.open
    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(
        os, "open", lambda *a: (refuse if a[1] & os.O_TMPFILE == os.O_TMPFILE else real_open)(*a)
    )
    with files.open_output("out", private=True) as file:
        file.write(b"plain")
        assert not list(folder.iterdir())
    assert [(p.read_bytes(), stat.S_IMODE(p.stat().st_mode)) for p in folder.iterdir()] == [
        (b"plain", 0o600)
    ]
