"""Makes PNG pictures for a chat or a virtual tabletop: a page, and a round token."""

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPen

from davegui.rules.basics.values import Refused
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.drawing.colours import ACCENT, WHITE, Inks
from davegui.sheet.drawing.marks import picture
from davegui.sheet.page import Page

CARD_PIXELS = 1080  # the width of the picture
TOKEN_PIXELS = 512
_RING = 22


def page_image(page: Page) -> QImage:
    scale = CARD_PIXELS / page.size.width()
    image = QImage((page.size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(WHITE)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        page.paint(painter)
    return image


def token_image(portrait: bytes, look: Look) -> QImage:
    """Return the portrait inside a ring, on a transparent background."""
    side = TOKEN_PIXELS
    whole = picture(portrait, side, side)
    if whole is None:
        raise Refused("A token is made from the portrait, and this character has none.")
    width, height = whole.image.width(), whole.image.height()
    least = min(width, height)
    # A face is nearer the top of a tall picture than its middle.
    square = whole.image.copy((width - least) // 2, (height - least) // 4, least, least)
    face = square.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    centre, radius = QRectF(image.rect()).center(), (side - _RING) / 2 - 1
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QBrush(face))
        painter.setPen(QPen(Inks(look.accent).pen(ACCENT), _RING))
        painter.drawEllipse(QPointF(centre), radius, radius)
    return image


def png_bytes(image: QImage) -> bytes:
    image.setText("Software", "davegui")
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
