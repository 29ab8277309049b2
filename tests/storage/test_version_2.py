"""Full version 2 files, as this release writes them. Every later release must open them whole."""

import json

import pytest
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from davegui.rules.basics.effects import BaseEffect
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.rule_numbers import Numbers
from davegui.storage.formats import encode, load
from tests.storage.test_round_trip import assert_holds

KINDS = ("character", "setting", "table")


@pytest.mark.parametrize("kind", KINDS)
def test_it_opens_and_is_saved_with_nothing_dropped(cases, kind):
    path = cases / f"v2-{kind}.json"
    written = json.loads(path.read_bytes())
    saved = json.loads(encode(load(path)))
    assert written["version"] == 2
    assert_holds(saved, written | {"version": saved["version"]})


def keys_in(value):
    """Each key, under the class that declares it, with whether it has something other than its default."""
    if isinstance(value, tuple):
        for each in value:
            yield from keys_in(each)
    elif isinstance(value, Struct) and not isinstance(value, Numbers):
        for field in fields(value):
            held = getattr(value, field.name)
            shared = (base for base in (Entry, BaseEffect) if isinstance(value, base))
            owner = next((base for base in shared if field.name in base.__struct_fields__), type(value))
            yield f"{owner.__name__}.{field.name}", field.default is NODEFAULT or held != field.default
            yield from keys_in(held)


def test_between_them_they_use_every_key(cases):
    keys = list(keys_in(tuple(load(cases / f"v2-{kind}.json") for kind in KINDS)))
    unused = {name for name, _ in keys} - {name for name, is_used in keys if is_used}
    assert unused == {"Setting.builds_on_default", "Character.returned_by"}  # each would make it another kind of file
