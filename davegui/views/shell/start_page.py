"""The start page, which shows the player's own characters and a card for each Setting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QVBoxLayout, QWidget

from davegui.assets import RESOURCES
from davegui.models import new_documents
from davegui.models.app_context import AppContext
from davegui.models.item_models.cards import CardContent, CardsModel
from davegui.models.item_models.library import grouped_cards, library_card
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, load
from davegui.storage.library import LibraryCard, card_of
from davegui.views.binding.form import Form, built_inside
from davegui.views.binding.panel import Panel
from davegui.views.files import dialogs
from davegui.views.shell.setting_card import SettingCard, world_name
from davegui.views.theme import UNLIMITED, px, tone_of
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.controls import Command, escape_ampersands, on_click, on_toggle, show_checked, show_message
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.wrap_grid import WrapGrid

FIRST_TAGLINE = "Pick a world. You will have a character for The Dave System on paper in two minutes."
RETURNING_TAGLINE = "Open one of your characters, or pick a world for a new one."
LIBRARY_ROWS = 2
BESIDES_ART = 540  # the height of everything in the window but the art, with one row of cards in the library
LIBRARY_ROW = 150  # what a returning player's second row of cards and second heading add to that
SMALLEST_ART = 72
SCAN_MS = 100  # the cards are painted first, and their files looked at afterwards


class StartForm(Form):
    """The form of the start page."""

    file = "shell/start_page"

    masthead: Reflow
    tagline: QLabel
    open: QPushButton
    roll: QPushButton
    create: QPushButton
    broken: QLabel
    content_layout: QVBoxLayout
    sections: QVBoxLayout
    library: QWidget
    library_heading: Heading
    all: QPushButton
    search: QLineEdit
    by_setting: QCheckBox
    folder: QPushButton
    cards: CardsView[LibraryCard]
    worlds: QWidget
    worlds_heading: Heading
    settings: WrapGrid


class StartPage(Panel[StartForm]):
    """The page from which the user creates or opens a character, a Table or a Setting."""

    def __init__(self, context: AppContext, open_files: Callable[[list[Path]], None]) -> None:
        super().__init__(StartForm, context)
        ui = self.ui
        self._open_files = open_files
        self._cards: CardsModel[LibraryCard] = CardsModel(self._content_of)
        self._samples = {
            card_of(sample): sample for sample in map(load, sorted((RESOURCES / "samples").glob("*.json")))
        }
        self.setting_cards: list[SettingCard] = []
        ui.cards.attach(self._cards, self._open, self._offer_actions)
        self._cards.modelReset.connect(self._fit_library)
        ui.search.textChanged.connect(self._show_cards)
        ui.search.returnPressed.connect(ui.cards.take_current)
        show_checked(ui.by_setting, context.preferences.by_setting)
        on_toggle(ui.by_setting, self._group)
        on_click(ui.all, self._show_cards)
        context.library.changed.connect(self.invalidate)
        on_click(ui.open, lambda: open_files(dialogs.ask_files(self, "Open", context.preferences.recent)))
        on_click(ui.roll, context.dice_wanted.emit)
        on_click(ui.create, self._offer_table_or_setting)
        on_click(ui.folder, self._offer_folder)

    def showEvent(self, event: QShowEvent) -> None:
        self.invalidate()
        QTimer.singleShot(SCAN_MS, self, self.context.library.scan)

    def focused_setting(self) -> Setting:
        """Return the Setting whose card has the focus, or else the default Setting."""
        focus = self.window().focusWidget()
        focused = (card.whole_setting() for card in self.setting_cards if card.isAncestorOf(focus))
        return next(focused, default_setting())

    def refresh(self) -> None:
        ui, installed, folder = self.ui, self.context.installed_settings, self.context.library.folder
        self._show_settings([cover for name in installed.names() if (cover := installed.cover(name))])
        ui.folder.setText(f"Folder: {escape_ampersands(folder.name or str(folder), 16)}" if folder else "Add a folder…")
        set_tip(ui.folder, f"Also list the characters and Tables in {folder or 'a folder that you choose'}")
        show_message(ui.broken, "\n".join(f"A Setting could not be read. {error}" for error in installed.broken))
        self._order_sections(is_returning=bool(self.context.library.cards))
        self._show_cards()

    def _show_settings(self, covers: list[Setting]) -> None:
        if list(map(id, covers)) != [id(card.cover) for card in self.setting_cards]:
            for card in self.setting_cards:
                card.hide()
                card.deleteLater()
            self.setting_cards = [
                built_inside(self.ui.settings, partial(SettingCard, self.context, cover, self._open_files))
                for cover in covers
            ]
            self.ui.settings.arrange(list(self.setting_cards))

    def _order_sections(self, is_returning: bool) -> None:
        """Put a returning player's own characters above the Settings, and a new player's samples below them."""
        ui = self.ui
        first = ui.library if is_returning else ui.worlds
        if ui.sections.indexOf(first) > 0:
            ui.sections.insertWidget(0, first)
            (ui.worlds if is_returning else ui.library).raise_()  # Tab visits widgets in their stacking order.
        ui.tagline.setText(RETURNING_TAGLINE if is_returning else FIRST_TAGLINE)
        ui.library_heading.setText("Carry on" if is_returning else "Or try a sample")
        for widget in (ui.worlds_heading, ui.search, ui.by_setting):
            widget.setVisible(is_returning)
        self._size_art()
        self.setFocusProxy(ui.search if is_returning else self.setting_cards[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_art()

    def _size_art(self) -> None:
        """Give the Settings' art the height that the rest of the page leaves, but keep it in proportion to its card."""
        besides_art = px(BESIDES_ART + LIBRARY_ROW * bool(self.context.library.cards))
        size = max(px(SMALLEST_ART), min(self.window().height() - besides_art, self.window().width() // 8))
        for card in self.setting_cards:
            card.set_art_size(size)

    def _content_of(self, card: LibraryCard) -> CardContent:
        return library_card(card, tone_of(self.context.installed_settings.cover(card.setting) or default_setting()))

    def _group(self, on: bool) -> None:
        self.context.preferences.by_setting = on
        self._show_cards()

    def _show_cards(self) -> None:
        """List the player's files, and then the samples."""
        query = self.ui.search.text()
        groups = grouped_cards(self.context.library.cards, query, self.context.preferences.by_setting)
        [(_, samples)] = grouped_cards(list(self._samples), query, False)
        if self.context.preferences.by_setting and self.context.library.cards:
            self._cards.show([*groups, ("Samples", samples)])
        else:
            self._cards.show([("", [*(card for _, cards in groups for card in cards), *samples])])
        self._fit_library()

    def _fit_library(self) -> None:
        """Show two rows of cards. During a search, or after "Show all", the cards take the whole page instead."""
        ui = self.ui
        is_expanded = ui.all.isChecked() or bool(ui.search.text().strip())
        ui.worlds.setVisible(not is_expanded)
        ui.cards.setProperty("rows_shown", 0 if is_expanded else LIBRARY_ROWS)
        ui.cards.setMaximumHeight(UNLIMITED)
        ui.cards.fit_heights()
        ui.content_layout.setStretchFactor(ui.sections, 100 if is_expanded else 0)
        ui.all.setText("Show fewer" if ui.all.isChecked() else "Show all")
        ui.all.setVisible(
            ui.all.isChecked() or len(self.context.library.cards) > LIBRARY_ROWS * self._cards.columnCount()
        )

    def _offer_table_or_setting(self) -> None:
        items: list[tuple[str, Command]] = [
            (f"New Table: {world_name(card.cover)}", card.new_table) for card in self.setting_cards
        ]
        dialogs.pop_up_menu(self.ui.create, [*items, ("New Setting", partial(new_documents.setting, self.context))])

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
            items.append(("Remove from This List", partial(self._remove_from_list, card)))
        dialogs.pop_up_menu(self.ui.cards, items, at)

    def _show_in_folder(self, card: LibraryCard) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(card.path.parent)):
            self.context.message.emit(f"The file manager could not be opened. The file is {card.path}")

    def _duplicate(self, card: LibraryCard) -> None:
        try:
            new_documents.duplicate(self.context, load(card.path))
        except FileError as error:
            dialogs.show_file_error(self, "duplicated", error)

    def _remove_from_list(self, card: LibraryCard) -> None:
        self.context.library.remove(card)
        self.context.message.emit(f"{card.name} is no longer listed. Its file was not deleted.")

    def _offer_folder(self) -> None:
        library = self.context.library
        if library.folder is None:
            self._choose_folder()
        else:
            items = [
                ("Choose Another Folder…", self._choose_folder),
                ("Stop Listing This Folder", lambda: library.set_folder(None)),
            ]
            dialogs.pop_up_menu(self.ui.folder, items)

    def _choose_folder(self) -> None:
        if folder := dialogs.ask_folder(self, "Choose a folder of characters", self.context.preferences.recent):
            self.context.library.set_folder(folder)
