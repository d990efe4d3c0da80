"""A copy of the RTL, perhaps with a fault in it."""

import shutil
from pathlib import Path

from eccop_sim.tree import bus_sources, rtl_sources


def copy_rtl(folder, change=None):
    """`change` plants a fault: a file's name, a text found once in it, and its replacement."""
    copies = [Path(shutil.copy(source, folder)) for source in rtl_sources() + bus_sources()]
    if change:
        name, old, new = change
        text = (folder / name).read_text()
        assert text.count(old) == 1, f"{name} no longer holds {old!r}"
        (folder / name).write_text(text.replace(old, new))
    return copies
