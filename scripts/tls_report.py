"""Runs the TLS client's handshakes with OpenSSL, on the coprocessor and on software ECC."""

import re
import tempfile
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from footprint import Dump, size_row
from reporting import publish
from tls_peer import HANDSHAKES, Client, Handshake, Outcome, client_images
from tls_server import CLIENT_NAME, Authority

from eccop.bench.calls import Clock, modelled_ms
from eccop.bench.report import Row, Table
from eccop_isa.builds import DEFAULT_BUILD
from eccop_sim import SimError
from eccop_sim.qemu import Pace

NOT_TRUSTED = 0x08  # MBEDTLS_X509_BADCERT_NOT_TRUSTED
SIDES = {True: "eccop", False: "software"}


@dataclass(frozen=True)
class Side:
    """The client on the coprocessor, or on software ECC."""

    outcomes: dict[Handshake, Outcome]
    memory: Row


def check(handshake: Handshake, outcome: Outcome) -> None:
    """By the server's own account of the session."""
    if outcome.error:
        raise SimError(f"{handshake} failed with Mbed TLS's error {outcome.error:#x}")
    group = {"P-256": "secp256r1"}.get(handshake.group, handshake.group)
    for pattern in [
        rf"Protocol *: TLSv{handshake.version}$",
        rf"^Shared groups: {group}$",
        r"Verify return code: 0 ",
        rf"Subject: CN ?= ?{CLIENT_NAME}$",
    ]:
        if not re.search(pattern, outcome.page, re.MULTILINE | re.IGNORECASE):
            raise SimError(f"{handshake}: the server's page lacks {pattern!r}")


def memory(on_core: bool, dump: Dump) -> Row:
    """The sizes are of the image without the meter."""
    return size_row(client_images(on_core, metered=False).kc705) | {
        "side": SIDES[on_core],
        "heap": dump.heap_used("tls_heap"),
        "stack": dump.task_stack("main_stack").used,
    }


def measure(on_core: bool, authorities: Mapping[str, Authority], work: Path, pace: Pace) -> Side:
    image, outcomes = client_images(on_core).qemu, {}
    with Client(image, work, pace) as client:
        for handshake in HANDSHAKES:
            # The first run warms the core's curves. The software's tables are constants.
            for _ in range(2 if on_core else 1):
                outcomes[handshake] = client.fetch(handshake, authorities[handshake.curve])
                check(handshake, outcomes[handshake])
            print(f"{handshake}, on {SIDES[on_core]}: each side accepted the other")
        if on_core:
            handshake = HANDSHAKES[0]
            impostor = Authority(work / "impostor", handshake.curve)
            outcome = client.fetch(handshake, authorities[handshake.curve], server_by=impostor)
            if not outcome.error or outcome.verdict != NOT_TRUSTED:
                raise SimError("the client did not refuse a forged chain")
            print(f"{handshake}, on eccop: a forged chain was refused")
    return Side(outcomes, memory(on_core, Dump(image, client.dump)))


def cost(outcome: Outcome, public_key_only: bool) -> tuple[int, int]:
    """Instructions, and clocks of the CPU."""
    totals = [t for is_public_key, t in outcome.stretches if is_public_key or not public_key_only]
    clocks = sum(t["cpu_clocks"] + t["access_clocks"] + t["asleep_clocks"] for t in totals)
    return sum(t["instructions"] for t in totals), clocks


def comparison(core: Side, software: Side, public_key_only: bool, pace: Pace) -> Table:
    def row(handshake: Handshake) -> Row:
        own, own_clocks = cost(core.outcomes[handshake], public_key_only)
        rival, rival_clocks = cost(software.outcomes[handshake], public_key_only)
        return {
            "name": str(handshake),
            "own": own,
            "own_ms": modelled_ms(own_clocks, pace),
            "rival": rival,
            "rival_ms": modelled_ms(rival_clocks, pace),
            "gain": rival_clocks // own_clocks,
        }

    title = "Public-key work" if public_key_only else "Whole handshake"
    columns = {"name": title, "own": "Instructions", "own_ms": "ms"}
    columns |= {"rival": "Software, instructions", "rival_ms": "Software, ms"}
    return Table(title, "", columns | {"gain": "Times faster"}, list(map(row, HANDSHAKES)))


def blocks(core: Side, software: Side, clock: Clock, pace: Pace) -> Iterable[str]:
    yield textwrap.fill(
        f"On {DEFAULT_BUILD.name} at `standard`, with warm curves. **The time is modelled**, with "
        f"a {pace.bus_mhz:g} MHz CPU and a core at {clock.mhz:g} MHz, the routed clock of "
        f"{clock.build}, which stands in for this build's.",
        100,
    )
    for public_key_only in (True, False):
        yield comparison(core, software, public_key_only, pace).markdown()
    columns = {"side": "Bytes", "code": "Code and constants", "total": "Whole image"}
    columns |= {"share": "Of local memory", "heap": "Heap used", "stack": "Stack used"}
    yield Table("memory", "", columns, [core.memory, software.memory]).markdown()


def report() -> str:
    clock = Clock.of()
    pace = Pace(clock.mhz)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        curves = {handshake.curve for handshake in HANDSHAKES}
        authorities = {curve: Authority(work / curve, curve) for curve in curves}
        core, software = (measure(on_core, authorities, work, pace) for on_core in SIDES)
    print()
    return "\n\n".join(blocks(core, software, clock, pace))


if __name__ == "__main__":
    publish(report, "make tls", __doc__)
