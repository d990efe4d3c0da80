"""What `pip install` gives works from any folder, with the checkout gone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sdk_support import cmake, follow_the_manual
from sim_support import ROOT
from token_clients import install_programs

pytestmark = [pytest.mark.slow, pytest.mark.long]


def call(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


@pytest.fixture
def checkout(tmp_path):
    unwanted = shutil.ignore_patterns(".git", ".venv", ".*_cache", "build", "dist", "*.egg-info")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=unwanted)


def install_and_try(requirement, checkout):
    folder = checkout.with_name("new user")
    call(sys.executable, "-m", "venv", folder)
    call(folder / "bin" / "pip", "install", "--disable-pip-version-check", requirement)
    shutil.rmtree(checkout)

    # No compiler, Verilator or cache: the board must be the one that was installed.
    bare = {"PATH": "", "HOME": str(folder), "ECCOP_CACHE": str(folder / "cache")}
    eccop = folder / "bin" / "eccop"
    demo = call(eccop, "demo", cwd=folder, env=bare)
    assert (demo.count("accepted"), demo.count("rejected")) == (4, 4)
    (folder / "own.s").write_text('include "eccop.s"\nr2 = r3 + r4\n')
    call(eccop, "asm", "own.s", "-o", "own.hex", cwd=folder, env=bare)
    assert not (folder / "cache").exists()

    # With the tools, it makes other builds from the sources that it carries.
    assert "288" in call(eccop, "info", "--build", "288-balanced", cwd=folder)
    return folder, bare


def try_the_token(folder, bare):
    """The default board makes a key, and a board of another build signs with it."""
    eccop, pin = folder / "bin" / "eccop", ["--pin", "1234"]
    bare = bare | {name: value for name, value in os.environ.items() if "ECCOP_SIM_" in name}
    call(eccop, "token", "init", "--label", "wheel", *pin, env=bare)
    module = call(eccop, "token", "module", env=bare).removesuffix("\n")
    assert Path(module).is_relative_to(folder.resolve())
    tool = [shutil.which("pkcs11-tool"), "--module", module, "--login", *pin, "--id", "01"]
    call(*tool, "--keypairgen", "--key-type", "EC:prime192v1", env=bare)

    other = {"ECCOP_TOKEN": f"{folder}/.local/share/eccop/token", "ECCOP_BUILD": "288-balanced"}
    tool += ["--mechanism", "ECDSA-SHA256", "--input-file", "own.s"]
    call(*tool, "--sign", "--output-file", "sig", cwd=folder, env=os.environ | other)
    verdict = call(*tool, "--verify", "--signature-file", "sig", cwd=folder, env=bare)
    assert "Signature is valid" in verdict


def test_the_wheel_made_from_the_source_package(checkout, need):
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    call(
        "make", "dist", f"BIN={Path(sys.executable).parent}", "VENV=", cwd=checkout, env=environment
    )
    assert len(list(checkout.glob("dist/eccop-*.tar.gz"))) == 1
    [wheel] = checkout.glob("dist/eccop-*-py3-none-*.whl")
    assert not wheel.name.endswith("-any.whl")
    folder, bare = install_and_try(wheel, checkout)

    need(install_programs)
    try_the_token(folder, bare)

    # Verilator and Mbed TLS are fetched into the cache, and every model is built there.
    need(cmake)
    path = f"{folder / 'bin'}:{os.environ['PATH']}"
    follow_the_manual(folder / "my project", bare | {"PATH": path})
    assert not (folder / "cache").exists()


def test_a_local_git_url(checkout):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        call(*git, *words, cwd=checkout)
    install_and_try(f"git+{checkout.as_uri()}", checkout)
