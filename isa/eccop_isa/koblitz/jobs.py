"""Jobs and results as the words that the engine takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ..registers import REGISTERS
from . import FORMS, NUMBER_WORDS, OUTCOMES, TERMS

_JOB, _RESULT = (REGISTERS[f"koblitz_{name}"].fields for name in ("job", "result"))


@dataclass(frozen=True)
class Term:
    """A scalar, and a point in one of FORMS."""

    k: int = 0
    form: str = "infinity"
    x: int = 0
    y: int = 0


def job_words(tag: int, terms: Sequence[Term]) -> list[int]:
    """Missing terms are infinite."""
    terms = [*terms, *[Term()] * (TERMS - len(terms))]
    forms = sum(FORMS[term.form] << 2 * i for i, term in enumerate(terms))
    numbers = [term.k for term in terms] + [part for term in terms for part in (term.x, term.y)]
    words = (number >> 32 * i & 0xFFFFFFFF for number in numbers for i in range(NUMBER_WORDS))
    return [_JOB["tag"].put(tag) | _JOB["forms"].put(forms), *words]


@dataclass(frozen=True)
class Result:
    """`outcome` is one of OUTCOMES, and `term` the input that it blames, if any."""

    tag: int
    outcome: str
    term: int
    x: int

    @classmethod
    def parse(cls, words: Sequence[int]) -> Self:
        tag, code, term = (_RESULT[name].get(words[0]) for name in ("tag", "outcome", "term"))
        outcome = next(name for name in OUTCOMES if OUTCOMES[name] == code)
        return cls(tag, outcome, term, sum(word << 32 * i for i, word in enumerate(words[1:])))
