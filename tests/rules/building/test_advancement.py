from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from davegui.rules.basics.effects import Requires
from davegui.rules.basics.entries import Boon, Edge, Secret
from davegui.rules.basics.values import Refused, remove_at
from davegui.rules.building import advancement, creation
from davegui.rules.building.advancement import energy_offer, entry_offer, language_offer, stat_offer, why_not_buy
from davegui.rules.building.random_characters import random_character
from davegui.rules.character import figures, qualities
from davegui.rules.character.build import Award, Purchase, with_build
from davegui.rules.character.traits import HeldEdge, traits
from tests.builders import DAY, DEFAULT, boon, edge, own_boons, problems, random_purchase, rules, seeds, star


def buy(character, purchase):
    return advancement.buy(character, purchase, DAY)


def test_the_prices():
    character = star()
    entries = [entry_offer(character, each) for each in (boon("Scrapper"), edge("Combat Training"), Secret())]
    offers = [stat_offer(character, "vigor"), *entries, energy_offer(character), language_offer(character, "Cant")]
    assert [offer.xp for offer in offers] == [25, 7, 20, 7, 5, 3]
    assert traits(advancement.award_session(character, DAY)).xp_earned == 3


def test_bought_stats_add_heirlooms_but_no_energy_or_language():
    character = star(xp=75)
    for stat in ("vigor", "smarts", "presence"):
        character = buy(character, stat_offer(character, stat))
    assert (figures.energy_max(character), figures.languages_allowed(character), figures.heirloom_limit(character)) == (
        60,
        3,
        3,
    )
    assert (
        language_offer(character, "Cant").xp,
        figures.recovery_days(character),
        creation.points_left(character),
    ) == (2, 2, 0)


