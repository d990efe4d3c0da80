"""The token as a folder: its making, its PIN, its files, and the processes that share it."""

import fcntl
import os
import resource
import shutil
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pkcs11
import pytest
from host_support import QUICK, CommandLine
from pkcs11 import Attribute, CertificateType, Mechanism, ObjectClass
from token_support import (
    DIGEST,
    PIN,
    client_process,
    derive,
    files,
    generate,
    import_key,
    point,
    private_key,
    signs,
)

from eccop.cli import main

pytestmark = pytest.mark.slow

STORED = Path(__file__).resolve().parents[1] / "host" / "stored"


@pytest.fixture
def cli(token, capsys):
    return CommandLine(main, capsys, token)


def add_certificate(session, value=b"\x30\0", label="certificate"):
    return session.create_object(
        {
            Attribute.CLASS: ObjectClass.CERTIFICATE,
            Attribute.CERTIFICATE_TYPE: CertificateType.X_509,
            Attribute.TOKEN: True,
            Attribute.LABEL: label,
            Attribute.VALUE: value,
        }
    )


def labels(session):
    return sorted(item[Attribute.LABEL] for item in list(session.get_objects()))


def test_init_never_replaces_a_token_and_checks_its_text(cli, monkeypatch, tmp_path):
    cli.fails("token init --label other --pin 5678", "there is a token already")
    monkeypatch.setenv("ECCOP_TOKEN", "new")
    cli.fails(f"token init --label {'é' * 17} --pin 1", "1 to 32 bytes, not 34")
    cli.fails("token init --label 'a\nb' --pin 1", "one line")
    cli.fails("token init --label a --pin ''", "1 to 64 bytes")
    cli.fails("token init --label a --pin 1 --board ./missing", "no such board")
    assert not (tmp_path / "new").exists()


def test_init_does_not_wait_for_a_locked_folder(cli, token):
    (token / "token").unlink()
    holder = os.open(token, os.O_RDONLY)
    try:
        fcntl.flock(holder, fcntl.LOCK_SH)
        cli.fails("token init --label a --pin 1", "another program has locked")
    finally:
        os.close(holder)


def test_labels_ids_and_pins_stay_text(cli, load, monkeypatch, tmp_path):
    monkeypatch.delenv("ECCOP_TOKEN")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "my data"))
    name, pin = "%s $(x) ../ключ", " pä$$ %n\\ "
    cli(f"token init --label '{name}' --pin '{pin}'")
    session = load().get_token(token_label=name).open(rw=True, user_pin=pin)
    label, identifier = "../é %n\nend\nCLASS 1\0" * 20, bytes(range(256))
    generate(session, label=label, id=identifier)

    session = load().get_token().open(user_pin=pin)
    assert session.get_key(ObjectClass.PRIVATE_KEY, id=identifier).label == label
    folder = tmp_path / "my data" / "eccop" / "token"
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert [stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()] == [0o600] * 3


def test_without_a_token_the_slot_is_empty(load, token, capfd):
    shutil.rmtree(token)
    assert (len(load().get_slots()), load().get_slots(token_present=True)) == (1, [])


def test_a_wrong_pin_or_another_board_opens_nothing(load, log_in, monkeypatch, capfd):
    generate(log_in())
    for pin in ("4321", "", "1" * 65):
        with pytest.raises(pkcs11.PinIncorrect):
            log_in(pin)
    session = load().get_token().open(rw=True)
    assert [item.object_class for item in session.get_objects()] == [ObjectClass.PUBLIC_KEY]
    with pytest.raises(pkcs11.UserNotLoggedIn):
        generate(session)
    monkeypatch.setenv("ECCOP_SIM_SECRET", "another")
    with pytest.raises(pkcs11.DeviceError):
        log_in()
    assert "another board" in capfd.readouterr().err


def test_no_key_is_sealed_under_the_pin_of_a_replaced_token(cli, session, token):
    (token / "token").unlink()
    cli("token init --label new --pin 5678")
    for make in (generate, lambda session: import_key(session, QUICK, b"\1", TOKEN=True)):
        with pytest.raises(pkcs11.DeviceError):
            make(session)
    assert list(files(token)) == ["token"]


def test_objects_are_changed_copied_and_destroyed(session, token):
    empty = files(token)
    public, private = generate(session, store=False)
    assert files(token) == empty
    kept = private.copy({Attribute.TOKEN: True})
    kept[Attribute.LABEL] = "renamed"
    assert signs(private_key(session, "renamed"))
    assert point(kept) == point(public)
    kept.destroy()
    assert files(token) == empty

    public, private = generate(session, label="pair")
    private.destroy()
    assert not list(token.glob("*.key"))
    assert session.get_key(label="pair") == public
    public.destroy()
    assert files(token) == empty


def test_a_read_only_session_writes_nothing(load, token):
    add_certificate(load().get_token().open(rw=True))
    session, before = load().get_token().open(), files(token)
    [certificate] = session.get_objects()
    for write in (
        lambda: add_certificate(session),
        lambda: certificate.__setitem__(Attribute.LABEL, "other"),
        certificate.destroy,
    ):
        with pytest.raises(pkcs11.SessionReadOnly):
            write()
    assert files(token) == before


