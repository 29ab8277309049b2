"""The Stats page, which shows each of the four Stats on its own card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.art import STAT_ART
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.fields import Field
from davegui.rules.basics import odds
from davegui.rules.basics.stats import HIGHEST_RATING, RATING_WORDS, STAT_DESCRIPTIONS, STATS, Stat
from davegui.rules.basics.values import refuse
from davegui.rules.basics.words import joined, percent, with_count
from davegui.rules.building import advancement, creation
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import dice_pools
from davegui.views.binding.form import Form, built_inside
from davegui.views.binding.view import View
from davegui.views.theme import art_pixmap, px
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.pips import Pips
from davegui.views.widgets.tinted_frame import TintedFrame
from davegui.views.widgets.wrap_grid import WrapGrid

ART_SIZE = 60


def _ratings_bought_with_xp(character: Character, stat: Stat) -> int:
    return traits(character).stats[stat] - character.build.stats[stat]


def _next_step_text(character: Character, stat: Stat, is_locked: bool) -> str:
    """Return the price of raising a Stat by one: in points, or in XP once creation is locked."""
    if traits(character).stats[stat] >= HIGHEST_RATING:
        return "This is the highest rating"
    if is_locked:
        return f"The next die costs {advancement.stat_offer(character, stat).xp} XP"
    points = creation.price_of_rating(character, stat, character.build.stats[stat] + 1)
    return f"The next die costs {with_count(points, 'point')}"


class StatCardForm(Form):
    """The widgets of one Stat's card."""

    file = "character/stat_card"
    edits = (Character,)

    card: TintedFrame
    number: QLabel
    roll: QPushButton
    covers: QLabel
    art: QLabel
    pips: Pips
    chance: QLabel
    step: QLabel
    knacks: QLabel


class StatCard(View[Character, StatCardForm]):
    """A card that sets and rolls one Stat, and shows its chance, its Boon limit and its Knacks."""

    def __init__(self, doc: Source[Character], context: AppContext, stat: Stat, is_locked: Callable[[], bool]) -> None:
        rating: Field[Character, int] = Field(lambda character: traits(character).stats[stat], self._with_rating)
        super().__init__(StatCardForm, doc, context, {"rating": rating})
        ui = self.ui
        self._stat = stat
        self._is_locked = is_locked
        for widget in (ui.card, ui.number, ui.roll, ui.pips):
            widget.setProperty("tone", stat)
        ui.roll.setText(stat.title())
        ui.roll.setToolTip(f"Roll {stat.title()}")
        ui.covers.setText(STAT_DESCRIPTIONS[stat])
        ui.pips.setAccessibleName(stat.title())
        on_click(ui.roll, lambda: context.next_roll.roll_now(dice_pools.stat_pool(doc.value, stat), doc))

    def _with_rating(self, character: Character, shown: int) -> Character:
        """Set the Stat. Once creation is locked, a raise that no points are left for is refused with advice on XP."""
        stat = self._stat
        rating = shown - _ratings_bought_with_xp(character, stat)
        if self._is_locked() and creation.why_not_set_rating(character, stat, rating):
            refuse(character.unless_permitted(f"Creation is over. Raise {stat.title()} with XP on Advance."))
        return creation.set_rating(character, stat, rating)

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        stat = self._stat
        base = character.build.stats[stat]
        current = traits(character).stats[stat]
        ui.pips.set_limits(1 + current - base, HIGHEST_RATING)
        ui.pips.extra = current - base
        ui.pips.update()
        ui.number.setText(str(current))
        ui.art.setPixmap(art_pixmap(STAT_ART[stat], stat, px(ART_SIZE)))
        chance = percent(odds.chance_to_pass(dice_pools.stat_pool(character, stat)))
        ui.chance.setText(f"{RATING_WORDS[current]} · {chance} to succeed")
        boon_cap = character.rules.boon_cap(current)
        boons = f"Allows {with_count(boon_cap, 'Boon')}" if boon_cap else "Allows no Boons"
        bought = f"{current - base} bought with XP" if current > base else ""
        ui.step.setText(joined(" · ", boons, _next_step_text(character, stat, self._is_locked()), bought))
        ui.pips.setAccessibleDescription(f"{ui.chance.text()}. {ui.step.text()}")
        occasions = "; ".join(dict.fromkeys(knack.effect.occasion for knack in dice_pools.knacks(character, stat)))
        ui.knacks.setText(f"Knack: {occasions}" if occasions else "")


class StatsForm(Form):
    """The widgets of the Stats page."""

    file = "character/stats"

    points_left: QLabel
    intro: QLabel
    cards: WrapGrid
    energy: QLabel
    spark: QLabel
    wounds: QLabel
    speed: QLabel
    about_energy: QPushButton
    about_spark: QPushButton
    about_wound: QPushButton


class StatsPage(View[Character, StatsForm]):
    """The page with the four Stat cards, the points left, and the character's Energy, Spark, Wounds and Speed."""

    def __init__(self, doc: Source[Character], context: AppContext, is_locked: Callable[[], bool]) -> None:
        super().__init__(StatsForm, doc, context)
        self._is_locked = is_locked
        self.cards = {
            stat: built_inside(self.ui.cards, partial(StatCard, doc, context, stat, is_locked)) for stat in STATS
        }
        self.ui.cards.arrange(list(self.cards.values()))

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        left = creation.points_left(character)
        total = character.rules.of_rank(character.rank, "points")
        ui.points_left.setText(
            f"{left} of {total} points left" if left >= 0 else f"{with_count(-left, 'point')} too many"
        )
        instruction = "Raise it with XP on Advance" if self._is_locked() else "Click the dice to set a rating"
        ui.intro.setText(f"A Stat is how many dice you roll. {instruction}, or click its name to roll it.")
        ui.energy.setText(str(figures.energy_max(character) or "–"))
        ui.spark.setText(str(figures.spark_max(character) or "–"))
        ui.wounds.setText(str(figures.wound_limit(character)))
        ui.speed.setText(str(figures.speed(character)))
