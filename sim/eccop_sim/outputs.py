"""Puts what was built where other programs look for it."""

import os
from pathlib import Path


def update(path: Path, content: bytes) -> None:
    """By a rename, as the old file may be in use. An equal one stays, so make sees no change."""
    if not (path.exists() and path.read_bytes() == content):
        path.parent.mkdir(parents=True, exist_ok=True)
        staged = path.with_name(f".{os.getpid()}")
        staged.write_bytes(content)
        staged.replace(path)
