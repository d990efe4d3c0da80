"""The description is consistent, and the files made from it are current."""

import itertools
from dataclasses import replace
from pathlib import Path

import pytest
from generate import OUTPUTS, image_header

from eccop_isa import memory
from eccop_isa.builds import DEFAULT_BUILD, WIDTHS, Build, division_steps
from eccop_isa.instructions import ERRORS, HALVES, MACHINE, UNDEFINED_WORD, WORDS
from eccop_isa.protocol import COMMANDS
from eccop_isa.registers import ADDRESS_BITS, REGISTERS, WINDOWS
from eccop_isa.status import STATUSES

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("name", OUTPUTS)
def test_a_generated_file_is_current(name):
    assert (ROOT / name).read_text(encoding="utf-8") == OUTPUTS[name](), "run `make generate`"


@pytest.mark.parametrize("encodings", [WORDS, HALVES], ids=["words", "halves"])
def test_no_value_has_two_meanings(encodings):
    for a, b in itertools.combinations(encodings.values(), 2):
        assert (a.match ^ b.match) & a.mask & b.mask, (a.name, b.name)
    for encoding in encodings.values():
        for a, b in itertools.combinations(encoding.fields, 2):
            assert not a.mask & b.mask, (encoding.name, a.name, b.name)


def test_no_whole_word_is_one_of_the_thesis():
    for word in WORDS.values():
        assert 0x7 <= word.match >> 28 <= 0xE
        assert word.mask & ~word.match & 1 << 15, "its low half could read as `reset`"


def test_the_word_that_erases_a_program_has_no_meaning():
    assert not any(word.matches(UNDEFINED_WORD) for word in WORDS.values())
    assert not any(half.matches(UNDEFINED_WORD >> 16) for half in HALVES.values())


def test_registers_and_windows_do_not_overlap():
    spans = [(register.offset, 4) for register in REGISTERS.values()]
    spans += [(window.offset, window.stride * window.size) for window in WINDOWS.values()]
    spans.append((1 << ADDRESS_BITS, 0))
    for (start, size), (following, _) in itertools.pairwise(sorted(spans)):
        assert start + size <= following


@pytest.mark.parametrize("table", [ERRORS, STATUSES, COMMANDS], ids=["cause", "status", "command"])
def test_no_code_is_given_twice(table):
    assert len({each.code for each in table.values()}) == len(table)


def test_the_memory_plan_fits_the_memories():
    *_, last = memory.IMAGES.values()
    assert last.origin + last.words <= MACHINE.program_words
    assert MACHINE.table_entries > memory.SLOTS * memory.SLOT_ENTRIES


@pytest.mark.parametrize("change", [{"words": 8}, {"origin": 992}])
def test_an_image_outside_its_place_is_not_generated(change):
    with pytest.raises(ValueError, match="gives it"):
        image_header(replace(memory.IMAGES["koblitz"], **change))


def test_a_division_takes_the_steps_that_are_proved_to_be_enough():
    for length in range(MACHINE.min_length, WIDTHS[-1] + 1):
        assert division_steps(length) >= (45907 * length + 26313) // 19929


def test_a_build_is_found_by_its_name():
    assert Build.parse(" 288-Fast ") == Build(288, "fast")
    assert Build.parse(DEFAULT_BUILD.name) == DEFAULT_BUILD


@pytest.mark.parametrize(
    ("name", "cause"),
    [("288", "WIDTH-PROFILE"), ("290-fast", "multiple of 32"), ("288-fast+x", "options")],
)
def test_a_wrong_build_name_says_what_is_wrong(name, cause):
    with pytest.raises(ValueError, match=cause):
        Build.parse(name)
