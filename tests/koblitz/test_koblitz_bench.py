"""The benchmark's own check, and that its counts repeat."""

import pytest

from eccop import BoardError
from eccop.bench import koblitz
from eccop.koblitz import BUILD
from eccop_isa.koblitz import GX, GY
from eccop_isa.koblitz.jobs import Term
from eccop_sim.koblitz import Engine


@pytest.mark.slow
def test_a_wrong_product_is_never_timed():
    engine, terms = Engine(processors=3, converters=2, digit=11), [Term(1, "affine", GX, GY)]
    assert koblitz._clocks(engine, [(terms, GX)]) > 0
    with pytest.raises(BoardError, match="wrong product"):
        koblitz._clocks(engine, [(terms, GY)])


@pytest.mark.slow
def test_the_clocks_of_a_verification_repeat(monkeypatch):
    monkeypatch.setattr(koblitz, "VERIFIED", 2)
    assert koblitz._verification_clocks(BUILD) == koblitz._verification_clocks(BUILD)
