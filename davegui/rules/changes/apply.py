"""Applies a change to a character, which need not be the version that the change was found in."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.change import Change, ChangeKind, ChangePath
from davegui.rules.basics.values import MAX_NUMBER, Address, append_at, clamp, get_at, put_at, remove_at
from davegui.rules.building.creation import switch_rule
from davegui.rules.changes.compare import by_key, note_lines
from davegui.rules.character.build import Award, Payment
from davegui.rules.character.character import Character


def locate(character: Character, path: ChangePath) -> Address | None:
    """Return the address of what a change's path names in this character, or None if the character lacks it."""
    address: Address = ()
    for step in path:
        holder = get_at(character, address)
        if isinstance(holder, tuple) and step in (keys := list(by_key(holder))):
            address = (*address, keys.index(step))
        elif step in getattr(holder, "__struct_fields__", ()):
            address = (*address, step)
        else:
            return None
    return address


def reversed_change(change: Change) -> Change:
    """Return the change that takes this one back."""
    opposites: dict[ChangeKind, ChangeKind] = {"add": "remove", "remove": "add"}
    return replace(change, kind=opposites.get(change.kind, change.kind), before=change.after, after=change.before)


def apply_change(character: Character, change: Change) -> Character:
    """Return the character with the change made. A change to something that is no longer there does nothing."""
    is_of_item = change.kind in ("add", "remove")
    address = locate(character, change.path[:-1] if is_of_item else change.path)
    if address is None:
        return character
    held = get_at(character, address)
    if is_of_item and isinstance(held, str):
        return put_at(character, address, _edited_notes(held, change))
    if is_of_item:
        return (_add_item if change.kind == "add" else _remove_item)(character, address, change)
    if change.kind == "count":
        return put_at(character, address, clamp(held + change.amount, -MAX_NUMBER if "money_change" in address else 0))
    if address[-1] == "play":
        return put_at(character, address, replace(change.after, hours=held.hours))
    if address[0] == "rules":
        companions = tuple(switch_rule(each, change.path[1], change.after) for each in character.companions)
        return switch_rule(replace(character, companions=companions), change.path[1], change.after)
    return put_at(character, address, change.after)


def _edited_notes(notes: str, change: Change) -> str:
    """Return the Notes with one line added at the end, or removed."""
    if change.kind == "add":
        is_there = change.path[-1] in by_key(note_lines(notes))
        return notes if is_there else f"{notes.rstrip()}\n{change.after}".lstrip("\n")
    lines = notes.splitlines()
    if change.before not in lines:
        return notes
    lines.remove(change.before)
    return "\n".join(lines)


def _with_money_of(character: Character, ledger: Address, line: Any, sign: int) -> Character:
    """Keep the total of the money in step with a line that joins or leaves its ledger."""
    if not isinstance(line, Payment):
        return character
    total = (*ledger[:-1], "money_change")
    return put_at(character, total, clamp(get_at(character, total) + sign * line.amount, -MAX_NUMBER))


def _add_item(character: Character, address: Address, change: Change) -> Character:
    """Add an item to a list, unless it is there already. XP and money are amounts, so they are always added."""
    item = change.after
    if isinstance(item, Award | Payment):
        item = replace(item, from_change=change.id) if change.table else item
    elif change.path[-1] in by_key(get_at(character, address)):
        return character
    if isinstance(item, Character):
        item = replace(item, rules=character.rules, own_rules=character.own_rules)
    return _with_money_of(append_at(character, address, item), address, item, 1)


def _remove_item(character: Character, address: Address, change: Change) -> Character:
    """Remove an item from a list. A line of XP or money must match exactly, so a similar line of the player's stays."""
    items = get_at(character, address)
    if isinstance(change.before, Award | Payment):
        found = [index for index, item in enumerate(items) if item == change.before]
    else:
        found = [index for index, key in enumerate(by_key(items)) if key == change.path[-1]]
    if not found:
        return character
    return _with_money_of(remove_at(character, address, found[-1]), address, change.before, -1)
