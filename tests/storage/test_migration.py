"""A version 1 file means what it meant."""

import json

import pytest

from davegui.rules.building import setting_updates
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.play import clock, combat
from davegui.storage.errors import InvalidContent
from davegui.storage.formats import decode, encode, load
from tests.builders import DEFAULT


def read(kind="character", **keys):
    return decode(json.dumps({"format": f"dave-{kind}", "name": "Old", **keys}).encode())


def newer(rules):
    return rules.damage_per_wound, rules.repeat_hours


@pytest.mark.parametrize("kind", ["character", "setting", "table"])
@pytest.mark.parametrize("version", [{}, {"version": 1}])
def test_stated_numbers_keep_their_meaning_and_the_others_follow_the_default(kind, version):
    stated = [
        {"Wounds Per Hit": 2},
        {"exposure_repeats": True},
        {"wounds_per_hit": None},
        {"wounds_per_hit": 1, "damage_per_wound": 5},
    ]
    values = [read(kind, **version, rules=rules) for rules in stated]
    assert [newer(value.rules) for value in values] == [(0, 12), (10, 0), (10, 12), (5, 12)]
    assert [decode(encode(value)) for value in values] == values


def test_a_version_2_file_is_left_alone():
    assert newer(read(version=2, rules={"wounds_per_hit": 2, "exposure_repeats": True}).rules) == (10, 12)


def test_a_members_own_copy_of_the_rules_still_agrees_with_its_tables():
    rules = {"wounds_per_hit": 1}
    assert newer(read("table", rules=rules, cast=[{"name": "A", "rules": rules}]).cast[0].rules) == (0, 12)


@pytest.mark.parametrize("keys", [{"rules": 3}, {"rules": ["wounds_per_hit"]}, {"cast": 3}, {"cast": [3]}])
def test_what_is_misshapen_is_still_named_by_the_reader(keys):
    with pytest.raises(InvalidContent, match="expected"):
        read("table", **keys)


def test_a_saved_character_keeps_flat_wounds_and_is_offered_the_new_numbers(cases):
    character = load(cases / "v1-character.json")
    assert combat.wounds_from(character.rules, 35, 0) == 1
    assert combat.wounds_from(setting_updates.update_from_setting(character, DEFAULT).rules, 35, 0) == 4
    assert any(text.startswith("Damage for each Wound") for text in pending_updates(character, DEFAULT))


@pytest.mark.parametrize(
    ("repeats", "exposed", "hours"), [(True, 5, 1), (True, 6, 5), (True, 14, 2), (False, 14, None)]
)
def test_exposure_goes_on_from_the_tests_already_made(repeats, exposed, hours):
    member = {"name": "A", "stats": {"vigor": 2}, "play": {"hours_exposed": exposed}}
    rules = {"contamination": True, "exposure_repeats": repeats}
    for character in (read(**member, rules=rules), read("table", rules=rules, cast=[member]).cast[0]):
        assert clock.hours_to_test(character) == hours
