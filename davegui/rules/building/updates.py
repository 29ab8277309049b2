"""A character against today's text of its Setting: what differs, and taking it on request."""

from functools import partial

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.numbers import RULES, Numbers, changed_numbers
from davegui.rules.basics.values import key, put_at
from davegui.rules.building.creation import choose_species, held_entries, rewrite
from davegui.rules.character.character import Character, Play
from davegui.rules.setting.changes import changed_fields, entry_change, renaming
from davegui.rules.setting.setting import E, Setting, counterpart, is_struck

_OWNERS = ("quantity", "equipped", "qualities", "choice")


def _newer(setting: Setting, entry: Entry) -> Entry:
    found = counterpart(setting, entry)
    if found is None or is_struck(setting, found):
        return entry
    newer = replace(found, choice=entry.choice)
    return (
        entry if replace(newer, id=entry.id, tags=entry.tags, directors_only=entry.directors_only) == entry else newer
    )


def _is_homemade(item: Gear) -> bool:
    return item.source == "own" and not item.base


def _newer_gear(setting: Setting, item: Gear) -> Gear:
    """The shop's corrections, around what is the owner's: a name and its story, Qualities, and what they altered."""
    listed = counterpart(setting, replace(item, name=item.base or item.name))
    if listed is None or _is_homemade(item) or is_struck(setting, listed):
        return item
    owners = [*_OWNERS, *item.altered]
    if key(item.name) != key(item.base or listed.name):
        owners += ["name", "text"]
    corrected = {name: getattr(listed, name) for name in changed_fields(item, listed) if name not in owners}
    return replace(item, base=listed.name, source=listed.source, **corrected) if corrected else item


def _party(character: Character) -> list[Character]:
    """The character, and those of its companions who have not been moved to another Setting."""
    return [character, *(each for each in character.companions if key(each.setting) == key(character.setting))]


def _numbers(character: Character, setting: Setting, seated: bool) -> Numbers:
    """At a Table, a member and its companions keep the numbers that they have."""
    if seated:
        return character.rules
    return replace(
        setting.rules, **{name: getattr(character.rules, name) for name in character.own_rules if name in RULES}
    )


def take_setting(character: Character, setting: Setting) -> Character:
    """For its companions too. Every choice stays, even one that the Setting no longer offers."""
    taken = {each: _updated(each, setting, _numbers(each, setting, bool(character.seat))) for each in _party(character)}
    return replace(taken[character], companions=tuple(taken.get(each, each) for each in character.companions))


def _updated(character: Character, setting: Setting, rules: Numbers) -> Character:
    new = rewrite(
        replace(character, setting=setting.name, setting_id=setting.id, rules=rules), partial(_newer, setting)
    )
    new = replace(new, gear=tuple(_newer_gear(setting, item) for item in new.gear))
    if new.species != character.species:
        answers = {key(gift.name): gift.choice for gift in (*new.species_boons, *new.species_edges)}
        new = choose_species(new, setting, new.species)
        for name in ("species_boons", "species_edges"):
            gifts = tuple(replace(gift, choice=answers.get(key(gift.name), "")) for gift in getattr(new, name))
            new = put_at(new, (name,), gifts)
    return new


def differences(character: Character, setting: Setting) -> list[str]:
    """What `take_setting` would change."""
    found = renaming(character.setting, setting)
    for each in _party(character):
        found += changed_numbers(each.rules, _numbers(each, setting, bool(character.seat)))
        found += [entry_change(old, new) for _, old in held_entries(each) if (new := _newer(setting, old)) != old]
        found += [entry_change(item, new) for item in each.gear if (new := _newer_gear(setting, item)) != item]
    return list(dict.fromkeys(found))


def blank_like(character: Character) -> Character:
    """Nothing chosen yet, but the same player, rank and campaign."""
    kept = ("player", "rank", "directors", "setting", "setting_id", "own_rules", "rules")
    return Character(play=Play(hours=character.play.hours), **{name: getattr(character, name) for name in kept})


def noting_alterations(old: E, new: E) -> E:
    """`new`, as its owner has just edited it. Gear from a shop remembers what is no longer the shop's to correct."""
    if not isinstance(new, Gear) or _is_homemade(new):
        return new
    edited = (name for name in changed_fields(old, new) if name not in (*_OWNERS, "name"))
    return replace(new, altered=tuple(sorted({*new.altered, *edited})))
