"""Makes PNG pictures for a chat or a virtual tabletop: a page, and a round token."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import Portrait
from davegui.sheet.drawing.colours import WHITE, Inks
from davegui.sheet.page import Page
from davegui.sheet.parts.portrait import round_portrait

CARD_PIXELS = 1080  # the width of the picture
TOKEN_PIXELS = 512


def page_image(page: Page) -> QImage:
    scale = CARD_PIXELS / page.size.width()
    image = QImage((page.size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(WHITE)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        page.paint(painter)
    return image


def token_image(portrait: Portrait, look: Look) -> QImage:
    """Return the round portrait on a transparent background."""
    image = QImage(TOKEN_PIXELS, TOKEN_PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        Page((TOKEN_PIXELS, TOKEN_PIXELS), round_portrait(portrait, TOKEN_PIXELS), Inks(look.accent)).paint(painter)
    return image


def png_bytes(image: QImage) -> bytes:
    image.setText("Software", "davegui")
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
