"""Describes what a character can do in a scene besides attacking: Knacks, abilities, defences and drawbacks."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from davegui.art import art_of
from davegui.rules.basics.effects import (
    LIMIT_WORDS,
    Ability,
    Attack,
    Change,
    Dice,
    Effect,
    Evade,
    Immune,
    Knack,
    Needs,
    Power,
    Requires,
    is_claimed,
    price_text,
)
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret, Species, Strangecraft
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import joined, sentence, successes, with_count
from davegui.rules.character import figures
from davegui.rules.character.character import Character, PlayState
from davegui.rules.character.figures import ActiveEffect
from davegui.rules.character.traits import has_strong_secrets, own_entries
from davegui.rules.play import abilities, combat, dice_pools
from davegui.rules.play.abilities import UsableAbility
from davegui.sheet.content.entries import EntryText, entry_text

ALWAYS = "Always"  # the price of something that needs no action
KNACK_RULE = "A 4 is a Success too"
_BUILDING_NUMBERS = ("energy", "energy-cap", "energy-price", "spark", "wounds", "languages", "session-xp")
_GUARD_ART = "surrounded-shield"


class KnackText(NamedTuple):
    """One Knack: its Stat, when it applies, and the entry that gives it."""

    stat: Stat
    when: str
    giver: str
    art: str
    knack: ActiveEffect[Knack]  # `dice_pools.knack_pool` turns this into a roll


class AbilityText(NamedTuple):
    """One ability or defence: its cost, its name and what it does."""

    price: str  # such as "1 Spark", "Free" or "Always"
    name: str
    does: str  # full sentences, which define any condition that the ability gives
    art: str = ""
    action: UsableAbility | None = None  # None for a defence, or for anything else that is not used by itself
    limit: str = ""  # such as "Once a scene"
    times_used: int = 0  # the uses that count toward the limit

    @property
    def text(self) -> str:
        """What the ability does, followed by its limit."""
        return joined(" ", self.does, sentence(self.limit))


def knacks_of(character: Character) -> tuple[KnackText, ...]:
    """Return the character's Knacks by Stat, without those for the tests of an optional rule that is off."""
    is_off = {"hunger": not character.rules.survival, "exposure": not character.rules.contamination}
    return tuple(
        KnackText(stat, each.effect.occasion, each.entry.title, art_of(each.entry), each)
        for stat in STATS
        for each in dice_pools.knacks(character, stat)
        if not is_off.get(each.effect.roll)
    )


def abilities_of(character: Character) -> tuple[AbilityText, ...]:
    """Return the character's own abilities, those with a cost first, and then what is always in effect.

    Abilities that every Star has are listed with the rule reminders instead, and potions are listed as gear.
    """
    common = abilities.common_abilities(character)
    givers = [each.entry for each in figures.active_effects(character, Ability)]
    art = {entry.title: art_of(entry) for entry in (*(entry for entry, _ in own_entries(character)), *givers)}
    is_star = character.rank == "star"
    found = [
        _ability(character, action, art[action.name])
        for action in abilities.usable_abilities(character)
        if action.item is None and action not in common and (is_star or action.ability.price == "Free")
    ]
    found += _spark_defences(character) if is_star else ()
    found.sort(key=lambda each: each.price == "Free")
    return tuple(dict.fromkeys([*found, *_free_defences(character), *_claimed_dice(character)]))


def _ability(character: Character, action: UsableAbility, art: str) -> AbilityText:
    ability = action.ability
    limit = "" if ability.limit == "none" else LIMIT_WORDS[ability.limit]
    if limit and ability.counts_each_target:
        limit += " for each target"
    does = joined(" ", *map(sentence, (ability.text, _benefits(ability), _condition_given(action))))
    used = abilities.times_used(character, action)
    return AbilityText(abilities.price_of(character, action), action.name, does, art, action, limit, used)


def _benefits(ability: Ability) -> str:
    """Say what the ability restores, heals or gives, and to whom."""
    if not ability.benefits:
        return ""
    whom = {"other": "used on someone else, it", "allies": "for you and each ally, it"}.get(ability.target, "it")
    return f"{whom} {ability.benefits}"


