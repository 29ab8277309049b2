from functools import reduce

import pytest
from msgspec.structs import replace

from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building import equipment, forge, homemade, setting_updates
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character import figures, gear_in_use
from davegui.rules.character.build import with_build
from davegui.rules.play import combat, dice_pools
from davegui.storage.formats import decode, load
from tests.builders import DEFAULT, armor, edge, entry, nth, problems, quality, shield, star, sword


def bought(character, *names):
    return reduce(equipment.add_without_paying, map(entry, names), character)


def worn(character):
    return [item.name for item in gear_in_use.in_use(character).values()]


def test_three_suits_give_the_hours_of_one(cases):
    assert figures.exposure_hours(load(cases / "three-suits.json")) == 9


def test_of_several_suits_only_the_highest_does_anything():
    character = star(xp=20, gear=(entry("Hazard suit"), armor(quality("Bulwark"), rating=1), entry("Light armor")))
    assert (
        figures.exposure_hours(character),
        figures.armor_rating(character)[0],
        figures.powers(character, "bulwark"),
    ) == (6, 2, [])
    assert gear_in_use.idle_reasons(character) == dict.fromkeys(
        ("0", "1"), "Only one can be used at a time: Light armor"
    )


def test_copies_of_any_item_give_its_effects_once():
    assert figures.exposure_hours(star(gear=(entry("Filter mask"),) * 3)) == 7
    assert figures.spark_max(star(gear=(entry("Lucky coin"),) * 2)) == 6


@pytest.mark.parametrize("name", ["Knife", "Light armor", "Round shield", "Lucky coin", "Ration"])
def test_identical_items_stack_whether_or_not_they_are_in_hand(name):
    owner = bought(star(), name)
    character = bought(equipment.equip(owner, nth(owner, 0), False), name, name)
    assert [item.quantity for item in character.build.gear] == [3]


@pytest.mark.parametrize(("lesser", "better"), [("Padded coat", "Light armor"), ("Round shield", "Tower shield")])
def test_one_suit_and_one_shield_are_on_at_a_time(lesser, better):
    for character in (bought(star(), lesser, better), bought(star(), better, lesser)):
        assert [item.name for item in character.build.gear if item.equipped] == [better]
    assert [item.equipped for item in equipment.equip(character, nth(character, 1), True).build.gear] == [False, True]


@pytest.mark.parametrize(
    ("species", "barred", "allowed"), [("Goblin", "Maul", "Longbow"), ("Elf", "Mail hauberk", "Boiled leathers")]
)
def test_gear_that_a_species_cannot_use(species, barred, allowed):
    character = bought(star(species=entry(species)), barred, allowed)
    assert (worn(character), problems(character)) == ([allowed], problems(star(species=entry(species))))
    assert barred not in [pool.label for pool in dice_pools.attacks(character, stowed=True)]
    with pytest.raises(Refused, match=f"{species} rules out"):
        equipment.equip(character, nth(character, 0), True)
    changed = with_build(bought(star(), barred), species=entry(species))
    assert (worn(changed), worn(replace(changed, permission=True))) == ([], [barred])
    assert any(text.startswith(f"{barred}: {species} rules out") for text in problems(changed))


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    character = star(edges=(edge("Combat Training"),), gear=(entry("Maul"), shield(armor=2)))
    states = [
        (combat.can_guard(each), figures.armor_rating(each)[0])
        for each in (character, equipment.equip(character, nth(character, 0), False))
    ]
    assert (states, gear_in_use.idle_reasons(character), problems(character)) == (
        [(False, 0), (True, 2)],
        {"1": "Maul rules out shields"},
        [],
    )


def corrected(name, /, **changes):
    place = DEFAULT.gear.index(entry(name))
    return put_at(DEFAULT, ("gear", place), replace(entry(name), **changes))


