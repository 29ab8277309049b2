"""The Fight page of a Table, where the Director runs a fight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QPushButton, QStackedWidget, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_at_seats
from davegui.models.documents.document import Source
from davegui.models.item_models import turn_order
from davegui.models.item_models.turn_order import TurnOrderModel, TurnRow
from davegui.models.rolling.fight_attacks import Attacks
from davegui.models.rolling.group_actions import actions_of
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.basics.words import joined
from davegui.rules.directing import encounters, fight, fight_companions
from davegui.rules.directing.table import Encounter, Table, Turn, in_party, members_at
from davegui.rules.play import dice_pools
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.character.report import ReportPanel
from davegui.views.files import dialogs
from davegui.views.table.hits import HitsPanel
from davegui.views.table.turn import TurnPanel
from davegui.views.theme import px
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.controls import Command, on_click, show_message
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.rows_view import RowsView

FRAME = 8  # what a list takes besides its rows
MOST_JOINERS = 30
LONGEST_NOTE = 400  # letters; the tooltip has the rest
WON = {"party": "Every foe is down", "foes": "The whole party is down"}


class FightForm(Form):
    """The widgets of the Fight page."""

    file = "table/fight"

    round: QLabel
    upcoming: ElidedLabel
    join: QPushButton
    initiative: QPushButton
    end: QPushButton
    next: QPushButton
    lists: QWidget
    order: RowsView[TurnRow]
    party: RowsView[TurnRow]
    notes: QLabel
    turn_slot: QWidget
    outcome: QStackedWidget
    hits_slot: QWidget
    report_slot: QWidget


def _show(view: RowsView[TurnRow], places: list[TurnRow]) -> None:
    """No row moves while an Initiative is being typed, or the number would go to whoever took its place."""
    if view.state() == RowsView.State.EditingState:
        rows = {each.turn.seat: number for number, each in enumerate(view.rows.rows)}
        places = sorted(places, key=lambda each: rows.get(each.turn.seat, len(rows)))
    view.rows.show(places)


class FightPage(View[Table, FightForm]):
    """The page that shows the Initiative order, the current turn, and the hits that result from attacks."""

    def __init__(
        self, doc: Source[Table], context: AppContext, select: Callable[[int], None], open_member: Callable[[int], None]
    ) -> None:
        """`select` makes a member the one whom the Dice panel is for."""
        super().__init__(FightForm, doc, context)
        ui = self.ui
        self._open_member = open_member
        self._order = TurnOrderModel(doc)
        self._party = TurnOrderModel(doc)
        self._winners = fight.winners(doc.value)
        self._turn_shown = (0, 0)  # a place in the order, and a round
        self._actions = actions_of(doc.root, context.roller, "fight")
        self._actions.updated.connect(self._show_outcome)
        attacks = Attacks(self, doc, context.roller)
        self.report = embed(ui.report_slot, ReportPanel, doc, context, self._actions)
        self.hits = embed(ui.hits_slot, HitsPanel, doc, context, attacks)
        self.turn = embed(ui.turn_slot, TurnPanel, doc, context, attacks, select)
        self.turn.aimed.connect(self.invalidate)
        self.turn.hurried.connect(self._hurry)
        self.turn.attacking.connect(self._actions.close)  # the order holds once somebody has acted
        for view, model in ((ui.order, self._order), (ui.party, self._party)):
            view.attach(model, buttons=True)
            view.set_widths((44, 34))
            view.itemDelegate().closeEditor.connect(self.invalidate)
            view.on_trigger_cell(partial(self._clicked, view))
        on_click(ui.join, self._offer_joiners)
        on_click(ui.initiative, self._roll_initiative)
        on_click(ui.next, lambda: self._go_on("Next turn", fight.next_turn))
        on_click(ui.end, self._end)

    def refresh(self) -> None:
        ui = self.ui
        table = self.doc.value
        places = turn_order.turn_rows(table)
        self._order.marked = self._party.marked = self.turn.marked
        _show(ui.order, places)
        _show(ui.party, [each for each in places if in_party(table, fight.leader_of(table, each.turn))])
        ui.round.setText(f"Round {table.fight.round:,}" if table.fight.order else "No fight is on")
        self._show_standing()
        ui.next.setEnabled(bool(table.fight.order))
        ui.end.setEnabled(fight.is_running(table))
        ui.join.setVisible(
            bool(
                table.fight.out
                or (table.fight.order and (table.encounters or fight_companions.outside_fight(table, table.cast)))
            )
        )
        ui.initiative.setVisible(bool(fight.turns_without_initiative(table)))
        notes = next((each.notes for each in table.encounters if each.title == table.fight.encounter), "")
        show_message(ui.notes, " ".join(notes[:LONGEST_NOTE].split()))
        set_tip(ui.notes, notes)
        self._pin_party()
        if table.fight.order and self._turn_shown != (table.fight.turn, table.fight.round):
            self._turn_shown = table.fight.turn, table.fight.round
            for place in (min(table.fight.turn + 1, len(places) - 1), table.fight.turn):
                ui.order.scrollTo(self._order.index(place, 0))
        self._show_outcome()

    def _show_standing(self) -> None:
        table = self.doc.value
        upcoming = fight.upcoming_turn(table)
        winners = fight.winners(table)
        if winners and winners != self._winners:
            self.context.told.emit(WON[winners])
        self._winners = winners
        coming = WON[winners] if winners else f"Next: {fight.turn_title(table, upcoming)}" if upcoming else ""
        self.ui.upcoming.setText(joined(" · ", coming, table.fight.encounter))

    def _show_outcome(self) -> None:
        self._actions.report.prune()
        self.ui.outcome.setCurrentWidget(self.ui.report_slot if self._actions.report.lines else self.ui.hits_slot)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._pin_party()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pin_party()

    def _pin_party(self) -> None:
        """Under an order that is too long to be seen whole."""
        ui = self.ui
        room = ui.lists.height() - px(FRAME) - (ui.notes.maximumHeight() if ui.notes.text() else 0)
        ui.party.setVisible(bool(self._party.rows) and ui.order.verticalHeader().length() > room)
        ui.party.setMaximumHeight(min(ui.party.verticalHeader().length(), room * 3 // 5) + px(FRAME))

    def _clicked(self, view: RowsView[TurnRow], place: TurnRow, column: int) -> None:
        at = view.viewport().mapToGlobal(view.visualRect(view.currentIndex()).bottomLeft())
        if column == turn_order.MENU:
            self._show_menu(place, at)
        elif column == turn_order.WHO:
            self.turn.aim(place.turn, at)

    def _edit(self, name: str, edit: Callable[[Table], Table]) -> Command:
        return lambda: self.doc.apply(name, edit)

    def _show_menu(self, place: TurnRow, at: QPoint) -> None:
        table = self.doc.value
        turn = place.turn
        name = fight.turn_title(table, turn)
        standing = [character.seat for character in fight.standing(table, turn)]
        items: list[tuple[str, Command]] = []
        if place.is_now:
            items.append(("Wait", lambda: self._go_on(f"{name} waits", fight.delay_turn)))
        elif place.rolled and standing:
            items.append(
                ("Act Now", self._edit(f"{name} acts", lambda table: fight.take_delayed_turn(table, turn.seat)))
            )
        if place.rolled:
            items.append(("Move Up", self._edit(f"Move {name}", lambda table: fight.move(table, turn.seat, -1))))
            items.append(("Move Down", self._edit(f"Move {name}", lambda table: fight.move(table, turn.seat, 1))))
        items.append(("Conditions…", partial(self._add_condition, turn)))
        if place.rolled and len(standing) > 1:
            items.append(
                ("Single One Out", self._edit("Single one out", lambda table: fight.split_from_mob(table, turn.seat)))
            )
            items.append(("One Flees", partial(self._flee, "One", standing[-1:])))
        items.append(("All Flee" if turn.mob else "Flee", partial(self._flee, name, list(turn.seats))))
        items.append(("Open in the Builder", partial(self._open_member, fight.leader_of(table, turn).seat)))
        dialogs.pop_up_menu(self, items, at)

    def _add_condition(self, turn: Turn) -> None:
        self.turn.put_conditions_on(turn.seats)
        self.turn.conditions.ui.chips.focus_first()

    def _flee(self, name: str, seats: list[int]) -> None:
        self.doc.apply(f"{name} flees", lambda table: fight.leave(table, seats))

    def _go_on(self, name: str, edit: Callable[[Table], Table]) -> None:
        if self.hits.are_decided():
            self._actions.close()
            self.doc.apply(name, edit)

    def _hurry(self) -> None:
        if self.hits.are_decided():
            self._go_on("Next turn", fight.next_turn)
            self.turn.send_in_extras()

    def _end(self) -> None:
        if self.hits.are_decided():
            self._actions.close()
            if self.doc.apply("End the fight", fight.end):
                self.context.told.emit("The fight is over, unless you Undo. Loot and XP are under Cast.")

    def _offer_joiners(self) -> None:
        table = self.doc.value
        setting = self.context.setting_of(table)
        items: list[tuple[str, Command]] = [
            (fight.turn_title(table, turn), partial(self._bring, partial(fight.join, seats=turn.seats)))
            for turn in fight.group_into_turns(table, members_at(table, table.fight.out))[:MOST_JOINERS]
        ]
        for companion in fight_companions.outside_fight(table, fight.fighters(table))[:MOST_JOINERS]:
            items.append(
                (
                    companion.companion.title,
                    partial(self._bring, partial(fight_companions.add_to_fight, called=[companion])),
                )
            )
        for each in table.encounters:
            edit = partial(encounters.add_to_fight, encounter=each, setting=setting)
            items.append((f"The foes of {each.title}", partial(self._bring, edit)))
        dialogs.pop_up_menu(self.ui.join, items)

    def _bring(self, edit: Callable[[Table], Table]) -> None:
        if self.doc.apply("Join the fight", edit) and self.doc.value.fight.order:
            self._roll_initiative()

    def run(self, encounter: Encounter) -> None:
        setting = self.context.setting_of(self.doc.value)
        if self.doc.apply(f"Run {encounter.title}", lambda table: encounters.start(table, encounter, setting)):
            self._roll_initiative()

    def _roll_initiative(self) -> None:
        def enter(rolls: list[LiveRoll]) -> None:
            totals = {who.value.seat: roll.result.dice.total for roll in rolls if (who := roll.parties[0])}
            self.doc.apply("Initiative", lambda table: fight.set_initiative(table, totals))

        if seats := fight.latecomers(self.doc.value):
            self._actions.roll(
                group_at_seats(self.doc, lambda: seats), "Roll Initiative", dice_pools.initiative_pool, enter
            )
