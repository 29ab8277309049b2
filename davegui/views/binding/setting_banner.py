"""Tells how a Setting has changed since a character or Table took its copy, and takes the changes on request."""

from collections.abc import Callable
from typing import Any

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.words import count
from davegui.rules.setting.setting import Setting
from davegui.views.binding.view import View


class SettingBanner(View[Any]):
    form = "binding/setting_banner"

    def __init__(self, doc: Source[Any], session: Session, take: Callable[[Any, Setting], Any]) -> None:
        super().__init__(doc, session)
        self.ui.more.toggled.connect(self.ui.details.setVisible)
        self.on_click(
            take=lambda: doc.apply("Take the Setting's changes", lambda v: take(v, session.setting(v.setting)))
        )

    def show_differences(self, differences: list[str]) -> None:
        self.ui.headline.setText(
            f"“{self.doc.value.setting[:60]}” now reads differently in {count(len(differences), 'place')}."
        )
        if (text := "\n".join(differences)) != self.ui.details.toPlainText():
            self.ui.details.setPlainText(text)


class BannerSlot:
    """Most documents never need the banner, so it is built when one first does."""

    def __init__(self, view: View[Any], differences: Callable[[Any, Setting], list[str]], take: Any) -> None:
        self._view, self._differences, self._take = view, differences, take
        self.banner: SettingBanner | None = None

    def refresh(self) -> None:
        view = self._view
        setting = view.session.library.get(view.doc.value.setting)
        differences = self._differences(view.doc.value, setting) if setting else []
        if differences:
            self.banner = self.banner or view.put(
                view.ui.banner_slot, SettingBanner(view.doc, view.session, self._take)
            )
            self.banner.show_differences(differences)
        view.ui.banner_slot.setVisible(bool(differences))
