"""The C library and the server's handlers with the engine, under ASan and UBSan."""

import random
import subprocess
from pathlib import Path

import pytest
from raw_board import body, frame, status_of

from eccop import koblitz
from eccop.koblitz.engine import _encode
from eccop.link.frames import Decoder
from eccop.link.messages import Reply
from eccop_sim.boards import SERVER
from eccop_sim.host import board_program
from eccop_sim.model import Model

pytestmark = pytest.mark.slow

DOMAIN = koblitz.DomainKey(0xD0 << 150 | 1)


def run(name, sources, data):
    program = board_program(name, sources, Model(koblitz.BUILD), sanitize=True)
    done = subprocess.run([program], input=data, capture_output=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, b""), done.stdout[-2000:]
    return done.stdout


def entries(count):
    key, messages = koblitz.issue(DOMAIN, "alice"), [bytes([i]) for i in range(count)]
    return b"".join(_encode(koblitz.Entry("alice", m, koblitz.sign(key, m))) for m in messages)


def test_the_librarys_unity_tests():
    source = Path(__file__).with_name("library_tests.c")
    assert b"8 Tests 0 Failures" in run("koblitz", [source], DOMAIN.public + entries(40))


def test_damaged_requests_each_get_a_reply():
    rng = random.Random(1)
    sound = {
        "koblitz_verify": [DOMAIN.public, entries(2)],
        "koblitz_multiply": [b"\5", koblitz.GENERATOR] * 3,
    }
    bodies = [body("hello", 0)]
    for tag in range(1, 150):
        name = rng.choice(list(sound))
        fields = list(sound[name])
        victim = rng.randrange(len(fields))
        size = rng.choice([0, 1, 21, 22, 43, 44, 127, 128, 129, 896])
        fields[victim] = (fields[victim][: rng.randrange(size + 1)] + rng.randbytes(size))[:size]
        bodies.append(body(name, tag, *fields))
    bodies.append(body("koblitz_verify", 150, *sound["koblitz_verify"]))
    output = run("server", SERVER, b"".join(map(frame, bodies)))
    replies = [Reply.parse(data) for data in Decoder().feed(output)]
    assert [reply.tag for reply in replies] == list(range(151))
    assert {"ok", "length", "point_encoding"} <= set(map(status_of, replies))
    assert replies[-1].payload == b"\0\2\0\0"
