"""Counts the clocks of the C calls on the simulated SoC, beside the benchmark's model."""

from dataclasses import asdict

from reporting import publish

from eccop.bench.report import Row, Table
from eccop_sim import calls, riscv, soc
from eccop_sim.calls import Count
from eccop_sim.qemu import Pace

BUS_HZ, CORE_HZ = (riscv.memory_map()[name] for name in ("BUS_HZ", "CORE_HZ"))
# The benchmark's model, with the SoC's ratio of the clocks, so that bus clocks compare.
PACE = Pace(Pace().bus_mhz * CORE_HZ / BUS_HZ)

_COUNTED = {"call": "Call", "instructions": "Instructions", "accesses": "Accesses"}
_COUNTED |= {"core_clocks": "Core clocks", "cpu_clocks": "Bus clocks running"}
_COUNTED |= {"access_clocks": "in accesses", "asleep_clocks": "asleep", "clocks": "in all"}
_COUNTED |= {"ms": "ms"}
_COMPARED = {"call": "Call", "pace": "SoC's clocks an instruction"}
_COMPARED |= {"their_instructions": "MicroBlaze's instructions", "modelled": "Modelled bus clocks"}
_COMPARED |= {"ratio": "Counted over modelled"}


def row(call: str, counted: Count, modelled: Count) -> Row:
    return asdict(counted) | {
        "call": call,
        "clocks": counted.clocks,
        "ms": f"{1000 * counted.clocks / BUS_HZ:.2f}",
        "pace": f"{counted.cpu_clocks / counted.instructions:.1f}",
        "their_instructions": modelled.instructions,
        "modelled": modelled.clocks,
        "ratio": f"{counted.clocks / modelled.clocks:.2f}",
    }


def report() -> str:
    modelled = calls.measure(calls.library_image(), build=soc.BUILD, pace=PACE).counts
    rows = [row(call, count, modelled[call]) for call, count in calls.measure_on_soc().items()]
    return "\n\n".join(Table("", "", columns, rows).markdown() for columns in (_COUNTED, _COMPARED))


if __name__ == "__main__":
    publish(report, "make soc-clocks", __doc__)
