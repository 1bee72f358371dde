"""A file is written whole or not at all, with drafts that have no name and with those that need one."""

import errno
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from sandbox.errors import SandboxError
from sandbox.files import create, drafts, patience, reading, remove_abandoned_drafts, replacing


def refusing(number):
    def refuse(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return refuse


@pytest.fixture(params=["nameless", "hidden", "no links"])
def folder(request, tmp_path, monkeypatch):
    if request.param != "nameless":
        monkeypatch.setattr(drafts, "_open_nameless", lambda folder: None)
    if request.param == "no links":
        monkeypatch.setattr(os, "link", refusing(errno.EPERM))
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.skipif(sys.platform == "win32", reason="it uses Unix's modes and symbolic links")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode_and_a_link_to_it(folder, mode):
    (folder / "a").write_text("old")
    (folder / "a").chmod(mode)
    (folder / "link").symlink_to("a")
    with replacing(folder / "link") as draft:
        draft.write_text("new")
    assert contents(folder) == {"a": "new", "link": "new"}
    assert stat.S_IMODE((folder / "a").stat().st_mode) == mode


def test_a_read_only_file_is_refused_before_the_work(folder):
    (folder / "a").write_text("old")
    (folder / "a").chmod(0o444)
    with pytest.raises(SandboxError, match="a: it is read-only"), replacing(folder / "a"):
        pytest.fail("the work began")
    assert contents(folder) == {"a": "old"}


def test_finished_work_is_kept_when_another_program_holds_its_place(folder, monkeypatch):
    for name in ("a.csv", "a-2.csv"):
        (folder / name).write_text("old")
    rename = Path.replace
    held = refusing(errno.EACCES)
    monkeypatch.setattr(Path, "replace", lambda old, new: held() if new.name == "a.csv" else rename(old, new))
    with (
        pytest.raises(SandboxError, match=r"cannot replace .*a\.csv: .* kept as .*a-3\.csv"),
        replacing(folder / "a.png") as picture,
        replacing(folder / "a.csv") as table,
    ):
        table.write_text("table")
        picture.write_text("picture")
    assert contents(folder) == {"a.csv": "old", "a-2.csv": "old", "a-3.csv": "table", "a.png": "picture"}


def test_a_file_that_is_being_read_for_a_moment_is_replaced(folder, monkeypatch):
    (folder / "a").write_text("old")
    with (folder / "a").open() as reader:
        monkeypatch.setattr(patience, "time", SimpleNamespace(sleep=lambda seconds: reader.close()))
        with replacing(folder / "a") as draft:
            draft.write_text("new")
    assert contents(folder) == {"a": "new"}


def test_a_draft_that_waits_for_its_place_is_not_taken_for_abandoned(folder, monkeypatch):
    rename = Path.replace

    def rename_after_another_writer(old, new):
        remove_abandoned_drafts(folder)
        return rename(old, new)

    monkeypatch.setattr(Path, "replace", rename_after_another_writer)
    with replacing(folder / "a") as draft:
        draft.write_text("new")
    assert contents(folder) == {"a": "new"}


def test_a_new_file_that_is_opened_the_moment_it_appears_is_still_saved(folder, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(patience, "_PAUSES", ())
        unlink, held = Path.unlink, refusing(errno.EACCES)
        windows.setattr(Path, "unlink", lambda path: held() if path.suffix == ".draft" else unlink(path))
        assert create(folder / "a", lambda draft: draft.write_text("a")) == folder / "a"
    create(folder / "b", lambda draft: draft.write_text("b"))
    assert contents(folder) == {"a": "a", "b": "b"}


def test_a_file_that_is_just_being_replaced_is_read_after_a_moment(tmp_path, monkeypatch):
    (tmp_path / "a").write_text("new")
    tries = iter([refusing(errno.EACCES), Path.open])
    with monkeypatch.context() as windows:
        windows.setattr(patience, "_PAUSES", (0,))
        windows.setattr(Path, "open", lambda *arguments: next(tries)(*arguments))
        with reading(tmp_path / "a") as file:
            assert file.read() == b"new"


def test_a_full_disk_is_reported_of_the_file_and_not_of_its_draft(folder):
    with pytest.raises(SandboxError) as raised, replacing(folder / "a.csv") as draft, replacing(draft):
        refusing(errno.ENOSPC)()
    assert str(raised.value) == f"cannot write {folder / 'a.csv'}: No space left on device"
    assert contents(folder) == {}


def test_a_new_file_never_takes_a_name_that_came_meanwhile(folder):
    def write(draft):
        draft.write_text("ours")
        assert create(folder / "a.txt", lambda other: other.write_text("theirs")) == folder / "a.txt"

    assert create(folder / "a.txt", write) == folder / "a-2.txt"
    assert contents(folder) == {"a.txt": "theirs", "a-2.txt": "ours"}


KILLED = """
import os, pathlib, signal, sys
from sandbox.files import drafts, replacing
drafts._open_nameless = lambda folder: None
with replacing(pathlib.Path(sys.argv[1])):
    os.kill(os.getpid(), signal.SIGTERM)
"""


def test_a_hidden_draft_whose_writer_was_killed_goes_with_the_next_write(tmp_path):
    killed = subprocess.run([sys.executable, "-c", KILLED, tmp_path / "a"], cwd=Path(__file__).parents[1])
    assert abs(killed.returncode) == signal.SIGTERM
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".claim", ".draft"]
    create(tmp_path / "b", lambda draft: draft.write_text("b"))
    assert contents(tmp_path) == {"b": "b"}
