"""One clickable line of the Play page: its art, its whole text, and any buttons of its own."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.models.rolling.notice import Offer
from davegui.rules.basics.dice import KNACK_FACE
from davegui.rules.basics.words import joined
from davegui.sheet.fonts import BODY
from davegui.views.theme import art_pixmap, colours, px
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.dice_view import paint_die
from davegui.views.widgets.input_behaviour import press_on_enter
from davegui.views.widgets.text_painting import draw_text, width_of

PAD = 4
BADGE_HEIGHT = 18
KNACK_DIE = "die"  # In place of the name of some art, this shows a die with a 4 on it.
_NEW_LINE = "\N{LINE SEPARATOR}"


class RowLook(NamedTuple):
    """What a row shows. `title` is bold, and `text` follows it; a title that ends in a line break has its own line."""

    title: str = ""
    text: str = ""
    art: str = ""
    tone: str = "accent"
    badge: str = ""  # A few words at the right edge.
    tip: str = ""
    dim: bool = False
    footnote: str = ""  # More text, which runs on under the buttons.


class Row(NamedTuple):
    """A row's look, what a click on the row does, and the buttons at its right. `command` is given the row's widget."""

    look: RowLook
    command: Callable[[QWidget], object]
    buttons: Sequence[Offer] = ()


@lru_cache(maxsize=512)
def _wrapped(title: str, text: str, width: int, size: int, title_colour: int, text_colour: int) -> QTextLayout:
    """Return the title and the text, wrapped to a width. It is cached, because a list wraps all its rows at once."""
    title = title if title.endswith("\n") or not (title and text) else f"{title}  "
    font = QFont(BODY)
    font.setPixelSize(size - bool(title))
    layout = QTextLayout(f"{title}{text}".rstrip().replace("\n", _NEW_LINE), font)
    bold: Any = QTextLayout.FormatRange()  # PySide's stubs leave out its fields
    rest: Any = QTextLayout.FormatRange()
    bold.length = rest.start = len(title.encode("utf-16-le")) // 2  # Qt counts in UTF-16
    rest.length = 2 * len(text)
    font.setPixelSize(size)
    font.setBold(True)
    bold.format.setFont(font)
    bold.format.setForeground(QColor.fromRgba(title_colour))
    rest.format.setForeground(QColor.fromRgba(text_colour if title else title_colour))
    layout.setFormats([bold, rest])
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout


class ActionRow(QAbstractButton):
    """A button that paints a `Row`. Its text wraps, and is never cut off."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.row = Row(RowLook(), lambda _: None)
        self.bar: ButtonBar | None = None
        self._list = parent
        self._texts: tuple[tuple[QPointF, QTextLayout], ...] = ()
        press_on_enter(self)
        on_click(self, lambda: self.row.command(self))

    def show_row(self, row: Row) -> bool:
        """Show the row, and return whether its size may have changed."""
        old, self.row = self.row, row
        if row.buttons and self.bar is None:
            self.bar = ButtonBar(self)
            self.bar.setProperty("button_role", self._list.property("button_role"))
        if self.bar:
            self.bar.offer(row.buttons)
        if row.look == old.look and [each.text for each in row.buttons] == [each.text for each in old.buttons]:
            return False
        self.setAccessibleName(row.look.title.strip() or row.look.text)
        set_tip(self, row.look.tip)
        self.setAccessibleDescription(joined(". ", row.look.badge, row.look.title and row.look.text, row.look.tip))
        self.update()
        return True

    @property
    def _art_side(self) -> int:
        return px(self._list.property("art_size")) if self.row.look.art else 0

    def _buttons_rect(self, width: int) -> QRect:
        """Return where the buttons go in a row of this width: at the right edge, under the badge."""
        top = px(PAD - 2 + (BADGE_HEIGHT if self.row.look.badge else 0))
        if not (self.bar and self.row.buttons):
            return QRect(width, top, 0, 0)
        self.bar.follow_sizes()
        room = min(self.bar.sizeHint().width(), width // 2)
        return QRect(width - px(2) - room, top, room, self.bar.heightForWidth(room))

    def wrap_to(self, width: int) -> int:
        """Place the buttons and wrap the texts for a row of this width, and return the height that they need."""
        look, side, buttons = self.row.look, self._art_side, self._buttons_rect(width)
        if self.bar:
            self.bar.setGeometry(buttons)
        muted = colours["muted"].rgba()
        left, top = px(PAD) + (side + px(8) if look.art else 0), px(PAD - 1)
        room = width - left - px(PAD)
        beside = max(buttons.width(), width_of(look.badge, 12, True))
        narrowed = max(px(30), room - (beside + px(6) if beside else 0))
        text = _wrapped(look.title, look.text, narrowed, px(13), muted if look.dim else colours["text"].rgba(), muted)
        text_height = text.boundingRect().height()
        self._texts = ((QPointF(left, top + max(0, side - text_height) / 2), text),)
        bottom = max(top + round(text_height), side + px(1), buttons.bottom())
        if look.footnote:
            footnote = _wrapped("", look.footnote, room, px(12), muted, muted)
            self._texts += ((QPointF(left, bottom), footnote),)
            bottom += round(footnote.boundingRect().height())
        return bottom + px(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self.row.look
        tone, side, top = "faint" if look.dim else look.tone, self._art_side, px(PAD - 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.hasFocus():
                painter.setPen(colours["accent" if self.hasFocus() else "hover"])
                painter.setBrush(colours["hover"])
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(7), px(7))
            if look.art == KNACK_DIE:
                paint_die(painter, px(PAD), top, side, KNACK_FACE, colours[tone], colours["base"], colours[tone])
            elif look.art:
                painter.drawPixmap(px(PAD), top, art_pixmap(look.art, tone, side))
            for corner, text in self._texts:
                text.draw(painter, corner)
            if look.badge:
                box = (0, px(PAD - 2), self.width() - px(PAD), px(BADGE_HEIGHT))
                draw_text(painter, box, look.badge, "muted" if look.dim else look.tone, 12, True, 1)
