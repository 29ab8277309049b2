from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Change, Grants, Needs, Requires
from davegui.rules.basics.entries import Boon, Edge, Gear, Secret, Species, Strangecraft
from davegui.rules.basics.stats import Stats
from davegui.rules.basics.values import Refused
from davegui.rules.building import creation, equipment, homemade
from davegui.rules.building.review import left_to_do, review
from davegui.rules.character import figures
from davegui.rules.character.build import Purchase, with_build
from davegui.rules.character.traits import has_strong_secrets, traits
from tests.builders import DEFAULT, boon, edge, lived, nth, own_boons, problems, star, todo, unwritten

BLOOD = edge("Mysterious Blood")
GIANT = Species("Giant", effects=(Needs("vigor", 3), Grants("Perceptive"), Grants("Combat Training")))


def why_not(character, entry):
    return creation.why_not_take(character, f"{type(entry).__name__.lower()}s")(entry)


@pytest.mark.parametrize(("rating", "cost", "cap"), [(1, 0, 0), (2, 1, 3), (3, 3, 5), (4, 5, 7), (5, 7, 9)])
def test_the_cost_and_boon_cap_of_each_rating(rating, cost, cap):
    character = creation.set_rating(creation.new_character(DEFAULT), "vigor", rating)
    assert (creation.points_left(character), figures.energy_max(character), character.rules.boon_cap(rating)) == (
        10 - cost,
        20 * rating,
        cap,
    )


@pytest.mark.parametrize(("rank", "budget"), [("star", (10, 7, 2)), ("co-star", (7, 4, 1)), ("extra", (4, 1, 0))])
def test_the_budget_of_each_rank(rank, budget):
    character = star(1, 1, 1, 1, rank=rank)
    assert (
        creation.points_left(character),
        creation.picks_left(character, "boons"),
        creation.picks_left(character, "edges"),
    ) == budget


def test_the_figures_of_a_new_star():
    character = star()
    assert (figures.money(character), figures.speed(character), figures.languages_allowed(character)) == (1000, 30, 3)


def test_overspending_needs_permission_and_is_then_a_problem():
    with pytest.raises(Refused, match="costs 2 more points; you have 0 left"):
        creation.set_rating(star(), "vigor", 4)
    character = creation.set_rating(star(permission=True), "vigor", 5)
    assert problems(character) == ["Stats cost 4 points too many."]
    assert creation.points_left(creation.set_rating(replace(character, permission=False), "vigor", 4)) == -2


@pytest.mark.parametrize("rating", [0, 6])
def test_no_permission_takes_a_stat_out_of_range(rating):
    with pytest.raises(Refused, match="1 to 5"):
        creation.set_rating(star(permission=True), "vigor", rating)


def test_a_point_that_buys_nothing_is_not_a_to_do():
    assert "Spend 1 more Stat point." in todo(star(3, 3, 3, 1))
    assert not [text for text in todo(star(4, 3, 1, 1, rank="co-star")) if "Spend" in text]


@pytest.mark.parametrize(
    ("c", "entry", "reason"),
    [
        (star(2), boon("Bruiser"), "Needs Vigor 3; you have 2"),
        (star(1), boon("Scrapper"), "Vigor 1 allows no Boons"),
        (star(2, boons=own_boons("vigor", 3)), boon("Scrapper"), "Vigor 2 allows 3 Boons"),
        (star(boons=own_boons("agility", 5) + own_boons("smarts", 2)), boon("Scrapper"), "You have used your 7 Boons"),
        (star(boons=(Boon(" SCRAPPER"),)), boon("Scrapper"), "You already have it"),
        (star(boons=(Boon("E\u0301lan"),)), Boon("Élan"), "You already have it"),
        (star(), Boon("Heir", effects=(Requires("Giant"),)), "Needs Giant"),
        (star(edges=(Edge("Rich"),)), Edge("Rich"), "You already have it"),
        (star(rank="extra"), BLOOD, "You have no Edge picks"),
        (star(), Secret("Bolt"), "Needs an Edge that gives a Strangecraft"),
        (star(edges=(BLOOD,)), Secret("Bolt", craft="Storm"), "Needs the Strangecraft Storm"),
        (star(edges=(Edge("Noble"),)), Boon("Noble", stat="vigor"), ""),
        (
            star(2, purchases=tuple(Purchase(boon=each) for each in own_boons("vigor", 3))),
            boon("Scrapper"),
            "Vigor 2 allows 3 Boons",
        ),
    ],
)
def test_what_cannot_be_taken_says_why(c, entry, reason):
    assert why_not(c, entry) == reason


def test_lowering_a_stat_lists_problems_and_deletes_nothing():
    character = creation.set_rating(star(boons=(boon("Bruiser"),)), "vigor", 1)
    assert character.build.boons == (boon("Bruiser"),)
    assert problems(character) == ["Bruiser needs Vigor 3; you have 1.", "Vigor 1 allows 0 Boons; you have 1."]


