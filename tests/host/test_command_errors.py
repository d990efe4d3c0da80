"""Bad input gets one line that names the file and the cause, and nothing is lost."""

import os
import random
import resource
import signal
import stat
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from host_support import ECCOP, QUICK, await_output, flip, key_from, openssl, openssl_key

import eccop
from eccop.formats.text import kind_of_text


@pytest.fixture
def signed(alice):
    openssl("dgst -sha256 -sign key.pem -out sig message")
    return alice


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("frobnicate", ["frobnicate"]),
        ("--board sim info", ["options follow"]),
        ("sign message -o out", ["--key"]),
        ("keygen -o out", ["--curve"]),
        ("keygen --curve P-257 -o out", ["P-257", "eccop curves"]),
        ("keygen --curve P-256 -o nowhere/out", ["nowhere/out", "No such file"]),
        ("keygen --curve P-256 -o keys/", ["keys/", "names a folder"]),
        ("keygen --curve P-384 --build 288-balanced -o out", ["P-384", "wider", "288-balanced"]),
        ("info --build 300-fast", ["300-fast"]),
        ("run message --timeout 100000", ["--timeout", "1 to 65535"]),
        ("info --board nowhere", ["nowhere", "no such board"]),
        ("info --board message", ["message", "serial port"]),
        ("sign --key key.pem absent -o out", ["absent", "No such file"]),
        ("sign --key key.pem 'two\nlines' -o out", ["two\\nlines"]),
        ("sign --key . message -o out", ["directory"]),
        ("sign --key key.pem message -o .", ["directory"]),
        ("sign --key - - -o out", ["standard input"]),
        ("sign --key key.pem --hash md5 message -o out", ["md5"]),
        ("sign --key key.pem --hash sha3-256 --deterministic message -o out", ["deterministic"]),
        ("sign --key key.pem --hash sha256 --prehashed message -o out", ["message", "32 bytes"]),
        ("verify --key pub.pem --signature message message", ["message", "not a DER signature"]),
        ("verify --key pub.pem --signature sig --format raw message", ["sig", "40 bytes"]),
        ("pubkey key.pem --format c --name 'x; int y'", ["C identifier"]),
        *(
            (f"pubkey key.pem --format c --name {name}", [f"{name}' cannot be used"])
            for name in ("int", "bool", "uint8_t", "NULL", "SIZE_MAX", "eccop_p256", "ECCOP_OK")
        ),
        ("curves P-256 --export-c --name static", ["cannot be used"]),
        ("sign --key key.pem --passin pass:secret message", ["env:NAME or file:PATH"]),
        ("curves --export-c", ["--curve"]),
    ],
)
def test_unusable_input_gets_one_line(cli, wide, signed, line, words):
    cli.fails(line, *words)


def test_a_changed_message_gives_status_1(cli, signed):
    cli.fails(
        "verify --key pub.pem --signature sig pub.pem", "sig: the signature is wrong", status=1
    )


@pytest.mark.parametrize("r", [0, -1, eccop.CURVES[QUICK].n, 1 << 4000])
def test_a_signature_out_of_range_is_wrong(cli, alice, r):
    Path("sig").write_bytes(eccop.signature_to_der(eccop.Signature(r, 1)))
    cli.fails("verify --key pub.pem --signature sig message", "wrong", status=1)


def test_a_signature_that_is_too_long_has_no_raw_form():
    with pytest.raises(eccop.InputError, match="do not fit"):
        eccop.signature_to_raw(eccop.Signature(1 << 160, 1), eccop.CURVES[QUICK])


def test_a_signature_has_only_one_encoding(signed):
    data = Path("sig").read_bytes()
    for other in (data + b"\0", data + b"\n", b"\x30\x81" + data[1:]):
        with pytest.raises(eccop.InputError):
            eccop.signature_from_der(other)


def test_a_digest_in_hexadecimal_is_not_signed_as_text(cli, alice):
    printed = [openssl("dgst -sha256 message"), openssl("dgst -sha256 -r message"), b"ab" * 32]
    saved = [f"{'ab' * 32}  résumé.pdf\r\n".encode(encoding) for encoding in ("utf-8", "utf-16")]
    for text in printed + saved:
        Path("digest").write_bytes(text)
        cli.fails("sign --key key.pem --prehashed digest -o out", "hexadecimal text")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["hKoJNK74KgSAO/+NL3JTxurmO1w=\r\n", "Pay 10 euros to Bob.", "To be paid. " * 9]
)
def test_no_text_is_taken_for_a_digest(cli, signed, text, encoding):
    Path("digest").write_bytes(text.encode(encoding))
    cli.fails("sign --key key.pem --prehashed digest -o out", "text, not a digest")
    cli.fails("verify --key pub.pem --signature sig --prehashed digest", "text, not a digest")


