"""A character's Co-Stars, animals and mounts."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.items.play import companion_cell
from davegui.models.items.rows import RowsModel
from davegui.models.session import Session
from davegui.rules.building import companions
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.prose import companion_html
from davegui.views.widgets.controls import on_click, say
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView


class CompanionsForm(Form):
    file = "character/companions"

    add_co_star: QPushButton
    add_animal: QPushButton
    add_mount: QPushButton
    promised: QLabel
    companions: RowsView[Character]
    chosen: QWidget
    text: ProsePane
    open: QPushButton
    cards: QPushButton
    remove: QPushButton


class CompanionsPage(View[Character, CompanionsForm]):
    def __init__(self, doc: Source[Character], session: Session, visit: Callable[[str], None]) -> None:
        """`visit` opens the pages of the companion with that id."""
        super().__init__(CompanionsForm, doc, session)
        ui = self.ui
        self._visit = visit
        self._rows: RowsModel[Character] = RowsModel(companion_cell, lambda each: each.identity)
        ui.companions.attach(self._rows)
        ui.companions.on_pick(self._show_chosen)
        ui.companions.on_trigger(self._open)
        on_click(ui.add_co_star, lambda: self._add("Add a Co-Star", companions.add_co_star))
        on_click(ui.add_animal, lambda: self._add("Add an animal", companions.add_animal))
        on_click(ui.add_mount, lambda: self._add("Add a mount", companions.add_mount))
        on_click(ui.open, ui.companions.with_current(self._open))
        on_click(ui.cards, lambda: session.printout_wanted.emit("companions"))
        on_click(ui.remove, ui.companions.with_current(self._part_with))

    def refresh(self) -> None:
        character = self.doc.value
        promised = companions.promised(character)
        say(self.ui.promised, f"“{promised[:80]}” is yet to be built, as a person or an animal." if promised else "")
        self._rows.show(character.companions)
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self.ui.companions.current
        self.ui.chosen.setVisible(chosen is not None)
        if chosen:
            self.ui.text.show_html(companion_html(chosen))

    def _add(self, name: str, add: Callable[[Character, Setting, str], Character]) -> None:
        identity = self.session.new_id()
        if self.doc.apply(name, lambda character: add(character, self.its_setting(), identity)):
            self.ui.companions.select(identity)
            self._visit(identity)

    def _open(self, companion: Character) -> None:
        self._visit(companion.identity)

    def _part_with(self, companion: Character) -> None:
        self.discard(
            f"Part with {companion.title}", lambda character: companions.part_with(character, companion.identity)
        )
