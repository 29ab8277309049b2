"""Full version 2 files, as davegui 1.1 wrote them. Every later release must open them whole."""

import json

import pytest

from davegui.storage import dice_migration, notes_migration, table_migration
from davegui.storage.formats import encode, load
from tests.storage.test_round_trip import assert_holds

KINDS = ("character", "setting", "table")


@pytest.mark.parametrize("kind", KINDS)
def test_it_opens_and_is_saved_with_nothing_dropped(cases, kind, monkeypatch):
    monkeypatch.setattr(table_migration, "with_waiting_hits_applied", lambda table: table)
    path = cases / f"v2-{kind}.json"
    written = json.loads(path.read_bytes())
    saved = json.loads(encode(load(path)))
    assert written["version"] == 2
    notes_migration.upgrade_keys(written)
    dice_migration.upgrade_keys(written)
    assert_holds(saved, written | {"version": saved["version"]})


def test_a_hit_that_was_waiting_is_applied_with_all_that_was_decided_about_it(cases):
    final, applied, *_ = load(cases / "v2-table.json").fight.blows
    assert (final.outcome, final.before) == ("3 damage: one Wound", None)
    assert (applied.taken, applied.declined) == (("negate",), ("guard",))
    assert (applied.dice.choosing, applied.dice.leech) == (True, True)
    assert applied.dealt > 0
    assert applied.before is not None
