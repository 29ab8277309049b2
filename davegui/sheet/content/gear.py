"""What a character carries: Trademark Items, and the rest."""

from typing import NamedTuple

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.words import joined
from davegui.rules.building import equipment
from davegui.rules.character import figures, gear_in_use, qualities
from davegui.rules.character.character import Character
from davegui.sheet.content.entries import EntryText, Remark, entry_text


class CarriedItem(NamedTuple):
    wording: EntryText
    quantity: int
    runs_out: bool

    @property
    def counted(self) -> str:
        return self.wording.title + (f" ×{self.quantity:,}" if self.quantity > 1 else "")


class TrademarkItem(NamedTuple):
    wording: EntryText
    sockets: int
    qualities: tuple[EntryText, ...]


def _carded(character: Character) -> list[Gear]:
    return qualities.trademark_items(character) if character.rules.trademark_items else []


def _carried(character: Character, item: Gear) -> CarriedItem:
    base = item.base if item.base != item.name else ""
    facts = joined(
        ", ",
        base,
        equipment.summary(character.rules, item),
        _hindrance(character, item) or gear_in_use.idle_reasons(character).get(item.item_id, ""),
    )
    return CarriedItem(entry_text(item)._replace(facts=facts), item.quantity, item.quantity > 1 or item.use != "none")


def _hindrance(character: Character, item: Gear) -> str:
    """Why the thing does nothing just now, or ""."""
    if not item.quantity:
        return "none left"
    if not item.in_use:
        return "not attuned" if item.kind == "heirloom" else "stowed"
    if item.kind == "shield" and not figures.powers(character, "shield"):
        return "no defence without training"
    return ""


def gear_of(character: Character) -> tuple[CarriedItem, ...]:
    carded = set(_carded(character))
    return tuple(_carried(character, item) for item in character.build.gear if item.quantity and item not in carded)


def trademarks_of(character: Character) -> tuple[TrademarkItem, ...]:
    carded = _carded(character)
    flags = qualities.broken_rules(character) if carded else {}
    found = []
    for gear in carded:
        item = _carried(character, gear)
        held = [entry_text(quality) for quality in gear.qualities]
        for socket, quality in enumerate(held):
            if flag := flags.get((gear.item_id, socket)):
                held[socket] = quality._replace(asides=(Remark("Flagged", f"{flag}.", "bad"),))
        wording = item.wording._replace(title=item.counted, kind="Trademark Item")
        found.append(TrademarkItem(wording, qualities.socket_count(character), tuple(held)))
    return tuple(found)
