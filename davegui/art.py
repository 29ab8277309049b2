"""The shipped art: the names of its icons, and which icon stands for a character, a Setting or an entry."""

import json
import os
import re
from functools import cache

from davegui.assets import RESOURCES
from davegui.rules.basics.entries import (
    Boon,
    Concept,
    Condition,
    Edge,
    Entry,
    Gear,
    Quality,
    Secret,
    Species,
    Strangecraft,
)
from davegui.rules.basics.stats import Stat
from davegui.rules.basics.values import name_key
from davegui.rules.character.character import Character
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import CATEGORIES, Setting
from davegui.rules.setting.sheet_look import Emblem

ART_FOLDER = RESOURCES / "art"
STAT_ART: dict[Stat, str] = {"vigor": "biceps", "agility": "sprint", "smarts": "brain", "presence": "drama-masks"}

_ART_BY_TYPE: dict[type, str] = {
    Boon: "round-star",
    Edge: "two-coins",
    Species: "dna2",
    Quality: "cut-diamond",
    Strangecraft: "magic-swirl",
    Secret: "magic-palm",
    Condition: "aura",
    Concept: "cowled",
    Creature: "monster-grasp",
    Character: "cowled",
}
_ART_BY_GEAR_KIND = {
    "weapon": "broadsword",
    "armor": "breastplate",
    "shield": "round-shield",
    "heirloom": "gem-pendant",
    "other": "knapsack",
}
_ART_BY_EMBLEM = {
    "dice": "rolling-dices",
    "sword": "broadsword",
    "rocket": "rocket",
    "radiation": "nuclear-waste",
    "skull": "death-skull",
    "star": "round-star",
    "flame": "flame",
    "anchor": "anchor",
    "crown": "crenel-crown",
}


@cache
def art_names() -> frozenset[str]:
    """Return the name of every shipped icon."""
    return frozenset(name.removesuffix(".svg") for name in os.listdir(ART_FOLDER))  # noqa: PTH208 (4 times as fast)


@cache
def art_keywords() -> dict[str, str]:
    """Return the words that find each icon in a search: its own name, and the shipped entries that have it."""
    keywords = {name: name.replace("-", " ") for name in sorted(art_names())}
    for (_, entry_name), art in _shipped_entries().items():
        if art in keywords:
            keywords[art] += f"\n{entry_name}"
    return keywords


@cache
def _shipped_entries() -> dict[tuple[type, str], str]:
    """Return the art of every shipped entry, by type and name. Plain JSON is many times quicker than whole Settings."""
    settings = [json.loads(path.read_bytes()) for path in sorted((RESOURCES / "settings").glob("*.json"))]
    return {
        (kind, name_key(entry["name"])): entry.get("art", "")
        for setting in reversed(settings)
        for category, kind in CATEGORIES.items()
        for entry in setting.get(category, ())
    }


def shipped_art(entry: Entry) -> str:
    """Return the art of the shipped entry that has this entry's type and name, or "" if there is none."""
    name = entry.base if isinstance(entry, Gear) and entry.base else entry.name
    return _shipped_entries().get((type(entry), name_key(name)), "")


def _art_named_in(kind: type, text: str) -> str:
    """Return the icon that a word of `text` names: "Rusty sword" gets the art of the shipped Sword.

    The last word is tried first, because it is usually the noun.
    """
    for word in reversed(re.findall(r"\w{3,}", name_key(text))):
        candidates = (_shipped_entries().get((kind, word)), word, f"{word}-head", f"{word}-face")
        if found := next((name for name in candidates if name in art_names()), None):
            return found
    return ""


def _default_for_entry(entry: Entry) -> str:
    if found := shipped_art(entry) or _art_named_in(type(entry), entry.name):
        return found
    if isinstance(entry, Gear):
        return "bow-arrow" if entry.kind == "weapon" and entry.range == "ranged" else _ART_BY_GEAR_KIND[entry.kind]
    if isinstance(entry, Boon) and entry.stat:
        return STAT_ART[entry.stat]
    return _ART_BY_TYPE.get(type(entry), "round-star")


def _default_for_character(character: Character) -> str:
    """Return the art of the character's archetype, or else whatever its concept or its Species suggests."""
    species = character.build.species
    found = shipped_art(Concept(character.concept)) or _art_named_in(Concept, character.concept)
    if not found and species and name_key(species.name) != "human":
        return art_of(species)
    return found or _ART_BY_TYPE[Character]


def emblem_art(emblem: Emblem) -> str:
    """Return the name of the icon for the emblem of a Setting's sheets, or "" if it has no emblem."""
    return _ART_BY_EMBLEM.get(emblem, "")


def art_of(thing: Character | Setting | Entry) -> str:
    """Return the name of the shipped icon that stands for `thing`.

    An `art` key that is empty, or that names no shipped icon, gives a default. So a file can never name a path.
    """
    if thing.art in art_names():
        return thing.art
    if isinstance(thing, Setting):
        return emblem_art(thing.look.emblem) or _art_named_in(Setting, thing.name) or "world"
    if isinstance(thing, Character):
        return _default_for_character(thing)
    return _default_for_entry(thing)
