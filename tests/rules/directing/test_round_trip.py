"""A player's file and a Table's copy, changed apart and merged again."""

from collections import Counter
from functools import partial
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import get_at, put_at
from davegui.rules.building import advancement, companions, equipment
from davegui.rules.building.random_characters import random_character
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Wish, with_build
from davegui.rules.character.character import Character, PlayState
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.character.traits import traits
from davegui.rules.directing import fight, fight_companions, round_trip, things
from davegui.rules.directing.round_trip import Arrival
from davegui.rules.directing.table import edit_members
from davegui.rules.play import clock, trackers
from davegui.rules.setting.setting import find_entry
from davegui.storage.formats import decode, encode, load
from davegui.storage.json_to_values import file_keys
from tests.builders import DAY, DEFAULT, boon, lived, passed, seeds, shipped, star, sword, table_of

WASTELAND = shipped("wasteland")
HORSE = find_entry(DEFAULT, "creatures", "Horse")
MARA = star(id="mara", notes="Born at sea.", gear=(Gear("Rope", quantity=2),))


def arrived(table, file, answers=None):
    file = decode(encode(file))
    return round_trip.receive(table, Arrival(file, round_trip.seat_of(table, file)), answers or {})


def compared(table, file):
    return round_trip.compare_arrival(table, Arrival(file, 1)).differences


def questions(table, file):
    return [each.label for each in compared(table, file) if each.is_question]


def sent(table, with_notes=False):
    table, [copy] = round_trip.send_back(table, [1], with_notes)
    return table, decode(encode(copy))


def at_table(edit, file=MARA):
    return edit_members(arrived(table_of(rules=file.rules), file), [1], edit)


def earn(amount):
    return lambda character: equipment.earn(character, amount)


def test_every_key_of_a_character_is_either_merged_or_kept_apart():
    whole = {"play": PlayState, "stats": type(MARA.build.stats)}
    keys = [name for name in file_keys(Character) if name not in whole]
    keys += [f"{name}.{part}" for name, kind in whole.items() for part in kind.__struct_fields__]
    assert sorted(keys) == sorted((*things.SHARED, *things.UNSHARED))


def facts(character):
    """What is true of a character, written down without the merge's help."""
    found = Counter({"money": character.build.money_change})
    for item in character.build.gear:
        found["carries", item.name, item.qualities] += item.quantity
    for field in ("boons", "edges", "secrets", "languages", "awards", "purchases"):
        found.update((field, each) for each in getattr(character.build, field))
    found.update(("condition", each.name) for each in character.play.conditions)
    found.update(("note", line) for line in character.notes.splitlines())
    paths = (
        "build.species",
        "build.stats.vigor",
        "build.stats.agility",
        "build.stats.smarts",
        "build.stats.presence",
        "play.wounds",
    )
    paths += ("play.energy_lost", "play.spark_spent", "play.exhaustion", "play.contamination", "play.hours_exposed")
    return found, {path: get_at(character, tuple(path.split("."))) for path in paths}


def apart(seed):
    """A character, and a Table and a file that have each gone their own way with it."""
    rng = Random(seed)
    start = replace(random_character(WASTELAND, "star", rng), id="hero", notes="One\nTwo")
    start = advancement.award(start, 40, "So far", "2020-01-01")

    def edit(character, note):
        return replace(
            lived(character, WASTELAND, rng, rng.randrange(9)),
            notes=rng.choice([character.notes, f"{character.notes}\n{note}", note]),
        )

    return start, at_table(lambda character: edit(character, "The Table's"), start), edit(start, "The player's"), rng


