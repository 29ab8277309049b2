"""Full version 2 files, as davegui 1.1 wrote them. Every later release must open them whole."""

import json

import pytest

from davegui.storage import dice_migration, notes_migration
from davegui.storage.formats import encode, load
from tests.storage.test_round_trip import assert_holds

KINDS = ("character", "setting", "table")


@pytest.mark.parametrize("kind", KINDS)
def test_it_opens_and_is_saved_with_nothing_dropped(cases, kind):
    path = cases / f"v2-{kind}.json"
    written = json.loads(path.read_bytes())
    saved = json.loads(encode(load(path)))
    assert written["version"] == 2
    notes_migration.upgrade_keys(written)
    dice_migration.upgrade_keys(written)
    assert_holds(saved, written | {"version": saved["version"]})
