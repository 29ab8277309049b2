from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Needs
from davegui.rules.basics.entries import Concept
from davegui.rules.basics.values import Refused, append_at
from davegui.rules.building import archetypes, creation, equipment
from davegui.rules.building.review import review
from davegui.rules.character import figures, gear_in_use
from davegui.rules.setting.editing import rename_entry
from davegui.rules.setting.setting import find_entry, offered_entries, strike
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from davegui.storage.json_to_values import with_keys
from tests import balance
from tests.builders import DEFAULT, attack, shipped, star


@cache
def revealed(name):
    """Return the shipped Setting, with the archetypes that it keeps in reserve on offer too."""
    setting = shipped(name)
    return replace(setting, concepts=tuple(replace(each, directors_only=False) for each in setting.concepts))


EVERY = [
    (name, each.name) for name in SHIPPED_SETTINGS for each in offered_entries(revealed(name), "concepts").values()
]


def taken(concept, setting=DEFAULT, /, **fields):
    character = with_keys(creation.new_character(setting), fields)
    return archetypes.take(character, setting, find_entry(setting, "concepts", concept))


def notes(character):
    return [note.text for note in review(character)]


@pytest.mark.parametrize(("name", "concept"), EVERY)
def test_an_archetype_is_legal_and_exactly_as_written(name, concept):
    setting = revealed(name)
    written = find_entry(setting, "concepts", concept)
    character = taken(concept, setting)
    build = character.build
    assert (character.concept, notes(character), gear_in_use.idle_reasons(character)) == (
        concept,
        ["Choose a name."],
        {},
    )
    assert (build.species.name, build.languages) == (written.species, written.languages)
    assert tuple(build.stats[stat] for stat in written.stats) == written.ratings
    for field in ("boons", "edges", "secrets"):
        assert tuple(entry.name for entry in getattr(build, field)) == getattr(written, field)
    assert {entry.choice for entry in (*build.boons, *build.edges) if entry.question} == set(written.choices)
    assert {item.name: item.quantity for item in build.gear if item.use != "ration"} == Counter(written.gear)
    assert equipment.rations(character) == 2 * figures.rations_per_day(character) * setting.rules.survival


@pytest.mark.parametrize(("name", "concept"), EVERY)
def test_an_archetype_has_a_free_attack_that_is_worth_making(name, concept):
    assert balance.average_damage(balance.best_attack(taken(concept, revealed(name)))) >= 9


def test_the_fighter_ace_flies_and_the_hedge_wizard_has_an_attack_spell():
    assert taken("Fighter Ace", shipped("space")).build.boons[0].title == "Ace (Anything that flies)"
    fire = attack(taken("Hedge Wizard", shipped("fantasy")), "Name of Fire")
    assert (fire.code, fire.dice, fire.targets) == ("red", 4, 2)


@pytest.mark.parametrize("numbers", [{"star_points": 7}, {"star_points": 14, "star_boons": 9}, {"money": 200}])
def test_an_archetype_is_adapted_to_a_settings_own_rules(numbers):
    setting = strike(replace(DEFAULT, rules=replace(DEFAULT.rules, **numbers)), "boons", "Perceptive", True)
    for concept in offered_entries(setting, "concepts").values():
        character = taken(concept.name, setting, name="Mara")
        assert review(character, setting) == [], concept.name
        assert character.build.boons[0].name == concept.boons[0]


def test_a_species_that_came_with_an_archetype_goes_with_it():
    fantasy = shipped("fantasy")
    outlaw, knight = taken("Greenwood Outlaw", fantasy), find_entry(fantasy, "concepts", "Knight Errant")
    assert outlaw.build.species.name == "Elf"
    assert archetypes.take(outlaw, fantasy, knight) == taken("Knight Errant", fantasy)


def test_an_archetype_follows_a_renamed_species_and_secret():
    setting = shipped("fantasy")
    for category, name in (("species", "Changeling"), ("secrets", "Name of Wind")):
        index = getattr(setting, category).index(find_entry(setting, category, name))
        setting = rename_entry(setting, category, index, f"New {name}")
    witch = taken("Village Witch", setting).build
    assert (witch.species.name, witch.secrets[-1].name) == ("New Changeling", "New Name of Wind")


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


def test_a_chosen_species_is_kept_although_a_concept_without_ratings_names_it():
    setting = append_at(shipped("fantasy"), ("concepts",), Concept("Sketch", species="Elf"))
    elf = find_entry(setting, "species", "Elf")
    assert taken("Knight Errant", setting, species=elf).build.species == elf


def test_money_that_was_earned_is_kept_and_the_old_gear_is_refunded():
    cook, heir = find_entry(DEFAULT, "concepts", "Camp Cook"), taken("Haunted Heir")
    heir = equipment.win_jackpot(equipment.earn(equipment.earn(heir, 300), -50), 7)
    earned = figures.money(heir) - figures.money(taken("Haunted Heir"))
    character = archetypes.take(equipment.sell(heir, heir.build.gear[0].item_id), DEFAULT, cook)
    assert figures.money(character) == figures.money(taken("Camp Cook")) + earned
    assert sum(payment.amount for payment in character.build.payments) == character.build.money_change
    assert archetypes.take(character, DEFAULT, cook) == character


def test_an_archetype_leaves_no_debt_for_somebody_who_had_no_money():
    penniless = equipment.set_money(creation.new_character(DEFAULT), 0)
    assert archetypes.take(penniless, DEFAULT, find_entry(DEFAULT, "concepts", "Camp Cook")) == taken("Camp Cook")