@given(seeds)
def test_a_merge_loses_the_change_of_neither_side(seed):
    start, table, file, _ = apart(seed)
    asked = [each for each in compared(table, file) if each.is_question]
    both = {each.name: "both" for each in asked}
    merged = [arrived(table, file, {each.name: side for each in asked}).cast[0] for side in ("table", "player")]
    summed = arrived(table, file, both).cast[0]
    (was, had), (ours, we_have), (theirs, they_have) = map(facts, (start, table.cast[0], file))
    for side, character in enumerate(merged):
        counts, values = facts(character)
        for name in {*was, *ours, *theirs}:
            # A piece of gear that one side forged and the other spent is one thing, and so is asked about.
            shared = name[0] == "carries" and name[1] in {each.label for each in asked}
            paired = name[0] == "awards" and any(each.label == "Same game session" for each in asked)
            if was[name] in (ours[name], theirs[name]) and not (shared or paired):
                assert counts[name] == ours[name] + theirs[name] - was[name], name
        for path, old in had.items():
            changed = [new for new in (we_have[path], they_have[path]) if new != old] or [old]
            if path != "play.hours_exposed":
                assert values[path] == changed[side % len(changed)], path
    assert (
        summed.build.money_change
        == table.cast[0].build.money_change + file.build.money_change - start.build.money_change
    )
    assert (
        traits(summed).xp_earned == traits(table.cast[0]).xp_earned + traits(file).xp_earned - traits(start).xp_earned
    )


@given(seeds)
def test_merging_twice_changes_nothing_and_both_sides_end_alike(seed):
    _, table, file, rng = apart(seed)
    table = arrived(table, file, {each.name: rng.choice(list(each.options)) for each in compared(table, file)})
    assert (arrived(table, file), questions(table, file)) == (table, [])
    table, copy = sent(table, with_notes=True)
    assert not [each for each in round_trip.compare_return(file, copy).differences if each.player]
    file = round_trip.take_back(file, copy, {})
    assert round_trip.take_back(file, copy, {}) == file
    assert (facts(file), compared(table, file), arrived(table, file)) == (facts(table.cast[0]), [], table)


@given(seeds)
@example(11)  # both change it, and their files cross
def test_money_counts_once_however_files_cross_repeat_or_go_astray(seed):
    rng = Random(seed)
    table, file, total = at_table(earn(0)), MARA, 0
    to_table, to_player = [], []

    def both(found):
        return {each.name: "both" for each in found.differences}

    def deliver_file(table, version):
        return arrived(table, version, both(round_trip.compare_arrival(table, Arrival(version, 1))))

    def deliver_copy(file, copy):
        return round_trip.take_back(file, copy, both(round_trip.compare_return(file, copy)))

    for step in range(14):
        move = rng.randrange(6)
        if move < 2:
            total += 2**step
            table, file = (edit_members(table, [1], earn(2**step)), file) if move else (table, earn(2**step)(file))
        elif move == 2:
            to_table.append(file)
        elif move == 3:
            table, copy = sent(table)
            to_player.append(copy)
        elif move == 4 and to_table:
            table = deliver_file(table, to_table[-1])
        elif to_player:
            file = deliver_copy(file, rng.choice(to_player))
    table, copy = sent(deliver_file(table, file))
    assert (table.cast[0].build.money_change, deliver_copy(file, copy).build.money_change) == (total, total)


def test_the_tables_xp_wounds_and_loot_stay_and_so_do_the_players_story_boon_and_gun():
    def evening(character):
        return equipment.add_without_paying(
            trackers.set_wounds(advancement.award_session(character, DAY), 1), Gear("Idol")
        )

    table = at_table(evening)
    file = with_build(
        replace(equipment.buy(MARA, sword(name="Gun", price=50)), notes="Born at sea.\n\nOwes a ship."),
        boons=(boon("Scrapper"),),
    )
    assert questions(table, file) == []
    said = [(each.label, each.table, each.player) for each in compared(table, file)]
    assert {("Wounds", "0 to 1", ""), ("Money", "", "1,000 to 950"), ("Boon Scrapper", "", "added")} < set(said)
    [character] = arrived(table, file).cast
    assert (traits(character).xp_earned, character.play.wounds, character.notes, character.build.boons) == (
        3,
        1,
        file.notes,
        file.build.boons,
    )
    assert ([item.name for item in character.build.gear], figures.money(character)) == (["Rope", "Idol", "Gun"], 950)


def _the_number_of_a_thing_and_its_details_are_two_changes():
    table = at_table(lambda character: put_at(character, ("build", "gear", 0, "quantity"), 5))
    file = put_at(MARA, ("build", "gear", 0, "text"), "Silk")
    assert (questions(table, file), arrived(table, file).cast[0].build.gear) == (
        [],
        (Gear("Rope", "Silk", quantity=5),),
    )


