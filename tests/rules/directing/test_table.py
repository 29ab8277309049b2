import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics.values import LARGEST, Refused
from davegui.rules.building import advancement, equipment
from davegui.rules.building.creation import switch_rule
from davegui.rules.directing import fight, loot, roster, table
from davegui.rules.directing.events import table_events
from davegui.rules.directing.table import Fight, change, member
from davegui.rules.play import clock, combat, trackers
from davegui.rules.play.trackers import with_play
from tests.builders import DAY, HAZARDS, RULES, acting, edge, passed, shield, star, table_of

GOON = star(name="Goon", rank="co-star")


def knock_out(t, *seats):
    return change(t, seats, lambda c: trackers.set_wounds(c, 9))


def brawl():
    """Seats 1 to 3, acting in that order."""
    return fight.enter(table_of(star(), GOON, GOON), {1: 9, 2: 6, 3: 3})


def turn(t):
    return t.fight.round, acting(t).seat


def test_a_newcomer_takes_the_tables_rules_and_clock_and_keeps_its_own_waits():
    t = change(table_of(star()), [1], lambda c: clock.wait(c, 50))
    c = member(table.add(t, [with_play(star(rules=RULES), hours=7, hours_since_refill=4)]), 2)
    assert (c.rules, c.play.hours, clock.refill_wait(c)) == (HAZARDS, 50, 20)


def test_time_for_some_passes_once_for_all():
    resting = with_play(star(), spark_spent=5, energy_lost=9, hours_exposed=3)
    t = change(table_of(star(), star(), resting), [1, 2], lambda c: passed(c, 24, "safe-zone"))
    assert t.cast[0].play == passed(star(), 24, "safe-zone").play
    assert t.cast[2].play == replace(star().play, hours=24, hours_since_refill=0, hours_exposed=3)
    assert t.hours == 24
    assert [(c.play.hours, c.play.due) for c in t.cast] == [(24, ("hunger",)), (24, ("hunger",)), (24, ())]
    assert change(t, [1], lambda c: with_play(c, hours=0)) == t


def test_a_rule_switched_on_one_member_is_switched_for_all():
    t = change(table_of(star(), GOON), [2], lambda c: switch_rule(c, "survival", False))
    assert [each.rules.survival for each in (t, *t.cast)] == [False] * 3


def test_copies_are_numbered_on_and_hurt_apart():
    t = table_of(replace(GOON, name="Goon 2"))
    t = table.add(t, roster.copies(t, trackers.set_wounds(t.cast[0], 1), 3))
    hurt = [(c.name, c.play.wounds) for c in knock_out(t, 3).cast]
    assert hurt == [("Goon 2", 0), ("Goon 1", 0), ("Goon 3", 3), ("Goon 4", 0)]


def test_seats_are_unique_and_within_what_a_file_holds():
    t = table.tidy(replace(table_of(), cast=tuple(replace(GOON, seat=seat) for seat in (LARGEST, 1, 1, 0))))
    assert [c.seat for c in table.add(t, [GOON]).cast] == [LARGEST, 1, 2, 3, 4]


def test_the_highest_initiative_is_first_and_players_win_ties():
    t = fight.enter(table_of(GOON, star(), GOON), {1: 3, 2: 3, 3: 6})
    assert [each.seat for each in t.fight.order] == [3, 2, 1]


def test_the_order_holds_and_the_knocked_out_are_skipped():
    t = knock_out(brawl(), 2)
    for expected in ((1, 3), (2, 1), (2, 3)):
        t = fight.next_turn(t)
        assert turn(t) == expected
    with pytest.raises(Refused, match="Nobody"):
        fight.next_turn(knock_out(t, 1, 3))


def test_a_latecomer_never_takes_the_turn_even_by_rolling_again():
    t = table.add(brawl(), [GOON])
    assert turn(fight.enter(t, {4: 12})) == turn(fight.enter(fight.enter(t, {4: 1}), {4: 12})) == (1, 1)
    assert turn(fight.enter(fight.next_turn(t), {4: 12})) == (1, 2)


def test_guard_lasts_until_the_guards_next_turn_or_the_end():
    guard = combat.guard(star(edges=(edge("Combat Training"),), gear=(shield(),)), True)
    t = fight.next_turn(fight.enter(table_of(guard, GOON), {1: 9, 2: 1}))
    assert [member(each, 1).play.guarding for each in (t, fight.next_turn(t), fight.end(t))] == [True, False, False]
    assert acting(fight.end(t)) is None


def test_removing_members_keeps_the_fight_in_order():
    t = fight.next_turn(brawl())
    assert [turn(roster.remove(t, seats)) for seats in ([1], [2], [3], [2, 3])] == [(1, 2), (1, 3), (1, 2), (2, 1)]
    assert turn(roster.remove(knock_out(t, 3), [2])) == (2, 1)
    assert roster.remove(t, [1, 2, 3]).fight == Fight()


def test_entering_the_order_breaks_a_rest():
    t = fight.enter(table_of(*[with_play(star(), hours_rested=7)] * 2), {1: 5})
    assert [c.play.hours_rested for c in t.cast] == [0, 7]


def test_no_two_members_get_one_name_and_each_stays_its_files_character():
    t = table_of(star(), star(name=" mara"), star(name="Bo"), star(name=""), star(name=""))
    assert [c.title for c in t.cast] == ["Mara", "mara 2", "Bo", "Unnamed Star", "Unnamed Star 2"]
    assert t.cast[1].identity == star().identity
    assert member(table.swap(t, 3, star()), 3).name == "Mara 3"


def test_whoever_is_promoted_at_the_table_stays_the_directors():
    t = table_of(GOON, star(name="Thug", rank="extra"))
    t = change(t, [1], lambda c: advancement.promote(c, DAY))
    t = change(t, [2], lambda c: replace(c, rank="star"))
    assert [(c.rank, c.is_player) for c in t.cast] == [("star", False)] * 2
    assert member(change(t, [1], lambda c: replace(c, directors=False)), 1).is_player


@given(st.integers(0, 10**9), st.lists(st.integers(0, 4), min_size=1, max_size=7))
def test_shares_add_up_and_are_as_even_as_can_be(total, weights):
    found = loot.shares(total, weights)
    weights = weights if any(weights) else [1] * len(weights)
    assert sum(found) == total
    assert all(
        abs(share * sum(weights) - total * weight) < sum(weights) for share, weight in zip(found, weights, strict=True)
    )


def test_pooled_rations_last_everybody_equally_long():
    t = table_of(equipment.set_rations(star(vigor=2), 15), star(vigor=3))
    assert loot.pooled_rations(t.cast) == {1: 6, 2: 9}


def test_the_journal_is_told_of_each_member_but_of_a_crowd_in_one_line():
    def told(t, edit):
        return [(line.who, line.text, line.hours) for line in table_events("", t, change(t, range(99), edit))]

    pair = table_of(star(), GOON, rules=RULES)
    assert told(pair, trackers.mend) == []
    assert told(pair, lambda c: trackers.set_wounds(c, 1)) == [
        ("Mara", "Wounds 0 to 1", 0),
        ("Goon", "Wounds 0 to 1", 0),
    ]
    assert told(pair, lambda c: passed(c, 24)) == [("", "1 day, to Day 2, hour 0", 24), ("Mara", "1 day", 0)]
    assert told(table_of(*[GOON] * 30), lambda c: trackers.set_wounds(c, 1)) == [("", "30 members", 0)]
