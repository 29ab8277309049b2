"""Message boxes, file choosers and pop-up menus. The message boxes show text as it is, and never read it as markup."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder
from davegui.views.widgets.controls import add_items, add_text, escape_ampersands

OUR_FILES = "davegui files (*.json)"
READABLE = "davegui files and fillable sheets (*.json *.pdf)"
KINDS = {".json": OUR_FILES, ".pdf": "PDF (*.pdf)", ".png": "PNG picture (*.png)", ".xlsx": "Workbook (*.xlsx)"}
MAX_LINES = 14


def _shorten(line: str) -> str:
    return line if len(line) < 400 else line[:399] + "…"


def _message_box(parent: QWidget, headline: str, lines: Sequence[str]) -> QMessageBox:
    """Return a message box without buttons. If there are too many lines, the full list goes under Show Details."""
    box = QMessageBox(parent)
    box.setWindowTitle("davegui")
    box.setTextFormat(Qt.TextFormat.PlainText)
    headline = _shorten(headline)
    shown = [_shorten(line) for line in lines[:MAX_LINES]]
    if len(lines) > MAX_LINES:
        shown.append(f"…and {len(lines) - MAX_LINES} more, under Show Details.")
        box.setDetailedText("\n".join(lines))
    box.setText("\n".join([headline, "", *shown]) if shown else headline)
    return box


def show_info(parent: QWidget, headline: str, lines: Sequence[str] = ()) -> None:
    """Show a message with an OK button, without waiting for the user to close it."""
    box = _message_box(parent, headline, lines)
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def show_file_error(parent: QWidget, action: str, error: FileError) -> None:
    """Show a file error. `action` completes the headline "FILE could not be ...", as "opened" does."""
    show_info(parent, f"{error.path.name} could not be {action}.", [str(error)])


def ask(
    parent: QWidget,
    headline: str,
    lines: Sequence[str],
    *answers: str,
    cancel: str = "Cancel",
    default_to_cancel: bool = False,
) -> str:
    """Ask a question with one or two answers, and return the chosen answer, or "" if the user cancelled.

    The first answer is the default button, unless `default_to_cancel` is set.
    """
    box = _message_box(parent, headline, lines)
    roles = (QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.DestructiveRole)
    buttons = [box.addButton(answer, role) for answer, role in zip(answers, roles, strict=False)]
    cancel_button = box.addButton(cancel, QMessageBox.ButtonRole.RejectRole)
    box.setEscapeButton(cancel_button)
    box.setDefaultButton(cancel_button if default_to_cancel else buttons[0])
    box.exec()
    clicked = box.clickedButton()
    chosen = next((answer for answer, button in zip(answers, buttons, strict=True) if button is clicked), "")
    box.deleteLater()
    return chosen


def is_sheet(path: Path) -> bool:
    """Return whether a path ends in .pdf, and so should be opened as a fillable sheet."""
    return path.suffix.lower() == ".pdf"


def _usual_folder(recent: Sequence[str]) -> str:
    """Return the folder for a file chooser to start in.

    This is the folder of the most recent file outside the app's data folder, or else the user's Documents folder.
    Some Linux users have no such folder, and get their home folder.
    """
    for path in map(Path, recent):
        if not path.is_relative_to(data_folder().resolve()):
            return os.fspath(path.parent)
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return documents if Path(documents).is_dir() else os.fspath(Path.home())


def ask_files(
    parent: QWidget, title: str, recent: Sequence[str], file_types: str = READABLE, many: bool = True
) -> list[Path]:
    """Ask the user for existing files. The list is empty if the user cancels."""
    dialog = QFileDialog(parent, title, _usual_folder(recent), f"{file_types};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile)
    return _run_file_dialog(dialog)


def ask_save_path(parent: QWidget, title: str, recent: Sequence[str], name: str) -> Path | None:
    """Ask the user where to save a file, suggesting `name`. Return None if the user cancels."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, _usual_folder(recent), KINDS[suffix])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)  # the dialog adds the suffix, so it asks before overwriting that file
    dialog.selectFile(name)
    return next(iter(_run_file_dialog(dialog)), None)


def ask_folder(parent: QWidget, title: str, recent: Sequence[str]) -> Path | None:
    """Ask the user for a folder. Return None if the user cancels."""
    dialog = QFileDialog(parent, title, _usual_folder(recent))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_run_file_dialog(dialog)), None)


def _run_file_dialog(dialog: QFileDialog) -> list[Path]:
    """Show a file chooser, and return the paths that the user chose."""
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    return paths


def pop_up_menu(
    button: QWidget, items: Iterable[tuple[str, Callable[[], object]]], at: QPoint | None = None, about: str = ""
) -> None:
    """Open a pop-up menu at the position `at`, or else next to the button. `about` is text to read above its items."""
    menu = QMenu(button)
    if about:
        add_text(menu, about)
    add_items(menu, items)
    _pop_up(menu, button, at)


def pop_up_groups(button: QWidget, groups: Mapping[str, Sequence[tuple[str, Callable[[], object]]]]) -> None:
    """Open a pop-up menu next to the button, with its items in groups under headings. An empty group is left out."""
    menu = QMenu(button)
    for heading, items in groups.items():
        if items:
            menu.addSeparator()
            title = menu.addAction(escape_ampersands(heading))  # A section's own title is not drawn in every style.
            title.setEnabled(False)
            font = title.font()
            font.setBold(True)
            title.setFont(font)
            add_items(menu, items)
    _pop_up(menu, button, None)


def _pop_up(menu: QMenu, button: QWidget, at: QPoint | None) -> None:
    if menu.isEmpty():
        menu.deleteLater()
        return
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if at is None:
        at, height = button.mapToGlobal(button.rect().bottomLeft()), menu.sizeHint().height()
        if at.y() + height > button.screen().availableGeometry().bottom():
            # Open above the button. If the menu covered the button, the same click could choose an item.
            at.setY(at.y() - button.height() - height)
    menu.popup(at)
