"""The start page: something new, or a card from the library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton

from davegui.assets import RESOURCES
from davegui.models import new
from davegui.models.items.cards import CardsModel
from davegui.models.items.collection import card_face, grouped
from davegui.models.session import Session
from davegui.rules.basics.stats import RANK_WORDS, Rank
from davegui.rules.setting.setting import Setting
from davegui.storage.collection import Card, card_of
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, load
from davegui.views.binding.form import Form
from davegui.views.binding.setting_banner import offer_settings
from davegui.views.binding.view import Panel
from davegui.views.files import dialogs, installing
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, caption, on_click, on_toggle, say, show_checked
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.speech import set_tip

SCAN_MS = 100  # the cards are painted first, and their files looked at afterwards


class StartForm(Form):
    file = "shell/start"

    masthead: Reflow
    setting: Combo[str]
    remove_setting: QPushButton
    rank: Combo[Rank]
    about_rank: QPushButton
    new_character: QPushButton
    surprise: QPushButton
    direct_row: Reflow
    setting_text: QLabel
    new_table: QPushButton
    new_setting: QPushButton
    edit_setting: QPushButton
    broken: QLabel
    search: QLineEdit
    by_setting: QCheckBox
    folder: QPushButton
    open: QPushButton
    cards: CardsView[Card]


class StartPage(Panel[StartForm]):
    def __init__(self, session: Session, open_files: Callable[[list[Path]], None]) -> None:
        super().__init__(StartForm, session)
        ui = self.ui
        self._open_files = open_files
        self._cards: CardsModel[Card] = CardsModel(card_face)
        self._samples = {
            card_of(sample): sample for sample in map(load, sorted((RESOURCES / "samples").glob("*.json")))
        }
        ui.rank.offer(RANK_WORDS.items())
        ui.cards.attach(self._cards, self._open, self._offer_actions)
        ui.setting.on_change(lambda _: self.refresh())
        ui.search.textChanged.connect(self._show_cards)
        ui.search.returnPressed.connect(ui.cards.take_current)
        show_checked(ui.by_setting, session.preferences.by_setting)
        on_toggle(ui.by_setting, self._group)
        session.collection.changed.connect(self.invalidate)
        on_click(ui.new_character, lambda: new.character(session, *self.campaign()))
        on_click(ui.surprise, lambda: new.surprise_in(session, *self.campaign()))
        on_click(ui.new_table, lambda: new.table(session, self._chosen()))
        on_click(ui.new_setting, lambda: new.setting(session))
        on_click(ui.open, lambda: open_files(dialogs.ask_files(self, "Open", session.preferences.recent)))
        on_click(ui.folder, self._offer_folder)
        on_click(ui.edit_setting, self._edit_setting)
        on_click(ui.remove_setting, lambda: installing.uninstall(self, session, self._chosen()))
        self.setFocusProxy(ui.new_character)

    def showEvent(self, event: QShowEvent) -> None:
        self.invalidate()
        QTimer.singleShot(SCAN_MS, self, self.session.collection.scan)

    def _chosen(self) -> Setting:
        return self.session.library.get(self.ui.setting.value or "") or default_setting()

    def campaign(self) -> tuple[Setting, Rank]:
        return self._chosen(), self.ui.rank.value or "star"

    def _edit_setting(self) -> None:
        """An installed Setting is opened; a shipped one is copied."""
        if installed := self.session.library.copy_of(self._chosen()):
            self._open_files([installed.path])
        else:
            new.setting(self.session, self._chosen())

    def refresh(self) -> None:
        library = self.session.library
        folder = self.session.collection.folder
        offer_settings(self.ui.setting, self.session)
        self.ui.setting_text.setText(self._chosen().text[:300])
        self.ui.remove_setting.setVisible(library.copy_of(self._chosen()) is not None)
        self.ui.folder.setText(caption(folder.name or str(folder), 16) if folder else "Add a folder…")
        set_tip(self.ui.folder, f"The library also lists what is in {folder or 'a folder that you choose'}")
        say(self.ui.broken, "\n".join(f"A Setting could not be read. {error}" for error in library.broken))
        self._show_cards()

    def _group(self, on: bool) -> None:
        self.session.preferences.by_setting = on
        self._show_cards()

    def _show_cards(self) -> None:
        query = self.ui.search.text()
        own = self.session.collection.cards
        [(_, samples)] = grouped(list(self._samples), query, False)
        heading = "Samples" if own else "Samples. What you save or open is listed here too."
        self._cards.show([*grouped(own, query, self.session.preferences.by_setting), (heading, samples)])

    def _open(self, card: Card) -> None:
        if card in self._samples:
            new.opened(self.session, self._samples[card])
        else:
            self._open_files([card.path])

    def _offer_actions(self, card: Card, at: QPoint) -> None:
        items: list[tuple[str, Command]] = [("Open", partial(self._open, card))]
        if card not in self._samples:
            if not card.trouble:
                items.append(("Duplicate", partial(self._duplicate, card)))
            if card.path.parent.is_dir():
                items.append(("Show in Folder", partial(self._show_in_folder, card)))
            items.append(("Take off the List", partial(self._take_off, card)))
        dialogs.drop_menu(self.ui.cards, items, at)

    def _show_in_folder(self, card: Card) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(card.path.parent)):
            self.session.told.emit(f"No file manager would open. The file is {card.path}")

    def _duplicate(self, card: Card) -> None:
        try:
            new.duplicate(self.session, load(card.path))
        except FileError as error:
            dialogs.complain(self, "duplicated", error)

    def _take_off(self, card: Card) -> None:
        self.session.collection.take_off(card)
        self.session.told.emit(f"{card.name} is off the list. No file is deleted, and opening it lists it again.")

    def _offer_folder(self) -> None:
        collection = self.session.collection
        if collection.folder is None:
            self._choose_folder()
        else:
            items = [
                ("Choose Another Folder…", self._choose_folder),
                ("Stop Listing This Folder", lambda: collection.set_folder(None)),
            ]
            dialogs.drop_menu(self.ui.folder, items)

    def _choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, "Choose a folder of characters", self.session.preferences.recent):
            self.session.collection.set_folder(folder)
