"""The stat block of the fighter who is selected on the Fight page."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from html import escape

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_at_seats, member_source
from davegui.models.documents.document import Source
from davegui.models.item_models.turn_order import side_tone, vitals
from davegui.models.rolling.turn_setup import TurnSetup
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, fight_hits
from davegui.rules.directing.table import Table
from davegui.rules.play import dice_pools, trackers
from davegui.sheet.content.fighter import FighterText, fighter_text
from davegui.sheet.fonts import DISPLAY
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.entries.entry_html import paragraph
from davegui.views.theme import colours, px
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.emblem import Emblem, picture_of
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.stat_button import StatButton
from davegui.views.widgets.tinted_frame import TintedFrame


def _section(title: str, paragraphs: Iterable[str]) -> str:
    """Return the HTML of a heading and its paragraphs, or "" if there are none."""
    body = "".join(paragraphs)
    style = f"font-family:'{DISPLAY}'; font-size:{px(17)}px; font-weight:bold; color:{colours['accent'].name()}"
    return f'<h3 style="margin-top:{px(8)}px"><span style="{style}">{escape(title)}</span></h3>{body}' if body else ""


def _entry(name: str, text: str) -> str:
    return f'<p><b>{escape(name)}</b>&nbsp; <span style="color:{colours["muted"].name()}">{escape(text)}</span></p>'


def _stat_block_html(text: FighterText, encounter_notes: str) -> str:
    """Return the lower part of a stat block: how the fighter fights, what they can do, and the Director's notes."""
    attacks = (_entry(each.name, joined(" · ", each.roll, each.damage, each.remarks)) for each in text.attacks)
    abilities = (_entry(each.name, joined(" · ", each.price, each.does)) for each in text.abilities)
    listed = {each.name for each in text.abilities}
    boons = (_entry(each.title, each.text) for each in text.boons if each.title not in listed)
    return "".join(
        (
            f"<i>{paragraph(text.tactics)}</i>" if text.tactics else "",
            _section("Attacks", attacks),
            _section("Abilities", abilities),
            _section("Director's notes", [paragraph(text.directors_notes)]),
            _section("Boons and Edges", boons),
            _section("This encounter", [paragraph(encounter_notes.strip())]),
        )
    )


@lru_cache(maxsize=16)
def _cached_text(character: Character) -> FighterText:
    return fighter_text(character)


def text_of(fighter: Character) -> FighterText:
    """Return a fighter's description. It is cached without the trackers, which a hit changes and it does not show."""
    return _cached_text(replace(fighter, play=fighter.for_rolls().play))


class FighterForm(Form):
    """The widgets of a fighter's stat block."""

    file = "table/fighter_card"

    card: TintedFrame
    emblem: Emblem
    name: QLabel
    about: QLabel
    vitals: QLabel
    more: QPushButton
    conditions_slot: QWidget
    vigor: StatButton
    agility: StatButton
    smarts: StatButton
    presence: StatButton
    prose: ProsePane
    amount: NumberEdit
    damage: QPushButton
    heal: QPushButton
    mend: QPushButton


class FighterCard(View[Table, FighterForm]):
    """A stat block, with the controls that hurt or heal that fighter, give them a condition, or roll a Stat."""

    def __init__(
        self,
        doc: Source[Table],
        context: AppContext,
        setup: TurnSetup,
        ask_for_test: Callable[[Stat, Sequence[int]], None],
    ) -> None:
        super().__init__(FighterForm, doc, context)
        ui = self.ui
        self._setup = setup
        self._ask_for_test = ask_for_test
        self._fighter: Character | None = None
        self._stat_buttons = dict(zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True))
        self.conditions = embed(ui.conditions_slot, ConditionsPanel, doc, context, group_at_seats(doc, self._seats))
        setup.changed.connect(self.invalidate)
        setup.changed.connect(self.conditions.invalidate)
        for stat, button in self._stat_buttons.items():
            on_click(button, partial(self._test, stat))
        ui.amount.on_enter(self._deal_damage)
        on_click(ui.damage, self._deal_damage)
        on_click(ui.heal, self._heal)
        on_click(ui.mend, self._mend)

    def _seats(self) -> list[int]:
        """Return the seat of the selected fighter or, for a mob, the seats of those who are standing."""
        self._setup.follow()
        turn = self._setup.selected
        return [each.seat for each in fight.standing(self.doc.value, turn)] or [turn.seat] if turn else []

    def refresh(self) -> None:
        ui, table = self.ui, self.doc.value
        self._setup.follow()
        turn = self._setup.selected
        self._fighter = fighter = fight.leader_of(table, turn) if turn else None
        ui.card.setVisible(fighter is not None)
        if turn is None or fighter is None:
            return
        text, tone = text_of(fighter), side_tone(table, fighter)
        armor, speed = figures.armor_rating(fighter)[0], figures.speed(fighter)
        ui.card.show_tone(tone)
        ui.emblem.show_picture(picture_of(fighter, tone))
        ui.name.setText(fight.turn_title(table, turn))
        ui.about.setText(joined(" · ", text.block.rank, text.nature, f"Armor {armor:,}", f"Speed {speed:,} ft"))
        ui.vitals.setText(joined(": ", fighter.title if turn.mob else "", vitals(fighter)))
        for stat, button in self._stat_buttons.items():
            button.show_stat(text.block.stats[stat], dice_pools.stat_pool(fighter, stat))
        notes = next((each.notes for each in table.encounters if each.title == table.fight.encounter), "")
        ui.prose.show_html(_stat_block_html(text, notes))
        ui.heal.setEnabled(bool(figures.energy_max(fighter)))
        ui.mend.setEnabled(any(table.seated[seat].play.wounds for seat in turn.seats))

    def _test(self, stat: Stat) -> None:
        self._ask_for_test(stat, self._seats())

    def _apply_amount(self, name: str, edit: Callable[[Table, int, int], Table]) -> None:
        """Apply `edit` to the fighter with the typed amount, and clear the field."""
        amount, fighter = self.ui.amount.value(), self._fighter
        if not amount:
            self.ui.amount.setFocus()
            self.context.message.emit("Type the amount first.")
        elif fighter and self.doc.apply(name, lambda table: edit(table, fighter.seat, amount)):
            self.ui.amount.show_value(0)
            self.parentWidget().setFocus()

    def _deal_damage(self) -> None:
        self._apply_amount("Take damage", fight_hits.deal_damage)

    def _heal(self) -> None:
        self._apply_amount("Heal", fight_hits.heal)

    def _mend(self) -> None:
        """Heal a Wound. In a mob, that is a Wound of the first who has any."""
        seated, turn = self.doc.value.seated, self._setup.selected
        if wounded := next((seat for seat in (turn.seats if turn else ()) if seated[seat].play.wounds), 0):
            member_source(self.doc, wounded).apply("Medical attention", trackers.heal_wounds)
