"""The start page: something new, or a card from the library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton

from davegui.assets import RESOURCES
from davegui.models import new_documents
from davegui.models.app_context import AppContext
from davegui.models.item_models.cards import CardsModel
from davegui.models.item_models.library import grouped_cards, library_card
from davegui.rules.basics.stats import RANK_WORDS, Rank
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, load
from davegui.storage.library import LibraryCard, card_of
from davegui.views.binding.form import Form
from davegui.views.binding.setting_banner import offer_settings
from davegui.views.binding.view import Panel
from davegui.views.files import dialogs, install_setting
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, escape_ampersands, on_click, on_toggle, show_checked, show_message
from davegui.views.widgets.reflow import Reflow

SCAN_MS = 100  # the cards are painted first, and their files looked at afterwards


class StartForm(Form):
    """The form of the start page."""

    file = "shell/start_page"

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
    cards: CardsView[LibraryCard]


class StartPage(Panel[StartForm]):
    """The page from which the user creates or opens a character, a Table or a Setting."""

    def __init__(self, context: AppContext, open_files: Callable[[list[Path]], None]) -> None:
        super().__init__(StartForm, context)
        ui = self.ui
        self._open_files = open_files
        self._cards: CardsModel[LibraryCard] = CardsModel(library_card)
        self._samples = {
            card_of(sample): sample for sample in map(load, sorted((RESOURCES / "samples").glob("*.json")))
        }
        ui.rank.offer(RANK_WORDS.items())
        ui.cards.attach(self._cards, self._open, self._offer_actions)
        ui.setting.on_change(lambda _: self.refresh())
        ui.search.textChanged.connect(self._show_cards)
        ui.search.returnPressed.connect(ui.cards.take_current)
        show_checked(ui.by_setting, context.preferences.by_setting)
        on_toggle(ui.by_setting, self._group)
        context.library.changed.connect(self.invalidate)
        on_click(ui.new_character, lambda: new_documents.character(context, *self.campaign()))
        on_click(ui.surprise, lambda: new_documents.surprise_in(context, *self.campaign()))
        on_click(ui.new_table, lambda: new_documents.table(context, self._chosen()))
        on_click(ui.new_setting, lambda: new_documents.setting(context))
        on_click(ui.open, lambda: open_files(dialogs.ask_files(self, "Open", context.preferences.recent)))
        on_click(ui.folder, self._offer_folder)
        on_click(ui.edit_setting, self._edit_setting)
        on_click(ui.remove_setting, lambda: install_setting.uninstall(self, context, self._chosen()))
        self.setFocusProxy(ui.new_character)

    def showEvent(self, event: QShowEvent) -> None:
        self.invalidate()
        QTimer.singleShot(SCAN_MS, self, self.context.library.scan)

    def _chosen(self) -> Setting:
        return self.context.installed_settings.get(self.ui.setting.value or "") or default_setting()

    def campaign(self) -> tuple[Setting, Rank]:
        return self._chosen(), self.ui.rank.value or "star"

    def _edit_setting(self) -> None:
        """An installed Setting is opened; a shipped one is copied."""
        if installed := self.context.installed_settings.copy_of(self._chosen()):
            self._open_files([installed.path])
        else:
            new_documents.setting(self.context, self._chosen())

    def refresh(self) -> None:
        library = self.context.installed_settings
        folder = self.context.library.folder
        offer_settings(self.ui.setting, self.context)
        self.ui.setting_text.setText(self._chosen().text[:300])
        self.ui.remove_setting.setVisible(library.copy_of(self._chosen()) is not None)
        self.ui.folder.setText(escape_ampersands(folder.name or str(folder), 16) if folder else "Add a folder…")
        set_tip(self.ui.folder, f"The library also lists what is in {folder or 'a folder that you choose'}")
        show_message(self.ui.broken, "\n".join(f"A Setting could not be read. {error}" for error in library.broken))
        self._show_cards()

    def _group(self, on: bool) -> None:
        self.context.preferences.by_setting = on
        self._show_cards()

    def _show_cards(self) -> None:
        query = self.ui.search.text()
        own = self.context.library.cards
        [(_, samples)] = grouped_cards(list(self._samples), query, False)
        heading = "Samples" if own else "Samples. What you save or open is listed here too."
        self._cards.show([*grouped_cards(own, query, self.context.preferences.by_setting), (heading, samples)])

    def _open(self, card: LibraryCard) -> None:
        if card in self._samples:
            new_documents.open_new(self.context, self._samples[card])
        else:
            self._open_files([card.path])

    def _offer_actions(self, card: LibraryCard, at: QPoint) -> None:
        items: list[tuple[str, Command]] = [("Open", partial(self._open, card))]
        if card not in self._samples:
            if not card.trouble:
                items.append(("Duplicate", partial(self._duplicate, card)))
            if card.path.parent.is_dir():
                items.append(("Show in Folder", partial(self._show_in_folder, card)))
            items.append(("Take off the List", partial(self._take_off, card)))
        dialogs.pop_up_menu(self.ui.cards, items, at)

    def _show_in_folder(self, card: LibraryCard) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(card.path.parent)):
            self.context.told.emit(f"No file manager would open. The file is {card.path}")

    def _duplicate(self, card: LibraryCard) -> None:
        try:
            new_documents.duplicate(self.context, load(card.path))
        except FileError as error:
            dialogs.show_file_error(self, "duplicated", error)

    def _take_off(self, card: LibraryCard) -> None:
        self.context.library.remove(card)
        self.context.told.emit(f"{card.name} is off the list. No file is deleted, and opening it lists it again.")

    def _offer_folder(self) -> None:
        collection = self.context.library
        if collection.folder is None:
            self._choose_folder()
        else:
            items = [
                ("Choose Another Folder…", self._choose_folder),
                ("Stop Listing This Folder", lambda: collection.set_folder(None)),
            ]
            dialogs.pop_up_menu(self.ui.folder, items)

    def _choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, "Choose a folder of characters", self.context.preferences.recent):
            self.context.library.set_folder(folder)
