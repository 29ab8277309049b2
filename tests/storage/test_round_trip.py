"""Whatever the app can save, it opens again as the same value, and saves again as the same bytes."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics.values import MAX_NUMBER, Refused, put_at
from davegui.rules.building.review import review
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, roster
from davegui.rules.directing.table import Table, add_members, edit_members, made_consistent
from davegui.rules.setting import editing
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import CATEGORIES, WORD_LISTS, Setting, find_entry, merge_with_default, strike
from davegui.storage import dice_migration
from davegui.storage.formats import decode, encode, load
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings
from tests.builders import DEFAULT, acting, any_of, lived, problems, seeds, star, table_of

few = settings(max_examples=25, suppress_health_check=list(HealthCheck))


def assert_round_trip(value):
    data = encode(value)
    assert decode(data) == value
    assert encode(decode(data)) == data


def assert_holds(saved, typed):
    if isinstance(typed, dict):
        for name, value in typed.items():
            assert_holds(saved[name], value)
    elif isinstance(typed, list):
        for pair in zip(saved, typed, strict=True):
            assert_holds(*pair)
    else:
        assert saved == typed


@few
@given(any_of(Character))
def test_any_character_is_saved_and_can_be_checked(c):
    assert_round_trip(c)
    assert review(decode(encode(c))) == review(c)


@few
@given(any_of(Table))
def test_any_table(value):
    assert_round_trip(made_consistent(value))


@few
@given(any_of(Setting))
def test_any_setting(value):
    whole = merge_with_default(value, DEFAULT)
    assert_round_trip(whole)
    assert setting_problems(decode(encode(whole))) == setting_problems(whole)


@few
@given(seeds, st.booleans())
def test_a_character_after_any_edits_however_large_the_numbers(seed, permission):
    assert_round_trip(
        lived(star(permission=permission), DEFAULT, Random(seed), 50, (1, 24, MAX_NUMBER, 2 * MAX_NUMBER))
    )


@few
@given(seeds)
def test_a_table_after_any_edits(seed):
    rng, table = Random(seed), table_of()
    edits = [
        lambda seats: add_members(table, roster.copies(table, star(portrait=rng.choice([b"", b"a", b"b"])), 2)),
        lambda seats: roster.remove(table, seats[:1]),
        lambda seats: edit_members(
            table, seats, lambda character: lived(character, DEFAULT, rng, 3, (1, 24, MAX_NUMBER))
        ),
        lambda seats: fight.set_initiative(table, {seat: rng.randint(1, 9) for seat in seats}),
        lambda seats: fight.next_turn(table),
    ]
    for _ in range(25):
        with suppress(Refused):
            table = rng.choice(edits)([character.seat for character in table.cast if rng.random() < 0.5])
    assert_round_trip(table)


@few
@given(seeds)
def test_a_setting_after_any_edits(seed):
    rng, s = Random(seed), editing.new_setting(DEFAULT)
    for _ in range(25):
        category = rng.choice(list(CATEGORIES)[:4])
        entry, name = rng.choice(getattr(DEFAULT, category)), rng.choice(["Ox", "ox 2", "Scrapper", "Human"])
        edits = [
            editing.add_entry(s, category, entry),
            editing.add_entry(s, category, CATEGORIES[category](name)),
            strike(s, category, entry.name, rng.random() < 0.7),
            editing.build_on_default(s, DEFAULT, rng.random() < 0.7),
            replace(s, **{rng.choice(WORD_LISTS): rng.choice([(), (name,)])}),
            put_at(s, ("rules", "spark_pool"), rng.randint(4, 6)),
        ]
        if entries := getattr(s, category):
            index = rng.choice([len(entries) - 1, rng.randrange(len(entries))])
            edits.append(put_at(s, (category, index, "text"), rng.choice(["", "New"])))
            if not editing.is_inherited(s, DEFAULT, category, index):
                edits.append(editing.delete_entries(s, category, [index]))
                with suppress(Refused):
                    edits.append(editing.rename_entry(s, category, index, name))
        s = rng.choice(edits)
    assert_round_trip(s)


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_the_shipped_settings(name):
    assert_round_trip(InstalledSettings().get(name))
    assert setting_problems(InstalledSettings().get(name)) == []


@pytest.mark.parametrize("name", ["typed-by-hand", "table", "v1-character", "v1-setting", "v1-table"])
def test_a_file_opens_saves_and_reopens_with_nothing_dropped(cases, name):
    path = cases / f"{name}.json"
    assert_round_trip(load(path))
    original = json.loads(path.read_bytes()) | {"version": 3}
    dice_migration.upgrade_keys(original)
    assert_holds(json.loads(encode(load(path))), original)


def test_the_version_1_files_still_mean_what_they_did(cases):
    character, setting, friday = (load(cases / f"v1-{kind}.json") for kind in ("character", "setting", "table"))
    assert (character.name, problems(character), character.rules.spark_pool) == ("Żaneta Voss", [], 6)
    assert character.portrait.startswith(b"\x89PNG")
    assert (find_entry(setting, "boons", "Bruiser"), setting.boons[-1].name) == (None, "Cloud Reader")
    assert (friday.cast[0].build.purchases, acting(friday).name) == (character.build.purchases, "Deckhand 1")


def test_a_setting_that_builds_on_the_default_writes_only_its_differences():
    saved = json.loads(encode(put_at(editing.new_setting(DEFAULT), ("rules", "spark_pool"), 6)))
    assert saved["rules"] == {"spark_pool": 6}
    assert not saved.keys() & {*CATEGORIES, *WORD_LISTS}


def test_a_table_holds_each_portrait_and_its_rules_once():
    data = encode(table_of(*[star(portrait=b"portrait!")] * 3))
    assert (data.count(b"cG9ydHJhaXQh"), data.count(b'"spark_pool"')) == (1, 1)
