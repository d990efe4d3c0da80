"""`check` passes sound programs and catches planted faults."""

from xml.etree import ElementTree

import pytest
from asm_support import BUILD

from eccop_asm import assemble, formats, limits
from eccop_asm.check import Checker
from eccop_asm.check.picture import draw

NAMES = "register k = r2, p = r3, x = r4\ncounter n = i0\nscratch r40..r47, f14..f15\n"


def findings(source, **options):
    report = Checker(assemble(NAMES + source, "prog.s"), BUILD, **options).check()
    return [f"{each.location.line - 3}: {each.message}" for each in report.findings]


# Each program is sound, and is not once the one text is replaced by the other.
@pytest.mark.parametrize(
    ("source", "sound", "planted", "finding"),
    [
        (
            "in n\nassume n = 3\nloop n\nnext",
            "in n",
            "secret n",
            "3: loop count depends on secret 'n'",
        ),
        (
            "in n\nassume n = 3\ni1 = n + 1\nput i1, r1",
            "in n",
            "secret n",
            "4: table address depends",
        ),
        ("in n\nassume n = 3\nx = table[n]", "in n", "secret n", "3: table address depends"),
        ("in n\nassume n = 3\nf0 = bit(1, n)", "in n", "secret n", "3: bit position depends"),
        (
            "in n\nassume n = 99\nlength n",
            "in n",
            "secret n",
            "3: operand length, and so the cycle",
        ),
        (
            "in n\nassume n = 3\nnop",
            "assume n = 3",
            "",
            "the counter 'n' is an input, so it needs a value",
        ),
        (
            "secret p\nassume odd p\nmodulus au2, p\nmulm au2, x, r1, r1",
            "assume odd p",
            "",
            "4: whether the core stops here depends on secret 'p'",
        ),
        (
            "in p\nm = random()\nx = mullo(addw(addw(m, m), 1), p)\nload x, m\nmontmul r1, r1",
            "addw(m, m)",
            "m",
            "depends on a random value",
        ),
        (
            "secret k\nx = bit(k, 0) ? k : addw(k, 1)\nmodulus au1, x\nx = 1 * 1",
            "k, 0",
            "k, 1",
            "4: whether the core stops",
        ),
        (
            "in k\nput 9, k\nx = table[9]\nmodulus au1, x\nx = 1 * 1",
            "in k",
            "secret k",
            "5: whether the core stops",
        ),
        (
            "reset\nmodulus au1, r1\nmontmul r1, r1",
            "au1",
            "au2",
            "3: the core stops here, because AU1's modulus",
        ),
        ("in k, p\nx = k * p", "k, p", "k", "2: 'p' (r3) is read before it is written"),
        ("f1 = 1\nx = f1 ? 0 : 1", "f1 = 1", "f2 = 1", "2: f1 is read before"),
        ("f0 = 0\nf1 = 0\nx = pick(0, 2, 0)", "f1 = 0", "", "3: f1 is read before"),
        ("n = 1\nloop n\nnext", "n = 1", "", "2: 'n' (i0) is read before"),
        ("add r1, r1\nnop | add z1, r1", "\nnop", "", "1: z1 is read before"),
        (
            "assume n = 1..9\nloop n\nx = 1\nnext\np = x",
            "1..9",
            "0..9",
            "5: 'x' (r4) is read before",
        ),
        ("assume n = 0..380\nput n + 3, r1", "380", "381", "2: the core stops here: table entry"),
        (
            "repeat 1\n" * 7 + "nop\n" + "next\n" * 7,
            "nop",
            "repeat 1\nnext",
            "8: the core stops here: calls and loops",
        ),
        ("repeat 2\nnext", "next", "nop", "the core stops here: return or next"),
        ("length 288", "288", "289", "1: the core stops here: operand length"),
        ("nop", "nop", "word 0x70000000", "1: the core stops here: undefined word"),
        ("wipe r9\nseed r1\nx = random()", "seed r1", "", "3: 'random' follows a 'wipe'"),
        ("call 2\nreturn\nnop", "call 2", "call 70", "1: execution goes on at address 70"),
        (
            "in k, r47\nx = (k + k) + (k + 1)\nbarrier\nx = r47",
            "r47",
            "r40",
            "4: r40 is read, but it is in the scratch pool, and holds a temporary from prog.s:5:",
        ),
        (
            "in k\nout r47\nr47 = k\ncall f\nroutine f\nx = (k + k) + (k + 1)\nend",
            "r47",
            "r40",
            "'r40' is an output, but it is in the scratch pool",
        ),
        (
            "in k\nclobbers x\nf15 = k == 1\nbarrier\nx = k == 0 ? 1 : k\nbarrier\nx = f15 ? 1 : x",
            "f15",
            "f14",
            "7: f14 is read, but it is in the scratch pool",
        ),
        (
            "routine g\nscratch r10\nnop\nend\nroutine f\nclobbers x\nr40 = 1\nend",
            "r40",
            "r10",
            "7: r10 is changed",
        ),
        (
            "clobbers x, r10\ncall g\nroutine g\nscratch r10\nx = (1 + 1) + (1 + 1)\nend",
            "x, r10",
            "x",
            "5: r10 is changed",
        ),
        ("out x\nx = 1", "x = 1", "p = 1", "the output 'x' is never written"),
        ("out x\nclobbers k\nk = 1\nx = k", "\nk = 1", "\nk, p = 1, 0", "3: 'p' (r3) is changed"),
    ],
)
def test_a_planted_fault_is_caught(source, sound, planted, finding):
    assert findings(source) == []
    assert any(finding in found for found in findings(source.replace(sound, planted)))


