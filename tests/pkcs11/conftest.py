import shutil

import pkcs11
import pytest
from host_support import NARROW
from token_support import LABEL, PIN, Bare

from eccop import named_curve
from eccop.cli import main
from eccop_sim.pkcs11 import module as built_module


@pytest.fixture(scope="session")
def module():
    return str(built_module())


@pytest.fixture(scope="session")
def empty_token(tmp_path_factory):
    home = tmp_path_factory.mktemp("empty")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ECCOP_SIM_SECRET", str(home / "secret"))
        patch.setenv("ECCOP_TOKEN", str(home / "token"))
        assert main(["token", "init", "--label", LABEL, "--pin", PIN]) == 0
    return home


@pytest.fixture(autouse=True)
def token(empty_token, tmp_path, monkeypatch):
    """Each test has its own token, and none of the user's settings or agents."""
    shutil.copytree(empty_token, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ECCOP_SIM_SECRET", str(tmp_path / "secret"))
    monkeypatch.setenv("ECCOP_TOKEN", str(tmp_path / "token"))
    monkeypatch.setenv("ECCOP_BUILD", NARROW)
    for name in ("OPENSSL_CONF", "OPENSC_CONF"):
        monkeypatch.setenv(name, "/dev/null")
    for name in ("SSH_AUTH_SOCK", "SSH_AGENT_PID", "ECCOP_REPLY_TIMEOUT"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "token"


@pytest.fixture
def medium(token, monkeypatch):
    """A build for curves of up to 256 bits. Name a build before `line` and `session`."""
    monkeypatch.setenv("ECCOP_BUILD", "288-balanced")


@pytest.fixture
def wide(token, monkeypatch):
    """The default build, which is the slowest to simulate."""
    monkeypatch.delenv("ECCOP_BUILD")


@pytest.fixture
def fitting(request, curve):
    """The quicker of those two that takes the test's `curve`."""
    request.getfixturevalue("wide" if named_curve(curve).field_bytes > 32 else "medium")


@pytest.fixture
def load(module):
    """Initialises the module anew, so that it reads the environment."""

    def load():
        library = pkcs11.lib(module)
        library.reinitialize()
        return library

    yield load
    # python-pkcs11 keeps the GIL while it finalises, and a `Line` needs it to carry the goodbye.
    Bare(module).CloseAllSessions(0)
    pkcs11.unload(module)


@pytest.fixture
def log_in(load):
    return lambda pin=PIN: load().get_token().open(rw=True, user_pin=pin)


@pytest.fixture
def session(log_in):
    return log_in()
