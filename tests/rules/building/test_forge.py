from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.stats import CODES
from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building import creation, equipment, forge
from davegui.rules.character import qualities
from tests.builders import DEFAULT, armor, nth, problems, quality, rules, star, sword, todo

GOES_ON = {
    "Glow": lambda g: g.kind in ("weapon", "armor", "shield"),
    "Return": lambda g: g.kind in ("weapon", "shield") and g.throwable,
    "Bane": lambda g: g.kind == "weapon",
    "Sentience": lambda g: g.kind in ("weapon", "armor", "shield"),
    "Reflect": lambda g: g.kind in ("armor", "shield"),
    "Bulwark": lambda g: g.kind in ("armor", "shield"),
    "Absorb": lambda g: g.kind == "armor",
    "Soulbound": lambda g: g.kind in ("weapon", "armor", "shield"),
    "Leech": lambda g: g.kind == "weapon" and g.bladed and g.range == "close",
    "Ghost-Touch": lambda g: g.kind == "weapon",
    "Endless": lambda g: g.kind == "weapon" and g.range == "ranged" and g.code in ("green", "yellow"),
    "Jackpot": lambda g: g.kind == "weapon",
}


def filled(xp, presence):
    """With four swords, and as many Qualities as the forge lets them take."""
    character = star(1, 1, 1, presence, xp=xp, gear=tuple(sword(name=name) for name in "ABCD"))
    for index, number in product(range(4), range(6)):
        with suppress(Refused):
            character = forge.place(character, str(index), Quality(f"Rune {number}"))
    return character


def test_the_default_setting_has_the_books_twelve():
    assert {each.name for each in DEFAULT.qualities if each.source == "book"} == set(GOES_ON)


@pytest.mark.parametrize("name", GOES_ON)
def test_every_quality_against_every_kind_of_gear(name):
    kinds, both = ("weapon", "armor", "shield", "heirloom", "other"), (False, True)
    for kind, code, reach, bladed, throwable in product(kinds, CODES, ("close", "ranged"), both, both):
        item = Gear("It", kind=kind, code=code, range=reach, bladed=bladed, throwable=throwable)
        reason = forge.why_not_place(star(xp=20, gear=(item,)), "0", quality(name))
        assert reason == "" if GOES_ON[name](item) else reason.startswith(f"{name} needs "), item


@pytest.mark.parametrize(("xp", "earned"), [(-5, 0), (19, 0), (20, 1), (39, 1), (40, 2)])
def test_each_full_twenty_xp_earns_a_quality(xp, earned):
    assert (qualities.earned_count(star(xp=xp)), forge.xp_for_next_quality(star(xp=xp))) == (earned, 20 * earned + 20)


@pytest.mark.parametrize(("presence", "spread"), [(1, [1, 1, 0, 0]), (2, [2, 0, 0, 0])])
def test_the_example_of_43_xp(presence, spread):
    assert [len(item.qualities) for item in filled(43, presence).build.gear] == spread
    assert forge.advice(filled(43, presence)) == "Earn 17 more XP to get your next Quality, at 60 XP."


@pytest.mark.parametrize(("presence", "placed"), [(1, 3), (2, 6), (3, 9), (4, 10), (5, 10)])
def test_200_xp(presence, placed):
    character = filled(200, presence)
    assert (
        qualities.earned_count(character),
        qualities.placed_count(character),
        forge.placeable_count(character),
        forge.unplaced_count(character),
    ) == (
        10,
        placed,
        placed,
        10 - placed,
    )
    assert (problems(character), equipment.attuned_count(character)) == ([], 0)
    assert not [text for text in todo(character) if "Place" in text]


@pytest.mark.parametrize("rank", ["co-star", "extra"])
def test_only_stars_have_trademark_items(rank):
    assert "have no Trademark Items" in forge.why_not_place(
        star(xp=99, rank=rank, gear=(sword(),)), "0", quality("Glow")
    )


