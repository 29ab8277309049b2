"""Finding and changing one of a character's items by its `item_id`, and giving items their ids.

An item's `id` says which entry of the Setting it is a copy of, so two swords share it. Its `item_id` says which of the
owner's items it is. Rolls, abilities, wishes and selections refer to an item by its `item_id`.
"""

from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.ids import id_from_bytes, id_from_name
from davegui.rules.basics.values import Address, Refused, append_at, name_key, put_at
from davegui.rules.character.build import Wish, with_build
from davegui.rules.character.character import Character


def find(character: Character, item_id: str | None) -> Gear | None:
    """Return the character's item with this id, or None if there is none."""
    return next((item for item in character.build.gear if item.item_id == item_id), None)


def get(character: Character, item_id: str) -> Gear:
    """Return the character's item with this id. Refuse if the item is gone."""
    item = find(character, item_id)
    if item is None:
        raise Refused(f"{character.title} no longer has that item.")
    return item


def address(character: Character, item_id: str | None) -> Address | None:
    """Return the path that leads to the item within the character, or None if the item is gone."""
    item = find(character, item_id)
    return None if item is None else ("build", "gear", character.build.gear.index(item))


def change(character: Character, item_id: str, **fields: Any) -> Character:
    """Return the character with these fields of the item replaced. Refuse if the item is gone."""
    item = get(character, item_id)
    return put_at(character, ("build", "gear", character.build.gear.index(item)), replace(item, **fields))


def remove(character: Character, item_id: str) -> Character:
    """Return the character without the item. Nothing changes if the item is already gone."""
    return with_build(character, gear=tuple(item for item in character.build.gear if item.item_id != item_id))


def append(character: Character, item: Gear) -> Character:
    """Add `item` to the end of the character's gear, with a new id.

    The id is a digest of the item and of its owner at this moment. The same edit therefore always gives the same id,
    while items that are added to two diverging copies of a character get different ids.
    """
    moment = (character.id, character.seat, character.build, character.play, character.journal.chapters[-1:], item)
    return append_at(character, ("build", "gear"), replace(item, item_id=id_from_bytes(msgpack.encode(moment))))


def with_item_ids(character: Character) -> Character:
    """Return a character from an old or typed file with an id for each item that has none, or repeats an earlier id.

    The ids come from the owner and the entry, so that a player's file and a Table's copy of it agree.
    """
    given = {item.item_id for item in character.build.gear}
    gear: dict[str, Gear] = {}
    for item in character.build.gear:
        item_id = item.item_id
        while not item_id or item_id in gear or (item_id != item.item_id and item_id in given):
            item_id = id_from_name(f"{item_id or character.identity} {item.identity}")
        gear[item_id] = replace(item, item_id=item_id)
    items = tuple(gear.values())
    return with_build(
        character, gear=items, wishes=tuple(_with_item_id(wish, items) for wish in character.build.wishes)
    )


def _with_item_id(wish: Wish, gear: tuple[Gear, ...]) -> Wish:
    """Return a wish that only names its item with the id of the item that has, or was sold under, that name."""
    if wish.item_id or not wish.quality:
        return wish
    named = [
        item for name in (wish.legend, wish.item) for item in gear if name and name_key(item.name) == name_key(name)
    ]
    renamed = [item for item in gear if name_key(item.base) == name_key(wish.item)]
    return replace(wish, item_id=next((item.item_id for item in (*named, *renamed)), ""))
