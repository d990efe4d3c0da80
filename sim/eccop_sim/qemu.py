"""Runs a MicroBlaze image in QEMU, against the Verilated RTL."""

from dataclasses import replace
from pathlib import Path

from .firmware import own_part
from .host import HOST, link
from .microblaze import QEMU_IMAGE_BASE
from .model import Model
from .toolchain import qemu
from .tree import NATIVE


def qemu_command(image: Path, model: Model, dump: Path | None = None) -> list[str]:
    """The command. With `dump`, the image's memory is saved there when the board stops."""
    program, plugin_version = qemu()
    target = replace(HOST, flags=(*HOST.flags, f"-DPLUGIN_VERSION={plugin_version}"))
    part = own_part("plugin", [NATIVE / "qemu" / "plugin.c"], includes=[NATIVE])
    options = [f"file={link('plugin.so', target, [part], model, '-shared')}"]
    if dump:
        options += [f"dump={dump}", f"address={QEMU_IMAGE_BASE}"]
    return [
        *(program, "-machine", "petalogix-s3adsp1800", "-nodefaults", "-display", "none"),
        *("-chardev", "stdio,id=uart", "-serial", "chardev:uart"),
        # The board has a network card, and QEMU warns unless it leads somewhere. This is nowhere.
        *("-nic", "user,restrict=on"),
        # Time is counted in instructions, so a slow simulation cannot run into a time-out.
        *("-icount", "shift=3,sleep=off"),
        *("-plugin", ",".join(option.replace(",", ",,") for option in options)),
        *("-kernel", str(image)),
    ]
