"""Compares two versions of a character, a Setting or a Table, and lists the changes from one to the other."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.change import Change, ChangePath
from davegui.rules.basics.entries import Entry, Gear, Quality
from davegui.rules.basics.ids import id_from_bytes, id_from_name
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import Stats
from davegui.rules.basics.values import MAX_NUMBER, Value, clamp
from davegui.rules.building.advancement import describe
from davegui.rules.changes import wording
from davegui.rules.character.build import Award, Build, Payment, Purchase
from davegui.rules.character.character import Character, PlayState

# Fields that say which copy a value is and where it has been, and not what it is like.
NEVER_COMPARED = ("id", "seat", "journal", "exchange", "returned_by", "own_rules", "held_files", "copy_of")
# Fields that are amounts. If both sides change such a field, both changes count.
COUNTED_FIELDS = ("quantity", "money_change", "charges_used", "shots_used")
# Fields that change along with another field, and that would mean nothing to a reader on a line of their own.
_BOOKKEEPING = ("source", "tags", "base", "altered", "setting_id", "directors_only", "item_id")

LedgerItem = Award | Purchase | Payment


def changes_between(old: Value, new: Value) -> list[Change]:
    """Return the changes that turn `old` into `new`. The order of a list's items is not compared."""
    return list(_field_changes(old, new, (), wording.Subject(old, new)))


def is_shown(change: Change) -> bool:
    """Return whether the change deserves a line of its own. The others are applied without being listed."""
    is_art_of_entry = change.path[-1] == "art" and len(change.path) > 1
    return change.kind != "set" or not (is_art_of_entry or change.path[-1] in _BOOKKEEPING)


def change_lines(old: Value, new: Value) -> list[str]:
    """Return a line of text for each change from `old` to `new` that a reader would notice."""
    return [change.text for change in changes_between(old, new) if is_shown(change)]


def _item_key(item: object) -> str:
    """Return what makes an item of a list the same item in two versions."""
    match item:
        case Gear(item_id=item_id) if item_id:
            return item_id
        case Quality():
            return item.identity + item.choice
        case Entry() | Character():
            return item.identity
        case Award():
            return id_from_name(f"{item.xp} {item.session} {item.date} {item.note}")
        case Payment():
            return id_from_name(f"{item.amount} {item.reason}")
        case Purchase():
            return item.entry.identity if item.entry else id_from_name(describe(item) or item.note)
    return id_from_bytes(str(item).encode(errors="replace"))


def by_key(items: Iterable[Any]) -> dict[str, Any]:
    """Return a list's items by the keys that paths use for them. A repeated item gets a number after its key."""
    copies: Counter[str] = Counter()
    found = {}
    for item in items:
        key = _item_key(item)
        copies[key] += 1
        found[key if copies[key] == 1 else f"{key} {copies[key]}"] = item
    return found


def note_lines(notes: str) -> list[str]:
    return [line for line in notes.splitlines() if line.strip()]


def trackers_of(character: Character) -> PlayState:
    """Return the character's state in play without the game clock, which each file keeps for itself."""
    return replace(character.play, hours=0)


def _unlisted_money(build: Build) -> int:
    """Return the money that no line of the ledger explains, such as all the money of a file from before version 3."""
    return clamp(build.money_change - sum(payment.amount for payment in build.payments), -MAX_NUMBER)


def _field_changes(old: Any, new: Any, path: ChangePath, subject: wording.Subject) -> Iterator[Change]:
    """Yield the changes between two values of one class, field by field."""
    for field in old.__struct_fields__:
        before, after, place = getattr(old, field), getattr(new, field), (*path, field)
        if field == "money_change":
            before, after = _unlisted_money(old), _unlisted_money(new)
        elif field == "play" and before is not after:
            before, after = trackers_of(old), trackers_of(new)
        # A companion or a Table's member has the rule numbers of the file that it is in.
        if before is after or field in NEVER_COMPARED or (field == "rules" and path) or before == after:
            continue
        if field in COUNTED_FIELDS:
            yield subject.worded(Change("", place, "count", before, after))
        elif field == "notes" and isinstance(old, Character):
            yield from _list_changes(note_lines(before), note_lines(after), place, subject)
        elif field == "languages" or _is_list_of_items(before or after):
            yield from _list_changes(before, after, place, subject)
        elif isinstance(before, Build | Stats | Numbers):
            yield from _field_changes(before, after, place, subject)
        elif isinstance(before, Entry) and after and before.is_same(after):
            yield from _field_changes(before, after, place, subject.inside(before, after))
        else:
            yield subject.worded(Change("", place, "set", before, after))


def _is_list_of_items(value: object) -> bool:
    return isinstance(value, tuple) and isinstance(value[0], Entry | Character | LedgerItem)


def _list_changes(old: Iterable[Any], new: Iterable[Any], path: ChangePath, subject: wording.Subject) -> list[Change]:
    """Return the removals, then the changes inside the items that both lists have, and then the additions."""
    before, unpaired = by_key(old), by_key(new)
    pairs = {key: unpaired.pop(key) for key in before if key in unpaired}
    # An entry that was typed by hand has another id than the app gave it, so the rest are paired by name.
    by_name = {item.title: key for key, item in unpaired.items() if isinstance(item, Entry) and _has_no_item_id(item)}
    removed: list[Change] = []
    edited: list[Change] = []
    for key, item in before.items():
        if key not in pairs and isinstance(item, Entry) and item.title in by_name:
            pairs[key] = unpaired.pop(by_name.pop(item.title))
        if key not in pairs:
            removed.append(subject.worded(Change("", (*path, key), "remove", before=item)))
        elif isinstance(item, Entry | Character | Purchase) and item != pairs[key]:
            edited += _field_changes(item, pairs[key], (*path, key), subject.inside(item, pairs[key]))
    added = [subject.worded(Change("", (*path, key), "add", after=item)) for key, item in unpaired.items()]
    return [*reversed(removed), *edited, *added]


def _has_no_item_id(entry: Entry) -> bool:
    return not (isinstance(entry, Gear) and entry.item_id)
