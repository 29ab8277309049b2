from functools import reduce

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Change
from davegui.rules.basics.entries import Boon
from davegui.rules.basics.values import Refused, append_at
from davegui.rules.building import advancement, forge, wishes
from davegui.rules.character.build import Purchase, Wish, with_build
from davegui.rules.character.traits import traits
from davegui.storage.formats import decode, encode
from tests.builders import DAY, boon, edge, nth, own_boons, quality, rules, star, sword, table_of

PRICES = rules(stat_xp=20, boon_xp=10, edge_xp=15, session_xp=3, quality_xp=25, language_xp=10, trademark_items=True)
VIGOR, SCRAPPER = Purchase(stat="vigor"), Purchase(boon=boon("Scrapper"))
BLOOD, ELVISH = Purchase(edge=edge("Mysterious Blood")), Purchase(language="Elvish")


def wishing(*purchases, **fields):
    return reduce(wishes.add, purchases, star(**{"rules": PRICES} | fields))


def lines(character):
    return [(goal.title, goal.price, goal.needs, wishes.when_reachable(goal)) for goal in wishes.goals(character)]


def dreaming(*names, **fields):
    character = wishing(gear=(sword(),), **fields)
    preview = forge.name_item(forge.with_xp_for_every_socket(character), "0", "Dawn")
    return wishes.from_preview(
        character, reduce(lambda p, name: forge.place(p, nth(p, 0), quality(name)), names, preview)
    )


def test_a_goal_waits_for_those_above_it_to_be_paid_for():
    assert lines(wishing(SCRAPPER, VIGOR, xp=8)) == [
        ("Boon: Scrapper", "10 XP", "", "in 1 game session"),
        ("Vigor 4", "20 XP", "", "in 8 game sessions"),
    ]


def test_the_sessions_foretold_are_just_enough():
    character = wishing(VIGOR, boons=(Boon("Studious", effects=(Change("session-xp", 1),)),))
    assert wishes.goals(character)[0].sessions == 5
    for _ in range(5):
        assert not wishes.goals(character)[0].ready
        character = advancement.award_session(character, DAY)
    assert lines(character)[0][3] == "now"


def test_sessions_that_bring_no_xp_are_not_counted():
    assert lines(wishing(VIGOR, rules=replace(PRICES, session_xp=0)))[0][3] == "when you have the XP"


def test_a_price_follows_the_goals_above_it_but_is_paid_as_it_is_today():
    character = wishing(Purchase(stat="smarts"), ELVISH, xp=7)
    assert lines(character)[1][1] == "6 XP"
    assert wishes.fulfil(character, 1, DAY).build.purchases == (
        Purchase(7, date=DAY, language="Elvish", awards_before=1),
    )


@pytest.mark.parametrize(("xp", "when"), [(0, "in 4 game sessions"), (10, "you have the XP")])
def test_a_goal_says_what_it_needs_besides_xp(xp, when):
    character = wishing(Purchase(boon=boon("Bruiser")), vigor=2, xp=xp)
    assert lines(character) == [("Boon: Bruiser", "10 XP", "Needs Vigor 3; you have 2", when)]
    with pytest.raises(Refused, match="Needs Vigor 3"):
        wishes.fulfil(character, 0, DAY)


def test_a_second_step_needs_the_first():
    assert lines(wishing(VIGOR, VIGOR, xp=20))[1] == ("Vigor 5", "20 XP", "Needs Vigor 4", "in 7 game sessions")
    assert lines(wishing(BLOOD, BLOOD, xp=30))[1][2:] == ("Needs its first grade", "you have the XP")


@pytest.mark.parametrize(
    ("purchases", "fields", "reason"),
    [
        ((SCRAPPER, SCRAPPER), {}, "on the wish list already"),
        ((ELVISH, Purchase(language="elvish")), {}, "on the wish list already"),
        ((VIGOR,) * 3, {}, "on the wish list already"),
        ((BLOOD,) * 3, {}, "on the wish list already"),
        ((VIGOR,), {"vigor": 5}, "already World Class"),
        ((SCRAPPER,), {"boons": (boon("Scrapper"),)}, "already have"),
        ((ELVISH,), {"languages": ("Elvish",)}, "already have"),
        ((Purchase(),), {}, "Name the language"),
    ],
)
def test_a_wish_that_could_add_nothing_is_refused(purchases, fields, reason):
    character = wishing(*purchases[:-1], **fields)
    with pytest.raises(Refused, match=reason):
        wishes.add(character, purchases[-1])


