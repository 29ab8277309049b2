"""Paints finished pages onto a printer or into a PDF."""

import re
import sys
from collections.abc import Iterable
from itertools import chain
from typing import get_args

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import english_list
from davegui.sheet.options import Paper
from davegui.sheet.page import UNPRINTABLE, Page

_LETTER_TERRITORIES = {"US", "CA", "MX", "PR", "PH", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE"}
_MOST_NAMED = 12
_EDGE = QMarginsF(UNPRINTABLE, UNPRINTABLE, UNPRINTABLE, UNPRINTABLE)
# On Windows, "offscreen" finds none of the system's fonts. FreeType keeps a PDF's text as text with every Qt.
_PLATFORM = "windows:fontengine=freetype" if sys.platform == "win32" else "offscreen"


def start_without_display() -> None:
    """Start a Qt application that needs no display, because Qt aborts if it draws without an application."""
    if QGuiApplication.instance() is None:
        # A desktop's theme plugin would try to connect to the display.
        QGuiApplication.setDesktopSettingsAware(False)
        QGuiApplication(["davegui", "-platform", _PLATFORM, "-platformtheme", "none"])


def local_paper() -> Paper:
    """Return the paper size that is usual in the user's country."""
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_TERRITORIES else "a4"


def page_size(paper: Paper) -> QPageSize:
    return QPageSize(QPageSize.PageSizeId.A4 if paper == "a4" else QPageSize.PageSizeId.Letter)


def paper_of(size: QPageSize) -> Paper | None:
    return next((paper for paper in get_args(Paper) if size.isEquivalentTo(page_size(paper))), None)


def _turn_to_fit(device: QPagedPaintDevice, page: Page) -> None:
    """Turn the paper sideways for a page that is wider than it is tall, and upright for any other."""
    is_wide = page.size.width() > page.size.height()
    device.setPageOrientation(QPageLayout.Orientation.Landscape if is_wide else QPageLayout.Orientation.Portrait)


def _printable_area(layout: QPageLayout) -> QRectF:
    """Return the part of the paper that may be inked, in points from the painter's origin."""
    paper = layout.fullRect(QPageLayout.Unit.Point)
    printable = paper.marginsRemoved(layout.margins(QPageLayout.Unit.Point))
    origin = paper.topLeft() if layout.mode() == QPageLayout.Mode.FullPageMode else printable.topLeft()
    return printable.intersected(paper.marginsRemoved(_EDGE)).translated(-origin)


def paint_pages(device: QPagedPaintDevice, pages: Iterable[Page]) -> str:
    """Paint the pages, and return a description of any letters that no font has.

    Each page is centred within the device's margins, and is shrunk only if it would not fit.
    """
    source = iter(pages)
    first = next(source, None)
    if first is None:
        raise Refused("There is no such page.")
    missing = ""
    _turn_to_fit(device, first)
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer did not take the job.")
    try:
        for number, page in enumerate(chain([first], source)):
            if number:
                _turn_to_fit(device, page)
                if not device.newPage():
                    raise Refused("The printer stopped taking pages.")
            target = _printable_area(device.pageLayout())
            inked = QRectF(0, 0, page.size.width(), page.size.height()).marginsRemoved(_EDGE)
            scale = min(target.width() / inked.width(), target.height() / inked.height())
            painter.resetTransform()
            painter.scale(device.logicalDpiX() / 72, device.logicalDpiY() / 72)
            painter.translate(target.center())
            painter.scale(scale, scale)
            painter.translate(-inked.center())
            page.paint(painter)
            missing += page.missing
    finally:
        painter.end()
    return named_letters(missing)


def named_letters(missing: str) -> str:
    """List letters with their code points, such as "ᚠ (U+16A0) and U+E000".

    The code points are given because the reader's screen cannot show these letters either.
    """
    letters = list(dict.fromkeys(missing))
    named = [f"{x} (U+{ord(x):04X})" if x.isprintable() else f"U+{ord(x):04X}" for x in letters[:_MOST_NAMED]]
    if len(letters) > _MOST_NAMED:
        named.append(f"{len(letters) - _MOST_NAMED:,} more")
    return english_list(named)


# These lists tell a PDF reader what each glyph means. A space given as a tab or as unbreakable spoils search and copy.
_LETTER_MAP = re.compile(rb"> \[(?:<[0-9A-F]{4}> ?)+\]")
_ODD_SPACE = re.compile(rb"<0009>|<00A0>")


def pdf_bytes(pages: Iterable[Page], paper: Paper, title: str) -> bytes:
    """Return the pages as a PDF. It is built in memory, because QPdfWriter does not report a full disk."""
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
