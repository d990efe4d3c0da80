"""The Python client and the command on a serial port."""

import io
import os
import pty
import signal
import subprocess
import sys
import threading

import pytest
from host_support import ECCOP, NARROW, QUICK, key_from, reference_secret
from raw_board import frame
from serial_line import FAULTS, PATIENCE, Line

import eccop
from eccop.link.streams import ProcessStream

KEY, PEER, OTHER = (key_from(QUICK, d) for d in (1111, 2222, 3333))
SECRET = reference_secret(KEY.d, PEER.public)


@pytest.fixture
def line():
    line = Line(NARROW)
    yield line
    line.close()


@pytest.fixture
def remote(line):
    with eccop.connect(line.port, timeout=PATIENCE) as board:
        yield board


@pytest.fixture
def dead_port():
    master, terminal = pty.openpty()
    yield master, os.ttyname(terminal)
    os.close(master)
    os.close(terminal)


@pytest.mark.slow
def test_commands_work_through_a_port(cli, alice, line):
    port = f"--board {line.port} --reply-timeout {PATIENCE}"
    assert NARROW in cli(f"info {port}").out
    cli(f"sign --key key.pem message -o sig {port}")
    cli(f"verify --key pub.pem --signature sig message {port}")
    cli.fails(f"info {port} --build 288-fast", f"{NARROW}, not 288-fast")
    assert line.count("hello") == line.count("seed") == line.count("goodbye") == 4


@pytest.mark.parametrize("way", ["request", "reply"])
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.slow
def test_a_spoilt_frame_still_gives_the_right_result(line, remote, way, fault):
    line.spoil(way, "ecdh", FAULTS[fault])
    assert remote.derive(KEY, PEER.public) == SECRET
    assert line.count("ecdh") == (1 if fault in ("noise", "repeated") else 2)
    assert remote.derive(KEY, OTHER.public) == reference_secret(KEY.d, OTHER.public)


def test_a_line_that_spoils_every_frame_gives_an_error(line, remote):
    line.spoil("request", "ecdh", FAULTS["damaged"], times=100)
    with pytest.raises(eccop.BoardError, match="lost or damaged"):
        remote.derive(KEY, PEER.public)


@pytest.mark.parametrize("fault", ["lost", "repeated"])
@pytest.mark.slow
def test_a_stream_survives_a_spoilt_request(line, remote, fault):
    sealed, opened = io.BytesIO(), io.BytesIO()
    line.spoil("request", "ecies_encrypt", FAULTS[fault])
    remote.encrypt(KEY.public, io.BytesIO(bytes(3000)), sealed)
    remote.decrypt(KEY, io.BytesIO(sealed.getvalue()), opened)
    assert opened.getvalue() == bytes(3000)


@pytest.mark.slow
def test_a_piece_of_a_stream_is_never_encrypted_twice(line, remote):
    line.spoil("reply", "ecies_encrypt", FAULTS["lost"])
    with pytest.raises(eccop.BoardError, match="was lost"):
        remote.encrypt(KEY.public, io.BytesIO(bytes(3000)), io.BytesIO())
    assert line.count("ecies_encrypt") == 1
    assert remote.derive(KEY, PEER.public) == SECRET


@pytest.mark.slow
def test_a_reset_board_is_seeded_afresh(line, remote):
    keys = {remote.keygen(QUICK)}
    for _ in range(2):
        line.reset()
        keys.add(remote.keygen(QUICK))
    assert len(keys) == line.count("seed") == 3


@pytest.mark.slow
def test_a_reset_during_a_request_is_survived(line, remote):
    line.spoil("request", "ecdh", lambda data: line.reset() or data[9:])
    assert remote.derive(KEY, PEER.public) == SECRET


@pytest.mark.slow
def test_a_reset_during_a_stream_is_an_error(line, remote):
    with pytest.raises(eccop.BoardError, match="reset in the middle"):
        remote.encrypt(KEY.public, io.BytesIO(bytes(3000)), io.BytesIO(), lambda _: line.reset())
    assert remote.derive(KEY, PEER.public) == SECRET


