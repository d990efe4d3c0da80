"""The server's answers to raw frames, on each simulated board."""

import random

import pytest
from full_run import FULL
from host_support import BOARDS, QUICK, SOC, flip, key_from
from raw_board import Raw, body, curve_fields, frame, status_of

from eccop.link import frames
from eccop_isa.protocol import COMMANDS, ENUMS, MAX_PAYLOAD, VERSION

KEY = key_from(QUICK, 0xD00D)
NONE, STANDARD = ENUMS["protection"]["none"], ENUMS["protection"]["standard"]
SHA256, HEDGED, DETERMINISTIC = ENUMS["hash"]["sha256"], *ENUMS["nonce"].values()


@pytest.fixture(scope="module", params=[*BOARDS, SOC])
def process(request):
    raw = Raw(request.param)
    yield raw
    raw.stream.close()


@pytest.fixture
def raw(process):
    assert process.ask("hello") == process.ask("curve", *curve_fields(KEY.curve)) == "ok"
    return process


@pytest.mark.parametrize("size", [0, 1, 249, 250, 253, 254, 255, 504, 508, MAX_PAYLOAD])
def test_the_clients_framing_matches_the_description(size):
    for data in (bytes(size), b"\xff" * size, random.Random(size).randbytes(size)):
        assert frames.encode(data) == frame(data)
        decoder = frames.Decoder()
        assert [got for byte in frame(data) for got in decoder.feed(bytes([byte]))] == [data]


def test_every_length_of_frame_goes_both_ways(raw):
    sizes = [*range(230, 270), *range(490, 515), MAX_PAYLOAD - 2]
    if raw.stream.name == "soc" and not FULL:
        sizes = sizes[-1:]  # all take it most of a minute
    raw.ask("seed", bytes(32))
    assert raw.ask("ecies_encrypt_start", NONE, KEY.point) == "ok"
    for size in sizes:
        assert raw.ask("ecies_encrypt", b"\xff" * size) == "ok"
        assert len(raw.reply.fields(COMMANDS["ecies_encrypt"])["data"]) == size


@pytest.mark.parametrize(
    "junk",
    [
        random.Random(0).randbytes(600),
        frame(body("goodbye", 99))[:-4],
        flip(frame(body("goodbye", 99)), 6),
        frame(body("goodbye", 99) + b"\1" * (MAX_PAYLOAD + 1)),
        frame(b"\1\2\3"),
        frame(body(0x80 | COMMANDS["goodbye"].code, 99)),
        bytes(50),
    ],
    ids=["noise", "cut", "damaged", "oversized", "no header", "a reply", "zeros"],
)
def test_junk_gets_no_reply_and_has_no_effect(raw, junk):
    assert raw.ask("validate", KEY.point, before=junk) == "ok"


def test_another_version_is_told_the_servers(raw):
    reply = raw.send(frame(body("hello", 7, version=VERSION + 1)))
    assert (reply.version, reply.tag, status_of(reply)) == (VERSION, 7, "protocol_version")


def test_a_malformed_request_is_refused(raw):
    assert raw.ask(0x7F) == "unknown_command"
    assert raw.ask("validate") == "request"
    assert raw.ask("validate", after=b"\xff\xff" + KEY.point) == "request"
    assert raw.ask("validate", KEY.point, after=b"\0") == "request"
    assert raw.ask("keygen", 3) == "request"
    assert raw.ask("validate", b"") == "point_encoding"
    assert raw.ask("public_key", NONE, KEY.scalar + b"\0") == "length"
    assert raw.ask("public_key", NONE, bytes(20)) == "private_key"
    assert raw.ask("validate", KEY.point) == "ok"


def test_only_hello_starts_a_session(raw):
    assert raw.ask("goodbye") == "ok"
    for command in COMMANDS.values():
        if command.needs != "nothing":
            assert raw.ask(command.name) == "no_session"


def test_ping_names_the_last_other_request(raw):
    tag = raw.reply.tag
    for _ in range(2):
        raw.ask("ping")
        assert raw.reply.fields(COMMANDS["ping"]) == {"last_tag": tag}


def test_whatever_needs_randomness_is_refused_until_this_client_seeds(raw):
    random_ones = [
        ("keygen", NONE),
        ("sign", NONE, SHA256, HEDGED, KEY.scalar, bytes(32)),
        ("sign", STANDARD, SHA256, DETERMINISTIC, KEY.scalar, bytes(32)),
        ("ecdh", STANDARD, KEY.scalar, KEY.point),
        ("ecies_encrypt_start", NONE, KEY.point),
        ("sts_start", NONE, b"a", KEY.scalar, b"b", KEY.point),
    ]
    assert raw.ask("seed", bytes(31)) == "argument"
    assert {raw.ask(*request) for request in random_ones} == {"entropy"}
    assert raw.ask("sign", NONE, SHA256, DETERMINISTIC, KEY.scalar, bytes(32)) == "ok"
    assert raw.ask("verify", KEY.point, bytes(32), raw.reply.payload[2:]) == "ok"
    assert raw.ask("seed", bytes(32)) == "ok"
    assert {raw.ask(*request) for request in random_ones} == {"ok"}
    assert raw.ask("hello") == raw.ask("curve", *curve_fields(KEY.curve)) == "ok"
    assert raw.ask("keygen", NONE) == "entropy"


