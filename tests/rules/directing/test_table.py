import pytest
from msgspec.structs import replace

from davegui.rules.basics.values import LARGEST, Refused
from davegui.rules.building import advancement
from davegui.rules.building.creation import switch_rule
from davegui.rules.directing import fight, roster, table
from davegui.rules.directing.losses import losses
from davegui.rules.directing.table import Fight, change, member
from davegui.rules.play import clock, combat, trackers
from davegui.rules.play.trackers import with_play
from tests.builders import DAY, HAZARDS, RULES, boon, edge, passed, shield, star, table_of

GOON = star(name="Goon", rank="extra")


def knock_out(t, *seats):
    return change(t, seats, lambda c: trackers.set_wounds(c, 9))


def brawl():
    """Seats 1 to 3, acting in that order."""
    return fight.enter(table_of(star(), GOON, GOON), {1: 9, 2: 6, 3: 3})


def turn(t):
    return t.fight.round, fight.acting(t).seat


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
    assert hurt == [("Goon 2", 0), ("Goon 1", 0), ("Goon 3", 1), ("Goon 4", 0)]


def test_seats_are_unique_and_within_what_a_file_holds():
    t = table.tidy(replace(table_of(), cast=tuple(replace(GOON, seat=seat) for seat in (LARGEST, 1, 1, 0))))
    assert [c.seat for c in table.add(t, [GOON]).cast] == [LARGEST, 1, 2, 3, 4]


def test_replacing_a_member_shows_what_would_be_lost():
    old = advancement.award(star(boons=(boon("Scrapper"),), notes="Owes a ship"), 3, "Heist", DAY)
    assert losses(old, old) == []
    assert losses(old, star()) == [
        "XP earned: 3 becomes 0",
        "XP left: 3 becomes 0",
        "Boon Scrapper is lost",
        "The award of 3 XP (Heist) is lost",
        "The notes are replaced",
    ]
    assert table.alone(member(table.swap(table_of(GOON, old), 2, star()), 2)) == star()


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


def test_a_latecomer_goes_first_only_before_the_fight_is_under_way():
    t = table.add(brawl(), [GOON])
    assert turn(fight.enter(t, {4: 12})) == (1, 4)
    assert turn(fight.enter(fight.next_turn(t), {4: 12})) == (1, 2)


def test_guard_lasts_until_the_guards_next_turn_or_the_end():
    guard = combat.guard(star(edges=(edge("Combat Training"),), gear=(shield(),)), True)
    t = fight.next_turn(fight.enter(table_of(guard, GOON), {1: 9, 2: 1}))
    assert [member(each, 1).play.guarding for each in (t, fight.next_turn(t), fight.end(t))] == [True, False, False]
    assert fight.acting(fight.end(t)) is None


def test_removing_members_keeps_the_fight_in_order():
    t = fight.next_turn(brawl())
    assert [turn(roster.remove(t, seats)) for seats in ([1], [2], [3], [2, 3])] == [(1, 2), (1, 3), (1, 2), (2, 1)]
    assert turn(roster.remove(knock_out(t, 3), [2])) == (2, 1)
    assert roster.remove(t, [1, 2, 3]).fight == Fight()


def test_entering_the_order_breaks_a_rest():
    t = fight.enter(table_of(*[with_play(star(), hours_rested=7)] * 2), {1: 5})
    assert [c.play.hours_rested for c in t.cast] == [0, 7]
