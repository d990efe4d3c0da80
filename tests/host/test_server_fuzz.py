"""The frame and command parsers, with the library and the RTL behind them, under ASan and UBSan.

ECCOP_FUZZ_SEEDS=N runs N seeds in place of one.
"""

import os
import random
import subprocess

import pytest
from host_support import QUICK, key_from
from raw_board import body, curve_fields, frame, status_of, stuff

from eccop.link.frames import Decoder
from eccop.link.messages import Reply
from eccop_isa.protocol import COMMANDS, ENUMS, MAX_PAYLOAD, REPLY_FLAG
from eccop_sim.boards import SERVER
from eccop_sim.host import board_program
from eccop_sim.model import Model

ROUNDS = 2000
# The share of requests with no damaged field. They keep the core busy.
WHOLE = 0.1
LENGTHS = [0, 1, 63, 64, 65, 127, 128, 129, 255, 256, 257, 1024, 1028, MAX_PAYLOAD - 8]


class Requests:
    """Sound requests, with fields and bytes damaged at random."""

    def __init__(self, rng):
        self.rng, self.key = rng, key_from(QUICK, 0xF022)
        point, scalar = self.key.point, self.key.scalar
        self.sound = {
            **dict(zip(COMMANDS["curve"].request, curve_fields(self.key.curve, 1), strict=True)),
            **dict.fromkeys(("public_key", "peer", "peer_key", "header"), point),
            "private_key": scalar,
            "signature": scalar * 2,
            "id": b"a",
            "peer_id": b"b",
            "message": b"\1\1b" + point,
            "words": bytes.fromhex("74020101"),
        }

    def field(self, name, kind, damaged):
        rng = self.rng
        if kind == "u16":  # an address, or a timeout that must stay short
            return bytes([rng.randrange(32) if name == "address" else 0, rng.randrange(2)])
        if kind != "bytes":
            values = list(ENUMS[kind].values()) if kind in ENUMS else range(64)
            return bytes([rng.randrange(256) if damaged else rng.choice(values)])
        value = self.sound.get(name, bytes(range(32)))
        if damaged and rng.random() < 0.3:
            value = value[:1] + rng.randbytes(rng.choice(LENGTHS))  # it starts well
        elif damaged:
            size = rng.choice([*LENGTHS, *[len(value) + rng.choice([-1, 0, 1])] * 6])
            value = rng.choice(
                [rng.randbytes(size), bytes(size), value.ljust(size, b"\xff")[:size]]
            )
        return len(value).to_bytes(2) + value

    def damaged(self, tag):
        rng = self.rng
        command = rng.choice([c for c in COMMANDS.values() if c.name not in ("hello", "goodbye")])
        victim = rng.choice([*command.request] or [None]) if rng.random() > WHOLE else None
        fields = (self.field(name, kind, name == victim) for name, kind in command.request.items())
        data = body(command.code, tag) + b"".join(fields)
        return rng.choice([*[data] * 8, data[: rng.randrange(6, len(data) + 1)], data + b"\0"])

    def junk(self):
        rng = self.rng
        noise = rng.randbytes(rng.choice([*LENGTHS, 3 * MAX_PAYLOAD]))
        cut = frame(body("goodbye", 0) + noise)[: -rng.randrange(2, 9)]
        return rng.choice([noise, noise.replace(b"\0", b"\xff"), stuff(noise), cut])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("ECCOP_FUZZ_SEEDS", "1"))))
def test_each_sound_frame_gets_one_reply_and_no_memory_is_misused(seed):
    rng = random.Random(seed)
    requests = Requests(rng)
    start = [body("hello", 0), body("seed", 0, bytes(32))]
    start.append(body("curve", 0, *curve_fields(requests.key.curve)))
    bodies = list(start)
    for tag in range(1, ROUNDS):
        bodies.append(requests.damaged(tag))
        # Back to the state in which most commands get past the dispatcher.
        if bodies[-1][1] == COMMANDS["curve"].code:
            bodies.append(start[-1])
        if tag % 25 == 0:
            bodies += [body("abort", tag, ENUMS["job"]["program"]), start[-1]]
    bodies += [body(code, code) for code in range(256)]
    bodies += [*start, body("public_key", 0, 0, requests.key.scalar)]
    stream = b"".join(
        frame(data) + (requests.junk() if rng.random() < 0.2 else b"") for data in bodies
    )

    program = board_program("server", SERVER, Model.of("288-balanced"), sanitize=True)
    done = subprocess.run([program], input=stream, capture_output=True, timeout=600, check=False)
    assert (done.returncode, done.stderr.decode()) == (0, "")

    replies = [Reply.parse(data) for data in Decoder().feed(done.stdout)]
    answerable = [d for d in bodies if len(d) <= 6 + MAX_PAYLOAD and d[1] < REPLY_FLAG]
    assert [(r.code, r.tag) for r in replies] == [
        (d[1], int.from_bytes(d[2:6])) for d in answerable
    ]
    assert replies[-1].payload[2:] == requests.key.point
    assert len({status_of(reply) for reply in replies}) >= 15
