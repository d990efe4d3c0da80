"""A per-user cache of things built, each in a folder named after the contents of its inputs."""

import fcntl
import hashlib
import os
import platform
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import SimError

# A path stands for its file's name and contents, so that all checkouts share their entries.
Inputs = Sequence[str | Path]

_COMPLETE = ".complete"
_KEY_DIGITS = 16
_KEEP_SECONDS = 3 * 24 * 3600


def cache_folder() -> Path:
    if named := os.environ.get("ECCOP_CACHE"):
        return Path(named).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "eccop"


def announce(step: str) -> None:
    """Tells a person why they are waiting. Scripts see nothing."""
    if sys.stderr and sys.stderr.isatty():
        _say(step)


def _say(news: str) -> None:
    """On the process's own standard error, unless that is closed or full."""
    with suppress(OSError):
        if sys.__stderr__:
            os.write(sys.__stderr__.fileno(), f"eccop: {news}\n".encode(errors="replace"))


def cached(name: str, inputs: Inputs, build: Callable[[Path], object]) -> Path:
    """The folder that `build` fills from `inputs`. Of several processes, one builds it."""
    try:
        while True:
            key = _key(inputs)
            entry = cache_folder() / f"{name}-{key}"
            if _use(entry):
                return entry
            with locked(name, key):
                if not _use(entry):
                    _fill(entry, name, build)
                    # An input that was edited meanwhile may have gone into the wrong entry.
                    if _key(inputs) == key:
                        (entry / _COMPLETE).touch()
            _prune(name)
    except OSError as error:
        raise SimError(f"cannot build {name}: {error}") from error


def is_cached(name: str, inputs: Inputs) -> bool:
    """Whether `cached` would return at once."""
    return _use(cache_folder() / f"{name}-{_key(inputs)}")


def _key(inputs: Inputs) -> str:
    digest = hashlib.sha256(f"{sys.platform} {platform.machine()}".encode())
    for item in inputs:
        parts = (
            [item.name.encode(), item.read_bytes()] if isinstance(item, Path) else [item.encode()]
        )
        for part in parts:
            digest.update(len(part).to_bytes(8) + part)
    return digest.hexdigest()[:_KEY_DIGITS]


def _use(entry: Path) -> bool:
    """Whether the entry is complete. If so, it is marked as still wanted."""
    marker = entry / _COMPLETE
    with suppress(OSError):  # a read-only cache still serves
        os.utime(marker)
    return marker.exists()


@contextmanager
def locked(name: str, key: str = "") -> Iterator[Path]:
    """Keeps out the other processes that ask for this name and key.

    Gives the lock's file, which the holder may remove as its last step.
    """
    path = cache_folder() / "locks" / f"{name}-{key}"
    path.parent.mkdir(parents=True, exist_ok=True)
    while True:
        with path.open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:  # a log must show it too: the other process may be stuck
                _say(f"waiting for another process, which is preparing {name}")
                fcntl.flock(lock, fcntl.LOCK_EX)
            if os.fstat(lock.fileno()).st_nlink:  # a removed file keeps nobody out
                yield path
                return


def _fill(entry: Path, name: str, build: Callable[[Path], object]) -> None:
    """Builds in place, not in a temporary folder, as a conda environment cannot be moved."""
    announce(f"preparing {name} (kept for next time)")
    shutil.rmtree(entry, ignore_errors=True)
    entry.mkdir()
    try:
        build(entry)
    except BaseException:
        shutil.rmtree(entry, ignore_errors=True)
        raise


def _is_stale(marker: Path) -> bool:
    return marker.stat().st_mtime < time.time() - _KEEP_SECONDS


def _prune(name: str) -> None:
    """Removes the entries of this name that have not been used for some days."""
    for marker in cache_folder().glob(f"{name}-{'?' * _KEY_DIGITS}/{_COMPLETE}"):
        with suppress(OSError):
            if not _is_stale(marker):
                continue
            # Whoever wants it meanwhile must not build into a folder that is being removed.
            with locked(name, marker.parent.name[-_KEY_DIGITS:]) as lock:
                if _is_stale(marker):
                    marker.unlink()
                    shutil.rmtree(marker.parent)
                    lock.unlink()
