"""A player can run an evening from page 1 of the full sheet alone."""

from random import Random

import pytest
from msgspec.structs import replace

from davegui.assets import RESOURCES
from davegui.rules.basics.effects import Ability, Change, Dice, Evade, Immune, Knack, Power
from davegui.rules.basics.entries import Boon, Condition, Edge, Gear, Quality
from davegui.rules.building.random_characters import random_character
from davegui.rules.character.build import Award
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, dice_pools
from davegui.sheet import documents
from davegui.sheet.content.attacks import attacks_of
from davegui.sheet.options import PrintOptions
from davegui.storage.formats import load
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings
from tests.builders import numbered, star
from tests.sheet.printed import ALL_OFF, ALL_ON, PAPERS, SETTING, pictures_of, plain, printed, read, sheet

DAGNA = load(RESOURCES / "samples" / "fantasy.json")


def front(character: Character) -> str:
    return printed(sheet(character)[:1])


def boxes(**fields):
    page = read(sheet(plain(**fields)))[0]
    return round(sum(shape["width"] / 8 for shape in page.rects + page.curves if abs(shape["height"] - 8) < 0.1))


def test_one_weapon_is_one_row_whose_variants_reach_every_pool():
    axe, unarmed = attacks_of(DAGNA)
    giants, thrown = axe.variants
    assert (axe.name, giants.label, thrown.label, unarmed.variants) == (
        "Giant's Toothpick",
        "Against Giants",
        "Thrown",
        (),
    )
    ways = [axe.pool_with(), axe.pool_with(giants), axe.pool_with(thrown), axe.pool_with(thrown, giants), unarmed.pool]
    assert ways == dice_pools.attacks(DAGNA)
    assert front(DAGNA).count("Giant's Toothpick") == 1


def test_bane_and_leech_are_stated_with_the_characters_own_numbers():
    bane = Quality("Bane", choice="Rats", effects=(Power(mechanic="bane"),))
    leech = Quality("Leech", "Regain 1.", effects=(Power(mechanic="leech"),))
    gear = numbered(*(Gear(f"{each.name} sword", kind="weapon", qualities=(each,)) for each in (bane, leech)))
    text = front(plain(rules=replace(ALL_ON, bane_scores=4, leech_energy=6), awards=(Award(40),), gear=gear))
    assert "Against Rats: each 6 is 4 Successes" in text
    assert "Leech: Regain 6 Energy whenever it deals damage." in text


def test_a_shields_free_defence_and_guard_are_listed_only_for_the_trained():
    shield = numbered(Gear("Targe", kind="shield", effects=(Evade(range="close"),)))
    trained = front(plain(gear=shield, edges=(Edge("Drill", "Drilled.", effects=(Power(mechanic="shield"),)),)))
    assert "Targe Every close-combat attack on you loses 1 Success." in trained
    assert "Guard Take a Half Action" in trained
    assert "on you loses" not in front(plain(gear=shield))


def test_whatever_runs_out_or_is_limited_has_boxes():
    counting = replace(ALL_OFF, ammunition=True)
    gun = numbered(Gear("Gun", kind="weapon", range="ranged", shots=6))
    assert boxes(gear=numbered(Gear("Rope"))) == 0
    assert boxes(gear=numbered(Gear("Flare", quantity=7), Gear("Tonic", use="healing"))) == 8
    assert boxes(gear=numbered(Gear("Wand", charges=4))) == 4
    assert (boxes(gear=gun, rules=counting), boxes(gear=gun, rules=ALL_OFF)) == (6, 0)
    for limit, number in (("none", 0), ("scene", 1), ("day", 1)):
        assert boxes(boons=(Boon("Trick", effects=(Ability("vanish", limit=limit),)),)) == number


@pytest.mark.parametrize("layout", ["full", "cards"])
@pytest.mark.parametrize("limit", ["scene", "day"])
def test_a_used_ability_is_ticked_only_when_the_trackers_are_filled_in(limit, layout):
    fresh = star(boons=(Boon("Trick", effects=(Ability("vanish", limit=limit),)),))
    used = abilities.use(fresh, abilities.usable_abilities(fresh)[0], fresh)
    for current in (False, True):
        before, after = (pictures_of(sheet(each, layout=layout, current=current)) for each in (fresh, used))
        assert (before != after) == current


def test_an_ability_has_a_tick_for_each_target_that_it_was_used_on():
    healer = star(boons=(Boon("Mend", effects=(Ability(restores=2, target="other", limit="day", each_target=True),)),))
    for name in ("Bo", "Cy"):
        healer = abilities.use(healer, abilities.usable_abilities(healer)[0], star(name=name, id=name))
    assert documents.printable_content(healer, PrintOptions(current=True)).abilities[0].times_used == 2


@pytest.mark.parametrize("layout", ["full", "compact", "cards"])
def test_a_condition_that_is_named_is_defined(layout):
    dazzle = Boon(
        "Dazzle", "They are Dazed.", effects=(Ability("flash", condition="Dazed"), Dice(by=-2, conferred=True))
    )
    character = plain(boons=(dazzle, Boon("Thump", "A foe is Stunned, but never Doomed.")))
    setting = replace(SETTING, conditions=(*SETTING.conditions, Condition("Doomed", "A secret.", directors_only=True)))
    text = printed(documents.character_sheet(character, PrintOptions(layout=layout), setting)[:1]).lower()
    assert "two dice fewer on every stat" in text
    assert "cannot act." in text.partition("doomed")[2].partition("stunned")[2]
    assert "a secret" not in text
    assert "blinded" not in text


def test_reminders_that_do_not_apply_are_left_out():
    hardy = Boon("Hardy", "Hardy.", effects=(Knack(roll="exposure"),))
    assert "Stack the Deck" in front(plain())
    assert "Spark" not in front(plain(rank="co-star"))
    assert "exposure tests" not in front(plain(boons=(hardy,), rules=ALL_OFF))
    assert "Hours out" in front(plain(rules=ALL_ON))
    assert "Hours out" not in front(plain(rules=ALL_ON, boons=(Boon("Tin", effects=(Immune(to="contamination"),)),)))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_a_new_star_has_everything_on_the_front(name, paper):
    setting = InstalledSettings().get(name)
    for seed in range(3):
        character, options = random_character(setting, "star", Random(seed)), PrintOptions(paper)
        text = printed(documents.character_sheet(character, options, setting)[:1])
        wanted = ["An attack is a Half Action, once a turn", "Stack the Deck", "Drawbacks"]
        wanted += [each.name for each in documents.printable_content(character, options).abilities]
        assert [words for words in wanted if words not in text] == []


def test_a_boon_with_only_a_text_is_on_the_front_but_one_that_only_raises_a_maximum_is_not():
    lucky = Boon("Lucky", "More Spark.", effects=(Change(number="spark", by=1),))
    text = front(plain(boons=(Boon("Whistler", "Dogs come running."), lucky)))
    assert ("Whistler Dogs come running." in text, "Lucky" in text) == (True, False)
