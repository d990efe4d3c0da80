"""`on p448` and `mul448` in the assembler, the model and the checker."""

from eccop_asm import assemble, disassemble
from eccop_asm.check import Checker
from eccop_asm.check.picture import draw
from eccop_asm.model import Model
from eccop_isa.builds import Build

P = 2**448 - 2**224 - 1
WITH, WITHOUT = Build.parse("448-small+448"), Build.parse("448-small")
PROGRAM = assemble("""
    scratch r8..r9
    in r2, r3, r4
    modulus au1, r2
    on p448
        r5 = (r3 - r4) * (r3 + r4)
    end
""")


def run(build):
    model = Model(build)
    model.registers[2:5] = P, 3**280, P - 7
    for word in PROGRAM.words:
        model.push(word)
    return model


def test_a_formula_has_no_montgomery_factor():
    assert run(WITH).registers[5] == (3**560 - 49) % P


def test_the_word_disassembles_and_assembles_back():
    text = disassemble(PROGRAM.words)
    assert "mul448 r5, " in text
    assert assemble(text).words == PROGRAM.words


def test_a_build_without_the_unit_stops_there():
    assert run(WITHOUT).error.cause == "undefined"
    assert not Checker(PROGRAM, WITH).check().findings
    assert "undefined word" in Checker(PROGRAM, WITHOUT).check().findings[0].message


def test_the_picture_has_a_row_for_the_unit():
    clocks = range(200)
    picture = draw(Checker(PROGRAM, WITH).issues(PROGRAM.top, clocks), WITH, "", clocks)
    assert ">p448<" in picture
    assert "mul448 r5" in picture
