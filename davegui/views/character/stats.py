"""The four Stats, each on a card of its own."""

from fractions import Fraction
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.items.fields import Field
from davegui.models.session import Session
from davegui.rules.basics import odds
from davegui.rules.basics.memory import remembered
from davegui.rules.basics.stats import BEST, RATING_WORDS, STAT_COVERS, STATS, Stat
from davegui.rules.basics.words import count, percent
from davegui.rules.building import advancement, creation, finishing
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import pools
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.theme import px, set_icon
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.odds_chart import OddsChart
from davegui.views.widgets.pips import Pips

LEAST_CHART = 60
BESIDES_CHART = 576  # the height of all else in the window, with a full to-do list and no Knack
KNACK = 34  # the height of the button for one


@remembered(1)
def _likeliest(character: Character) -> Fraction:
    """The tallest bar of the four charts, which they are all drawn to."""
    return max(max(odds.distribution(pools.stat_pool(character, stat)).values()) for stat in STATS)


def _bought(character: Character, stat: Stat) -> int:
    return traits(character).stats[stat] - character.stats[stat]


class StatCardForm(Form):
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
    def __init__(self, doc: Source[Character], session: Session, stat: Stat) -> None:
        rating: Field[Character, int] = Field(
            lambda character: traits(character).stats[stat],
            lambda character, new: creation.rate(character, stat, new - _bought(character, stat)),
        )
        super().__init__(StatCardForm, doc, session, {"rating": rating})
        ui = self.ui
        self._stat = stat
        for widget in (ui.card, ui.roll, ui.pips):
            widget.setProperty("tone", stat)
        ui.roll.setText(stat.title())
        ui.roll.setToolTip(f"Roll {stat.title()}")
        set_icon(ui.roll, stat)
        ui.covers.setText(STAT_COVERS[stat])
        ui.pips.setAccessibleName(stat.title())
        on_click(ui.roll, lambda: session.roller.roll(pools.stat_pool(doc.value, stat), doc))

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        stat = self._stat
        base = character.stats[stat]
        now = traits(character).stats[stat]
        ui.pips.set_limits(1 + now - base, BEST)
        ui.pips.extra = now - base
        ui.pips.update()
        ui.word.setText(RATING_WORDS[now])
        pool = pools.stat_pool(character, stat)
        ui.chance.setText(f"{percent(odds.chance_to_pass(pool))} to succeed")
        ui.chart.full = _likeliest(character)
        ui.chart.show_odds(odds.distribution(pool), pool.needs, stat)
        ui.cap.setText(f"Up to {count(character.rules.cap(now), 'Boon')}" if character.rules.cap(now) else "No Boons")
        step = "The best"
        if base < BEST:
            step = f"Next step: {count(creation.price_of_rating(character, stat, base + 1), 'point')}"
        if base < BEST and finishing.is_finished(character):
            step = f"Next step: {advancement.stat_offer(character, stat).xp} XP" if now < BEST else "The best"
        ui.step.setText(f"{step}\n{now - base} more bought with XP" if now > base else step)
        ui.pips.setAccessibleDescription(f"{ui.word.text()}, {ui.chance.text()}. {ui.step.text()}")
        knacks = {
            f"{k.entry.title}: {k.effect.occasion}": pools.knack_pool(character, k)
            for k in pools.knacks(character, stat)
        }
        ui.knacks_label.setVisible(bool(knacks))
        ui.knacks.offer([(name, partial(self.session.roller.roll, pool, self.doc)) for name, pool in knacks.items()])


class StatsForm(Form):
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
    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(StatsForm, doc, session)
        ui = self.ui
        slots = zip(STATS, (ui.vigor_slot, ui.agility_slot, ui.smarts_slot, ui.presence_slot), strict=True)
        self.cards = {stat: embed(slot, StatCard, doc, session, stat) for stat, slot in slots}

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_charts()

    def _fit_charts(self) -> None:
        """They share one height, so that their bars can be compared. It leaves room for the longest list of Knacks."""
        knacks = max(3, *(len(pools.knacks(self.doc.value, stat)) for stat in STATS))
        height = max(px(LEAST_CHART), self.window().height() - px(BESIDES_CHART + KNACK * knacks))
        for card in self.cards.values():
            card.ui.chart.setFixedHeight(height)

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        self._fit_charts()
        left = creation.points_left(character)
        total = character.rules.of_rank(character.rank, "points")
        ui.points_left.setText(f"{left} of {total} points left" if left >= 0 else f"{count(-left, 'point')} too many")
        how = "Raise it with XP on Advance" if finishing.is_finished(character) else "Click the dice to set a rating"
        ui.intro.setText(f"A Stat is how many dice you roll. {how}, or click its name to roll it.")
        ui.energy.setText(str(figures.energy_max(character) or "–"))
        ui.spark.setText(str(figures.spark_max(character) or "–"))
        ui.wounds.setText(str(figures.wound_limit(character)))
        ui.speed.setText(str(figures.speed(character)))
