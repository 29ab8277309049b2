"""Starts the application, and reports unexpected errors."""

import gc
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from davegui.assets import RESOURCES
from davegui.models.app_context import AppContext
from davegui.rules.basics.values import Refused
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, ensure_folder
from davegui.views.files import dialogs
from davegui.views.shell.draft_on_exit import LastDraft
from davegui.views.shell.open_requests import Application
from davegui.views.shell.window import MainWindow


def run(paths: Sequence[Path]) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise Refused("there is no display to open a window on; `davegui --help` lists what works without one")
    app = Application([sys.argv[0], "-style", "fusion"])  # the one style that is the same everywhere
    app.setApplicationName("davegui")
    app.setDesktopFileName("davegui")
    app.setWindowIcon(QIcon(os.fspath(RESOURCES / "icons" / "davegui.svg")))
    window = MainWindow(AppContext())
    LastDraft(app, window.context.workspace)
    sys.excepthook = lambda kind, error, trace: report_unexpected_error(window, error, trace)
    try:
        window.start(paths)
    except Exception as error:
        report_unexpected_error(window, error, error.__traceback__)
        window.show_start()
        window.show()
    app.open_files_in(window)
    gc.freeze()  # otherwise each full collection would scan everything imported, and delay a keystroke
    gc.enable()
    status = app.exec()
    window.hide()  # Otherwise Qt would hide its pages while it deletes them, and they would refresh.
    return status


def report_unexpected_error(window: MainWindow, error: BaseException, trace: TracebackType | None) -> None:
    """Save drafts of all unsaved work, log the exception, and tell the user about it."""
    from traceback import format_exception

    text, log = "".join(format_exception(type(error), error, trace)), data_folder() / "errors.log"
    with suppress(Exception):
        window.context.workspace.keep_drafts()
    if text in window.reported:
        return  # an error in painting would recur each time its message is closed
    window.reported.add(text)
    with (
        suppress(OSError, FileError),
        (ensure_folder(log.parent) / log.name).open("a", errors="replace", encoding="utf-8") as file,
    ):
        file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{text}\n")
    if not isinstance(QApplication.activeModalWidget(), QMessageBox):
        lines = [
            f"{type(error).__name__}: {error}",
            f"Your work is still open, so save it now. The details are in {log}",
        ]
        dialogs.show_info(window, "Something went wrong in davegui.", lines)
