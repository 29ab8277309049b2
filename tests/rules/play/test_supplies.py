"""Charges and ammunition."""

import pytest

from davegui.rules.basics.effects import Ability, Attack, Power
from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building import equipment
from davegui.rules.building.setting_updates import update_from_setting
from davegui.rules.play import abilities, dice_pools, roll_costs, supplies
from tests.builders import DEFAULT, action, attack, entry, nth, rules, star

ENDLESS = Quality("Endless", effects=(Power("endless"),))


def gunner(*qualities, shots=2, ammunition=True, **fields):
    pistol = Gear("Pistol", kind="weapon", range="ranged", shots=shots, qualities=qualities, **fields)
    return star(xp=20, rules=rules(ammunition=ammunition), gear=(pistol,))


def fired(character, label="Pistol"):
    return roll_costs.pay_for_roll(character, attack(character, label))


def counts(character):
    return [supply.text for supply in supplies.supplies_of(character, nth(character, 0))]


def test_each_attack_uses_a_shot_until_the_weapon_is_empty_and_restocked():
    assert counts(fired(gunner())) == ["1 of 2 shots"]
    empty = fired(fired(gunner()))
    assert counts(empty) == ["no shots left"]
    with pytest.raises(Refused, match="Pistol has no shots left"):
        fired(empty)
    assert supplies.restock(empty, nth(empty, 0), "shots") == gunner()


@pytest.mark.parametrize("character", [gunner(ENDLESS), gunner(ammunition=False), gunner(shots=0)])
def test_shots_are_not_counted_with_endless_or_the_rule_off_or_no_count(character):
    assert fired(character) == character
    assert counts(character) == []


def test_a_second_piece_brings_its_own_shots():
    character = equipment.add_item(fired(gunner()), gunner().build.gear[0])
    assert counts(character) == ["3 of 4 shots"]


def test_an_items_abilities_and_attacks_cost_a_charge():
    character = star(gear=(Gear("Wand", charges=2, effects=(Attack(), Ability("glow"))),))
    assert dice_pools.cost_line(attack(character, "Wand")) == "1 charge"
    assert abilities.price_of(character, action(character, "Wand")) == "1 charge"
    character = fired(character, "Wand")
    character = abilities.use(character, action(character, "Wand"), None)
    assert abilities.why_not_use(character, action(character, "Wand"), None) == "Wand has no charges left"
    assert roll_costs.why_not_roll(character, attack(character, "Wand")) == "Wand has no charges left"


@pytest.mark.parametrize(
    ("item", "use"),
    [
        (Gear("Kit", use="healing", restores=5, charges=3), lambda c: abilities.use(c, action(c, "Kit"), c)),
        (Gear("Kit", use="restorative", charges=3), equipment.use_restorative),
        (Gear("Kit", kind="weapon", use="attack", charges=3), lambda c: fired(c, "Kit")),
    ],
)
def test_a_charge_is_spent_in_place_of_a_piece(item, use):
    after = use(star(gear=(item,)))
    assert (after.build.gear[0].quantity, counts(after)) == (1, ["2 of 3 charges"])


def test_an_update_from_the_setting_does_not_restock():
    character = equipment.add_without_paying(star(), entry("Sidearm"))
    character = put_at(character, ("build", "gear", 0, "shots_used"), 3)
    assert update_from_setting(character, DEFAULT).build.gear[0].shots_used == 3
