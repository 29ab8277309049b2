import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Change, Dice, Knack
from davegui.rules.basics.entries import Boon, Condition
from davegui.rules.basics.values import Refused
from davegui.rules.character import figures
from davegui.rules.directing import fight
from davegui.rules.play import abilities, combat, conditions, dice_pools, roll_costs, trackers
from tests.builders import (
    DEFAULT,
    attack,
    boon,
    caster,
    condition_of,
    entry,
    hit_by,
    passed,
    star,
    sword,
    table_of,
)


def labels(character, stowed=False):
    return [pool.label for pool in dice_pools.attacks(character, stowed)]


@pytest.mark.parametrize(
    ("grade", "line"),
    [
        (1, "7 damage per Success, heat, hits up to 2 targets, 8 Energy"),
        (2, "10 damage per Success, heat, hits up to 2 targets, 8 Energy"),
    ],
)
def test_name_of_fire_is_an_attack_with_its_own_stat_code_and_cost(grade, line):
    character = caster("Name of Fire", grade=grade, smarts=4)
    fire = attack(character, "Name of Fire")
    assert labels(character) == ["Name of Fire", "Unarmed"]
    assert (fire.stat, fire.dice, dice_pools.damage_line(fire)) == ("smarts", 4, line)
    assert figures.energy(roll_costs.pay_for_roll(character, fire)) == 52
    assert "Name of Fire" not in [each.name for each in abilities.usable_abilities(character)]
    with pytest.raises(Refused, match="Needs 8 Energy; you have 7"):
        roll_costs.pay_for_roll(trackers.set_energy(character, 7), fire)


@pytest.mark.parametrize(("name", "stat"), [("Weak Spot", "smarts"), ("Cutting Remark", "presence")])
def test_smarts_and_presence_can_fight(name, stat):
    character = star(1, 1, **{stat: 4}, boons=(boon(name),))
    hit = hit_by(attack(character, name), 6, 5, 1, 1)
    assert combat.resolve_hit(star(gear=(entry("Heavy armor"),)), hit).dealt == 15


def test_a_nimble_weapon_rolls_agility_and_is_still_close_combat():
    rapier = attack(star(2, 4, boons=(boon("Scrapper"),), gear=(entry("Rapier"),)), "Rapier")
    assert (rapier.stat, rapier.dice, rapier.knack, rapier.range) == ("agility", 4, "Scrapper", "close")


def test_a_flask_that_is_thrown_is_used_up():
    character = star(gear=(replace(entry("Dragonfire flask"), quantity=2),))
    flask = attack(character, "Dragonfire flask")
    character = roll_costs.pay_for_roll(roll_costs.pay_for_roll(character, flask), flask)
    assert (character.build.gear[0].quantity, labels(character, stowed=True)) == (0, ["Unarmed"])
    assert roll_costs.why_not_roll(character, flask) == "You have no Dragonfire flask left"


def test_identical_weapons_give_one_attack_line_and_others_their_own():
    character = star(gear=(sword(), sword(equipped=False), sword(quantity=3), sword(code="red")))
    assert labels(character) == labels(character, stowed=True) == ["Sword", "Sword", "Unarmed"]


def test_a_weapons_effects_help_only_itself_but_also_its_renamed_copy():
    keen = sword(base="Sword", effects=(Change("close-damage", 2), Change("initiative", -2)))
    character = star(gear=(keen, replace(keen, name="Dawn"), sword(name="Club")))
    assert [pool.bonus for pool in dice_pools.attacks(character)] == [2, 2, 0, 0]
    assert dice_pools.initiative_pool(character).bonus == -2


def test_the_knocked_out_cannot_attack_or_roll_initiative_but_can_resist():
    character = trackers.set_wounds(star(boons=(boon("Duelist"),)), 3)
    refused = [pool.label for pool in dice_pools.every_pool(character) if roll_costs.why_not_roll(character, pool)]
    assert refused == ["Initiative", "Unarmed", "Agility, Duelist"]
    assert fight.latecomers(table_of(character, star())) == [2]


def test_raised_wild_rolls_a_die_fewer_in_polite_company():
    character = star(presence=3, edges=(entry("Raised Wild"),))
    polite = attack(character, "Presence, Raised Wild")
    assert (attack(character, "Presence").dice, polite.dice) == (3, 2)
    assert polite.note == "One die fewer on Presence when in polite company"


@pytest.mark.parametrize(("rating", "by", "count"), [(1, -1, 1), (2, -4, 1), (5, 1, 5), (3, 1, 4)])
def test_no_bonus_or_penalty_takes_a_pool_outside_one_to_five_dice(rating, by, count):
    character = star(rating, boons=(Boon("Odd", effects=(Dice(by, "vigor"),)),))
    assert [dice_pools.stat_pool(character, stat).dice for stat in ("vigor", "agility")] == [count, 3]
    assert dice_pools.due_pool(passed(character, 12)).dice == dice_pools.attack_pool(character, None).dice == count


def test_dice_with_a_circumstance_are_never_taken_off_unasked():
    character = star(boons=(Boon("Night Blind", effects=(Dice(-1, "smarts", "in the dark"),)),))
    assert [attack(character, label).dice for label in ("Smarts", "Smarts, Night Blind")] == [3, 2]


def test_an_immunity_stops_its_kind_of_damage_or_contamination():
    character = caster("Glass Skin", grade=2)
    dealt = [
        combat.resolve_hit(each, combat.Hit(9, "heat"), combat.automatic_defences(character)).dealt
        for each in (character, caster("Glass Skin"))
    ]
    assert dealt == [0, 6]
    android = passed(star(species=entry("Android")), 23)
    assert (dice_pools.due_pool(android), trackers.contaminate(android, 3)) == (None, android)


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


def test_the_roll_of_a_limited_knack_says_what_it_is_for():
    assert attack(star(boons=(boon("Sentinel"),)), "Vigor, Sentinel").note == "Knack on hunger tests"


def test_a_condition_takes_effect_and_does_not_add_to_itself():
    prone = conditions.add_condition(
        conditions.add_condition(star(), condition_of("Prone")), conditions.condition_named(DEFAULT, " prone")
    )
    fists = attack(prone, "Unarmed")
    assert (fists.dice, fists.note, attack(prone, "Vigor").dice) == (2, "Prone -1", 3)
    assert conditions.remove_condition(prone, condition_of("Prone")) == star()


def test_a_condition_that_the_setting_lacks_can_be_typed_but_needs_a_name():
    assert conditions.condition_named(DEFAULT, " On fire ") == Condition("On fire")
    with pytest.raises(Refused, match="Name the condition"):
        conditions.add_condition(star(), conditions.condition_named(DEFAULT, " "))


def test_a_timed_condition_shows_its_rounds_and_ends_with_the_fight_or_when_time_passes():
    character = conditions.add_condition(star(), Condition("Dazed", rounds=2))
    character = conditions.add_condition(character, condition_of("Poisoned"))
    assert conditions.conditions_line(character) == "Dazed (2 rounds), Poisoned"
    assert conditions.conditions_line(fight.end(table_of(character)).cast[0]) == "Poisoned"
    assert conditions.conditions_line(passed(character, 1)) == "Poisoned"
