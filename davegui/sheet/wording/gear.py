"""What a character carries: Trademark Items, and the rest."""

from typing import NamedTuple

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.words import joined
from davegui.rules.building import equipment
from davegui.rules.character import figures, kit, qualities
from davegui.rules.character.character import Character
from davegui.sheet.wording.entries import Aside, Wording, worded


class Carried(NamedTuple):
    wording: Wording
    quantity: int
    runs_out: bool

    @property
    def counted(self) -> str:
        return self.wording.title + (f" ×{self.quantity:,}" if self.quantity > 1 else "")


class Trademark(NamedTuple):
    wording: Wording
    sockets: int
    qualities: tuple[Wording, ...]


def _carded(character: Character) -> list[int]:
    return qualities.trademarks(character) if character.rules.trademark_items else []


def _carried(character: Character, index: int) -> Carried:
    item = character.build.gear[index]
    base = item.base if item.base != item.name else ""
    facts = joined(
        ", ",
        base,
        equipment.summary(character.rules, item),
        _hindrance(character, item) or kit.idle(character).get(index, ""),
    )
    return Carried(worded(item)._replace(facts=facts), item.quantity, item.quantity > 1 or item.use != "none")


def _hindrance(character: Character, item: Gear) -> str:
    """Why the thing does nothing just now, or ""."""
    if not item.quantity:
        return "none left"
    if not item.in_use:
        return "not attuned" if item.kind == "heirloom" else "stowed"
    if item.kind == "shield" and not figures.powers(character, "shield"):
        return "no defence without training"
    return ""


def gear_of(character: Character) -> tuple[Carried, ...]:
    carded = set(_carded(character))
    return tuple(
        _carried(character, index)
        for index, item in enumerate(character.build.gear)
        if item.quantity and index not in carded
    )


def trademarks_of(character: Character) -> tuple[Trademark, ...]:
    carded = _carded(character)
    flags = qualities.flags(character) if carded else {}
    found = []
    for index in carded:
        item = _carried(character, index)
        held = [worded(quality) for quality in character.build.gear[index].qualities]
        for socket, quality in enumerate(held):
            if flag := flags.get((index, socket)):
                held[socket] = quality._replace(asides=(Aside("Flagged", f"{flag}.", "bad"),))
        wording = item.wording._replace(title=item.counted, kind="Trademark Item")
        found.append(Trademark(wording, qualities.sockets(character), tuple(held)))
    return tuple(found)
