"""The content, search and grouping of the cards on the start page."""

import os
from datetime import date
from functools import lru_cache

from davegui.models.item_models.cards import CardContent, CardText
from davegui.models.item_models.search import matching
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import dictionary_order, joined, search_form
from davegui.storage.library import LibraryCard, thumbnail_folder

Group = tuple[str, list[LibraryCard]]
PROBLEM_WORDS = {"missing": "Its file is missing", "unreadable": "Its file cannot be read"}


def _last_played_text(card: LibraryCard) -> str:
    """Return when a card's file was last played, in words."""
    if not card.played:
        return "Sample"
    day = date.fromtimestamp(card.played)
    days = (date.today() - day).days
    if days < 2:
        return "Played yesterday" if days == 1 else "Played today"
    return f"Played {days} days ago" if days < 30 else f"Played {day.isoformat()}"


def library_card(card: LibraryCard, tone: str) -> CardContent:
    """Return what the start page shows for a character or Table, whose Setting has the colour `tone`."""
    about = CardText(card.concept, "text"), CardText(joined(" · ", card.setting, card.size))
    if card.trouble:
        return CardContent(card.name, (*about, CardText(PROBLEM_WORDS[card.trouble], "bad")), card.art, "setting_slate")
    photo = os.fspath(thumbnail_folder() / card.portrait) if card.portrait else ""
    passages = *about, CardText(_last_played_text(card))
    return CardContent(card.name, passages, card.art, tone, photo=photo, framing=card.framing)


@lru_cache(maxsize=8192)
def _search_text(card: LibraryCard) -> str:
    """Return the text in which a search looks for a card."""
    stem = os.fsdecode(os.path.splitext(os.path.basename(card.file))[0])  # noqa: PTH119, PTH122
    return search_form(f"{card.name} {card.concept} {card.setting} {card.kind} {stem}")


def grouped_cards(cards: list[LibraryCard], query: str, by_setting: bool) -> list[Group]:
    """Return the cards that match the query, most recently played first, in one group or grouped by Setting."""
    found = sorted(cards, key=lambda card: -card.played)
    if query.strip():
        found = matching([(_search_text(card), card) for card in found], query)
    if not by_setting:
        return [("", found)]
    groups: dict[str, Group] = {}
    for card in found:
        heading = card.setting.strip() or "No Setting"
        _, cards_in_group = groups.setdefault(name_key(card.setting), (heading, []))
        cards_in_group.append(card)
    return sorted(groups.values(), key=lambda group: dictionary_order(group[0]))