def test_where_both_changed_a_quantity_both_count_unless_they_changed_it_alike():
    table = at_table(earn(200))
    assert questions(table, earn(-50)(MARA)) == questions(table, earn(200)(MARA)) == ["Money"]
    assert [arrived(table, earn(change)(MARA)).cast[0].build.money_change for change in (-50, 200)] == [150, 200]


@pytest.mark.parametrize(
    ("theirs", "asks", "earned"),
    [
        (Award(3, "Game session 1", DAY, 1), True, 3),
        (Award(5, "The heist", "2029-12-30"), True, 3),
        (Award(5), True, 3),
        (Award(3, "", "2030-03-01"), True, 6),
        (Award(5, "", "2030-03-01"), False, 8),
        (Award(-1, "A slip", DAY), False, 2),
    ],
)
def test_awards_of_both_sides_are_asked_about_if_they_may_be_for_one_game_session(theirs, asks, earned):
    table = at_table(lambda character: advancement.award_session(character, DAY))
    file = with_build(MARA, awards=(theirs,))
    assert (bool(questions(table, file)), traits(arrived(table, file).cast[0]).xp_earned) == (asks, earned)


def test_with_no_common_past_every_difference_is_shown_and_nothing_goes_unasked(cases):
    table, file = load(cases / "reimport-table.json"), load(cases / "reimport-newer.json")
    found = compared(table, file)
    assert [(each.label, each.table, each.player, each.is_question) for each in found] == [
        ("Pick-me-up", "× 5", "× 1", True),
        ("Knife", "× 1, Green (3), close, bladed, throwable", "not there", True),
        ("Star blade", "× 1, Red (10), close", "× 1, Green (3), close", True),
    ]
    assert arrived(table, file).cast[0].build.gear == table.cast[0].build.gear
    assert arrived(table, file, {each.name: "player" for each in found}).cast[0].build.gear == file.build.gear


def test_an_older_file_takes_nothing_back_unasked():
    newer = earn(70)(MARA)
    table = arrived(at_table(earn(0)), newer)
    assert (questions(table, MARA), arrived(table, MARA)) == (["Money"], table)


def test_a_second_table_takes_back_nothing_that_the_first_gave():
    first, second = at_table(earn(5)), at_table(lambda character: trackers.set_wounds(character, 1))
    file = round_trip.take_back(MARA, sent(first)[1], {})
    file = round_trip.take_back(file, sent(second)[1], {})
    assert (file.build.money_change, file.play.wounds) == (5, 1)


def test_many_copies_that_are_never_opened_leave_the_past_short_and_still_known():
    table = at_table(earn(0))
    for _ in range(30):
        table, copy = sent(edit_members(table, [1], earn(1)))
    file = replace(MARA, concept="Pilot")
    assert (len(copy.past), questions(table, file), round_trip.take_back(file, copy, {}).build.money_change) == (
        9,
        [],
        30,
    )


def test_a_namesakes_number_stays_at_the_table():
    table = arrived(table_of(star(id="other")), MARA)
    table, [copy] = round_trip.send_back(arrived(table, MARA), [2], False)
    assert ([character.name for character in table.cast], round_trip.take_back(MARA, copy, {}).name) == (
        ["Mara", "Mara 2"],
        "Mara",
    )


def test_what_is_private_stays_with_its_owner():
    journal = Journal((Chapter(1, lines=(JournalLine(text="I distrust Bo"),)),))
    file = with_build(replace(MARA, journal=journal), wishes=(Wish(legend="Kingslayer"),))
    table = at_table(lambda character: replace(earn(5)(character), notes=f"Secretly a spy.\n{character.notes}"), file)
    assert not any(word in encode(table) for word in (b"distrust", b"Kingslayer"))
    assert round_trip.directors_notes(table.cast[0]) == ["Secretly a spy."]
    table, copy = sent(table)
    assert (b"spy" in encode(copy), b"spy" in encode(sent(table, with_notes=True)[1])) == (False, True)
    back = round_trip.take_back(file, copy, {})
    assert (back.journal, back.build.wishes, back.notes, back.build.money_change) == (
        journal,
        file.build.wishes,
        file.notes,
        5,
    )
    assert arrived(table, back).cast[0].notes == "Secretly a spy.\nBorn at sea."


