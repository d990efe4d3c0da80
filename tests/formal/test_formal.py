"""The proofs, their covers and their planted faults. ECCOP_FULL=1 runs them at larger sizes."""

import pytest
from full_run import FULL
from influence import (
    EXCEPTIONS,
    addressed_memories,
    elaborate,
    influenced,
    outputs,
    registers_outside_the_datapath,
)
from narrow import SIZES, try_all_products
from prover import Proof

from eccop_isa.builds import Build
from eccop_isa.instructions import MACHINE

pytestmark = pytest.mark.slow

FIFO_WORDS = MACHINE.fifo_words if FULL else 4

PROOFS = {
    "axi": Proof("axi_port_properties", 7),
    "wishbone": Proof("wishbone_port_properties", 7),
    "apb": Proof("apb_port_properties", 6),
    "queue": Proof("queue_properties", 33, {"Bits": 1}),
    "fifo": Proof("crossing_fifo_properties", 8, {"Words": FIFO_WORDS, "Bits": 1}, two_clocks=True),
    "one_clock_fifo": Proof(
        "crossing_fifo_properties", 6, {"Words": FIFO_WORDS, "Bits": 1, "OneClock": 1}, True
    ),
    "adder": Proof("adder_properties", 3, {"Width": 192 if FULL else 64}, memory=2),
}

PLANTED = {
    "axi": ("eccop_axi_port.sv", "s_axi_rvalid && s_axi_rready", "s_axi_rvalid"),
    "wishbone": ("eccop_wishbone_port.sv", "if (awaited_q && requested)", "if (requested)"),
    "apb": ("eccop_apb_port.sv", ".wb_cyc_i(s_apb_psel)", ".wb_cyc_i(1'b1)"),
    "queue": ("eccop_queue.sv", "count_q > 1", "count_q > 0"),
    "fifo": ("eccop_crossing_fifo.sv", " && !pop_i;", ";"),
    "one_clock_fifo": ("eccop_crossing_fifo.sv", "? code[i] :", "? !code[i] :"),
    "adder": ("eccop_block_adder.sv", "generate_q | propagate_q", "generate_q"),
}


@pytest.mark.parametrize("name", PROOFS)
def test_the_properties_hold(name, tmp_path):
    assert PROOFS[name].holds(tmp_path)


@pytest.mark.parametrize("name", PROOFS)
def test_every_cover_is_reached(name, tmp_path):
    assert PROOFS[name].unreached_covers(tmp_path) == []


@pytest.mark.parametrize("name", PROOFS)
def test_a_planted_fault_gives_a_counterexample(name, tmp_path):
    assert PROOFS[name].refutes(tmp_path, PLANTED[name])


def steers_control(netlist, bits):
    """The host's read data passes three registers: the core's, the bridge's and the port's."""
    return (
        outputs(netlist, bits) != {"s_axi_rdata"}
        or addressed_memories(netlist, bits)
        or registers_outside_the_datapath(netlist, bits) != 3 * 32
    )


BUILDS = ["192-small", "288-balanced", "544-fast+448"] if FULL else ["192-balanced"]


@pytest.mark.parametrize("build", BUILDS)
def test_operands_reach_control_only_through_the_exceptions(build, tmp_path):
    netlist = elaborate(tmp_path, Build.parse(build))
    assert not steers_control(netlist, influenced(netlist))
    for exception in EXCEPTIONS:
        others = [other for other in EXCEPTIONS if other != exception]
        assert "irq_o" in outputs(netlist, influenced(netlist, others))


def test_a_lane_that_skips_a_zero_operand_is_caught(tmp_path):
    change = "eccop_lane.sv", "active_q    <= start_i ||", "active_q <= start_i && y_i != 0 ||"
    netlist = elaborate(tmp_path, Build.parse("192-balanced"), change)
    assert steers_control(netlist, influenced(netlist))


def products_in_the_contract(width):
    """Those of x and y with x·y < M·2^(digit·n - 1), for n of 4 and up, and both plain halves."""
    digit, values = SIZES["DigitBits"], 2**width
    return 2 * values**2 + sum(
        min(values, 2 ** (digit * n), -(-(m << digit * n - 1) // x) if x else values)
        for n in range(4, width // digit + 2)
        for m in range(1, values, 2)
        for x in range(values)
    )


@pytest.mark.parametrize("lanes", [1, 2, 4])
def test_a_narrow_multiplier_gets_every_product_right(lanes, tmp_path):
    width = 8 if FULL else 7
    fold_constants = 2 ** (width - 1)
    expected = products_in_the_contract(width) + fold_constants
    assert try_all_products(tmp_path, width, lanes) == f"{expected}\n"


def test_a_dropped_carry_in_the_multiplier_is_caught(tmp_path):
    change = "eccop_reducer.sv", "sum[k].carry & last_carries_q[k]", "1'b0"
    assert try_all_products(tmp_path, 7, 2, change).startswith("wrong residue")
