"""Adding and removing conditions, and what ends with a turn, a fight or a scene.

Besides conditions, that covers Guard and the abilities that can be used once a scene.
"""

from collections.abc import Callable, Mapping
from math import inf

from msgspec.structs import replace

from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import Refused, name_key
from davegui.rules.basics.words import capitalized, joined, with_count
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import trackers
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.setting import Setting, allowed_entries


def condition_named(setting: Setting, name: str) -> Condition:
    """Return the Setting's condition of this name, or else a new condition that has only the name."""
    listed: Condition | None = allowed_entries(setting, "conditions").get(name_key(name))
    return listed or Condition(name.strip())


def add_condition(character: Character, new: Condition) -> Character:
    """Give the character a condition. If they have it already, it keeps the later end."""
    if not name_key(new.name):
        raise Refused("Name the condition first.")
    for old in character.play.conditions:
        if name_key(old.name) == name_key(new.name) and (old.rounds or inf) > (new.rounds or inf):
            return character
    return with_play(character, conditions=(*remove_condition(character, new).play.conditions, new))


def remove_condition(character: Character, old: Condition) -> Character:
    return with_play(
        character,
        conditions=tuple(each for each in character.play.conditions if name_key(each.name) != name_key(old.name)),
    )


def condition_label(held: Condition) -> str:
    """Return the condition's title, followed by the rounds that it has left if it is counted in rounds."""
    return f"{held.title} ({with_count(held.rounds, 'round')})" if held.rounds else held.title


def conditions_line(character: Character) -> str:
    """Return the labels of all the character's conditions as one line."""
    return joined(", ", *map(condition_label, character.play.conditions))


def effect_of(held: Condition) -> str:
    """Return what the condition does: its effects or, if it has none, its text."""
    return capitalized("; ".join(map(str, held.effects))) + "." if held.effects else held.text


def describe_condition(held: Condition) -> str:
    """Return the condition's label, followed by what it does."""
    return joined(": ", condition_label(held), "; ".join(map(str, held.effects)) or held.text)


def counts_rounds(character: Character) -> bool:
    """Return whether any of the character's conditions lasts for a number of rounds."""
    return any(each.rounds for each in character.play.conditions)


def _edit_timed_conditions(character: Character, edit: Callable[[Condition], Condition | None]) -> Character:
    """Apply `edit` to each condition that is counted in rounds, on the companions too. None ends the condition."""
    companions = tuple(_edit_timed_conditions(companion, edit) for companion in character.companions)
    if companions != character.companions:
        character = replace(character, companions=companions)
    if not counts_rounds(character):
        return character
    edited = (edit(each) if each.rounds else each for each in character.play.conditions)
    return with_play(character, conditions=tuple(each for each in edited if each is not None))


def count_down(character: Character, is_due: Callable[[int], bool]) -> Character:
    """Take one round off each condition for whose giver's seat `is_due` is true."""

    def one_round_less(held: Condition) -> Condition | None:
        if not is_due(held.giver):
            return held
        return replace(held, rounds=held.rounds - 1) if held.rounds > 1 else None

    return _edit_timed_conditions(character, one_round_less)


def next_round(character: Character) -> Character:
    """Start the next round where there is no turn order. Guard ends, and every timed condition loses a round."""
    return count_down(with_play(character, guarding=False), lambda _: True)


def change_givers(character: Character, heirs: Mapping[int, int]) -> Character:
    """Give each condition whose giver is a key of `heirs` the giver that the key maps to."""
    return _edit_timed_conditions(character, lambda held: replace(held, giver=heirs.get(held.giver, held.giver)))


def forget_givers(character: Character) -> Character:
    """Remove the givers of the character's conditions, which mean nothing away from the Table."""
    return _edit_timed_conditions(character, lambda held: replace(held, giver=0))


def end_fight(character: Character) -> Character:
    """End Guard, and every condition that is counted in rounds."""
    if character.play.guarding:
        character = with_play(character, guarding=False)
    return _edit_timed_conditions(character, lambda _: None)


def end_scene(character: Character) -> Character:
    """End the fight for the character, and make their once-a-scene abilities available again."""
    character = end_fight(character)
    if not character.play.used:
        return character
    return with_play(character, used=tuple(used for used in character.play.used if used.hours))


def take_breather(character: Character) -> Character:
    """End the scene for the character and their companions, and restore Energy to those who are not Exhausted."""
    character = end_scene(character)
    if character.companions:
        character = replace(character, companions=tuple(map(take_breather, character.companions)))
    if not trackers.recovers_naturally(character):
        return character
    return trackers.gain_energy(character, figures.energy_max(character) * character.rules.breather_percent // 100)
