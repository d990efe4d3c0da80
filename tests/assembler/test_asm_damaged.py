"""Damaged or outsized input gets a one-line error, and never a traceback or a hang."""

import contextlib
import random
import re

import pytest
from asm_support import BUILD

from eccop_asm import AsmError, assemble, assemble_file, formats, limits
from eccop_asm.check import Checker

SAMPLE = """\
origin 16
register x = r2, y = r3, k = r[2 + 2]
flag f = f0
counter n = i0
const W = 1 << 2, TOP = W > 2 ? W - 1 : 0
scratch r40..r47, f14..f15
tune 192
macro mix result, v, unit
    on unit
        t = (v + y) * -v
    end
    result, y = f ^ (t <= y) ? t : 1, addw(t, random())
end
in x, y, r4..r5
secret k
assume n = 0..3, length = 256
assume odd k
f = !bit(k, y, n + 1)
call step
export routine step
    in x, y, f
    out x
    clobbers y, n
    loop n
        for e in TOP..0 step -3
            if e
                mix x, pick(n + e, 1, x), au2
            else
                table[n] = mulhi(x, table[2])
            end
        end
        n = length - n
    next
    barrier
    load k, m | montmul x, z1
    word 0x1234, W
    repeat 2
        set n, n + 1
    next
end
"""
PIECES = re.findall(r"\w+|\S|\n", SAMPLE)
STRANGE = ["\0", "é", '"', '""', "9" * 5000, "-1", "1 << 99", "1 << -1", "r99", "zero", "include"]


def damaged(rng):
    pieces = re.findall(r"\w+|\s+|\.\.|<<|<=|\S", SAMPLE)
    for _ in range(rng.randrange(1, 3)):
        at = rng.choice([i for i, piece in enumerate(pieces) if piece.strip()])
        alike = [each for each in PIECES if each[0].isalnum() == pieces[at][0].isalnum()]
        pieces[at] = rng.choice(["", rng.choice(STRANGE), pieces[at] * 2, *rng.sample(alike, 5)])
    lines = "".join(pieces).split("\n")
    if rng.random() < 0.3:
        lines.insert(rng.randrange(len(lines)), lines.pop(rng.randrange(len(lines))))
    return "\n".join(lines)


@contextlib.contextmanager
def one_line_errors(name, lines):
    try:
        yield
    except AsmError as error:
        assert error.location.file == name and error.location.line <= lines
        assert str(error).isprintable() and len(error.message) < 250


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_source_assembles_or_gets_one_line(seed):
    rng, survived = random.Random(seed), 0
    for _ in range(500):
        source = damaged(rng)
        with one_line_errors("prog.s", source.count("\n") + 1):
            program = assemble(source, "prog.s")
            Checker(program, BUILD).check()
            formats.to_c_header(program, "p")
            survived += 1
    assert 5 < survived < 250


@pytest.mark.parametrize("suffix", [".s", ".hex", ".bin"])
def test_damaged_bytes_load_or_get_one_line(tmp_path, suffix, monkeypatch):
    monkeypatch.setattr(limits, "CHECKED_WORDS", 10_000)
    rng, path, program = random.Random(suffix), tmp_path / f"prog{suffix}", assemble(SAMPLE)
    sound = SAMPLE.encode() if suffix == ".s" else formats.render(program, suffix[1:], "")
    for _ in range(300):
        data = bytearray(sound[: rng.choice([None, rng.randrange(len(sound))])])
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(data) + 1)
            data[at : at + 1] = rng.randbytes(rng.randrange(3))
        path.write_bytes(data)
        with one_line_errors(str(path), len(data) + 1):
            Checker(formats.load_program(path), BUILD).check()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("macro m\nm\nend\nm", "nest over 64 deep"),
        ("if 1\n" * 5000 + "end\n" * 5000, "nest over 64 deep"),
        ("word " + "(" * 5000, "nests over 64 deep"),
        ("word " + "-" * 5000 + "1", "nests over 64 deep"),
        ("word " + "1 ? 1 : " * 5000 + "1", "nests over 64 deep"),
        ("word 1" + " + 1" * 5000, "over 200 terms"),
        ("macro m v\nm v + v\nend\nm 1", "over 200 terms"),
        ("macro m n\nif n\nm n - 1\nm n - 1\nend\nend\nm 30", "expands to over 500000 tokens"),
        ("for k in 0..1 << 99\nend", "expands to over 500000 tokens"),
        ("for k in 0..1 << 99\nscratch r2..r63\nend", "expands to over 500000 tokens"),
        ("const A = 1 << (1 << 99)", "over 2048 bits"),
        ("const A = 0x" + "f" * 600, "over 2048 bits"),
        (";" * (limits.FILE_BYTES + 1), "over the limit"),
    ],
    ids=lambda text: text[:24],
)
def test_input_past_a_limit_is_refused(source, cause):
    with pytest.raises(AsmError, match=cause):
        assemble(source)


def test_the_deepest_expression_in_the_deepest_block_assembles():
    depth = limits.NESTING
    formula = "r2 = " + "addw(" * (depth - 1) + "r2" + " + r3" * 35 + ", 1)" * (depth - 1)
    macros = "".join(f"macro m{n}\nm{n + 1}\nend\n" for n in range(1, depth))
    assert len(assemble(f"{macros}macro m{depth}\n{formula}\nend\nm1").words) == depth - 1 + 35


def test_an_include_cycle_is_named_where_it_closes(tmp_path):
    (tmp_path / "a.s").write_text('include "b.s"')
    (tmp_path / "b.s").write_text(f'nop\ninclude "../{tmp_path.name}/a.s"')
    with pytest.raises(AsmError, match=r"b\.s:2:9: error: .* includes itself"):
        assemble_file(tmp_path / "a.s")


@pytest.mark.parametrize("name", [".", "", "a\0b", "x" * 5000], ids=range(4))
def test_an_include_that_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(AsmError, match="cannot find"):
        assemble(f'include "{name}"', str(tmp_path / "a.s"))
