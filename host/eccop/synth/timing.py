"""The area and clock of a flat Yosys netlist on a Kintex-7 -2, estimated before placement.

Delays are in ns. Those of the fabric come from public Vivado reports for the XC7K325T-2, and those
of the DSP from Yosys's cell library; wires and the unregistered RAM output are assumed. All clocks
count as one, and paths to or from a port are not timed. Change a delay only on evidence.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from enum import Enum, auto
from itertools import groupby
from typing import Any

from ..errors import EccopError

NET_BASE = 0.40
NET_PER_FANOUT_DOUBLING = 0.10
CLOCK_UNCERTAINTY = 0.10
DSP_MIN_PERIOD = 1.538
BRAM_MIN_PERIOD = 2.095
LUTS_IN = {
    "LUT": 1,
    "SRL": 1,
    "RAM32X1S": 1,
    "RAM64X1S": 1,
    "RAM32X1D": 2,
    "RAM64X1D": 2,
    "RAM128X1S": 2,
    "RAM32M": 4,
    "RAM64M": 4,
    "RAM128X1D": 4,
    "RAM256X1S": 4,
}

Node = Hashable


class Wire(Enum):
    ROUTED = auto()
    IN_SLICE = auto()  # Free when a LUT, carry or mux drives this pin alone.
    DEDICATED = auto()


class Cell:
    def __init__(self, name: str, raw: dict[str, Any]) -> None:
        self.name = name
        self.kind: str = raw["type"]
        self.pins: dict[str, list[int | str]] = raw["connections"]
        self.parameters: dict[str, str] = raw["parameters"]
        self.inputs = [p for p in self.pins if raw["port_directions"][p] == "input"]
        self.outputs = [p for p in self.pins if p not in self.inputs]

    def bits(self, *ports: str) -> list[int]:
        return [b for p in ports for b in self.pins.get(p, []) if isinstance(b, int)]

    def enabled(self, register: str, default: int = 1) -> bool:
        return int(self.parameters.get(register, str(default)), 2) != 0


class TimingGraph:
    def __init__(self, cells: list[Cell]) -> None:
        self.arcs: dict[Node, list[tuple[Node, float, Wire, str]]] = defaultdict(list)
        self.launches: dict[Node, tuple[float, str]] = {}
        self.captures: list[tuple[Node, float, Wire, str]] = []
        self.floors: list[tuple[float, list[str]]] = []
        self.arrivals: dict[Node, tuple[float, Node | None, str] | None] = {}
        self.fanout: Counter[Node] = Counter(b for c in cells for b in c.bits(*c.inputs))
        self.slice_outputs = {
            b
            for c in cells
            if c.kind.startswith(("LUT", "CARRY", "MUX"))
            for b in c.bits("O", "CO")
        }
        for cell in cells:
            self.add(cell)

    def arc(
        self,
        sources: Iterable[Node],
        sinks: Iterable[Node],
        delay: float,
        label: str,
        wire: Wire = Wire.ROUTED,
    ) -> None:
        entries = [(s, delay, wire, label) for s in sources if not isinstance(s, str)]
        for sink in sinks:
            self.arcs[sink] += entries

    def launch(self, bits: Iterable[Node], delay: float, label: str) -> None:
        self.launches.update((b, (delay, label)) for b in bits)

    def capture(
        self, bits: Iterable[Node], setup: float, label: str, wire: Wire = Wire.ROUTED
    ) -> None:
        self.captures += [(b, setup, wire, label) for b in bits]

    def add(self, cell: Cell) -> None:
        kind, bits = cell.kind, cell.bits
        data_inputs = bits(*(p for p in cell.inputs if "CLK" not in p))
        if kind.startswith("FD"):
            self.launch(bits("Q"), 0.26, kind)
            self.capture(bits("D"), 0.01, kind, Wire.IN_SLICE)
            self.capture(bits("CE"), 0.2, kind)
            self.capture(bits("R", "S", "CLR", "PRE"), 0.3, kind)
        elif kind.startswith(("LUT", "INV")):
            self.arc(data_inputs, bits("O"), 0.05, kind)
        elif kind in ("MUXF7", "MUXF8"):
            self.arc(bits("I0", "I1"), bits("O"), 0.12, kind, Wire.IN_SLICE)
            self.arc(bits("S"), bits("O"), 0.16, kind)
        elif kind == "CARRY4":
            self.add_carry(cell)
        elif kind == "DSP48E1":
            self.add_dsp(cell)
        elif kind.startswith("RAMB"):
            for port in "AB":
                delay = 0.62 if cell.enabled(f"DO{port}_REG", default=0) else 1.8
                self.launch(bits(f"DO{port}DO", f"DOP{port}DOP"), delay, kind)
            self.capture(data_inputs, 0.54, kind)
            self.floors.append((BRAM_MIN_PERIOD, ["BRAM minimum period"]))
        elif kind.startswith(("SRL", "RAM")):
            address = bits(*(p for p in cell.inputs if p.startswith(("A", "DPRA"))))
            self.launch(bits(*cell.outputs), 0.98, kind)
            self.arc(address, bits(*cell.outputs), 0.05, kind)
            self.capture(data_inputs, 0.3, kind)
        elif kind != "$scopeinfo":
            raise EccopError(f"the netlist has a {kind}, which has no timing model")

    def add_carry(self, cell: Cell) -> None:
        for k in range(4):
            for port, from_carry in (("O", 0.166), ("CO", 0.053 if k == 3 else 0.139)):
                sink = cell.pins[port][k : k + 1]
                self.arc(cell.bits("CI"), sink, from_carry, cell.kind, Wire.DEDICATED)
                self.arc(cell.bits("CYINIT"), sink, 0.33, cell.kind)
                self.arc(cell.pins["S"][: k + 1], sink, 0.31, cell.kind, Wire.IN_SLICE)
                self.arc(cell.pins["DI"][: k + (port == "CO")], sink, 0.31, cell.kind)

    def add_dsp(self, cell: Cell) -> None:
        alu, clock_to_alu = (cell.name, "alu"), 0.0
        for port, stages in dsp_stages(cell).items():
            if not cell.bits(port):
                continue
            wire = Wire.DEDICATED if port.endswith("CIN") else Wire.ROUTED
            delay, from_pin = 0.0, True
            for stage_delay, registered in stages:
                delay += stage_delay
                if not registered:
                    continue
                if from_pin:
                    self.capture(cell.bits(port), max(delay, 0.3), cell.kind, wire)
                else:
                    self.floors.append((delay + CLOCK_UNCERTAINTY, ["inside DSP48E1"]))
                delay, from_pin = 0.0, False
            if from_pin:
                self.arc(cell.bits(port), [alu], delay, f"DSP.{port}", wire)
            else:
                clock_to_alu = max(clock_to_alu, delay + 0.33)
        if clock_to_alu:
            self.launch([alu], clock_to_alu, "DSP.CLK")
        for port, delay in (("P", 0.0), ("CARRYOUT", 0.1), ("PCOUT", 0.15)):
            self.arc([alu], cell.bits(port), delay, "", Wire.DEDICATED)
        for port in "AB":
            if cell.enabled(f"{port}REG"):
                self.launch(cell.bits(f"{port}COUT"), 0.6, cell.kind)
            else:
                self.arc(cell.bits(port, f"{port}CIN"), cell.bits(f"{port}COUT"), 0.4, cell.kind)
        controls = (p for p in cell.inputs if p.startswith(("CE", "RST")))
        self.capture(cell.bits(*controls), 0.4, cell.kind)
        self.floors.append((DSP_MIN_PERIOD, ["DSP48E1 minimum period"]))

    def net_delay(self, node: Node, wire: Wire) -> float:
        alone_in_slice = node in self.slice_outputs and self.fanout[node] == 1
        if wire is Wire.DEDICATED or (wire is Wire.IN_SLICE and alone_in_slice):
            return 0.0
        return NET_BASE + NET_PER_FANOUT_DOUBLING * math.log2(self.fanout[node])

    def arrival(self, node: Node) -> tuple[float, Node | None, str]:
        """Latest arrival at a node, the node it comes from, and the cell between them."""
        if node in self.arrivals:
            if known := self.arrivals[node]:
                return known
            raise EccopError("the netlist has a combinational loop")
        self.arrivals[node] = None
        time, label = self.launches.get(node, (-math.inf, ""))
        latest: tuple[float, Node | None, str] = (time, None, label)
        for source, delay, wire, label in self.arcs.get(node, ()):
            time = self.arrival(source)[0] + self.net_delay(source, wire) + delay
            if time > latest[0]:
                latest = (time, source, label)
        self.arrivals[node] = latest
        return latest

    def critical_path(self) -> tuple[float, list[str], list[Node]]:
        """Clock period, the cells on the path that sets it, and the nodes between them."""
        node: Node | None
        period, node, label = max(
            (
                (self.arrival(n)[0] + self.net_delay(n, wire) + setup + CLOCK_UNCERTAINTY, n, kind)
                for n, setup, wire, kind in self.captures
            ),
            key=lambda end: end[0],
        )
        floor, reason = max(self.floors, default=(0.0, []))
        if floor > period:
            return floor, reason, []
        labels, nodes = [label], []
        while node is not None:
            nodes.append(node)
            _, node, label = self.arrival(node)
            labels += [label] if label else []
        return period, labels[::-1], nodes[::-1]


def dsp_stages(cell: Cell) -> dict[str, list[tuple[float, bool]]]:
    """For each input port: each stage's delay, and whether a register follows it."""
    on = cell.enabled
    uses_pre_adder = cell.parameters.get("USE_DPORT") == "TRUE"
    alu = [(1.33, on("PREG"))]
    multiplier = [(1.49, on("MREG"))] if cell.parameters.get("USE_MULT") != "NONE" else []
    pre_adder = [(0.98, on("ADREG"))] if uses_pre_adder else []
    stages = {
        "A": [(0.0, on("AREG")), *pre_adder, *multiplier, *alu],
        "B": [(0.0, on("BREG")), *multiplier, *alu],
        "C": [(0.0, on("CREG")), *alu],
        "PCIN": [(1.11, on("PREG"))],
        "OPMODE": [(0.0, on("OPMODEREG")), (0.3, False), *alu],
        "ALUMODE": [(0.0, on("ALUMODEREG")), *alu],
        "CARRYIN": [(0.0, on("CARRYINREG")), *alu],
        "INMODE": [(0.0, on("INMODEREG")), *pre_adder, *multiplier, *alu],
    }
    if uses_pre_adder:
        stages["D"] = [(0.0, on("DREG")), *pre_adder, *multiplier, *alu]
    return stages | {"ACIN": stages["A"], "BCIN": stages["B"]}


def estimate(netlist: dict[str, Any]) -> dict[str, Any]:
    top = next(m for m in netlist["modules"].values() if int(m["attributes"].get("top", "0"), 2))
    cells = [Cell(name, raw) for name, raw in top["cells"].items()]
    period, labels, nodes = TimingGraph(cells).critical_path()
    names = {
        b: n for n, net in top["netnames"].items() if not net["hide_name"] for b in net["bits"]
    }

    def count(prefix: str) -> int:
        return sum(cell.kind.startswith(prefix) for cell in cells)

    return {
        "mhz": round(1000 / period, 1),
        "dsp": count("DSP48"),
        "lut": sum(luts * count(kind) for kind, luts in LUTS_IN.items()),
        "ff": count("FD"),
        "bram36": count("RAMB36") + count("RAMB18") / 2,
        "path": " > ".join(f"{label} x{len(list(run))}" for label, run in groupby(labels)),
        "nets": list(dict.fromkeys(names[node] for node in nodes if node in names)),
    }
