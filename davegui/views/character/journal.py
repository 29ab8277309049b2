"""The Journal page of a character or a Table, and the card that edits one of the journal's people and places."""

from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents import journal_writer
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.models.documents.journal_writer import JournalOwner, in_journal
from davegui.models.documents.part import part_at
from davegui.models.item_models import journal as lists
from davegui.models.item_models.fields import Field
from davegui.models.item_models.journal import Fold, StoryRow
from davegui.rules.basics.values import Address, append_at, put_at, remove_at
from davegui.rules.character import journal
from davegui.rules.character.character import Character
from davegui.rules.character.journal import (
    NAME_WORDS,
    Chapter,
    Journal,
    JournalLine,
    LinePosition,
    NameKind,
    RememberedName,
)
from davegui.rules.play import recap
from davegui.sheet.content.journal import recap_text, whole_text
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import when_idle
from davegui.views.binding.search_box import SearchBox
from davegui.views.binding.view import View
from davegui.views.character.session_button import SessionButton
from davegui.views.files import dialogs, to_director
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, on_click
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.rows_view import RowsView

T = TypeVar("T", bound=JournalOwner)


class JournalForm(Form):
    """The widgets of the Journal page."""

    file = "character/journal"
    edits = (Chapter,)

    session_slot: QWidget
    search: QLineEdit
    share: QPushButton
    chapters: RowsView[int]
    chapters_heading: Heading
    names_heading: Heading
    add_name: QPushButton
    names: RowsView[int]
    reading: QWidget
    recap_box: QWidget
    title: QLineEdit
    copy_recap: QPushButton
    recap: QLabel
    lines: RowsView[StoryRow]
    entry: QPlainTextEdit
    new_entry: QPushButton
    remove_line: QPushButton
    name_slot: QWidget


