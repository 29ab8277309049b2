"""What a preview promises is checked against every way that the dice can fall."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from davegui.rules.basics import words
from davegui.rules.basics.effects import Knack
from davegui.rules.basics.entries import Edge
from davegui.rules.character.build import with_build
from davegui.rules.play import dice_pools, previews
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import boon, entry, shipped, star, sword


def throws(pool):
    return list(product(range(1, 7), repeat=pool.dice))


def chance(pool):
    return words.percent(Fraction(sum(pool.rolled(faces).passed for faces in throws(pool)), 6**pool.dice))


@pytest.mark.parametrize("boons", [(), ("Scrapper",), ("Scrapper", "Haymaker")])
@pytest.mark.parametrize("vigor", [1, 4])
def test_average_damage_is_that_of_every_throw(vigor, boons):
    character = star(vigor, boons=tuple(map(boon, boons)))
    pool = dice_pools.attack_pool(with_build(character, gear=(sword(item_id="0"),)), "0")
    mean = Fraction(sum(pool.rolled(faces).damage for faces in throws(pool)), 6**vigor)
    assert previews.average_damage(pool) == mean
    assert previews.weapon_line(character, sword()) == f"{words.dice(vigor)}, {float(mean):.1f} damage on average"


def test_a_weapon_is_shown_with_the_stat_that_it_rolls():
    character = star(vigor=2, agility=4)
    assert [previews.weapon_line(character, entry(name))[:6] for name in ("Sword", "Rapier", "Bow")] == [
        "2 dice",
        "4 dice",
        "4 dice",
    ]


@pytest.mark.parametrize("bought", [False, True])
def test_a_combat_knack_shows_the_chance_to_hit(bought):
    assert previews.what_it_changes(star(), boon("Scrapper"), bought) == ["close attacks: 70% to 88%"]
    assert previews.what_it_changes(star(), boon("Deadeye"), bought) == ["ranged attacks: 70% to 88%"]


@pytest.mark.parametrize("agility", [2, 5])
def test_any_other_knack_shows_its_own_roll(agility):
    character = star(agility=agility)
    plain = dice_pools.stat_pool(character, "agility")
    (line,) = previews.what_it_changes(character, boon("Soft Step"))
    assert line.endswith(f": {chance(plain)} to {chance(replace(plain, knack='Soft Step'))}")


def test_figures_are_shown_only_if_they_change():
    character = star()
    assert previews.what_it_changes(character, boon("Haymaker")) == ["close damage: +0 to +2"]
    assert previews.what_it_changes(character, boon("Energized!")) == ["Energy cap: 100 to 125"]
    assert previews.what_it_changes(character, boon("Tough as Nails")) == ["Armor Rating: 0 to 2"]
    assert previews.what_it_changes(star(gear=(entry("Heavy armor"),)), entry("Padded coat")) == []


def test_starting_money_is_not_promised_to_one_who_buys_with_xp():
    character = star()
    shown = ["".join(previews.what_it_changes(character, boon("Haggler"), bought)) for bought in (False, True)]
    assert [character.rules.currency in text for text in shown] == [True, False]


def test_a_second_grade_shows_only_what_it_adds():
    knacks = Knack(stat="vigor", when="rowing"), Knack(stat="vigor", when="diving", second_grade=True)
    sailor = Edge("Sailor", effects=knacks)
    (line,) = previews.what_it_changes(star(edges=(sailor,)), sailor)
    assert "diving" in line


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_every_shipped_entry_has_a_preview_that_promises_no_empty_change(name):
    setting = shipped(name)
    for character in (star(rules=setting.rules), star(rules=setting.rules, rank="extra")):
        for each in (*setting.boons, *setting.edges, *setting.secrets, *setting.gear):
            for line in previews.what_it_changes(character, each):
                label, _, change = line.rpartition(": ")
                before, after = change.split(" to ")
                assert label and before != after, (each.name, line)
