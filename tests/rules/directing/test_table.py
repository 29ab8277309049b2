import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics.values import MAX_NUMBER, Refused
from davegui.rules.building import advancement, equipment
from davegui.rules.building.creation import switch_rule
from davegui.rules.directing import fight, loot, roster
from davegui.rules.directing.table import Fight, add_members, edit_members, made_consistent, member_at, replace_member
from davegui.rules.directing.table_events import table_events
from davegui.rules.play import clock, combat, trackers
from davegui.rules.play.trackers import with_play
from tests.builders import DAY, HAZARDS, RULES, acting, edge, passed, shield, star, table_of

GOON = star(name="Goon", rank="co-star")


def knock_out(table, *seats):
    return edit_members(table, seats, lambda character: trackers.set_wounds(character, 9))


def brawl():
    """Seats 1 to 3, acting in that order."""
    return fight.set_initiative(table_of(star(), GOON, GOON), {1: 9, 2: 6, 3: 3})


def turn(table):
    return table.fight.round, acting(table).seat


def test_a_newcomer_takes_the_tables_rules_and_clock_and_keeps_its_own_waits():
    table = edit_members(table_of(star()), [1], lambda character: clock.pass_time_offstage(character, 50))
    character = member_at(add_members(table, [with_play(star(rules=RULES), hours=7, hours_since_refill=4)]), 2)
    assert (character.rules, character.play.hours, clock.hours_until_refill(character)) == (HAZARDS, 50, 20)


def test_time_for_some_passes_once_for_all():
    resting = with_play(star(), spark_spent=5, energy_lost=9, hours_exposed=3)
    table = edit_members(
        table_of(star(), star(), resting), [1, 2], lambda character: passed(character, 24, "safe-zone")
    )
    assert table.cast[0].play == passed(star(), 24, "safe-zone").play
    assert table.cast[2].play == replace(star().play, hours=24, hours_since_refill=0, hours_exposed=3)
    assert table.hours == 24
    assert [(character.play.hours, character.play.due) for character in table.cast] == [
        (24, ("hunger",)),
        (24, ("hunger",)),
        (24, ()),
    ]
    assert edit_members(table, [1], lambda character: with_play(character, hours=0)) == table


def test_a_rule_switched_on_one_member_is_switched_for_all():
    table = edit_members(table_of(star(), GOON), [2], lambda character: switch_rule(character, "survival", False))
    assert [each.rules.survival for each in (table, *table.cast)] == [False] * 3


def test_copies_are_numbered_on_and_hurt_apart():
    table = table_of(replace(GOON, name="Goon 2", copy_of="Goon"))
    table = add_members(table, roster.copies(table, trackers.set_wounds(table.cast[0], 1), 3))
    hurt = [(character.name, character.play.wounds) for character in knock_out(table, 3).cast]
    assert hurt == [("Goon 2", 0), ("Goon 1", 0), ("Goon 3", 3), ("Goon 4", 0)]


def test_seats_are_unique_and_within_what_a_file_holds():
    table = made_consistent(replace(table_of(), cast=tuple(replace(GOON, seat=seat) for seat in (MAX_NUMBER, 1, 1, 0))))
    assert [character.seat for character in add_members(table, [GOON]).cast] == [MAX_NUMBER, 1, 2, 3, 4]


def test_the_highest_initiative_is_first_and_players_win_ties():
    table = fight.set_initiative(table_of(GOON, star(), GOON), {1: 3, 2: 3, 3: 6})
    assert [each.seat for each in table.fight.order] == [3, 2, 1]


def test_the_order_holds_and_the_knocked_out_are_skipped():
    table = knock_out(brawl(), 2)
    for expected in ((1, 3), (2, 1), (2, 3)):
        table = fight.next_turn(table)
        assert turn(table) == expected
    with pytest.raises(Refused, match="Nobody"):
        fight.next_turn(knock_out(table, 1, 3))


