"""A character against today's text of its Setting: what differs, and taking it on request."""

from functools import partial

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.numbers import RULES, changed_numbers
from davegui.rules.basics.values import key, put_at
from davegui.rules.building.creation import choose_species, held_entries, rewrite
from davegui.rules.character.character import Character, Play
from davegui.rules.setting.setting import Setting, counterpart, is_struck


def _newer(setting: Setting, entry: Entry) -> Entry:
    found = counterpart(setting, entry)
    if found is None or is_struck(setting, found):
        return entry
    newer = replace(found, choice=entry.choice)
    return (
        entry if replace(newer, id=entry.id, tags=entry.tags, directors_only=entry.directors_only) == entry else newer
    )


def _newer_gear(setting: Setting, item: Gear) -> Gear:
    """Gear is its owner's. A weapon only gains what it leaves unsaid and the shop's now says, such as its kind."""
    listed = counterpart(setting, replace(item, name=item.base or item.name))
    if listed is None or item.source == "own" or not item.kind == listed.kind == "weapon":
        return item
    unsaid = [name for name in ("damage", "stat", "use") if getattr(item, name) == getattr(Gear(), name)]
    return replace(item, **{name: getattr(listed, name) for name in unsaid})


def take_setting(c: Character, setting: Setting) -> Character:
    """Every choice stays, even one that the Setting no longer offers."""
    rules = replace(setting.rules, **{name: getattr(c.rules, name) for name in c.own_rules if name in RULES})
    if c.seat:
        rules = c.rules  # a member stays under its Table's numbers
    new = rewrite(replace(c, setting=setting.name, setting_id=setting.id, rules=rules), partial(_newer, setting))
    new = replace(new, gear=tuple(_newer_gear(setting, item) for item in new.gear))
    if new.species != c.species:
        answers = {key(gift.name): gift.choice for gift in (*new.species_boons, *new.species_edges)}
        new = choose_species(new, setting, new.species)
        for name in ("species_boons", "species_edges"):
            gifts = tuple(replace(gift, choice=answers.get(key(gift.name), "")) for gift in getattr(new, name))
            new = put_at(new, (name,), gifts)
    return new


def _change(old: Entry, new: Entry) -> str:
    parts = []
    for field in old.__struct_fields__:
        before, after = getattr(old, field), getattr(new, field)
        if before != after and field not in ("source", "id", "tags", "directors_only"):
            parts.append(f"{field} now “{'; '.join(map(str, after)) if isinstance(after, tuple) else after}”")
    return f"{type(old).__name__} {old.name}: {', '.join(parts) or 'its credit'}"


def renaming(known_as: str, setting: Setting) -> list[str]:
    return [f"The Setting is now called {setting.name}"] if key(known_as) != key(setting.name) else []


def differences(c: Character, setting: Setting) -> list[str]:
    """What `take_setting` would change."""
    found = [*renaming(c.setting, setting), *changed_numbers(c.rules, take_setting(c, setting).rules)]
    found += [_change(entry, newer) for _, entry in held_entries(c) if (newer := _newer(setting, entry)) != entry]
    found += [_change(item, newer) for item in c.gear if (newer := _newer_gear(setting, item)) != item]
    return list(dict.fromkeys(found))


def blank_like(c: Character) -> Character:
    """Nothing chosen yet, but the same player, rank and campaign."""
    kept = ("player", "rank", "directors", "setting", "setting_id", "own_rules", "rules")
    return Character(play=Play(hours=c.play.hours), **{name: getattr(c, name) for name in kept})
