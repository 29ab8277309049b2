"""Pages to a PDF."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPdfWriter

from davegui.sheet.formats.paper import page_size, paint_pages
from davegui.sheet.options import Paper
from davegui.sheet.page import Page

# These lists tell a PDF reader what each glyph means. A space given as a tab or as unbreakable spoils search and copy.
_LETTER_MAP = re.compile(rb"> \[(?:<[0-9A-F]{4}> ?)+\]")
_ODD_SPACE = re.compile(rb"<0009>|<00A0>")


def pdf(pages: Iterable[Page], paper: Paper, title: str) -> bytes:
    """In memory, because QPdfWriter says nothing when a disk is full."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("davegui")
    writer.setTitle(title)
    writer.setResolution(720)
    writer.setPageSize(page_size(paper))
    writer.setPageMargins(QMarginsF())
    paint_pages(writer, pages)
    return _LETTER_MAP.sub(lambda found: _ODD_SPACE.sub(b"<0020>", found[0]), bytes(buffer.data().data()))
