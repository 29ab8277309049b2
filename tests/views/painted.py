"""Reads back the text, colours and dice that a widget really paints."""

from io import BytesIO

import pdfplumber
from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from davegui.views.theme import colours


def painted_text(widget):
    """Return the widget's lines of text from top to bottom.

    The widget is painted into a PDF, because text can be read back from a PDF.
    """
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(widget.logicalDpiX())
    writer.setPageSize(QPageSize(QSizeF(widget.size()), QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        widget.render(painter, QPoint())
    with pdfplumber.open(BytesIO(buffer.data().data())) as pdf:
        return pdf.pages[0].extract_text().splitlines()


def blobs(widget, tone):
    """Return the widget's patches of that theme colour from left to right, each as (left, top, right, bottom)."""
    image = widget.grab().toImage()
    wanted = colours[tone].rgb()
    left = {(x, y) for x in range(image.width()) for y in range(image.height()) if image.pixel(x, y) == wanted}
    found = []
    while left:
        patch = [left.pop()]
        for x, y in patch:
            near = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & left
            left -= near
            patch += near
        xs, ys = zip(*patch, strict=True)
        found.append((min(xs), min(ys), max(xs), max(ys)))
    return sorted(found)


def _inside(inner, outer):
    return outer[0] < inner[0] and outer[1] < inner[1] and inner[2] < outer[2] and inner[3] < outer[3]


def _shorter_side(box):
    return min(box[2] - box[0], box[3] - box[1])


def painted_dice(widget, body, pip):
    """Return the number of pips on each die, from left to right. `body` and `pip` name their theme colours."""
    dice = [box for box in blobs(widget, body) if 12 < _shorter_side(box) < widget.height() - 4]
    pips = [box for box in blobs(widget, pip) if _shorter_side(box) >= 1]
    return [sum(_inside(each, die) for each in pips) for die in dice]
