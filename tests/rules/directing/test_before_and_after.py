"""Who is at a game session, adjusting a foe, and the belongings of the fallen."""

from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.building import creature_edits, equipment
from davegui.rules.character import figures, journal
from davegui.rules.directing import attendance, encounters, fight, loot
from davegui.rules.directing.table import Encounter, Spoils, edit_members
from davegui.rules.play import trackers
from davegui.rules.setting.setting import allowed_entries
from davegui.storage.formats import decode, encode
from tests.builders import DAY, DEFAULT, star, sword, table_of

THUGS = encounters.add_creatures(Encounter("Alley"), allowed_entries(DEFAULT, "creatures")["thug"], 3, DEFAULT)


def in_session(table, number=1):
    return replace(table, journal=journal.start_session(table.journal, number, DAY))


def names(characters):
    return [each.name for each in characters]


def test_the_absent_and_their_companions_stay_out_of_that_sessions_fights():
    bo = star(name="Bo", companions=(star(name="Rex", rank="co-star"),))
    table = decode(encode(attendance.set_present(in_session(table_of(star(), bo)), 2, False)))
    assert names(attendance.present_players(table)) == names(fight.fighters(table)) == ["Mara"]
    assert names(encounters.sides(table, THUGS, DEFAULT)[0]) == ["Mara"]
    running = encounters.start(table, THUGS, DEFAULT)
    assert names(fight.fighters(running)) == ["Mara", "Thug 1", "Thug 2", "Thug 3"]
    assert fight.latecomers(attendance.set_present(running, 2, True)) == [1, 2, 3]
    next_time = in_session(replace(table, journal=journal.end_session(table.journal, "")), 2)
    assert names(attendance.present_players(next_time)) == ["Mara", "Bo"]


def test_somebody_who_goes_home_leaves_the_fight_with_their_companion():
    bo = star(name="Bo", companions=(star(name="Rex", rank="co-star"),))
    table = encounters.start(in_session(table_of(star(), bo)), THUGS, DEFAULT)
    table = attendance.set_present(fight.set_initiative(table, {2: 9, 3: 7, 1: 5, 4: 3}), 2, False)
    assert [fight.turn_title(table, turn) for turn in table.fight.order] == ["Mara", "Thug × 3"]


def test_one_foe_of_a_group_is_adjusted_and_the_others_are_not():
    table = table_of(star())
    encounter = encounters.adjust(table, THUGS, 0, DEFAULT, only_one=True)
    encounter = put_at(encounter, ("creatures", 1, "creature", "build", "extra_wounds"), 2)
    assert [figures.wound_limit(each) for each in encounters.sides(table, encounter, DEFAULT)[1]] == [1, 1, 3]
    running = encounters.start(table, encounter, DEFAULT)
    assert [len(turn.seats) for turn in fight.turns_without_initiative(running)] == [1, 2, 1]


def test_an_encounter_that_is_printed_during_its_fight_names_the_foes_as_the_fight_does():
    running = encounters.start(table_of(star()), THUGS, DEFAULT)
    assert [each.name for each in encounters.foes_alone(running, THUGS, DEFAULT).cast] == ["Thug 1", "Thug 2", "Thug 3"]


def after_a_fight():
    """Orr, who is in the cast, and two of three Thugs have fallen. So has Bo, who is in the party."""
    orr = equipment.set_money(star(name="Orr", rank="co-star", gear=(sword(),)), 101)
    orr = creature_edits.add_attack(orr, DEFAULT, "Tail", "red", "close")
    table = encounters.start(
        table_of(star(), star(name="Bo", gear=(sword(),)), orr), replace(THUGS, cast=(3,)), DEFAULT
    )
    table = edit_members(table, [4, 5, 6], lambda thug: equipment.set_money(thug, 10))
    return decode(encode(fight.end(edit_members(table, [2, 3, 4, 5], lambda each: trackers.set_wounds(each, 9)))))


def test_the_gear_and_money_of_fallen_foes_are_offered_but_not_their_bodies():
    spoils = after_a_fight().spoils
    assert (spoils.money, [(item.name, item.quantity) for item in spoils.gear]) == (121, [("Sword", 1), ("Knife", 2)])


def test_loot_moves_from_the_fallen_to_the_party_and_is_never_doubled():
    table = after_a_fight()
    before = [figures.money(each) for each in table.cast]
    blade, knife = table.spoils.gear
    table = loot.share_spoils_money(loot.give_spoils_item(loot.give_spoils_item(table, blade, 1), knife, 1), [1, 2])
    assert [figures.money(each) - was for each, was in zip(table.cast, before, strict=True)] == [61, 60, -101]
    assert (names(table.cast[0].build.gear), names(table.cast[2].build.gear)) == (["Sword", "Knife"], ["Tail"])
    assert loot.give_spoils_item(table, knife, 2).spoils == Spoils()


def test_loot_that_is_left_stays_with_whoever_carried_it():
    table = loot.leave_spoils(after_a_fight())
    assert (table.spoils, figures.money(table.cast[2])) == (Spoils(), 101)


def test_each_looted_weapon_has_the_shots_that_its_own_carrier_left():
    foes = [star(name=f"Orr {used}", gear=(sword(shots=6, shots_used=used),)) for used in (5, 0)]
    table = table_of(star(), star(name="Bo"), *foes)
    table = loot.offer_belongings(table, table.cast[2:])
    for seat in (1, 2):
        table = loot.give_spoils_item(table, table.spoils.gear[0], seat)
    assert [each.build.gear[0].shots_used for each in table.cast[:2]] == [5, 0]
