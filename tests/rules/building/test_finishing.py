import pytest
from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.building import advancement, archetypes, creation, equipment, finishing, updates, wishes
from davegui.rules.character.build import with_build
from davegui.rules.play import combat
from davegui.rules.setting.setting import find
from davegui.storage.formats import decode, encode, load
from tests.builders import DAY, DEFAULT, boon, edge, entry, passed, star, sword, table_of

BLANK = creation.new_character(DEFAULT)
HEIR = archetypes.take(replace(BLANK, name="Mara"), DEFAULT, find(DEFAULT, "concepts", "Haunted Heir"))
DONE = advancement.award(finishing.finish(HEIR), 100, "", DAY)

LOCKED = {
    "a lower Stat": lambda c: creation.rate(c, "presence", 2),
    "points moved": lambda c: with_build(c, stats=replace(c.build.stats, presence=2, agility=4)),
    "a Boon dropped": lambda c: creation.drop(c, "boons", c.build.boons[0]),
    "a Boon swapped": lambda c: put_at(c, ("build", "boons", 0), boon("Acrobat")),
    "an Edge dropped": lambda c: creation.drop(c, "edges", c.build.edges[-1]),
    "a Secret dropped": lambda c: creation.drop(c, "secrets", c.build.secrets[0]),
    "no Strangecraft": lambda c: creation.choose_craft(c, None),
    "another Species": lambda c: creation.choose_species(c, DEFAULT, entry("Elf")),
    "another rank": lambda c: replace(c, rank="extra"),
    "another archetype": lambda c: archetypes.take(c, DEFAULT, find(DEFAULT, "concepts", "Camp Cook")),
}
FREE = {
    "a name": lambda c: replace(c, name="Bo", notes="Owes Jo"),
    "a hit": lambda c: combat.resolve(c, combat.Hit(20, successes=2)).after,
    "time": lambda c: passed(c, 24),
    "an award": lambda c: advancement.award_session(c, DAY),
    "a raise": lambda c: advancement.buy(c, advancement.stat_offer(c, "agility"), DAY),
    "a wish": lambda c: wishes.add(c, advancement.energy_offer(c)),
    "new gear": lambda c: equipment.take_free(c, sword(name="Spare")),
    "gear sold": lambda c: equipment.sell(c, 0),
    "gear moved": lambda c: equipment.move(c, 0, 1),
    "a rewording": lambda c: put_at(c, ("build", "boons", 0, "text"), "Other words."),
}


@pytest.mark.parametrize("edit", LOCKED)
def test_what_was_chosen_is_locked_only_once_finished(edit):
    assert finishing.why_locked(DONE, LOCKED[edit](DONE)).startswith("Mara is finished. Unlock")
    assert finishing.why_locked(HEIR, LOCKED[edit](HEIR)) == ""


@pytest.mark.parametrize("edit", FREE)
def test_play_growth_and_gear_are_not_locked(edit):
    after = FREE[edit](DONE)
    assert after != DONE
    assert finishing.why_locked(DONE, after) == ""


def test_the_second_grade_of_an_edge_is_locked_too():
    c = star(edges=(edge("Famous"),) * 2, finished=True)
    assert finishing.why_locked(c, creation.drop(c, "edges", edge("Famous")))


@pytest.mark.parametrize("change", [{"text": "New."}, {"name": "Renamed"}, {"text": "New.", "id": "another"}])
def test_a_settings_update_is_not_locked(change):
    newer = replace(
        DEFAULT, boons=tuple(replace(b, **change) if b == DONE.build.boons[0] else b for b in DEFAULT.boons)
    )
    after = updates.take_setting(DONE, newer)
    assert after.build.boons != DONE.build.boons
    assert finishing.why_locked(DONE, after) == ""


def test_a_co_star_may_be_promoted_and_fill_what_that_opens():
    c = star(2, 2, 2, 2, rank="co-star", finished=True)
    promoted = advancement.promote(c, DAY)
    grown = creation.take(creation.rate(promoted, "vigor", 3), "boons", boon("Scrapper"))
    assert finishing.why_locked(c, promoted) == finishing.why_locked(promoted, grown) == ""
    assert finishing.why_locked(c, replace(c, rank="star"))


def test_a_veteran_is_finished_without_having_said_so():
    paid, half_made = (
        advancement.award(c, 50, "", DAY) for c in (HEIR, creation.drop(HEIR, "boons", HEIR.build.boons[0]))
    )
    spent = advancement.buy(half_made, advancement.energy_offer(half_made), DAY)
    assert [finishing.is_finished(c) for c in (BLANK, HEIR, half_made)] == [False] * 3
    assert [finishing.is_finished(c) for c in (paid, spent, finishing.finish(BLANK))] == [True] * 3


def test_a_name_leaves_a_character_untouched_and_a_choice_does_not():
    assert finishing.is_untouched(replace(BLANK, name="Mara"))
    chosen = (
        creation.rate(BLANK, "vigor", 2),
        with_build(BLANK, gear=(sword(),)),
        with_build(BLANK, edges=HEIR.build.edges),
    )
    assert not any(map(finishing.is_untouched, chosen))


def test_being_finished_survives_a_save():
    assert [decode(encode(c)).finished for c in (HEIR, DONE)] == [False, True]
    assert decode(encode(table_of(DONE))).cast[0].finished


def test_tags_and_plays_are_no_update_to_an_older_character(cases):
    bare = {
        shelf: tuple(replace(each, tags=()) for each in getattr(DEFAULT, shelf))
        for shelf in ("boons", "edges", "secrets", "qualities", "gear")
    }
    untagged = replace(DEFAULT, concepts=tuple(replace(each, plays="") for each in DEFAULT.concepts), **bare)
    assert untagged.boons != DEFAULT.boons
    for c in (load(cases / "v1-character.json"), *load(cases / "v1-table.json").cast):
        assert updates.differences(c, DEFAULT) == updates.differences(c, untagged)
    c = archetypes.take(BLANK, untagged, find(untagged, "concepts", "Haunted Heir"))
    assert updates.differences(c, DEFAULT) == []
