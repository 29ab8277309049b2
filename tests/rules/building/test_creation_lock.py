import pytest
from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.building import advancement, archetypes, creation, creation_lock, equipment, setting_updates, wishes
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character.build import with_build
from davegui.rules.play import combat
from davegui.rules.setting.setting import find_entry
from davegui.storage.formats import decode, encode, load
from tests.builders import DAY, DEFAULT, boon, edge, entry, nth, passed, star, sword, table_of

BLANK = creation.new_character(DEFAULT)
HEIR = archetypes.take(replace(BLANK, name="Mara"), DEFAULT, find_entry(DEFAULT, "concepts", "Haunted Heir"))
DONE = advancement.award(creation_lock.mark_finished(HEIR), 100, "", DAY)

LOCKED = {
    "a lower Stat": lambda character: creation.set_rating(character, "presence", 2),
    "points moved": lambda character: with_build(
        character, stats=replace(character.build.stats, presence=2, agility=4)
    ),
    "a Boon dropped": lambda character: creation.drop(character, "boons", character.build.boons[0]),
    "a Boon swapped": lambda character: put_at(character, ("build", "boons", 0), boon("Acrobat")),
    "an Edge dropped": lambda character: creation.drop(character, "edges", character.build.edges[-1]),
    "a Secret dropped": lambda character: creation.drop(character, "secrets", character.build.secrets[0]),
    "no Strangecraft": lambda character: creation.choose_craft(character, None),
    "another Species": lambda character: creation.choose_species(character, DEFAULT, entry("Elf")),
    "another rank": lambda character: replace(character, rank="extra"),
    "another archetype": lambda character: archetypes.take(
        character, DEFAULT, find_entry(DEFAULT, "concepts", "Camp Cook")
    ),
}
FREE = {
    "a name": lambda character: replace(character, name="Bo", notes="Owes Jo"),
    "a hit": lambda character: combat.resolve_hit(character, combat.Hit(20, successes=2)).after,
    "time": lambda character: passed(character, 24),
    "an award": lambda character: advancement.award_session(character, DAY),
    "a raise": lambda character: advancement.buy(character, advancement.stat_offer(character, "agility"), DAY),
    "a wish": lambda character: wishes.add(character, advancement.energy_offer(character)),
    "new gear": lambda character: equipment.add_without_paying(character, sword(name="Spare")),
    "gear sold": lambda character: equipment.sell(character, nth(character, 0)),
    "gear moved": lambda character: equipment.move(character, nth(character, 0), 1),
    "a rewording": lambda character: put_at(character, ("build", "boons", 0, "text"), "Other words."),
}


@pytest.mark.parametrize("edit", LOCKED)
def test_what_was_chosen_is_locked_only_once_finished(edit):
    assert creation_lock.why_locked(DONE, LOCKED[edit](DONE)).startswith("Creation is over. Unlock")
    assert creation_lock.why_locked(HEIR, LOCKED[edit](HEIR)) == ""


@pytest.mark.parametrize("edit", FREE)
def test_play_growth_and_gear_are_not_locked(edit):
    after = FREE[edit](DONE)
    assert after != DONE
    assert creation_lock.why_locked(DONE, after) == ""


def test_the_second_grade_of_an_edge_is_locked_too():
    character = star(edges=(edge("Famous"),) * 2, finished=True)
    assert creation_lock.why_locked(character, creation.drop(character, "edges", edge("Famous")))


@pytest.mark.parametrize("change", [{"text": "New."}, {"name": "Renamed"}, {"text": "New.", "id": "another"}])
def test_a_settings_update_is_not_locked(change):
    newer = replace(
        DEFAULT, boons=tuple(replace(b, **change) if b == DONE.build.boons[0] else b for b in DEFAULT.boons)
    )
    after = setting_updates.update_from_setting(DONE, newer)
    assert after.build.boons != DONE.build.boons
    assert creation_lock.why_locked(DONE, after) == ""


def test_a_co_star_may_be_promoted_and_fill_what_that_opens():
    character = star(2, 2, 2, 2, rank="co-star", finished=True)
    promoted = advancement.promote(character, DAY)
    grown = creation.take(creation.set_rating(promoted, "vigor", 3), "boons", boon("Scrapper"))
    assert creation_lock.why_locked(character, promoted) == creation_lock.why_locked(promoted, grown) == ""
    assert creation_lock.why_locked(character, replace(character, rank="star"))


def test_a_veteran_is_finished_without_having_said_so():
    paid, half_made = (
        advancement.award(character, 50, "", DAY)
        for character in (HEIR, creation.drop(HEIR, "boons", HEIR.build.boons[0]))
    )
    spent = advancement.buy(half_made, advancement.energy_offer(half_made), DAY)
    assert [creation_lock.is_finished(character) for character in (BLANK, HEIR, half_made)] == [False] * 3
    assert [
        creation_lock.is_finished(character) for character in (paid, spent, creation_lock.mark_finished(BLANK))
    ] == [True] * 3


def test_a_name_leaves_a_character_untouched_and_a_choice_does_not():
    assert creation_lock.is_untouched(replace(BLANK, name="Mara"))
    chosen = (
        creation.set_rating(BLANK, "vigor", 2),
        with_build(BLANK, gear=(sword(),)),
        with_build(BLANK, edges=HEIR.build.edges),
    )
    assert not any(map(creation_lock.is_untouched, chosen))


def test_being_finished_survives_a_save():
    assert [decode(encode(character)).finished for character in (HEIR, DONE)] == [False, True]
    assert decode(encode(table_of(DONE))).cast[0].finished


def test_tags_and_plays_are_no_update_to_an_older_character(cases):
    bare = {
        category: tuple(replace(each, tags=()) for each in getattr(DEFAULT, category))
        for category in ("boons", "edges", "secrets", "qualities", "gear")
    }
    untagged = replace(DEFAULT, concepts=tuple(replace(each, plays="") for each in DEFAULT.concepts), **bare)
    assert untagged.boons != DEFAULT.boons
    for character in (load(cases / "v1-character.json"), *load(cases / "v1-table.json").cast):
        assert pending_updates(character, DEFAULT) == pending_updates(character, untagged)
    character = archetypes.take(BLANK, untagged, find_entry(untagged, "concepts", "Haunted Heir"))
    assert pending_updates(character, DEFAULT) == []
