import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Change, Dice, Knack
from davegui.rules.basics.entries import Boon, Condition
from davegui.rules.basics.values import Refused
from davegui.rules.character import figures
from davegui.rules.directing import fight
from davegui.rules.directing.table import member
from davegui.rules.play import abilities, acts, combat, pools, scene, trackers
from tests.builders import DEFAULT, attack, boon, caster, condition_of, entry, passed, star, sword, table_of, throw


def labels(c, stowed=False):
    return [pool.label for pool in pools.attacks(c, stowed)]


@pytest.mark.parametrize(("grade", "line"), [(1, "7 a Success, heat, 8 Energy"), (2, "10 a Success, heat, 8 Energy")])
def test_name_of_fire_is_an_attack_with_its_own_stat_code_and_cost(grade, line):
    c = caster("Name of Fire", grade=grade, smarts=4)
    fire = attack(c, "Name of Fire")
    assert (labels(c), fire.stat, fire.dice, pools.damage_line(fire)) == (
        ["Name of Fire", "Unarmed"],
        "smarts",
        4,
        line,
    )
    assert figures.energy(acts.make(c, fire)) == 52
    assert "Name of Fire" not in [each.name for each in abilities.actions(c)]
    with pytest.raises(Refused, match="Needs 8 Energy; you have 7"):
        acts.make(trackers.set_energy(c, 7), fire)


@pytest.mark.parametrize(("name", "stat"), [("Weak Spot", "smarts"), ("Cutting Remark", "presence")])
def test_smarts_and_presence_can_fight(name, stat):
    c = star(1, 1, **{stat: 4}, boons=(boon(name),))
    hit = combat.hit_of(throw(attack(c, name), 6, 5, 1, 1))
    assert combat.resolve(star(gear=(entry("Heavy armor"),)), hit).dealt == 15


def test_a_nimble_weapon_rolls_agility_and_is_still_close_combat():
    rapier = attack(star(2, 4, boons=(boon("Scrapper"),), gear=(entry("Rapier"),)), "Rapier")
    assert (rapier.stat, rapier.dice, rapier.knack, rapier.range) == ("agility", 4, "Scrapper", "close")


def test_a_flask_that_is_thrown_is_used_up():
    c = star(gear=(replace(entry("Dragonfire flask"), quantity=2),))
    flask = attack(c, "Dragonfire flask")
    c = acts.make(acts.make(c, flask), flask)
    assert (c.build.gear[0].quantity, labels(c, stowed=True)) == (0, ["Unarmed"])
    assert acts.why_not_roll(c, flask) == "You have no Dragonfire flask left"


def test_identical_weapons_give_one_attack_line_and_others_their_own():
    c = star(gear=(sword(), sword(equipped=False), sword(quantity=3), sword(code="red")))
    assert labels(c) == labels(c, stowed=True) == ["Sword", "Sword", "Unarmed"]


def test_a_weapons_effects_help_only_itself_but_also_its_renamed_copy():
    keen = sword(base="Sword", effects=(Change("close-damage", 2), Change("initiative", -2)))
    c = star(gear=(keen, replace(keen, name="Dawn"), sword(name="Club")))
    assert ([pool.bonus for pool in pools.attacks(c)], pools.initiative_pool(c).bonus) == ([2, 2, 0, 0], -2)


def test_the_knocked_out_cannot_attack_or_roll_initiative_but_can_resist():
    c = trackers.set_wounds(star(boons=(boon("Duelist"),)), 3)
    refused = [pool.label for pool in pools.every_pool(c) if acts.why_not_roll(c, pool)]
    assert refused == ["Initiative", "Unarmed", "Agility, Duelist"]
    assert fight.latecomers(table_of(c, star())) == [2]


def test_raised_wild_rolls_a_die_fewer_in_polite_company():
    c = star(presence=3, edges=(entry("Raised Wild"),))
    polite = attack(c, "Presence, Raised Wild")
    assert (attack(c, "Presence").dice, polite.dice) == (3, 2)
    assert polite.note == "One die fewer on Presence when in polite company"


@pytest.mark.parametrize(("rating", "by", "count"), [(1, -1, 1), (2, -4, 1), (5, 1, 5), (3, 1, 4)])
def test_no_bonus_or_penalty_takes_a_pool_outside_one_to_five_dice(rating, by, count):
    c = star(rating, boons=(Boon("Odd", effects=(Dice(by, "vigor"),)),))
    assert [pools.stat_pool(c, stat).dice for stat in ("vigor", "agility")] == [count, 3]
    assert pools.due_pool(passed(c, 12)).dice == pools.attack_pool(c, None).dice == count


def test_dice_with_a_circumstance_are_never_taken_off_unasked():
    c = star(boons=(Boon("Night Blind", effects=(Dice(-1, "smarts", "in the dark"),)),))
    assert [attack(c, label).dice for label in ("Smarts", "Smarts, Night Blind")] == [3, 2]


def test_immunity():
    c = caster("Glass Skin", grade=2)
    dealt = [
        combat.resolve(each, combat.Hit(9, "heat"), combat.usual_defences(c)).dealt
        for each in (c, caster("Glass Skin"))
    ]
    assert dealt == [0, 6]
    android = passed(star(species=entry("Android")), 23)
    assert (pools.due_pool(android), trackers.contaminate(android, 3)) == (None, android)


@pytest.mark.parametrize(
    ("knack", "words", "occasion"),
    [
        (Knack("vigor", roll="exposure"), "Knack on exposure tests", "exposure tests"),
        (Knack("vigor", "starving", "hunger"), "Knack on hunger tests (starving)", "hunger tests (starving)"),
        (Knack("agility", roll="ranged"), "Knack on ranged attacks", "ranged attacks"),
        (Knack("agility", "feinting", "combat"), "Knack on Agility when feinting in combat", "feinting in combat"),
        (Knack("smarts"), "Knack on Smarts", "rolling Smarts"),
    ],
)
def test_a_knack_that_is_limited_says_so(knack, words, occasion):
    assert (str(knack), knack.occasion) == (words, occasion)


def test_and_so_does_its_roll():
    assert attack(star(boons=(boon("Sentinel"),)), "Vigor, Sentinel").note == "Knack on hunger tests"


def test_a_condition_takes_effect_and_does_not_add_to_itself():
    prone = scene.add_condition(
        scene.add_condition(star(), condition_of("Prone")), scene.condition_named(DEFAULT, " prone")
    )
    assert (attack(prone, "Unarmed").dice, attack(prone, "Unarmed").note, attack(prone, "Vigor").dice) == (
        2,
        "Prone -1",
        3,
    )
    assert scene.remove_condition(prone, condition_of("Prone")) == star()


def test_anyone_can_type_a_one_off():
    assert scene.condition_named(DEFAULT, " On fire ") == Condition("On fire")
    with pytest.raises(Refused, match="Name the condition"):
        scene.add_condition(star(), scene.condition_named(DEFAULT, " "))


def test_rounds_run_out_on_the_bearers_own_turns_and_with_the_fight():
    c = scene.add_condition(scene.add_condition(star(), Condition("Dazed", rounds=2)), condition_of("Poisoned"))
    t, seen = fight.enter(table_of(star(), c), {1: 9, 2: 1}), []
    assert scene.conditions_line(member(fight.end(t), 2)) == scene.conditions_line(passed(c, 1)) == "Poisoned"
    for _ in range(4):
        t = fight.next_turn(t)
        seen.append(scene.conditions_line(member(t, 2)).removesuffix("Poisoned"))
    assert seen == ["Dazed (2 rounds), ", "Dazed (1 round), ", "Dazed (1 round), ", ""]
