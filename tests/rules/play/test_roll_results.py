import pytest
from msgspec.structs import replace

from davegui.rules.character import figures
from davegui.rules.play import dice_pools, roll_costs, roll_results, roll_setup, trackers
from tests.builders import attack, entry, nth, quality, result_of, star, sword, throw

HERO, VILLAIN, GOON = star(2), star(2, directors=True), star(2, rank="extra")


def rolled(character, *faces):
    return throw(dice_pools.stat_pool(character, "vigor"), *faces)


def attacked(character, *faces):
    return result_of(
        (throw(dice_pools.attack_pool(character, nth(character, 0) if character.build.gear else None), *faces),)
    )


def uses(result, roller, other=None):
    return [(offer.use, offer.party) for offer in roll_results.offers(result, (roller, other))]


def offer(result, use, *parties):
    return next(each for each in roll_results.offers(result, parties) if each.use == use)


def test_only_a_failed_test_can_be_stacked():
    assert uses(result_of((rolled(HERO, 1, 1),)), HERO) == [("reroll", 0), ("stack", 0)]
    assert uses(result_of((rolled(HERO, 5, 1),)), HERO) == [("reroll", 0)]


def test_combat_and_contests_are_never_stacked():
    assert uses(attacked(HERO, 1, 1), HERO) == [("reroll", 0)]
    assert uses(result_of((throw(dice_pools.initiative_pool(HERO), 1, 1, 1),)), HERO) == [("reroll", 0)]
    assert uses(result_of((rolled(HERO, 1, 1), rolled(GOON, 6, 1))), HERO, GOON) == [("reroll", 0), ("force", 0)]


@pytest.mark.parametrize("character", [GOON, star(2, rank="co-star"), trackers.set_spark(HERO, 0), None])
def test_without_spark_there_are_no_offers(character):
    assert uses(result_of((rolled(HERO, 1, 1),)), character) == []


def test_a_roll_is_rerolled_once_and_can_still_be_stacked():
    result = result_of((rolled(HERO, 1, 1),))
    reroll = offer(result, "reroll", HERO, None)
    assert (reroll.dice, figures.spark(roll_results.pay_for_offer(HERO, reroll))) == (2, 4)
    assert uses(roll_results.take_offer(result, reroll, (2, 2)), HERO) == [("stack", 0)]


def test_a_half_success_is_final():
    result = result_of((rolled(HERO, 1, 1),))
    result = roll_results.take_offer(result, offer(result, "stack", HERO, None))
    assert roll_results.headline(result).endswith("Half-Success")
    assert uses(result, HERO) == []


def test_only_a_directors_roll_can_be_forced_and_only_by_a_player():
    assert uses(attacked(GOON, 6, 6), GOON, HERO) == [("force", 1)]
    assert uses(attacked(HERO, 6, 6), HERO, HERO) == [("reroll", 0)]
    assert uses(attacked(GOON, 6, 6), GOON, VILLAIN) == []
    assert uses(attacked(VILLAIN, 6, 6), VILLAIN, HERO) == [("reroll", 0), ("force", 1)]


@pytest.mark.parametrize(("choice", "faces"), [("keep-first", (6, 6)), ("keep-new", (5, 1))])
def test_whoever_forces_a_reroll_chooses_the_result(choice, faces):
    result = attacked(GOON, 6, 6)
    result = roll_results.take_offer(result, offer(result, "force", GOON, HERO), (5, 1))
    assert uses(result, GOON, HERO) == [("keep-first", 1), ("keep-new", 1)]
    chosen = offer(result, choice, GOON, HERO)
    result = roll_results.take_offer(result, chosen)
    assert (result.dice.faces, chosen.spark, uses(result, GOON, HERO)) == (faces, 0, [])


def test_a_jackpot_needs_a_foe_felled_by_its_own_weapon():
    character = trackers.set_spark(star(2, xp=40, gear=(sword(quality("Jackpot")),)), 0)
    hit = attacked(character, 5, 1)
    assert uses(hit, character) == [("jackpot", 0)]
    assert (
        uses(roll_results.take_offer(hit, offer(hit, "jackpot", character, None)), character)
        == uses(attacked(character, 1, 1), character)
        == []
    )
    foe = star(rank="extra")
    assert (
        uses(hit, character, foe)
        == uses(replace(hit, dealt=0), character, foe)
        == uses(replace(hit, dealt=5), character, foe)
        == []
    )
    assert uses(replace(hit, dealt=5), character, trackers.set_wounds(foe, 1)) == [("jackpot", 0)]
    assert uses(result_of((throw(dice_pools.attack_pool(character, None), 5, 1),)), character) == []


def test_leech_is_no_offer_but_is_owed_once_whenever_its_weapon_deals_damage():
    character = star(2, xp=20, gear=(sword(quality("Leech")),))
    hit = attacked(character, 5, 1)
    assert uses(hit, character) == [("reroll", 0)]
    owed = [(hit, None), (replace(hit, dealt=2), GOON), (replace(hit, sides=(hit.dice, rolled(GOON, 1, 1))), GOON)]
    assert all(roll_results.owes_leech(*each) for each in owed)
    fists = result_of((throw(dice_pools.attack_pool(character, None), 5, 1),))
    lost = replace(hit, sides=(hit.dice, rolled(GOON, 6, 1)))
    not_owed = [
        (attacked(character, 1, 1), None),
        (hit, GOON),
        (replace(hit, dealt=0), GOON),
        (fists, None),
        (lost, GOON),
    ]
    assert not any(roll_results.owes_leech(*each) for each in (*not_owed, (replace(hit, leeched=True), None)))


def test_leech_works_on_the_exhausted_up_to_the_maximum():
    character = trackers.with_play(star(2), exhaustion=1, energy_lost=1)
    once = roll_costs.apply_leech(character)
    assert [figures.energy(each) for each in (character, once, roll_costs.apply_leech(once))] == [39, 40, 40]


@pytest.mark.parametrize("name", ["Turret Jockey", "Duelist"])
def test_a_knack_for_combat_is_never_stacked_whether_claimed_before_the_roll_or_after(name):
    character = star(boons=(entry(name),))
    assert uses(result_of((throw(attack(character, f"Agility, {name}"), 1, 1, 1),)), character) == [("reroll", 0)]
    plain = result_of((throw(dice_pools.stat_pool(character, "agility"), 1, 1, 1),))
    (claim,) = roll_results.claimable_knacks(plain, character)
    assert (uses(plain, character)[-1], uses(roll_results.claim_knack(plain, claim), character)) == (
        ("stack", 0),
        [("reroll", 0)],
    )


def test_a_pool_that_is_rolled_with_bane_is_never_stacked():
    pool = roll_setup.adjusted(dice_pools.custom_pool(HERO, 2), roll_setup.PoolAdjustments(bane=True))
    assert uses(result_of((throw(pool, 1, 1),)), HERO) == [("reroll", 0)]


def test_headlines():
    assert roll_results.headline(result_of((rolled(HERO, 1, 1), rolled(GOON, 2, 2)))) == "0 against 0: wins the tie"
    assert roll_results.headline(result_of((rolled(HERO, 5, 1), rolled(HERO, 5, 2)))) == "1 against 1: a tie"
    assert roll_results.headline(attacked(HERO, 6, 5)) == "3 Successes: 9 damage"
    assert roll_results.headline(result_of((throw(dice_pools.jackpot_pool(HERO), 3, 4),))) == "350 Units"
