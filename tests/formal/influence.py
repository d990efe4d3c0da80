"""Follows the operands' influence through the elaborated netlist, a bit at a time.

A bit is influenced if any path of gates, flip-flops and memories leads to it from an operand,
whether or not that path can ever be active. So what is not influenced cannot depend on one.
"""

import json
import re
from collections import defaultdict

from prover import read_command
from rtl_copy import copy_rtl

from eccop.synth import run_yosys

_DATAPATH = "u_device.u_core.u_datapath."

# Where values enter: the slots, and the buffer that takes them from the bus or the generator.
SOURCES = re.compile(r"u_register_file\.read_data_o|u_mover\..*\.buffer_q")

# What control may learn of the values.
EXCEPTIONS = (f"{_DATAPATH}odd_modulus_o", f"{_DATAPATH}damaged_o")

# Bit n of these cells' wide inputs reaches only bit n of the output. In every other cell, each
# input bit counts as reaching all the output.
_BITWISE = {"$mux": "AB", "$pmux": "AB", "$dff": "D", "$not": "A"}
_BITWISE |= dict.fromkeys(["$and", "$or", "$xor"], "AB")


def elaborate(folder, build, change=None):
    script = read_command(copy_rtl(folder, change), "eccop", build.parameters)
    run_yosys(f"{script}; proc; bmuxmap; demuxmap; opt_expr; opt_clean; write_json n.json", folder)
    return json.loads((folder / "n.json").read_text())["modules"]["eccop"]


def _edges(netlist):
    """From each node to those that it feeds. A node is a bit's number, a cell or a memory."""
    edges = defaultdict(list)
    for name, cell in netlist["cells"].items():
        ports, directions = cell["connections"], cell["port_directions"]
        outputs = [bit for port in ports if directions[port] == "output" for bit in ports[port]]
        node = cell["parameters"].get("MEMID", name)
        edges[node] += outputs
        for port in (port for port in ports if directions[port] == "input"):
            whole = len(ports[port]) == len(outputs) or cell["type"] == "$pmux"
            bitwise = whole and port in _BITWISE.get(cell["type"], "")
            for index, bit in enumerate(ports[port]):
                edges[bit].append(outputs[index % len(outputs)] if bitwise else node)
    return edges


def influenced(netlist, exceptions=EXCEPTIONS):
    """The numbers of the bits that an operand reaches without passing through an exception."""
    nets, edges = netlist["netnames"], _edges(netlist)
    cut = {bit for name in exceptions for bit in nets[name]["bits"]}
    todo = [bit for name, net in nets.items() if SOURCES.search(name) for bit in net["bits"]]
    reached = set()
    while todo:
        node = todo.pop()
        if node not in reached and node not in cut:
            reached.add(node)
            todo += edges[node]
    return reached


def outputs(netlist, bits):
    """The top module's outputs that hold any of the bits."""
    return {name for name, port in netlist["ports"].items() if not bits.isdisjoint(port["bits"])}


def addressed_memories(netlist, bits):
    """The memories with any of the bits in an address or an enable."""
    return {
        cell["parameters"]["MEMID"]
        for cell in netlist["cells"].values()
        if cell["type"].startswith("$mem")
        and not bits.isdisjoint(cell["connections"]["ADDR"] + cell["connections"]["EN"])
    }


def registers_outside_the_datapath(netlist, bits):
    """How many of the bits are flip-flops that no net of the datapath names."""
    nets = netlist["netnames"]
    inside = {bit for name in nets if name.startswith(_DATAPATH) for bit in nets[name]["bits"]}
    held = {bit for cell in netlist["cells"].values() for bit in cell["connections"].get("Q", [])}
    return len(bits & held - inside)
