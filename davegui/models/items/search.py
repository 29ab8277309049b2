"""Search as you type, over lists of thousands of entries."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import GEAR_WORDS, Entry, Gear
from davegui.rules.basics.spelling import dictionary_order, folded
from davegui.rules.basics.stats import STATS
from davegui.rules.building import homemade
from davegui.rules.character.character import Character
from davegui.rules.setting.secrecy import open_to
from davegui.rules.setting.setting import Setting, Shelf, offered

R = TypeVar("R")

_STAT_ORDER: dict[object, int] = {stat: order for order, stat in enumerate(STATS)}
_TEXTS = ("drawback", "second", "stronger", "stat", "kind", "plays")


def _implied_tags(entry: Entry) -> list[str]:
    """What it does says some, so that a Director's own entries are found too."""
    tags = []
    if any(ability.restores or ability.mends for ability in entry.each(Ability, 2)):
        tags.append("heal")
    if isinstance(entry, Gear) and entry.use == "healing":
        tags.append("heal medic")
    if isinstance(entry, Gear) and entry.kind == "weapon":
        tags.append("ranged shoot" if entry.range == "ranged" else "close melee")
    return tags


@lru_cache(maxsize=65_536)
def haystack(entry: Entry) -> str:
    """Its name and tags, and after a line break all the rest."""
    others = filter(None, (getattr(entry, field, "") for field in _TEXTS))
    about = " ".join([entry.text, *others, *map(str, entry.effects)])
    return folded(" ".join([*entry.name.split(), *entry.tags, *_implied_tags(entry)]) + "\n" + about)


class Searchable:
    """Entries, whose texts are worked out at the first search."""

    def __init__(self, entries: Iterable[Any] = ()) -> None:
        self.entries = list(entries)

    @cached_property
    def _pairs(self) -> list[tuple[str, Any]]:
        return [(haystack(entry), entry) for entry in self.entries]

    def matching(self, query: str) -> list[Any]:
        return matching(self._pairs, query) if query.strip() else self.entries


@lru_cache(maxsize=32)
def catalogue(setting: Setting, shelf: Shelf) -> list[Any]:
    """What a player may take. Boons go by Stat; gear keeps the Director's order."""
    entries = list(offered(setting, shelf).values())
    if shelf in ("boons", "edges", "secrets"):
        entries.sort(key=lambda e: (_STAT_ORDER.get(getattr(e, "stat", None), 0), dictionary_order(e.name)))
    elif shelf == "gear":
        entries.sort(key=lambda item: list(GEAR_WORDS).index(item.kind))
    return entries


@lru_cache(maxsize=8)
def _after(spares: tuple[Entry, ...], setting: Setting, shelf: Shelf) -> Searchable:
    return Searchable((*spares, *catalogue(setting, shelf)))


def with_spares(character: Character, setting: Setting, shelf: homemade.SpareShelf) -> Searchable:
    """The catalogue, after what only this character has to choose from."""
    return _after(tuple(homemade.spares(character, shelf)), open_to(character, setting), shelf)


def matching(pairs: Iterable[tuple[str, R]], query: str) -> list[R]:
    """Those whose text has every word of the query.

    First where it starts the name, then where the first line has it whole, then where that has it as part of a word.
    """
    words = folded(query).split()
    for word in words:
        pairs = [pair for pair in pairs if word in pair[0]]
    if not words:
        return [row for _, row in pairs]
    phrase = " ".join(words)
    named: list[R] = []
    tagged: list[R] = []
    in_part: list[R] = []
    others: list[R] = []
    for text, row in pairs:
        if text.startswith(phrase):
            named.append(row)
        elif 0 < text.find(phrase) < (end := text.find("\n")):
            (tagged if f" {phrase} " in f"{text[:end]} " else in_part).append(row)
        else:
            others.append(row)
    return named + tagged + in_part + others
