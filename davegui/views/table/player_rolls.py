"""The card that asks the Director what each player rolled, for Initiative or for a test."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_at_seats
from davegui.models.documents.document import Source
from davegui.models.rolling.group_actions import GroupActions
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.stats import Stat
from davegui.rules.basics.words import dice, joined
from davegui.rules.character.character import Character
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table, members_at
from davegui.rules.play import dice_pools
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.table.number_prompt import LetterFilter
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.button_bar import ButtonBar, Offer
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.successes_bar import SuccessesBar
from davegui.views.widgets.tinted_frame import TintedFrame

MAX_NAMED = 12  # how many of the players who have yet to roll get a button


class _Question(NamedTuple):
    """A roll that some members have to make."""

    name: str
    pool_of: Callable[[Character], Pool]
    waiting: Callable[[], Sequence[int]]  # the seats of those who have not rolled yet
    store: Callable[[dict[int, int]], object]  # takes the totals that have been rolled, by seat


class PlayerRollsForm(Form):
    """The widgets of the card that asks for the players' rolls."""

    file = "table/player_rolls"

    card: TintedFrame
    title: QLabel
    cancel: QPushButton
    names: ButtonBar
    prompt: QLabel
    successes: SuccessesBar
    total: NumberEdit
    enter: QPushButton
    buttons: ButtonBar


