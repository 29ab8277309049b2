"""The panel on the Fight page that lists the hits of a fight and applies them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.models.rolling.fight_attacks import Attacks
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import capitalized, joined, successes
from davegui.rules.directing import fight, fight_hits
from davegui.rules.directing.table import FightHit, Table, members_at
from davegui.rules.play.combat import HitOutcome
from davegui.rules.play.roll_results import ResultOffer
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.rows_view import RowsView


class HitLine(NamedTuple):
    """One row in the list of hits: a hit, its position in the fight's list, and its outcome if it is not yet
    applied.
    """

    place: int
    blow: FightHit
    outcome: HitOutcome | None  # None once it is applied

    @property
    def could_negate(self) -> bool:
        return bool(self.outcome and self.outcome.negatable and "negate" not in self.outcome.taken)

    @property
    def urgency(self) -> int:
        return 0 if self.outcome is None else 3 if self.could_negate else 2 if self.outcome.dealt else 1


class HitsForm(Form):
    """The widgets of the hits panel."""

    file = "table/hits"

    lines: RowsView[HitLine]
    offers: ButtonBar
    choices: QWidget
    opponent: Combo[int]
    negated: NumberEdit
    pending: QWidget
    damage: NumberEdit
    negate_all: QPushButton
    apply: QPushButton


class HitsPanel(View[Table, HitsForm]):
    """A panel that shows what each hit would do, offers the uses of Spark that could change it, and applies the
    hits.
    """

    def __init__(self, doc: Source[Table], context: AppContext, attacks: Attacks) -> None:
        super().__init__(HitsForm, doc, context)
        ui = self.ui
        self._attacks = attacks
        self._newest = 0  # the last attack that has been shown
        self._lines: RowsModel[HitLine] = RowsModel(self._cell, lambda line: (line.blow.attack, line.blow.target))
        ui.lines.attach(self._lines)
        ui.lines.on_pick(self._show_choices)
        ui.damage.on_change(
            lambda damage: self._revise("Change the damage", lambda b: fight_hits.with_damage(b, damage))
        )
        ui.opponent.on_change(lambda seat: self._revise("Aim Reflect", lambda b: replace(b, reflect_on=seat)))
        ui.negated.on_change(lambda most: self._revise("Negate Wounds", lambda b: replace(b, most_negated=most)))
        context.roller.rolled.connect(self.invalidate)
        on_click(ui.negate_all, lambda: doc.apply("Negate Wounds", fight_hits.negate_all))
        on_click(ui.apply, lambda: self.are_decided() and doc.apply("Take a hit", fight_hits.apply_all_hits))

    def are_decided(self) -> bool:
        """If not, the hit that is in the way is selected, and the Director is told."""
        attack = self._attacks.undecided()
        if attack is not None:
            self.ui.lines.select(
                *((attack, line.blow.target) for line in self._lines.rows if line.blow.attack == attack)
            )
            self.context.told.emit("A re-roll was forced. Choose which result stands first.")
        return attack is None

    def _cell(self, line: HitLine) -> Cell:
        blow = line.blow
        names = " on ".join(character.title for character in members_at(self.doc.value, (blow.attacker, blow.target)))
        text = line.outcome.text if line.outcome else blow.outcome
        missed = not (blow.hit.damage or blow.hit.successes)
        roll = self._attacks.roll_of(blow.attack)
        tip = joined(
            "\n", names, f"{blow.weapon}: {successes(blow.hit.successes)}", text, "" if line.outcome else "Applied"
        )
        icon = "check" if line.outcome is None else "circle" if missed else "swords"
        tone = "bad" if line.could_negate else "accent"
        dice = roll.result.sides if roll else ()
        return Cell(
            names,
            "A miss" if missed else capitalized(text),
            "",
            tone,
            icon,
            line.outcome is None,
            tip=tip,
            dice=dice,
        )

    def refresh(self) -> None:
        """Those that wait are first, in their order, and then those that are applied, from the last."""
        struck = self.doc.value.fight.blows
        outcomes = fight_hits.predicted_outcomes(self.doc.value)
        applied = (place for place in reversed(range(len(struck))) if place not in outcomes)
        lines = [HitLine(place, struck[place], outcomes.get(place)) for place in (*outcomes, *applied)]
        self._lines.show(lines)
        fresh = [number for number, line in enumerate(lines) if line.blow.attack > self._newest]
        self._newest = struck[-1].attack if struck else 0
        if fresh:
            gravest = max(fresh, key=lambda number: lines[number].urgency)
            self.ui.lines.select_numbers([gravest])
            cell = self._lines.cell(gravest, 0)
            announce(self, f"{cell.text}. {cell.sub}", "roll")
        elif not outcomes:
            self.ui.lines.scrollToTop()
        self.ui.pending.setVisible(bool(outcomes))
        self.ui.negate_all.setVisible(sum(line.could_negate for line in lines) > 1)
        self._show_choices()

    def _revise(self, name: str, edit: Callable[[FightHit], FightHit]) -> None:
        if (line := self.ui.lines.current) and line.outcome:
            self.doc.apply(name, lambda table: put_at(table, ("fight", "blows", line.place), edit(line.blow)))

    def _take(self, roll: LiveRoll, offer: ResultOffer) -> None:
        """The new dice show in the list, so the Dice panel need not open over it. Real ones are typed there."""
        self.context.show_results_in(self, offer.use != "jackpot" and not self.context.roller.real_dice)
        self.context.roller.take(roll, offer)
        self.context.show_results_in(self, False)

    def _defences(self, outcome: HitOutcome) -> list[tuple[str, Callable[[], object]]]:
        found: list[tuple[str, Callable[[], object]]] = []
        for option in outcome.options:
            taken = option.defence in outcome.taken
            label = f"{option.label} ({option.spark} Spark)" if option.spark else option.label
            label = f"Do not use {option.label}" if taken else label
            label = "Do not negate" if taken and option.defence == "negate" else label
            found.append(
                (
                    label,
                    partial(self._revise, label, partial(fight_hits.decide, defence=option.defence, wanted=not taken)),
                )
            )
        return found

    def _show_choices(self) -> None:
        ui = self.ui
        line = ui.lines.current
        outcome = line.outcome if line else None
        roll = self._attacks.roll_of(line.blow.attack) if line else None
        offers = [(roll.label(each), partial(self._take, roll, each)) for each in roll.offers()] if roll else []
        choosing = roll is not None and roll.result.choosing is not None
        ui.offers.offer([*offers, *(self._defences(outcome) if outcome and not choosing else ())])
        ui.damage.setEnabled(outcome is not None)
        reflects = outcome is not None and "reflect" in outcome.taken
        negates = outcome is not None and "negate" in outcome.taken and outcome.negatable > 1
        ui.choices.setVisible(reflects or negates)
        ui.opponent.setVisible(reflects)
        ui.negated.setVisible(negates)
        if line and outcome:
            blow = line.blow
            ui.damage.show_value(blow.hit.damage)
            ui.negated.set_limits(1, max(1, outcome.negatable))
            ui.negated.show_value(min(outcome.negatable, blow.most_negated))
            others = (
                (character for character in fight.fighters(self.doc.value) if character.seat != blow.target)
                if reflects
                else ()
            )
            ui.opponent.offer(
                ((character.seat, f"Reflect on {character.title}") for character in others),
                blow.reflect_on or blow.attacker,
            )