@pytest.mark.parametrize(("boons", "cap", "price"), [((), 100, 5), ((boon("Energized!"),), 125, 3)])
def test_energized_changes_the_cap_and_the_price(boons, cap, price):
    character = star(xp=999, boons=boons)
    while not why_not_buy(character, energy_offer(character)):
        character = buy(character, energy_offer(character))
    assert (figures.energy_max(character), traits(character).xp_left) == (cap, 999 - (cap - 60) // 5 * price)
    assert why_not_buy(character, energy_offer(character)) == f"Energy cannot be raised past {cap}"
    assert bool(problems(with_build(character, boons=()))) == (cap > 100)


@pytest.mark.parametrize(
    ("c", "purchase", "reason"),
    [
        (star(xp=24), stat_offer(star(), "vigor"), "Costs 25 XP; you have 24"),
        (star(5, xp=99, permission=True), stat_offer(star(), "vigor"), "already World Class"),
        (star(xp=99, rank="co-star"), energy_offer(star()), "Only Stars"),
        (star(xp=99, languages=("Cant",)), language_offer(star(), " cant"), "already speak"),
        (star(xp=99), language_offer(star(), " "), "Name the language"),
        (star(2, xp=99), entry_offer(star(), boon("Bruiser")), "Needs Vigor 3"),
        (star(2, xp=99, boons=own_boons("vigor", 3)), entry_offer(star(), boon("Scrapper")), "choose one to replace"),
    ],
)
def test_what_cannot_be_bought_says_why(c, purchase, reason):
    with pytest.raises(Refused, match=reason):
        buy(c, purchase)


def test_at_the_cap_a_boon_replaces_one_and_the_old_can_be_bought_back():
    first, *others = own_boons("vigor", 3)
    character = star(2, xp=14, boons=(first, *others))
    character = buy(character, entry_offer(character, boon("Scrapper"), first.name))
    assert (traits(character).boons, creation.picks_left(character, "boons"), problems(character)) == (
        (*others, boon("Scrapper")),
        4,
        [],
    )
    assert traits(buy(character, entry_offer(character, first, "Scrapper"))).boons == (*others, first)
    assert traits(remove_at(character, ("build", "purchases"), 0)).boons == (first, *others)


def test_a_boon_that_another_needs_cannot_be_replaced():
    first, second = own_boons("vigor", 2)
    third = Boon("Third", stat="vigor", effects=(Requires(first.name),))
    new = Boon("New", stat="vigor", effects=(Requires(second.name),))
    assert advancement.replaceable_boons(star(2, boons=(first, second, third)), new) == [third]


def test_a_purchase_does_not_excuse_creation():
    character = star(2, xp=25, boons=(boon("Bruiser"),))
    assert problems(buy(character, stat_offer(character, "vigor"))) == ["Bruiser needs Vigor 3; you have 2."]


def test_creation_cannot_push_a_bought_stat_past_five():
    character = star(4, 1, 1, 1, xp=25)
    with pytest.raises(Refused, match="would pass 5"):
        creation.set_rating(buy(character, stat_offer(character, "vigor")), "vigor", 5)


def test_new_prices_never_rewrite_the_past():
    character = buy(star(xp=25), stat_offer(star(), "vigor"))
    assert traits(replace(character, rules=rules(stat_xp=99))).xp_left == 0
    assert problems(remove_at(character, ("build", "awards"), 0)) == ["25 XP more has been spent than earned."]


def test_the_ledger_runs_by_date_with_awards_first():
    character = star(awards=(Award(9, date="2030-02-01"), Award(3, date=DAY)), purchases=(Purchase(2, date=DAY),))
    assert [(line.book, line.place, line.balance) for line in advancement.ledger(character)] == [
        ("awards", 1, 3),
        ("purchases", 0, 1),
        ("awards", 0, 10),
    ]


def test_a_promoted_co_star_gains_a_stars_pools_and_picks():
    character = advancement.promote(star(3, 2, 2, 2, rank="co-star"), DAY)
    assert (figures.energy(character), figures.spark(character), creation.points_left(character)) == (60, 5, 4)
    with pytest.raises(Refused, match="Only a Co-Star"):
        advancement.promote(character, DAY)


@settings(max_examples=25)
@given(seeds)
def test_any_run_of_purchases_balances_stays_legal_and_can_be_taken_back(seed):
    rng = Random(seed)
    # It has no gear, because a Boon that is bought may rule out gear that is already owned.
    history = [advancement.award(with_build(random_character(DEFAULT, "star", rng), gear=()), 200, "", DAY)]
    for _ in range(30):
        character = history[-1]
        if not why_not_buy(character, purchase := random_purchase(character, DEFAULT, rng)):
            after = buy(character, purchase)
            assert (
                advancement.ledger(after)[-1].balance
                == traits(after).xp_left
                == traits(character).xp_left - purchase.xp
                >= 0
            )
            assert (qualities.earned_count(after), problems(after)) == (10, [])
            history.append(after)
    character = history.pop()
    while history:
        character = remove_at(character, ("build", "purchases"), len(character.build.purchases) - 1)
        assert character == history.pop()


@pytest.mark.parametrize(
    ("held", "title"),
    [
        (HeldEdge(Edge("Knighted", grade_names=("Knight Errant", "Banneret")), 1), "Knighted (Knight Errant)"),
        (HeldEdge(Edge("Patron", choice="The Duke"), 2), "Patron (The Duke, second grade)"),
        (HeldEdge(Edge("Rich", grade_names=("", "Magnate")), 1), "Rich"),
    ],
)
def test_an_edge_with_its_grade_reads_as_one(held, title):
    assert held.title == title


def test_the_ledger_of_one_day_is_in_the_order_in_which_things_happened():
    day = "2030-01-01"
    character = advancement.award(star(), 7, "First", day)
    character = advancement.buy(character, advancement.energy_offer(character), day)
    character = advancement.award(advancement.award(character, 3, "Second", day), 1, "Undated", "")
    character = advancement.buy(character, advancement.energy_offer(character), day)
    lines = [line for line in advancement.ledger(character) if line.change]
    assert [(line.change, line.balance) for line in lines] == [(7, 7), (-5, 2), (3, 5), (1, 6), (-5, 1)]
