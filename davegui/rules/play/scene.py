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


def add_condition(c: Character, new: Condition) -> Character:
    """Having it twice adds nothing: the new one takes the old one's place."""
    if not key(new.name):
        raise Refused("Name the condition first.")
    return with_play(c, conditions=(*remove_condition(c, new).play.conditions, new))


def remove_condition(c: Character, old: Condition) -> Character:
    return with_play(c, conditions=tuple(each for each in c.play.conditions if key(each.name) != key(old.name)))


def condition_label(held: Condition) -> str:
    return f"{held.title} ({count(held.rounds, 'round')})" if held.rounds else held.title


def conditions_line(c: Character) -> str:
    return joined(", ", *map(condition_label, c.play.conditions))


def describe_condition(held: Condition) -> str:
    return joined(": ", condition_label(held), "; ".join(map(str, held.effects)) or held.text)


def counts_rounds(c: Character) -> bool:
    return any(each.rounds for each in c.play.conditions)


def end_turn(c: Character) -> Character:
    """Each of a character's own turns takes a round off its conditions."""
    if not counts_rounds(c):
        return c
    lasting = (each for each in c.play.conditions if each.rounds != 1)
    return with_play(c, conditions=tuple(replace(each, rounds=max(0, each.rounds - 1)) for each in lasting))


def end_fight(c: Character) -> Character:
    """No Guard, and no condition that is counted in rounds, outlasts it."""
    if not c.play.guarding and not counts_rounds(c):
        return c
    return with_play(c, guarding=False, conditions=tuple(each for each in c.play.conditions if not each.rounds))


def end_scene(c: Character) -> Character:
    c = end_fight(c)
    return with_play(c, used=tuple(used for used in c.play.used if used.hours)) if c.play.used else c


def breather(c: Character) -> Character:
    """It ends the scene for anyone, but the Exhausted get no Energy back."""
    c = end_scene(c)
    if c.companions:
        c = replace(c, companions=tuple(map(breather, c.companions)))
    if not trackers.recovers_naturally(c):
        return c
    return trackers.gain_energy(c, figures.energy_max(c) * c.rules.breather_percent // 100)
