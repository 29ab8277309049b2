"""Mobs, the order, hits that wait, and encounters."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building.generate import surprise
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Play
from davegui.rules.directing import blows, encounters, fight, roster, table, tactics
from davegui.rules.directing.table import Encounter, Pack, change, member
from davegui.rules.play import combat, scene, trackers
from davegui.rules.play.setup import Tweaks
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import in_play
from davegui.storage.formats import decode, encode
from tests.builders import DEFAULT, acting, armor, quality, seeds, shipped, star, sword, table_of

WASTELAND = shipped("wasteland")
ZOMBIE = in_play(WASTELAND, "creatures")["zombie"]


def extras(name, number, **fields):
    return [star(name=f"{name} {each}", rank="extra", **fields) for each in range(1, number + 1)]


def melee():
    """Mara, then three Rats, then Bo."""
    return fight.enter(table_of(star(), star(name="Bo"), *extras("Rat", 3)), {1: 9, 3: 6, 2: 3})


def order(t):
    return [fight.title(t, turn) for turn in t.fight.order]


def struck(t, attacker, targets, *faces):
    made = tactics.strike(member(t, attacker), Tweaks(), targets)
    return blows.strike(t, blows.next_attack(t), made, dice.Throw(made.pool, faces))


def test_only_identical_extras_on_one_side_are_a_mob():
    cast = [*extras("Rat", 4), *extras("Bat", 1), star(name="Rat 9", rank="extra", gear=(sword(),))]
    t = table_of(*cast, *(replace(c, rank="co-star") for c in extras("Cat", 2)))
    t = table.set_allies(change(t, [2], lambda c: scene.add_condition(c, Condition("Prone"))), [4], True)
    assert [turn.seats for turn in fight.unrolled(t)] == [(1, 2, 3), (4,), (5,), (6,), (7,), (8,)]


def test_a_mob_has_one_turn_while_any_of_it_stands():
    t = change(melee(), [3], lambda c: trackers.set_wounds(c, 1))
    assert (order(t), acting(fight.next_turn(t)).name) == (["Mara", "Rat × 3", "Bo"], "Rat 2")
    assert order(roster.remove(t, [3])) == ["Mara", "Rat × 2", "Bo"]
    assert acting(fight.next_turn(change(t, [4, 5], lambda c: trackers.set_wounds(c, 1)))).name == "Bo"


def test_one_is_singled_out_of_a_mob_and_the_turn_stays():
    t = fight.single_out(fight.next_turn(fight.next_turn(melee())), 3)
    assert (order(t), acting(t).name) == (["Mara", "Rat × 2", "Rat 3", "Bo"], "Bo")


def test_initiative_that_is_typed_first_makes_no_latecomers_of_the_rest():
    t = fight.enter(fight.enter(table_of(star(), *extras("Rat", 2)), {1: 4}), {2: 9})
    assert acting(t).name == "Rat 1"
    assert acting(fight.enter(t, {1: 12})).name == "Mara"
    assert acting(fight.enter(struck(t, 2, [1], 1, 1, 1), {1: 12})).name == "Rat 1"


def test_a_move_by_hand_outlasts_a_latecomer():
    t = fight.move(fight.next_turn(melee()), 2, -2)
    t = fight.enter(table.add(t, [star(name="Cy")]), {6: 1})
    assert (order(t), acting(t).name) == (["Bo", "Mara", "Rat × 3", "Cy"], "Rat 1")


def test_who_waits_steps_in_later_and_their_conditions_count_one_turn():
    t = fight.wait(change(melee(), [1], lambda c: scene.add_condition(c, Condition("Dazed", rounds=3))))
    assert (acting(t).name, member(t, 1).play.conditions[0].rounds) == ("Rat 1", 3)
    lapsed = fight.next_turn(fight.next_turn(t))
    assert (fight.current(lapsed).waiting, member(lapsed, 1).play.conditions[0].rounds) == (False, 2)
    t = fight.step_in(fight.next_turn(t), 1)
    assert (order(t), acting(t).name) == (["Rat × 3", "Mara", "Bo"], "Mara")
    t = fight.next_turn(t)
    assert (acting(t).name, t.fight.round, member(t, 1).play.conditions[0].rounds) == ("Bo", 1, 2)


def test_who_flees_is_no_target_and_rolls_no_initiative_until_they_join():
    t = fight.leave(melee(), [1])
    assert (acting(t).name, fight.foes(t, member(t, 3)), fight.latecomers(t)) == ("Rat 1", [2], [])
    assert fight.latecomers(fight.join(t, [1])) == [1]


@pytest.mark.parametrize("going_on", [fight.next_turn, fight.wait, fight.end, lambda t: fight.end(decode(encode(t)))])
def test_a_hit_that_waits_is_never_dropped(going_on):
    t = struck(melee(), 3, [2], 6, 5, 1)
    assert figures.energy(member(t, 2)) == 60
    assert figures.energy(member(going_on(t), 2)) == 51


def test_a_hit_outlasts_its_attacker_but_never_lands_on_whoever_takes_its_targets_seat():
    t = struck(struck(melee(), 5, [1], 6, 1, 1), 1, [5], 6, 6, 6)
    t = blows.land_all(table.add(roster.remove(t, [5]), [star(name="Cy")]))
    assert [(c.seat, figures.energy(c)) for c in (t.cast[0], t.cast[-1])] == [(1, 54), (5, 60)]


def test_hits_are_foreseen_one_upon_another_and_spark_lasts_as_far_as_it_does():
    t = change(melee(), [1], lambda c: replace(c, play=Play(energy_lost=55, spark_spent=4)))
    for seat in (3, 4, 5):
        t = struck(t, seat, [1], 5, 1, 1)
    assert [each.after.play.wounds for each in blows.foreseen(t).values()] == [0, 1, 2]
    mara = member(blows.land_all(blows.negate_all(t)), 1)
    assert (mara.play.wounds, figures.spark(mara)) == (1, 0)


def test_an_area_attack_is_paid_for_once_and_leeches_once():
    mara = star(xp=20, gear=(sword(quality("Leech"), use="attack", quantity=2),), play=Play(energy_lost=5))
    t = blows.land_all(struck(table_of(mara, *extras("Rat", 3)), 1, [2, 3], 5, 1, 1))
    assert [c.play.wounds for c in t.cast] == [0, 1, 1, 0]
    assert (t.cast[0].build.gear[0].quantity, t.cast[0].play.energy_lost) == (1, 4)


def test_a_reflected_hit_waits_on_an_opponent_who_could_negate_it():
    t = table_of(
        star(gear=(sword(damage="energy"),), play=Play(energy_lost=55)),
        star(name="Bo", xp=20, gear=(armor(quality("Reflect")),)),
    )
    t = struck(t, 1, [2], 6, 1, 1)
    t = put_at(t, ("fight", "blows", 0), blows.decide(t.fight.blows[0], "reflect", True))
    assert [figures.energy(c) for c in blows.land_all(t).cast] == [5, 60]
    assert [(figures.energy(c), figures.spark(c)) for c in fight.end(t).cast] == [(0, 5), (60, 4)]


def test_attacks_are_spread_evenly_from_one_round_to_the_next():
    t = melee()
    rats = [(c, Tweaks()) for c in t.cast[2:]]
    assert [each.targets for each in tactics.spread(t, rats)] == [(1,), (2,), (1,)]
    assert [each.targets for each in tactics.spread(struck(t, 5, [1], 1, 1, 1), rats)] == [(2,), (1,), (2,)]
    with pytest.raises(Refused, match="nobody standing"):
        tactics.spread(fight.leave(t, [1, 2]), rats)


def test_a_second_attack_on_a_mob_spares_the_one_who_is_about_to_fall():
    t = struck(melee(), 1, [3], 6, 6, 6)
    assert tactics.likeliest(t, t.fight.order[1]) == [4, 5, 3]


@pytest.mark.parametrize(
    "typed",
    ["Zombie × 12", "Zombie x12", "Zombie×12", "Zombie * 12", " Zombie  12", "12 Zombie", "12x Zombie", "12 × Zombie"],
)
def test_a_number_of_creatures_is_read_however_it_is_typed(typed):
    assert encounters.read_order(typed) == ("Zombie", 12)


def test_a_name_is_not_taken_for_a_number():
    assert [encounters.read_order(each) for each in ("Lynx", "Lynx 2", "Lynx x")] == [
        ("Lynx", None),
        ("Lynx", 2),
        ("Lynx", None),
    ]


def ambush():
    t = table_of(star(), star(name="Bo"), star(name="Orr", rank="co-star"), star(name="Barman", rank="extra"))
    return t, encounters.add_creatures(Encounter("Ambush", cast=(3,), absent=(2,)), ZOMBIE, 3, WASTELAND)


def test_only_those_in_an_encounter_fight_and_its_copies_leave_at_the_end():
    before, encounter = ambush()
    t = before
    for _ in range(2):
        t = encounters.start(t, encounter, DEFAULT)  # which has no Zombies
        assert [fight.title(t, turn) for turn in fight.unrolled(t)] == ["Mara", "Orr", "Zombie × 3"]
        assert (t.cast[-1].build.gear[0].kind, condition.is_down(t.cast[-1])) == ("weapon", False)
        with pytest.raises(Refused, match="End the fight"):
            encounters.start(t, encounter, DEFAULT)
        t = fight.end(change(t, [5, 6, 7], lambda c: trackers.set_wounds(c, 1)))
        assert t == before


def test_an_encounter_goes_to_another_table_with_its_cast_as_creatures():
    t, encounter = ambush()
    other = encounters.start(table_of(star(name="Cy")), encounters.portable(t, encounter, WASTELAND), DEFAULT)
    assert [fight.title(other, turn) for turn in fight.unrolled(other)] == ["Cy", "Zombie × 3", "Orr"]


def test_an_encounter_forgets_a_member_who_is_removed():
    t, encounter = ambush()
    t = roster.remove(table.set_allies(encounters.add(t, encounter), [4], True), [2, 3, 4])
    assert (t.encounters[0].cast, t.encounters[0].absent, t.allies) == ((), (), ())


def test_no_two_encounters_have_one_name():
    t = encounters.add(encounters.add(table_of(), Encounter("Ambush")), Encounter("ambush"))
    assert encounters.named(t, "AMBUSH 2") == t.encounters[1]
    with pytest.raises(Refused, match="Another encounter"):
        encounters.put(t, 1, Encounter(" Ambush"))


def test_a_creature_that_is_only_named_is_the_settings():
    _, foes = encounters.sides(table_of(), Encounter(creatures=(Pack(Creature("zombie"), 2),)), WASTELAND)
    assert [c.build.stats for c in foes] == [ZOMBIE.build.stats] * 2
    with pytest.raises(Refused, match="bestiary of Wasteland has no “Zombi”"):
        encounters.sides(table_of(), Encounter(creatures=(Pack(Creature("Zombi")),)), WASTELAND)


@given(seeds)
def test_no_run_of_a_fight_breaks_the_order_or_the_file(seed):
    rng = Random(seed)
    t, encounter = ambush()

    def anybody(t):
        return rng.choice(t.cast).seat

    def attack(t):
        made = tactics.strike(rng.choice(t.cast), Tweaks(), [anybody(t)])
        return blows.strike(t, blows.next_attack(t), made, dice.Throw(made.pool, dice.roll(rng, made.pool.dice)))

    edits = [
        lambda t: encounters.start(t, encounter, DEFAULT),
        lambda t: fight.enter(t, {seat: rng.randint(1, 9) for seat in fight.latecomers(t)}),
        lambda t: fight.enter(t, {anybody(t): rng.randint(1, 9)}),
        lambda t: fight.move(t, anybody(t), rng.choice((-1, 1))),
        lambda t: fight.step_in(t, anybody(t)),
        lambda t: fight.single_out(t, anybody(t)),
        lambda t: fight.leave(t, [anybody(t)]),
        lambda t: fight.join(t, [anybody(t)]),
        lambda t: roster.remove(t, {anybody(t)} - {1}),
        *(attack, attack, fight.next_turn, fight.next_turn, fight.wait),
    ]
    for _ in range(40):
        with suppress(Refused):
            t = rng.choice(edits)(t)
        seats = [seat for turn in t.fight.order for seat in turn.seats]
        assert len(seats) == len(set(seats))
        assert set(seats) <= {c.seat for c in fight.fighters(t)}
        assert t.fight.turn < max(1, len(t.fight.order))
    again = decode(encode(t))
    assert (again.fight, again.cast) == (t.fight, t.cast)


@given(seeds)
def test_a_saved_attack_is_re_rolled_as_it_would_have_been_at_once(seed):
    rng = Random(seed)
    c = trackers.with_play(surprise(DEFAULT, "star", rng), exhaustion=rng.randrange(2))
    t = table_of(c, star(name="Target", directors=True), rules=replace(c.rules, survival=True))
    tweaks = Tweaks(
        rng.choice(tactics.attacks(t.cast[0])).key, rng.randint(-1, 1), rng.random() < 0.5, rng.random() < 0.5
    )
    made = tactics.strike(t.cast[0], tweaks, [2])
    first, second = (dice.roll(rng, made.pool.dice) for _ in range(2))
    t = decode(encode(blows.strike(t, 1, made, dice.Throw(made.pool, first))))
    kept = blows.result_of(t, t.fight.blows[0]).throw
    again = [combat.hit_of(dice.Throw(pool, second)) for pool in (kept.pool, made.pool)]
    assert (kept.faces, again[0]) == (first, again[1])
