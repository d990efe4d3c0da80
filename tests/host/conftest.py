import host_support
import pytest

import eccop
from eccop.cli import main


@pytest.fixture(scope="session")
def sim():
    with eccop.connect("sim") as board:
        yield board


@pytest.fixture(scope="session")
def bulk():
    """A board of the quickest build. It hashes in software, so it suits long streams too."""
    with eccop.connect("sim", build=host_support.NARROW) as board:
        yield board


@pytest.fixture(scope="session")
def qemu():
    with eccop.connect("qemu") as board:
        yield board


@pytest.fixture(params=host_support.BOARDS)
def board(request):
    """Each simulated board in turn. Tests share them, so each test follows others' bad requests."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, capsys):
    """Runs a command line in this process, in an empty folder."""
    return host_support.CommandLine(main, capsys, folder)


@pytest.fixture
def narrow(monkeypatch):
    """Commands use the quickest build. Each starts a board, which validates its curve anew."""
    monkeypatch.setenv("ECCOP_BUILD", host_support.NARROW)


@pytest.fixture
def wide(narrow, monkeypatch):
    """The default build after all, for a test that has wider curves beside `alice`."""
    monkeypatch.delenv("ECCOP_BUILD")


@pytest.fixture
def alice(folder, narrow):
    """key.pem and pub.pem from OpenSSL, on the quickest curve and build, and a message."""
    host_support.openssl_key(host_support.QUICK, "key.pem", "pub.pem")
    (folder / "message").write_bytes(b"a message\n")
    return eccop.load_private_key("key.pem")
