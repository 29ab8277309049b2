import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Needs
from davegui.rules.basics.entries import Concept
from davegui.rules.basics.values import Refused, append_at
from davegui.rules.building import archetypes, creation, suitability
from davegui.rules.building.review import review
from davegui.rules.character import figures
from davegui.rules.character.traits import traits
from davegui.rules.setting.setting import find_entry, offered_entries
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from davegui.storage.json_to_values import with_keys
from tests.builders import DEFAULT, shipped, star

EVERY = [
    (name, concept.name) for name in SHIPPED_SETTINGS for concept in offered_entries(shipped(name), "concepts").values()
]


def taken(concept, setting=DEFAULT, /, **fields):
    character = with_keys(creation.new_character(setting), fields)
    return archetypes.take(character, setting, find_entry(setting, "concepts", concept))


def notes(character):
    return [note.text for note in review(character)]


@pytest.mark.parametrize(("name", "concept"), EVERY)
def test_an_archetype_lacks_only_a_name_and_is_the_same_each_time(name, concept):
    setting = shipped(name)
    listed = find_entry(setting, "concepts", concept)
    character = taken(concept, setting)
    assert (character.concept, notes(character)) == (concept, ["Choose a name."])
    assert character.build.stats[listed.stats[0]] == max(character.build.stats[stat] for stat in listed.stats)
    useful = {
        boon for boon in listed.boons if not suitability.is_useless(character, find_entry(setting, "boons", boon))
    }
    held = {boon.name for boon in traits(character).boons}
    assert listed.boons[0] in held
    assert len(useful - held) <= 1
    assert any(item.kind == "weapon" for item in character.build.gear)
    assert len({item.name for item in character.build.gear} & set(listed.gear)) >= 2
    assert figures.money(character) >= 0
    archetypes._built.cache_clear()
    assert taken(concept, setting) == character


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_the_rank_and_any_species_are_kept(name):
    setting = shipped(name)
    concepts = list(offered_entries(setting, "concepts").values())
    for rank in ("star", "co-star", "extra"):
        for number, species in enumerate(offered_entries(setting, "species").values()):
            blank = creation.choose_species(replace(creation.new_character(setting), rank=rank), setting, species)
            character = archetypes.take(replace(blank, name="Mara"), setting, concepts[-1 - number])
            assert (character.rank, character.build.species.name) == (rank, species.name)
            needed = sum(character.rules.stat_cost(need.rating) for need in species.effects_of(Needs))
            assert notes(character) == [] or needed > character.rules.of_rank(rank, "points")


def test_what_the_player_typed_is_kept():
    typed = {"name": "Mara", "player": "Jo", "concept": "Sad clown", "notes": "Owes Bo", "portrait": b"1", "id": "m"}
    character = taken("Restless Scholar", languages=("Mime",), **typed)
    assert {field: getattr(character, field) for field in typed} == typed
    assert (character.build.languages[0], notes(character)) == ("Mime", [])


def test_a_second_archetype_leaves_nothing_of_the_first():
    heir, cook = (find_entry(DEFAULT, "concepts", name) for name in ("Haunted Heir", "Camp Cook"))
    character = archetypes.take(taken("Haunted Heir"), DEFAULT, cook)
    assert character == taken("Camp Cook")
    assert [archetypes.is_taken(character, DEFAULT, each) for each in (heir, cook)] == [False, True]
    assert not archetypes.is_taken(creation.drop(character, "boons", character.build.boons[0]), DEFAULT, cook)


def test_the_kit_has_no_weapon_that_the_concept_has_no_call_for():
    assert [item.name for item in taken("Restless Scholar").build.gear if item.kind == "weapon"] == ["Staff"]


@pytest.mark.parametrize("lists", [{}, {"boons": ("Gone", "Deadeye"), "edges": ("Gone",), "gear": ("Gone", "Maul")}])
def test_a_directors_sketchy_concept_is_filled_out(lists):
    character = taken("Sketch", append_at(DEFAULT, ("concepts",), Concept("Sketch", **lists)), name="Mara")
    assert notes(character) == []
    assert any(item.kind == "weapon" and (item.range == "ranged" or not lists) for item in character.build.gear)


def test_a_setting_with_too_little_says_so():
    with pytest.raises(Refused, match="too little"):
        taken("Camp Cook", replace(DEFAULT, boons=DEFAULT.boons[:2]))


def test_what_suits_a_concept_goes_by_its_words():
    fantasy = shipped("fantasy")
    character = star(concept="A knight, with the talking sword of an elf")
    assert archetypes.concept_words(character) == {"knight", "talking", "sword", "elf"}
    assert archetypes.suited(character, fantasy) == archetypes.suited(star(concept="Knight Errant"), fantasy)
    assert {"scrapper", "knighted", "sword"} <= archetypes.suited(character, fantasy)
    assert archetypes.suited(star(), fantasy) == set()


def test_picks_that_are_left_go_to_the_boons_of_the_likest_concept():
    lists = {"Mine": ("Scholar", "Sleuth"), "Far": ("Scholar", "Tracker"), "Near": ("Scholar", "Sleuth", "Iron Will")}
    concepts = tuple(Concept(name, stats=("smarts",), boons=boons) for name, boons in lists.items())
    character = taken("Mine", replace(DEFAULT, concepts=concepts))
    assert [boon.name for boon in character.build.boons[:4]] == ["Scholar", "Sleuth", "Iron Will", "Tracker"]