def test_a_companion_keeps_the_tables_wounds_and_the_players_name():
    start = companions.add_animal(MARA, DEFAULT, "mule", HORSE)
    table = at_table(
        lambda character: put_at(passed(character, 2, "settlement"), ("companions", 0, "play", "wounds"), 1), start
    )
    file = put_at(start, ("companions", 0, "name"), "Biscuit")
    [mule] = arrived(table, file).cast[0].companions
    assert (questions(table, file), mule.name, mule.play.wounds) == ([], "Biscuit", 1)


@pytest.mark.parametrize("kept", [earn(100), earn(0)], ids=["only the sending is forgotten", "the loot too"])
def test_a_table_that_has_forgotten_a_copy_counts_nothing_twice(kept):
    _, copy = sent(at_table(lambda character: advancement.award_session(earn(100)(character), DAY)))
    file = round_trip.take_back(earn(-20)(MARA), copy, {})
    forgetful = at_table(lambda character: advancement.award_session(kept(character), DAY))
    [character] = arrived(forgetful, file).cast
    assert (questions(forgetful, file), character.build.money_change, traits(character).xp_earned) == ([], 80, 3)


def test_a_hit_is_told_as_the_energy_that_is_left():
    [hit] = compared(at_table(lambda character: replace(character, play=PlayState(energy_lost=26))), MARA)
    assert (hit.label, hit.table) == ("Energy", "60 to 34")


def test_a_companion_plays_by_the_numbers_of_wherever_it_is():
    owner = companions.add_animal(MARA, DEFAULT, "mount", HORSE)
    table = arrived(table_of(rules=WASTELAND.rules), owner)
    assert (table.cast[0].companions[0].rules, compared(table, owner)) == (WASTELAND.rules, [])
    table, copy = sent(edit_members(table, [1], lambda character: put_at(character, ("companions", 0, "name"), "Gull")))
    assert round_trip.take_back(owner, copy, {}).companions == (replace(owner.companions[0], name="Gull"),)


def in_a_fight():
    """Mara's Co-Star is in seat 2, with 2 Wounds of which her file knows nothing."""
    file = companions.put(companions.add_co_star(MARA, DEFAULT, "bram"), "bram", star(name="Bram", rank="co-star"))
    table = arrived(table_of(), file)
    table = fight_companions.add_to_fight(table, fight_companions.outside_fight(table, table.cast))
    return file, edit_members(table, [2], lambda character: trackers.set_wounds(character, 2))


def to_bram(edit):
    return lambda character: companions.put(character, "bram", edit(companions.find(character, "bram")))


def test_a_copy_that_is_returned_in_mid_fight_has_the_companions_wounds():
    file, table = in_a_fight()
    assert round_trip.take_back(file, sent(table)[1], {}).companions[0].play.wounds == 2


def test_a_file_that_is_merged_in_mid_fight_keeps_its_changes_to_a_companion():
    file, table = in_a_fight()
    file = to_bram(earn(-30))(file)
    told = [(each.label, each.table, each.player) for each in compared(table, file)]
    assert told == [("The companion Bram", "", "money 1,000 to 970"), ("How Bram is doing", "0 Wounds to 2 Wounds", "")]
    table = arrived(table, file)
    back = round_trip.take_back(file, sent(fight.end(table))[1], {})
    assert [
        (character.play.wounds, character.build.money_change) for character in (table.seated[2], *back.companions)
    ] == [(2, -30)] * 2


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["money", "name", "time"])), max_size=6))
def test_a_companion_in_a_fight_keeps_every_edit_made_in_its_seat_or_through_its_owner(edits):
    _, table = in_a_fight()
    money, name = 0, "Bram"
    for number, (in_seat, what) in enumerate(edits):
        money += what == "money"
        name = f"Bram the {number}th" if what == "name" else name
        if what == "time":
            table = edit_members(table, [1 + in_seat], lambda character: clock.pass_time_offstage(character, 1))
        else:
            edit = earn(1) if what == "money" else partial(replace, name=name)
            table = edit_members(table, [1 + in_seat], edit if in_seat else to_bram(edit))
    for character in (table.seated[2], *fight.end(table).cast[0].companions):
        assert (character.name, character.build.money_change, character.play.wounds) == (name, money, 2)
