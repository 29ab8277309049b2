from functools import reduce

import pytest
from msgspec.structs import replace

from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building import equipment, updates
from davegui.rules.character import figures, kit
from davegui.rules.character.build import with_build
from davegui.rules.play import combat, pools
from davegui.storage.formats import decode, load
from tests.builders import DEFAULT, armor, edge, entry, problems, quality, shield, star, sword


def bought(c, *names):
    return reduce(equipment.take_free, map(entry, names), c)


def worn(c):
    return [item.name for item in kit.in_use(c).values()]


def test_three_suits_give_the_hours_of_one(cases):
    assert figures.exposure_hours(load(cases / "three-suits.json")) == 9


def test_of_several_suits_only_the_highest_does_anything():
    c = star(xp=20, gear=(entry("Hazard suit"), armor(quality("Bulwark"), rating=1), entry("Light armor")))
    assert (figures.exposure_hours(c), figures.armor_rating(c)[0], figures.powers(c, "bulwark")) == (6, 2, [])
    assert kit.idle(c) == dict.fromkeys((0, 1), "Only one counts at a time: Light armor")


def test_copies_of_any_item_give_its_effects_once():
    assert figures.exposure_hours(star(gear=(entry("Filter mask"),) * 3)) == 7
    assert figures.spark_max(star(gear=(entry("Lucky coin"),) * 2)) == 6


@pytest.mark.parametrize("name", ["Knife", "Light armor", "Round shield", "Lucky coin", "Ration"])
def test_identical_items_stack_whether_or_not_they_are_in_hand(name):
    c = bought(equipment.equip(bought(star(), name), 0, False), name, name)
    assert [item.quantity for item in c.build.gear] == [3]


@pytest.mark.parametrize(("lesser", "better"), [("Padded coat", "Light armor"), ("Round shield", "Tower shield")])
def test_one_suit_and_one_shield_are_on_at_a_time(lesser, better):
    for c in (bought(star(), lesser, better), bought(star(), better, lesser)):
        assert [item.name for item in c.build.gear if item.equipped] == [better]
    assert [item.equipped for item in equipment.equip(c, 1, True).build.gear] == [False, True]


@pytest.mark.parametrize(
    ("species", "barred", "allowed"), [("Goblin", "Maul", "Longbow"), ("Elf", "Mail hauberk", "Boiled leathers")]
)
def test_gear_that_a_species_cannot_use(species, barred, allowed):
    c = bought(star(species=entry(species)), barred, allowed)
    assert (worn(c), problems(c)) == ([allowed], problems(star(species=entry(species))))
    assert barred not in [pool.label for pool in pools.attacks(c, stowed=True)]
    with pytest.raises(Refused, match=f"{species} rules out"):
        equipment.equip(c, 0, True)
    changed = with_build(bought(star(), barred), species=entry(species))
    assert (worn(changed), worn(replace(changed, permission=True))) == ([], [barred])
    assert any(text.startswith(f"{barred}: {species} rules out") for text in problems(changed))


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    c = star(edges=(edge("Combat Training"),), gear=(entry("Maul"), shield(armor=2)))
    states = [(combat.can_guard(each), figures.armor_rating(each)[0]) for each in (c, equipment.equip(c, 0, False))]
    assert (states, kit.idle(c), problems(c)) == ([(False, 0), (True, 2)], {1: "Maul rules out shields"}, [])


def corrected(name, /, **changes):
    place = DEFAULT.gear.index(entry(name))
    return put_at(DEFAULT, ("gear", place), replace(entry(name), **changes))


def owner_of(name, **own):
    c = equipment.take_free(star(rules=DEFAULT.rules), entry(name))
    return with_build(c, gear=(updates.noting_alterations(c.build.gear[0], replace(c.build.gear[0], **own)),))


def test_corrected_gear_is_offered_and_keeps_its_owners_name_story_and_qualities():
    c = with_build(
        owner_of("Sword"), gear=(replace(owner_of("Sword").build.gear[0], name="Last Word", text="Mother's."),)
    )
    c = put_at(put_at(c, ("build", "gear", 0, "qualities"), (quality("Leech"),)), ("build", "gear", 0, "quantity"), 2)
    newer = corrected("Sword", name="Longsword", text="Long.", code="orange", price=9)
    assert updates.differences(c, DEFAULT) == []
    assert updates.differences(c, newer) == ["Gear Last Word: price now “9”, code now “orange”"]
    assert updates.take_setting(c, newer).build.gear == (
        replace(c.build.gear[0], base="Longsword", code="orange", price=9),
    )
    assert updates.differences(updates.take_setting(c, newer), newer) == []


def test_gear_with_no_name_of_its_own_takes_the_new_name_and_text():
    (item,) = updates.take_setting(
        owner_of("Light armor"), corrected("Light armor", name="Jack", text="New.")
    ).build.gear
    assert (item.name, item.base, item.text) == ("Jack", "Jack", "New.")


def test_what_an_owner_altered_is_not_corrected():
    c = owner_of("Sword", code="red")
    assert updates.differences(c, DEFAULT) == []
    (item,) = updates.take_setting(c, corrected("Sword", code="green", damage="heat")).build.gear
    assert (item.code, item.damage) == ("red", "heat")


def test_homemade_gear_is_not_taken_for_the_shops_of_its_name():
    assert updates.differences(star(rules=DEFAULT.rules, gear=(sword(code="red"),)), DEFAULT) == []


def test_moving_gear_reorders_the_attacks_and_changes_nothing_else():
    c = star(gear=(sword(name="A"), sword(name="B"), sword(name="C")))
    after = equipment.move(c, 2, -1)
    assert [pool.label for pool in pools.attacks(after)] == ["A", "C", "B", "Unarmed"]
    assert equipment.move(after, 1, 1) == equipment.move(c, 0, -1) == equipment.move(c, 2, 1) == c


def test_gear_that_is_changed_in_a_file_typed_by_hand_is_its_owners():
    c = decode(b'{"format": "dave-character", "gear": [{"name": "Sword", "code": "red"}]}')
    assert (c.build.gear[0].code, updates.differences(c, DEFAULT)) == ("red", [])
