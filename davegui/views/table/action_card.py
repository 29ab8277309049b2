"""The card on the Fight page on which the acting fighter attacks, uses an ability or makes a test."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLabel

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import member_source
from davegui.models.documents.document import Source
from davegui.models.item_models import fight_log
from davegui.models.rolling import ability_targets
from davegui.models.rolling.fight_rolls import FightRolls
from davegui.models.rolling.turn_setup import TurnSetup
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.stats import HIGHEST_RATING, STATS, Stat
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import capitalized, dice, joined, with_count
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.directing import automatic_attacks, fight
from davegui.rules.directing.table import FightHit, Table, Turn, in_party
from davegui.rules.play import abilities, combat, dice_pools, roll_costs
from davegui.rules.play.abilities import UsableAbility
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.files.dialogs import pop_up_groups, pop_up_menu
from davegui.views.table.number_prompt import ask_number
from davegui.views.widgets.button_bar import ButtonBar, Offer
from davegui.views.widgets.controls import Command, show_message
from davegui.views.widgets.successes_bar import SuccessesBar
from davegui.views.widgets.tinted_frame import TintedFrame

ABILITIES = "Abilities…"
TEST = "Test…"
TYPE_DAMAGE = "Type the damage…"


class ActionForm(Form):
    """The widgets of the action card."""

    file = "table/action_card"

    card: TintedFrame
    title: QLabel
    choices: ButtonBar
    about: QLabel
    switches: ButtonBar
    prompt: QLabel
    successes: SuccessesBar
    buttons: ButtonBar


class ActionCard(View[Table, ActionForm]):
    """A card with the actor's attacks and abilities, which takes the Successes that were rolled or rolls for them."""

    def __init__(
        self,
        doc: Source[Table],
        context: AppContext,
        setup: TurnSetup,
        rolls: FightRolls,
        ask_for_test: Callable[[Stat, Sequence[int]], None],
        next_turn: Callable[[], bool],
    ) -> None:
        super().__init__(ActionForm, doc, context)
        self._setup = setup
        self._rolls = rolls
        self._ask_for_test = ask_for_test
        self._next_turn = next_turn
        self._main_command: Command | None = None
        setup.changed.connect(self.invalidate)

    def _title_of(self, turn: Turn) -> str:
        return fight.turn_title(self.doc.value, turn)

    def refresh(self) -> None:
        setup = self._setup
        setup.follow()
        if setup.actor is None:
            return
        actor = fight.leader_of(self.doc.value, setup.actor)
        pool = setup.pool(actor)
        self.ui.choices.offer(self._choices(actor, pool))
        self._main_command = None
        if setup.ability:
            self._show_ability(actor, setup.ability)
        else:
            self._show_attack(setup.actor, actor, pool)

    def _choices(self, actor: Character, chosen: Pool) -> list[Offer]:
        """Return a chip for each attack, and the chips that open the menus of abilities and of tests."""
        setup = self._setup
        attacks = [
            Offer(
                pool.label,
                partial(setup.choose_attack, pool.key),
                f"{dice(pool.dice)}, {dice_pools.damage_line(pool)}",
                not setup.ability and chosen.key in (pool.key, (*pool.key, chosen.bane)),
            )
            for pool in automatic_attacks.attacks(actor)
        ]
        if combat.can_guard(actor):
            attacks.append(Offer("Guard", partial(self._guard, actor), checked=actor.play.guarding))
        if not health.is_down(actor) and any(each.is_act for each in abilities.usable_abilities(actor)):
            attacks.append(Offer(ABILITIES, self.choose_ability, "Key: B", setup.ability is not None))
        return [*attacks, Offer(TEST, self.choose_test, "A test, a test for the whole party, or a contest. Key: T")]

    def _guard(self, actor: Character) -> None:
        member_source(self.doc, actor.seat).apply("Guard", partial(combat.guard, on=not actor.play.guarding))

    def _show_attack(self, turn: Turn, actor: Character, pool: Pool) -> None:
        ui, setup = self.ui, self._setup
        made, number = setup.attack_made, len(setup.attackers)
        is_mob = number > 1 and setup.area is None
        if made:
            ui.title.setText(fight_log.who_did_what(self.doc.value, setup.hits_made))
        else:
            ui.title.setText(self._attack_title(turn, is_mob))
        reason = "" if made else roll_costs.why_not_roll(actor, pool)
        needs_room_for_hits = made and is_mob
        show_message(ui.about, "" if needs_room_for_hits else reason or capitalized(dice_pools.damage_line(pool)))
        ui.switches.offer([] if needs_room_for_hits else self._switches(actor, pool))
        ui.switches.setEnabled(not made)
        can_attack = not health.is_down(actor) and (setup.target is not None or setup.area is not None)
        if is_mob or not (made or can_attack):
            ui.prompt.hide()
            ui.successes.hide()
        else:
            show_message(ui.prompt, self._prompt(actor, pool, made))
            ui.successes.show_numbers(self._enter, pool.dice * max(pool.scores), made.dice.total if made else None)
        buttons = self._after_attack() if made else []
        if can_attack and not made:
            buttons = self._ways_to_attack(turn, actor, is_mob)
            is_ganging_up = is_mob and setup.target is not None and setup.selected == setup.target
            main = -1 if is_ganging_up else 0
            buttons[main] = buttons[main]._replace(tip="Key: R")
            self._main_command = buttons[main].command
        ui.buttons.offer(buttons)

    def _attack_title(self, turn: Turn, is_mob: bool) -> str:
        setup, name = self._setup, self._title_of(turn)
        if is_mob and setup.target:
            return f"{fight_log.names_of(self.doc.value, [each.seat for each in setup.attackers])} attack"
        if setup.area is not None:
            return f"{name} attacks {with_count(len(setup.area), 'target')}"
        if setup.target is None:
            return f"{name} has nobody to attack"
        return f"{name} attacks {fight.leader_of(self.doc.value, setup.target).title}"

    def _prompt(self, actor: Character, pool: Pool, made: FightHit | None) -> str:
        area = self._setup.area
        if made:
            return "Click another number to change the Successes."
        if area and 1 < pool.targets < len(area):
            return f"That is too many: {pool.label} hits up to {pool.targets:,} targets. Go on only if you allow it."
        if area is not None:
            return "Click a fighter to put them in the area or take them out. Then give the Successes."
        return "How many Successes did the player roll?" if actor.is_player else "Successes, if you roll your own dice:"

    def _switches(self, actor: Character, pool: Pool) -> list[Offer]:
        """Return the chips that change the attack's dice, Knack, Bane and targets."""
        setup = self._setup
        switches = [
            Offer(dice(pool.dice), partial(self._choose_dice, pool), joined(". ", pool.note, "Click to change")),
            Offer("Knack", partial(setup.adjust, knack=not pool.knack), pool.knack, bool(pool.knack)),
        ]
        banes = [each.bane for each in dice_pools.every_pool(actor) if each.bane and each.weapon == pool.weapon]
        if banes:
            label = pool.bane if pool.bane in banes else banes[0]
            switches.append(Offer(label, partial(setup.adjust, bane=not pool.bane), checked=bool(pool.bane)))
        switches.append(Offer("Area", setup.switch_area, "One roll hits several targets", setup.area is not None))
        ally = setup.selected
        if ally and ally not in (setup.actor, setup.target) and not setup.is_foe(ally) and setup.area is None:
            switches.append(Offer(f"Aim at {self._title_of(ally)}", setup.aim_at_selected, "They are on the same side"))
        return switches

    def _choose_dice(self, pool: Pool) -> None:
        usual = pool.dice - self._setup.tweaks.more_dice
        counts = range(1, HIGHEST_RATING + 1)
        items = [(dice(count), partial(self._setup.adjust, more_dice=count - usual)) for count in counts]
        pop_up_menu(self.ui.switches.button(dice(pool.dice)), items)

    def _ways_to_attack(self, turn: Turn, actor: Character, is_mob: bool) -> list[Offer]:
        """Return the buttons that make the attack, with the usual way first. A mob's "All attack" comes last."""
        table, setup = self.doc.value, self._setup
        found = []
        extras = automatic_attacks.extras_in_a_row(table) if turn == fight.current_turn(table) else []
        if len(extras) > 1 and setup.area is None:
            number = sum(len(fight.standing(table, each)) for each in extras)
            found.append(Offer(f"All {number:,} Extras attack", partial(self._spread, extras)))
        if is_mob:
            found.append(Offer(f"Spread {len(setup.attackers):,} attacks", partial(self._spread, [turn])))
            if setup.target:
                found.append(Offer(f"All attack {self._title_of(setup.target)}", self._roll))
        else:
            found.append(Offer(f"Roll for {actor.title}" if actor.is_player else "Roll the attack", self._roll))
            found.append(Offer(TYPE_DAMAGE, self._type_damage))
        return found

    def _after_attack(self) -> list[Offer]:
        found = [Offer("Attack again", partial(self._setup.choose_attack, self._setup.tweaks.roll))]
        if automatic_attacks.enemy_extras_are_next(self.doc.value):
            found.append(Offer("Next turn, and the Extras attack", self.send_in_extras, "Key: E"))
        return found

    def _enter(self, successes: int) -> None:
        if made := self._setup.attack_made:
            self._rolls.correct(made, successes)
        else:
            self._rolls.announce(self._setup.planned_attacks(), successes)
        self.invalidate()

    def _roll(self) -> None:
        self._rolls.roll(self._setup.planned_attacks())

    def _type_damage(self) -> None:
        def attack(damage: int) -> None:
            self._rolls.announce(self._setup.planned_attacks(), 0, damage)

        ask_number(self.ui.buttons.button(TYPE_DAMAGE), self.context, "Damage, before armor", 0, attack)

    def _spread(self, turns: list[Turn]) -> None:
        """Have the fighters of these turns attack, and leave the turn with the last of them."""
        try:
            attacks = self._setup.spread_attacks(turns)
        except Refused as reason:
            self.context.message.emit(str(reason))
        else:
            self._rolls.roll(attacks, partial(automatic_attacks.pass_to, turn=turns[-1]) if turns[1:] else None)

    def send_in_extras(self) -> None:
        """Go to the next turn, if that is the turn of enemy Extras, and have them attack."""
        if automatic_attacks.enemy_extras_are_next(self.doc.value):
            with self.doc.root.batch("Attack"):
                if self._next_turn():
                    self._setup.follow()
                    self._spread(automatic_attacks.extras_in_a_row(self.doc.value))

    def act(self) -> None:
        """Make the attack, or use the chosen ability. A mob gangs up if its target is selected."""
        if self._main_command:
            self._main_command()

    def next_attack(self) -> None:
        """Choose the actor's next attack, after the last of which comes the first."""
        if actors := self._setup.attackers:
            keys = [pool.key for pool in automatic_attacks.attacks(actors[0])]
            chosen = self._setup.tweaks.roll
            self._setup.choose_attack(keys[(keys.index(chosen) + 1) % len(keys) if chosen in keys else 0])

    def choose_ability(self) -> None:
        """Open the menu of the actor's abilities, in groups by what they cost."""
        groups: dict[str, list[tuple[str, Command]]] = {"Free": [], "For Spark": [], "For Energy": [], "Items": []}
        for actor in self._setup.attackers[:1]:
            for action in abilities.usable_abilities(actor):
                if action.is_act:
                    group, price = _group_of(action), abilities.price_of(actor, action)
                    label = action.label if price == group else f"{action.label} ({price})"
                    groups[group].append((label, partial(self._setup.choose_ability, action)))
        pop_up_groups(self.ui.choices.button(ABILITIES), groups)

    def _show_ability(self, actor: Character, action: UsableAbility) -> None:
        ui, table, turn = self.ui, self.doc.value, self._setup.selected
        is_aimed = action.ability.needs_target and turn is not None
        target = fight.leader_of(table, turn) if turn and is_aimed else actor
        reason = abilities.why_not_use(actor, action, target)
        ui.title.setText(f"{actor.title} uses {action.name}")
        show_message(ui.about, capitalized(action.ability.description))
        show_message(ui.prompt, joined(". ", reason, "Click the fighter whom it is for." if is_aimed else ""))
        ui.switches.offer([])
        ui.successes.hide()
        use = partial(self._use, actor, action, target)
        label = joined(" · ", f"Use on {target.title}" if is_aimed else "Use", abilities.price_of(actor, action))
        ui.buttons.offer([] if reason else [Offer(label, use, "Key: R")])
        self._main_command = use

    def _use(self, actor: Character, action: UsableAbility, target: Character) -> None:
        user, receiver = member_source(self.doc, actor.seat), member_source(self.doc, target.seat)
        self._setup.choose_ability(None)
        if text := ability_targets.use_ability(user, action, receiver):
            self.context.message.emit(f"{action.name}: {text}")

    def choose_test(self) -> None:
        """Open the menu of tests for the actor and for the party, and of contests with the selected fighter."""
        table, setup = self.doc.value, self._setup
        party = [each.seat for each in fight.fighters(table) if in_party(table, each) and not health.is_down(each)]
        own = [each.seat for each in setup.attackers]
        groups: dict[str, list[tuple[str, Command]]] = {
            heading: [(f"{stat.title()}{ending}", partial(self._ask_for_test, stat, seats)) for stat in STATS]
            for heading, ending, seats in (("Test", "", own), ("Group test", ", for the whole party", party))
        }
        other = setup.target if setup.selected == setup.actor else setup.selected
        if other and own:
            actor, opponent = setup.attackers[0], fight.leader_of(table, other)
            groups["Contest"] = [(f"With {opponent.title}…", partial(self._choose_contest, actor, opponent))]
        pop_up_groups(self.ui.choices.button(TEST), groups)

    def _choose_contest(self, actor: Character, opponent: Character) -> None:
        items = [
            (pool.label, partial(self._choose_opposing_roll, actor, pool, opponent))
            for pool in dice_pools.contest_pools(actor)
        ]
        pop_up_groups(self.ui.choices.button(TEST), {f"{actor.title} rolls": items})

    def _choose_opposing_roll(self, actor: Character, pool: Pool, opponent: Character) -> None:
        who, other = member_source(self.doc, actor.seat), member_source(self.doc, opponent.seat)
        items = [
            (against.label, partial(self.context.roller.roll, pool, who, against, other))
            for against in dice_pools.contest_pools(opponent)
        ]
        pop_up_groups(self.ui.choices.button(TEST), {f"{opponent.title} rolls": items})


def _group_of(action: UsableAbility) -> str:
    """Return the heading under which the menu lists an ability."""
    if action.item is not None or action.charged_item is not None:
        return "Items"
    if action.ability.spark:
        return "For Spark"
    return "For Energy" if action.ability.energy else "Free"
