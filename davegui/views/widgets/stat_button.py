"""A large button that shows one Stat with its dice."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.art import STAT_ART
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.words import dice, joined
from davegui.views.theme import art_pixmap, colours, px
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.dice_view import paint_die
from davegui.views.widgets.text_painting import Paragraph, draw_text
from davegui.views.widgets.tinted_frame import tinted_surface

ROOM_FOR_DICE = 106  # a narrower card has only the rating above the name
ROOM_FOR_ART = 190  # the least width at which the Stat's art fits beside five dice


class StatButton(QAbstractButton):
    """A card with a Stat's rating, name and art, and the dice that a test of that Stat rolls now."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._rating = 0
        self._pool: Pool | None = None

    def show_stat(self, rating: int, pool: Pool) -> None:
        if (rating, pool) != (self._rating, self._pool):
            self._rating, self._pool = rating, pool
            set_tip(self, joined(". ", f"Roll {dice(pool.dice)}", pool.note))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(110), px(54))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._pool is None or (stat := self._pool.stat) is None:
            return
        card, tone, height = QRectF(self.rect()).adjusted(1, 1, -1, -1), colours[stat], self.height()
        is_roomy = self.width() >= px(ROOM_FOR_ART)
        left = px(48 if is_roomy else 36)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, tinted_surface(self, stat, strength=1.7 if self.underMouse() else 1))
            if self.hasFocus() or self.width() < px(ROOM_FOR_DICE):  # A small card may be on a tint of its own colour.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colours["accent"], 2) if self.hasFocus() else colours["border"])
                painter.drawRoundedRect(card, px(10), px(10))
            if self.width() < px(ROOM_FOR_DICE):
                draw_text(painter, (0, px(3), self.width(), height * 3 // 5), str(self._rating), stat, 24, True, 0.5)
                draw_text(painter, (0, height // 2, self.width(), height // 2), stat.title(), "muted", 12, False, 0.5)
                return
            if is_roomy:
                painter.setOpacity(0.4)
                painter.drawPixmap(
                    self.width() - height + px(4), px(6), art_pixmap(STAT_ART[stat], stat, height - px(12))
                )
                painter.setOpacity(1)
            draw_text(painter, (0, 0, left, height), str(self._rating), stat, 36 if is_roomy else 28, True, 0.5)
            name, room = Paragraph(stat.title(), "text", 17 if is_roomy else 15, True, True), px(ROOM_FOR_DICE)
            name.draw(painter, left, height // 2 - name.height(room), room)
            step = min(px(20), (self.width() - left - px(4)) // 5)
            for place in range(self._pool.dice):
                corner = left + place * step, height // 2 + px(2)
                paint_die(painter, *corner, round(step * 0.88), place + 1, tone, colours["base"], tone)
