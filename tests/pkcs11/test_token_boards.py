"""The module on each kind of board, and on a serial line that misbehaves or is shared."""

import os
import pty
import subprocess

import pkcs11
import pytest
from ecdsa import der
from host_support import NARROW, QUICK
from pkcs11 import Mechanism
from serial_line import FAULTS, PATIENCE, Line
from token_support import client_process, generate, import_key, private_key, signs

import eccop
from eccop_isa.builds import DEFAULT_BUILD

pytestmark = pytest.mark.slow


@pytest.fixture
def line(token, monkeypatch):
    line = Line(os.environ.get("ECCOP_BUILD", DEFAULT_BUILD.name))
    monkeypatch.setenv("ECCOP_BOARD", line.port)
    monkeypatch.setenv("ECCOP_REPLY_TIMEOUT", str(PATIENCE))
    yield line
    line.close()


@pytest.fixture
def key(line, session):
    return generate(session)[1]


@pytest.mark.microblaze
def test_a_key_from_the_sim_board_signs_on_the_microblaze(wide, log_in, monkeypatch):
    generate(log_in())
    monkeypatch.setenv("ECCOP_BOARD", "qemu")
    assert signs(private_key(log_in()))


def test_eccop_build_chooses_what_is_simulated(log_in, monkeypatch, capfd):
    monkeypatch.setenv("ECCOP_BUILD", NARROW)
    with pytest.raises(pkcs11.PKCS11Error):
        generate(log_in(), "P-256")
    assert "wider than the build" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("ECCOP_BUILD", "$(exit)", "the board stopped: error: unknown build '$(exit)'"),
        ("ECCOP_BOARD", "--help", "unknown board '--help'"),
        ("ECCOP_BOARD", "./missing", "./missing: no such board"),
        ("ECCOP_BOARD", "./secret", "not a usable serial port"),
    ],
)
def test_a_wrong_setting_is_named(log_in, monkeypatch, capfd, variable, value, cause):
    monkeypatch.setenv(variable, value)
    with pytest.raises(pkcs11.DeviceError):
        log_in()
    assert cause in capfd.readouterr().err


def test_an_fpga_must_hold_the_named_build(wide, line, log_in, monkeypatch, capfd):
    monkeypatch.setenv("ECCOP_BUILD", f"{DEFAULT_BUILD.name}+k163")
    with pytest.raises(pkcs11.DeviceError):
        log_in()
    assert f"holds the build {DEFAULT_BUILD.name}, not" in capfd.readouterr().err
    monkeypatch.setenv("ECCOP_BUILD", DEFAULT_BUILD.name.upper())
    log_in()


def test_one_unlock_serves_a_login_and_ends_with_it(line, session, key):
    assert signs(key) and signs(key)
    assert [line.count(name) for name in ("hello", "seed", "unlock", "goodbye")] == [1, 1, 1, 0]
    session.close()
    assert line.count("goodbye") == 1


def test_a_logout_locks_the_board_after_a_request_that_never_arrived(line, session, key):
    line.spoil("request", "sign", FAULTS["damaged"], times=5)
    with pytest.raises(pkcs11.DeviceError):
        signs(key)
    session.close()
    assert line.count("goodbye") == 1


def test_a_client_that_just_exits_leaves_the_board_locked(line, module):
    assert client_process(module, "import ctypes; ctypes.CDLL(None).exit(0)").wait() == 0
    assert line.count("goodbye") == 1


def test_spoilt_frames_still_give_the_right_result(line, key):
    for way in ("request", "reply"):
        for name, fault in FAULTS.items():
            line.requests.clear()
            line.spoil(way, "sign", fault)
            assert signs(key)
            assert line.count("sign") == (1 if name in ("noise", "repeated") else 2)
    line.spoil("request", "sign", FAULTS["damaged"], times=5)
    with pytest.raises(pkcs11.DeviceError):
        signs(key)
    assert signs(key)


def test_a_stale_reply_answers_no_later_request(line, session, key):
    stale = []
    line.spoil("reply", "sign", lambda data: stale.append(data) or data)
    assert signs(key)
    line.spoil("reply", "sign", lambda data: stale[0] + data)
    assert signs(generate(session)[1])


def test_a_piece_of_a_message_is_never_sent_twice(medium, line, session, capfd):
    key = import_key(session, "Ed25519", bytes(32))
    line.spoil("reply", "eddsa_update", FAULTS["lost"])
    with pytest.raises(pkcs11.DeviceError):
        key.sign(bytes(600), mechanism=Mechanism.EDDSA)
    assert line.count("eddsa_update") == 1
    assert "was lost" in capfd.readouterr().err


def test_a_reset_between_or_during_requests_is_survived(line, key):
    line.reset()
    assert signs(key)
    line.spoil("request", "sign", lambda data: line.reset() or data[9:])
    assert signs(key)
    assert line.count("seed") == line.count("unlock") == 3


def test_the_port_is_free_between_calls_and_processes_take_turns(line, module, key):
    code = "key = generate(session, {0!r}, {0!r})[1]; assert signs(key) and signs(key)"
    with eccop.connect(line.port, timeout=PATIENCE) as board:
        clients = [client_process(module, code.format(c)) for c in ("P-192", "secp160r1")]
        greetings = line.count("hello")
        with pytest.raises(subprocess.TimeoutExpired):
            clients[0].wait(1.5)
        board.keygen(QUICK)
        assert line.count("hello") == greetings
    assert [client.wait() for client in clients] == [0, 0]
    assert signs(key)


def test_a_silent_board_gives_an_error(log_in, monkeypatch, capfd):
    master, terminal = pty.openpty()
    monkeypatch.setenv("ECCOP_BOARD", os.ttyname(terminal))
    monkeypatch.setenv("ECCOP_REPLY_TIMEOUT", "1")
    try:
        with pytest.raises(pkcs11.DeviceError):
            log_in()
    finally:
        os.close(master)
        os.close(terminal)
    assert "no answer in time" in capfd.readouterr().err


def test_the_generator_of_a_1024_bit_curve_reaches_the_board_whole(line, session):
    """It has 257 bytes. This board is too narrow for the curve, so the line is watched."""
    number, generator, sent = int.from_bytes(b"\x81" * 128), b"\4" + b"\x5a" * 256, []
    parameters = der.encode_sequence(
        der.encode_integer(1),
        der.encode_sequence(der.encode_oid(1, 2, 840, 10045, 1, 1), der.encode_integer(number)),
        der.encode_sequence(*[der.encode_octet_string(b"\1")] * 2),
        der.encode_octet_string(generator),
        der.encode_integer(number),
        der.encode_integer(1),
    )
    line.spoil("request", "curve_protected", lambda data: sent.append(data) or data)
    with pytest.raises(pkcs11.PKCS11Error):
        generate(session, parameters=parameters)
    assert sent[0].count(b"\x5a") >= 256
