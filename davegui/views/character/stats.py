"""The four Stats, each on a card of its own."""

from functools import partial

from davegui.models.documents.document import Source
from davegui.models.items.fields import Field
from davegui.models.session import Session
from davegui.rules.basics import odds
from davegui.rules.basics.stats import BEST, RATING_WORDS, STAT_COVERS, STATS, Stat
from davegui.rules.basics.words import count, percent
from davegui.rules.building import creation
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import pools
from davegui.views.binding.view import View
from davegui.views.theme import decorate


class StatCard(View[Character]):
    form = "character/stat_card"

    def __init__(self, doc: Source[Character], session: Session, stat: Stat) -> None:
        super().__init__(
            doc, session, {"rating": Field(lambda c: c.stats[stat], lambda c, n: creation.rate(c, stat, n))}
        )
        ui, self.stat = self.ui, stat
        for widget in (ui.card, ui.roll, ui.pips):
            widget.setProperty("tone", stat)
        ui.roll.setText(stat.title())
        ui.roll.setToolTip(f"Roll {stat.title()}")
        ui.roll.setProperty("glyph", stat)
        decorate(ui.roll)
        ui.covers.setText(STAT_COVERS[stat])
        ui.pips.setAccessibleName(stat.title())
        self.on_click(roll=lambda: session.roller.roll(pools.stat_pool(doc.value, stat), doc))

    def refresh(self) -> None:
        ui, c, stat = self.ui, self.doc.value, self.stat
        base, now = c.stats[stat], traits(c).stats[stat]
        ui.pips.extra = now - base
        ui.pips.update()
        ui.word.setText(RATING_WORDS[now])
        ui.chance.setText(f"{percent(odds.chance_to_pass(pools.stat_pool(c, stat)))} to succeed")
        ui.cap.setText(f"Up to {count(c.rules.cap(now), 'Boon')}" if c.rules.cap(now) else "No Boons")
        step = (
            f"Next step: {count(creation.price_of_rating(c, stat, base + 1), 'point')}" if base < BEST else "The best"
        )
        ui.step.setText(step + f"\n{now - base} more bought with XP" * (now > base))
        knacks = {k.entry.title: pools.knack_pool(c, k) for k in pools.knacks(c, stat)}
        roll = self.session.roller.roll
        ui.knacks_label.setVisible(bool(knacks))
        ui.knacks.offer([(name, partial(roll, pool, self.doc)) for name, pool in knacks.items()])


class StatsPage(View[Character]):
    form = "character/stats"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session)
        self.cards = {stat: self.put(getattr(self.ui, f"{stat}_slot"), StatCard(doc, session, stat)) for stat in STATS}

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        left, total = creation.points_left(c), c.rules.of_rank(c.rank, "points")
        ui.left.setText(f"{left} of {total} points left" if left >= 0 else f"{count(-left, 'point')} too many")
        ui.energy.setText(str(figures.energy_max(c) or "–"))
        ui.spark.setText(str(figures.spark_max(c) or "–"))
        ui.wounds.setText(str(figures.wound_limit(c)))
        ui.speed.setText(str(figures.speed(c)))