def test_routines_are_checked_alone_if_described_and_else_where_they_are_called():
    source = """export routine entry
            call power
        end
        routine power
            in x
            call square
        end
        routine square
            x = x * x
        end
        routine unused
            x = k
        end"""
    report = Checker(assemble(NAMES + source), BUILD).check()
    assert [(each.name, each.depth) for each in report.results] == [("entry", 3), ("power", 2)]
    assert (report.findings, report.unreached) == ([], ["unused"])


def test_a_routine_that_only_calls_another_keeps_its_own_assumptions():
    source = """routine short
            assume i[0] = 3
            call fill
        end
        routine fill
            in n
            assume n = 384
            put n, r1
        end"""
    report = Checker(assemble(NAMES + source), BUILD).check()
    assert {each.name: not each.findings for each in report.results} == {
        "short": True,
        "fill": False,
    }


def test_a_call_into_a_library_is_followed():
    library = assemble("origin 1024\nregister v = r9\nroutine square\nv = v * v\nend", "lib.s")
    assert findings("r9 = 1\ncall 1024", libraries=[library]) == []
    assert "'v' (r9) is read before" in findings("call 1024", libraries=[library])[0]


def test_the_word_at_address_0_is_described_by_its_own_routines_names():
    first = "routine first\nregister mine = r9\nx = mine\nend\n"
    caller = "export routine caller\nregister other = r9\ncall first\nnop\nend"
    assert findings(first + caller) == ["3: 'mine' (r9) is read before it is written"]


LIBRARY = (
    "origin 1024\nroutine entry\ncall used\nend\nroutine spare\nnop\nend\nroutine used\nnop\nend"
)


def filled(words):
    return f"for n in 1..{words}\nword 1\nend\n"


@pytest.mark.parametrize(
    ("source", "lost"),
    [
        ("call 1024\n" + filled(1022), None),
        ("call 1024\n" + filled(1023), 1024),  # by the `return` that follows it
        ("call 1024\n" + filled(1022) + "return", None),
        ("call 1024\n" + filled(1100), 1024),
        ("call f\n" + filled(1100) + "routine f\ncall 1024\nend", 1024),
        ("origin 1026\ncall 1024", None),
        ("origin 1026\ncall 1024\nnop", 1028),
        (filled(1100), None),
        ("call f\n" + filled(1022) + "routine f\nnop\nend", None),
        (filled(1100) + "routine unused\ncall 1024\nend", None),
    ],
)
def test_a_program_may_overwrite_only_the_library_words_that_it_does_not_need(
    source, lost, tmp_path
):
    library, program = assemble(LIBRARY), assemble(source)
    (tmp_path / "w.hex").write_text(formats.to_hex(program))
    for each in (program, formats.read_hex(tmp_path / "w.hex")):
        found = Checker(each, BUILD, [library] * each.calls_outside).check().findings
        assert [f"word at address {lost}," in one.message for one in found] == [True] * bool(lost)


def test_a_library_call_is_not_mistaken_for_one_of_a_routine_that_has_its_address():
    program = assemble("call 1024\n" + filled(1022) + "routine f\nnop\nend")
    assert "overwrites" in Checker(program, BUILD, [assemble(LIBRARY)]).check().findings[0].message


def test_cycles_are_given_for_both_ends_of_a_range_or_for_the_callers_value():
    program = assemble(NAMES + "in x\nassume n = 10..20, length = 256\nloop n\nx = x * x\nnext")
    low, high = Checker(program, BUILD).check().results[0].cycles
    assert high - low == 10 * 28
    assert Checker(program, BUILD, assumed={"n": 20}).check().results[0].cycles == (high, high)


def test_a_runaway_is_reported(monkeypatch):
    monkeypatch.setattr(limits, "CHECKED_WORDS", 1000)
    assert "still running after 1000 words" in findings("repeat 99\nrepeat 99\nnext\nnext")[0]


def test_picture_has_each_product_in_its_aus_row_and_keeps_names_as_text():
    name = "<script>&\x01.s"
    program = assemble("mulm au1, r2, r1, r1\nmulm au2, r3, r1, r1\nmulm au1, r4, r2, r3", name)
    clocks = range(200)
    svg = draw(Checker(program, BUILD).issues(program.top, clocks), BUILD, name, clocks)
    root = ElementTree.fromstring(svg)
    first, second, third = (box.attrib for box in root.findall("{*}g/{*}rect[@class='product']"))
    assert first["y"] == third["y"] != second["y"]
    assert int(first["x"]) < int(second["x"]) < int(first["x"]) + int(first["width"])
    assert int(third["x"]) > int(second["x"]) + int(second["width"])
    assert root.find(".//{*}script") is None
