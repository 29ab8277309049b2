"""Search finds what people mean, however they spell it."""

import pytest
from msgspec.structs import replace

from davegui.models.item_models.search import Searchable, catalogue, matching, search_text
from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import Boon, Gear
from davegui.storage.formats import load
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import shipped


def found(setting, category, query):
    return [entry.name for entry in Searchable(catalogue(setting, category)).matching(query)]


def among(entries, query):
    return [entry.name for entry in matching(((search_text(entry), entry) for entry in entries), query)]


@pytest.fixture
def accents(cases):
    return load(cases / "accents-setting.json")


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
@pytest.mark.parametrize(
    ("query", "boons", "gear"),
    [
        ("sword", {"Scrapper", "Duelist"}, {"Sword", "Rapier"}),
        ("medic", {"Doctor", "Hearth Healer"}, {"Medical kit", "Pick-me-up"}),
        ("shoot", {"Deadeye", "Trick Shot"}, set()),
    ],
)
def test_plain_words_find_fitting_boons_and_gear(name, query, boons, gear):
    setting = shipped(name)
    assert boons <= set(found(setting, "boons", query)[:6])
    assert gear <= set(found(setting, "gear", query))


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_shoot_finds_every_ranged_weapon_and_no_other_gear(name):
    shop = catalogue(shipped(name), "gear")
    assert (
        Searchable(shop).matching("shoot")
        == [item for item in shop if (item.kind, item.range) == ("weapon", "ranged")]
        != []
    )


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_heal_finds_doctor_near_the_top(name):
    assert "Doctor" in found(shipped(name), "boons", "heal")[:3]


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_shipped_entries_have_a_few_plain_tags_and_concepts_say_how_they_play(name):
    setting = shipped(name)
    for entry in (*setting.boons, *setting.edges, *setting.secrets, *setting.qualities, *setting.gear):
        assert 2 <= len(set(entry.tags)) == len(entry.tags) <= 6, entry.name
        assert all(tag.isalpha() and tag.islower() for tag in entry.tags), entry.name
    assert all(0 < len(concept.plays) <= 80 for concept in setting.concepts)


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("elan", "Élan"),
        ("ÉLAN", "Élan"),
        ("jager", "Jäger"),
        ("thieves' cant", "Thieves’ Cant"),
        ("thieves’ cant", "Thieves’ Cant"),
        ("cant thieves", "Thieves’ Cant"),
        (" cafe  regular ", "Cafe\u0301 Regular"),
    ],
)
def test_accents_and_apostrophes_are_ignored(accents, query, name):
    assert found(accents, "boons", query)[0] == name


def test_boons_of_a_stat_are_in_dictionary_order(accents):
    names = [boon.name for boon in catalogue(accents, "boons") if boon.stat == "presence"]
    wanted = ["Born Leader", "Cafe\u0301 Regular", "Cold Stare", "Élan", "Haggler", "Jäger", "Thieves’ Cant", "Zeal"]
    assert [name for name in names if name in wanted] == wanted


def test_a_name_comes_before_a_tag_a_tag_before_part_of_one_and_that_before_the_text():
    entries = [Boon("D", "Heals."), Boon("C", tags=("health",)), Boon("B", tags=("heal",)), Boon("Healer"), Boon("E")]
    assert among(entries, "heal") == ["Healer", "B", "C", "D"]
    assert among(entries, " ") == ["D", "C", "B", "Healer", "E"]
    assert among(entries, "heal dragon") == []


def test_a_directors_untagged_entries_are_found_by_what_they_do():
    sling = Gear("Thwacker", kind="weapon", range="ranged")
    entries = [sling, replace(sling, name="Stick", range="close"), Boon("Balm", effects=(Ability(restores=5),))]
    assert [among(entries, query) for query in ("shoot", "melee", "heal")] == [["Thwacker"], ["Stick"], ["Balm"]]
