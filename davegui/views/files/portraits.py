"""Giving a character a portrait from a picture that is chosen, dropped or pasted."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Source
from davegui.rules.character.character import Character
from davegui.rules.character.framing import Framing
from davegui.storage.errors import FileError
from davegui.storage.portraits import portrait_of, read_portrait
from davegui.views.files import dialogs


def local_files(data: QMimeData) -> list[Path]:
    """Return the paths of the local files in dropped or pasted data."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def is_picture(path: Path) -> bool:
    return not QImageReader.imageFormat(str(path)).isEmpty()


def _set_portrait(doc: Source[Character], portrait: bytes) -> None:
    replaced = doc.value.portrait not in (b"", portrait)
    if doc.apply("Change the portrait", partial(replace, portrait=portrait, framing=Framing())) and replaced:
        doc.root.message.emit("The portrait was replaced. Undo brings the old portrait back.")


def from_file(parent: QWidget, doc: Source[Character], path: Path) -> None:
    """Set the portrait from a picture file, or tell the user why the file cannot be used."""
    try:
        _set_portrait(doc, read_portrait(path))
    except FileError as error:
        dialogs.show_file_error(parent, "used as a portrait", error)


def choose(parent: QWidget, doc: Source[Character]) -> None:
    """Ask the user for a picture file, and make it the portrait."""
    patterns = " ".join(f"*.{kind.toStdString()}" for kind in QImageReader.supportedImageFormats())
    for path in dialogs.ask_files(parent, "Choose a portrait", (), f"Pictures ({patterns})", many=False):
        from_file(parent, doc, path)


def take(parent: QWidget, doc: Source[Character], data: QMimeData | None) -> None:
    """Set the portrait from dropped or pasted data, which may hold a file or an image."""
    if data and (files := local_files(data)):
        from_file(parent, doc, files[0])
    elif data and data.hasImage() and not (image := QImage(data.imageData())).isNull():
        _set_portrait(doc, portrait_of(image))
    else:
        doc.root.message.emit("There is no picture to paste. Copy a picture first.")
