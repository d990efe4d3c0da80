"""Users' own programs, from Python and from `eccop run`."""

import json
from pathlib import Path

import pytest
from host_support import QUICK, as_toml, key_from

import eccop
from eccop.programs import PROGRAMS
from eccop_asm import assemble

P = (1 << 127) - 1
PRODUCT = "register m = r4, y = r5\nmodulus au1, m\nmodulus au2, m\ny = r2 * r3\n"
INVERSE = 'include "eccop.s"\nv = r2 * rr\ncall INVERT_P\nr3 = v * 1\n'
RUNAWAY = "repeat 4095\nrepeat 4095\nrepeat 4095\naddw r2, r2, r1\nnext\nnext\nnext\n"
UNDEFINED = 0x7F000000


def run(cli, source, options=""):
    Path("prog.s").write_text(source)
    outcome = cli(f"run prog.s --json {options}")
    result = json.loads(outcome.out)
    return [int(value, 16) for value in result["registers"].values()], result, outcome.err


def test_run_gives_the_montgomery_product(cli):
    registers, result, err = run(cli, PRODUCT, f"--set r2=0x1f --set R3=010 --set m={P} --stats")
    assert registers[5] == 31 * 10 * pow(2, -result["r_bits"], P) % P
    assert list(result["registers"]) == [f"r{number}" for number in range(64)]
    assert err == f"cycles: {result['cycles']}\n" != "cycles: 0\n"


@pytest.mark.slow
def test_words_run_like_their_source_at_their_origin(cli):
    _, result, _ = run(cli, "origin 100\nr3 = addw(r2, r2)\n", "--set r2=21")
    cli("asm prog.s -o prog.hex")
    assert json.loads(cli("run prog.hex --set r2=21 --json").out) == result
    assert "r3 = 0x2a\n" in cli("run prog.hex --set r2=21").out


def test_a_program_calls_the_library_on_a_curve(cli):
    registers, _, _ = run(cli, INVERSE, f"--curve {QUICK} --set r2=7")
    assert registers[3] == pow(7, -1, eccop.CURVES[QUICK].p)


@pytest.mark.parametrize(
    ("source", "options"),
    [(INVERSE, f"--curve {QUICK} --set r2=7"), ("r3 = random()\n", "--seed")],
    ids=["curve", "seed"],
)
@pytest.mark.slow
def test_the_models_trace_ends_with_the_boards_result(cli, source, options):
    registers, _, trace = run(cli, source, f"{options} --trace")
    assert registers[3] > 1 << 64
    assert trace.splitlines()[-2].endswith(f"r3 = {registers[3]:#x}")


@pytest.mark.slow
def test_a_program_that_overwrites_library_code_runs_only_if_it_does_not_need_it(cli, sim):
    more = "for k in 1..1040\naddw r4, r4, r1\nend\n"
    assert run(cli, more)[0][4] == 1040
    Path("prog.s").write_text(INVERSE + more)
    for words in ("prog.hex", "prog.bin"):
        cli(f"asm prog.s -o {words}")
    for name in ("prog.s", "prog.hex", "prog.bin"):
        cli.fails(f"run {name} --curve {QUICK}", "the call of 1028", "overwrites")
    with sim.core(QUICK) as core:
        core.load(assemble(INVERSE + more, include_dirs=[PROGRAMS]).words)
        with pytest.raises(eccop.InputError, match="overwrites"):
            core.call(0)


@pytest.mark.slow
def test_vcd_holds_the_rtls_signals(cli):
    run(cli, "r3 = addw(r2, r2)\n", "--set r2=0x5a5a5a --build 288-balanced --vcd out.vcd")
    text = Path("out.vcd").read_text()
    assert "$enddefinitions" in text
    assert f"{0x5A5A5A * 2:b} " in text


@pytest.mark.slow
def test_the_waveforms_are_kept_wherever_the_core_stops(cli):
    Path("prog.s").write_text("nop\ncall 900\n")
    outcome = cli("run prog.s --build 288-balanced --vcd out.vcd", status=2)
    assert "prog.s: the core stopped at address 900" in outcome.err
    assert "$enddefinitions" in Path("out.vcd").read_text()


