"""A journal to read, search and write in, for a character or a Table."""

from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QPushButton, QWidget

from davegui.models.documents import chronicler
from davegui.models.documents.chronicler import Keeper
from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.items import journal as lists
from davegui.models.items.fields import Field
from davegui.models.session import Session
from davegui.rules.basics.values import Address, append_at, put_at, remove_at
from davegui.rules.character import journal
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Chapter, Journal, Line, Name, Spot
from davegui.rules.play import recap
from davegui.sheet.wording.journal import recap_text, whole_text
from davegui.views.binding.form import Form, embed
from davegui.views.binding.idle import when_idle
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.character.name_card import NameCard
from davegui.views.character.session_bar import SessionBar, in_journal
from davegui.views.entries.prose import paragraph
from davegui.views.files import dialogs, to_director
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView

T = TypeVar("T", bound=Keeper)


class JournalForm(Form):
    file = "character/journal"
    edits = (Chapter,)

    session_slot: QWidget
    search: QLineEdit
    share: QPushButton
    chapters: RowsView[int]
    add_name: QPushButton
    names: RowsView[int]
    reading: QWidget
    recap_box: QWidget
    title: QLineEdit
    copy_recap: QPushButton
    recap: ProsePane
    lines: RowsView[Spot]
    entry: QPlainTextEdit
    new_entry: QPushButton
    remove_line: QPushButton
    name_slot: QWidget


