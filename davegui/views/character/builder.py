"""One character: the rail of pages, the page itself, and the to-do list."""

from importlib import import_module
from typing import Any

from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session, today
from davegui.rules.building import advancement, generate, updates
from davegui.rules.building.review import Note, review
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.views.binding.pager import Pager
from davegui.views.binding.setting_banner import BannerSlot
from davegui.views.binding.view import View
from davegui.views.files import portraits

# Each page's icon, and its module under views/character. A module is imported on its page's first visit.
PAGES = {
    "concept": ("user-round", "concept"),
    "stats": ("dices", "stats"),
    "boons": ("star", "picker"),
    "edges": ("zap", "picker"),
    "secrets": ("flame", "picker"),
    "gear": ("backpack", "gear"),
    "forge": ("anvil", "forge"),
    "advance": ("trending-up", "advance"),
    "play": ("heart-pulse", "play"),
}
CREATION = ("concept", "stats", "boons", "edges", "secrets")


class Builder(View[Character]):
    form = "character/builder"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session)
        ui = self.ui
        self.pager = Pager(ui.nav, ui.pages, self._make_page, self._show_steps)
        self.banner = BannerSlot(
            self,
            lambda c, setting: updates.differences(c, setting),
            lambda c, setting: updates.take_setting(c, setting),
        )
        self._todo: RowsModel[Note] = RowsModel(self._note_cell)
        ui.todo.attach(self._todo, buttons=True)
        ui.todo.triggered.connect(lambda note, _: self.pager.go(note.section).setFocus())
        self.on_click(
            back=lambda: self.pager.turn(-1),
            next=lambda: self.pager.turn(1),
            finish=self.finish,
            thumbnail=lambda: portraits.choose(self, doc),
        )

    def _make_page(self, name: str) -> QWidget:
        module = PAGES[name][1]
        page: Any = getattr(import_module(f"davegui.views.character.{module}"), f"{module.title()}Page")
        made: QWidget = page(self.doc, self.session, *([name] if module == "picker" else []))
        return made

    def _note_cell(self, note: Note) -> Cell:
        if note.problem:
            allowed = self.doc.value.permission
            return Cell(
                note.text,
                "",
                "Permitted" if allowed else "Breaks a rule",
                "accent" if allowed else "bad",
                "triangle-alert",
            )
        return Cell(note.text, icon="circle", tone="accent")

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        ui.thumbnail.show_picture(c.portrait)
        ui.name.setText(c.title)
        ui.rank.setText(" ".join([*([c.species.name] if c.species else []), c.rank.title()]))
        notes = review(c, self.session.library.get(c.setting))
        self._todo.show(notes)
        ui.todo.setFixedHeight(min(76, 6 + 24 * len(notes)) if len(notes) > 1 else 31)
        ui.finish.setEnabled(any(not note.problem and note.section in CREATION for note in notes))
        has_craft = traits(c).craft_grade or traits(c).secrets
        self.pager.show_pages({name: self._page_cell(name, notes) for name in PAGES if name != "secrets" or has_craft})
        self.banner.refresh()

    @staticmethod
    def _page_cell(name: str, notes: list[Note]) -> Cell:
        mine = [note for note in notes if note.section == name]
        badge, tone = ("✓", "good") if name in CREATION else ("", "muted")
        if mine:
            badge, tone = ("!", "bad") if mine[0].problem else (str(len(mine)), "accent")
        return Cell(name.title(), "", badge, tone, PAGES[name][0])

    def _show_steps(self) -> None:
        self.ui.back.setEnabled(self.pager.neighbour(-1) is not None)
        self.ui.next.setEnabled(self.pager.neighbour(1) is not None)

    def finish(self) -> None:
        self.doc.apply("Finish for me", lambda c: generate.finish(c, self.its_setting(), self.session.rng))

    def award_session(self) -> None:
        if self.doc.apply("Award a game session", lambda c: advancement.award_session(c, today())):
            self.session.told.emit(f"{self.doc.value.title} has {traits(self.doc.value).xp_left:,} XP to spend.")
