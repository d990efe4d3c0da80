"""The simulated boards, as commands whose standard input and output are the board's UART."""

from collections.abc import Sequence
from pathlib import Path

from eccop_isa.builds import DEFAULT_BUILD, Build

from .host import host_program
from .tree import PORT

BOARDS = ("sim", "qemu")
SERVER = [PORT / "serve.c"]


def board_command(board: str = "sim", build: Build | str = DEFAULT_BUILD) -> list[str]:
    """Starts a board that runs the command server, until its input closes."""
    return application_command("server", SERVER, board, build)


def application_command(
    name: str, sources: Sequence[Path], board: str = "sim", build: Build | str = DEFAULT_BUILD
) -> list[str]:
    """Starts a board that runs the `board_main` of these C files, and exits with its result."""
    build = Build.parse(build) if isinstance(build, str) else build
    if board == "sim":
        return [str(host_program(name, sources, build=build))]
    raise ValueError(f"unknown board {board!r}: expected {' or '.join(BOARDS)}")