class JournalPage(View[T, JournalForm]):
    def __init__(self, doc: Source[T], session: Session, players: Crowd) -> None:
        """The `players` are those who rest before a game session, and have XP for it."""
        computed: dict[str, Field[Any, Any]] = {
            "title": Field(lambda _: self._chapter.title, self._retitle),
            "entry": Field(lambda _: entry.text if (entry := self._entry) else "", self._write),
        }
        super().__init__(JournalForm, doc, session, computed)
        ui = self.ui
        self._writing: Spot | None = None  # the entry that the box holds; with None, typing begins one
        self._chapters_seen = 0
        self._chapters = lists.ChaptersModel(lambda: self._journal)
        self._names = lists.NamesModel(lambda: self._journal)
        self._lines = lists.LinesModel(lambda: self._journal, lambda: doc.value.rules)
        self.bar = embed(ui.session_slot, SessionBar, doc, session, players)
        self.name_card = embed(ui.name_slot, NameCard, part_at(doc, Name, self._name_address), session, self._forget)
        ui.chapters.attach(self._chapters)
        ui.names.attach(self._names, keeps_one=False)
        ui.lines.attach(self._lines, keeps_one=False)
        ui.chapters.on_pick(self._pick_chapter)
        ui.chapters.clicked.connect(lambda _: self._pick_chapter())
        ui.names.on_pick(self._show_side)
        ui.lines.on_pick(self._pick_line)
        ui.lines.on_trigger(self._go_to)
        Searching(ui.search, ui.lines, self._search)
        on_click(ui.share, self._share)
        on_click(ui.add_name, self._add_name)
        on_click(ui.copy_recap, lambda: self._copy("recap", recap_text(doc.value.title, self._chapter)))
        on_click(ui.new_entry, self._begin_entry)
        on_click(ui.remove_line, ui.lines.with_current(self._remove_line))
        doc.root.noted.connect(self.invalidate)
        self.bar.ended.connect(self.show_latest)
        self.setFocusProxy(ui.entry)

    @property
    def _journal(self) -> Journal:
        return self.doc.value.journal

    @property
    def _chapter(self) -> Chapter:
        number = self.ui.chapters.current
        chapters = self._journal.chapters
        return chapters[number] if number is not None and number < len(chapters) else Chapter()

    @property
    def _entry(self) -> Line | None:
        line = journal.line_at(self._journal, self._writing)
        return line if line and line.kind == "entry" else None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        when_idle(self, map(lists.searchable, self._journal.chapters))  # or the first letter would pay for them all

    def refresh(self) -> None:
        ui = self.ui
        kept = self._journal
        query = ui.search.text().strip()
        chapters, found = lists.search(kept, query)
        self._chapters.show(chapters)
        self._names.show(lists.names_found(kept, query))
        is_longer = len(kept.chapters) > self._chapters_seen
        self._chapters_seen = len(kept.chapters)
        if is_longer and not query:
            ui.chapters.select_numbers([0])
        chapter = self._chapter
        number = ui.chapters.current or 0
        self._lines.with_chapters = bool(query)
        self._lines.show(found if query else [(number, place) for place in reversed(range(len(chapter.lines)))])
        if self._entry and self._writing != ui.lines.current:
            ui.lines.select(self._writing)
        ui.recap_box.setVisible(chapter.session > 0 and not query)
        if chapter.session and not query:
            facts = "".join(paragraph(fact, f"{heading}:", "accent") for heading, fact in recap.facts(chapter).items())
            ui.recap.show_html(facts or paragraph("The recap adds up as you play.", tone="muted"))
        ui.remove_line.setEnabled(ui.lines.current is not None)
        self._show_side()

    def _show_side(self) -> None:
        named = self.ui.names.current is not None
        self.ui.reading.setVisible(not named)
        self.ui.name_slot.setVisible(named)
        self.name_card.invalidate()

    def show_latest(self) -> None:
        self.ui.search.clear()
        self.ui.names.clearSelection()
        self.ui.chapters.select_numbers([0])
        self.ui.chapters.scrollToTop()

    def _search(self) -> None:
        self.ui.names.clearSelection()
        self._pick_line()

    def _pick_chapter(self) -> None:
        ui = self.ui
        if not self._entry or self._writing is None or self._writing[0] != ui.chapters.current:
            self._writing = None
        ui.names.clearSelection()
        ui.search.clear()
        self.invalidate()
        ui.lines.scrollToTop()

    def _pick_line(self) -> None:
        self._writing = self.ui.lines.current
        self.invalidate()

    def _go_to(self, spot: Spot) -> None:
        """From a search, to the line among its neighbours."""
        ui = self.ui
        ui.search.clear()
        ui.chapters.select(spot[0])
        ui.lines.select(spot)
        ui.lines.scrollTo(ui.lines.currentIndex())

    def _retitle(self, value: T, title: str) -> T:
        return put_at(value, ("journal", "chapters", self.ui.chapters.current or 0, "title"), title)

    def _write(self, value: T, text: str) -> T:
        if self._writing and (entry := self._entry):
            return put_at(value, ("journal",), journal.rewrite(value.journal, self._writing, replace(entry, text=text)))
        number = self.ui.chapters.current
        if number is not None and self._chapter.session:  # an earlier one may be written up afterwards
            self._writing = number, len(self._chapter.lines)
            return append_at(value, ("journal", "chapters", number, "lines"), chronicler.timed(Line(text=text)))
        value = chronicler.writing([Line(text=text)])(value)
        self._writing = journal.last_spot(value.journal)
        self._chapters_seen = 0  # so that its chapter comes to the front
        return value

    def _begin_entry(self) -> None:
        self._writing = None
        self.ui.lines.clearSelection()
        self.ui.entry.setFocus()

    def _remove_line(self, spot: Spot) -> None:
        self.ui.lines.clearSelection()
        self.discard("Remove a line of the journal", in_journal(lambda kept: journal.remove(kept, spot)))

    def _name_address(self) -> Address | None:
        place = self.ui.names.current
        return None if place is None else ("journal", "names", place)

    def _add_name(self) -> None:
        self.ui.search.clear()
        self.doc.apply("Add a person or a place", in_journal(lambda kept: append_at(kept, ("names",), Name())))
        self.ui.names.select(len(self._journal.names) - 1)
        self.name_card.ui.name.setFocus()

    def _forget(self) -> None:
        if (place := self.ui.names.current) is not None:
            self.ui.names.clearSelection()
            self.discard("Remove a name", in_journal(lambda kept: remove_at(kept, ("names",), place)))

    def _copy(self, what: str, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.session.told.emit(f"The {what} is on the clipboard.")

    def _share(self) -> None:
        value = self.doc.value
        items = [
            ("Copy the Whole Journal as Text", lambda: self._copy("journal", whole_text(value.journal))),
            ("Print or Export the Journal", lambda: self.session.printout_wanted.emit("journal")),
        ]
        sending = to_director.menu_items(self, self.session, value) if isinstance(value, Character) else []
        dialogs.drop_menu(self.ui.share, [*items, *sending])