class PlayerRolls(View[Table, PlayerRollsForm]):
    """A card that takes the players' results one by one, in any order. The app rolls for the Director's characters."""

    asked = Signal()  # The question has changed, or has been answered.

    def __init__(self, doc: Source[Table], context: AppContext, actions: GroupActions) -> None:
        super().__init__(PlayerRollsForm, doc, context)
        self._actions = actions
        self._test: _Question | None = None
        self._initiative = _Question(
            "Initiative", dice_pools.initiative_pool, self._without_initiative, self._store_initiative
        )
        self.asks_for_initiative = False
        self._seat = 0
        self._paid_rerolls: dict[int, tuple[_Question, LiveRoll]] = {}  # by seat, even if the payment is undone
        self.ui.total.installEventFilter(LetterFilter(self))
        self.ui.total.on_enter(self._enter_total)
        on_click(self.ui.enter, self._enter_total)
        on_click(self.ui.cancel, self.cancel_test)

    @property
    def _rerolls(self) -> dict[int, tuple[_Question, LiveRoll]]:
        """The re-rolls that players have paid for and not yet announced, without those whose payment is undone."""
        return {
            seat: (question, roll) for seat, (question, roll) in self._paid_rerolls.items() if not roll.group.undone
        }

    @property
    def _question(self) -> _Question:
        for seat, (question, _) in self._rerolls.items():
            if seat in self.doc.value.seated:
                return question._replace(waiting=lambda: list(self._rerolls))
        return self._test if self._test and self._test.waiting() else self._initiative

    @property
    def is_asking(self) -> bool:
        """Whether anybody's roll is still wanted. The page shows the card only while that is so."""
        return bool(self._question.waiting())

    def _without_initiative(self) -> list[int]:
        table = self.doc.value
        return fight.latecomers(table) if self.asks_for_initiative and table.fight.has_begun else []

    def _store_initiative(self, totals: dict[int, int]) -> None:
        self.doc.apply("Initiative", lambda table: fight.set_initiative(table, totals))

    def ask_for_initiative(self) -> None:
        self._test = None
        self._start()

    def ask_for_test(self, stat: Stat, seats: Sequence[int]) -> None:
        """Have these members make a test of one Stat."""
        remaining = dict.fromkeys(seats)

        def tick_off(totals: dict[int, int]) -> None:
            for seat in totals:
                remaining.pop(seat, None)

        def waiting() -> list[int]:
            return [seat for seat in remaining if seat in self.doc.value.seated]

        self._test = _Question(f"{stat.title()} test", partial(dice_pools.stat_pool, stat=stat), waiting, tick_off)
        self._start()

    def cancel_test(self) -> None:
        if self._test or self._rerolls:
            self._test, self._paid_rerolls = None, {}
            self._show_question()

    def _start(self) -> None:
        """Roll for the Director's own characters, and ask for the rest."""
        self._seat, self._paid_rerolls = 0, {}
        self._actions.start_report()
        self._roll([each.seat for each in members_at(self.doc.value, self._question.waiting()) if not each.is_player])
        self._show_question()
        if self.ui.total.isVisible() and not self.context.roller.request:
            self.ui.total.setFocus()

    def _show_question(self) -> None:
        self.asked.emit()
        self.invalidate()

    def _roll(self, seats: list[int], announced: RolledDice | None = None) -> None:
        question = self._question
        if seats:
            group = group_at_seats(self.doc, lambda: seats)
            self._actions.roll(group, question.name, question.pool_of, partial(self._store, question), announced)

    def _store(self, question: _Question, rolls: list[LiveRoll]) -> None:
        """Take new or re-rolled results. A player who pays to re-roll their own dice is asked for the new result."""
        by_seat = {who.value.seat: roll for roll in rolls if (who := roll.parties[0])}
        for seat, roll in by_seat.items():
            rolled = roll.result.dice
            if self._paid_rerolls.pop(seat, None) is None and rolled.rerolls and not rolled.faces:
                self._paid_rerolls[seat] = question, roll
        question.store({seat: roll.result.dice.total for seat, roll in by_seat.items()})
        self._show_question()

    def roll_the_rest(self) -> None:
        if not self._rerolls:
            self._roll(list(self._question.waiting()))

    def _enter(self, total: int) -> None:
        """Take the result that the player announced. After a re-roll, the better of their two results stands."""
        rolled = self._question.pool_of(self.doc.value.seated[self._seat]).announce(total)
        if self._seat in self._rerolls:
            _, roll = self._rerolls[self._seat]
            first = roll.result.dice
            rolled = replace(first, announced=max(first.total, total))
        self._roll([self._seat], rolled)

    def _enter_total(self) -> None:
        total = self.ui.total.value()
        self.ui.total.show_value(0)
        self.ui.total.selectAll()
        if total:
            self._enter(total)

    def choose(self, seat: int) -> None:
        """Ask for this member's roll next, if it is still wanted."""
        if seat in self._question.waiting():
            self._seat = seat
            self.invalidate()
            if self.ui.total.isVisible():
                self.ui.total.setFocus()

    def refresh(self) -> None:
        ui, question = self.ui, self._question
        members = members_at(self.doc.value, question.waiting())
        if not members:
            return
        who = next((each for each in members if each.seat == self._seat), members[0])
        self._seat, pool = who.seat, question.pool_of(who)
        ui.card.show_tone("accent" if pool.adds_faces else pool.stat or "")
        ui.title.setText(question.name)
        ui.cancel.setVisible(question is not self._initiative)
        named = members[:MAX_NAMED] if len(members) > 1 else []
        ui.names.offer([Offer(each.title, partial(self.choose, each.seat), checked=each is who) for each in named])
        ui.total.setVisible(pool.adds_faces)
        ui.enter.setVisible(pool.adds_faces)
        rolled = joined(
            " ", dice(pool.dice), f"{pool.bonus:+}" if pool.bonus else "", "with Knack" if pool.knack else ""
        )
        if pool.adds_faces:
            prompt = f"{who.title} rolls {rolled}. What is the total?"
            ui.total.setAccessibleName(f"Initiative of {who.title}")
            ui.successes.hide()
        else:
            prompt = f"{who.title} rolls {rolled}. How many Successes?"
            ui.successes.show_numbers(self._enter, pool.dice * max(pool.scores))
        if prompt != ui.prompt.text():
            ui.prompt.setText(prompt)
            announce(self, prompt, "player roll")
        buttons = [Offer(f"Roll for {who.title}", partial(self._roll, [who.seat]))]
        if len(members) > 1:
            buttons.append(Offer(f"Roll for all {len(members):,}", self.roll_the_rest))
        ui.buttons.offer([] if self._rerolls else buttons)