def owner_of(name, /, **own):
    character = equipment.add_without_paying(star(rules=DEFAULT.rules), entry(name))
    return with_build(
        character,
        gear=(
            setting_updates.with_owner_changes_noted(character.build.gear[0], replace(character.build.gear[0], **own)),
        ),
    )


def test_corrected_gear_is_offered_and_keeps_its_owners_name_story_and_qualities():
    character = with_build(
        owner_of("Sword"), gear=(replace(owner_of("Sword").build.gear[0], name="Last Word", text="Mother's."),)
    )
    character = put_at(
        put_at(character, ("build", "gear", 0, "qualities"), (quality("Leech"),)), ("build", "gear", 0, "quantity"), 2
    )
    newer = corrected("Sword", name="Longsword", text="Long.", code="orange", price=9)
    assert pending_updates(character, DEFAULT) == []
    assert pending_updates(character, newer) == ["Last Word: price is now 9", "Last Word: Damage Code is now “orange”"]
    assert setting_updates.update_from_setting(character, newer).build.gear == (
        replace(character.build.gear[0], base="Longsword", code="orange", price=9),
    )
    assert pending_updates(setting_updates.update_from_setting(character, newer), newer) == []


def test_gear_with_no_name_of_its_own_takes_the_new_name_and_text():
    (item,) = setting_updates.update_from_setting(
        owner_of("Light armor"), corrected("Light armor", name="Jack", text="New.")
    ).build.gear
    assert (item.name, item.base, item.text) == ("Jack", "Jack", "New.")


def test_what_an_owner_altered_is_not_corrected():
    character = owner_of("Sword", code="red")
    assert pending_updates(character, DEFAULT) == []
    (item,) = setting_updates.update_from_setting(character, corrected("Sword", code="green", damage="heat")).build.gear
    assert (item.code, item.damage) == ("red", "heat")


def test_homemade_gear_is_not_taken_for_the_shops_of_its_name():
    assert pending_updates(star(rules=DEFAULT.rules, gear=(sword(code="red"),)), DEFAULT) == []


def test_moving_gear_reorders_the_attacks_and_changes_nothing_else():
    character = star(gear=(sword(name="A"), sword(name="B"), sword(name="C")))
    after = equipment.move(character, nth(character, 2), -1)
    assert [pool.label for pool in dice_pools.attacks(after)] == ["A", "C", "B", "Unarmed"]
    assert (
        equipment.move(after, nth(after, 1), 1)
        == equipment.move(character, nth(character, 0), -1)
        == equipment.move(character, nth(character, 2), 1)
        == character
    )


def test_gear_that_is_changed_in_a_file_typed_by_hand_is_its_owners():
    character = decode(b'{"format": "dave-character", "gear": [{"name": "Sword", "code": "red"}]}')
    assert (character.build.gear[0].code, pending_updates(character, DEFAULT)) == ("red", [])


def test_gear_that_is_not_for_sale_can_be_given_but_not_bought():
    relic = replace(sword(), price=0, for_sale=False)
    with pytest.raises(Refused, match="It has no price"):
        equipment.buy(star(), relic)
    assert [item.name for item in equipment.add_without_paying(star(), relic).build.gear] == [relic.name]
    assert (relic.price_text("Units"), replace(relic, for_sale=True).price_text("Units")) == ("Not for sale", "0 Units")


def test_a_spare_that_is_bought_back_keeps_its_name_and_story_through_an_update():
    owner = owner_of("Sword", name="Last Word", text="Mother's.")
    sold = homemade.keeping_spares(DEFAULT, lambda character: equipment.sell(character, nth(character, 0)))(owner)
    bought_back = equipment.buy(sold, sold.build.spares.gear[0])
    assert pending_updates(bought_back, DEFAULT) == []
    assert forge.has_own_name(bought_back.build.gear[0])


def test_selling_a_piece_takes_its_used_charges_with_it():
    character = equipment.sell(star(gear=(sword(quantity=2, charges=5, charges_used=7),)), "0")
    assert equipment.add_item(character, sword(charges=5)).build.gear[0].uses_left == 5
