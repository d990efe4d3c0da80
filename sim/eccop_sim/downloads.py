"""The ways to come by a library's source archive. Each returns a file that it put in `work`."""

import os
import re
import shutil
from pathlib import Path

from .commands import run
from .errors import SimError
from .tools import debian_version

_DEBIAN_RELEASE = "trixie"
_DEBIAN_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"
_TIMEOUT_SECONDS = 10


def debian_mirror() -> str | None:
    """The Debian archive that this system's apt uses, if it uses one."""
    if not debian_version():
        return None
    fields = "$(REPO_URI) $(COMPONENT)"
    listing = run(["apt-get", "indextargets", "--no-release-info", "--format", fields])
    found = re.search(r"^(\S+/debian/) main$", listing, re.MULTILINE)
    return found[1] if found else None


def from_debian(package: str, work: Path) -> Path:
    """A source package's upstream archive, which apt checks against Debian's signed index."""
    (work / "lists" / "partial").mkdir(parents=True)
    (work / "sources.list").write_text(
        f"deb-src [signed-by={_DEBIAN_KEYS}] {debian_mirror()} {_DEBIAN_RELEASE} main\n"
    )
    # Private lists leave the system's apt as it is, and need no root.
    apt = [
        "apt-get",
        f"-oDir::Etc::sourcelist={work / 'sources.list'}",
        "-oDir::Etc::sourceparts=-",
        f"-oDir::State::lists={work / 'lists'}",
        f"-oDir::Cache={work}",
    ]
    run([*apt, "update", "--error-on=any"])
    run([*apt, "source", "--download-only", "--tar-only", f"{package}/{_DEBIAN_RELEASE}"], work)
    return _only(work, f"{package}_*.orig.tar.*")


def from_crate(crate: str, version: str, work: Path) -> Path:
    run(["cargo", "info", f"{crate}@{version}"], work)
    home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
    return Path(shutil.copy(_only(home, f"registry/cache/*/{crate}-{version}.crate"), work))


def from_url(url: str, work: Path) -> Path:
    from urllib.request import urlopen  # slow to import, and every command imports this module

    archive = work / "archive"
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response, archive.open("wb") as file:
            shutil.copyfileobj(response, file)
    except OSError as error:
        raise SimError(f"cannot download {url}: {error}") from error
    return archive


def from_submodule(url: str, commit: str, submodule: str, work: Path) -> Path:
    """A submodule as it was at a commit of its parent, in the layout of the parent's archive."""
    git = ["git", "-c", "http.lowSpeedLimit=1", "-c", f"http.lowSpeedTime={_TIMEOUT_SECONDS}"]
    parent, archive = work / "parent", work / "archive.tar"
    run([*git, "clone", url, parent])
    run([*git, "checkout", commit], parent)
    run([*git, "submodule", "update", "--init", submodule], parent)
    run([*git, "archive", f"--prefix=top/{submodule}/", "-o", archive, "HEAD"], parent / submodule)
    return archive


def _only(folder: Path, pattern: str) -> Path:
    for path in folder.glob(pattern):
        return path
    raise SimError(f"the download left no {pattern} in {folder}")
