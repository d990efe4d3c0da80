"""The options for output files, and the check that writing one would destroy nothing."""

import argparse
import errno
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from ..files import STANDARD_STREAM, PathLike, is_stream
from ..formats.keyfiles import holds_private_key


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the output file in any case")


def add_output(parser: argparse.ArgumentParser, what: str, *, required: bool = True) -> None:
    """`-o`, which is standard output if it may be left out, and `--force`."""
    parser.add_argument(
        "-o",
        "--output",
        metavar=what,
        required=required,
        default=STANDARD_STREAM,
        help="the file to write; - is standard output" + ("" if required else ", and the default"),
    )
    add_force(parser)


def _objection(output: Path, inputs: Iterable[PathLike], secret: bool) -> str | None:
    if output.exists() and any(Path(name).exists() and output.samefile(name) for name in inputs):
        return "the output would replace an input"
    if secret and os.path.lexists(output):
        return "the file exists"
    if holds_private_key(output):
        return "the output would replace a private key"
    # The rename that puts an output in place would not mind.
    if output.exists() and not output.stat().st_mode & stat.S_IWUSR:
        return "the file is read-only"
    return None


def check_output(
    path: str, inputs: Iterable[PathLike] = (), *, force: bool, secret: bool = False
) -> None:
    """Comes before the work, which may take minutes. A `secret` replaces no file unasked."""
    if is_stream(path):
        return
    if not Path(path).parent.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    if not force and (cause := _objection(Path(path), inputs, secret)):
        raise InputError(f"{path}: {cause}; pass --force to replace it")
