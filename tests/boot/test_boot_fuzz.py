"""The image parser under ASan and UBSan, against a second reading of the format.

The signatures' arithmetic is left out, so what is compared is the digest and the signature that
the parser would have verified. ECCOP_FUZZ_SEEDS=N runs N seeds in place of one.
"""

import os
import random
import struct
from collections import Counter

import pytest
from boot_support import (
    PROTECTED,
    SCHEMES,
    UNPROTECTED,
    Loader,
    area,
    joined,
    signed,
    split,
    tlvs_of,
)
from ecdsa.der import UnexpectedDER
from ecdsa.util import sigdecode_der, sigencode_der

from eccop_sim.tree import FIRMWARE

pytestmark = pytest.mark.slow

ROUNDS = 2500
TYPES = [0, 1, 2, 3, 0x10, 0x11, 0x12, 0x13, 0x20, 0x22, 0x24, 0x25, 0x32, 0x40, 0x50, 0x60, 0x74]
TYPES += [0x9F, 0xA0, 0x110, 0x150, 0xFFFF]
SIZES = [0, 1, 2, 3, 4, 5, 31, 32, 33, 48, 64, 72, 104, 105, 1023, 1024, 1025, 2049]


def require(condition):
    if not condition:
        raise ValueError


def raw_signature(scheme, value):
    require(len(value) <= 104)
    if not scheme.is_ecdsa:
        return value
    require(len(value) >= 2 and not any(value[2 + value[1] :]))
    numbers = sigdecode_der(value[: 2 + value[1]], None)
    return b"".join(number.to_bytes(scheme.key.curve.baselen) for number in numbers)


def expected(scheme, image):
    """What the parser must make of an image. It must refuse one for which this raises an error."""
    magic, start, protected_size, size, flags, *version = struct.unpack_from("<I4xHHIIBBHI", image)
    require(magic == 0x96F3B83D and start >= 32 and flags == 0)
    body, tlvs = split(image)
    result = {"payload": [start, size], "version": "{}.{}.{}+{}".format(*version)}
    if protected_size:
        protected = tlvs_of(body[start + size :], PROTECTED)
        require(len(area(PROTECTED, protected)) == protected_size)
        for kind, value in protected:
            if kind != 0x60 and kind < 0xA0:
                require(kind == 0x50 and "counter" not in result)
                [result["counter"]] = struct.unpack("<I", value)
    require(len(tlvs) == 3 and (scheme.hash_tlv, scheme.digest(body)) in tlvs)
    require({(1, scheme.digest(scheme.public_der)), (2, scheme.public_der)} & set(tlvs))
    [signature] = [value for kind, value in tlvs if kind == scheme.signature_tlv]
    result["signature"] = raw_signature(scheme, signature).hex()
    result["read"] = len(body + area(UNPROTECTED, tlvs))
    return result | {"digest": scheme.digest(body).hex(), "status": "ok", "cycles": 0}


def samples(rng, scheme):
    order = scheme.key.curve.order
    for options in ("", "--public-key-format full", "-s 3 -H 45 --boot-record app"):
        der = sigencode_der(rng.randrange(order), rng.randrange(order), order)
        signature = der if scheme.is_ecdsa else rng.randbytes(64)
        yield signed(scheme, options, rng.randbytes(rng.choice([0, 9, 1100])), signature)


def damage_tlvs(rng, tlvs):
    tlvs = [*tlvs, (rng.choice(TYPES), rng.randbytes(rng.choice([4, *SIZES])))]
    kind, value = rng.choice(tlvs)
    others = [item for item in tlvs[:-1] if item != (kind, value)]
    size = rng.choice([*SIZES, *[max(len(value) + rng.choice([-1, 1]), 0)] * 9])
    change = rng.choice(
        [
            [],
            [(kind, value)],
            [(kind, value)] * 2,
            [(rng.choice(TYPES), value)],
            [(kind, value.ljust(size, b"\0")[:size])],
        ]
    )
    return rng.sample(others + change, len(others + change))


def damage_bytes(rng, data, places):
    """Overwrites a byte, or a number of two or four, at one of the places or anywhere."""
    at, width = rng.choice([*places, rng.randrange(len(data))]), rng.choice([1, 2, 2, 4])
    near = int.from_bytes(data[at : at + width], "little") + rng.randint(-8, 8)
    number = rng.choice([near, near, rng.randint(-40, 8), rng.choice(SIZES), rng.getrandbits(32)])
    return data[:at] + (number % 256**width).to_bytes(width, "little") + data[at + width :]


