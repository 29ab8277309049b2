"""What lasts for some rounds or for a scene: conditions, Guard, and abilities that are once a scene."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import Refused, key
from davegui.rules.basics.words import count, joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import trackers
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.setting import Setting, in_play


def condition_named(setting: Setting, name: str) -> Condition:
    """The Setting's, or else a one-off that is only a name."""
    listed: Condition | None = in_play(setting, "conditions").get(key(name))
    return listed or Condition(name.strip())


def add_condition(character: Character, new: Condition) -> Character:
    """Having it twice adds nothing: the new one takes the old one's place."""
    if not key(new.name):
        raise Refused("Name the condition first.")
    return with_play(character, conditions=(*remove_condition(character, new).play.conditions, new))


def remove_condition(character: Character, old: Condition) -> Character:
    return with_play(
        character, conditions=tuple(each for each in character.play.conditions if key(each.name) != key(old.name))
    )


def condition_label(held: Condition) -> str:
    return f"{held.title} ({count(held.rounds, 'round')})" if held.rounds else held.title


def conditions_line(character: Character) -> str:
    return joined(", ", *map(condition_label, character.play.conditions))


def describe_condition(held: Condition) -> str:
    return joined(": ", condition_label(held), "; ".join(map(str, held.effects)) or held.text)


def counts_rounds(character: Character) -> bool:
    return any(each.rounds for each in character.play.conditions)


def end_turn(character: Character) -> Character:
    """Each of a character's own turns takes a round off its conditions."""
    if not counts_rounds(character):
        return character
    lasting = (each for each in character.play.conditions if each.rounds != 1)
    return with_play(character, conditions=tuple(replace(each, rounds=max(0, each.rounds - 1)) for each in lasting))


def end_fight(character: Character) -> Character:
    """No Guard, and no condition that is counted in rounds, outlasts it."""
    if not character.play.guarding and not counts_rounds(character):
        return character
    return with_play(
        character, guarding=False, conditions=tuple(each for each in character.play.conditions if not each.rounds)
    )


def end_scene(character: Character) -> Character:
    character = end_fight(character)
    return (
        with_play(character, used=tuple(used for used in character.play.used if used.hours))
        if character.play.used
        else character
    )


def breather(character: Character) -> Character:
    """It ends the scene for anyone, but the Exhausted get no Energy back."""
    character = end_scene(character)
    if character.companions:
        character = replace(character, companions=tuple(map(breather, character.companions)))
    if not trackers.recovers_naturally(character):
        return character
    return trackers.gain_energy(character, figures.energy_max(character) * character.rules.breather_percent // 100)
