"""Fighters are told apart by id and seat, never by name, and an encounter follows the bestiary."""

import json

import pytest
from msgspec.structs import replace

from davegui.rules.basics.stats import Stats
from davegui.rules.basics.values import put_at
from davegui.rules.building import bestiary
from davegui.rules.character.build import with_build
from davegui.rules.directing import encounters, fight, roster
from davegui.rules.directing.table import Encounter, edit_members, in_party
from davegui.rules.play import trackers
from davegui.storage.formats import decode, encode, load
from tests.builders import DEFAULT, shipped, star, table_of


def started(path, name):
    table = load(path)
    return encounters.start(table, encounters.find_by_name(table, name), DEFAULT)


def turns(table):
    return [fight.turn_title(table, turn) for turn in fight.turns_without_initiative(table)]


def test_two_companions_with_one_id_stay_two_and_each_is_held_once(cases):
    table = started(cases / "twin-pets.json", "Alley")
    assert turns(table) == ["Ada Thorn", "Bo Larkin", "Thug × 2", "Biscuit", "Soot"]
    assert [encode(table).count(name) for name in (b'"Biscuit"', b'"Soot"')] == [1, 1]
    table = decode(encode(edit_members(table, [4], lambda soot: trackers.set_wounds(soot, 2))))
    pets = [owner.companions[0] for owner in fight.end(table).cast]
    assert [(pet.name, pet.build.stats.vigor, pet.play.wounds, pet.seat) for pet in pets] == [
        ("Biscuit", 3, 0, 0),
        ("Soot", 2, 2, 0),
    ]


@pytest.mark.parametrize(
    "lose_biscuit",
    [
        lambda table: roster.remove(table, [1]),
        lambda table: edit_members(table, [1], lambda ada: replace(ada, companions=())),
    ],
)
def test_a_companion_who_is_gone_leaves_the_order(cases, lose_biscuit):
    table = fight.next_turn(fight.set_initiative(started(cases / "twin-pets.json", "Alley"), {3: 9, 4: 5, 2: 1}))
    table = lose_biscuit(table)
    assert [fight.turn_title(table, turn) for turn in table.fight.order] == ["Soot", "Bo Larkin"]
    assert (table.fight.turn, table.allies) == (0, (4,))


def test_a_number_in_a_name_does_not_make_a_mob(cases):
    assert turns(started(cases / "numbered-names.json", "One of each")) == ["Ada Thorn", "Unit 7", "Unit 9"]
    table = started(cases / "numbered-names.json", "Two of each")
    assert turns(table) == ["Ada Thorn", "Unit 7 × 2", "Unit 9 × 2"]
    assert [each.name for each in table.cast[1:]] == ["Unit 7 #1", "Unit 7 #2", "Unit 9 #1", "Unit 9 #2"]
    assert len({each.identity for each in table.cast}) == 5


def test_a_duplicate_joins_its_original_in_a_mob_until_it_is_renamed():
    table = table_of(star(name="Rat", rank="extra"))
    table = roster.duplicate(table, table.cast[0])
    assert turns(table) == ["Rat × 2"]
    assert turns(edit_members(table, [2], lambda rat: replace(rat, name="Gnasher"))) == ["Rat", "Gnasher"]


def test_an_encounter_follows_the_bestiary_unless_the_creature_is_adjusted_or_gone():
    creature = bestiary.creatures(DEFAULT)[0]
    encounter = encounters.add_creatures(Encounter(), creature, 1, DEFAULT)
    stronger = with_build(replace(creature, name="Renamed"), stats=Stats(5, 5, 5, 5))
    corrected = replace(DEFAULT, creatures=(stronger,))

    def stats(encounter, setting):
        return encounters.sides(table_of(), encounter, setting)[1][0].build.stats

    assert stats(encounter, corrected) == Stats(5, 5, 5, 5)
    assert stats(put_at(encounter, ("creatures", 0, "adjusted"), True), corrected) == creature.build.stats
    assert stats(encounter, replace(DEFAULT, creatures=())) == creature.build.stats
    assert stats(encounter, replace(shipped("wasteland"), creatures=(stronger,))) == creature.build.stats


def test_a_creature_that_is_typed_with_its_own_stats_keeps_them():
    group = {"creature": {"name": "Thug", "stats": {"vigor": 5}}}
    table = decode(json.dumps({"format": "dave-table", "encounters": [{"creatures": [group]}]}).encode())
    for each in (table, decode(encode(table))):
        assert encounters.sides(each, each.encounters[0], DEFAULT)[1][0].build.stats.vigor == 5


def test_a_fight_that_version_2_saved_carries_on(cases):
    table = decode(encode(load(cases / "v2-mid-fight.json")))
    assert [fight.turn_title(table, turn) for turn in table.fight.order] == ["Ada Thorn", "Biscuit", "Rat × 2"]
    assert [each.name for each in table.cast] == ["Ada Thorn", "Rat 1", "Rat 2"]
    assert (table.seated[2].play.wounds, in_party(table, table.seated[2])) == (1, True)
    dazed = []
    for _ in range(3):
        table = fight.next_turn(table)
        dazed.append(bool(table.seated[2].play.conditions))
    assert dazed == [True, True, False]  # as in version 2, it ends after Biscuit's own turn
