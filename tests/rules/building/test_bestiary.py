"""Creatures as characters, and back."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Knack
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.basics.stats import RANKS
from davegui.rules.basics.values import put_at
from davegui.rules.building import bestiary
from davegui.rules.building.creation import held_entries
from davegui.rules.building.review import review
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.play import dice_pools
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import allowed_entries, find_entry, strike
from davegui.storage.formats import decode, default_setting, encode
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import quality, shipped, star, sword
from tests.rules.directing.played_fights import first_fights
from tests.test_content import sample


def summon(setting, name):
    return bestiary.as_character(allowed_entries(setting, "creatures")[name], setting)


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_every_shipped_creature_is_legal_and_complete_as_written(name):
    setting = shipped(name)
    assert {creature.rank for creature in bestiary.creatures(setting)} == set(RANKS)
    for creature in bestiary.creatures(setting):
        character = bestiary.as_character(creature, setting)
        assert (creature.source, creature.directors_only, character.is_player) == (
            "ours",
            not creature.companion,
            False,
        )
        assert (character.notes, character.rules, character.setting) == (creature.text, setting.rules, setting.name)
        assert 0 < len(character.notes) < 130
        assert [note.text for note in review(character, setting)] == [], character.name
        entries = (*character.build.gear, *(entry for _, entry in held_entries(character)))
        assert all(entry.text for entry in entries), character.name


def test_a_creature_carries_its_own_money_and_not_a_stars():
    setting = default_setting()
    assert [figures.money(summon(setting, name)) for name in ("attack dog", "thug", "mastermind")] == [0, 10, 900]
    assert figures.money(bestiary.as_character(Creature("Typed by hand"), setting)) == 0


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_bane_suggests_the_types_of_the_settings_creatures_and_each_is_narrow(name):
    setting = shipped(name)
    foes = [creature for creature in bestiary.creatures(setting) if not creature.companion]
    types = Counter(each for creature in foes for each in creature.build.types)
    assert set(find_entry(setting, "qualities", "Bane").question.options) == set(types)
    assert max(types.values()) < len(foes) / 3


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_each_setting_has_a_creature_that_needs_ghost_touch(name):
    setting = shipped(name)
    ghosts = [bestiary.as_character(each, setting) for each in bestiary.creatures(setting) if each.build.incorporeal]
    plain, touched = (star(xp=20, gear=(item,)) for item in (sword(), sword(quality("Ghost-Touch"))))
    assert [first_fights(([each] * 4, ghosts[:1]), Random(1), 20).win for each in (plain, touched)] == [0, 1]


@pytest.mark.parametrize(("name", "species"), [("wasteland", "Turned"), ("zombie fever", "Zombie")])
def test_zombies_contaminate_because_they_are_terminal(name, species):
    setting = shipped(name)
    everybody = (bestiary.as_character(creature, setting) for creature in bestiary.creatures(setting))
    zombies = [each for each in everybody if each.build.species.name == species]
    assert len(zombies) >= 3
    for zombie in zombies:
        assert zombie.is_terminal
        assert all(pool.contaminates for pool in dice_pools.attacks(zombie))
        assert not any(item.contaminates for item in zombie.build.gear)


def test_a_zombies_bite_is_not_on_sale():
    wasteland = shipped("wasteland")
    (bite,) = summon(wasteland, "zombie").build.gear
    assert bite.kind == "weapon"
    assert find_entry(wasteland, "gear", bite.name) is None


def test_a_creature_has_its_species_gifts():
    assert [boon.name for boon in summon(shipped("fantasy"), "toll troll").build.species_boons] == [
        "Bruiser",
        "Tough as Nails",
    ]


def test_a_creature_follows_the_settings_text_and_keeps_what_is_struck():
    setting = default_setting()
    place = setting.boons.index(find_entry(setting, "boons", "Scrapper"))
    assert summon(put_at(setting, ("boons", place, "text"), "New."), "thug").build.boons[0].text == "New."
    assert summon(strike(setting, "boons", "Scrapper", True), "thug").build.boons[0].effects_of(Knack)


def test_a_saved_character_comes_back_whole_and_unhurt():
    setting = shipped("fantasy")
    character = sample("fantasy")
    character = with_build(
        character,
        boons=(*character.build.boons, Boon("Homemade", "Mine.", id="b")),
        gear=(*character.build.gear, Gear("Key", id="k", item_id="key")),
    )
    saved = decode(encode(bestiary.add_to_bestiary(setting, replace(character, play=PlayState(wounds=2), seat=4))))
    back = bestiary.as_character(saved.creatures[-1], saved)
    assert saved.creatures[-1].directors_only
    assert back == replace(character, id=back.id, directors=True, permission=True, finished=True, play=PlayState())


def test_saving_never_replaces_a_namesake():
    setting = shipped("wasteland")
    saved = bestiary.add_to_bestiary(setting, summon(setting, "zombie"))
    assert (saved.creatures[:-1], saved.creatures[-1].name) == (setting.creatures, "Zombie 2")
