"""Tests which of several starts opens the files. tests/views/shell/test_open_requests.py does so with real windows."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from davegui.storage import single_instance
from davegui.storage.single_instance import hand_over_or_lock, inbox_folder, take_requests


def start(*names):
    """Start as the app does, and return whether a running app took the files."""
    with hand_over_or_lock([Path(name) for name in names]) as was_handed_over:
        return was_handed_over


def wait_for_requests(number):
    deadline = time.monotonic() + 10
    while len(list(inbox_folder().glob("*.request"))) < number:
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def later():
    with ThreadPoolExecutor() as pool:
        yield lambda *names: pool.submit(start, *names)


def test_the_running_app_gets_whole_paths_once_and_in_order(later):
    with hand_over_or_lock([]) as was_handed_over:
        second = later("Zoë 李.json", "two\nlines.json")
        wait_for_requests(1)
        time.sleep(0.02)  # the clock of Windows can be this coarse
        third = later()
        wait_for_requests(2)
        assert take_requests() == [[Path.cwd() / "Zoë 李.json", Path.cwd() / "two\nlines.json"], []]
        assert (was_handed_over, second.result(5), third.result(5), take_requests()) == (False, True, True, [])


def test_a_start_takes_over_from_an_app_that_ends_without_answering(later):
    with hand_over_or_lock([]):
        second = later("a.json")
        wait_for_requests(1)
    assert (second.result(5), take_requests()) == (False, [])


def test_a_frozen_app_does_not_keep_the_user_from_a_file(monkeypatch):
    monkeypatch.setattr(single_instance, "ANSWER_SECONDS", 0.05)
    with hand_over_or_lock([]):
        assert (start("a.json"), take_requests()) == (False, [])


def test_each_data_folder_has_its_own_app(later, tmp_path, monkeypatch):
    with hand_over_or_lock([]):
        monkeypatch.setenv("DAVEGUI_HOME", str(tmp_path / "other"))
        assert later("a.json").result(5) is False


def test_the_app_starts_without_a_usable_data_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DAVEGUI_HOME", str(tmp_path / "file" / "home"))
    assert (start("a.json"), take_requests()) == (False, [])
