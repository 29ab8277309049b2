"""A thing stays itself when it is renamed, moved or sent. One that has no id is matched by name."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Requires
from davegui.rules.basics.entries import Boon
from davegui.rules.building import advancement, creation, setting_updates
from davegui.rules.building.random_characters import random_character
from davegui.rules.building.review import review
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.directing import table_setting
from davegui.rules.setting import editing
from davegui.rules.setting.setting import strike
from davegui.storage.folders import ensure_folder
from davegui.storage.formats import decode, encode, load
from davegui.storage.installed_settings import InstalledSettings, settings_folder
from tests.builders import DEFAULT, problems, star


def sent(value):
    return decode(encode(value))


def typed(kind, **keys):
    return decode(json.dumps({"format": f"dave-{kind}", **keys}).encode())


@pytest.mark.parametrize("kind", ["character", "setting", "table"])
def test_a_file_with_no_id_gets_that_of_its_name_and_keeps_it(kind):
    first = typed(kind, name="Ada Quill")
    assert first.identity == typed(kind, name=" ada  QUILL", version=1).identity != typed(kind, name="Bo").identity
    assert sent(replace(first, name="Renamed")).identity == first.identity


@pytest.mark.parametrize("kind", ["character", "setting", "table"])
def test_a_version_1_file_is_saved_as_version_3_and_reopens_equal(cases, kind):
    opened = load(cases / f"v1-{kind}.json")
    assert (json.loads(encode(opened))["version"], sent(opened), bool(opened.id)) == (3, opened, True)


def test_a_seed_gives_the_same_id_and_another_seed_another():
    first, again, other = (random_character(DEFAULT, "star", Random(seed)).id for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("keys", [{}, {"id": "sky"}], ids=["version 1", "with an id"])
def test_a_renamed_setting_keeps_its_characters_and_tables(keys):
    sky = typed("setting", name="Sky", rules={"spark_pool": 6}, **keys)
    values = [creation.new_character(sky), table_setting.new_table(sky)]
    values += [] if keys else [typed("character", setting="sky"), typed("table", setting="sky")]
    (ensure_folder(settings_folder()) / "sky.json").write_bytes(encode(replace(sky, name="Clouds")))
    (settings_folder() / "new.json").write_bytes(encode(replace(sky, name="Sky", id="a newcomer")))
    assert {InstalledSettings().setting_of(sent(value)).name for value in values} == {"Clouds"}
    character = setting_updates.update_from_setting(values[0], InstalledSettings().setting_of(values[0]))
    assert character.setting == "Clouds"
    assert pending_updates(values[0], InstalledSettings().setting_of(character)) == ["The Setting is now “Clouds”"]


@pytest.fixture
def sky():
    return typed(
        "setting",
        name="Sky",
        boons=[{"name": "Cloud Reader", "stat": "smarts", "text": "Weather."}],
        edges=[{"name": "Winged", "drawback": "Moults."}],
    )


def renamed(setting, category, name):
    return sent(editing.rename_entry(setting, category, len(getattr(setting, category)) - 1, name))


@pytest.mark.parametrize("pick", ["boons", "edges"])
def test_a_renamed_entry_reaches_the_player_and_cannot_be_taken_again(sky, pick):
    old = getattr(sky, pick)[-1]
    mine = Boon("Mine", stat="vigor", effects=(Requires(old.name),))
    character = creation.take(creation.take(star(setting="Sky", rules=sky.rules), pick, old), "boons", mine)
    newer = renamed(renamed(sky, pick, "Halfway"), pick, "Sky Sight")
    entry = getattr(newer, pick)[-1]
    assert creation.why_not_take(character, pick)(entry) == "You already have it"
    assert not creation.can_take(character, pick)(entry)
    assert advancement.why_not_buy(character, advancement.entry_offer(character, entry)) == "You already have it"
    assert f"{old.name}: name is now “Sky Sight”" in pending_updates(character, newer)
    taken = setting_updates.update_from_setting(character, newer)
    assert (getattr(taken.build, pick)[0], problems(taken)) == (entry, [])
    assert taken.build.boons[-1].effects == (Requires("Sky Sight"),)
    assert (
        review(character, strike(newer, pick, "Sky Sight", True))[0].text == f"The Director has ruled out {old.name}."
    )


def test_a_renamed_default_creature_keeps_its_id_and_its_place_when_the_setting_is_saved(sky):
    setting = editing.rename_entry(sky, "creatures", 0, "Onlooker")
    assert sent(setting).creatures[0].identity == sky.creatures[0].identity
    assert sent(setting) == setting


def test_a_version_1_character_follows_a_rename_even_if_a_newcomer_takes_the_old_name(sky):
    character = typed(
        "character", version=1, setting="Sky", boons=[{"name": "Cloud Reader", "stat": "smarts", "text": "Weather."}]
    )
    newer = editing.add_entry(renamed(sky, "boons", "Sky Sight"), "boons", Boon("Cloud Reader", "Other.", id="new"))
    assert [boon.name for boon in setting_updates.update_from_setting(character, newer).build.boons] == ["Sky Sight"]


def test_an_entry_copied_by_hand_with_its_id_is_another_entry():
    setting = typed("setting", boons=[{"name": name, "id": "one", "stat": "vigor"} for name in ("First", "Second")])
    first, second = setting.boons[-2:]
    assert (first.id, first.is_same(second), sent(setting)) == ("one", False, setting)