class JournalPage(View[T, JournalForm]):
    """The page where a journal is read, searched and written in."""

    def __init__(self, doc: Source[T], context: AppContext, players: CharacterGroup) -> None:
        """`players` are the characters who rest before a game session and are awarded XP after it."""
        computed: dict[str, Field[Any, Any]] = {
            "title": Field(lambda _: self._chapter.title, self._set_chapter_title),
            "entry": Field(lambda _: self._entry.text if self._entry else "", self._set_entry_text),
        }
        super().__init__(JournalForm, doc, context, computed)
        ui = self.ui
        self._entry_position: LinePosition | None = None  # The entry in the text box. With None, typing starts one.
        self._known_chapter_count = 0
        self._chapters = lists.ChaptersModel(lambda: self._journal)
        self._names = lists.NamesModel(lambda: self._journal)
        self._lines = lists.LinesModel(lambda: self._journal)
        self.session = embed(ui.session_slot, SessionButton, doc, context, players)
        self.name_card = embed(
            ui.name_slot, NameCard, part_at(doc, RememberedName, self._name_address), context, self._remove_name
        )
        ui.chapters.attach(self._chapters)
        ui.names.attach(self._names, keeps_one=False)
        ui.lines.attach(self._lines, keeps_one=False)
        ui.chapters.on_pick(self._on_chapter_selected)
        ui.chapters.clicked.connect(lambda _: self._on_chapter_selected())
        ui.names.on_pick(self._show_lines_or_name)
        ui.lines.on_pick(self._on_line_selected)
        ui.lines.on_trigger(self._open_row)
        ui.lines.clicked.connect(self._on_row_clicked)
        SearchBox(ui.search, ui.lines, self._on_search)
        on_click(ui.share, self._show_share_menu)
        on_click(ui.add_name, self._add_name)
        on_click(ui.copy_recap, lambda: self._copy_to_clipboard("recap", recap_text(doc.value.title, self._chapter)))
        on_click(ui.new_entry, self._begin_entry)
        on_click(ui.remove_line, self._remove_line)
        doc.root.permanently_changed.connect(self.invalidate)
        self.session.ended.connect(self.show_latest)
        self.setFocusProxy(ui.entry)

    @property
    def _journal(self) -> Journal:
        return self.doc.value.journal

    @property
    def _chapter(self) -> Chapter:
        """The selected chapter, or an empty chapter if none is selected."""
        number = self.ui.chapters.current
        chapters = self._journal.chapters
        if number is None or number >= len(chapters):
            return Chapter()
        return chapters[number]

    @property
    def _selected_line(self) -> LinePosition | None:
        row = self.ui.lines.current
        return None if isinstance(row, Fold) else row

    @property
    def _entry(self) -> JournalLine | None:
        """The written entry that the text box is editing, or None if typing would start a new entry."""
        line = journal.line_at(self._journal, self._entry_position)
        return line if line and line.kind == "entry" else None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Prepare the chapters for searching now, so that the first letter typed into the search box is not slow.
        when_idle(self, map(lists.searchable, self._journal.chapters))

    def refresh(self) -> None:
        ui = self.ui
        whole_journal = self._journal
        query = ui.search.text().strip()
        chapters, matching_lines = lists.search(whole_journal, query)
        for control in (ui.search, ui.share):
            control.setVisible(bool(whole_journal.chapters or whole_journal.names or query))
        for widget in (ui.chapters_heading, ui.chapters, ui.new_entry, ui.remove_line):
            widget.setVisible(bool(whole_journal.chapters))
        self._chapters.show(chapters)
        self._names.show(lists.names_found(whole_journal, query))
        has_new_chapter = len(whole_journal.chapters) > self._known_chapter_count
        self._known_chapter_count = len(whole_journal.chapters)
        if has_new_chapter and not query:
            ui.chapters.select_numbers([0])
        chapter = self._chapter
        number = ui.chapters.current or 0
        self._lines.with_chapters = bool(query)
        if query:
            self._lines.show(matching_lines)
        else:
            is_at_end = ui.lines.verticalScrollBar().value() == ui.lines.verticalScrollBar().maximum()
            self._lines.show(lists.story(whole_journal, number, self._lines.opened))
            if chapter.running and is_at_end and not ui.lines.hasFocus():
                ui.lines.scrollToBottom()
        if self._entry and self._entry_position != ui.lines.current:
            ui.lines.select(self._entry_position)
        ui.recap_box.setVisible(chapter.session > 0 and not query)
        if chapter.session and not query:
            facts = recap.recap_facts(chapter, self.doc.value.title)
            lines = (f"{heading}: {fact}" for heading, fact in facts.items())
            ui.recap.setText("  ·  ".join(lines) or "The recap adds up as you play.")
        ui.remove_line.setEnabled(self._selected_line is not None)
        self._show_lines_or_name()

    def _show_lines_or_name(self) -> None:
        """Show the card of the selected person or place, or the chapter's lines if no name is selected."""
        is_name_selected = self.ui.names.current is not None
        self.ui.reading.setVisible(not is_name_selected)
        self.ui.name_slot.setVisible(is_name_selected)
        self.name_card.invalidate()

    def show_latest(self) -> None:
        """Clear the search and select the newest chapter."""
        self.ui.search.clear()
        self.ui.names.clearSelection()
        self.ui.chapters.select_numbers([0])
        self.ui.chapters.scrollToTop()

    def _on_search(self) -> None:
        self.ui.names.clearSelection()
        self._on_line_selected()

    def _on_chapter_selected(self) -> None:
        """Show the selected chapter, and stop editing any entry that belongs to another chapter."""
        ui = self.ui
        if not self._entry or self._entry_position is None or self._entry_position[0] != ui.chapters.current:
            self._entry_position = None
        ui.names.clearSelection()
        ui.search.clear()
        self.invalidate()
        ui.lines.scrollToTop()

    def _on_line_selected(self) -> None:
        self._entry_position = self._selected_line
        self.invalidate()

    def _on_row_clicked(self) -> None:
        if isinstance(row := self.ui.lines.current, Fold):
            self._open_row(row)

    def _open_row(self, row: StoryRow) -> None:
        """Open or close a fold. For a line, leave the search results, and show the line in its own chapter."""
        ui = self.ui
        if isinstance(row, Fold):
            self._lines.opened ^= {(row.chapter, row.start)}
            self.invalidate()
            return
        folds = (each for each in lists.story(self._journal, row[0], ()) if isinstance(each, Fold))
        self._lines.opened |= {(row[0], fold.start) for fold in folds if 0 <= row[1] - fold.start < fold.length}
        ui.search.clear()
        ui.chapters.select(row[0])
        self.invalidate()
        ui.lines.select(row)
        ui.lines.scrollTo(ui.lines.currentIndex())

    def _set_chapter_title(self, value: T, title: str) -> T:
        return put_at(value, ("journal", "chapters", self.ui.chapters.current or 0, "title"), title)

    def _set_entry_text(self, value: T, text: str) -> T:
        """Return `value` with `text` stored in the entry being edited, or in a new entry if there is none."""
        if self._entry_position and (entry := self._entry):
            return put_at(
                value,
                ("journal",),
                journal.replace_line(value.journal, self._entry_position, replace(entry, text=text)),
            )
        number = self.ui.chapters.current
        if number is not None and self._chapter.session:  # the player may add to an earlier game session
            self._entry_position = number, len(self._chapter.lines)
            return append_at(
                value, ("journal", "chapters", number, "lines"), journal_writer.with_timestamp(JournalLine(text=text))
            )
        value = journal_writer.add_lines_edit([JournalLine(text=text)])(value)
        self._entry_position = journal.last_position(value.journal)
        self._known_chapter_count = 0  # makes the next refresh select the new entry's chapter
        return value

    def _begin_entry(self) -> None:
        """Empty the text box and focus it, so that typing starts a new entry."""
        self._entry_position = None
        self.ui.lines.clearSelection()
        self.ui.entry.setFocus()

    def _remove_line(self) -> None:
        if position := self._selected_line:
            self.ui.lines.clearSelection()
            self.apply_removal(
                "Remove a line of the journal", in_journal(lambda old: journal.remove_line(old, position))
            )

    def _name_address(self) -> Address | None:
        position = self.ui.names.current
        return None if position is None else ("journal", "names", position)

    def _add_name(self) -> None:
        self.ui.search.clear()
        self.doc.apply(
            "Add a person or a place",
            in_journal(lambda old_journal: append_at(old_journal, ("names",), RememberedName())),
        )
        self.ui.names.select(len(self._journal.names) - 1)
        self.name_card.ui.name.setFocus()

    def _remove_name(self) -> None:
        if (position := self.ui.names.current) is not None:
            self.ui.names.clearSelection()
            self.apply_removal(
                "Remove a name", in_journal(lambda old_journal: remove_at(old_journal, ("names",), position))
            )

    def _copy_to_clipboard(self, what: str, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.context.message.emit(f"The {what} is on the clipboard.")

    def _show_share_menu(self) -> None:
        value = self.doc.value
        items = [
            (
                "Copy the whole journal as text",
                lambda: self._copy_to_clipboard("journal", whole_text(value.title, value.journal)),
            ),
            ("Print or export the journal", lambda: self.context.printout_wanted.emit("journal")),
        ]
        director_items = to_director.menu_items(self, self.context, value) if isinstance(value, Character) else []
        dialogs.pop_up_menu(self.ui.share, [*items, *director_items])


class NameCardForm(Form):
    """The widgets of the card for a person or a place."""

    file = "character/name_card"
    edits = (RememberedName,)

    name: QLineEdit
    kind: Combo[NameKind]
    remove: QPushButton
    text: QPlainTextEdit


class NameCard(View[RememberedName, NameCardForm]):
    """A card that edits the name, kind and notes of one person or place in a journal."""

    def __init__(self, doc: Source[RememberedName], context: AppContext, remove: Command) -> None:
        super().__init__(NameCardForm, doc, context)
        self.ui.kind.offer(NAME_WORDS.items())
        on_click(self.ui.remove, remove)
