"""A Setting's card on the start page."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton

from davegui.art import art_of
from davegui.models import new_documents
from davegui.models.app_context import AppContext
from davegui.rules.basics.stats import RANK_WORDS
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import default_setting
from davegui.storage.ready_evenings import evening_path
from davegui.views.binding.form import Form
from davegui.views.binding.panel import Panel
from davegui.views.files import dialogs, install_setting
from davegui.views.theme import art_pixmap, colours, is_high_contrast, px, shade_of, tone_of
from davegui.views.widgets.controls import Command, on_click

MAX_TEXT = 220


def world_name(setting: Setting) -> str:
    """Return what the start page calls a Setting."""
    return "Any genre" if setting is default_setting() else setting.name


class SettingCardForm(Form):
    """The widgets of a Setting's card."""

    file = "shell/setting_card"

    art: QLabel  # This only keeps room for the art, which the card paints.
    more: QPushButton
    name: QLabel
    text: QLabel
    new_character: QPushButton
    surprise: QPushButton
    evening: QPushButton


class SettingCard(Panel[SettingCardForm]):
    """A poster for one Setting, from which the player starts a character or its ready evening."""

    def __init__(self, context: AppContext, cover: Setting, open_files: Callable[[list[Path]], None]) -> None:
        """`cover` comes from `InstalledSettings.cover`."""
        super().__init__(SettingCardForm, context)
        ui, name = self.ui, world_name(cover)
        self.cover = cover
        self._open_files = open_files
        ui.name.setText(name[:60])
        ui.text.setText(re.split(r"(?<=[.!?])\s", cover.text[:MAX_TEXT])[0])
        ui.new_character.setAccessibleName(f"New character: {name}")
        ui.surprise.setAccessibleName(f"Surprise me: {name}")
        ui.more.setAccessibleName(f"More: {name}")
        on_click(ui.new_character, lambda: new_documents.character(context, self.whole_setting(), "star"))
        on_click(ui.surprise, lambda: new_documents.surprise_in(context, self.whole_setting(), "star"))
        if evening := evening_path(cover):
            ui.evening.setAccessibleName(f"Play a ready evening: {name}")
            on_click(ui.evening, lambda: new_documents.ready_evening(context, evening))
        else:
            policy = ui.evening.sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # The other buttons stay in line with those of the next card.
            ui.evening.setSizePolicy(policy)
            ui.evening.hide()
        on_click(ui.more, self._show_menu)
        self.setFocusProxy(ui.new_character)

    def whole_setting(self) -> Setting:
        """Return the card's Setting with its lists, which are read now if they have not been needed before."""
        # An installed Setting may have been removed. Its cover will do, because only shipped covers lack the lists.
        return self.context.installed_settings.get(self.cover.name) or self.cover

    def new_table(self) -> None:
        new_documents.table(self.context, self.whole_setting())

    def set_art_size(self, size: int) -> None:
        """Leave this much height for the art, which is drawn smaller if the card is too narrow for that."""
        self.ui.art.setFixedHeight(size)

    def _show_menu(self) -> None:
        context, setting = self.context, self.whole_setting()
        items: list[tuple[str, Command]] = [
            (f"New {word}", partial(new_documents.character, context, setting, rank))
            for rank, word in RANK_WORDS.items()
            if rank != "star"
        ]
        items.append(("New Table", self.new_table))
        if installed := context.installed_settings.copy_of(setting):
            items.append(("Edit This Setting", partial(self._open_files, [installed.path])))
            items.append(("Remove This Setting", partial(install_setting.uninstall, self.window(), context, setting)))
        else:
            items.append(("Edit a Copy of This Setting", partial(new_documents.setting, context, setting)))
        dialogs.pop_up_menu(self.ui.more, items)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.ui.new_character.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        fade = QLinearGradient(rect.topLeft(), rect.bottomLeft())
        fade.setColorAt(0, shade_of(tone_of(self.cover), 0.6, 0.62))
        fade.setColorAt(1, shade_of(tone_of(self.cover), 0.3, 0.2))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours["line"] if is_high_contrast() else Qt.PenStyle.NoPen)
            painter.setBrush(colours["base"] if is_high_contrast() else fade)
            painter.drawRoundedRect(rect, px(14), px(14))
            room = self.ui.art.geometry()
            side = min(room.width(), room.height()) // 8 * 8  # Few sizes, so that resizing seldom redraws the art.
            corner = room.center() - QPoint(side // 2, side // 2)
            painter.drawPixmap(corner, art_pixmap(art_of(self.cover), "on_art", side))
