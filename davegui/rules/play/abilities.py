"""Using abilities: which ones a character has, whom they can target, what they cost and what they give.

A target of None is somebody whom the app does not know, such as another player's character.
"""

from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.effects import LIMIT_WORDS, Ability, Attack, price_text
from davegui.rules.basics.entries import Condition, Entry, Secret
from davegui.rules.basics.values import clamp, name_key, refuse
from davegui.rules.basics.words import joined
from davegui.rules.building import equipment
from davegui.rules.character import figures, health, owned_gear
from davegui.rules.character.character import HOURS_PER_DAY, AbilityUse, Character
from davegui.rules.character.traits import own_entries
from davegui.rules.play import conditions, supplies, trackers


class UsableAbility(NamedTuple):
    """An ability that a character can use, under the name of the entry or rule that gives it."""

    name: str
    ability: Ability
    confers: Condition | None = None  # the condition that the ability gives to its target
    item: str | None = None  # the id of the piece of gear that the action uses up
    is_act: bool = True  # whether the user must be able to act, which the Knocked Out are not
    has_twin: bool = False  # whether the same entry gives another ability too
    charged_item: str | None = None  # the id of the gear that gives the ability, if each use costs it a charge

    @property
    def label(self) -> str:
        """The name to show. It also says what the ability does if the same entry gives several."""
        return f"{self.name}: {self.ability.description}" if self.has_twin else self.name


def _make_action(entry: Entry, ability: Ability, grade: int) -> UsableAbility:
    """Return the action for one of an entry's abilities. A Secret's own Energy cost is added to the ability's."""
    cost = entry.cost if isinstance(entry, Secret) else 0
    confers = None
    if name := ability.condition.strip():
        confers = Condition(
            name, f"From {entry.title}.", entry.source, entry.conferred_effects(grade), rounds=ability.rounds
        )
    has_twin = len(entry.effects_of(Ability, grade)) > 1
    return UsableAbility(entry.title, replace(ability, energy=ability.energy + cost), confers, has_twin=has_twin)


def conditions_given_by(entry: Entry) -> list[Condition]:
    """Return the conditions that the entry's abilities give, at either grade."""
    actions = (_make_action(entry, ability, grade) for grade in (1, 2) for ability in entry.effects_of(Ability, grade))
    return [action.confers for action in actions if action.confers]


def usable_abilities(character: Character) -> list[UsableAbility]:
    """Return all that the character can use: abilities, Secrets that cost Energy, healing items and uses of Spark."""
    grades = dict(own_entries(character))
    found = [
        _make_action(entry, ability, grades.get(entry, 1))._replace(charged_item=supplies.charged_item(entry))
        for entry, ability, _ in figures.active_effects(character, Ability)
    ]
    for entry, grade in grades.items():
        if (
            isinstance(entry, Secret)
            and entry.cost
            and not entry.effects_of(Ability, grade) + entry.effects_of(Attack, grade)
        ):
            stronger_text = entry.stronger if grade > 1 else ""
            found.append(_make_action(entry, Ability(joined(" ", entry.text, stronger_text)), grade))
    for item in character.build.gear:
        if item.use == "healing" and item.uses_left:
            found.append(UsableAbility(item.title, Ability("use one up", restores=item.restores), item=item.item_id))
    return found + common_abilities(character)


def common_abilities(character: Character) -> list[UsableAbility]:
    """Return the uses of Spark that come with the character's rank, and that are not offered with a result."""
    found = []
    if character.is_player:
        text = "the Director rolls real dice against you again; you choose the result"
        found.append(UsableAbility("Force a re-roll", Ability(text, character.rules.force_spark), is_act=False))
    if character.rank == "star":
        found.append(
            UsableAbility(
                "Second Action", Ability("one more Full Action, at once", character.rules.second_action_spark)
            )
        )
    return found


def price_of(character: Character, action: UsableAbility) -> str:
    """Return the action's cost as text or, for an item that is used up, how many are left."""
    if action.item is not None:
        return f"× {owned_gear.get(character, action.item).uses_left:,}"
    if action.charged_item is None:
        return action.ability.price
    return joined(" and ", price_text(action.ability.spark, action.ability.energy), "1 charge")


