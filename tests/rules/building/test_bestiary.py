"""Creatures as characters, and back."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Knack
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.basics.stats import RANKS
from davegui.rules.basics.values import put_at
from davegui.rules.building import bestiary
from davegui.rules.building.creation import held_entries
from davegui.rules.building.review import review
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.setting.setting import allowed_entries, find_entry, own_part, strike
from davegui.storage.formats import decode, default_setting, encode
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import shipped
from tests.test_content import sample


def summon(setting, name):
    return bestiary.as_character(allowed_entries(setting, "creatures")[name], setting)


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_each_setting_ships_ten_legal_creatures_from_mook_to_villain(name):
    setting = shipped(name)
    own = own_part(setting, default_setting()).creatures
    assert len(own) == 10
    assert {creature.rank for creature in own} == set(RANKS)
    for creature in bestiary.creatures(setting):
        character = bestiary.as_character(creature, setting)
        assert (creature.source, creature.directors_only, character.is_player) == ("ours", True, False)
        assert (character.notes, character.rules, character.setting) == (creature.text, setting.rules, setting.name)
        assert 0 < len(character.notes) < 120
        assert [note.text for note in review(character, setting) if note.problem] == [], character.name
        assert all(entry.text for entry in (*character.build.gear, *(entry for _, entry in held_entries(character)))), (
            character.name
        )


def test_a_zombies_bite_is_not_on_sale():
    wasteland = shipped("wasteland")
    (bite,) = summon(wasteland, "zombie").build.gear
    assert (bite.kind, bite.contaminates) == ("weapon", True)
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
