import json
import os
import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QFileDialog

from davegui.models.app_context import AppContext
from davegui.models.documents.workspace import DRAFT_MS
from davegui.storage.folders import ensure_folder
from davegui.storage.formats import encode, load
from davegui.views.files import dialogs
from davegui.views.shell.app import report_unexpected_error
from davegui.views.shell.draft_on_exit import LastDraft
from davegui.views.shell.window import MainWindow
from tests.builders import star

# Types into a new character and an opened file, says when the drafts are due, and waits to be killed.
DOOMED = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from tests.views.driver import Driver
qt = QApplication([])
app = Driver([Path(sys.argv[1])])
if cover := getattr(app.view, "cover", None):
    app.click(cover.ui.edit)
app.rename("Edited")
app.press("Ctrl+N")
app.keys("Never saved")
QTimer.singleShot(int(sys.argv[2]), lambda: print("ready", flush=True))
QTimer.singleShot(30_000, qt.quit)
qt.exec()
"""


def test_work_comes_back_after_a_kill_but_not_while_its_owner_runs(launch, file, request):
    command = [sys.executable, "-c", DOOMED, str(file), str(DRAFT_MS + 300)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=request.config.rootpath) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            assert launch().context.workspace.documents == {}
        finally:
            child.kill()
    app = launch(file)
    assert "Never saved" in app.message()
    docs = list(app.context.workspace.documents)
    assert [(doc.value.name, doc.path, doc.unsaved) for doc in docs] == [
        ("Edited", file, True),
        ("Never saved", None, True),
    ]
    app.press("Ctrl+S")
    assert load(file).name == "Edited"


def test_steady_typing_does_not_put_the_draft_off(app, qtbot, home):
    app.press("Ctrl+N")
    qtbot.waitUntil(lambda: app.keys("a") or any(home.glob("drafts/*/*.json")), timeout=5000)
    assert load(next(home.glob("drafts/*/*.json"))).name.startswith("a")


def test_closing_asks_about_every_unsaved_tab(launch, answers, file, home):
    app = launch(file)
    app.rename("Still typing")
    app.press("Ctrl+N")
    app.keys("Second")
    answers.next = ["Save", ""]
    assert not app.window.close()
    assert (load(file).name, answers.asked[-1].startswith("Save Second?")) == ("Still typing", True)
    answers.next = ["Save", None]  # and then the file dialog is cancelled
    assert not app.window.close()
    answers.next = ["Discard"]
    assert app.window.close()
    assert list(home.glob("drafts/*")) == []


def test_a_file_changed_elsewhere_is_not_silently_overwritten(launch, answers, file):
    app = launch(file)
    theirs = replace(app.value, name="Theirs")
    file.write_bytes(encode(theirs))
    app.rename("Mine")
    app.press("Ctrl+S")
    assert ("another program" in answers.asked[-1], load(file)) == (True, theirs)
    answers.next = ["Overwrite"]
    app.press("Ctrl+S")
    assert load(file).name == "Mine"

    menu = app.window.ui.versions_menu
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    assert (app.value, app.window.doc.unsaved) == (theirs, True)


def test_a_failed_save_says_so_and_keeps_the_work(launch, file):
    before, app = file.read_bytes(), launch(file)
    app.rename("Precious")
    file.chmod(0o444)
    app.press("Ctrl+S")
    assert "read-only" in app.message()
    assert (file.read_bytes(), app.value.name, app.window.doc.unsaved) == (before, "Precious", True)


def test_a_vanished_file_is_asked_about_before_its_tab_closes(launch, answers, file):
    app = launch(file)
    file.unlink()
    app.press("Ctrl+W")
    assert ("is gone" in answers.asked[-1], app.window.doc is not None) == (True, True)


def test_opening_a_file_twice_goes_to_its_tab(launch, answers, file):
    app = launch(file)
    doc = app.window.doc
    app.press("Ctrl+N")
    answers.next = [file]
    app.press("Ctrl+Shift+S")
    assert "another tab" in app.message()
    app.drop(file.parent / ".." / file.parent.name / file.name)
    assert (app.window.doc, app.window.ui.tabs.count()) == (doc, 2)


def test_an_export_never_overwrites_its_source(launch, answers, file):
    before, app = file.read_bytes(), launch(file)
    answers.next = [file]
    app.press("Ctrl+E")
    assert ("not an export" in app.message(), file.read_bytes()) == (True, before)


def test_an_unreadable_file_gets_its_name_and_the_cause(app, tmp_path):
    (tmp_path / "nine.json").write_text('{"format": "dave-character", "stats": {"vigor": 9}}')
    app.drop(tmp_path / "nine.json")
    message = app.message()
    assert all(words in message for words in ("nine.json", "vigor", "1 to 5"))


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"\0" * 50,
        b"[" * 99_999,
        b'{"theme": "pink", "recent": 3}',
        b'{"recent": ["\\u0000", "gone.json"], "geometry": "AAAA"}',
    ],
    ids=len,
)
def test_broken_preferences_and_drafts_never_stop_the_start(launch, home, junk):
    (home / "drafts" / "1-1").mkdir(parents=True)
    (home / "preferences.json").write_bytes(junk)
    (home / "drafts" / "1-1" / "1.json").write_bytes(junk)
    (home / "drafts" / "1-1" / "2.json").write_bytes(encode(star()))
    (home / "drafts" / "1-1" / "2.origin").write_bytes(junk)
    app = launch()
    assert "set aside" in app.message()
    assert (app.value, len(list(home.glob("unreadable/*")))) == (star(), 1)
    app.press("Ctrl+T")
    app.context.library.scan()
    app.settle()
    assert len(app.cards(app.view.ui.cards)) == 3  # the samples


def test_an_unexpected_exception_is_shown_and_logged_and_the_work_is_kept(app, home):
    app.press("Ctrl+N")
    app.keys("Survivor")
    report_unexpected_error(app.window, ZeroDivisionError("oops"), None)
    assert "oops" in app.message()
    assert "ZeroDivisionError: oops" in (home / "errors.log").read_text()
    assert load(next(home.glob("drafts/*/*.json"))).name == "Survivor"


def test_the_window_remembers_its_size_and_choices(launch):
    app = launch()
    app.window.resize(790, 555)
    app.window.ui.theme_dark.trigger()
    app.press("F9")
    assert app.window.close()
    window = MainWindow(AppContext())
    window.start()
    assert (window.height(), window.ui.theme_dark.isChecked(), window.ui.side.isVisible()) == (555, True, False)
    assert window.close()


def test_the_real_question_gives_the_button_that_was_pressed(qapp):
    for text, answer in (("Discard", "Discard"), ("Cancel", "")):

        def press(text=text):
            next(button for button in QApplication.activeModalWidget().buttons() if button.text() == text).click()

        QTimer.singleShot(0, press)
        assert dialogs.ask(None, "Save?", [], "Save", "Discard") == answer


def test_the_real_file_dialog_adds_the_suffix(qapp, tmp_path):
    def accept():
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        dialog.focusWidget().setText("plain")
        dialog.accept()

    QTimer.singleShot(0, accept)
    recent = [os.fspath(tmp_path / "earlier.json")]
    assert dialogs.ask_save_path(None, "Save", recent, "Mara.json") == tmp_path / "plain.json"


# The real app, with a key typed the moment before it is told to end.
ENDED = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from davegui.models.documents import workspace
from davegui.views.shell import app, window
workspace.DRAFT_MS = 60_000
start = window.MainWindow.start
def type_and_wait(self, paths):
    start(self, paths)
    self.ui.new_character.trigger()
    QTest.keyClicks(self.focusWidget(), "Last words")
    QTimer.singleShot(0, lambda: print("ready", flush=True))
    QTimer.singleShot(30_000, lambda: sys.exit(9))
window.MainWindow.start = type_and_wait
app.run([])
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows has no signals to catch")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_end_writes_a_last_draft(launch, name):
    number = signal.Signals[name]
    reset = f"import signal; signal.signal({int(number)}, signal.SIG_DFL)"  # the tests may run under nohup
    with subprocess.Popen([sys.executable, "-c", reset + ENDED], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "ready\n"
        child.send_signal(number)
        assert child.wait(20) == -number
    assert launch().value.name == "Last words"


def test_logging_out_writes_a_last_draft_with_what_is_being_typed(app, home, monkeypatch):
    class System(QObject):
        commitDataRequest = Signal()

    monkeypatch.setattr(LastDraft, "_listen", lambda *_: None)
    system = System()
    LastDraft(system, app.context.workspace)
    app.open(star())
    app.type(app.page("Gear").ui.money, "+5")
    system.commitDataRequest.emit()
    assert load(next(home.glob("drafts/*/*.json"))).build.money_change == 5


def test_a_draft_that_was_taken_away_is_written_again(app, home):
    app.press("Ctrl+N")
    app.keys("Mine")
    for _ in range(2):
        assert app.context.workspace.keep_drafts()
        next(home.glob("drafts/*/*.json")).unlink()


def test_the_first_releases_preferences_and_installed_settings_are_read(launch, home, cases):
    (ensure_folder(home / "settings") / "sky.json").write_bytes((cases / "v1-setting.json").read_bytes())
    saved = {"theme": "dark", "paper": "letter", "tumble": False, "real_dice": True, "current_trackers": True}
    saved |= {"side_panel": False, "recent": ["mara.json"]}
    (home / "preferences.json").write_text(json.dumps(saved | {"geometry": "", "splitter": ""}))
    context = launch().context
    assert {name: getattr(context.preferences, name) for name in saved} == saved
    assert [each.setting for each in context.installed_settings.installed.values()] == [load(cases / "v1-setting.json")]
