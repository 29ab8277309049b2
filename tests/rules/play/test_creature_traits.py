"""Incorporeal and Terminal creatures, enemy types, and bosses."""

import pytest

from davegui.rules.basics.effects import Attack, Power
from davegui.rules.basics.entries import Boon, Quality, Secret, Species
from davegui.rules.character import figures, health
from davegui.rules.play import combat, dice_pools
from tests.builders import RULES, attack, edge, hit_by, quality, star, sword


def struck(attacker, label, target):
    pool = attack(attacker, label)
    hit = hit_by(pool, *[6] * pool.dice)
    return combat.resolve_hit(target, hit, combat.automatic_defences(target))


@pytest.mark.parametrize(
    ("fields", "label", "harms"),
    [
        ({}, "Unarmed", False),
        ({"gear": (sword(),)}, "Sword", False),
        ({"gear": (sword(damage="heat"),)}, "Sword", False),
        ({"boons": (Boon("Kick", effects=(Attack(),)),)}, "Kick", False),
        ({"gear": (sword(Quality("Touch", effects=(Power("ghost-touch"),))),)}, "Sword", True),
        ({"gear": (sword(Quality("Touch", effects=(Power("ghost-touch"),))),)}, "Unarmed", False),
        ({"gear": (sword(damage="magic"),)}, "Sword", True),
        ({"edges": (edge("Mysterious Blood"),), "secrets": (Secret("Fire", effects=(Attack(),)),)}, "Fire", True),
    ],
)
def test_only_magic_and_ghost_touch_harm_the_incorporeal(fields, label, harms):
    attacker = star(xp=20, **fields)
    assert bool(struck(attacker, label, star(incorporeal=True)).dealt) == harms
    assert struck(attacker, label, star()).dealt


def test_damage_that_is_typed_in_harms_the_incorporeal():
    ghost = star(incorporeal=True)
    assert combat.resolve_hit(ghost, combat.Hit(7), combat.automatic_defences(ghost)).dealt == 7


@pytest.mark.parametrize(
    ("choice", "fields", "applies"),
    [
        ("Wolves", {"types": ("Beasts", "wolves")}, True),
        ("Wolves", {"types": ("Wolf",)}, True),
        ("Zombie", {"types": ("Zombies",)}, True),
        ("Giants", {"species": Species("Giant")}, True),
        ("Wolves", {"types": ("Werewolves",)}, False),
        ("", {"types": ("",)}, False),
    ],
)
def test_bane_switches_itself_on_against_its_type(choice, fields, applies):
    hunter = star(xp=40, gear=(sword(quality("Bane", "Pirates"), quality("Bane", choice)),), permission=True)
    pool = dice_pools.attack_against(hunter, attack(hunter, "Sword"), star(**fields))
    assert pool.rolled((6,)).total == (3 if applies else 2)
    assert pool in dice_pools.attacks(hunter)


def test_a_creature_that_is_terminal_by_nature_contaminates():
    zombie = star(rank="extra", terminal=True)
    assert health.stage_name(zombie) == "Terminal"
    assert struck(zombie, "Unarmed", star()).after.play.contamination == 1
    assert struck(zombie, "Unarmed", star(incorporeal=True)).after.play.contamination == 0
    assert not attack(star(terminal=True, rules=RULES), "Unarmed").contaminates


def test_a_boss_has_energy_past_the_cap_and_more_wounds():
    boss = star(5, extra_energy=150, extra_wounds=3)
    assert (figures.energy(boss), figures.wound_limit(boss)) == (250, 6)
