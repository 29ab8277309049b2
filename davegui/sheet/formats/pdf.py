"""Pages to a printer or a PDF."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import listed
from davegui.sheet.page import Page, Paper

_LETTER_TERRITORIES = {"US", "CA", "MX", "PR", "PH", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE"}
_MOST_NAMED = 12
# Qt tells a PDF reader that the space's glyph is a tab, which spoils search and copy. These lists say what glyphs mean.
_LETTER_MAP = re.compile(rb"> \[(?:<[0-9A-F]{4}> ?)+\]")


def start_without_display() -> None:
    """Qt aborts if it is asked to draw with no application."""
    if QGuiApplication.instance() is None:
        # A desktop's theme plugin would look for the display that the platform does without.
        QGuiApplication.setDesktopSettingsAware(False)
        QGuiApplication(["davegui", "-platform", "offscreen", "-platformtheme", "none"])


def local_paper() -> Paper:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_TERRITORIES else "a4"


def paint_pages(device: QPagedPaintDevice, pages: Iterable[Page]) -> None:
    """Each page is centred on the device's paper, and shrunk only as far as that and its margins demand."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer did not take the job.")
    try:
        for number, page in enumerate(pages):
            if number and not device.newPage():
                raise Refused("The printer stopped taking pages.")
            width, height = page.size.width(), page.size.height()
            scale = min(device.width() / width, device.height() / height)
            painter.resetTransform()
            painter.translate((device.width() - width * scale) / 2, (device.height() - height * scale) / 2)
            painter.scale(scale, scale)
            page.paint(painter)
    finally:
        painter.end()


def pdf(pages: Iterable[Page], paper: Paper) -> bytes:
    """In memory, because QPdfWriter says nothing when a disk is full."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("davegui")
    writer.setResolution(720)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4 if paper == "a4" else QPageSize.PageSizeId.Letter))
    writer.setPageMargins(QMarginsF())
    paint_pages(writer, pages)
    return _LETTER_MAP.sub(lambda found: found[0].replace(b"<0009>", b"<0020>"), bytes(buffer.data().data()))


def missing_letters(pages: Iterable[Page]) -> str:
    """Such as "ᚠ (U+16A0) and U+E000". The code is given because the reader's screen lacks the letter too."""
    letters = list(dict.fromkeys("".join(page.missing for page in pages)))
    named = [f"{x} (U+{ord(x):04X})" if x.isprintable() else f"U+{ord(x):04X}" for x in letters[:_MOST_NAMED]]
    if len(letters) > _MOST_NAMED:
        named.append(f"{len(letters) - _MOST_NAMED:,} more")
    return listed(named)