def _condition_given(action: UsableAbility) -> str:
    """Say who gets the ability's condition and for how long, and what the condition does."""
    if action.confers is None:
        return ""
    who = {"self": "you are", "allies": "you and all your allies are"}.get(action.ability.target, "the target is")
    meaning = "; ".join(map(_as_clause, action.confers.effects))
    if action.ability.target != "self":
        meaning = meaning.replace("on you ", "on them ")
    return joined(": ", f"{who} {action.confers.title} for {with_count(action.ability.rounds, 'round')}", meaning)


def _as_clause(effect: Effect) -> str:
    text = str(effect)
    return text if isinstance(effect, Knack | Attack) else text[:1].lower() + text[1:]


def _row(price: str, entry: Entry, does: str) -> AbilityText:
    return AbilityText(price, entry.title, sentence(does), art_of(entry))


def _spark_defences(character: Character) -> Iterator[AbilityText]:
    rules = character.rules
    for entry, _, _ in figures.powers(character, "reflect"):
        does = "an energy attack on you hits an opponent of your choice instead"
        yield _row(price_text(rules.reflect_spark) or "Free", entry, does)
    for entry, _, _ in figures.powers(character, "bulwark"):
        yield _row(price_text(rules.bulwark_spark) or "Free", entry, "one physical attack on you deals no damage")
    for entry, evade, _ in figures.active_effects(character, Evade):
        if evade.spark:
            yield _row(price_text(evade.spark), entry, str(evade).partition(": ")[2])


def _free_defences(character: Character) -> Iterator[AbilityText]:
    if combat.can_guard(replace(character, play=PlayState())):
        loss = successes(character.rules.guard_successes)
        does = f"Take a Half Action and do not move. Every attack on you loses {loss} until your next turn."
        yield AbilityText("Free", "Guard", does, _GUARD_ART)
    for entry, evade, _ in figures.active_effects(character, Evade):
        if not evade.spark:
            yield _row(ALWAYS, entry, str(evade))
    for entry, immune, _ in figures.active_effects(character, Immune):
        if immune.to != "contamination" or character.rules.contamination:
            yield _row(ALWAYS, entry, str(immune))
    for entry, _, _ in figures.powers(character, "absorb"):
        yield _row(ALWAYS, entry, f"immune to {entry.choice.lower() or 'the chosen kind of'} damage")


def _claimed_dice(character: Character) -> Iterator[AbilityText]:
    """Yield the bonus dice that the player has to claim. The penalties of an Edge or a Species are drawbacks."""
    for entry, effect, _ in figures.active_effects(character, Dice):
        if is_claimed(effect) and (effect.by > 0 or not isinstance(entry, Edge | Species)):
            yield _row(ALWAYS, entry, str(effect))


def _is_only_for_building(entry: Entry) -> bool:
    """Return whether all that the entry does is to raise a maximum, change a price or give a Strangecraft."""
    found = [
        (isinstance(effect, Change) and effect.number in _BUILDING_NUMBERS)
        or (isinstance(effect, Power) and effect.mechanic == "strangecraft")
        for effect in entry.effects
        if not isinstance(effect, Needs | Requires)
    ]
    return bool(found) and all(found)


def other_talents_of(character: Character, named: set[str]) -> tuple[AbilityText, ...]:
    """Return each Boon, Edge and Secret that matters in play and whose title is not in `named`, with its whole text."""
    found = []
    for entry, grade in own_entries(character):
        if isinstance(entry, Boon | Edge | Secret) and entry.title not in named and not _is_only_for_building(entry):
            wording = entry_text(entry, grade, grade > 1)
            text = joined(" ", wording.text, *(aside.text for aside in wording.asides if aside.tone != "bad"))
            found.append(AbilityText("", entry.title, text, wording.art))
    return tuple(each for each in found if each.does)


def drawbacks_of(character: Character) -> tuple[EntryText, ...]:
    """Return each drawback or Weakness, under the title of the entry that brings it."""
    found = []
    for entry, _ in own_entries(character):
        if isinstance(entry, Edge | Species):
            found.append(EntryText(entry.title, "Drawback", entry.drawback.strip(), art=art_of(entry)))
        elif isinstance(entry, Strangecraft) and has_strong_secrets(character):
            found.append(EntryText(entry.title, "Weakness", entry.weakness.strip(), art=art_of(entry)))
    return tuple(each for each in found if each.written)


def initiative_of(character: Character) -> str:
    pool = dice_pools.initiative_pool(character)
    return f"{pool.dice}d6" + (f" {pool.bonus:+,}" if pool.bonus else "")
