"""The few questions and messages that need a dialog. All of them show text as text."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder
from davegui.views.widgets.controls import add_items

OUR_FILES = "davegui files (*.json)"
READABLE = "davegui files and fillable sheets (*.json *.pdf)"
KINDS = {".json": OUR_FILES, ".pdf": "PDF (*.pdf)", ".png": "PNG picture (*.png)", ".xlsx": "Workbook (*.xlsx)"}
MOST_LINES = 14


def _box(parent: QWidget, headline: str, lines: Sequence[str]) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("davegui")
    box.setTextFormat(Qt.TextFormat.PlainText)
    shown = [line if len(line) < 400 else line[:399] + "…" for line in (headline, *lines[:MOST_LINES])]
    if len(lines) > MOST_LINES:
        shown.append(f"…and {len(lines) - MOST_LINES} more, under Show Details.")
        box.setDetailedText("\n".join(lines))
    box.setText(f"{shown[0]}\n\n" + "\n".join(shown[1:]) if lines else shown[0])
    return box


def tell(parent: QWidget, headline: str, lines: Sequence[str] = ()) -> None:
    box = _box(parent, headline, lines)
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def complain(parent: QWidget, action: str, error: FileError) -> None:
    tell(parent, f"{error.path.name} could not be {action}.", [str(error)])


def ask(
    parent: QWidget, headline: str, lines: Sequence[str], *answers: str, cancel: str = "Cancel", wary: bool = False
) -> str:
    """The answer that was chosen, or "" for none. The first is the default; if `wary`, to cancel is."""
    box = _box(parent, headline, lines)
    roles = (QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.DestructiveRole)
    buttons = [box.addButton(answer, role) for answer, role in zip(answers, roles, strict=False)]
    cancelling = box.addButton(cancel, QMessageBox.ButtonRole.RejectRole)
    box.setEscapeButton(cancelling)
    box.setDefaultButton(cancelling if wary else buttons[0])
    box.exec()
    chosen = next(
        (answer for answer, button in zip(answers, buttons, strict=True) if box.clickedButton() is button), ""
    )
    box.deleteLater()
    return chosen


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _usual_folder(recent: Sequence[str]) -> str:
    for path in map(Path, recent):
        if not path.is_relative_to(data_folder().resolve()):
            return os.fspath(path.parent)
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)


def ask_files(
    parent: QWidget, title: str, recent: Sequence[str], kinds: str = READABLE, many: bool = True
) -> list[Path]:
    dialog = QFileDialog(parent, title, _usual_folder(recent), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def ask_target(parent: QWidget, title: str, recent: Sequence[str], name: str) -> Path | None:
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, _usual_folder(recent), KINDS[suffix])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)  # by the dialog, so that it asks before it overwrites the name with the suffix
    dialog.selectFile(name)
    return next(iter(_chosen(dialog)), None)


def ask_folder(parent: QWidget, title: str, recent: Sequence[str]) -> Path | None:
    dialog = QFileDialog(parent, title, _usual_folder(recent))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(dialog)), None)


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    return paths


def drop_menu(button: QWidget, items: Iterable[tuple[str, Callable[[], object]]], at: QPoint | None = None) -> None:
    menu = QMenu(button)
    add_items(menu, items)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if at is None:
        at, height = button.mapToGlobal(button.rect().bottomLeft()), menu.sizeHint().height()
        if at.y() + height > button.screen().availableGeometry().bottom():
            at.setY(at.y() - button.height() - height)  # not over the button, where its click could choose an item
    menu.popup(at)