def test_a_latecomer_never_takes_the_turn_even_by_rolling_again():
    table = add_members(brawl(), [GOON])
    assert (
        turn(fight.set_initiative(table, {4: 12}))
        == turn(fight.set_initiative(fight.set_initiative(table, {4: 1}), {4: 12}))
        == (1, 1)
    )
    assert turn(fight.set_initiative(fight.next_turn(table), {4: 12})) == (1, 2)


def test_guard_lasts_until_the_guards_next_turn_or_the_end():
    guard = combat.guard(star(edges=(edge("Combat Training"),), gear=(shield(),)), True)
    table = fight.next_turn(fight.set_initiative(table_of(guard, GOON), {1: 9, 2: 1}))
    assert member_at(table, 1).play.guarding
    assert not member_at(fight.next_turn(table), 1).play.guarding
    assert not member_at(fight.end(table), 1).play.guarding
    assert acting(fight.end(table)) is None


def test_removing_members_keeps_the_fight_in_order():
    table = fight.next_turn(brawl())
    assert [turn(roster.remove(table, seats)) for seats in ([1], [2], [3], [2, 3])] == [(1, 2), (1, 3), (1, 2), (2, 1)]
    assert turn(roster.remove(knock_out(table, 3), [2])) == (2, 1)
    assert roster.remove(table, [1, 2, 3]).fight == Fight()


def test_entering_the_order_breaks_a_rest():
    table = fight.set_initiative(table_of(*[with_play(star(), hours_rested=7)] * 2), {1: 5})
    assert [character.play.hours_rested for character in table.cast] == [0, 7]


def test_no_two_members_get_one_name_or_one_id():
    table = table_of(star(), star(name=" mara"), star(name="Bo"), star(name=""), star(name=""))
    assert [character.title for character in table.cast] == ["Mara", "mara 2", "Bo", "Unnamed Star", "Unnamed Star 2"]
    assert len({character.identity for character in table.cast}) == 5
    assert table_of(star(id="a"), star(id="b")).cast[1].identity == "b"
    assert member_at(replace_member(table, 3, star()), 3).name == "Mara 3"


def test_whoever_is_promoted_at_the_table_stays_the_directors():
    table = table_of(GOON, star(name="Thug", rank="extra"))
    table = edit_members(table, [1], lambda character: advancement.promote(character, DAY))
    table = edit_members(table, [2], lambda character: replace(character, rank="star"))
    assert [(character.rank, character.is_player) for character in table.cast] == [("star", False)] * 2
    assert member_at(edit_members(table, [1], lambda character: replace(character, directors=False)), 1).is_player


@given(st.integers(0, 10**9), st.lists(st.integers(0, 4), min_size=1, max_size=7))
def test_shares_add_up_and_are_as_even_as_can_be(total, weights):
    found = loot.shares(total, weights)
    weights = weights if any(weights) else [1] * len(weights)
    assert sum(found) == total
    assert all(
        abs(share * sum(weights) - total * weight) < sum(weights) for share, weight in zip(found, weights, strict=True)
    )


def test_pooled_rations_last_everybody_equally_long():
    table = table_of(equipment.set_rations(star(vigor=2), 15), star(vigor=3))
    assert loot.pooled_rations(table.cast) == {1: 6, 2: 9}


def test_the_journal_has_a_line_for_each_member_but_one_line_for_a_crowd():
    def lines(table, edit):
        return [
            (line.who, line.text, line.hours) for line in table_events("", table, edit_members(table, range(99), edit))
        ]

    pair = table_of(star(), GOON, rules=RULES)
    assert lines(pair, trackers.heal_wounds) == []
    assert lines(pair, lambda character: trackers.set_wounds(character, 1)) == [
        ("Mara", "Wounds 0 to 1", 0),
        ("Goon", "Wounds 0 to 1", 0),
    ]
    assert lines(pair, lambda character: passed(character, 24)) == [
        ("", "1 day, to Day 2, hour 0", 24),
        ("Mara", "1 day", 0),
    ]
    assert lines(table_of(*[GOON] * 30), lambda character: trackers.set_wounds(character, 1)) == [("", "30 members", 0)]
