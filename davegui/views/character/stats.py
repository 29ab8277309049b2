"""The Stats page, which shows each of the four Stats on its own card."""

from fractions import Fraction
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.fields import Field
from davegui.rules.basics import odds
from davegui.rules.basics.stats import HIGHEST_RATING, RATING_WORDS, STAT_DESCRIPTIONS, STATS, Stat
from davegui.rules.basics.words import percent, with_count
from davegui.rules.building import advancement, creation, creation_lock
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import dice_pools
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.theme import px, set_icon
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.odds_chart import OddsChart
from davegui.views.widgets.pips import Pips

LEAST_CHART = 60
BESIDES_CHART = 576  # everything else in the window, with a full to-do list and no Knack buttons
KNACK = 34


def _highest_chance(character: Character) -> Fraction:
    """Return the tallest bar in the four Stats' odds charts. All four charts are drawn to this scale."""
    return max(max(odds.distribution(dice_pools.stat_pool(character, stat)).values()) for stat in STATS)


def _ratings_bought_with_xp(character: Character, stat: Stat) -> int:
    return traits(character).stats[stat] - character.build.stats[stat]


def _next_step_text(character: Character, stat: Stat) -> str:
    """Return the price of raising a Stat by one: in points during creation, and in XP afterwards."""
    base = character.build.stats[stat]
    if base >= HIGHEST_RATING:
        return "The best"
    if not creation_lock.is_finished(character):
        return f"Next step: {with_count(creation.price_of_rating(character, stat, base + 1), 'point')}"
    if traits(character).stats[stat] >= HIGHEST_RATING:
        return "The best"
    return f"Next step: {advancement.stat_offer(character, stat).xp} XP"


class StatCardForm(Form):
    """The widgets of one Stat's card."""

    file = "character/stat_card"
    edits = (Character,)

    card: QFrame
    roll: QPushButton
    covers: QLabel
    pips: Pips
    word: QLabel
    chance: QLabel
    chart: OddsChart
    cap: QLabel
    step: QLabel
    knacks_label: QLabel
    knacks: ButtonBar


class StatCard(View[Character, StatCardForm]):
    """A card that sets and rolls one Stat, and shows its odds, its Boon limit and its Knacks."""

    def __init__(self, doc: Source[Character], context: AppContext, stat: Stat) -> None:
        rating: Field[Character, int] = Field(
            lambda character: traits(character).stats[stat],
            lambda character, new: creation.set_rating(character, stat, new - _ratings_bought_with_xp(character, stat)),
        )
        super().__init__(StatCardForm, doc, context, {"rating": rating})
        ui = self.ui
        self._stat = stat
        for widget in (ui.card, ui.roll, ui.pips):
            widget.setProperty("tone", stat)
        ui.roll.setText(stat.title())
        ui.roll.setToolTip(f"Roll {stat.title()}")
        set_icon(ui.roll, stat)
        ui.covers.setText(STAT_DESCRIPTIONS[stat])
        ui.pips.setAccessibleName(stat.title())
        on_click(ui.roll, lambda: context.next_roll.roll_now(dice_pools.stat_pool(doc.value, stat), doc))

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        stat = self._stat
        base = character.build.stats[stat]
        current = traits(character).stats[stat]
        ui.pips.set_limits(1 + current - base, HIGHEST_RATING)
        ui.pips.extra = current - base
        ui.pips.update()
        ui.word.setText(RATING_WORDS[current])
        pool = dice_pools.stat_pool(character, stat)
        ui.chance.setText(f"{percent(odds.chance_to_pass(pool))} to succeed")
        ui.chart.full = _highest_chance(character)
        ui.chart.show_odds(odds.distribution(pool), pool.needs, stat)
        boon_cap = character.rules.boon_cap(current)
        ui.cap.setText(f"Up to {with_count(boon_cap, 'Boon')}" if boon_cap else "No Boons")
        next_step = _next_step_text(character, stat)
        ui.step.setText(f"{next_step}\n{current - base} more bought with XP" if current > base else next_step)
        ui.pips.setAccessibleDescription(f"{ui.word.text()}, {ui.chance.text()}. {ui.step.text()}")
        knacks = {
            f"{knack.entry.title}: {knack.effect.occasion}": dice_pools.knack_pool(character, knack)
            for knack in dice_pools.knacks(character, stat)
        }
        ui.knacks_label.setVisible(bool(knacks))
        ui.knacks.offer(
            [(name, partial(self.context.next_roll.roll_now, pool, self.doc)) for name, pool in knacks.items()]
        )


class StatsForm(Form):
    """The widgets of the Stats page."""

    file = "character/stats"

    points_left: QLabel
    intro: QLabel
    vigor_slot: QWidget
    agility_slot: QWidget
    smarts_slot: QWidget
    presence_slot: QWidget
    energy: QLabel
    spark: QLabel
    wounds: QLabel
    speed: QLabel
    about_energy: QPushButton
    about_spark: QPushButton
    about_wound: QPushButton


class StatsPage(View[Character, StatsForm]):
    """The page with the four Stat cards, the points left, and the character's Energy, Spark, Wounds and Speed."""

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(StatsForm, doc, context)
        ui = self.ui
        slots = zip(STATS, (ui.vigor_slot, ui.agility_slot, ui.smarts_slot, ui.presence_slot), strict=True)
        self.cards = {stat: embed(slot, StatCard, doc, context, stat) for stat, slot in slots}

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_charts()

    def _fit_charts(self) -> None:
        """Give all four charts the same height, so that their bars can be compared.

        The height leaves room for the longest list of Knacks.
        """
        knack_rows = max(3, *(len(dice_pools.knacks(self.doc.value, stat)) for stat in STATS))
        height = max(px(LEAST_CHART), self.window().height() - px(BESIDES_CHART + KNACK * knack_rows))
        for card in self.cards.values():
            card.ui.chart.setFixedHeight(height)

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        self._fit_charts()
        left = creation.points_left(character)
        total = character.rules.of_rank(character.rank, "points")
        ui.points_left.setText(
            f"{left} of {total} points left" if left >= 0 else f"{with_count(-left, 'point')} too many"
        )
        instruction = (
            "Raise it with XP on Advance" if creation_lock.is_finished(character) else "Click the dice to set a rating"
        )
        ui.intro.setText(f"A Stat is how many dice you roll. {instruction}, or click its name to roll it.")
        ui.energy.setText(str(figures.energy_max(character) or "–"))
        ui.spark.setText(str(figures.spark_max(character) or "–"))
        ui.wounds.setText(str(figures.wound_limit(character)))
        ui.speed.setText(str(figures.speed(character)))
