"""Two versions of a character, a Table or a Setting: what tells them apart, in a few words."""

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.words import with_count
from davegui.rules.building.creation import held_entries
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import CATEGORIES, Setting

Whole = Character | Table | Setting

# The keys that have a better name than their own. Those with none are told of through the parts and the figures.
_KEY_WORDS = {
    "rules": "rule numbers",
    "play": "trackers",
    "awards": "ledger",
    "purchases": "ledger",
    "hours": "clock",
    "allies": "party",
    "text": "description",
    "struck": "what is struck",
    "directors": "whose Star it is",
    **dict.fromkeys(
        ("id", "name", "setting_id", "own_rules", "stats", "money_change", "cast", "craft", *CATEGORIES), ""
    ),
    **dict.fromkeys(("species_boons", "species_edges", "past", "returned_by"), ""),
}


def size(value: Whole) -> str:
    if isinstance(value, Character):
        return f"{traits(value).xp_earned:,} XP"
    return (
        with_count(len(value.cast), "member")
        if isinstance(value, Table)
        else with_count(len(_parts(value)), "entry", "entries")
    )


def _parts(value: Whole) -> dict[object, Entry | Character]:
    if isinstance(value, Table):
        return {character.seat: character for character in value.cast}
    if isinstance(value, Character):
        entries = [*(entry for _, entry in held_entries(value)), *value.build.gear]
    else:
        entries = [entry for category in CATEGORIES for entry in getattr(value, category)]
    parts: dict[object, Entry | Character] = {}
    for entry in entries:
        copy = 0
        while (type(entry), entry.identity, copy) in parts:
            copy += 1
        parts[type(entry), entry.identity, copy] = entry
    return parts


def _figures(value: Whole) -> dict[str, int]:
    if not isinstance(value, Character):
        return {}
    stats = {stat.title(): traits(value).stats[stat] for stat in STATS}
    play = {"Energy": figures.energy(value), "Wounds": value.play.wounds, "Spark": figures.spark(value)}
    return {**stats, "money": figures.money(value), **play}


def what_changed(old: Whole, new: Whole) -> list[str]:
    """The most telling first."""
    if type(old) is not type(new):
        return []
    found = [f"was {old.name or 'unnamed'}"] if old.name != new.name else []
    before, after = _parts(old), _parts(new)
    found += [f"added {part.title}" for place, part in after.items() if place not in before]
    found += [f"removed {part.title}" for place, part in before.items() if place not in after]
    figured = _figures(old)
    found += [f"{name} {figured[name]:,} to {now:,}" for name, now in _figures(new).items() if now != figured[name]]
    edited = [part.title for place, part in after.items() if before.get(place, part) != part]
    keys = (key for key in new.__struct_fields__ if getattr(old, key) != getattr(new, key))
    if isinstance(old, Character) and isinstance(new, Character):
        built = (key for key in new.build.__struct_fields__ if getattr(old.build, key) != getattr(new.build, key))
        keys = (key for key in (*built, *keys) if key != "build")
    edited += [words for key in keys if (words := _KEY_WORDS.get(key, key.replace("_", " ")))]
    return found + [f"changed {what}" for what in dict.fromkeys(edited)]