@pytest.mark.parametrize(
    ("item", "new", "reason"),
    [
        (sword(quality("Glow", "Red")), quality("Glow", "Blue"), "Sword already has Glow"),
        (sword(quality("Bane", "Rats")), quality("Bane", "rats"), "Sword already has Bane (rats)"),
        (sword(quality("Bane", "Rats")), quality("Bane", "Bats"), ""),
        (armor(quality("Absorb", "Heat")), quality("Absorb", "Cold"), ""),
        (armor(), quality("Absorb", "Acid"), "Absorb must be Heat or Cold"),
        (armor(*[quality("Absorb")] * 2), quality("Absorb"), "Coat already has every kind of Absorb"),
    ],
)
def test_only_bane_and_absorb_repeat(item, new, reason):
    assert forge.why_not_place(star(presence=5, xp=99, gear=(item,)), "0", new) == reason


def test_a_change_under_a_quality_flags_it_and_never_deletes_it():
    character = star(xp=40, gear=(sword(quality("Soulbound"), quality("Leech")),))
    changes = {
        "An item holds 1 Quality at Presence 1": creation.set_rating(character, "presence", 1),
        "Leech needs a bladed close-combat weapon": put_at(character, ("build", "gear", 0, "bladed"), False),
        "Needs 40 XP earned; you have 39": put_at(character, ("build", "awards", 0, "xp"), 39),
    }
    for reason, changed in changes.items():
        assert problems(changed) == [f"Leech on Sword: {reason}."]
        assert (qualities.placed_count(changed), qualities.working_qualities(changed)) == (
            2,
            [("0", quality("Soulbound"))],
        )
        assert problems(replace(changed, rules=rules(trademark_items=False))) == []


def test_a_fourth_item_is_flagged():
    character = star(xp=99, gear=tuple(sword(quality("Soulbound"), name=name) for name in "ABCD"))
    assert qualities.broken_rules(character) == {("3", 0): "The limit is 3 Trademark Items"}


def test_a_choice_or_a_name_not_yet_made_is_a_to_do():
    character = star(xp=20, gear=(sword(quality("Bane"), base="Sword"),))
    assert {"Bane: choose an enemy type.", "Give Sword a name of its own."} <= set(todo(character))
    assert problems(character) == []
    assert "Give Sword a name of its own." not in todo(forge.name_item(character, nth(character, 0), "Last Word"))


def test_two_items_cannot_share_a_name():
    character = star(xp=40, gear=(sword(quality("Soulbound")),) * 2)
    assert problems(character) == ["More than one Trademark Item is called Sword."]


@pytest.mark.parametrize(
    ("c", "advice"),
    [
        (star(xp=20), "Get one on the Gear page"),
        (filled(200, 1), "Raise Presence"),
        (star(presence=1, xp=40, gear=(sword(quality("Glow")),)), "Get another weapon"),
    ],
)
def test_the_forge_says_what_would_let_a_quality_be_placed(c, advice):
    assert advice in forge.advice(c)


def test_a_daydream_can_fill_every_socket():
    assert forge.unplaced_count(forge.with_xp_for_every_socket(star())) == 6


def test_the_name_comes_before_the_first_quality():
    character = star(xp=40, gear=(sword(base="Sword"), sword(quality("Soulbound"), name="Dawn")))
    for name, reason in (
        ("Sword", "a name of its own first"),
        (" ", "a name of its own first"),
        ("dawn", "is called dawn"),
    ):
        with pytest.raises(Refused, match=reason):
            forge.place(forge.name_item(character, nth(character, 0), name), "0", quality("Leech"))
    assert (
        qualities.placed_count(
            forge.place(forge.name_item(character, nth(character, 0), "Dusk"), "0", quality("Leech"))
        )
        == 2
    )


def test_only_one_of_a_stack_becomes_a_legend():
    character = star(xp=20, gear=(sword(base="Sword", quantity=3),))
    for named in (
        forge.name_item(character, nth(character, 0), "Dusk"),
        put_at(character, ("build", "gear", 0, "name"), "Dusk"),
    ):
        gear = forge.place(named, nth(named, 0), quality("Leech")).build.gear
        assert [(item.name, item.quantity, len(item.qualities)) for item in gear] == [("Dusk", 1, 1), ("Sword", 2, 0)]


@pytest.mark.parametrize(("used", "left"), [(4, [5, 6]), (12, [3, 0])])
def test_naming_one_of_a_stack_takes_the_fullest_piece_and_loses_no_charges(used, left):
    character = star(gear=(sword(quantity=3, charges=5, charges_used=used),))
    assert [item.uses_left for item in forge.name_item(character, "0", "Dusk").build.gear] == left