def _usage_record(action: UsableAbility, target: Character | None) -> AbilityUse | None:
    """Return the record that counts this use toward the ability's limit, or None if the use is not counted.

    If the limit is for each target, a use on somebody whom the app does not know is left for the player to remember.
    """
    ability = action.ability
    if ability.limit == "none" or (ability.counts_each_target and target is None):
        return None
    target_id = target.identity if target and ability.counts_each_target else ""
    return AbilityUse(
        name_key(f"{action.name}: {ability.text}"), target_id, HOURS_PER_DAY if ability.limit == "day" else 0
    )


def is_used_up(character: Character, action: UsableAbility, target: Character | None = None) -> bool:
    """Return whether the ability's limit for this scene or day has been reached."""
    usage = _usage_record(action, target)
    return usage is not None and any(
        (used.ability, used.on) == (usage.ability, usage.on) for used in character.play.used
    )


def times_used(character: Character, action: UsableAbility) -> int:
    """Return how many uses count toward the ability's limit, which is one for each target that it was used on."""
    usage = _usage_record(action, character)
    return sum(used.ability == usage.ability for used in character.play.used) if usage else 0


def _why_not_target(character: Character, action: UsableAbility, target: Character) -> str:
    """Return the reason why the action cannot be used on this target, or "" if it can."""
    ability = action.ability
    if ability.target == "other" and target is character:
        return "It works only on someone else"
    if health.is_dead(target):
        return f"{target.title} is dead"
    if action.item is not None and (source := figures.immunity(target, "medicine")):
        return f"Healing items do nothing for {target.title}: {source}"
    cleanses_only = ability.cleanses and not replace(ability, cleanses=0).gains
    if not cleanses_only:
        return ""
    if reason := trackers.why_not_decontaminate(target):
        return reason
    if not _points_removed(ability, target):
        return f"{target.title} drew that Contamination out of somebody else, so it cannot be moved again"
    return ""


def _points_removed(ability: Ability, target: Character) -> int:
    """Return how many points of Contamination the ability takes from its target.

    An ability that moves points into its user cannot take points that were moved once already. Otherwise two users
    could pass Contamination to and fro, losing some each time, until none was left.
    """
    fixed = target.play.absorbed if ability.absorbs else 0
    return clamp(target.play.contamination - fixed, 0, ability.cleanses)


def why_not_use(character: Character, action: UsableAbility, target: Character | None) -> str:
    """Return the reason why the character cannot use the action, or "" if they can.

    To use an ability on oneself, pass `character` as `target`. The target matters only if the ability is aimed.
    """
    ability = action.ability
    if action.is_act and (reason := health.why_not_act(character)):
        return reason
    if ability.needs_target and target and (reason := _why_not_target(character, action, target)):
        return reason
    if is_used_up(character, action, target):
        whom = f" on {target.title}" if target and ability.counts_each_target else ""
        return f"{LIMIT_WORDS[ability.limit]}, and already used{whom}"
    if action.charged_item is not None and (
        reason := supplies.why_not_spend(character, action.charged_item, "charges")
    ):
        return reason
    return trackers.why_not_pay(character, ability.spark, ability.energy)


def use(character: Character, action: UsableAbility, target: Character | None) -> Character:
    """Return the character after using the action and paying for it.

    If the target is somebody else, the caller must also pass that character to `apply_to_target`.
    """
    refuse(why_not_use(character, action, target))
    ability = action.ability
    after = trackers.pay(character, ability.spark, ability.energy)
    if action.item is not None:
        after = equipment.use_once(after, action.item)
    if action.charged_item is not None:
        after = supplies.spend(after, action.charged_item, "charges")
    if used := _usage_record(action, target):
        after = trackers.with_play(after, used=(*character.play.used, used))
    if target is character or not ability.needs_target:
        return apply_to_target(after, action)
    points_removed = _points_removed(ability, target) if target else ability.cleanses
    after = trackers.contaminate(after, min(points_removed, ability.absorbs))
    gained = after.play.contamination - character.play.contamination
    return trackers.with_play(after, absorbed=after.play.absorbed + gained)


def apply_to_target(character: Character, action: UsableAbility) -> Character:
    """Return the character after receiving the action's benefits, such as healing, Rations or a condition."""
    ability = action.ability
    if health.is_dead(character) or not ability.gains:
        return character
    character = trackers.heal_wounds(trackers.gain_energy(character, ability.restores), ability.mends)
    character = trackers.contaminate(character, -_points_removed(ability, character))
    character = equipment.set_rations(character, equipment.rations(character) + ability.feeds)
    return conditions.add_condition(character, action.confers) if action.confers else character
