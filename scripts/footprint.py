"""The memory that a MicroBlaze image takes: as it is linked, and after a run in QEMU."""

from pathlib import Path
from typing import NamedTuple

from eccop_sim.microblaze import QEMU_IMAGE_BASE, memory_map, symbols

_PAINT = b"\xa5"  # FreeRTOS's, on a task's stack. Other memory starts as QEMU's zeros.


class Stack(NamedTuple):
    size: int
    used: int


def sizes(image: Path) -> dict[str, int]:
    """The KC705 image's bytes of code and constants, of data and stacks, and in all."""
    table = symbols(image)
    code, total = table["_data_start"][0], table["_stack"][0]
    return {"code": code, "data": total - code, "total": total}


def size_row(image: Path) -> dict[str, int | str]:
    """The same, and the `share` of the local memory."""
    counts = sizes(image)
    return {**counts, "share": f"{counts['total'] / memory_map()['MEMORY_SIZE']:.0%}"}


class Dump:
    """The memory of a QEMU image that has stopped."""

    def __init__(self, image: Path, dump: Path) -> None:
        self.symbols, self._memory = symbols(image), dump.read_bytes()

    def _bytes(self, address: int, size: int) -> bytes:
        return self._memory[address - QEMU_IMAGE_BASE :][:size]

    def heap_used(self, name: str) -> int:
        return len(self._bytes(*self.symbols[name]).rstrip(b"\0"))

    def task_stack(self, name: str) -> Stack:
        stack = self._bytes(*self.symbols[name])
        return Stack(len(stack), len(stack.lstrip(_PAINT)))

    def first_stack(self) -> Stack:
        """That of start-up and interrupts, and on bare metal the only one."""
        bottom, top = self.symbols["_stack_end"][0], self.symbols["_stack"][0]
        return Stack(top - bottom, len(self._bytes(bottom, top - bottom).lstrip(b"\0")))
