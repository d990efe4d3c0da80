"""Runs other programs, and turns their failures into one-line errors."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .errors import MissingToolError, SimError

Command = Sequence[str | Path]

PROCESSORS = os.cpu_count() or 1
_CAUSE = re.compile(r"error\b|%Warning|undefined reference|overflowed|^E: ", re.IGNORECASE)


def run(command: Command, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """The command's output, of both streams."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(
            words,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    except FileNotFoundError:
        raise MissingToolError(f"{words[0]} is not installed, or not on the PATH") from None
    if result.returncode:
        lines = result.stdout.strip().splitlines()[-200:] or [f"exit status {result.returncode}"]
        cause = next((line for line in lines if _CAUSE.search(line)), lines[-1])
        error = SimError(f"{Path(words[0]).name} failed: {cause.strip()}")
        error.add_note("\n".join([shlex.join(words), *lines]))
        raise error
    return result.stdout


def run_all(commands: Iterable[Command], cwd: Path) -> None:
    """Runs independent commands, one on each processor."""
    with ThreadPoolExecutor(PROCESSORS) as pool:
        list(pool.map(lambda command: run(command, cwd), commands))
