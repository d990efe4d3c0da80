"""Finds what C files include, without a compiler, so that a warm cache needs none."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)


def included(roots: Iterable[Path], folders: Sequence[Path]) -> tuple[list[Path], set[str]]:
    """The roots with all the files that they reach, and the names found in none of the folders.

    Conditions are ignored, which errs on the side of a rebuild.
    """
    reached = list(dict.fromkeys(roots))
    looked_up: set[tuple[Path, str]] = set()
    unknown = set()
    for file in reached:  # it grows meanwhile
        here = file.parent
        for name in map(os.fsdecode, _INCLUDE.findall(file.read_bytes())):
            if (here, name) in looked_up:
                continue
            looked_up.add((here, name))
            found = next(filter(Path.is_file, (path / name for path in [here, *folders])), None)
            if found is None:
                unknown.add(name)
            elif (found := found.resolve()) not in reached:
                reached.append(found)
    return reached, unknown
