import pytest

from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import Boon, Gear, Secret
from davegui.rules.basics.values import Refused
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.play import abilities, conditions, dice_pools, trackers
from davegui.rules.play.abilities import apply_to_target, use, why_not_use
from davegui.rules.play.trackers import with_play
from tests.builders import action, boon, caster, edge, entry, passed, star

PATIENT = with_play(star(name="Bo"), energy_lost=50, wounds=1, contamination=2)


def on_self(character, name):
    return use(character, action(character, name), character)


def test_a_second_action_takes_the_whole_pool():
    assert figures.spark(on_self(star(), "Second Action")) == 0
    with pytest.raises(Refused, match="Needs 5 Spark; you have 4"):
        on_self(trackers.set_spark(star(), 4), "Second Action")
    assert abilities.usable_abilities(star(rank="co-star")) == []


@pytest.mark.parametrize("healer", ["Doctor", "Hearth Healer", "Tonic"])
def test_the_exhausted_recover_by_healing(healer):
    character = star(boons=(boon("Doctor"), boon("Hearth Healer")), gear=(Gear("Tonic", use="healing", restores=9),))
    after = on_self(with_play(character, energy_lost=60, exhaustion=1), healer)
    assert figures.energy(after) == action(character, healer).ability.restores > 0
    assert after.build.gear[0].quantity == (healer != "Tonic")


def test_secrets_cost_or_invest_energy():
    character = star(edges=(edge("Mysterious Blood"),), secrets=(Secret("Bolt", cost=30), Secret("Ward", invests=10)))
    character = on_self(character, "Bolt")
    assert (figures.energy_max(character), figures.energy(character)) == (50, 20)
    with pytest.raises(Refused, match="Needs 30 Energy; you have 20"):
        on_self(character, "Bolt")


def test_a_doctor_treats_each_patient_once_a_scene():
    doctor = with_play(star(boons=(boon("Doctor"),)), energy_lost=30)
    treat = action(doctor, "Doctor")
    after = use(doctor, treat, PATIENT)
    assert (figures.energy(after), figures.energy(apply_to_target(PATIENT, treat))) == (30, 25)
    assert why_not_use(after, treat, PATIENT) == "Once a scene, and already used on Bo"
    assert why_not_use(after, treat, after) == why_not_use(after, treat, None) == ""
    assert (
        why_not_use(conditions.take_breather(after), treat, PATIENT)
        == why_not_use(passed(after, 1), treat, PATIENT)
        == ""
    )


def test_once_a_day_outlasts_the_scene():
    character = on_self(star(boons=(boon("Showstopper"),)), "Showstopper")
    later = [
        conditions.take_breather(character),
        passed(character, 23, "settlement"),
        passed(character, 24, "settlement"),
    ]
    assert [bool(why_not_use(each, action(character, "Showstopper"), None)) for each in later] == [True, True, False]


def test_name_of_blood_gives_its_caster_nothing():
    character = caster("Name of Blood")
    with pytest.raises(Refused, match="only on someone else"):
        on_self(character, "Name of Blood")
    blood = action(character, "Name of Blood")
    assert [figures.energy(use(character, blood, target)) for target in (PATIENT, None)] == [45, 45]
    assert figures.energy(apply_to_target(PATIENT, blood)) == 30


def test_an_ability_for_oneself_ignores_the_target():
    character = with_play(star(boons=(boon("Second Wind"),)), energy_lost=20)
    assert figures.energy(use(character, action(character, "Second Wind"), PATIENT)) == 55


@pytest.mark.parametrize(("grade", "points", "left", "taken"), [(1, 2, 0, 2), (1, 9, 6, 3), (2, 9, 6, 1)])
def test_draw_the_poison_moves_contamination(grade, points, left, taken):
    character, patient = caster("Draw the Poison", grade=grade), with_play(PATIENT, contamination=points)
    (draw,) = [each for each in abilities.usable_abilities(character) if each.name == "Draw the Poison"]
    assert (use(character, draw, patient).play.contamination, apply_to_target(patient, draw).play.contamination) == (
        taken,
        left,
    )
    assert "Terminal" in why_not_use(character, draw, with_play(patient, contamination=20))


def test_an_ability_can_give_rations():
    assert equipment.rations(on_self(star(boons=(entry("Eats Anything"),)), "Eats Anything")) == 1


def test_battle_fury_is_free_and_adds_damage_only_while_it_lasts():
    character = star(boons=(entry("Battle Fury"),))
    raging = on_self(character, "Battle Fury")
    stages = (character, raging, conditions.end_fight(raging))
    assert [dice_pools.attack_pool(each, None).bonus for each in stages] == [0, 4, 0]
    assert figures.spark(raging) == figures.spark(character)


def test_a_leader_gives_an_ally_knack_and_keeps_none():
    character = star(boons=(boon("Born Leader"),))
    order = action(character, "Born Leader")
    knacks = [
        dice_pools.attack_pool(each, None).knack
        for each in (use(character, order, PATIENT), apply_to_target(PATIENT, order))
    ]
    assert knacks == ["", "Under Orders"]


def test_the_knocked_out_use_no_ability_but_can_be_brought_round_and_the_dead_cannot():
    doctor = star(boons=(boon("Doctor"),))
    down = trackers.set_wounds(doctor, 3)
    assert [each.name for each in abilities.usable_abilities(down) if not why_not_use(down, each, None)] == [
        "Force a re-roll"
    ]
    operate = abilities.usable_abilities(doctor)[1]
    assert apply_to_target(down, operate).play.wounds == 2
    assert why_not_use(doctor, operate, with_play(PATIENT, exhaustion=3)) == "Bo is dead"


def test_healing_items_do_nothing_for_an_android():
    character = star(species=entry("Android"), gear=(entry("Trauma patch"),))
    assert [bool(why_not_use(character, action(character, "Trauma patch"), each)) for each in (character, PATIENT)] == [
        True,
        False,
    ]


@pytest.mark.parametrize("first", [PATIENT, None])
def test_once_a_scene_is_once_unless_it_is_for_each_target(first):
    healer = star(boons=(Boon("Balm", effects=(Ability(restores=5, limit="scene", each_target=False),)),))
    balm = action(healer, "Balm")
    after = use(healer, balm, first)
    assert why_not_use(after, balm, after) == why_not_use(after, balm, None) == "Once a scene, and already used"
    assert why_not_use(conditions.take_breather(after), balm, PATIENT) == ""


def test_contamination_cannot_be_passed_to_and_fro_until_it_is_gone():
    boons = (Boon("Draw", effects=(Ability(cleanses=3, absorbs=1, target="other"),)),)
    sick, well = with_play(star(boons=boons), contamination=6), star(name="Bo", boons=boons)
    draw = action(well, "Draw")
    for _ in range(2):
        well, sick = use(well, draw, sick), apply_to_target(sick, draw)
    assert (sick.play.contamination, well.play.contamination) == (0, 2)
    assert "cannot be moved again" in why_not_use(sick, draw, well)
    newly_sick = trackers.contaminate(well, 1)
    assert apply_to_target(newly_sick, draw).play.contamination == 2
    cured = trackers.contaminate(well, -2)
    assert why_not_use(sick, draw, trackers.contaminate(cured, 1)) == ""