def test_keys_follow_the_seed_unless_there_is_a_trng(raw):
    def key_after(seed):
        raw.ask("hello"), raw.ask("seed", seed), raw.ask("curve", *curve_fields(KEY.curve))
        assert raw.ask("keygen", NONE) == "ok"
        return raw.reply.payload

    first, again, other = (key_after(digit * 32) for digit in (b"1", b"1", b"2"))
    assert (first == again) == (raw.stream.name != "soc")
    assert other not in (first, again)


def test_a_refused_curve_leaves_none_selected(raw):
    allow_weak, p, *rest = curve_fields(KEY.curve)
    assert raw.ask("curve", allow_weak, b"\0" + p, *rest) == "length"
    assert raw.ask("validate", KEY.point) == "no_curve"
    wide = b"\1" * 129
    assert raw.ask("curve", 0, wide, wide, wide, b"\2" + wide, wide, b"\1") == "too_wide"


def test_a_curves_numbers_may_fill_the_width_but_not_pass_it(raw):
    raw.ask("hello")
    size = raw.reply.fields(COMMANDS["hello"])["width"] // 8
    full, over = b"\xff" * size, b"\1" + bytes(size)

    def ask(p=full, n=full, h=full):
        return raw.ask("curve", 0, p, p, p, b"no point", n, h)

    assert ask() == "curve_g"
    assert ask(p=over) == ask(n=over) == ask(h=over) == "too_wide"


def test_the_board_decrypts_nothing_before_the_tag_is_checked(raw):
    start = ("ecies_decrypt_start", NONE, KEY.scalar, KEY.point)
    assert [raw.ask(*start), raw.ask("ecies_decrypt", b"text")] == ["ok", "state"]
    assert [raw.ask(*start), raw.ask("ecies_encrypt", b"text")] == ["ok", "state"]
    assert [raw.ask(*start), raw.ask("ecies_encrypt_finish")] == ["ok", "state"]
    assert [raw.ask(*start), raw.ask("ecies_check", b"")] == ["ok", "tag"]
    assert raw.ask("ecies_decrypt", b"text") == "state"


def test_a_second_pass_over_other_bytes_is_noticed(raw):
    def result(*request):
        assert raw.ask(*request) == "ok"
        return raw.reply.payload[2:]

    result("seed", bytes(32))
    header = result("ecies_encrypt_start", NONE, KEY.point)
    cipher, tag = result("ecies_encrypt", b"text"), result("ecies_encrypt_finish")
    result("ecies_decrypt_start", NONE, KEY.scalar, header)
    result("ecies_authenticate", cipher), result("ecies_check", tag)
    result("ecies_decrypt", flip(cipher, 0))
    assert raw.ask("ecies_decrypt_finish") == "tag"


def test_an_open_program_holds_off_the_library_until_the_next_client(raw):
    assert raw.ask("program_get", 2) == "state"
    assert raw.ask("program_begin", 1) == "ok"
    assert raw.ask("validate", KEY.point) == raw.ask("seed", bytes(32)) == "state"
    assert raw.ask("hello") == raw.ask("curve", *curve_fields(KEY.curve)) == "ok"
    assert raw.ask("validate", KEY.point) == "ok"


@pytest.mark.slow
def test_an_ecies_job_goes_on_while_a_program_holds_the_mutex(raw):
    def beside_a_program(command, *fields):
        assert raw.ask("program_begin", 0) == raw.ask(command, *fields) == "ok"
        result = raw.reply.payload[2:]
        assert raw.ask("abort", ENUMS["job"]["program"]) == "ok"
        return result

    plain = bytes(range(128))
    assert raw.ask("seed", bytes(32)) == raw.ask("ecies_encrypt_start", NONE, KEY.point) == "ok"
    header = raw.reply.payload[2:]
    hidden = beside_a_program("ecies_encrypt", plain)
    tag = beside_a_program("ecies_encrypt_finish")
    assert raw.ask("ecies_decrypt_start", NONE, KEY.scalar, header) == "ok"
    beside_a_program("ecies_authenticate", hidden)
    beside_a_program("ecies_check", tag)
    assert beside_a_program("ecies_decrypt", hidden) == plain
    beside_a_program("ecies_decrypt_finish")


def test_the_next_client_finds_no_job_open(raw):
    assert raw.ask("ecies_decrypt_start", NONE, KEY.scalar, KEY.point) == "ok"
    assert [raw.ask("hello"), raw.ask("ecies_authenticate", b"")] == ["ok", "state"]