@pytest.mark.parametrize("command", ["check prog.s --svg", "run prog.s --vcd"])
def test_no_output_replaces_the_curves_file_or_the_passwords(cli, command):
    Path("prog.s").write_text("nop\n")
    Path("curve.toml").write_text(as_toml(eccop.named_curve(QUICK)))
    Path("password").write_text("a phrase\n")
    for name in ("curve.toml", "password"):
        line = f"{command} {name} --curve-file curve.toml --passin file:password"
        cli.fails(line, "replace an input")


@pytest.mark.parametrize("command", ["check", "run"])
def test_the_source_and_the_curve_cannot_share_standard_input(cli, command):
    cli.fails(f"{command} - --curve-file -", "only one input can be standard input")


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (f"nop\nword {UNDEFINED}\n", "", ["prog.s:2:", "undefined word"]),
        (PRODUCT, "", ["prog.s:4:", "even modulus"]),
        ("r2 = r3 +\n", "", ["prog.s:1:"]),
        (RUNAWAY, "--timeout 1", ["prog.s: ", "stopped after 1 ms"]),
        ("nop\n", "--set r1=2", ["r1 cannot be set"]),
        ("nop\n", "--set q=2", ["no register 'q'"]),
        ("nop\n", "--set f0=2", ["f0 must be from 0 to 1"]),
        ("nop\n", "--set i0=4096", ["i0 must be from 0 to 4095"]),
        ("nop\n", "--set length=545", ["from 64 to 544"]),
        ("nop\n", "--set width=100", ["read-only"]),
        ("nop\n", "--set table[384]=1", ["no register 'table[384]'"]),
        ("nop\n", "--routine main", ["no routine 'main'"]),
        ("nop\n", "--trace-only q", ["no routine, register or other value 'q'"]),
        ("nop\n", "--unfold", ["--trace or --profile"]),
        ("nop\nr2 = plain(2**544)\n", "", ["prog.s:2:", "545 bits"]),
        ("nop\n", "--set r2=1f", ["r2=0x1f"]),
        ("nop\n", "--set r2=-1", ["at most 544 bits"]),
        ("nop\n", f"--set r2={1 << 544}", ["at most 544 bits"]),
        ("nop\n", "--vcd prog.s", ["replace an input"]),
        ("nop\n", "--vcd out --board qemu", ["only the sim board"]),
    ],
)
@pytest.mark.slow
def test_a_bad_program_or_option_gets_one_line(cli, source, options, words):
    Path("prog.s").write_text(source)
    cli.fails(f"run prog.s {options}", *words)


def test_a_program_can_be_loaded_called_read_and_continued(board):
    program = assemble(
        "routine twice\nr2 = addw(r2, r2)\nend\n"
        + "routine pad\n"
        + "nop\n" * 300
        + "r3 = r2\nend\n"
    )
    with board.core() as core:
        core.load(program.words, program.origin)
        core[2] = 5
        assert core.call(program.routines["twice"].address) == board.cycles > 0
        assert core[2] == 10
        core.run(assemble("addw r2, r2, r1").words)
        core.call(program.routines["pad"].address)
        assert core[3] == 11
        core.seed()
        core.run(assemble("random r4").words)
        assert core[4] > 1 << 64


@pytest.mark.slow
def test_an_integer_needs_nothing_from_the_host_in_any_format(cli, sim):
    source = "scratch r40..r44\nr2 = plain(2**255 - 19)\nr3 = plain(3**343)\n"
    wanted = [2**255 - 19, 3**343]
    assert run(cli, source)[0][2:4] == wanted
    cli("asm prog.s -o prog.bin")
    assert f"r3 = {wanted[1]:#x}\n" in cli("run prog.bin").out
    with sim.core() as core:
        core.run(assemble(source).words)
        assert [core[2], core[3]] == wanted


@pytest.mark.slow
def test_set_reaches_flags_counters_the_length_and_the_table(cli):
    source = (
        "flag pick_it = f3\ncounter count = i0\n"
        "r2 = table[count + 1]\nr3 = pick_it ? r63 : 0\nloop count\nr4 = addw(r4, 1)\nnext\n"
    )
    settings = "r63=9 pick_it=1 count=300 table[301]=0x77 length=100"
    options = "".join(f" --set {each}" for each in settings.split())
    registers, result, err = run(cli, source, f"{options} --trace")
    assert (registers[2:5], result["r_bits"]) == ([0x77, 9, 300], 102)
    assert "r2 = 0x77" in err
    assert "warning" not in err


