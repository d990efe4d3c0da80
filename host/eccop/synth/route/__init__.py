"""Places and routes a build with nextpnr, and times the result."""

import json
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from eccop_isa.builds import Build
from eccop_sim import rtl_sources
from eccop_sim.cache import cached

from ...errors import EccopError
from .. import Estimate, delays, synthesis_method, synthesise
from ..digest import rtl_digest
from . import chipdb, devices, hooks, paths, tools

Progress = Callable[[str], None]

_OPTIONS = [
    *("--threads", "1"),  # so that a seed always gives the same result
    *("--freq", "245", "--timing-allow-fail"),  # out of reach, so that every path is worked on
    *("--placer", "static", "--router2-alt-weights"),  # the defaults do not converge
]
_DELAYS, _SUMMARY, _LOG = "delays.json", "summary.json", "nextpnr.log"
_QUIET_SECONDS = 30


@dataclass(frozen=True)
class Route:
    """`paths` are those on the core's clock, slowest first."""

    rtl: str
    estimate: Estimate
    device: str
    nextpnr: str
    bus_mhz: float
    paths: list[paths.Path]

    @property
    def mhz(self) -> float:
        return self.paths[0].mhz


def route(build: Build, seed: int, progress: Progress = lambda _: None) -> Route:
    """Takes many minutes, unless the cache has this seed of RTL with the same hash."""
    if "trng" in build.options:
        raise EccopError("the TRNG's rings cannot be timed here: route the build without +trng")
    nextpnr = tools.nextpnr()
    version, digest = nextpnr.version, rtl_digest(rtl_sources())
    method = [Path(str(module.__file__)) for module in (chipdb, delays, devices, hooks)]
    inputs = [digest, *synthesis_method("eccop", build.parameters), version, *_OPTIONS]
    folder = cached(
        f"route-{build.name}-{seed}",
        [*inputs, *method],
        lambda folder: _route(build, seed, digest, nextpnr, folder, progress),
    )
    summary = json.loads((folder / _SUMMARY).read_bytes())
    design = paths.Design(json.loads((folder / _DELAYS).read_bytes()))
    core, bus = map(design.worst_paths, devices.CLOCKS)
    estimate = Estimate(**summary["estimate"])
    return Route(digest, estimate, summary["device"], version, bus[0].mhz, core)


def _route(
    build: Build, seed: int, digest: str, nextpnr: tools.Nextpnr, folder: Path, progress: Progress
) -> None:
    # With a copy, the RTL may be edited during the wait.
    sources = [Path(shutil.copy(source, folder)) for source in rtl_sources()]
    if rtl_digest(sources) != digest:
        raise EccopError("the RTL changed just as routing began: try again")
    database = tools.xray_database()
    progress(f"synthesising {build.name}")
    synthesis = synthesise("eccop", build.parameters, sources)
    device = devices.smallest_for(synthesis.estimate)
    progress(f"loading the {device.name}")
    chip = tools.chip_database(device)

    netlist = json.loads(synthesis.netlist.read_bytes())
    files = {
        "pins.xdc": devices.add_pins(netlist["modules"]["eccop"], device, database),
        "netlist.json": json.dumps(netlist),
        "before.py": Path(hooks.__file__).read_text(encoding="utf-8") + "sinks = note_sinks(ctx)\n",
        "after.py": f"write_delays(ctx, sinks, {_DELAYS!r})\n",
        _SUMMARY: json.dumps({"device": device.name, "estimate": asdict(synthesis.estimate)}),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    command = [
        *(*nextpnr.command, "--chipdb", str(chip), "--device", device.part, "--seed", str(seed)),
        *("--json", "netlist.json", "-o", "xdc=pins.xdc", *_OPTIONS),
        *("--pre-route", "before.py", "--post-route", "after.py"),
    ]
    progress(f"placing, with seed {seed}")
    _run_nextpnr(command, nextpnr.environment, folder, progress)
    (folder / "netlist.json").unlink()


def _run_nextpnr(
    command: list[str], environment: dict[str, str], folder: Path, progress: Progress
) -> None:
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        try:
            log = _follow(process.stdout or [], progress)
        except BaseException:
            process.kill()
            raise
    (folder / _LOG).write_text("".join(log), encoding="utf-8")
    # A hook that fails does not change the exit status.
    if process.returncode or not (folder / _DELAYS).exists():
        errors = [line.strip() for line in log if re.match(r"ERROR|\w+Error|.*option", line)]
        raise EccopError(
            f"nextpnr failed: {errors[0] if errors else f'status {process.returncode}'}"
        )


def _follow(lines: Iterable[str], progress: Progress) -> list[str]:
    """Reads nextpnr's log to its end, and now and then says how far the router is."""
    log, due = [], 0.0
    for line in lines:
        log.append(line)
        state = re.search(r"iter=(\d+) wires=\d+ overused=(\d+)", line)
        if state and time.monotonic() >= due:
            progress(f"routing: after pass {state[1]}, {state[2]} wires are wanted twice")
            due = time.monotonic() + _QUIET_SECONDS
    return log
