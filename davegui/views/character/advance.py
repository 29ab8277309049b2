"""Experience: awarding it, spending it, and correcting the ledger."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDateEdit, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.items.ledger import Aisle, Basic, GoalsModel, LedgerModel, Ware, WaresModel
from davegui.models.session import Session, today
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.values import LARGEST, Address, Value, moved, remove_at
from davegui.rules.building import advancement, homemade, wishes
from davegui.rules.building.advancement import LedgerLine
from davegui.rules.building.creation import Pick
from davegui.rules.building.wishes import Goal
from davegui.rules.character import figures
from davegui.rules.character.character import Award, Character, Purchase
from davegui.rules.character.traits import traits
from davegui.rules.play import previews
from davegui.views.binding.form import Form
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries.prose import changes_html, entry_html, paragraph
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView

HINTS: dict[Basic, str] = {
    "vigor": "One more die, and room for more Vigor Boons. It adds no Energy.",
    "agility": "One more die, for Initiative too, and room for more Agility Boons.",
    "smarts": "One more die, and room for more Smarts Boons. It adds no language, but makes them cheaper.",
    "presence": "One more die, room for more Presence Boons and Heirlooms, and more sockets on Trademark Items.",
    "energy": "Raises your maximum Energy, up to the cap.",
    "language": "Name the language below.",
    "own": "Buy it, and then write what it does.",
}


class AdvanceForm(Form):
    file = "character/advance"
    edits = (
        Award,
        Purchase,
    )

    xp: QLabel
    session: QPushButton
    bonus: NumberEdit
    reason: QLineEdit
    award: QPushButton
    promote: QPushButton
    basics: QPushButton
    boons: QPushButton
    edges: QPushButton
    secrets: QPushButton
    search: QLineEdit
    wares: RowsView[Ware]
    text: ProsePane
    language: QLineEdit
    replaces: Combo[str]
    buy: QPushButton
    wish: QPushButton
    sooner: QPushButton
    unwish: QPushButton
    goals: RowsView[Goal]
    ready_goals: ButtonBar
    ledger: RowsView[LedgerLine]
    correction: QWidget
    date: QDateEdit
    amount: NumberEdit
    remove: QPushButton
    note: QLineEdit


class AdvancePage(View[Character, AdvanceForm]):
    def __init__(self, doc: Source[Character], session: Session, write_up: Callable[[Pick, Entry], None]) -> None:
        """`write_up` opens the editor on an entry of the player's own that has just been bought."""
        event = part_at(doc, Value, self._event_address)
        super().__init__(AdvanceForm, doc, session, fields_of=event)
        ui = self.ui
        self._event = event
        self._write_up = write_up
        self._wares = WaresModel(doc)
        self._ledger = LedgerModel()
        self._aisles: dict[Aisle, QPushButton] = {
            "basics": ui.basics,
            "boons": ui.boons,
            "edges": ui.edges,
            "secrets": ui.secrets,
        }
        ui.wares.attach(self._wares)
        ui.ledger.attach(self._ledger)
        self._goals = GoalsModel()
        ui.goals.attach(self._goals)
        on_click(ui.wish, ui.wares.with_current(self._wish))
        on_click(ui.sooner, ui.goals.with_current(self._wish_sooner))
        on_click(ui.unwish, ui.goals.with_current(self._unwish))
        ui.wares.on_pick(self._show_ware)
        ui.wares.on_trigger(self._buy)
        ui.ledger.on_pick(self._show_event)
        ui.language.returnPressed.connect(ui.wares.with_current(self._buy))
        ui.language.textChanged.connect(self._show_ware)
        ui.reason.returnPressed.connect(self._award)
        ui.replaces.on_change(lambda _: self._show_ware())
        Searching(ui.search, ui.wares, self._stock)
        for chip in self._aisles.values():
            on_click(chip, self._enter_aisle)
        on_click(ui.session, self._award_session)
        on_click(
            ui.promote, lambda: doc.apply("Promote to Star", lambda character: advancement.promote(character, today()))
        )
        on_click(ui.award, self._award)
        on_click(ui.buy, ui.wares.with_current(self._buy))
        on_click(ui.remove, ui.ledger.with_current(self._remove))

    def _event_address(self) -> Address | None:
        line = self.ui.ledger.current
        return (line.book, line.place) if line else None

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        ui.xp.setText(f"{traits(character).xp_left:,} XP left of {traits(character).xp_earned:,} earned")
        ui.session.setText(f"Award a session (+{figures.session_xp(character)})")
        ui.promote.setVisible(character.rank == "co-star")
        lines = advancement.ledger(character)[::-1]
        grew = len(lines) > len(self._ledger.rows)
        self._ledger.show(lines)
        if grew:
            ui.ledger.select_numbers([0])
            ui.ledger.scrollToTop()
        goals = wishes.goals(character)
        self._goals.show(goals)
        ui.sooner.setEnabled(len(goals) > 1)
        ui.unwish.setEnabled(bool(goals))
        ui.ready_goals.offer([(f"Get {goal.title}", partial(self._fulfil, goal)) for goal in goals if goal.ready][:3])
        self._stock()
        self._show_event()

    def offer(self, aisle: Aisle, entry: Entry | None) -> None:
        """Select that entry, or else one of the player's own."""
        self._aisles[aisle].setChecked(True)
        self.ui.search.clear()
        self._stock()
        self.ui.wares.select(entry or "own")
        self.ui.wares.scrollTo(self.ui.wares.currentIndex())
        self.ui.wares.setFocus()

    def _aisle(self) -> Aisle:
        return next(aisle for aisle, chip in self._aisles.items() if chip.isChecked())

    def _enter_aisle(self) -> None:
        self._stock()
        self.ui.wares.select_numbers([0])
        self.ui.wares.scrollToTop()

    def _stock(self) -> None:
        aisle = self._aisle()
        self.ui.search.setVisible(aisle != "basics")
        self._wares.load(self.its_setting(), aisle, self.ui.search.text(), self.session.new_id)
        self._show_ware()

    def _purchase(self, ware: Ware) -> Purchase:
        return self._wares.purchase(ware, self.ui.language.text(), self.ui.replaces.value or "")

    def _show_ware(self) -> None:
        ui = self.ui
        character = self.doc.value
        ware = ui.wares.current
        if ware is None:
            return
        boon = self._wares.purchase(ware).boon
        options = [
            (other.name, f"Replace {other.title}")
            for other in (advancement.replaceable(character, boon) if boon else ())
        ]
        if options and not advancement.barred(character, self._wares.purchase(ware)):
            options.append(("", "Replace nothing"))
        ui.replaces.offer(options)
        ui.replaces.setVisible(bool(options))
        ui.language.setVisible(ware == "language")
        purchase = self._purchase(ware)
        reason = advancement.why_not_buy(character, purchase)
        swap = "It takes the place of the Boon that is named below." if purchase.replaces else ""
        ui.buy.setText(f"Buy for {purchase.xp} XP")
        ui.buy.setEnabled(not advancement.barred(character, purchase))
        if isinstance(ware, str):
            ui.text.show_html(paragraph(f"{reason}." if reason else "", tone="bad") + paragraph(HINTS[ware]))
        else:
            more = changes_html(previews.what_it_changes(character, ware, bought=True)) + paragraph(swap, tone="accent")
            ui.text.show_html(entry_html(ware, reason, brief=True, more=more))

    def _show_event(self) -> None:
        self.ui.correction.setVisible(self._event.exists)
        if self._event.exists:
            self.ui.amount.set_limits(0 if isinstance(self._event.value, Purchase) else -LARGEST, LARGEST)
            self.binder.sync()

    def _take_note(self) -> str:
        note = self.ui.reason.text().strip()
        self.ui.reason.clear()
        return note

    def _award_session(self) -> None:
        note = self._take_note()
        self.doc.apply("Award a game session", lambda character: advancement.award_session(character, today(), note))

    def _award(self) -> None:
        xp = self.ui.bonus.value()
        note = self._take_note()
        self.doc.apply(f"Award {xp} XP", lambda character: advancement.award(character, xp, note, today()))

    def _keeping_spares(self, edit: Callable[[Character], Character]) -> Callable[[Character], Character]:
        return homemade.keeping_spares(self.its_setting(), edit)

    def _buy(self, ware: Ware) -> None:
        purchase = self._purchase(ware)
        name = f"Buy {advancement.describe(purchase)}"
        if self.doc.apply(name, self._keeping_spares(lambda character: wishes.buy(character, purchase, today()))):
            self.ui.language.clear()
            entry = purchase.entry
            if ware == "own" and entry and (aisle := self._aisle()) != "basics":
                self._write_up(aisle, entry)

    def _wish(self, ware: Ware) -> None:
        purchase = self._purchase(ware)
        if self.doc.apply(
            f"Wish for {advancement.describe(purchase)}", lambda character: wishes.add(character, purchase)
        ):
            self.ui.language.clear()

    def _wish_sooner(self, goal: Goal) -> None:
        self.doc.apply(
            f"Wish for {goal.title} sooner",
            lambda character: replace(character, wishes=moved(character.wishes, goal.place, -1)),
        )
        self.ui.goals.select(max(0, goal.place - 1))

    def _unwish(self, goal: Goal) -> None:
        self.discard(f"Stop wishing for {goal.title}", lambda character: remove_at(character, ("wishes",), goal.place))

    def _fulfil(self, goal: Goal) -> None:
        self.doc.apply(
            f"Get {goal.title}", self._keeping_spares(lambda character: wishes.fulfil(character, goal.place, today()))
        )

    def _remove(self, line: LedgerLine) -> None:
        self.discard(
            "Remove a ledger entry",
            self._keeping_spares(lambda character: remove_at(character, (line.book,), line.place)),
        )
