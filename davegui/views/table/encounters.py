"""The Encounters page of a Table, where the Director prepares fights."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import creature_as_character
from davegui.models.documents.document import Document, Source, holds
from davegui.models.documents.part import part_at
from davegui.models.documents.workspace import title_of
from davegui.models.item_models import encounters as lists
from davegui.models.item_models.encounters import Attendee, Foe, FoesModel, PartyModel
from davegui.models.item_models.forecaster import Forecaster
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.values import Address
from davegui.rules.directing import encounters
from davegui.rules.directing.forecast import POLICY, Difficulty, chance_words
from davegui.rules.directing.table import Encounter, Table
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import FileValue
from davegui.views.binding.form import Form, embed
from davegui.views.binding.search_box import SearchBox
from davegui.views.binding.view import View
from davegui.views.entries.creature_form import CreatureForm
from davegui.views.files import dialogs, open_and_save
from davegui.views.table.member_files import save_to_bestiary
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, on_click
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.pending_edit import PendingEdit
from davegui.views.widgets.rows_view import RowsView
from davegui.views.widgets.tinted_frame import TintedFrame

BLANK = Encounter("Encounter")
TONES: dict[Difficulty, str] = {"Easy": "good", "Fair": "smarts", "Hard": "accent", "Deadly": "bad"}


def _candidate_cell(foe: Foe) -> Cell:
    """Return the row for a foe that can be added to the encounter."""
    badge = f"Add {foe.number}" if foe.number > 1 else "Add"
    return lists.foe_cell(foe, badge)


class EncountersForm(Form):
    """The widgets of the Encounters page."""

    file = "table/encounters"
    edits = (Encounter,)

    encounter: Combo[int]
    new: QPushButton
    print: QPushButton
    more: QPushButton
    run: QPushButton
    name: PendingEdit
    foes: RowsView[Foe]
    add_heading: Heading
    search: QLineEdit
    write: QPushButton
    offered: RowsView[Foe]
    card: TintedFrame
    word: QLabel
    win: QLabel
    cost: QLabel
    overview: QWidget
    party_heading: Heading
    party: RowsView[Attendee]
    explain: QPushButton
    policy: QLabel
    notes_heading: Heading
    notes: QPlainTextEdit
    adjusting: QWidget
    keep: QPushButton
    done: QPushButton
    form_slot: QWidget


class EncountersPage(View[Table, EncountersForm]):
    """The page that edits who is in each encounter, and shows a forecast of how the fight is likely to go."""

    def __init__(self, doc: Source[Table], context: AppContext, run: Callable[[Encounter], None]) -> None:
        self._index = 0
        selected = part_at(
            doc,
            Encounter,
            lambda: ("encounters", self._index),
            lambda table, encounter: encounters.put(table, self._index, encounter),
        )
        super().__init__(EncountersForm, doc, context, fields_of=selected)
        ui = self.ui
        self._selected = selected
        self._adjusted_place: int | None = None  # the index of the creature that is open in the creature form
        self._creature = creature_as_character(
            part_at(selected, Creature, self._adjusted_address), lambda: self._setting
        )
        self.creature_form: CreatureForm | None = None
        self._foes = FoesModel(selected)
        self._candidates: RowsModel[Foe] = RowsModel(_candidate_cell, lambda foe: foe.mark)
        self._party = PartyModel(self._edit_encounter)
        self.forecaster = Forecaster(self)
        self.forecaster.changed.connect(self._show_forecast)
        ui.policy.setText(POLICY)
        ui.policy.hide()
        ui.foes.attach(self._foes, keeps_one=False)
        ui.foes.set_widths((64, 34, 34))
        ui.foes.one_click = lambda column: column in (lists.ADJUST, lists.REMOVE)
        ui.foes.on_trigger_cell(self._on_foe_activated)
        ui.offered.attach(self._candidates, keeps_one=False)
        ui.offered.one_click = lambda _: True
        ui.offered.on_trigger(self._add_foe)
        ui.party.attach(self._party, keeps_one=False)
        SearchBox(ui.search, ui.offered, self._show_candidates)
        ui.encounter.on_change(self._select_encounter)
        on_click(ui.explain, lambda: ui.policy.setVisible(ui.policy.isHidden()))
        on_click(ui.new, self._new_encounter)
        on_click(ui.write, self._write_creature)
        for button in (ui.keep, ui.done, ui.print, ui.run):
            on_click(button, self._add_what_is_typed)
        on_click(ui.keep, lambda: save_to_bestiary(self, context, doc.value, self._creature.value))
        on_click(ui.done, self._close_creature_form)
        on_click(ui.print, self._show_print_menu)
        on_click(ui.more, self._show_more_menu)
        on_click(ui.run, lambda: run(self._encounter))

    @property
    def _encounter(self) -> Encounter:
        """The selected encounter, or a blank encounter if the Table has none yet."""
        return self._selected.value if self._selected.exists else BLANK

    @property
    def _setting(self) -> Setting:
        return self.context.setting_of(self.doc.value)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.forecaster.run(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.forecaster.run(False)

    def refresh(self) -> None:
        ui = self.ui
        table = self.doc.value
        self._index = max(0, min(self._index, len(table.encounters) - 1))
        encounter = self._encounter
        ui.encounter.offer(enumerate(each.title for each in table.encounters), self._index)
        for widget in (ui.encounter, ui.more, ui.notes):
            widget.setEnabled(self._selected.exists)
        if not self._selected.exists:
            ui.notes.clear()
        ui.print.setEnabled(bool(encounter.creatures or encounter.cast))
        if self._adjusted_address() is None:
            self._adjusted_place = None
        ui.adjusting.setVisible(self._adjusted_place is not None)
        ui.overview.setVisible(self._adjusted_place is None)
        ui.name.setVisible(self._selected.exists)
        reason = encounters.why_not_start(table, encounter)
        ui.run.setEnabled(not reason)
        set_tip(ui.run, reason or "Start the fight")
        self._foes.show(lists.foes_in(table, encounter, self._setting))
        ui.foes.select(*(foe.mark for foe in self._foes.rows if not foe.seats and foe.place == self._adjusted_place))
        self._show_candidates()
        self.forecaster.follow(lambda: encounters.sides(table, encounter, self._setting))
        self._show_forecast()

    def _show_candidates(self) -> None:
        """List the creatures and members that match the search text and can be added as foes."""
        self._candidates.show(lists.candidates(self.doc.value, self._encounter, self._setting, self.ui.search.text()))

    def _show_forecast(self) -> None:
        ui = self.ui
        forecast = self.forecaster.forecast
        if forecast:
            ellipsis = "…" if self.forecaster.is_working else ""
            ui.word.setText(forecast.difficulty)
            ui.win.setText(f"{chance_words(forecast.win)} to win{ellipsis}")
            ui.cost.setText(f"{forecast.meaning} {forecast.cost}")
        else:
            ui.word.setText("Forecast")
            ui.win.clear()
            ui.cost.setText(self.forecaster.why_not or "Working out the forecast.")
        ui.card.show_tone(TONES[forecast.difficulty] if forecast else "")
        fates = forecast.fates if forecast else ()
        self._party.show(lists.attendees(self.doc.value, self._encounter, fates))

    def _select_encounter(self, index: int) -> None:
        self._index, self._adjusted_place = index, None
        self.invalidate()

    def _add_encounter(self, undo_name: str, encounter: Encounter) -> bool:
        self._index, self._adjusted_place = len(self.doc.value.encounters), None
        return self.doc.apply(undo_name, lambda table: encounters.add(table, encounter))

    def _edit_encounter(self, undo_name: str, edit: Callable[[Encounter], Encounter]) -> bool:
        """Apply `edit` to the selected encounter. If the Table has no encounters, this creates the first."""
        if self._selected.exists:
            return self._selected.apply(undo_name, edit)
        return self._add_encounter(undo_name, edit(BLANK))

    def _new_encounter(self) -> None:
        self._add_encounter("New encounter", BLANK)
        self.ui.name.setFocus()
        self.ui.name.selectAll()

    def _add_foe(self, foe: Foe) -> None:
        who = foe.who
        if isinstance(who, Creature):
            self._edit_encounter(
                f"Add {foe.name}", lambda encounter: encounters.add_creatures(encounter, who, foe.number, self._setting)
            )
        else:
            self._edit_encounter(f"Add {foe.name}", lambda encounter: encounters.set_cast(encounter, foe.seats, True))
        self.ui.search.clear()

    def _on_foe_activated(self, foe: Foe, column: int) -> None:
        if column == lists.REMOVE:
            self._adjusted_place = None
            self._edit_encounter(f"Take out {foe.name}", lambda encounter: lists.with_number(encounter, foe, 0))
        elif foe.seats:
            self.context.message.emit(f"{foe.name} is one of the cast. Open them on the Cast page to change them.")
        elif foe.number == 1:
            self._adjust(foe, only_one=False)
        else:
            choices = {f"Adjust One {foe.name}": True, f"Adjust All {foe.number:,}": False}
            items = [(label, partial(self._adjust, foe, only_one)) for label, only_one in choices.items()]
            cell = self.ui.foes.visualRect(self.ui.foes.currentIndex())
            dialogs.pop_up_menu(self.ui.foes, items, self.ui.foes.viewport().mapToGlobal(cell.bottomLeft()))

    def _adjusted_address(self) -> Address | None:
        """Return where in the encounter the creature on the form is, or None if it is gone or is no longer adjusted."""
        place, groups = self._adjusted_place, self._encounter.creatures
        is_there = place is not None and place < len(groups) and groups[place].adjusted
        return ("creatures", place or 0, "creature") if is_there else None

    def _adjust(self, foe: Foe, only_one: bool) -> None:
        table, setting = self.doc.value, self._setting
        if self._edit_encounter(
            f"Adjust {foe.name}", lambda old: encounters.adjust(table, old, foe.place, setting, only_one)
        ):
            self._open_creature_form(foe.place + 1 if only_one else foe.place)

    def _write_creature(self) -> None:
        """Add a new creature to the encounter, with any name and number that are typed in the search field."""
        name, number = encounters.read_name_and_number(self.ui.search.text())
        creature, setting = Creature(name or "New creature", id=self.context.new_id()), self._setting
        creature = replace(creature, art=art_of(creature))  # Otherwise its copies would get a person's art.
        if self._edit_encounter(
            "Write a creature", lambda old: encounters.add_creatures(old, creature, number or 1, setting, adjusted=True)
        ):
            self.ui.search.clear()
            self._open_creature_form(len(self._encounter.creatures) - 1)

    def _open_creature_form(self, place: int) -> None:
        self._adjusted_place = place
        self.invalidate()
        if self.creature_form is None:
            self.creature_form = embed(
                self.ui.form_slot, CreatureForm, self._creature, self.context, lambda: self._setting
            )
        self.creature_form.invalidate()
        self.creature_form.setFocus()
        self.creature_form.ui.name.selectAll()

    def _add_what_is_typed(self) -> None:
        if self.creature_form and self.creature_form.isVisible():
            self.creature_form.add_what_is_typed()

    def _close_creature_form(self) -> None:
        self.ui.foes.setFocus()
        self._adjusted_place = None
        self.invalidate()

    def _show_print_menu(self) -> None:
        from davegui.views.printing import export_and_print, printouts  # imported late: drawing is slow to load

        printout = printouts.encounter(self.doc.value, self._encounter, self._setting)
        arguments = self, self.context, printout, printouts.options_of(self.context.preferences)
        items = [
            ("Print…", partial(export_and_print.send_to_printer, *arguments)),
            ("Export a PDF…", partial(export_and_print.export, *arguments)),
        ]
        dialogs.pop_up_menu(self.ui.print, items)

    def _show_more_menu(self) -> None:
        encounter = self._encounter
        others = (doc for doc in self.context.workspace.documents if doc is not self.doc.root)
        tables = [doc for doc in others if isinstance(doc.value, Table)]
        items: list[tuple[str, Command]] = [
            ("Duplicate", lambda: self._add_encounter(f"Duplicate {encounter.title}", encounter)),
            *((f"Copy to {title_of(doc.value)}", partial(self._copy_to, doc)) for doc in tables),
            ("Copy to a Table's File…", self._copy_to_file),
            ("Delete", self._delete),
        ]
        dialogs.pop_up_menu(self.ui.more, items)

    def _delete(self) -> None:
        self._adjusted_place = None
        self.apply_removal(f"Delete {self._encounter.title}", lambda table: encounters.remove(table, self._index))

    def _copy_to(self, other: Document[FileValue]) -> None:
        """Copy the selected encounter into another open document, if that document is a Table."""
        copy = encounters.copy_for_another_table(self.doc.value, self._encounter, self._setting)
        if holds(other, Table):
            other.apply(f"Add {copy.title}", lambda table: encounters.add(table, copy))
            self.context.message.emit(f"{copy.title} is copied to {other.value.title}. Save that Table to keep it.")
        else:
            self.context.message.emit("That file is not a Table, so nothing is copied.")

    def _copy_to_file(self) -> None:
        """Ask for a Table's file, open it, and copy the selected encounter into it."""
        recent = self.context.preferences.recent
        for path in dialogs.ask_files(self, "Choose a Table", recent, dialogs.OUR_FILES, many=False):
            if other := open_and_save.open_file(self, self.context, path):
                self._copy_to(other)