def tags(data, at):
    """Where the area at `at` has its types and sizes, and each value its first bytes."""
    places, at = [at, at + 2], at + 4
    while at < len(data):
        places += range(at, at + 8, 1 if data[at] == 0x22 else 2)
        at += 4 + int.from_bytes(data[at + 2 : at + 4], "little")
    return places


def mutant(rng, scheme, image):
    """Damage in the signed part gets a right hash, or it would all be refused for that alone."""
    body, tlvs = split(image)
    start, protected_size, size = struct.unpack_from("<HHI", body, 8)
    end = start + size
    if rng.random() < 0.3:
        own = tlvs_of(body[end:], PROTECTED) if protected_size else []
        protected = area(PROTECTED, damage_tlvs(rng, own))
        body = body[:10] + struct.pack("<H", len(protected)) + body[12:end] + protected
    if rng.random() < 0.3:
        body = damage_bytes(rng, body, [*range(0, 32, 2), *tags(body, end)])
    image = joined(scheme, body, tlvs)
    if rng.random() < 0.3:
        image = body + area(UNPROTECTED, damage_tlvs(rng, tlvs_of(image[len(body) :], UNPROTECTED)))
    if rng.random() < 0.3:
        image = damage_bytes(rng, image, tags(image, len(body)))
    if rng.random() < 0.05:
        return image[: rng.randrange(len(image))]
    return image + rng.choice([b"", bytes(8), b"\xff" * 8])


def fuzz(load, scheme, seed):
    """Gives how often each status came."""
    rng = random.Random(f"{scheme.index} {seed}")
    images, statuses = list(samples(rng, scheme)), Counter()
    for _ in range(ROUNDS):
        image = mutant(rng, scheme, rng.choice(images))
        slot = rng.choice([len(image)] * 6 + [2**32 - 1] * 3 + [rng.randrange(len(image) + 1)])
        copy = rng.choice([None, None, None, 1100, 1100, 9])
        level = rng.choice(["none", "high"])
        result = load(scheme, image, level, slot=slot, copy=copy, parser_only=True)
        try:
            wanted = expected(scheme, image[:slot])
            if copy is not None:
                start, size = wanted["payload"]
                require(size <= copy)
                wanted["copy"] = image[start : start + size].hex()
        except (ValueError, OverflowError, struct.error, UnexpectedDER):
            assert result["status"].startswith(("image_", "signature")), f"took {image.hex()}"
        else:
            assert result == wanted, f"misread {image.hex()}"
        statuses[result["status"]] += 1
    return statuses


@pytest.mark.parametrize("seed", range(int(os.environ.get("ECCOP_FUZZ_SEEDS", "1"))))
@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_the_parser_takes_exactly_the_well_formed_images(load, scheme, seed):
    statuses = fuzz(load, scheme, seed)
    refusals = [f"image_{cause}" for cause in ("format", "unsupported", "size", "key", "hash")]
    assert min(statuses[name] for name in ["ok", *refusals]) >= 10, statuses


# Conditions of the parser, each with what gives it away once it always holds.
FAULTS = {
    "tlv.size <= sizeof claim->signature": "stack-buffer-overflow",
    "size <= slot->copy_size": "heap-buffer-overflow",
    "size <= slot->size - reader->at": "past the slot",
    "TAG_SIZE + left == size": "took",
    "(role & ~seen) != 0": "took",
    "tlv.size == sizeof(uint32_t)": "took",
    "!image->has_security_counter": "took",
    "load_little_endian(&header[AT_FLAGS]) == 0": "took",
    "memcmp(reader->block, claim->digest, tlv.size) == 0": "took",
}


@pytest.fixture(scope="module")
def planted_parser(tmp_path_factory):
    """A copy of the parser, without the condition that the variable PLANTED names."""
    text = (FIRMWARE / "ecc" / "boot_image.c").read_text()
    for condition in FAULTS:
        assert text.count(condition) == 1
        text = text.replace(
            condition, f'(!strcmp(getenv("PLANTED"), "{condition}") || {condition})'
        )
    text = text.replace('"boot_image.h"', '"ecc/boot_image.h"\n#include <stdlib.h>')
    text = text.replace('"../driver/', '"driver/')
    source = tmp_path_factory.mktemp("planted") / "planted.c"
    source.write_text(text.replace("eccop_boot_read", "__wrap_eccop_boot_read"))
    return source


@pytest.mark.parametrize("condition", FAULTS)
def test_the_fuzz_finds_a_planted_fault(planted_parser, condition, monkeypatch, capfd):
    monkeypatch.setenv("PLANTED", condition)
    load = Loader(planted_parser)
    with load.process, pytest.raises(AssertionError) as failure:
        fuzz(load, SCHEMES["p256"], 0)
    assert FAULTS[condition] in f"{failure.value} {capfd.readouterr().err}"
