"""Search as you type, over lists of thousands of entries."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import STATS
from davegui.rules.building import homemade
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting, Shelf, offered

R = TypeVar("R")

_STAT_ORDER = {stat: order for order, stat in enumerate(STATS)}


@lru_cache(maxsize=65_536)
def haystack(entry: Entry) -> str:
    others = (getattr(entry, field, "") for field in ("drawback", "second", "stronger", "stat", "kind"))
    return " ".join([entry.name, entry.text, *filter(None, others), *map(str, entry.effects)]).casefold()


@lru_cache(maxsize=32)
def catalogue(setting: Setting, shelf: Shelf) -> list[tuple[str, Any]]:
    """What a player may take, each with the text to search. Boons go by Stat; gear keeps the Director's order."""
    entries = list(offered(setting, shelf).values())
    if shelf in ("boons", "edges"):
        entries.sort(key=lambda e: (_STAT_ORDER.get(getattr(e, "stat", None), 0), e.name.casefold()))  # type: ignore[arg-type]
    elif shelf == "gear":
        entries.sort(key=lambda item: ("weapon", "armor", "shield", "heirloom", "other").index(item.kind))
    return [(haystack(entry), entry) for entry in entries]


def with_spares(c: Character, setting: Setting, shelf: homemade.SpareShelf) -> list[tuple[str, Any]]:
    """The catalogue, after what only this character has to choose from."""
    return [*((haystack(spare), spare) for spare in homemade.spares(c, shelf)), *catalogue(setting, shelf)]


def matching(pairs: Iterable[tuple[str, R]], query: str) -> list[R]:
    """Those whose text has every word of the query. A match at the start, which is the name, comes first."""
    words = query.casefold().split()
    for word in words:
        pairs = [pair for pair in pairs if word in pair[0]]
    if words:
        start = " ".join(words)
        if first := [row for text, row in pairs if text.startswith(start)]:
            return first + [row for text, row in pairs if not text.startswith(start)]
    return [row for _, row in pairs]