def test_buying_pays_and_takes_one_wish_off_the_list():
    character = wishing(SCRAPPER, VIGOR, VIGOR, xp=35)
    after = wishes.fulfil(character, 1, DAY)
    assert (traits(after).stats.vigor, traits(after).xp_left) == (4, 15)
    assert [line[0] for line in lines(after)] == ["Boon: Scrapper", "Vigor 5"]
    assert wishes.buy(character, advancement.stat_offer(character, "vigor"), DAY) == after
    assert (
        wishes.buy(character, advancement.stat_offer(character, "agility"), DAY).build.wishes == character.build.wishes
    )
    with pytest.raises(Refused, match="Costs 20 XP"):
        wishes.fulfil(after, 1, DAY)


def test_a_wish_that_came_true_some_other_way_holds_up_no_other():
    character = append_at(wishing(SCRAPPER, VIGOR, xp=17), ("build", "boons"), boon("Scrapper"))
    assert [(goal.place, goal.sessions) for goal in wishes.goals(character)] == [(1, 1)]


def test_a_forge_preview_becomes_a_goal_for_each_quality():
    assert lines(dreaming("Glow", "Sentience", xp=20)) == [
        ("Glow on Dawn", "at 25 XP", "", "in 2 game sessions"),
        ("Sentience on Dawn", "at 50 XP", "", "in 10 game sessions"),
    ]
    with pytest.raises(Refused, match="Forge a Quality"):
        dreaming()


def test_forging_from_the_list_names_the_item_and_costs_no_xp():
    character = wishes.fulfil(dreaming("Glow", "Sentience", xp=25), 0, DAY)
    assert (character.build.gear[0].name, character.build.gear[0].qualities, traits(character).xp_left) == (
        "Dawn",
        (quality("Glow"),),
        25,
    )
    assert lines(character) == [("Sentience on Dawn", "at 50 XP", "", "in 9 game sessions")]
    with pytest.raises(Refused, match="50 XP earned"):
        wishes.fulfil(character, 0, DAY)


def test_a_wish_follows_its_gear_and_says_when_that_is_gone():
    character = dreaming("Glow", xp=25)
    renamed = forge.name_item(with_build(character, gear=(sword(name="Stick"), *character.build.gear)), "0", "Dusk")
    assert [(item.name, len(item.qualities)) for item in wishes.fulfil(renamed, 0, DAY).build.gear] == [
        ("Stick", 0),
        ("Dusk", 1),
    ]
    assert lines(forge.place(renamed, nth(renamed, 1), quality("Glow"))) == []
    lost = with_build(character, gear=())
    assert lines(lost)[0][2] == "Needs Sword, which you no longer have"
    with pytest.raises(Refused, match="no longer have the item"):
        wishes.fulfil(lost, 0, DAY)


def test_an_empty_wish_in_a_file_is_passed_over():
    assert lines(star(wishes=(Wish(), Wish(Purchase())))) == []


def test_wishes_survive_a_save():
    character = reduce(wishes.add, (SCRAPPER, VIGOR, BLOOD, ELVISH, Purchase(energy=5)), dreaming("Glow"))
    assert len(character.build.wishes) == 6
    assert (
        decode(encode(character)).build.wishes
        == decode(encode(table_of(character))).cast[0].build.wishes
        == character.build.wishes
    )


def test_a_boon_that_was_wished_for_at_the_cap_replaces_none_once_there_is_room():
    held = own_boons("vigor", 3)
    character = wishing(VIGOR, replace(SCRAPPER, replaces=held[0].name), vigor=2, boons=held, xp=30)
    assert lines(character)[1][0] == "Boon: Scrapper"
    assert traits(wishes.fulfil(wishes.fulfil(character, 0, DAY), 0, DAY)).boons == (*held, boon("Scrapper"))