def test_no_digest_is_taken_for_text():
    rng = random.Random(1)
    for start in (b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"):
        assert not any(kind_of_text(start + rng.randbytes(20 - len(start))) for _ in range(3000))


@pytest.mark.parametrize("form", ["der", "raw"])
def test_a_signature_in_text_is_named(cli, signed, form):
    data = Path("sig").read_bytes()
    for text, kind in ((openssl("base64", data), "Base64"), (data.hex(":").encode(), "hexadec")):
        Path("text").write_bytes(text)
        line = f"verify --key pub.pem --signature text --format {form} message"
        cli.fails(line, f"text: this is {kind}")
        assert "--format" not in cli(line, 2).err


def test_a_signature_without_ders_sign_byte_is_named(cli, alice):
    Path("sig").write_bytes(b"\x30\x2c\2\x14" + b"\x11" * 20 + b"\2\x14" + b"\x99" * 20)
    cli.fails("verify --key pub.pem --signature sig message", "s is negative", status=1)


@pytest.mark.parametrize(
    "line",
    [
        "verify --key bad --signature sig message",
        "derive --key key.pem --peer bad -o out",
        "encrypt --key bad message -o out",
        "pubkey bad -o out",
    ],
)
def test_a_key_off_the_curve_is_refused(cli, signed, line):
    eccop.save_key(replace(signed.public, point=flip(signed.point, -1)), "bad")
    cli.fails(line, "bad: the point is not on the curve")


def test_a_peer_on_another_curve_is_refused(cli, alice):
    openssl_key("brainpoolP160t1", "other", "other.pub")
    cli.fails("derive --key key.pem --peer other.pub -o out", "other.pub", "160t1", "160r1")


@pytest.mark.slow
def test_a_private_key_with_anothers_point_is_refused(cli, alice):
    eccop.save_key(replace(alice, d=alice.d ^ 1), "mixed")
    for line in (
        "pubkey mixed",
        "sign --key mixed message",
        "derive --key mixed --peer pub.pem",
        "decrypt --key mixed message",
    ):
        cli.fails(f"{line} -o out", "mixed: damaged key")


@pytest.mark.slow
def test_the_board_serves_the_next_request_after_each_refusal(board):
    key = key_from(QUICK, 99)
    signature = board.sign(key, b"text")
    refusals = {
        "point_off_curve": lambda: board.derive(key, replace(key.public, point=flip(key.point, 3))),
        "signature": lambda: board.verify(key.public, signature, b"test"),
        "too_wide": lambda: board.keygen(replace(key.curve, p=(1 << 607) - 1)),
        "curve_g": lambda: board.keygen(replace(key.curve, gy=1)),
    }
    for status, attempt in refusals.items():
        with pytest.raises(eccop.EccopError) as caught:
            attempt()
        assert caught.value.status == status
        assert board.verify(key.public, signature, b"text")


@pytest.mark.parametrize("line", [f"keygen --curve {QUICK}", "derive --key key.pem --peer pub.pem"])
def test_secrets_are_private_and_replace_no_file_unasked(cli, alice, line):
    cli(f"{line} -o new")
    cli.fails(f"{line} -o message", "message", "--force")
    cli(f"{line} -o message --force")
    assert {stat.S_IMODE(Path(name).stat().st_mode) for name in ("new", "message")} == {0o600}


def test_a_key_is_not_written_through_a_dangling_link(cli):
    Path("link").symlink_to("elsewhere")
    cli.fails(f"keygen --curve {QUICK} -o link", "exists")


def test_no_output_replaces_an_input_or_a_private_key(cli, alice):
    openssl("ec -in key.pem -outform DER -out key.der")
    cli.fails("pubkey key.pem -o ./key.pem", "replace an input")
    cli.fails("sign --key key.pem message -o message", "replace an input")
    cli.fails("sign --key key.pem message -o key.der", "replace a private key")
    for _ in range(2):
        cli("sign --key key.pem message -o sig")


@pytest.mark.parametrize(
    "line",
    [
        "pubkey pub.pem -o",
        "asm nop.s -o",
        "check nop.s --svg",
        "run nop.s --vcd",
        "synth --netlist",
        "bench --page",
    ],
)
def test_every_output_is_checked_alike_before_the_work(cli, alice, line):
    Path("nop.s").write_text("nop\n")
    Path("message").chmod(0o444)
    cli.fails(f"{line} key.pem", "key.pem: the output would replace a private key; pass --force")
    cli.fails(f"{line} message", "message: the file is read-only; pass --force")
    cli.fails(f"{line} nowhere/out --force", "nowhere/out: No such file")


def test_force_lifts_the_check(cli, alice):
    Path("nop.s").write_text("nop\n")
    cli("asm nop.s -o key.pem --force")
    assert Path("key.pem").read_text() == cli("asm nop.s").out


def test_pipes_carry_the_message_and_the_signature(alice):
    line = [*ECCOP, "sign", "--key", "key.pem", "-", "-o", "-"]
    Path("sig").write_bytes(subprocess.check_output(line, input=b"a message\n"))
    openssl("dgst -sha256 -verify pub.pem -signature sig message")


def test_dev_stdout_is_appended_to_and_not_replaced(alice):
    with Path("message").open("ab") as log:
        subprocess.run([*ECCOP, "pubkey", "pub.pem", "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("message").read_bytes() == b"a message\n" + Path("pub.pem").read_bytes()


def test_closed_standard_streams_give_no_traceback(cli, signed, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdin", None)
        patch.setattr("sys.stdout", None)
        cli("verify --key pub.pem --signature sig message")
        cli.fails("verify --key pub.pem --signature sig -", "standard input is closed")


def test_a_misspelt_protection_is_refused_at_once(sim):
    with pytest.raises(eccop.InputError, match="unknown protection 'hihg'"):
        sim.protection = "hihg"
    with pytest.raises(eccop.InputError, match="unknown protection 'hihg'"):
        eccop.connect(protection="hihg")


def test_a_closed_board_says_so():
    with eccop.connect() as board:
        pass
    with pytest.raises(eccop.BoardError, match="closed"):
        board.keygen(QUICK)


def test_a_full_disk_gets_one_line_and_a_closed_pipe_none(monkeypatch):
    def outcome(target):
        done = subprocess.run(
            [*ECCOP, "--version"], stdout=target, stderr=subprocess.PIPE, check=False
        )
        os.close(target)
        return done.returncode, done.stderr

    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    full = os.open("/dev/full", os.O_WRONLY)
    assert outcome(full) == (2, b"eccop: error: No space left on device\n")
    reader, writer = os.pipe()
    os.close(reader)
    assert outcome(writer) == (2, b"")


def test_an_output_without_room_is_named_and_not_left_behind(folder):
    Path("long.s").write_text("r2 = r3 * r4\n" * 100)
    done = subprocess.run(
        [*ECCOP, "asm", "long.s", "-o", "long.hex"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        stderr=subprocess.PIPE,
        check=False,
    )
    assert (done.returncode, done.stderr) == (2, b"eccop: error: long.hex: File too large\n")
    assert [path.name for path in folder.iterdir()] == ["long.s"]


@pytest.mark.parametrize(
    ("number", "status"),
    [(signal.SIGINT, -signal.SIGINT), (signal.SIGTERM, 143), (signal.SIGHUP, 129)],
)
@pytest.mark.slow
def test_an_interrupted_command_leaves_no_file_and_no_traceback(alice, folder, number, status):
    before = set(folder.iterdir())
    with subprocess.Popen(
        [*ECCOP, "encrypt", "--key", "pub.pem", "/dev/zero", "-o", "out"],
        stderr=subprocess.PIPE,
        # A shell's background job, as in CI, starts with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        await_output(process, folder)
        process.send_signal(number)
        assert process.wait(30) == status
        assert b"Traceback" not in process.stderr.read()
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize("signature", [b"", bytearray(40), None, (1, 2)])
def test_an_ecdsa_signature_of_another_type_is_refused(bulk, signature):
    with pytest.raises(eccop.InputError, match="an ECDSA signature is a Signature"):
        bulk.verify(key_from(QUICK, 2).public, signature, b"")
