"""The runner of long work, between events and on a terminal."""

import io

import pytest
from PySide6.QtCore import QObject

from davegui.cli import progress
from davegui.models import background
from davegui.rules.basics.values import Refused, refuse
from davegui.runner import Cancelled, Runner


def test_a_runner_reports_its_steps_and_stops_when_it_is_cancelled():
    reported = []

    def report(step):
        reported.append(step)
        if step == 2:
            runner.cancel()

    runner = Runner(range(10), report, 0)
    with pytest.raises(Cancelled):
        list(runner)
    assert reported == [0, 1, 2]


def test_a_runner_goes_on_where_its_time_ran_out():
    done = []
    runner = Runner(map(done.append, "abc"), print, 60)
    assert (runner.run_for(-1), done) == (False, ["a"])
    assert (runner.run_for(60), done) == (True, ["a", "b", "c"])


def test_background_work_replaces_earlier_work_and_can_pause(qtbot):
    parent, done = QObject(), []
    work = background.BackgroundWork(parent)
    work.start(map(done.append, "ab"))
    work.start(map(done.append, "cd"))
    work.set_paused(True)
    qtbot.wait(5)
    assert (done, work.is_working) == ([], True)
    with qtbot.waitSignal(work.finished):
        work.set_paused(False)
    assert (done, work.is_working) == (["c", "d"], False)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_shown_only_on_a_terminal_and_is_wiped_at_the_end(monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr(progress, "INTERVAL_SECONDS", 0)
    assert list(progress.with_progress("Counting", [7], str)) == [7]
    assert stream.getvalue() == ("\r\rCounting 7\r          \r" if is_terminal else "")


def test_one_long_call_gives_its_result_or_its_error():
    assert progress.run_with_progress("Adding", lambda: 1 + 1) == 2
    with pytest.raises(Refused, match="No"):
        progress.run_with_progress("Refusing", lambda: refuse("No"))