def test_a_damaged_record_hides_only_itself(load, token, capfd):
    session = load().get_token().open(rw=True)
    add_certificate(session, label="sound")
    add_certificate(session, label="spoilt")
    [record] = token.glob("spoilt-*")
    text = record.read_bytes()
    cuts = [text[:size] for size in range(len(text) - 1)]
    changes = [(b"record 1", b"record 2"), (b"CLASS 1", b"CLASS 99"), (b"VALUE 3000", b"VALUE 300")]
    for spoilt in [*cuts, *(text.replace(*change) for change in changes), text * 9000]:
        record.write_bytes(spoilt)
        assert labels(session) == ["sound"]
        assert str(record) in capfd.readouterr().err
    record.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"))
    assert labels(session) == ["sound", "spoilt"]


def test_a_changed_swapped_or_missing_key_signs_nothing(session, token, capfd):
    _, private = generate(session)
    generate(session, label="other")
    [path], [other] = token.glob("key-*.key"), token.glob("other-*.key")
    text = path.read_text()
    at = text.index("\n") + 100  # in its tag
    changed = text[:at] + "AB"[text[at] == "A"] + text[at + 1 :]
    for content, cause in (
        (changed, "was changed"),
        (other.read_text(), "not the key"),
        ("", "dam"),
    ):
        path.write_text(content)
        with pytest.raises(pkcs11.DeviceError):
            signs(private)
        assert cause in capfd.readouterr().err
    path.write_text(changed)
    with pytest.raises(pkcs11.DeviceError):  # and not the peer's fault
        derive(private, point(private), 20)
    path.write_text("My key\r\n" + text.replace("\n", "\r\n"))
    assert signs(private)
    path.unlink()
    with pytest.raises(pkcs11.DeviceError):
        signs(private)
    private.destroy()
    assert labels(session) == ["key", "other", "other"]


def test_a_pair_that_cannot_be_written_leaves_nothing(session, token):
    before, limits = files(token), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (400, limits[1]))  # the key fits, and its record not
    try:
        with pytest.raises(pkcs11.DeviceError):
            generate(session)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files(token) == before
    assert labels(session) == []


def test_a_client_that_dies_while_writing_leaves_no_object(module, session):
    code = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))
generate(session, label="half")
"""
    assert client_process(module, code).wait() == -signal.SIGXFSZ
    generate(session)
    assert labels(session) == ["key", "key"]


def test_processes_see_each_others_objects(module, session):
    _, doomed = generate(session, label="doomed")
    generate(session, label="shared")
    code = """
for turn in range(60):
    key = session.get_key(pkcs11.ObjectClass.{0}_KEY, label="shared")
    assert key[Attribute.ID] == bytes(turn)
    key[Attribute.ID] = bytes(turn + 1)
generate(session, label="{0}")
"""
    destroy = "private_key(session, 'doomed').destroy()"
    codes = [code.format("PUBLIC"), code.format("PRIVATE") + destroy]
    assert [client.wait() for client in [client_process(module, c) for c in codes]] == [0, 0]
    assert labels(session) == [*["PRIVATE"] * 2, *["PUBLIC"] * 2, "doomed", "shared", "shared"]
    with pytest.raises(pkcs11.PKCS11Error):
        doomed.sign(DIGEST, mechanism=Mechanism.ECDSA)


def test_threads_share_a_login(session):
    def work(number):
        return signs(generate(session.token.open(rw=True), label=str(number))[1])

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(8)))
    assert len(labels(session)) == 16


def test_a_forked_child_starts_afresh_and_leaves_the_parent_alone(module, session):
    generate(session)
    code = f"""
import os
key, bare = private_key(session), Bare({module!r})
for initialises in (True, False):
    if not (child := os.fork()):
        assert bare.Logout(session.handle) == "SESSION_HANDLE_INVALID"
        assert not initialises or bare.Initialize(None) == "OK"
        assert signs(private_key(session.token.open(user_pin=PIN)))
        sys.exit()
    assert os.waitpid(child, 0)[1] == 0
assert signs(key)
"""
    assert client_process(module, code).wait() == 0


def test_a_stored_token_opens(medium, load, token, tmp_path):
    shutil.rmtree(token)
    shutil.copytree(STORED / "token", token)
    shutil.copyfile(STORED / "sealed.secret", tmp_path / "secret")
    session = load().get_token(token_label="stored").open(user_pin=PIN)
    assert labels(session) == ["ecdsa", "ecdsa", "ecdsa", "eddsa", "eddsa"]
    assert signs(private_key(session, "ecdsa"))
    signature = private_key(session, "eddsa").sign(b"a message\n", mechanism=Mechanism.EDDSA)
    assert signature == (STORED / "token.sig").read_bytes()
    [certificate] = session.get_objects({Attribute.CLASS: ObjectClass.CERTIFICATE})
    assert point(private_key(session, "ecdsa")) in certificate[Attribute.VALUE]
