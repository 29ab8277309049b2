import json
from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from davegui.models.documents.chronicler import with_events
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building import equipment
from davegui.rules.character import figures, journal
from davegui.rules.character.build import Award, with_build
from davegui.rules.character.journal import Chapter, Journal, Line
from davegui.rules.directing import loot, round_trip, table
from davegui.rules.play import chronicle, clock, pools, recap
from davegui.storage.errors import Invalid
from davegui.storage.formats import decode
from tests.builders import DEFAULT, RULES, lived, seeds, star, table_of, throw

LINE = Line(text="x")


def shape(kept):
    return [(chapter.session, chapter.date, len(chapter.lines)) for chapter in kept.chapters]


def test_lines_go_under_the_running_session_and_otherwise_under_their_date():
    kept = Journal()
    for date in "aab":
        kept = journal.record(kept, [LINE], date)
    kept = journal.record(journal.start(kept, 1, "b"), [LINE, LINE], "past midnight")
    with pytest.raises(Refused, match="Game session 1 has not ended"):
        journal.start(kept, 2, "b")
    kept = journal.record(journal.end(kept, " Fire "), [LINE], "b")
    assert shape(kept) == [(0, "a", 2), (0, "b", 1), (1, "b", 2), (0, "b", 1)]
    assert (kept.chapters[2].name, kept.chapters[2].title) == ("Game session 1", "Fire")
    assert shape(journal.remove(kept, (1, 0))) == [(0, "a", 2), (1, "b", 2), (0, "b", 1)]


@given(seeds)
def test_the_events_add_up_to_what_happened(seed):
    rng = Random(seed)
    c = star(finished=True)
    for _ in range(12):
        c = with_events("Edit", c, lived(c, DEFAULT, rng, 1))
    lines = [line for chapter in c.journal.chapters for line in chapter.lines]
    assert sum(line.money for line in lines) == figures.money(c) - figures.money(with_build(c, money_change=0))
    assert sum(line.xp for line in lines) == sum(award.xp for award in c.build.awards)
    assert sum(line.hours for line in lines) == clock.hour_reached(c)
    assert sum(line.wounds for line in lines) == c.play.wounds


def test_a_starting_kit_is_no_event_but_later_shopping_is():
    rope = Gear("Rope", price=30)
    assert chronicle.event("Buy", star(), equipment.buy(star(), rope)) is None
    c = star(finished=True)
    assert chronicle.event("Buy", c, equipment.buy(c, rope)).text == "Got Rope, Units 1,000 to 970"


def test_loot_that_is_named_after_it_is_added_has_that_name_in_the_recap():
    c = star(finished=True)
    c = with_events("Add", c, equipment.acquire(c, Gear("New item", id="x")))
    for name in ("C", "Crown"):
        c = with_events("Change Name", c, put_at(c, ("build", "gear", 0, "name"), name))
    [chapter] = c.journal.chapters
    assert ([line.text for line in chapter.lines], recap.facts(chapter)) == (["Got Crown"], {"Gained": "Crown"})


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((6, 6), "4 Successes on 2 dice, where the average is 1.0: luckier than 97% of such sessions"),
        ((5, 4), "1 Success on 2 dice, where the average is 1.0: much as the odds say"),
        ((4, 1), "0 Successes on 2 dice, where the average is 1.0: unluckier than 56% of such sessions"),
    ],
)
def test_luck_counts_only_first_throws_for_successes(faces, verdict):
    pool = pools.plain_test(RULES, 2)
    others = (throw(pool, 6, 6), True), (throw(pools.plain_dice(RULES, 1), 6), False)
    lines = tuple(chronicle.roll_line(each, "", again) for each, again in ((throw(pool, *faces), False), *others))
    assert recap.facts(Chapter(1, lines=lines)) == {"Rolls": "2", "Luck": verdict}


def test_a_roll_is_drawn_as_it_scored():
    thrown = throw(replace(pools.plain_test(RULES, 3, knack=True), bane="Bane"), 4, 6, 1)
    assert chronicle.throw_of(chronicle.roll_line(thrown, "", False), RULES).total == thrown.total == 4


def typed(**keys):
    return decode(json.dumps({"format": "dave-character", **keys}).encode())


def test_a_journal_and_a_companion_can_be_typed_by_hand():
    c = typed(journal={"Chapters": [{"session": "2", "lines": [{"Text": "x"}]}]}, companions=[{"name": "Rex"}])
    assert c.journal == Journal((Chapter(2, lines=(LINE,)),))
    assert [(each.name, each.rank, bool(each.id)) for each in c.companions] == [("Rex", "co-star", True)]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"journal": {"chapters": [{"lines": [{"faces": [7]}]}]}}, "faces.*from 1 to 6"),
        ({"journal": {"chapters": [{"lines": [{"txet": ""}]}]}}, 'did you mean "text"'),
        ({"companions": [{"companions": [{}]}]}, "cannot have companions"),
    ],
)
def test_what_is_wrong_in_one_is_named(keys, cause):
    with pytest.raises(Invalid, match=cause):
        typed(**keys)


def test_version_1_sessions_are_counted():
    awards = [{"xp": 3, "note": "Game session"}, {"xp": 1}, {"xp": 3, "note": "Game session"}]
    assert [award.session for award in typed(version=1, awards=awards).build.awards] == [1, 0, 2]


def test_a_tables_recap_adds_up_loot_and_gives_xp_for_each():
    t = table_of(star(), star(name="Bo"), star(name="Cy", rank="co-star"))
    t = put_at(replace(t, allies=(3,)), ("journal",), journal.start(t.journal, 1, ""))
    for edit in (
        lambda c: loot.give(c, Gear("Potion"), 1000 if c.seat == 1 else 1),
        lambda c: with_build(c, awards=(Award(3),)),
    ):
        t = with_events("", t, table.change(t, [1, 2, 3], edit))
    assert recap.facts(t.journal.running) == {"XP": "3 each", "Gained": "Potion × 1,002"}
    t = with_events("", t, table.change(t, [1], lambda c: with_build(c, awards=(Award(5),))))
    assert recap.facts(t.journal.running)["XP"] == "3 to 5 each"


def test_loot_is_told_though_a_character_has_no_xp_yet():
    c = star(id="mara", companions=(star(name="Rex", rank="co-star"),))
    t = round_trip.receive(table_of(), round_trip.Arrival(c), {})
    t = with_events("", t, table.change(t, [1], lambda member: loot.give(member, Gear("Potion"), 1)))
    home = with_events("", c, round_trip.take_back(c, round_trip.send_back(t, [1], False)[1][0], {}))
    playing = replace(c, journal=journal.start(c.journal, 1, ""))
    given = put_at(playing, ("companions", 0, "gear"), (Gear("Potion"),))
    for kept in (t.journal, home.journal, with_events("", playing, given).journal):
        assert [line.text for line in kept.chapters[-1].lines] == ["Got Potion"]
