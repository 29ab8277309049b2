"""Mobs, the order, and encounters."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import Refused
from davegui.rules.building.random_characters import random_character
from davegui.rules.character import health
from davegui.rules.directing import automatic_attacks, encounters, fight, fight_hits, loot, roster
from davegui.rules.directing.table import CreatureGroup, Encounter, add_members, edit_members, member_at, set_allies
from davegui.rules.play import conditions, trackers
from davegui.rules.play.roll_setup import PoolAdjustments
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import allowed_entries
from davegui.storage.formats import decode, encode
from tests.builders import DEFAULT, acting, seeds, shipped, star, sword, table_of

WASTELAND = shipped("wasteland")
ZOMBIE = allowed_entries(WASTELAND, "creatures")["zombie"]


def extras(name, number, **fields):
    return [star(name=f"{name} {each}", rank="extra", copy_of=name, **fields) for each in range(1, number + 1)]


def melee():
    """Mara, then three Rats, then Bo."""
    return fight.set_initiative(table_of(star(), star(name="Bo"), *extras("Rat", 3)), {1: 9, 3: 6, 2: 3})


def order(table):
    return [fight.turn_title(table, turn) for turn in table.fight.order]


def yet_to_roll(table):
    return [fight.turn_title(table, turn) for turn in fight.turns_without_initiative(table)]


def struck(table, attacker, targets, *faces):
    made = automatic_attacks.plan_attack(table, member_at(table, attacker), PoolAdjustments(), targets)
    return fight_hits.make_attacks(table, [(made, made.pool.rolled(faces))])


def test_only_identical_extras_on_one_side_are_a_mob():
    cast = [*extras("Rat", 4), *extras("Bat", 1), star(name="Rat 9", copy_of="Rat", rank="extra", gear=(sword(),))]
    table = table_of(*cast, *(replace(character, rank="co-star") for character in extras("Cat", 2)))
    table = set_allies(
        edit_members(table, [2], lambda character: conditions.add_condition(character, Condition("Prone"))), [4], True
    )
    assert [turn.seats for turn in fight.turns_without_initiative(table)] == [(1, 2, 3), (4,), (5,), (6,), (7,), (8,)]


def test_a_mob_has_one_turn_while_any_of_it_stands():
    table = edit_members(melee(), [3], lambda character: trackers.set_wounds(character, 1))
    assert (order(table), acting(fight.next_turn(table)).name) == (["Mara", "Rat × 3", "Bo"], "Rat 2")
    assert order(roster.remove(table, [3])) == ["Mara", "Rat × 2", "Bo"]
    assert (
        acting(fight.next_turn(edit_members(table, [4, 5], lambda character: trackers.set_wounds(character, 1)))).name
        == "Bo"
    )


def test_one_is_singled_out_of_a_mob_and_the_turn_stays():
    table = fight.split_from_mob(fight.next_turn(fight.next_turn(melee())), 3)
    assert (order(table), acting(table).name) == (["Mara", "Rat × 2", "Rat 3", "Bo"], "Bo")


def test_initiative_that_is_typed_first_makes_no_latecomers_of_the_rest():
    table = fight.set_initiative(fight.set_initiative(table_of(star(), *extras("Rat", 2)), {1: 4}), {2: 9})
    assert acting(table).name == "Rat 1"
    assert acting(fight.set_initiative(table, {1: 12})).name == "Mara"
    assert acting(fight.set_initiative(struck(table, 2, [1], 1, 1, 1), {1: 12})).name == "Rat 1"


def test_a_move_by_hand_outlasts_a_latecomer():
    table = fight.move(fight.next_turn(melee()), 2, -2)
    table = fight.set_initiative(add_members(table, [star(name="Cy")]), {6: 1})
    assert (order(table), acting(table).name) == (["Bo", "Mara", "Rat × 3", "Cy"], "Rat 1")


def test_who_waits_steps_in_later():
    table = fight.delay_turn(melee())
    assert (acting(table).name, table.fight.order[0].waiting) == ("Rat 1", True)
    assert not fight.current_turn(fight.next_turn(fight.next_turn(table))).waiting
    table = fight.take_delayed_turn(fight.next_turn(table), 1)
    assert (order(table), acting(table).name) == (["Rat × 3", "Mara", "Bo"], "Mara")
    table = fight.next_turn(table)
    assert (acting(table).name, table.fight.round) == ("Bo", 1)


def test_who_flees_is_no_target_and_rolls_no_initiative_until_they_join():
    table = fight.leave(melee(), [1])
    assert (acting(table).name, fight.foes(table, member_at(table, 3)), fight.latecomers(table)) == ("Rat 1", [2], [])
    assert fight.latecomers(fight.join(table, [1])) == [1]


@pytest.mark.parametrize("rolled", [{2: 6}, {2: 6, 3: 3}])
def test_leaving_while_initiative_is_rolled_neither_ends_the_fight_nor_starts_its_turns(rolled):
    table = fight.begin(table_of(star(), star(name="Bo"), *extras("Rat", 2)))
    table = fight.leave(fight.set_initiative(table, rolled), [2])
    assert fight.is_gathering(table)
    assert acting(fight.set_initiative(table, {1: 12, 3: 3})).name == "Mara"


def test_attacks_are_spread_evenly_from_one_round_to_the_next():
    table = melee()
    rats = [(character, PoolAdjustments()) for character in table.cast[2:]]
    assert [each.targets for each in automatic_attacks.spread_attacks(table, rats)] == [(1,), (2,), (1,)]
    later = struck(table, 5, [1], 1, 1, 1)
    assert [each.targets for each in automatic_attacks.spread_attacks(later, rats)] == [(2,), (1,), (2,)]
    with pytest.raises(Refused, match="nobody standing"):
        automatic_attacks.spread_attacks(fight.leave(table, [1, 2]), rats)


def test_a_second_attack_on_a_mob_goes_to_one_who_is_still_standing():
    table = struck(melee(), 1, [3], 6, 6, 6)
    assert automatic_attacks.target_order(table, table.fight.order[1]) == [4, 5, 3]


@pytest.mark.parametrize(
    "typed",
    ["Zombie × 12", "Zombie x12", "Zombie×12", "Zombie * 12", " Zombie  12", "12 Zombie", "12x Zombie", "12 × Zombie"],
)
def test_a_number_of_creatures_is_read_however_it_is_typed(typed):
    assert encounters.read_name_and_number(typed) == ("Zombie", 12)


def test_a_name_is_not_taken_for_a_number():
    assert [encounters.read_name_and_number(each) for each in ("Lynx", "Lynx 2", "Lynx x")] == [
        ("Lynx", None),
        ("Lynx", 2),
        ("Lynx", None),
    ]


def ambush():
    table = table_of(star(), star(name="Bo"), star(name="Orr", rank="co-star"), star(name="Barman", rank="extra"))
    return table, encounters.add_creatures(Encounter("Ambush", cast=(3,), absent=(2,)), ZOMBIE, 3, WASTELAND)


def test_only_those_in_an_encounter_fight_and_its_copies_leave_at_the_end():
    before, encounter = ambush()
    table = before
    for _ in range(2):
        table = encounters.start(table, encounter, DEFAULT)  # which has no Zombies
        assert yet_to_roll(table) == ["Mara", "Orr", "Zombie × 3"]
        assert (table.cast[-1].build.gear[0].kind, health.is_down(table.cast[-1])) == ("weapon", False)
        with pytest.raises(Refused, match="End the fight"):
            encounters.start(table, encounter, DEFAULT)
        table = fight.end(edit_members(table, [5, 6, 7], lambda character: trackers.set_wounds(character, 1)))
        assert loot.leave_spoils(table) == before


def test_an_encounter_goes_to_another_table_with_its_cast_as_creatures():
    table, encounter = ambush()
    other = encounters.start(
        table_of(star(name="Cy")), encounters.copy_for_another_table(table, encounter, WASTELAND), DEFAULT
    )
    assert yet_to_roll(other) == ["Cy", "Zombie × 3", "Orr"]


def test_an_encounter_forgets_a_member_who_is_removed():
    table, encounter = ambush()
    table = roster.remove(set_allies(encounters.add(table, encounter), [4], True), [2, 3, 4])
    assert (table.encounters[0].cast, table.encounters[0].absent, table.allies) == ((), (), ())


def test_no_two_encounters_have_one_name():
    table = encounters.add(encounters.add(table_of(), Encounter("Ambush")), Encounter("ambush"))
    assert encounters.find_by_name(table, "AMBUSH 2") == table.encounters[1]
    with pytest.raises(Refused, match="Another encounter"):
        encounters.put(table, 1, Encounter(" Ambush"))


def test_a_creature_that_is_only_named_is_the_settings():
    _, foes = encounters.sides(table_of(), Encounter(creatures=(CreatureGroup(Creature("zombie"), 2),)), WASTELAND)
    assert [character.build.stats for character in foes] == [ZOMBIE.build.stats] * 2
    with pytest.raises(Refused, match="bestiary of Wasteland has no “Zombi”"):
        encounters.sides(table_of(), Encounter(creatures=(CreatureGroup(Creature("Zombi")),)), WASTELAND)


@given(seeds)
def test_no_run_of_a_fight_breaks_the_order_or_the_file(seed):
    rng = Random(seed)
    table, encounter = ambush()

    def anybody(table):
        return rng.choice(table.cast).seat

    def attack(table):
        made = automatic_attacks.plan_attack(table, rng.choice(table.cast), PoolAdjustments(), [anybody(table)])
        return fight_hits.make_attacks(table, [(made, made.pool.rolled(dice.roll(rng, made.pool.dice)))])

    edits = [
        lambda table: encounters.start(table, encounter, DEFAULT),
        lambda table: fight.set_initiative(table, {seat: rng.randint(1, 9) for seat in fight.latecomers(table)}),
        lambda table: fight.set_initiative(table, {anybody(table): rng.randint(1, 9)}),
        lambda table: fight.move(table, anybody(table), rng.choice((-1, 1))),
        lambda table: fight.take_delayed_turn(table, anybody(table)),
        lambda table: fight.split_from_mob(table, anybody(table)),
        lambda table: fight.leave(table, [anybody(table)]),
        lambda table: fight.join(table, [anybody(table)]),
        lambda table: roster.remove(table, {anybody(table)} - {1}),
        *(attack, attack, fight.next_turn, fight.next_turn, fight.delay_turn),
    ]
    for _ in range(40):
        with suppress(Refused):
            table = rng.choice(edits)(table)
        seats = [seat for turn in table.fight.order for seat in turn.seats]
        assert len(seats) == len(set(seats))
        assert set(seats) <= {character.seat for character in fight.fighters(table)}
        assert table.fight.turn < max(1, len(table.fight.order))
    again = decode(encode(table))
    assert (again.fight, again.cast) == (table.fight, table.cast)


@given(seeds)
def test_a_saved_attack_is_re_rolled_as_it_would_have_been_at_once(seed):
    rng = Random(seed)
    character = trackers.with_play(random_character(DEFAULT, "star", rng), exhaustion=rng.randrange(2))
    table = table_of(character, star(name="Target", directors=True), rules=replace(character.rules, survival=True))
    tweaks = PoolAdjustments(
        rng.choice(automatic_attacks.attacks(table.cast[0])).key,
        rng.randint(-1, 1),
        rng.random() < 0.5,
        rng.random() < 0.5,
    )
    made = automatic_attacks.plan_attack(table, table.cast[0], tweaks, [2])
    first, second = (dice.roll(rng, made.pool.dice) for _ in range(2))
    table = decode(encode(fight_hits.make_attacks(table, [(made, made.pool.rolled(first))])))
    kept = fight_hits.result_of(table, table.fight.blows[0]).dice
    assert kept == made.pool.rolled(first)
    assert replace(kept, faces=second).damage == made.pool.rolled(second).damage
