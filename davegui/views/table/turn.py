"""The panel on the Fight page for the fighter whose turn it is."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_at_seats, member_source, selected_member_source
from davegui.models.documents.document import Source
from davegui.models.item_models.shared_fields import GUARDING
from davegui.models.rolling import ability_targets
from davegui.models.rolling.fight_attacks import Attacks
from davegui.rules.basics.dice import RollKey
from davegui.rules.basics.stats import HIGHEST_RATING
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import capitalized, with_count
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.directing import automatic_attacks, fight
from davegui.rules.directing.fight_actions import FightAction, fight_actions
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import Table, Turn, member_at
from davegui.rules.play import combat, dice_pools, outcomes, roll_setup, trackers
from davegui.rules.play.abilities import UsableAbility
from davegui.rules.play.roll_setup import PoolAdjustments
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.files import dialogs
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_toggle, show_checked
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pips import Pips

MOST_LISTED = 12  # of a mob, for an area


class TurnForm(Form):
    """The widgets of the turn panel."""

    file = "table/turn"
    edits = (Character,)

    actor: Combo[int]
    deed: Combo[FightAction]
    dice_row: QWidget
    count: Pips
    knack: QCheckBox
    area: QCheckBox
    healing: NumberEdit
    hint: QLabel
    guarding: QCheckBox
    actions: ButtonBar
    conditions_slot: QWidget


class TurnPanel(View[Table, TurnForm]):
    """A panel that chooses what the acting fighter does, and carries that out on the target that the Director
    clicks.
    """

    aimed = Signal()  # others are in the area
    attacking = Signal()
    hurried = Signal()  # the next turn is wanted, and its Extras' attacks with it

    def __init__(
        self, doc: Source[Table], context: AppContext, attacks: Attacks, select: Callable[[int], None]
    ) -> None:
        """`select` makes a member the one whom the Dice panel is for."""
        self._seat = 0
        actor = selected_member_source(doc, lambda: self._seat)
        super().__init__(TurnForm, doc, context, GUARDING, fields_of=actor)
        ui = self.ui
        self._attacks = attacks
        self._select = select
        self._turn: Turn | None = None  # of whoever acts, which need not be the current one
        self._followed = (0, 0)  # the seat and the round of the last current turn
        self._weapons: dict[int, RollKey] = {}  # what each turn last attacked with
        self._bearers: Sequence[int] = ()  # whom a condition would go on, if not those who act
        self.marked: list[int] = []
        bearers = group_at_seats(doc, lambda: list(self._bearers or (self._turn.seats if self._turn else ())))
        self.conditions = embed(ui.conditions_slot, ConditionsPanel, doc, context, bearers)
        ui.count.set_limits(1, HIGHEST_RATING)
        ui.actor.on_change(self.act_as)
        ui.deed.on_change(self._chose)
        ui.count.on_change(self._set_dice)
        on_toggle(ui.knack, self._set_knack)
        on_toggle(ui.area, lambda _: self._mark([]))
        context.next_roll.changed.connect(self._show_dice)

    def _actors(self) -> list[Character]:
        return fight.standing(self.doc.value, self._turn) if self._turn else []

    def refresh(self) -> None:
        table = self.doc.value
        turns = {
            turn.seat: turn
            for turn in (*table.fight.order, *fight.turns_without_initiative(table))
            if fight.standing(table, turn)
        }
        now = fight.current_turn(table)
        wanted = self._turn.seat if self._turn else 0
        if now and self._followed != (now.seat, table.fight.round):
            wanted = now.seat
            self._turn = None
        self._followed = (now.seat, table.fight.round) if now else (0, 0)
        if now:
            turns[now.seat] = now
        self.ui.actor.offer(
            ((seat, fight.turn_title(table, turn)) for seat, turn in turns.items()),
            wanted if wanted in turns else self._followed[0],
        )
        self._show(turns.get(self.ui.actor.value or 0))

    def act_as(self, seat: int) -> None:
        self._turn = Turn(seat)
        self.invalidate()

    def _show(self, turn: Turn | None) -> None:
        ui = self.ui
        before = self._seat if self._turn else 0
        self._turn = turn
        self.setEnabled(turn is not None)
        character = fight.leader_of(self.doc.value, turn) if turn else None
        self._seat = character.seat if character else 0
        offered = fight_actions(character) if character else {}
        deed = ui.deed.value
        is_new = self._seat != before
        if turn and character and (is_new or deed not in offered):
            deed = FightAction("attack", self._weapons.get(turn.seat) or automatic_attacks.usual_attack(character))
        ui.deed.offer(offered.items(), deed)
        if is_new:
            self._bearers = ()
            ui.area.setChecked(False)
            self.conditions.invalidate()
            self._set_up()
        ui.guarding.setVisible(character is not None and combat.can_guard(character))
        self._show_deed()

    def _chose(self, deed: FightAction) -> None:
        if self._turn and deed.kind == "attack":
            self._weapons[self._turn.seat] = deed.roll
        self.ui.area.setChecked(False)
        self._set_up()
        self._show_deed()

    def _set_up(self) -> None:
        """The Dice panel goes to this actor and roll. Dice or Knack that are changed there then count here."""
        self._select(self._seat)
        deed = self.ui.deed.value
        if deed and deed.roll:
            self.context.next_roll.choose(deed.roll)

    def _set_dice(self, dice: int) -> None:
        self._set_up()
        self.context.next_roll.set_dice(dice)

    def _set_knack(self, on: bool) -> None:
        self._set_up()
        self.context.next_roll.set_knack(on)

    def _show_dice(self) -> None:
        deed = self.ui.deed.value
        character = member_at(self.doc.value, self._seat)
        if self.isVisible() and character and deed and deed.roll:
            next_roll = self.context.next_roll
            is_set_up = next_roll.character is character and next_roll.setup.mine.roll == deed.roll
            pool = next_roll.pool if is_set_up else roll_setup.chosen(dice_pools.every_pool(character), deed.roll)
            self.ui.count.show_value(pool.dice)
            show_checked(self.ui.knack, bool(pool.knack))

    def _hint(self, deed: FightAction, character: Character) -> str:
        if deed.action:
            return capitalized(deed.action.ability.description) + (
                ". Click whom it is for." if deed.needs_target else ""
            )
        if deed.kind != "attack":
            return {"heal": "Click whom to heal.", "mend": "Click whose Wound to mend."}.get(
                deed.kind, "Click the opponent."
            )
        if reason := health.why_not_act(character):
            return reason
        if self.ui.area.isChecked():
            return "Click each who is in the area."
        pool = next(pool for pool in automatic_attacks.attacks(character) if pool.key == deed.roll)
        return f"{capitalized(dice_pools.damage_line(pool))}. Click a target to attack it."

    def _show_deed(self) -> None:
        ui = self.ui
        deed = ui.deed.value
        character = member_at(self.doc.value, self._seat)
        ui.dice_row.setVisible(bool(deed and deed.roll))
        ui.area.setVisible(deed is not None and deed.kind == "attack")
        ui.healing.setVisible(deed is not None and deed.kind == "heal")
        ui.hint.setText(self._hint(deed, character)[:300] if deed and character else "")
        ui.actions.offer(self._buttons(deed, character) if deed and character else [])
        self._show_dice()

    def _buttons(self, deed: FightAction, character: Character) -> list[tuple[str, Callable[[], object]]]:
        table = self.doc.value
        if deed.action and not deed.needs_target:
            return [(f"Use {deed.action.name}", partial(self._use, deed.action, character.seat))]
        if self.marked:
            return [(f"Attack {with_count(len(self.marked), 'target')}", self._attack_area)]
        if deed.kind != "attack" or self.ui.area.isChecked() or self._turn is None:
            return []
        if automatic_attacks.enemy_extras_are_next(table):
            return [("Next turn, and the Extras attack", self.hurried.emit)]
        if automatic_attacks.has_attacked(table, self._turn):
            return []  # or a double click would make them all attack twice
        found: list[tuple[str, Callable[[], object]]] = []
        if (number := len(self._actors())) > 1:
            found.append((f"Spread {number:,} attacks", partial(self._spread, [self._turn])))
        turns = automatic_attacks.extras_in_a_row(table) if self._turn == fight.current_turn(table) else []
        if len(turns) > 1:
            number = sum(len(fight.standing(table, turn)) for turn in turns)
            found.append((f"All {number:,} Extras attack", self.send_in_extras))
        return found

    def put_conditions_on(self, seats: Sequence[int]) -> None:
        self._bearers = seats
        self.conditions.invalidate()

    def aim(self, turn: Turn, at: QPoint) -> None:
        """Do the deed to that turn's fighter, or to one of its mob. A menu, if it needs one, opens `at`."""
        deed = self.ui.deed.value
        if deed is None:
            return
        self._set_up()
        seats = automatic_attacks.target_order(self.doc.value, turn)
        if deed.kind == "attack" and self.ui.area.isChecked():
            self._toggle(turn, seats, at)
        elif deed.kind in ("attack", "contest") and self._turn and turn.seat == self._turn.seat:
            self.context.told.emit("Click somebody else: these are the ones who act.")
        elif deed.kind == "attack":
            self.put_conditions_on(seats[:1])
            self._attack(self._at(turn, seats))
        elif deed.kind == "contest":
            self._ask_contest(seats[0], at)
        else:
            self._help(deed, seats[-1] if deed.kind == "mend" else seats[0])

    def _at(self, turn: Turn, seats: Sequence[int]) -> list[PlannedAttack]:
        """A mob against a mob pairs off."""
        targets = seats[: max(1, len(fight.standing(self.doc.value, turn)))]
        tweaks = self.context.next_roll.setup.mine
        return [
            automatic_attacks.plan_attack(character, tweaks, [targets[number % len(targets)]])
            for number, character in enumerate(self._actors())
        ]

    def _attack(self, strikes: Sequence[PlannedAttack], then: Callable[[Table], Table] | None = None) -> None:
        self.attacking.emit()
        self._attacks.make("Attack", strikes, then)

    def send_in_extras(self) -> None:
        if turns := automatic_attacks.extras_in_a_row(self.doc.value):
            self._spread(turns)

    def _spread(self, turns: Sequence[Turn]) -> None:
        table = self.doc.value
        self._set_up()
        attackers = [(character, self.context.next_roll.setup.mine) for character in self._actors()]
        for turn in turns[1:]:
            tweaks = PoolAdjustments(
                self._weapons.get(turn.seat) or automatic_attacks.usual_attack(fight.leader_of(table, turn))
            )
            attackers += [(character, tweaks) for character in fight.standing(table, turn)]
        try:
            self._attack(
                automatic_attacks.spread_attacks(table, attackers),
                partial(automatic_attacks.pass_to, turn=turns[-1]) if turns[1:] else None,
            )
        except Refused as reason:
            self.context.told.emit(str(reason))

    def _mark(self, seats: list[int]) -> None:
        self.marked = seats
        self._show_deed()
        self.aimed.emit()

    def _toggle(self, turn: Turn, seats: list[int], at: QPoint) -> None:
        others = [seat for seat in self.marked if seat not in seats]
        standing = len(fight.standing(self.doc.value, turn))
        if standing < 2:
            self._mark(others if seats[0] in self.marked else [*others, seats[0]])
            return
        labels = {number: f"{number} of them" for number in range(1, min(standing, MOST_LISTED + 1))}
        labels |= {standing: f"All {standing:,}", 0: "None of them"}
        items = [(label, partial(self._mark, [*others, *seats[:number]])) for number, label in labels.items()]
        dialogs.pop_up_menu(self, items, at)

    def _attack_area(self) -> None:
        self._set_up()
        marked = self.marked
        strikes = [
            automatic_attacks.plan_attack(character, self.context.next_roll.setup.mine, marked)
            for character in self._actors()[:1]
        ]
        self.ui.area.setChecked(False)
        self.put_conditions_on(marked)
        self._attack(strikes)

    def _ask_contest(self, seat: int, at: QPoint) -> None:
        opponent = member_source(self.doc, seat)

        def roll(key: RollKey) -> None:
            self.context.next_roll.contest(self.context.workspace.location_of(opponent), key)
            self.context.next_roll.roll()

        items = [
            (f"Against {pool.label}", partial(roll, pool.key)) for pool in dice_pools.contest_pools(opponent.value)
        ]
        dialogs.pop_up_menu(self, items, at)

    def _use(self, action: UsableAbility, seat: int) -> None:
        if text := ability_targets.use_ability(
            member_source(self.doc, self._seat), action, member_source(self.doc, seat)
        ):
            self.context.told.emit(text)

    def _help(self, deed: FightAction, seat: int) -> None:
        if deed.action:
            if deed.needs_target:
                self._use(deed.action, seat)
            return
        target = member_source(self.doc, seat)
        before = target.value
        if deed.kind == "heal":
            target.apply("Heal", lambda character: trackers.gain_energy(character, self.ui.healing.value()))
        else:
            target.apply("Medical attention", trackers.heal_wounds)
        self.context.told.emit(f"{before.title} — {outcomes.describe(before, target.value)}.")