def test_a_species_gifts_use_no_pick_and_no_cap():
    character = creation.choose_species(star(smarts=1), DEFAULT, GIANT)
    assert traits(character).names == {"giant", "perceptive", "combat training"}
    assert (creation.picks_left(character, "boons"), creation.picks_left(character, "edges"), problems(character)) == (
        7,
        2,
        [],
    )
    assert problems(with_build(character, stats=Stats(2, 3, 3, 3))) == ["Giant needs Vigor 3; you have 2."]
    assert traits(creation.choose_species(character, DEFAULT, None)).names == set()


def test_the_second_grade_of_a_free_edge_has_its_requirements():
    deep = Edge("Deep", effects=(Needs("presence", 5, second_grade=True),))
    assert problems(star(species_edges=(deep,), edges=(deep,))) == ["Deep needs Presence 5; you have 2."]


def test_mysterious_blood_has_two_grades():
    acolyte = creation.take(star(), "edges", BLOOD)
    adept = creation.take(acolyte, "edges", BLOOD)
    assert [
        (creation.picks_allowed(character, "secrets"), has_strong_secrets(character)) for character in (acolyte, adept)
    ] == [
        (2, False),
        (4, True),
    ]
    assert (why_not(adept, BLOOD), creation.drop(adept, "edges", BLOOD)) == ("You already have it", acolyte)
    assert "Choose a Strangecraft." in todo(adept)


def test_a_secret_of_another_craft_is_a_problem():
    character = star(edges=(BLOOD,), craft=Strangecraft("Frost"), secrets=(Secret("Bolt", craft="Storm"),))
    assert problems(character) == ["Bolt belongs to Storm, not to Frost."]


def test_rewriting_a_boon_keeps_it_replaced():
    old = Boon("Old", stat="vigor")
    character = star(boons=(old,), purchases=(Purchase(boon=boon("Scrapper"), replaces="Old"),))
    assert traits(homemade.replace_entry(character, DEFAULT, old, replace(old, name="New"))).boons == (
        boon("Scrapper"),
    )


def test_buying_and_selling():
    rope = Gear("Rope", price=400)
    character = equipment.buy(equipment.buy(star(), rope), rope)
    assert ([item.quantity for item in character.build.gear], figures.money(character)) == ([2], 200)
    with pytest.raises(Refused, match="Costs 400 Units; you have 200"):
        equipment.buy(character, rope)
    assert problems(equipment.buy(replace(character, permission=True), rope)) == ["Money is overspent by 200 Units."]
    assert unwritten(equipment.sell(equipment.sell(character, nth(character, 0)), nth(character, 0))) == star()


def test_heirlooms_are_attuned_up_to_presence():
    character = star()
    for name in "ABC":
        character = equipment.add_item(character, Gear(name, kind="heirloom", effects=(Change("spark", 1),)))
    assert (
        equipment.attuned_count(character),
        figures.spark_max(character),
        equipment.equip(character, nth(character, 0), True),
    ) == (
        2,
        7,
        character,
    )
    with pytest.raises(Refused, match="attune 2 at a time"):
        equipment.equip(character, nth(character, 2), True)
    assert problems(creation.set_rating(character, "presence", 1)) == ["2 Heirlooms attuned; Presence allows 1."]


def test_rations_come_from_every_stack():
    character = star(gear=(Gear("Bread", use="ration", quantity=2), Gear("Tins", use="ration", quantity=5)))
    assert [item.quantity for item in equipment.set_rations(character, 4).build.gear] == [0, 4]


@pytest.mark.parametrize("pick", ["boons", "edges", "secrets"])
@pytest.mark.parametrize("seed", range(8))
def test_the_quick_answer_agrees_with_the_reasons(pick, seed):
    character = lived(creation.new_character(DEFAULT), DEFAULT, Random(seed), 10 * seed)
    can_take, why_not = creation.can_take(character, pick), creation.why_not_take(character, pick)
    entries = getattr(DEFAULT, pick)
    assert [can_take(entry) for entry in entries] == [not why_not(entry) for entry in entries]


def test_a_species_requirement_is_only_a_thing_to_do_while_stat_points_are_left():
    elf = Species("Elf", effects=(Needs(stat="agility", rating=3),))
    assert "Elf needs Agility 3; you have 1." in todo(star(1, 1, 1, 1, species=elf))
    assert "Elf needs Agility 3; you have 2." in problems(star(3, 2, 3, 3, species=elf))


def test_the_forges_badge_counts_the_qualities_that_are_waiting():
    veteran = star(xp=45)
    assert left_to_do(veteran, "forge", review(veteran)) == 2
