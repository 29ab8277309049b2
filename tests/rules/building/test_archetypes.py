import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Needs
from davegui.rules.basics.entries import Concept
from davegui.rules.basics.values import Refused, append_at
from davegui.rules.building import archetypes, creation, sense
from davegui.rules.building.review import review
from davegui.rules.character import figures
from davegui.rules.character.traits import traits
from davegui.rules.setting.setting import find, offered
from davegui.storage.library import SHIPPED
from davegui.storage.reader import with_keys
from tests.builders import DEFAULT, shipped, star

EVERY = [(name, concept.name) for name in SHIPPED for concept in offered(shipped(name), "concepts").values()]


def taken(concept, setting=DEFAULT, /, **fields):
    c = with_keys(creation.new_character(setting), fields)
    return archetypes.take(c, setting, find(setting, "concepts", concept))


def notes(c):
    return [note.text for note in review(c)]


@pytest.mark.parametrize(("name", "concept"), EVERY)
def test_an_archetype_lacks_only_a_name_and_is_the_same_each_time(name, concept):
    setting = shipped(name)
    listed = find(setting, "concepts", concept)
    c = taken(concept, setting)
    assert (c.concept, notes(c)) == (concept, ["Choose a name."])
    assert c.build.stats[listed.stats[0]] == max(c.build.stats[stat] for stat in listed.stats)
    useful = {boon for boon in listed.boons if not sense.is_useless(c, find(setting, "boons", boon))}
    held = {boon.name for boon in traits(c).boons}
    assert listed.boons[0] in held
    assert len(useful - held) <= 1
    assert any(item.kind == "weapon" for item in c.build.gear)
    assert len({item.name for item in c.build.gear} & set(listed.gear)) >= 2
    assert figures.money(c) >= 0
    archetypes._built.cache_clear()
    assert taken(concept, setting) == c


@pytest.mark.parametrize("name", SHIPPED)
def test_the_rank_and_any_species_are_kept(name):
    setting = shipped(name)
    concepts = list(offered(setting, "concepts").values())
    for rank in ("star", "co-star", "extra"):
        for number, species in enumerate(offered(setting, "species").values()):
            blank = creation.choose_species(replace(creation.new_character(setting), rank=rank), setting, species)
            c = archetypes.take(replace(blank, name="Mara"), setting, concepts[-1 - number])
            assert (c.rank, c.build.species.name) == (rank, species.name)
            needed = sum(c.rules.cost(need.rating) for need in species.each(Needs))
            assert notes(c) == [] or needed > c.rules.of_rank(rank, "points")


def test_what_the_player_typed_is_kept():
    typed = {"name": "Mara", "player": "Jo", "concept": "Sad clown", "notes": "Owes Bo", "portrait": b"1", "id": "m"}
    c = taken("Restless Scholar", languages=("Mime",), **typed)
    assert {field: getattr(c, field) for field in typed} == typed
    assert (c.build.languages[0], notes(c)) == ("Mime", [])


def test_a_second_archetype_leaves_nothing_of_the_first():
    heir, cook = (find(DEFAULT, "concepts", name) for name in ("Haunted Heir", "Camp Cook"))
    c = archetypes.take(taken("Haunted Heir"), DEFAULT, cook)
    assert c == taken("Camp Cook")
    assert [archetypes.is_taken(c, DEFAULT, each) for each in (heir, cook)] == [False, True]
    assert not archetypes.is_taken(creation.drop(c, "boons", c.build.boons[0]), DEFAULT, cook)


def test_the_kit_has_no_weapon_that_the_concept_has_no_call_for():
    assert [item.name for item in taken("Restless Scholar").build.gear if item.kind == "weapon"] == ["Staff"]


@pytest.mark.parametrize("lists", [{}, {"boons": ("Gone", "Deadeye"), "edges": ("Gone",), "gear": ("Gone", "Maul")}])
def test_a_directors_sketchy_concept_is_filled_out(lists):
    c = taken("Sketch", append_at(DEFAULT, ("concepts",), Concept("Sketch", **lists)), name="Mara")
    assert notes(c) == []
    assert any(item.kind == "weapon" and (item.range == "ranged" or not lists) for item in c.build.gear)


def test_a_setting_with_too_little_says_so():
    with pytest.raises(Refused, match="too little"):
        taken("Camp Cook", replace(DEFAULT, boons=DEFAULT.boons[:2]))


def test_what_suits_a_concept_goes_by_its_words():
    fantasy = shipped("fantasy")
    c = star(concept="A knight, with the talking sword of an elf")
    assert archetypes.concept_words(c) == {"knight", "talking", "sword", "elf"}
    assert archetypes.suited(c, fantasy) == archetypes.suited(star(concept="Knight Errant"), fantasy)
    assert {"scrapper", "knighted", "sword"} <= archetypes.suited(c, fantasy)
    assert archetypes.suited(star(), fantasy) == set()


def test_picks_that_are_left_go_to_the_boons_of_the_likest_concept():
    lists = {"Mine": ("Scholar", "Sleuth"), "Far": ("Scholar", "Tracker"), "Near": ("Scholar", "Sleuth", "Iron Will")}
    concepts = tuple(Concept(name, stats=("smarts",), boons=boons) for name, boons in lists.items())
    c = taken("Mine", replace(DEFAULT, concepts=concepts))
    assert [boon.name for boon in c.build.boons[:4]] == ["Scholar", "Sleuth", "Iron Will", "Tracker"]
