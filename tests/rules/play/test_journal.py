import json
from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from davegui.models.documents.journal_writer import with_events
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building import equipment
from davegui.rules.character import figures, journal
from davegui.rules.character.build import Award, with_build
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.directing import loot
from davegui.rules.directing.table import edit_members
from davegui.rules.exchange import at_home, at_table
from davegui.rules.play import clock, dice_pools, journal_events, recap, trackers
from davegui.storage.errors import InvalidContent
from davegui.storage.formats import decode
from tests.builders import DEFAULT, RULES, lived, quality, seeds, star, sword, table_of, throw

LINE = JournalLine(text="x")


def shape(kept):
    return [(chapter.session, chapter.date, len(chapter.lines)) for chapter in kept.chapters]


def test_lines_go_under_the_running_session_and_otherwise_under_their_date():
    kept = Journal()
    for date in "aab":
        kept = journal.add_lines(kept, [LINE], date)
    kept = journal.add_lines(journal.start_session(kept, 1, "b"), [LINE, LINE], "past midnight")
    with pytest.raises(Refused, match="Game session 1 has not ended"):
        journal.start_session(kept, 2, "b")
    kept = journal.add_lines(journal.end_session(kept, " Fire "), [LINE], "b")
    assert shape(kept) == [(0, "a", 2), (0, "b", 1), (1, "b", 2), (0, "b", 1)]
    assert (kept.chapters[2].name, kept.chapters[2].title) == ("Game session 1", "Fire")
    assert shape(journal.remove_line(kept, (1, 0))) == [(0, "a", 2), (1, "b", 2), (0, "b", 1)]


@given(seeds)
def test_the_events_add_up_to_what_happened(seed):
    rng = Random(seed)
    character = star(finished=True)
    for _ in range(12):
        character = with_events("Edit", character, lived(character, DEFAULT, rng, 1))
    lines = [line for chapter in character.journal.chapters for line in chapter.lines]
    assert sum(line.money for line in lines) == figures.money(character) - figures.money(
        with_build(character, money_change=0)
    )
    assert sum(line.xp for line in lines) == sum(award.xp for award in character.build.awards)
    assert sum(line.hours for line in lines) == clock.hour_reached(character)
    assert sum(line.wounds for line in lines) == character.play.wounds


def test_a_starting_kit_is_no_event_but_later_shopping_is():
    rope = Gear("Rope", price=30)
    assert journal_events.event_line("Buy", star(), equipment.buy(star(), rope)) is None
    character = star(finished=True)
    assert (
        journal_events.event_line("Buy", character, equipment.buy(character, rope)).text
        == "Gained Rope · -30 Units for Rope"
    )


def test_loot_that_is_named_after_it_is_added_has_that_name_in_the_recap():
    character = star(finished=True)
    character = with_events("Add", character, equipment.add_item(character, Gear("New item", id="x")))
    for name in ("C", "Crown"):
        character = with_events("Change Name", character, put_at(character, ("build", "gear", 0, "name"), name))
    [chapter] = character.journal.chapters
    assert ([line.text for line in chapter.lines], recap.recap_facts(chapter, "Mara")) == (
        ["Gained Crown"],
        {"Gained": "Crown"},
    )


def test_a_roll_is_drawn_as_it_scored():
    thrown = throw(replace(dice_pools.plain_test(RULES, 3, knack=True), bane="Bane"), 4, 6, 1)
    assert journal_events.roll_line("Test", thrown, "", False).dice.total == thrown.total == 4


def typed(**keys):
    return decode(json.dumps({"format": "dave-character", **keys}).encode())


def test_a_journal_and_a_companion_can_be_typed_by_hand():
    character = typed(journal={"Chapters": [{"session": "2", "lines": [{"Text": "x"}]}]}, companions=[{"name": "Rex"}])
    assert character.journal == Journal((Chapter(2, lines=(LINE,)),))
    assert [(each.name, each.rank, bool(each.id)) for each in character.companions] == [("Rex", "co-star", True)]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"journal": {"chapters": [{"lines": [{"faces": [7]}]}]}}, "faces.*from 1 to 6"),
        ({"journal": {"chapters": [{"lines": [{"txet": ""}]}]}}, 'did you mean "text"'),
        ({"companions": [{"companions": [{}]}]}, "cannot have companions"),
    ],
)
def test_a_mistake_in_a_typed_journal_or_companion_is_named(keys, cause):
    with pytest.raises(InvalidContent, match=cause):
        typed(**keys)


def test_version_1_sessions_are_counted():
    awards = [{"xp": 3, "note": "Game session"}, {"xp": 1}, {"xp": 3, "note": "Game session"}]
    assert [award.session for award in typed(version=1, awards=awards).build.awards] == [1, 0, 2]


def test_a_tables_recap_adds_up_loot_and_gives_xp_for_each():
    table = table_of(star(), star(name="Bo"), star(name="Cy", rank="co-star"))
    table = put_at(replace(table, allies=(3,)), ("journal",), journal.start_session(table.journal, 1, ""))
    for edit in (
        lambda character: loot.give(character, Gear("Potion"), 1000 if character.seat == 1 else 1),
        lambda character: with_build(character, awards=(Award(3),)),
    ):
        table = with_events("", table, edit_members(table, [1, 2, 3], edit))
    assert recap.recap_facts(table.journal.running, "") == {"XP": "3 each", "Gained": "Potion × 1,002"}
    table = with_events(
        "", table, edit_members(table, [1], lambda character: with_build(character, awards=(Award(5),)))
    )
    assert recap.recap_facts(table.journal.running, "")["XP"] == "3 to 5 each"


def test_loot_is_recorded_though_a_character_has_no_xp_yet():
    character = star(id="mara", companions=(star(name="Rex", rank="co-star"),))
    table = at_table.add_newcomer(table_of(), character, "")
    table = with_events("", table, edit_members(table, [1], lambda member: loot.give(member, Gear("Potion"), 1)))
    _, copy = at_table.return_copy(table, table.cast[0])
    home = with_events("", character, at_home.review_copy(character, copy).result({}))
    playing = replace(character, journal=journal.start_session(character.journal, 1, ""))
    given = put_at(playing, ("companions", 0, "build", "gear"), (Gear("Potion"),))
    for kept in (table.journal, home.journal, with_events("", playing, given).journal):
        assert [line.text for line in kept.chapters[-1].lines] == ["Gained Potion"]


def test_the_recap_names_whose_wounds_they_were():
    before = star(companions=(star(name="Rex", id="rex", rank="co-star"),))
    after = replace(trackers.add_wound(before), companions=(trackers.set_wounds(before.companions[0], 2),))
    chapter = Chapter(1, lines=tuple(journal_events.event_lines("Fall", before, after)))
    assert recap.recap_facts(chapter, "Mara") == {"Wounds": "Mara took 1, Rex took 2"}


def test_forging_is_a_turning_point_and_losing_energy_is_not():
    before = star(xp=20, finished=True, gear=(sword(name="Thirst"),))
    forged = journal_events.event_line(
        "Forge", before, with_build(before, gear=(replace(before.build.gear[0], qualities=(quality("Leech"),)),))
    )
    assert (forged.gained, forged.is_turning_point) == (("Leech on Thirst",), True)
    assert not journal_events.event_line("Hit", before, trackers.gain_energy(before, -5)).is_turning_point