@pytest.mark.slow
def test_a_stale_reply_after_ctrl_c_answers_no_later_request(line, cli, folder):
    for name, key in {"key": KEY, "peer": PEER.public, "other": OTHER.public}.items():
        eccop.save_key(key, name)
    stale, arrived = [], threading.Event()
    line.spoil("reply", "ecdh", lambda data: stale.append(data) or arrived.set() or b"")
    line.spoil("request", "ping", FAULTS["lost"], times=100)
    arguments = f"derive --key key --peer other -o out --board {line.port} --reply-timeout 60"
    with subprocess.Popen([*ECCOP, *arguments.split()]) as first:
        assert arrived.wait(PATIENCE)
        first.send_signal(signal.SIGTERM)  # it unwinds as Ctrl-C does, and is never ignored
    assert not (folder / "out").exists()

    line.spoil("reply", "ecdh", lambda data: stale[0] + data)
    cli(arguments.replace("other", "peer"))
    assert (folder / "out").read_bytes() == SECRET
    assert line.count("goodbye") == 2


@pytest.mark.slow
def test_an_interrupted_call_leaves_the_connection_usable(line, remote, monkeypatch):
    def interrupt(stream, seconds):
        raise KeyboardInterrupt

    def interrupted(call):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr("eccop.link.streams.SerialStream.read", interrupt)
            call()

    remote.validate_curve(QUICK)
    interrupted(lambda: remote.derive(KEY, OTHER.public))
    assert remote.derive(KEY, PEER.public) == SECRET
    with remote.core() as core:
        interrupted(core.seed)
    assert remote.derive(KEY, PEER.public) == SECRET
    interrupted(remote.core)
    assert remote.derive(KEY, PEER.public) == SECRET


@pytest.mark.slow
def test_a_script_that_fails_with_the_core_open_still_says_goodbye(line):
    said = threading.Event()
    line.spoil("reply", "goodbye", lambda data: said.set() or data)
    script = f"import eccop; core = eccop.connect({line.port!r}, timeout={PATIENCE}).core(); 1 / 0"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert done.stderr.endswith(b"division by zero\n")
    assert said.wait(PATIENCE)


def test_two_commands_do_not_share_a_port(cli, line, remote):
    cli.fails(f"info --board {line.port}", line.port, "in use")
    assert remote.derive(KEY, PEER.public) == SECRET


def test_a_silent_board_gives_an_error(cli, dead_port):
    cli.fails(
        f"info --board {dead_port[1]} --reply-timeout 0.6", dead_port[1], "no answer in 0.6 s"
    )


def test_a_port_that_echoes_gives_an_error(dead_port):
    master, port = dead_port
    echo = threading.Thread(target=lambda: os.write(master, os.read(master, 4096)))
    echo.start()
    with pytest.raises(eccop.BoardError, match="no valid reply"):
        eccop.connect(port, timeout=1)
    echo.join()


def test_firmware_of_another_version_is_named(line):
    def newer(data):
        (body,) = eccop.link.frames.Decoder().feed(data)
        return frame(b"\2" + body[1:])

    line.spoil("reply", "hello", newer)
    with pytest.raises(eccop.BoardError, match="speaks protocol 2"):
        eccop.connect(line.port, timeout=PATIENCE)


def test_an_unplugged_port_gives_an_error():
    line = Line(NARROW)
    with eccop.connect(line.port, timeout=PATIENCE) as board:
        line.close()
        with pytest.raises(eccop.BoardError, match=line.port):
            board.keygen(QUICK)


def test_a_simulator_that_dies_gives_its_last_words():
    stream = ProcessStream("sim", ["sh", "-c", "echo first >&2; echo out of luck >&2"])
    with pytest.raises(eccop.BoardError, match="sim: the board stopped: out of luck"):
        eccop.Board(stream, timeout=PATIENCE)
