"""What a title, such as "Vigor Boons", says about the entries under it."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from davegui.rules.basics.words import search_form
from davegui.rules.setting.setting import Category
from davegui.storage.importing.cells import STAT_NAMES, is_short_phrase
from davegui.storage.importing.columns import GEAR_KINDS, PLURALS

_FILLERS = ("of", "the", "list", "and", "all", "new", "my", "our", "melee", "close", "combat", "ranged")
_CHAPTER = re.compile(r"(?i:chapter|part|section|appendix) (\d+|[IVX]+|[A-Z]\b|[A-Z][a-z]+\b)[^.!?]{0,50}")
_CRAFT = re.compile(r"secrets of (.{1,40})|(.{1,40}) secrets", re.IGNORECASE)
_RANGES = ("melee", "close", "ranged")


class Title(NamedTuple):
    """The kind of entry that a title names, and the cells that it implies for each entry, such as its Stat."""

    category: Category | None = None
    implied: Mapping[str, str] = {}
    says_no_more: bool = False  # whether the title has no other words, so that it cannot be an entry's name

    def under(self, outer: "Title") -> "Title":
        """Return this title, completed by what the title above it says."""
        return Title(self.category or outer.category, {**outer.implied, **self.implied})


@lru_cache(maxsize=256)
def title_of(text: str) -> Title:
    """Return what a title says. A sentence says nothing, and neither do "Armor Perks" and "Secrets of the Deep"."""
    if not is_short_phrase(text):
        return Title()
    words = re.findall(r"[^\W\d_]+", search_form(text).replace("armour", "armor").replace("vigour", "vigor"))
    says_no_more = bool(words) and all(word in PLURALS or word in STAT_NAMES or word in _FILLERS for word in words)
    main_words = [
        word
        for word, following in pairwise([*words, ""])
        if says_no_more or not (following == "of" or following.endswith("s"))
    ]
    categories = {PLURALS[word] for word in main_words if word in PLURALS}
    said: dict[str, Collection[str]] = {
        "stat": {STAT_NAMES[word] for word in words if word in STAT_NAMES and (says_no_more or len(word) > 3)},
        "kind": {GEAR_KINDS[word] for word in main_words if word in GEAR_KINDS} - {"other"},
        "range": {word for word in words if word in _RANGES},
    }
    implied = {field: str(*values) for field, values in said.items() if len(values) == 1}
    category = categories.pop() if len(categories) == 1 else None
    if says_no_more and not category and "stat" in implied:
        category = "boons"  # Only Boons are grouped by Stat.
    return Title(category, implied, says_no_more and category is not None)


def heading_title(line: str, is_marked_up: bool, is_first: bool) -> Title | None:
    """Return what a line of prose says of the entries under it, if the line is a heading that cannot be an entry."""
    text = line.rstrip(": ")
    is_chapter = _CHAPTER.fullmatch(text)
    if not (is_first or text[:1].isupper()) or len(text) > 60 or (": " in text and not is_chapter):
        return None
    if (is_marked_up or text.isupper()) and (found := _CRAFT.fullmatch(text)) and not title_of(text).says_no_more:
        craft = found[1] or found[2]
        return Title("secrets", {"craft": craft.title() if text.isupper() else craft})
    title = title_of(text)
    is_only_a_title = title.says_no_more and len(text) > 3 and text[-1].isalpha()
    return title if is_only_a_title or (is_chapter and title.category) else None
