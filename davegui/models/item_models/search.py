"""Search as you type, over lists of thousands of entries."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import GEAR_WORDS, Entry, Gear
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.words import dictionary_order, search_form
from davegui.rules.building import homemade
from davegui.rules.character.character import Character
from davegui.rules.setting.hidden_entries import as_offered_to
from davegui.rules.setting.setting import Category, Setting, offered_entries

R = TypeVar("R")

_STAT_ORDER: dict[object, int] = {stat: order for order, stat in enumerate(STATS)}
_OTHER_TEXT_FIELDS = ("drawback", "second", "stronger", "stat", "kind", "plays")


def _implied_tags(entry: Entry) -> list[str]:
    """Return search tags that follow from what an entry does, so that a Director's untagged entries are found too."""
    tags = []
    if any(ability.restores or ability.mends for ability in entry.effects_of(Ability, 2)):
        tags.append("heal")
    if isinstance(entry, Gear) and entry.use == "healing":
        tags.append("heal medic")
    if isinstance(entry, Gear) and entry.kind == "weapon":
        tags.append("ranged shoot" if entry.range == "ranged" else "close melee")
    return tags


@lru_cache(maxsize=65_536)
def search_text(entry: Entry) -> str:
    """Return the text that a search looks in: the entry's name and tags, a line break, and then all its other text."""
    others = [text for field in _OTHER_TEXT_FIELDS if (text := getattr(entry, field, ""))]
    about = " ".join([entry.text, *others, *map(str, entry.effects)])
    return search_form(" ".join([*entry.name.split(), *entry.tags, *_implied_tags(entry)]) + "\n" + about)


class Searchable:
    """A list of entries that can be searched. Their search texts are computed at the first search."""

    def __init__(self, entries: Iterable[Any] = ()) -> None:
        self.entries = list(entries)

    @cached_property
    def _pairs(self) -> list[tuple[str, Any]]:
        return [(search_text(entry), entry) for entry in self.entries]

    def matching(self, query: str) -> list[Any]:
        """Return the entries that match the query, best match first, or all the entries if the query is blank."""
        return matching(self._pairs, query) if query.strip() else self.entries


@lru_cache(maxsize=32)
def catalogue(setting: Setting, category: Category) -> list[Any]:
    """Return the entries of one kind that a player may take, in the order in which they are listed.

    Boons, Edges and Secrets are sorted by Stat, if they have one, and by name. Gear is grouped by kind, and otherwise
    keeps the Director's order.
    """
    entries = list(offered_entries(setting, category).values())
    if category in ("boons", "edges", "secrets"):
        entries.sort(key=lambda e: (_STAT_ORDER.get(getattr(e, "stat", None), 0), dictionary_order(e.name)))
    elif category == "gear":
        entries.sort(key=lambda item: list(GEAR_WORDS).index(item.kind))
    return entries


@lru_cache(maxsize=8)
def _spares_then_catalogue(spares: tuple[Entry, ...], setting: Setting, category: Category) -> Searchable:
    return Searchable((*spares, *catalogue(setting, category)))


def with_spares(character: Character, setting: Setting, category: homemade.SpareCategory) -> Searchable:
    """Return a searchable list of the character's spare entries, followed by those that the Setting offers."""
    return _spares_then_catalogue(
        tuple(homemade.spares(character, category)), as_offered_to(character, setting), category
    )


def matching(pairs: Iterable[tuple[str, R]], query: str) -> list[R]:
    """Return the rows whose text contains every word of the query, given pairs of a text and its row.

    First come the rows whose text starts with the query, then those with the query as whole words in the first line,
    then those with it as part of a word in the first line, and then the rest.
    """
    words = search_form(query).split()
    for word in words:
        pairs = [pair for pair in pairs if word in pair[0]]
    if not words:
        return [row for _, row in pairs]
    phrase = " ".join(words)
    at_start: list[R] = []
    as_whole_words: list[R] = []
    within_word: list[R] = []
    others: list[R] = []
    for text, row in pairs:
        if text.startswith(phrase):
            at_start.append(row)
        elif 0 < text.find(phrase) < (first_line_end := text.find("\n")):
            if f" {phrase} " in f"{text[:first_line_end]} ":
                as_whole_words.append(row)
            else:
                within_word.append(row)
        else:
            others.append(row)
    return at_start + as_whole_words + within_word + others
