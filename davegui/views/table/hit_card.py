"""The part of the Fight page that shows what the latest hits did, and what can still change them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models import fight_log
from davegui.models.item_models.fight_log import FightLogModel, LogRow
from davegui.models.rolling.fight_rolls import FightRolls
from davegui.rules.basics.stats import ANY_ARMOR
from davegui.rules.character import figures
from davegui.rules.directing import fight, fight_hits
from davegui.rules.directing.table import FightHit, Table
from davegui.rules.play import incoming_hit
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.table.number_prompt import ask_number
from davegui.views.theme import px
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.button_bar import ButtonBar, Offer
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.dice_view import DiceView
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.rows_view import RowsView
from davegui.views.widgets.tinted_frame import TintedFrame

LEAST_LOG_HEIGHT = 88  # While there are hits to choose between, three stay in view. The page scrolls if it must.
CHANGE_DAMAGE = "Change the damage…"
AIM_REFLECT = "Reflect it onto…"


class HitsForm(Form):
    """The widgets of the open hit's card and of the list of hits."""

    file = "table/hit_card"

    card: TintedFrame
    caption: QLabel
    headline: QLabel
    detail: QLabel
    dice: DiceView
    undo: QPushButton
    offers: ButtonBar
    heading: Heading
    log: RowsView[LogRow]


class HitCard(View[Table, HitsForm]):
    """A card for one open hit, with both sides' uses of Spark, above the list of the fight's latest hits."""

    def __init__(self, doc: Source[Table], context: AppContext, rolls: FightRolls) -> None:
        super().__init__(HitsForm, doc, context)
        self._rolls = rolls
        self._log = FightLogModel(doc)
        self._open_numbers: set[int] = set()
        self._hit: FightHit | None = None
        self.ui.log.attach(self._log, keeps_one=False)
        self.ui.log.on_pick(self._show_picked)
        on_click(self.ui.undo, self.take_back)

    def refresh(self) -> None:
        ui, table = self.ui, self.doc.value
        hits = {hit.number: hit for hit in fight_hits.open_hits(table)}
        new = [hit for number, hit in hits.items() if number not in self._open_numbers]
        self._open_numbers = set(hits)
        shown = hits.get(self._hit.number) if self._hit else None
        if shown is None or any(not hit.follows for hit in new):
            shown = max(reversed(new or [*hits.values()]), key=self._urgency, default=None)
        self._log.show(fight_log.log_rows(table))
        self._show(shown if shown and shown.dice.choosing else fight_hits.undecided_hit(table) or shown)
        ui.log.setMinimumHeight(px(LEAST_LOG_HEIGHT) if len(hits) > 1 else 1)
        ui.heading.setVisible(bool(self._log.rows))
        ui.heading.setText(fight_log.heading(table))
        if self._hit:
            ui.log.select(self._hit.number)
        else:
            ui.log.clearSelection()
            ui.log.scrollToTop()

    def _urgency(self, hit: FightHit) -> tuple[bool, bool, int]:
        """Return a sort key that puts last the hit which the players are most likely to want to change."""
        return fight_hits.could_negate(self.doc.value, hit), not hit.follows, hit.dealt

    def _show_picked(self) -> None:
        row = self.ui.log.current
        if row and row.is_open and row.hits[0] != self._hit:
            self._show(row.hits[0])

    def _show(self, hit: FightHit | None) -> None:
        ui, table = self.ui, self.doc.value
        is_news, self._hit = hit != self._hit, hit
        if hit is None:
            ui.card.hide()
            return
        ui.card.show_tone(fight_log.tone_of(hit))
        ui.caption.setText(fight_log.caption(table, hit))
        ui.caption.setVisible(len(self._open_numbers) > 1 or not hit.attacker)  # Else the action card names both.
        ui.headline.setText(fight_log.headline(hit))
        ui.detail.setText(fight_log.detail(hit))
        ui.dice.setVisible(bool(hit.dice.faces))
        ui.dice.show_dice((hit.dice,), tumble=False)
        ui.offers.offer([*self._rolls.offers(hit), *self._amendments(hit)])
        ui.card.show()  # Last, so that the card is laid out once.
        if is_news:
            announce(self, f"{ui.caption.text()}. {ui.headline.text()}", "roll")

    def _amendments(self, hit: FightHit) -> list[Offer]:
        """Return the target's defences and uses of Spark, and the Director's own ways to change the hit."""
        table = self.doc.value
        if hit.healing or hit.dice.choosing:
            return []
        target, incoming = fight_hits.target_before(table, hit), fight_hits.as_incoming(hit)

        def offer(label: str, amended: incoming_hit.IncomingHit, is_on: bool, spark: int = 0) -> Offer:
            tip = f"{target.title} spends the Spark" if spark else ""
            return Offer(label, partial(self._amend, label, fight_hits.with_incoming(hit, amended)), tip, is_on or None)

        found = [offer(*each) for each in incoming_hit.amendments(target, incoming)]
        if sum(fight_hits.could_negate(table, each) for each in fight_hits.open_hits(table)) > 1:
            negate_all = partial(self.doc.apply, "Negate Wounds", fight_hits.negate_all)
            found.append(Offer("Negate the Wounds of every hit", negate_all, "As far as each Star's Spark lasts"))
        if hit.is_turned_away and fight.foes(table, target):
            found.append(Offer(AIM_REFLECT, partial(self._aim_reflection, hit)))
        if not (hit.attacker or hit.follows) and figures.armor_rating(target)[0]:
            ignores = hit.hit.pierce >= ANY_ARMOR
            found.append(offer("Ignore armor", incoming_hit.ignoring_armor(incoming, not ignores), ignores))
        return found if hit.follows else [*found, Offer(CHANGE_DAMAGE, partial(self._change_damage, hit))]

    def _amend(self, name: str, hit: FightHit) -> None:
        self.doc.apply(name, lambda table: fight_hits.amend(table, hit))

    def _change_damage(self, hit: FightHit) -> None:
        def change(damage: int) -> None:
            self._amend("Change the damage", fight_hits.with_damage(hit, damage))

        ask_number(self.ui.offers.button(CHANGE_DAMAGE), self.context, "Damage, before armor", hit.hit.damage, change)

    def _aim_reflection(self, hit: FightHit) -> None:
        table = self.doc.value
        opponents = (table.seated[seat] for seat in fight.foes(table, table.seated[hit.target]))
        items = [
            (each.title, partial(self._amend, "Reflect", replace(hit, reflect_on=each.seat))) for each in opponents
        ]
        pop_up_menu(self.ui.offers.button(AIM_REFLECT), items)

    def take_back(self) -> None:
        """Undo the action that the hit on show came from."""
        if hit := self._hit:
            self.doc.apply("Take back a hit", lambda table: fight_hits.take_back(table, hit.attack))
