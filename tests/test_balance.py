"""No Stat, item or Boon makes another pointless, and each boss is as hard as it says."""

from itertools import permutations
from math import inf
from statistics import mean

import pytest

from davegui.rules.basics.effects import Ability, Change, Dice, Forbids, Needs
from davegui.rules.play import combat
from davegui.rules.setting.setting import offered_entries
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests import balance
from tests.builders import armor, edge, entry, shipped, star


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_the_best_vigor_and_agility_builds_are_within_70_to_30(name):
    sides = [balance.best_builds(shipped(name), lead, balance.SPREADS[:1], kinds=1) for lead in ("vigor", "agility")]
    for spends in (("negate",), ("negate", "evade")):
        share, rounds = balance.contest(*sides, 300, spends)
        assert 0.3 <= share <= 0.7
        assert rounds < 10


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_four_archetypes_beat_one_boss_about_half_the_time_and_should_run_from_the_other(name):
    parties = balance.archetype_parties(shipped(name), 40)
    even, deadly = (mean(balance.win_chances(parties, boss, 20)) for boss in balance.bosses(shipped(name)))
    assert 0.4 <= even <= 0.7
    assert deadly <= 0.1


def is_drawback(effect):
    return isinstance(effect, Forbids | Needs) or (isinstance(effect, Change | Dice) and effect.by < 0)


def is_no_worse(item, other, rules):
    """Return whether `item` costs no more than `other`, does all that `other` does, and has no further drawback."""

    def purpose(gear):
        return gear.kind, gear.range, gear.stat, gear.damage, gear.use

    def strengths(gear):
        shots = (rules.ammunition and gear.shots) or inf
        traits = gear.throwable, gear.bladed, gear.contaminates
        return (
            -gear.price,
            rules.damage(gear.code),
            gear.armor,
            gear.targets,
            gear.restores,
            gear.charges,
            shots,
            *traits,
        )

    return (
        purpose(item) == purpose(other)
        and all(mine >= theirs for mine, theirs in zip(strengths(item), strengths(other), strict=True))
        and all(effect in item.effects for effect in other.effects if not is_drawback(effect))
        and all(effect in other.effects for effect in item.effects if is_drawback(effect))
    )


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_no_item_in_the_shop_makes_another_pointless(name):
    setting = shipped(name)
    shop = [item for item in offered_entries(setting, "gear").values() if item.kind != "other" or item.use != "none"]
    assert [
        (one.name, other.name) for one, other in permutations(shop, 2) if is_no_worse(one, other, setting.rules)
    ] == []


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_every_shield_protects_somebody_who_wears_better_armor_but_only_with_training(name):
    hits = [combat.Hit(15, "physical", 3, 5, range=reach) for reach in ("close", "ranged")]

    def damage_taken(*gear, edges=()):
        character = star(gear=(armor(rating=4), *gear), edges=edges)
        defences = combat.automatic_defences(character) | {"evade"}
        return sum(combat.resolve_hit(character, hit, defences).dealt for hit in hits)

    for item in offered_entries(shipped(name), "gear").values():
        if item.kind == "shield":
            assert damage_taken(item, edges=(edge("Combat Training"),)) < damage_taken(item) == damage_taken(), (
                item.name
            )


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_no_shipped_pick_gives_more_xp(name):
    picks = (*shipped(name).boons, *shipped(name).edges, *shipped(name).species)
    assert [each.name for each in picks for change in each.effects_of(Change, 2) if change.number == "session-xp"] == []


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_whatever_removes_contamination_for_energy_or_for_free_works_once_a_day(name):
    for each in (*shipped(name).boons, *shipped(name).secrets):
        for ability in (effect for effect in each.effects if isinstance(effect, Ability) and effect.cleanses):
            assert (ability.limit, ability.counts_each_target) == ("day", False), each.name


def test_water_finder_feeds_two_adults():
    [digging] = entry("Water Finder").effects_of(Ability)
    assert digging.feeds == 2 * shipped("wasteland").rules.adult_rations
