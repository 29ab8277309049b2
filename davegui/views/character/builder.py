"""One character: the rail of pages, the page itself, and the to-do list."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QPushButton, QStackedWidget, QWidget

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session, today
from davegui.rules.basics.stats import RANK_WORDS
from davegui.rules.basics.words import joined
from davegui.rules.building import advancement, generate, updates
from davegui.rules.building.review import CREATION, Note, Section, can_finish, review
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.views.binding.form import Form
from davegui.views.binding.pager import Pager
from davegui.views.binding.setting_banner import BannerSlot
from davegui.views.binding.view import Editor
from davegui.views.character.concept import ConceptPage
from davegui.views.files import portraits
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.portrait import Portrait
from davegui.views.widgets.rows_view import RowsView

Make = Callable[[Source[Character], Session], QWidget]
ICONS: dict[Section, str] = {
    "concept": "user-round",
    "stats": "dices",
    "boons": "star",
    "edges": "zap",
    "secrets": "flame",
    "gear": "backpack",
    "forge": "anvil",
    "advance": "trending-up",
    "play": "heart-pulse",
}


def _maker(section: Section) -> Make:
    """Each page is imported on its first visit, so that the window does not wait for them all."""
    match section:
        case "concept":
            return ConceptPage
        case "stats":
            from davegui.views.character.stats import StatsPage

            return StatsPage
        case "boons" | "edges" | "secrets":
            from davegui.views.character.picker import PickerPage

            return partial(PickerPage, pick=section)
        case "gear":
            from davegui.views.character.gear import GearPage

            return GearPage
        case "forge":
            from davegui.views.character.forge import ForgePage

            return ForgePage
        case "advance":
            from davegui.views.character.advance import AdvancePage

            return AdvancePage
        case "play":
            from davegui.views.character.play import PlayPage

            return PlayPage


def finish(doc: Source[Character], session: Session) -> None:
    doc.apply("Finish for me", lambda c: generate.finish(c, session.setting_of(c), session.rng))


def award_session(doc: Source[Character], session: Session) -> None:
    if doc.apply("Award a game session", lambda c: advancement.award_session(c, today())):
        session.told.emit(f"{doc.value.title} has {traits(doc.value).xp_left:,} XP to spend.")


def _section_cell(section: Section, notes: list[Note]) -> Cell:
    mine = [note for note in notes if note.section == section]
    badge, tone = "", "muted"
    if mine:
        badge, tone = ("!", "bad") if mine[0].problem else (str(len(mine)), "accent")
    elif section in CREATION:
        badge, tone = "✓", "good"
    return Cell(section.title(), "", badge, tone, ICONS[section])


def _note_cell(c: Character, note: Note) -> Cell:
    if not note.problem:
        return Cell(note.text, icon="circle", tone="accent")
    if c.barred(note.text):
        return Cell(note.text, "", "Breaks a rule", "bad", "triangle-alert")
    return Cell(note.text, "", "Permitted", "accent", "triangle-alert")


class BuilderForm(Form):
    file = "character/builder"
    edits = (Character,)

    thumbnail: Portrait
    name: ElidedLabel
    rank: ElidedLabel
    nav: RowsView[Section]
    finish: QPushButton
    permission: QCheckBox
    banner_slot: QWidget
    pages: QStackedWidget
    todo: RowsView[Note]
    back: QPushButton
    next: QPushButton


class Builder(Editor[Character, BuilderForm]):
    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(BuilderForm, doc, session)
        ui = self.ui
        self.pager: Pager[Section] = Pager(ui.nav, ui.pages, lambda name: _maker(name)(doc, session), self._show_steps)
        self.banner = BannerSlot(ui.banner_slot, doc, session, updates.differences, updates.take_setting)
        self._todo: RowsModel[Note] = RowsModel(lambda note: _note_cell(doc.value, note))
        ui.todo.attach(self._todo, buttons=True)
        ui.todo.on_trigger(lambda note: self.pager.go(note.section).setFocus())
        on_click(ui.back, lambda: self.turn_page(-1))
        on_click(ui.next, lambda: self.turn_page(1))
        on_click(ui.finish, lambda: finish(doc, session))
        on_click(ui.thumbnail, lambda: portraits.choose(self, doc))

    def subject(self) -> Source[Character]:
        return self.doc

    def character_on_show(self) -> Source[Character]:
        return self.doc

    def turn_page(self, step: int) -> None:
        self.pager.turn(step)

    def refresh(self) -> None:
        ui = self.ui
        c = self.doc.value
        ui.thumbnail.show_picture(c.portrait)
        ui.name.setText(c.title)
        ui.rank.setText(joined(" ", c.species.name if c.species else "", RANK_WORDS[c.rank]))
        notes = review(c, self.session.library.of(c))
        self._todo.show(notes)
        ui.todo.setFixedHeight(min(76, 6 + 24 * len(notes)) if len(notes) > 1 else 31)
        ui.finish.setEnabled(can_finish(notes))
        has_craft = traits(c).craft_grade or traits(c).secrets
        self.pager.show_pages({each: _section_cell(each, notes) for each in ICONS if each != "secrets" or has_craft})
        self.banner.refresh()

    def _show_steps(self) -> None:
        self.ui.back.setEnabled(self.pager.neighbour(-1) is not None)
        self.ui.next.setEnabled(self.pager.neighbour(1) is not None)
