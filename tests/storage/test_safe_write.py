import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSaveFile

from davegui.storage import safe_write
from davegui.storage.errors import FileError
from davegui.storage.formats import MAX_FILE_BYTES
from davegui.storage.safe_write import create, write, write_export
from tests.storage.saver import survives_a_kill

OLD = b"%PDF-1.4 /Creator (davegui)"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, links or modes")

FULL_DISK = """
import resource, sys
from pathlib import Path
from davegui.storage import errors, safe_write
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    getattr(safe_write, sys.argv[1])(Path(sys.argv[2]), bytes(int(sys.argv[3])))
except errors.FileError as error:
    print(error)
"""


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "Żaneta & co.json"
    path.write_bytes(OLD)
    return path


def test_a_write_replaces_the_file_and_leaves_nothing_else(old):
    write(old, b"new\n")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new\n", [old])


@posix
@pytest.mark.parametrize(("function", "size"), [("write", 1000), ("write", 1_000_000), ("write_export", 1000)])
def test_a_full_disk_leaves_the_old_file_whole(old, function, size):
    done = subprocess.run([sys.executable, "-Bc", FULL_DISK, function, old, str(size)], capture_output=True, check=True)
    assert b"co.json: " in done.stdout
    assert (old.read_bytes(), list(old.parent.iterdir())) == (OLD, [old])


@pytest.fixture
def held(monkeypatch):
    """A file that another program holds for so many `seconds`, of a clock that only waiting moves."""
    clock = SimpleNamespace(now=0.0, seconds=0.0)

    class Held(QSaveFile):
        def commit(self):
            return clock.now >= clock.seconds and super().commit()

        def error(self):
            return QSaveFile.FileError.RenameError

    monkeypatch.setattr(safe_write, "QSaveFile", Held)
    monkeypatch.setattr(safe_write, "time", SimpleNamespace(sleep=lambda wait: setattr(clock, "now", clock.now + wait)))
    return clock


@pytest.mark.parametrize("function", [write, write_export])
@pytest.mark.parametrize("seconds", [0, 0.03, 1])
def test_a_write_waits_for_a_file_that_is_held_and_no_longer_than_it_must(old, held, function, seconds):
    held.seconds = seconds
    function(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new", [old])
    assert held.now <= 3 * seconds


def test_a_file_that_stays_held_is_kept_and_the_cause_is_named(old, held):
    held.seconds = 60
    with pytest.raises(FileError, match="another program"):
        write(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir()), held.now < 2) == (OLD, [old], True)


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
def test_a_file_that_is_really_held_is_written_once_it_is_let_go(old):
    with old.open("rb") as scanner:
        with pytest.raises(FileError, match="another program"):
            write(old, b"new")
        threading.Timer(0.2, scanner.close).start()
        write(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new", [old])


@pytest.mark.parametrize("function", [write, write_export])
def test_a_read_only_file_is_left_alone(old, function):
    old.chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        function(old, b"new")
    assert old.read_bytes() == OLD


@pytest.mark.parametrize("function", [write, write_export, create])
@pytest.mark.parametrize(
    ("name", "cause"), [("gone/a.json", "folder does not exist"), (".", "choose another name"), ("x" * 300, "xxx: .")]
)
def test_a_place_that_cannot_be_written_says_why(tmp_path, function, name, cause):
    with pytest.raises(FileError, match=cause):
        function(tmp_path / name, b"new")
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_saved_that_is_too_large_to_open(old):
    with pytest.raises(FileError, match="over 64 MB"):
        write(old, bytes(MAX_FILE_BYTES + 1))
    assert old.read_bytes() == OLD


@posix
def test_links_and_modes_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.json")
    link.symlink_to(old)
    write(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o640)


@posix
def test_a_name_may_start_with_a_colon(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path(":a.json"), b"new")
    assert (tmp_path / ":a.json").read_bytes() == b"new"


def test_a_name_that_is_not_unicode_is_refused_and_no_other_file_is_written(tmp_path):
    with pytest.raises(FileError, match="not valid Unicode"):
        write(tmp_path / "Ren\udce9e.json", b"new")
    assert list(tmp_path.iterdir()) == []


def test_an_export_replaces_only_an_export_and_create_replaces_nothing(old):
    write_export(old, b"{}")
    for function in (write_export, create):
        with pytest.raises(FileError, match="choose another name"):
            function(old, b"%PDF-new")
    assert old.read_bytes() == b"{}"


@pytest.mark.parametrize("delay", [0.001, 0.004, 0.013])
def test_a_kill_in_mid_save_leaves_a_whole_file(old, delay):
    assert survives_a_kill(old, delay)
