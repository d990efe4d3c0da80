"""Measures the secure-boot example in QEMU, for each kind of key: its size, stack and time."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from footprint import Dump, sizes
from reporting import publish

from eccop.bench.calls import Clock, modelled_ms
from eccop.bench.report import Row, Table
from eccop_isa.builds import DEFAULT_BUILD
from eccop_sim import SimError
from eccop_sim.commands import run
from eccop_sim.microblaze import images
from eccop_sim.model import Model
from eccop_sim.qemu import Pace, qemu_command
from eccop_sim.tree import FIRMWARE, NATIVE

KEYS = {"P-256": "ecdsa-p256", "P-384": "ecdsa-p384", "Ed25519": "ed25519"}  # imgtool's names
KIB, MIB = 2**10, 2**20
_SMALL, _LARGE = KIB, 17 * KIB
_SLOT_SIZE = 0x5000  # of sim/native/boot/meter.c
_COLUMNS = {"key": "Key", "code": "Code and constants", "total": "Total bytes"}
_COLUMNS |= {"used": "Stack used", "small_ms": "1 KiB, ms"}
_COLUMNS |= {"instructions": "1 MiB, instructions", "ms": "1 MiB, ms"}


def _tool(work: Path, line: str) -> None:
    run([sys.executable, "-m", *line.split()], work)


def example(work: Path) -> Path:
    """A copy of the example, for the key in the folder's signer.pem."""
    _tool(work, "eccop pubkey signer.pem --format c --name boot_key -o boot_key.h")
    return Path(shutil.copy(FIRMWARE / "examples" / "secure_boot.c", work))


def _signed(work: Path, size: int) -> bytes:
    (work / "payload").write_bytes(bytes(size))
    layout = f"--header-size 32 --pad-header --slot-size {_SLOT_SIZE} --pad --max-sectors 1"
    _tool(work, f"imgtool.main sign --key signer.pem --version 1 {layout} payload signed")
    return (work / "signed").read_bytes()


def _boot(command: list[str], image: bytes) -> None:
    board = subprocess.run(command, input=image, capture_output=True, timeout=1200, check=False)
    if board.returncode:
        raise SimError(f"the image did not boot: {(board.stdout + board.stderr).decode()}")


def memory(source: Path) -> dict[str, int]:
    """The example's bytes, with the most stack that it uses to accept an image."""
    linked = images("secure_boot", [source], bare_metal=True, small=True)
    dump = source.with_name("memory")
    _boot(qemu_command(linked.qemu, Model(DEFAULT_BUILD), dump), _signed(source.parent, _SMALL))
    stack = Dump(linked.qemu, dump).first_stack()
    return sizes(linked.kc705) | {"stack": stack.size, "used": stack.used}


def cost(source: Path, size: int, pace: Pace) -> Counter[str]:
    """The meter's totals, to start the core and accept a payload of this size."""
    sources, wrapped = [source, NATIVE / "boot" / "meter.c"], ["eccop_init", "eccop_boot_verify"]
    image = images("metered_boot", sources, bare_metal=True, wrapped=wrapped, small=True).qemu
    meter = source.with_name(f"meter-{size}")
    command = qemu_command(image, Model(DEFAULT_BUILD), meter=meter, pace=pace)
    _boot(command, _signed(source.parent, size))
    totals: Counter[str] = Counter()
    for stretch in map(json.loads, meter.read_text(encoding="utf-8").splitlines()):
        totals["instructions"] += stretch["instructions"]
        totals["clocks"] += sum(stretch[f"{kind}_clocks"] for kind in ("cpu", "access", "asleep"))
    return totals


def _row(name: str, pace: Pace) -> Row:
    with tempfile.TemporaryDirectory() as work:
        _tool(Path(work), f"imgtool.main keygen --type {KEYS[name]} --key signer.pem")
        source = example(Path(work))
        counts = memory(source)
        small, large = (cost(source, size, pace) for size in (_SMALL, _LARGE))
    steps = (MIB - _SMALL) / (_LARGE - _SMALL)
    whole = {what: round(count + steps * (large[what] - count)) for what, count in small.items()}
    return counts | {
        "key": name,
        "small_ms": modelled_ms(small["clocks"], pace),
        "instructions": round(whole["instructions"], -4),
        "ms": modelled_ms(whole["clocks"], pace),
    }


def report() -> str:
    pace = Pace(Clock.of().mhz)
    caption = (
        f"On {DEFAULT_BUILD.name} at `high`, with the CPU at {pace.bus_mhz:g} MHz and the core at "
        f"{pace.core_mhz:g} MHz:"
    )
    return Table("boot", caption, _COLUMNS, [_row(name, pace) for name in KEYS]).with_caption()


if __name__ == "__main__":
    publish(report, "scripts/boot_report.py", __doc__)
