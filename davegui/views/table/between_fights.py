"""The part of the Fight page that is shown while no fight is on: the loot of the last fight, and ways to start one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.words import with_count, with_quantity
from davegui.rules.character.character import Character
from davegui.rules.directing import attendance, encounters, loot
from davegui.rules.directing.table import Encounter, Spoils, Table, edit_members, party_of
from davegui.rules.play import conditions, trackers
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.widgets.button_bar import ButtonBar, Offer
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.tinted_frame import TintedFrame

MAX_LISTED = 24  # the most encounters, items or members that get a button or a line of a menu


def _after_breather(table: Table) -> Table:
    return edit_members(table, [each.seat for each in party_of(table)], conditions.take_breather)


class BetweenFightsForm(Form):
    """The widgets that hand out loot and start a fight."""

    file = "table/between_fights"

    spoils: TintedFrame
    money: QLabel
    share: QPushButton
    gear_hint: QLabel
    gear: ButtonBar
    leave: QPushButton
    breather: QPushButton
    start: TintedFrame
    hint: QLabel
    starts: ButtonBar


class BetweenFights(View[Table, BetweenFightsForm]):
    """A card with the belongings of the fallen, above a button for each encounter that can be run."""

    def __init__(self, doc: Source[Table], context: AppContext, run: Callable[[Encounter | None], None]) -> None:
        """`run` starts an encounter, or a fight of the whole cast if it is given None."""
        super().__init__(BetweenFightsForm, doc, context)
        self._run = run
        on_click(self.ui.share, self._share_money)
        on_click(self.ui.breather, lambda: doc.apply("Breather", _after_breather))
        on_click(self.ui.leave, lambda: doc.apply("Leave the loot", loot.leave_spoils))

    def refresh(self) -> None:
        ui, table = self.ui, self.doc.value
        self._show_spoils(table.spoils)
        ui.breather.setVisible(
            any(each.play.energy_lost and trackers.recovers_naturally(each) for each in party_of(table))
        )
        ready = [each for each in table.encounters if not encounters.why_not_start(table, each)][:MAX_LISTED]
        starts = [Offer(f"Run “{each.title}”", partial(self._run, each)) for each in ready]
        if table.cast:
            starts.append(Offer("Start a fight of the whole cast", partial(self._run, None)))
        if starts and table.spoils == Spoils():
            starts[0] = starts[0]._replace(tone="primary")
        ui.starts.offer(starts)
        if not table.cast:
            ui.hint.setText("Add your players' files on the Cast page first.")
        elif ready:
            ui.hint.setText("Run one of your encounters, or let the whole cast fight.")
        else:
            ui.hint.setText("Prepare a fight on the Encounters page, or let the whole cast fight.")

    def _show_spoils(self, spoils: Spoils) -> None:
        ui, table = self.ui, self.doc.value
        ui.spoils.setVisible(spoils != Spoils())
        for widget in (ui.money, ui.share):
            widget.setVisible(bool(spoils.money))
        ui.money.setText(f"{spoils.money:,} {table.rules.currency}")
        ui.share.setText(f"Share among {with_count(len(attendance.present_players(table)), 'player')}")
        ui.gear_hint.setVisible(bool(spoils.gear))
        labelled = ((with_quantity(item.title, item.quantity), item) for item in spoils.gear[:MAX_LISTED])
        ui.gear.offer([Offer(label, partial(self._choose_taker, label, item), item.text) for label, item in labelled])

    def _share_money(self) -> None:
        table = self.doc.value
        seats = [each.seat for each in attendance.present_players(table)]
        self.ui.gear.focus_first()  # Otherwise the focus would go on to the button that leaves the gear behind.
        if self.doc.apply("Share the loot", lambda table: loot.share_spoils_money(table, seats)):
            money = f"{table.spoils.money:,} {table.rules.currency}"
            self.context.message.emit(f"Shared {money} among {with_count(len(seats), 'player')}.")

    def _choose_taker(self, label: str, item: Gear) -> None:
        players = attendance.present_players(self.doc.value)[:MAX_LISTED]
        items = [(f"Give to {each.title}", partial(self._give, item, each)) for each in players]
        pop_up_menu(self.ui.gear.button(label), items)

    def _give(self, item: Gear, taker: Character) -> None:
        if self.doc.apply(f"Give {item.title}", lambda table: loot.give_spoils_item(table, item, taker.seat)):
            self.context.message.emit(f"Gave {item.title} to {taker.title}.")
