"""Reads the changes that a Table and a returned copy hold. A change's path decides what type its values must have."""

from collections.abc import Callable
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin

from msgspec import Struct

from davegui.rules.basics.change import Change
from davegui.rules.basics.values import Amount
from davegui.rules.changes.compare import COUNTED_FIELDS, NEVER_COMPARED
from davegui.rules.character.character import Character
from davegui.storage.errors import InvalidContent
from davegui.storage.json_to_values import Defaults, Reader, field_types, fields_reader, leave_unread, reader_for

_read_fields = fields_reader(field_types(Change), before=leave_unread, after=leave_unread)
_types_of = cache(field_types)  # a long list of changes asks about the same few classes


def _value_type(change: Change) -> Any:
    """Return the type of the change's values. Refuse a change that no comparison of two characters could give."""
    kind: Any = Character
    is_item = False
    for depth, step in enumerate(change.path):
        if NoneType in get_args(kind):
            kind = get_args(kind)[0]
        is_item = get_origin(kind) is tuple or (kind is str and change.path[depth - 1] == "notes")
        is_field = isinstance(kind, type) and issubclass(kind, Struct) and step in _types_of(kind)
        if is_item:
            kind = (get_args(kind) or (str,))[0]
        elif is_field and step not in NEVER_COMPARED and not (depth and step in ("companions", "rules")):
            kind = _types_of(kind)[step]
        else:
            raise InvalidContent(f"a change cannot be made to {'/'.join(change.path)[:80]}")
    is_whole = not change.path or change.path[-1] in ("build", "rules", "companions", "stats")
    is_count = not is_whole and change.path[-1] in COUNTED_FIELDS
    if is_whole or is_item != (change.kind in ("add", "remove")) or is_count != (change.kind == "count"):
        raise InvalidContent(f'a change of the kind "{change.kind}" does not fit its path')
    return Amount if is_count else kind


def change_reader(read_companion: Callable[[Any, Defaults], Character]) -> Reader:
    """Return a reader for one change."""

    def read(raw: Any, base: Any) -> Change:
        fields = _read_fields(raw, base)
        change = Change(**fields)
        kind = _value_type(change)
        read_value = read_companion if kind is Character else reader_for(kind)
        unused = {"add": "before", "remove": "after"}.get(change.kind)
        for side in ("before", "after"):
            fields[side] = None if side == unused else read_value(fields.get(side), base)
        return Change(**fields)

    return read
