import pytest
from msgspec.structs import replace

from davegui.rules.character import figures
from davegui.rules.play import acts, pools, results, setup, trackers
from davegui.rules.play.results import Result
from tests.builders import attack, entry, quality, star, sword, throw

HERO, VILLAIN, GOON = star(2), star(2, directors=True), star(2, rank="extra")


def rolled(c, *faces):
    return throw(pools.stat_pool(c, "vigor"), *faces)


def attacked(c, *faces):
    return Result((throw(pools.attack_pool(c, 0 if c.build.gear else None), *faces),))


def uses(result, roller, other=None):
    return [(offer.use, offer.party) for offer in results.offers(result, (roller, other))]


def offer(result, use, *parties):
    return next(each for each in results.offers(result, parties) if each.use == use)


def test_only_a_failed_test_can_be_stacked():
    assert uses(Result((rolled(HERO, 1, 1),)), HERO) == [("reroll", 0), ("stack", 0)]
    assert uses(Result((rolled(HERO, 5, 1),)), HERO) == [("reroll", 0)]


def test_combat_and_contests_are_never_stacked():
    assert uses(attacked(HERO, 1, 1), HERO) == [("reroll", 0)]
    assert uses(Result((throw(pools.initiative_pool(HERO), 1, 1, 1),)), HERO) == [("reroll", 0)]
    assert uses(Result((rolled(HERO, 1, 1), rolled(GOON, 6, 1))), HERO, GOON) == [("reroll", 0), ("force", 0)]


@pytest.mark.parametrize("c", [GOON, star(2, rank="co-star"), trackers.set_spark(HERO, 0), None])
def test_without_spark_there_are_no_offers(c):
    assert uses(Result((rolled(HERO, 1, 1),)), c) == []


def test_a_roll_is_rerolled_once_and_can_still_be_stacked():
    result = Result((rolled(HERO, 1, 1),))
    reroll = offer(result, "reroll", HERO, None)
    assert (reroll.dice, figures.spark(results.pay(HERO, reroll))) == (2, 4)
    assert uses(results.take(result, reroll, (2, 2)), HERO) == [("stack", 0)]


def test_a_half_success_is_final():
    result = Result((rolled(HERO, 1, 1),))
    result = results.take(result, offer(result, "stack", HERO, None))
    assert results.headline(result).startswith("Half-Success")
    assert uses(result, HERO) == []


def test_only_a_directors_roll_can_be_forced_and_only_by_a_player():
    assert uses(attacked(GOON, 6, 6), GOON, HERO) == [("force", 1)]
    assert uses(attacked(HERO, 6, 6), HERO, HERO) == [("reroll", 0)]
    assert uses(attacked(GOON, 6, 6), GOON, VILLAIN) == []
    assert uses(attacked(VILLAIN, 6, 6), VILLAIN, HERO) == [("reroll", 0), ("force", 1)]


@pytest.mark.parametrize(("choice", "faces"), [("keep-first", (6, 6)), ("keep-new", (5, 1))])
def test_whoever_forces_a_reroll_chooses_the_result(choice, faces):
    result = attacked(GOON, 6, 6)
    result = results.take(result, offer(result, "force", GOON, HERO), (5, 1))
    assert uses(result, GOON, HERO) == [("keep-first", 1), ("keep-new", 1)]
    chosen = offer(result, choice, GOON, HERO)
    result = results.take(result, chosen)
    assert (result.throw.faces, chosen.spark, uses(result, GOON, HERO)) == (faces, 0, [])


def test_a_jackpot_needs_a_foe_felled_by_its_own_weapon():
    c = trackers.set_spark(star(2, xp=40, gear=(sword(quality("Jackpot")),)), 0)
    hit = attacked(c, 5, 1)
    assert uses(hit, c) == [("jackpot", 0)]
    assert uses(results.take(hit, offer(hit, "jackpot", c, None)), c) == uses(attacked(c, 1, 1), c) == []
    foe = star(rank="extra")
    assert uses(hit, c, foe) == uses(replace(hit, dealt=0), c, foe) == uses(replace(hit, dealt=5), c, foe) == []
    assert uses(replace(hit, dealt=5), c, trackers.set_wounds(foe, 1)) == [("jackpot", 0)]
    assert uses(Result((throw(pools.attack_pool(c, None), 5, 1),)), c) == []


def test_leech_is_no_offer_but_is_owed_once_whenever_its_weapon_deals_damage():
    c = star(2, xp=20, gear=(sword(quality("Leech")),))
    hit = attacked(c, 5, 1)
    assert uses(hit, c) == [("reroll", 0)]
    owed = [(hit, None), (replace(hit, dealt=2), GOON), (replace(hit, throws=(hit.throw, rolled(GOON, 1, 1))), GOON)]
    assert all(results.owes_leech(*each) for each in owed)
    fists = Result((throw(pools.attack_pool(c, None), 5, 1),))
    lost = replace(hit, throws=(hit.throw, rolled(GOON, 6, 1)))
    not_owed = [(attacked(c, 1, 1), None), (hit, GOON), (replace(hit, dealt=0), GOON), (fists, None), (lost, GOON)]
    assert not any(results.owes_leech(*each) for each in (*not_owed, (replace(hit, leeched=True), None)))


def test_leech_works_on_the_exhausted_up_to_the_maximum():
    c = trackers.with_play(star(2), exhaustion=1, energy_lost=1)
    assert [figures.energy(each) for each in (c, acts.leech(c), acts.leech(acts.leech(c)))] == [39, 40, 40]


@pytest.mark.parametrize("name", ["Turret Jockey", "Duelist"])
def test_a_knack_for_combat_is_never_stacked_whether_claimed_before_the_roll_or_after(name):
    c = star(boons=(entry(name),))
    assert uses(Result((throw(attack(c, f"Agility, {name}"), 1, 1, 1),)), c) == [("reroll", 0)]
    plain = Result((throw(pools.stat_pool(c, "agility"), 1, 1, 1),))
    (claim,) = results.claimable_knacks(plain, c)
    assert (uses(plain, c)[-1], uses(results.claim_knack(plain, claim), c)) == (("stack", 0), [("reroll", 0)])


def test_nor_is_any_pool_that_is_rolled_with_bane():
    pool = setup.tweaked(pools.any_pool(HERO, 2), setup.Tweaks(bane=True))
    assert uses(Result((throw(pool, 1, 1),)), HERO) == [("reroll", 0)]


def test_headlines():
    assert results.headline(Result((rolled(HERO, 1, 1), rolled(GOON, 2, 2)))) == "0 against 0: wins the tie"
    assert results.headline(Result((rolled(HERO, 5, 1), rolled(HERO, 5, 2)))) == "1 against 1: a tie"
    assert results.headline(attacked(HERO, 6, 5)) == "3 Successes: 9 damage"
    assert results.headline(Result((throw(pools.jackpot_pool(HERO), 3, 4),))) == "350 Units"
