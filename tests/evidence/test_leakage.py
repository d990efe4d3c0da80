"""The t-test with few traces: enough for the gross leaks that the masks must remove."""

from xml.etree import ElementTree

import pytest
from leakage import OUTSIDE, THRESHOLD, measure
from leakage_plot import draw

pytestmark = pytest.mark.slow

TRACES = 12
LOOPS = {"sign": "comb_column", "derive": "ladder_steps"}

# Where a secret or a result is unmasked. docs/security.md gives the reasons.
KNOWN = {OUTSIDE, "check_scalar", "blind_scalar", "finish_signature", "to_affine"}


@pytest.mark.parametrize("operation", LOOPS)
def test_the_scalar_multiplication_leaks_at_none(operation):
    result = measure("none", operation, TRACES)
    assert len(result.leaks()[LOOPS[operation]]) > 100
    plot = ElementTree.fromstring(draw({"none": {operation: result}}, THRESHOLD))
    assert f"{operation} at none" in plot.itertext()


@pytest.mark.parametrize("operation", LOOPS)
@pytest.mark.parametrize("level", ["standard", "high"])
def test_the_masks_leave_only_the_known_places(level, operation):
    entry = {"sign": "sign", "derive": "ecdh"}[operation]
    assert set(measure(level, operation, TRACES).leaks()) <= {*KNOWN, f"{entry}_{level}"}


def test_masks_from_a_stuck_seed_are_caught():
    result = measure("standard", "derive", TRACES, without="eccop_device_write_seed")
    assert len(result.leaks()[LOOPS["derive"]]) > 100
