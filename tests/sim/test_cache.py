"""The cache of built things, and the libraries' pinned sources."""

import io
import os
import shutil
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from eccop_sim import MissingToolError, SimError
from eccop_sim.cache import cached
from eccop_sim.commands import run
from eccop_sim.libraries import Library, Route, digest_of
from eccop_sim.tools import apt_install


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ECCOP_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ECCOP_UPSTREAM", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").write_text("one")
    return tmp_path / "source"


def copy_of(source, builds):
    def build(folder):
        builds.append(folder)
        (folder / "copy").write_text(source.read_text())

    return (cached("copy", [source], build) / "copy").read_text()


def test_only_changed_contents_cause_a_build(source):
    builds, results = [], []
    for text in ("one", "one", "two", "one"):
        source.write_text(text)
        results.append(copy_of(source, builds))
    assert (results, len(builds)) == (["one", "one", "two", "one"], 2)


def test_commands_at_once_build_once_and_see_it_whole():
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.1)
        (folder / "last").touch()

    with ThreadPoolExecutor(4) as pool:
        whole = pool.map(lambda _: (cached("slow", [], build) / "last").exists(), range(4))
        assert (list(whole), len(builds)) == ([True] * 4, 1)


def test_entries_of_one_name_are_built_side_by_side():
    both = threading.Barrier(2, timeout=20)
    with ThreadPoolExecutor(2) as pool:
        folders = pool.map(lambda key: cached("twin", [key], lambda _: both.wait()), "ab")
        assert len(set(folders)) == 2


def test_a_failed_build_names_its_cause_and_is_not_kept(source):
    fail = ["sh", "-c", "echo start; echo 'x.c:1: error: planted'; echo end; exit 1"]
    with pytest.raises(SimError) as caught:
        cached("copy", [source], lambda _: run(fail))
    assert str(caught.value) == "sh failed: x.c:1: error: planted"
    assert copy_of(source, []) == "one"


def test_a_missing_tool_is_named():
    with pytest.raises(MissingToolError, match="no-such-compiler is not installed"):
        run(["no-such-compiler"])


def test_an_edit_during_a_build_does_not_poison_the_entry(source):
    def build(folder):
        source.write_text("two")
        (folder / "copy").write_text(source.read_text())

    cached("copy", [source], build)
    source.write_text("one")
    assert copy_of(source, []) == "one"


def test_entries_long_unused_make_way(cache, source):
    builds = []
    for text in ("old", "recent"):
        source.write_text(text)
        copy_of(source, builds)
    os.utime(builds[0] / ".complete", (0, 0))
    source.write_text("new")
    copy_of(source, builds)
    assert [folder.exists() for folder in builds] == [False, True, True]
    assert len(list(cache.glob("locks/*"))) == 2


def test_an_entry_that_is_wanted_while_it_makes_way_comes_back_whole(monkeypatch):
    def fetch(key):
        return cached("thing", [key], lambda folder: (folder / "file").touch())

    old, remove, wanted = fetch("old"), shutil.rmtree, []
    os.utime(old / ".complete", (0, 0))

    def remove_slowly(folder, **options):
        if folder == old and threading.current_thread() is threading.main_thread():
            wanted.append(pool.submit(fetch, "old"))
            wait(wanted, timeout=0.5)
        remove(folder, **options)

    monkeypatch.setattr(shutil, "rmtree", remove_slowly)
    with ThreadPoolExecutor(1) as pool:
        fetch("new")
    assert (wanted[0].result() / "file").exists()


def test_a_cache_that_cannot_be_written_gives_one_line(cache, source):
    cache.write_text("a file")
    with pytest.raises(SimError, match="cannot build copy"):
        copy_of(source, [])


def test_installs_at_once_take_turns_at_apt(tmp_path, monkeypatch):
    busy, log = tmp_path / "busy", tmp_path / "log"
    apt = f'mkdir "{busy}" && sleep 0.05 && echo "$1" >> "{log}" && rmdir "{busy}"'
    for name, script in {"apt-get": apt, "dpkg-query": "true"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(apt_install, [["one"], ["two"]]))
    assert log.read_text().split().count("install") == 2


def archive_route(contents, name="thing-1.tar", **options):
    def fetch(work):
        with tarfile.open(work / name, "w") as tar:
            for path, data in contents.items():
                member = tarfile.TarInfo(path)
                member.size = len(data)
                tar.addfile(member, io.BytesIO(data))
        return work / name

    return Route(fetch, **options)


PINNED, ALTERED = {"top/a.c": b"int a;\n"}, {"top/a.c": b"int b;\n"}


def library(packaged, upstream=ALTERED):
    digest = digest_of({"a.c": b"int a;\n"})
    return Library("thing", r"\w+\.c", digest, packaged, archive_route(upstream))


def test_only_the_wanted_files_are_unpacked_whatever_their_line_ends():
    contents = {"top/a.c": b"int a;\r\n", "top/../b.c": b"", "top/README": b""}
    folder = library(archive_route(contents)).folder()
    assert {path.name: path.read_bytes() for path in folder.glob("[!.]*")} == {"a.c": b"int a;\n"}


def test_altered_sources_are_refused():
    with pytest.raises(SimError, match="not the pinned thing: set ECCOP_THING_DIR"):
        library(archive_route(ALTERED, vouched=r"thing-2\.tar")).folder()


def test_a_later_version_passes_if_a_signed_index_vouches_for_it():
    route = archive_route(ALTERED, "thing-2.tar", vouched=r"thing-2\.tar")
    assert (library(route).folder() / "a.c").read_bytes() == b"int b;\n"


def test_upstream_serves_a_system_without_the_package():
    route = archive_route(ALTERED, available=lambda: False)
    assert (library(route, upstream=PINNED).folder() / "a.c").exists()


def test_a_named_folder_comes_first(tmp_path, monkeypatch):
    monkeypatch.setenv("ECCOP_THING_DIR", str(tmp_path))
    assert library(archive_route(ALTERED)).folder() == tmp_path
    before = library(archive_route(ALTERED)).identity
    (tmp_path / "a.c").touch()
    assert library(archive_route(ALTERED)).identity != before
    monkeypatch.setenv("ECCOP_THING_DIR", str(tmp_path / "missing"))
    with pytest.raises(SimError, match="not a folder"):
        library(archive_route(PINNED)).folder()
