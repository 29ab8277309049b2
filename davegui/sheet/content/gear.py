"""Describes a character's Trademark Items and other gear."""

from typing import NamedTuple

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.words import joined
from davegui.rules.building import equipment
from davegui.rules.character import figures, gear_in_use, qualities
from davegui.rules.character.character import Character
from davegui.rules.play.supplies import Supply, supply
from davegui.sheet.content.entries import EntryText, Remark, entry_text


class CarriedItem(NamedTuple):
    """The description of a piece of gear, with its quantity, its charges and whether it gets used up."""

    wording: EntryText
    quantity: int
    runs_out: bool
    item: Gear
    charges: Supply | None  # for gear that has charges and is not a weapon, whose attack shows them

    @property
    def counted(self) -> str:
        """Return the item's title, followed by its quantity if that is more than one."""
        return self.wording.title + (f" ×{self.quantity:,}" if self.quantity > 1 else "")


class TrademarkItem(NamedTuple):
    """The description of a Trademark Item, with its number of sockets and the Qualities in them."""

    wording: EntryText
    sockets: int
    qualities: tuple[EntryText, ...]
    base: str = ""  # what kind of item it is, if its owner has renamed it

    @property
    def title_with_kind(self) -> str:
        """The item's title, followed by what kind of item it is."""
        return f"{self.wording.title} ({self.base})" if self.base else self.wording.title


def base_if_renamed(item: Gear) -> str:
    """Return what kind of item this is if its owner has renamed it, and otherwise ""."""
    return item.base if item.base != item.name else ""


def _trademark_gear(character: Character) -> list[Gear]:
    return qualities.trademark_items(character) if character.rules.trademark_items else []


def _carried_item(character: Character, item: Gear) -> CarriedItem:
    facts = joined(
        ", ",
        base_if_renamed(item),
        equipment.summary(character.rules, item),
        _why_inactive(character, item) or gear_in_use.idle_reasons(character).get(item.item_id, ""),
    )
    runs_out = (item.quantity > 1 or item.use != "none") and not item.charges
    charges = supply(item, "charges") if item.charges and item.kind != "weapon" else None
    return CarriedItem(entry_text(item)._replace(facts=facts), item.quantity, runs_out, item, charges)


def _why_inactive(character: Character, item: Gear) -> str:
    """Return the reason why the item has no effect at the moment, or "" if it works."""
    if not item.quantity:
        return "none left"
    if not item.in_use:
        return "not attuned" if item.kind == "heirloom" else "stowed"
    if item.kind == "shield" and not figures.powers(character, "shield"):
        return "it blocks nothing without training"
    return ""


def gear_of(character: Character) -> tuple[CarriedItem, ...]:
    """Describe the gear that the character carries, apart from Trademark Items."""
    trademarks = set(_trademark_gear(character))
    return tuple(
        _carried_item(character, item) for item in character.build.gear if item.quantity and item not in trademarks
    )


def trademarks_of(character: Character) -> tuple[TrademarkItem, ...]:
    trademarks = _trademark_gear(character)
    flags = qualities.broken_rules(character) if trademarks else {}
    found = []
    for gear in trademarks:
        item = _carried_item(character, gear)
        held = [entry_text(quality) for quality in gear.qualities]
        for socket, quality in enumerate(held):
            if flag := flags.get((gear.item_id, socket)):
                held[socket] = quality._replace(asides=(Remark("Flagged", f"{flag}.", "bad"),))
        wording = item.wording._replace(title=item.counted, kind="Trademark Item")
        found.append(TrademarkItem(wording, qualities.socket_count(character), tuple(held), base_if_renamed(gear)))
    return tuple(found)
