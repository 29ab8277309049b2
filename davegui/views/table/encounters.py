"""Preparing fights: who is in each, and how it is likely to go."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QPushButton

from davegui.models.documents.document import Document, Source, holds
from davegui.models.documents.part import part_at
from davegui.models.documents.workspace import title_of
from davegui.models.items import encounters as lists
from davegui.models.items.encounters import Attendee, Foe, FoesModel, PartyModel
from davegui.models.items.forecaster import Forecaster
from davegui.models.items.rows import RowsModel
from davegui.models.session import Session
from davegui.rules.directing import encounters
from davegui.rules.directing.forecast import POLICY
from davegui.rules.directing.table import Encounter, Table
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import Saved
from davegui.views.binding.form import Form
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.files import dialogs, files
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, on_click
from davegui.views.widgets.pending_edit import PendingEdit
from davegui.views.widgets.rows_view import RowsView
from davegui.views.widgets.speech import set_tip

BLANK = Encounter("Encounter")


class EncountersForm(Form):
    file = "table/encounters"
    edits = (Encounter,)

    encounter: Combo[int]
    new: QPushButton
    more: QPushButton
    run: QPushButton
    name: PendingEdit
    foes: RowsView[Foe]
    search: QLineEdit
    offered: RowsView[Foe]
    win: QLabel
    cost: QLabel
    party: RowsView[Attendee]
    policy: QLabel
    notes: QPlainTextEdit


class EncountersPage(View[Table, EncountersForm]):
    def __init__(self, doc: Source[Table], session: Session, run: Callable[[Encounter], None]) -> None:
        self._place = 0
        chosen = part_at(
            doc, Encounter, lambda: ("encounters", self._place), lambda t, e: encounters.put(t, self._place, e)
        )
        super().__init__(EncountersForm, doc, session, fields_of=chosen)
        ui = self.ui
        self._chosen = chosen
        self._foes = FoesModel(chosen)
        self._offered: RowsModel[Foe] = RowsModel(
            lambda foe: lists.foe_cell(foe, f"Add {foe.number}" if foe.number > 1 else "Add"), lambda foe: foe.mark
        )
        self._party = PartyModel(self._edit)
        self.forecaster = Forecaster(self)
        self.forecaster.changed.connect(self._show_forecast)
        ui.policy.setText(POLICY)
        ui.foes.attach(self._foes, keeps_one=False)
        ui.foes.set_widths((70, 34))
        ui.foes.one_click = lambda column: column == lists.REMOVE
        ui.foes.on_trigger_cell(self._take_out)
        ui.offered.attach(self._offered, keeps_one=False)
        ui.offered.one_click = lambda _: True
        ui.offered.on_trigger(self._add)
        ui.party.attach(self._party, keeps_one=False)
        Searching(ui.search, ui.offered, self._show_offered)
        ui.encounter.on_change(self._turn_to)
        on_click(ui.new, self._new)
        on_click(ui.more, self._show_more)
        on_click(ui.run, lambda: run(self._encounter))

    @property
    def _encounter(self) -> Encounter:
        return self._chosen.value if self._chosen.exists else BLANK

    @property
    def _setting(self) -> Setting:
        return self.session.setting_of(self.doc.value)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.forecaster.run(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.forecaster.run(False)

    def refresh(self) -> None:
        ui = self.ui
        t = self.doc.value
        self._place = max(0, min(self._place, len(t.encounters) - 1))
        encounter = self._encounter
        ui.encounter.offer(enumerate(each.title for each in t.encounters), self._place)
        for widget in (ui.encounter, ui.more, ui.notes):
            widget.setEnabled(self._chosen.exists)
        ui.name.setVisible(self._chosen.exists)
        reason = encounters.why_not_start(t, encounter)
        ui.run.setEnabled(not reason)
        set_tip(ui.run, reason or "Start the fight, and roll Initiative for those in it")
        self._foes.show(lists.foes_in(t, encounter))
        self._show_offered()
        self.forecaster.follow(lambda: encounters.sides(t, encounter, self._setting))
        self._show_forecast()

    def _show_offered(self) -> None:
        self._offered.show(lists.candidates(self.doc.value, self._encounter, self._setting, self.ui.search.text()))

    def _show_forecast(self) -> None:
        ui = self.ui
        found = self.forecaster.forecast
        why_not = self.forecaster.why_not
        ui.win.setText(
            found.headline + ("…" if self.forecaster.is_working else "") if found else "–" if why_not else "…"
        )
        ui.cost.setText(found.cost if found else why_not or "Playing it out.")
        self._party.show(lists.attendees(self.doc.value, self._encounter, found.fates if found else ()))

    def _turn_to(self, place: int) -> None:
        self._place = place
        self.invalidate()

    def _append(self, name: str, encounter: Encounter) -> bool:
        self._place = len(self.doc.value.encounters)
        return self.doc.apply(name, lambda t: encounters.add(t, encounter))

    def _edit(self, name: str, edit: Callable[[Encounter], Encounter]) -> bool:
        """The first edit makes the first encounter."""
        return self._chosen.apply(name, edit) if self._chosen.exists else self._append(name, edit(BLANK))

    def _new(self) -> None:
        self._append("New encounter", BLANK)
        self.ui.name.setFocus()
        self.ui.name.selectAll()

    def _add(self, foe: Foe) -> None:
        who = foe.who
        if isinstance(who, Creature):
            self._edit(f"Add {foe.name}", lambda e: encounters.add_creatures(e, who, foe.number, self._setting))
        else:
            self._edit(f"Add {foe.name}", lambda e: encounters.set_cast(e, foe.seats, True))
        self.ui.search.clear()

    def _take_out(self, foe: Foe, column: int) -> None:
        if column == lists.REMOVE:
            self._edit(f"Take out {foe.name}", lambda e: lists.with_number(e, foe, 0))

    def _show_more(self) -> None:
        encounter = self._encounter
        others = (doc for doc in self.session.workspace.documents if doc is not self.doc.root)
        tables = [doc for doc in others if isinstance(doc.value, Table)]
        items: list[tuple[str, Command]] = [
            ("Duplicate", lambda: self._append(f"Duplicate {encounter.title}", encounter)),
            *((f"Copy to {title_of(doc.value)}", partial(self._copy_to, doc)) for doc in tables),
            ("Copy to a Table's File…", self._copy_to_file),
            ("Delete", lambda: self.discard(f"Delete {encounter.title}", lambda t: encounters.remove(t, self._place))),
        ]
        dialogs.drop_menu(self.ui.more, items)

    def _copy_to(self, other: Document[Saved]) -> None:
        copy = encounters.portable(self.doc.value, self._encounter, self._setting)
        if holds(other, Table):
            other.apply(f"Add {copy.title}", lambda t: encounters.add(t, copy))
            self.session.told.emit(f"{copy.title} is copied to {other.value.title}. Save that Table to keep it.")
        else:
            self.session.told.emit("That file is not a Table, so nothing is copied.")

    def _copy_to_file(self) -> None:
        for path in dialogs.ask_files(
            self, "Choose a Table", self.session.preferences.recent, dialogs.OUR_FILES, False
        ):
            if other := files.open_file(self, self.session, path):
                self._copy_to(other)
