"""Lets the user choose a character's or Table's Setting, and accept the changes made to that Setting since."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLabel, QPlainTextEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import with_count
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import Panel
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle

T = TypeVar("T", Character, Table)


def offer_settings(combo: Combo[str], context: AppContext, of: Character | Table | None = None) -> None:
    """Fill the combo box with the installed Settings, and select that of `of`, even if it is not installed."""
    options = {name_key(name): name for name in context.installed_settings.names()}
    current = None
    if of:
        setting = context.installed_settings.setting_of(of)
        current = name_key(setting.name if setting else of.setting)
        options.setdefault(current, f"{of.setting} (not installed)")
    combo.offer(options.items(), current)


class BannerForm(Form):
    """The form of the banner about a changed Setting."""

    file = "binding/setting_banner"

    headline: QLabel
    more: QPushButton
    take: QPushButton
    details: QPlainTextEdit


class SettingBanner(Panel[BannerForm]):
    """The banner that lists how a Setting has changed, with a button to accept the changes."""

    def __init__(self, context: AppContext, take: Callable[[], object]) -> None:
        super().__init__(BannerForm, context)
        on_toggle(self.ui.more, self.ui.details.setVisible)
        on_click(self.ui.take, take)

    def show_differences(self, name: str, differences: list[str]) -> None:
        self.ui.headline.setText(f"“{name[:60]}” has changed in {with_count(len(differences), 'place')}.")
        if (text := "\n".join(differences)) != self.ui.details.toPlainText():
            self.ui.details.setPlainText(text)


class BannerSlot(Generic[T]):
    """The place for a SettingBanner. Most documents never need the banner, so it is built on first use."""

    def __init__(
        self,
        slot: QWidget,
        doc: Source[T],
        context: AppContext,
        differences: Callable[[T, Setting], list[str]],
        take: Callable[[T, Setting], T],
    ) -> None:
        self._slot = slot
        self._doc: Source[T] = doc
        self._context = context
        self._differences: Callable[[T, Setting], list[str]] = differences
        self._take: Callable[[T, Setting], T] = take
        self.banner: SettingBanner | None = None
        slot.hide()

    def refresh(self) -> None:
        value = self._doc.value
        setting = self._context.installed_settings.setting_of(value)
        differences = self._differences(value, setting) if setting else []
        if differences:
            self.banner = self.banner or embed(self._slot, SettingBanner, self._context, self._take_changes)
            self.banner.show_differences(value.setting, differences)
        self._slot.setVisible(bool(differences))

    def _take_changes(self) -> None:
        setting = self._context.setting_of(self._doc.value)
        self._doc.apply("Update from the Setting", lambda value: self._take(value, setting))