def test_python_reaches_values_and_routines_by_name_and_disturbs_nothing(board):
    program = assemble("register sum = r5\ncounter i = i0\nroutine add\nsum = table[i] + r63\nend")
    with board.core(QUICK) as core:
        assert core["p"] == eccop.CURVES[QUICK].p
        assert core["order_bits"] == eccop.CURVES[QUICK].n.bit_length()
        with pytest.raises(eccop.InputError, match="load it and not its words"):
            core["sum"]
        core.load(program)
        core["R63"], core["i"], core["table[383]"], core["f15"], core["i11"] = 5, 383, 7, 1, 4095
        names = ("table[383]", "table[0]", "f15", "f14", "i11", "i")
        assert [core[name] for name in names] == [7, 0, 1, 0, 4095, 383]
        cycles = core.call("add")
        assert (core["sum"], core["i"], board.cycles) == (12, 383, cycles)


def test_the_profile_adds_up_to_the_boards_cycles(cli):
    source = INVERSE + "call twice\ncall twice\nroutine twice\ncall DOUBLE_POINT\nend\n"
    _, result, err = run(cli, source, f"--curve {QUICK} --set r2=7 --profile")
    shares = {each["name"]: each for each in result["profile"]["routines"]}
    assert {name: each["calls"] for name, each in shares.items()} == {
        "top level": 1,
        "INVERT_P": 1,
        "twice": 2,
        "DOUBLE_POINT": 2,
    }
    assert sum(each["own"] for each in shares.values()) == result["cycles"]
    assert shares["twice"]["cycles"] == shares["twice"]["own"] + shares["DOUBLE_POINT"]["cycles"]
    assert not err


def test_a_model_that_strays_from_the_board_is_reported(cli, monkeypatch):
    monkeypatch.setattr("eccop_asm.model.machine.modular_sum", lambda *_: 1)
    monkeypatch.setattr("eccop_asm.timeline._DRAIN", 20)
    registers, _, err = run(cli, "r3 = r2 + r2\n", "--set r2=4 --profile")
    assert registers[3] == 8
    assert "differ in r3" in err
    assert "the model counts" in err


def test_the_trace_of_a_stopped_program_leads_to_the_error(cli):
    Path("prog.s").write_text("r2 = addw(1, 1)\ncall f\nroutine f\nr3 = r2 * r2\nend\n")
    outcome = cli("run prog.s --trace", status=2)
    assert [line.split()[0] for line in outcome.out.splitlines()] == ["prog.s:1", "prog.s:2"]
    assert outcome.err.startswith("prog.s:4:")


def test_check_with_a_curve_predicts_the_cycles_of_run(cli):
    _, result, _ = run(cli, INVERSE.replace("r2 * rr", "gx"), f"--curve {QUICK}")
    report = json.loads(cli(f"check prog.s --curve {QUICK} --json").out)
    assert report["routines"]["top level"]["cycles"]["high"] == result["cycles"]
    assert "read before it is written" in cli("check prog.s", status=1).err
    cli.fails("check prog.s --curve X25519", "not a short Weierstrass curve")


def test_a_bug_in_the_command_is_not_taken_for_a_wrong_signature(cli, monkeypatch):
    monkeypatch.setattr("eccop.cli.assembly.load", lambda *_: 1 // 0)
    assert "Traceback" in cli("check prog.s", status=2).err


def test_a_runaway_is_stopped_and_can_be_read(sim):
    with sim.core() as core:
        core.load(assemble(RUNAWAY).words)
        with pytest.raises(eccop.ProgramError, match="stopped after"):
            core.call(0, timeout_ms=1)
        assert core[2] > 1000
    with pytest.raises(eccop.InputError, match="handed back"):
        core.call(0)


@pytest.mark.slow
def test_a_faulty_program_spoils_nothing(board):
    key = key_from(QUICK, 0xFACE)
    with board.core(QUICK) as core:
        core.load([UNDEFINED] * 2048, 1000)  # over the library
        with pytest.raises(eccop.ProgramError, match="undefined") as caught:
            core.call(1030)
        assert caught.value.address == 1030
        with pytest.raises(eccop.InputError, match="core is lent"):
            board.public_key(key)
    assert board.public_key(key) == key.public


def test_a_program_finds_nothing_of_the_operation_before(board):
    board.sign(key_from(QUICK, 0xFACE), b"text")
    with board.core() as core:
        assert core.registers == [0, 1] + [0] * 62
