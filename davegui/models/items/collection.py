"""The start page's cards."""

import os
from datetime import date
from functools import lru_cache

from davegui.models.items.cards import Face, Passage
from davegui.models.items.search import matching
from davegui.rules.basics.spelling import dictionary_order, folded
from davegui.rules.basics.values import key
from davegui.rules.basics.words import joined
from davegui.storage.collection import Card, thumbnails

Group = tuple[str, list[Card]]
TROUBLE_WORDS = {"missing": "Its file is missing", "unreadable": "Its file cannot be read"}


def _played(card: Card) -> str:
    if not card.played:
        return "Sample"
    day = date.fromtimestamp(card.played)
    days = (date.today() - day).days
    if days < 2:
        return "Played yesterday" if days == 1 else "Played today"
    return f"Played {days} days ago" if days < 30 else f"Played {day.isoformat()}"


def card_face(card: Card) -> Face:
    last = Passage(TROUBLE_WORDS[card.trouble], "bad") if card.trouble else Passage(_played(card))
    return Face(
        card.name,
        (Passage(card.concept, "text"), Passage(joined(" · ", card.setting, card.size)), last),
        emblem="triangle-alert" if card.trouble else card.best or "users",
        tone="bad" if card.trouble else card.best or "accent",
        picture=os.fspath(thumbnails() / card.portrait) if card.portrait and not card.trouble else "",
    )


@lru_cache(maxsize=8192)
def _searched(card: Card) -> str:
    stem = os.fsdecode(os.path.splitext(os.path.basename(card.file))[0])  # noqa: PTH119, PTH122
    return folded(f"{card.name} {card.concept} {card.setting} {card.kind} {stem}")


def grouped(cards: list[Card], query: str, by_setting: bool) -> list[Group]:
    """The last played first."""
    found = sorted(cards, key=lambda card: -card.played)
    if query.strip():
        found = matching([(_searched(card), card) for card in found], query)
    if not by_setting:
        return [("", found)]
    groups: dict[str, Group] = {}
    for card in found:
        groups.setdefault(key(card.setting), (card.setting.strip() or "No Setting", []))[1].append(card)
    return sorted(groups.values(), key=lambda group: dictionary_order(group[0]))
