"""The tray's controls for the next roll, and its exact odds."""

from typing import Any

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics import odds
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.stats import BEST
from davegui.rules.basics.words import percent
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import pools
from davegui.storage.formats import default_setting
from davegui.views.binding.controls import fill, listen, read, write

ANY_POOL = "Any pool"
TYPED = "typed"


class RollSetup:
    def __init__(self, ui: Any, session: Session) -> None:
        self.ui, self.session = ui, session
        self._base: Pool | None = None
        listen(ui.what, self.show)
        for widget in (ui.count, ui.knack, ui.bane, ui.needs, ui.against, ui.their_pool, ui.their_knack):
            listen(widget, self.show)

    def refresh(self) -> None:
        c = self.session.character
        rules = c.rules if c else default_setting().rules
        choices = [
            *(pools.every_pool(c) if c else ()),
            replace(pools.any_pool(c, 3) if c else pools.plain_test(rules, 3), label=ANY_POOL),
        ]
        choices += [pools.plain_dice(rules, 1), pools.plain_dice(rules, 2)]
        fill(self.ui.what, ((pool, pool.label) for pool in choices), by_text=True)
        others = self.session.workspace.characters(but=self.session.subject)
        fill(self.ui.against, [(None, "No contest"), (TYPED, "Against a pool"), *others])
        self.show()

    def choose(self, label: str) -> None:
        if (place := self.ui.what.findText(label)) >= 0:
            self.ui.what.setCurrentIndex(place)

    def reset(self) -> None:
        """Back to the dice, Knack and Bane that the character has."""
        self._base = None
        if self.ui.what.count():
            self.show()

    def end_contest(self) -> None:
        if self.ui.against.currentIndex() > 0:
            self.ui.against.setCurrentIndex(0)

    @property
    def pool(self) -> Pool:
        ui = self.ui
        base: Pool = read(ui.what)
        if base.adds_faces:
            return base
        dice = read(ui.count)
        return replace(
            base,
            label=pools.plain_test(base.rules, dice).label if base.label == ANY_POOL else base.label,
            dice=dice,
            knack=(base.knack or "Knack") if read(ui.knack) else "",
            bane=(base.bane or "Bane") if read(ui.bane) else "",
            needs=read(ui.needs),
        )

    @property
    def opponent(self) -> Source[Character] | None:
        chosen = read(self.ui.against)
        return self.session.workspace.character(*chosen) if isinstance(chosen, tuple) else None

    @property
    def against(self) -> Pool | None:
        if read(self.ui.against) is None or read(self.ui.what).adds_faces:
            return None
        pool: Pool = read(self.ui.their_pool)
        return replace(pool, knack=pool.knack or "Knack" * read(self.ui.their_knack))

    def show(self) -> None:
        ui, base = self.ui, read(self.ui.what)
        if base != self._base:
            self._base = base
            for widget, value in (
                (ui.count, base.dice),
                (ui.knack, bool(base.knack)),
                (ui.bane, bool(base.bane)),
                (ui.needs, base.needs),
            ):
                write(widget, value)
            ui.count.setProperty("tone", base.stat or "accent")
            ui.count.update()
        ui.bane.setVisible(base.kind == "attack" or base.stat is None)
        ui.scoring.setVisible(not base.adds_faces)
        opponent = self.opponent
        if opponent and opponent.exists:
            theirs = pools.contest_pools(opponent.value)
        else:
            theirs = [pools.plain_test(base.rules, dice, player=False) for dice in range(1, BEST + 1)]
        fill(ui.their_pool, ((pool, pool.label) for pool in theirs), by_text=True)
        contest = read(ui.against) is not None
        ui.their_pool.setVisible(contest)
        ui.their_knack.setVisible(contest)
        ui.needs.setEnabled(not contest)
        self._show_odds(self.pool, self.against)

    def _show_odds(self, pool: Pool, against: Pool | None) -> None:
        chances = odds.distribution(pool)
        self.ui.chart.show_odds(chances, 0 if against or pool.adds_faces else pool.needs, pool.stat or "accent")
        if pool.adds_faces:
            self.ui.odds.setText(f"Average {float(sum(total * chance for total, chance in chances.items())):g}")
            return
        if against:
            (chance, tie), (better, _) = odds.contest(pool, against), odds.contest(pool, against, reroll=True)
            text = f"{percent(chance)} to win" + f", {percent(tie)} to tie" * bool(tie)
        else:
            chance, better = odds.chance_to_pass(pool), odds.chance_to_pass(pool, reroll=True)
            text = f"{percent(chance)} to {'hit' if pool.kind == 'attack' else 'pass'}"
        c = self.session.character
        has_spark = pool.rules.rerolls and (c is None or figures.spark_max(c))
        self.ui.odds.setText(f"{text}\nExactly {chance}" + f"\n{percent(better)} with a Spark" * bool(has_spark))
