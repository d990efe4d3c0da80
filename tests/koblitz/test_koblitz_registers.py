"""The engine behind the AXI port: its FIFOs, its interrupt, and stops, at several clock ratios."""

import k163_reference as ref
import pytest
from k163_reference import G, N

from eccop.koblitz import BUILD
from eccop_isa.koblitz import JOB_WORDS, RESULT_WORDS
from eccop_isa.koblitz.jobs import Result, Term, job_words
from eccop_isa.registers import REGISTERS
from eccop_sim import Rtl

pytestmark = pytest.mark.slow

JOB, RESULT = REGISTERS["koblitz_job"].offset, REGISTERS["koblitz_result"].offset
RATIOS = [(10_000, 4_170), (5_000, 5_010), (3_000, 29_000), (47_000, 4_000)]


def field(rtl, register, name):
    return REGISTERS[register].fields[name].get(rtl.read(REGISTERS[register].offset))


def set_bit(rtl, register, name):
    rtl.write(REGISTERS[register].offset, REGISTERS[register].fields[name].mask)


def push(rtl, tag, k):
    for word in job_words(tag, [Term(k, "affine", *G)]):
        rtl.write(JOB, word)


def pop(rtl):
    for _ in range(100):
        if field(rtl, "koblitz_status", "result_words") >= RESULT_WORDS:
            return Result.parse([rtl.read(RESULT) for _ in range(RESULT_WORDS)])
        rtl.run(500)
    raise TimeoutError


def expected(tag, k):
    return Result(tag, "point", 2, ref.times(k)[0])


@pytest.fixture
def rtl(request):
    bus, core = getattr(request, "param", RATIOS[0])
    with Rtl(BUILD, bus_period=bus, core_period=core, seed=bus) as opened:
        opened.wait_idle()
        yield opened


def test_the_registers_describe_the_engine(rtl):
    sizes = [field(rtl, "koblitz_build", name) for name in REGISTERS["koblitz_build"].fields]
    assert sizes == [size for name, size in BUILD.parameters.items() if "Koblitz" in name]
    assert field(rtl, "build", "koblitz") == 1


def test_a_build_without_the_engine_refuses_its_registers():
    with Rtl("288-balanced") as rtl:
        assert field(rtl, "build", "koblitz") == 0
        assert not rtl.try_write(JOB, 0)
        for name in (name for name in REGISTERS if name.startswith("koblitz")):
            assert rtl.try_read(REGISTERS[name].offset) == (0, False)


def test_accesses_that_cannot_be_served_are_refused_and_block_later_jobs(rtl):
    for refused in (
        lambda: rtl.try_read(RESULT)[1],
        lambda: rtl.try_read(JOB)[1],
        lambda: rtl.try_read(REGISTERS["koblitz_cycles"].offset + 4)[1],
        lambda: rtl.try_write(RESULT, 0),
        lambda: rtl.try_write(JOB, 0, strobes=7),
    ):
        assert not refused()
        assert not rtl.try_write(JOB, 0)
        set_bit(rtl, "command", "clear_refused")
    push(rtl, 0xBEEF, 5)
    assert pop(rtl) == expected(0xBEEF, 5)


@pytest.mark.parametrize("rtl", RATIOS[:2], indirect=True)
def test_nothing_is_lost_when_both_fifos_fill(rtl):
    sent = waits = 0
    while waits < 10:
        if field(rtl, "koblitz_status", "job_free") >= JOB_WORDS:
            push(rtl, sent, 1 + sent)
            sent, waits = sent + 1, 0
        else:
            rtl.run(1000)
            waits += 1
    assert field(rtl, "koblitz_status", "result_words") > 250
    results = sorted((pop(rtl) for _ in range(sent)), key=lambda result: result.tag)
    assert results == [expected(tag, 1 + tag) for tag in range(sent)]
    assert field(rtl, "koblitz_status", "result_words") == 0


def test_with_the_core_clock_stopped_the_fifo_fills_and_then_refuses(rtl):
    rtl.run(20)
    rtl.stop_core_clock()
    free = field(rtl, "koblitz_status", "job_free")
    words = [word for tag in range(5) for word in job_words(tag, [Term(3, "affine", *G)])]
    assert [rtl.try_write(JOB, word) for word in words] == [i < free for i in range(len(words))]
    rtl.start_core_clock()
    assert {pop(rtl) for _ in range(4)} == {expected(tag, 3) for tag in range(4)}


@pytest.mark.parametrize("rtl", RATIOS, indirect=True)
@pytest.mark.parametrize("command", ["stop", "wipe"])
def test_a_stop_at_any_time_leaves_an_empty_working_engine(rtl, command):
    for clocks in (0, 300, 1111, 2500, 6000):
        push(rtl, 1, 7)
        push(rtl, 2, N // 3)
        rtl.write(JOB, 3)  # the start of a job that never ends
        rtl.run(clocks)
        set_bit(rtl, "command", command)
        rtl.wait_idle()
        assert field(rtl, "koblitz_status", "result_words") == 0
        assert field(rtl, "koblitz_cycles", "count") == 0
        push(rtl, 4, 1000 + clocks)
        assert pop(rtl) == expected(4, 1000 + clocks)


def test_a_waiting_result_holds_the_interrupt_and_the_cycles_are_counted(rtl):
    set_bit(rtl, "command", "acknowledge")
    set_bit(rtl, "interrupt", "enable")
    start = rtl.core_clocks
    push(rtl, 1, N // 3)
    assert not rtl.interrupt
    assert rtl.wait_interrupt(20_000)
    assert 0 < rtl.core_clocks - start - field(rtl, "koblitz_cycles", "count") < 60
    set_bit(rtl, "command", "acknowledge")
    assert field(rtl, "status", "done")
    pop(rtl)
    set_bit(rtl, "command", "acknowledge")
    assert not rtl.wait_interrupt(100)
