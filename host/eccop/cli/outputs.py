"""Checks, before any work, that an output file would destroy nothing."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from ..files import PathLike, is_stream
from ..formats.keyfiles import holds_private_key


def is_an_input(output: PathLike, inputs: Iterable[PathLike]) -> bool:
    """Whether the existing file `output` is one of the inputs, under any name."""
    return any(Path(name).exists() and Path(name).samefile(output) for name in inputs)


def check_output(path: str, inputs: Iterable[PathLike] = ()) -> None:
    """For the commands that have no `--force`."""
    if is_stream(path) or not Path(path).exists():
        return
    if is_an_input(path, inputs):
        raise InputError(f"{path}: the output would replace an input")
    if holds_private_key(path):
        raise InputError(f"{path}: the output would replace a private key")
