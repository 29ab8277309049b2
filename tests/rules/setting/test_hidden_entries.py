from itertools import pairwise

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Grants
from davegui.rules.basics.entries import Boon, Gear, Species
from davegui.rules.basics.values import put_at
from davegui.rules.building import bestiary, creature_edits
from davegui.rules.changes.setting_news import setting_changes
from davegui.rules.character.build import Build, Purchase
from davegui.rules.character.traits import traits
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.editing import add_entry, build_on_default, new_setting, rename_entry
from davegui.rules.setting.hidden_entries import hidden_count, players_copy
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import find_entry, strike
from davegui.storage.formats import decode, encode
from tests.builders import DEFAULT, boon, quality, sword
from tests.hidden_setting import MARK, with_secrets

SECRETIVE = with_secrets()


@pytest.mark.parametrize("setting", [SECRETIVE, build_on_default(SECRETIVE, DEFAULT, False)], ids=["built", "alone"])
def test_the_players_copy_has_no_trace_of_what_is_the_directors(setting):
    copy = players_copy(setting, DEFAULT)
    assert MARK.encode() in encode(setting)
    assert MARK.lower().encode() not in encode(copy).lower()
    assert (decode(encode(copy)), hidden_count(copy, DEFAULT)) == (copy, 0)
    assert [item.name for item in copy.creatures[-1].build.gear] == ["Saddle"]
    assert (find_entry(copy, "boons", "Bruiser"), find_entry(copy, "boons", "Open Secret").text) == (None, "For all.")


def test_a_setting_with_nothing_to_hide_is_sent_as_it_is():
    setting = strike(add_entry(new_setting(DEFAULT), "boons", Boon("A")), "creatures", "Thug", True)
    assert players_copy(setting, DEFAULT) == setting


def test_a_players_entry_that_names_one_of_the_directors_is_a_problem():
    setting = add_entry(new_setting(DEFAULT), "boons", Boon("Fangs", stat="vigor", directors_only=True))
    bat = Species("Bat", effects=(Grants("Fangs"),))
    assert setting_problems(add_entry(setting, "species", replace(bat, directors_only=True))) == []
    assert "Director's only" in setting_problems(add_entry(setting, "species", bat))[0]


def test_changes_are_those_that_a_player_would_notice():
    old = add_entry(new_setting(DEFAULT), "boons", Boon("Flight"))
    new = rename_entry(strike(old, "boons", "Bruiser", True), "boons", len(DEFAULT.boons), "Wings")
    new = add_entry(add_entry(new, "gear", Gear("Kite")), "gear", Gear("Bite", directors_only=True))
    new = put_at(replace(new, house_rules="No dice on the floor."), ("rules", "spark_pool"), 6)
    assert setting_changes(old, old) == []
    assert setting_changes(old, new) == [
        "House rules are now “No dice on the floor.”",
        "Spark in a full pool is now 6",
        "Flight: name is now “Wings”",
        "Gone from Boons: Bruiser",
        "New in Gear: Kite",
    ]


def test_an_animal_for_players_keeps_the_attack_and_the_armor_that_were_typed_for_it():
    animal = Creature("Boar", directors_only=False, companion=True)
    boar = creature_edits.set_armor_rating(bestiary.as_character(animal, SECRETIVE), 2)
    for name in ("Great tusks", f"{MARK} gear"):
        boar = creature_edits.add_attack(boar, SECRETIVE, name, "yellow", "close")
    copy = players_copy(add_entry(SECRETIVE, "creatures", bestiary.updated_creature(animal, boar)), DEFAULT)
    assert [item.name for item in copy.creatures[-1].build.gear] == ["Natural armor", "Great tusks"]


def test_a_public_creature_does_not_name_a_hidden_species_as_its_type():
    bat = Creature("Pet bat", directors_only=False, build=Build(types=(f"{MARK} species", "Beasts")))
    copy = players_copy(add_entry(SECRETIVE, "creatures", bat), DEFAULT)
    assert copy.creatures[-1].build.types == ("[hidden]", "Beasts")


def test_a_hidden_weapon_with_qualities_is_not_taken_for_a_part_of_an_animal():
    blade = sword(quality("Glow"), name="Moonblade", directors_only=True)
    ape = Creature("Ape", directors_only=False, build=Build(gear=(blade,)))
    assert players_copy(add_entry(SECRETIVE, "creatures", ape), DEFAULT).creatures[-1].build.gear == ()


@pytest.mark.parametrize(
    ("names", "kept"),
    [
        (("Scrapper", "Deadeye"), ["Deadeye"]),
        (("Scrapper", "Deadeye", "Scrapper"), ["Scrapper"]),
        ((MARK, "Deadeye"), ["Deadeye"]),
        (("Scrapper", MARK), []),
        (("Scrapper", "Deadeye", MARK), []),
        (("Scrapper", MARK, "Scrapper"), ["Scrapper"]),
    ],
)
def test_a_public_creature_does_not_regain_a_boon_that_it_replaced(names, kept):
    boons = [Boon(f"{MARK} boons", id="boons") if name == MARK else boon(name) for name in names]
    purchases = tuple(Purchase(boon=new, replaces=old.name) for old, new in pairwise(boons))
    ape = Creature("Ape", directors_only=False, build=Build(boons=(boons[0],), purchases=purchases))
    copy = players_copy(add_entry(SECRETIVE, "creatures", ape), DEFAULT)
    assert [each.name for each in traits(bestiary.as_character(copy.creatures[-1], copy)).boons] == kept
    assert MARK.lower().encode() not in encode(copy).lower()
