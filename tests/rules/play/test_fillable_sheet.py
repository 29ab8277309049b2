import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Quality
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.play.fillable_sheet import altered, apply_changes, as_printed, counts, differences
from tests.builders import RULES, rules, star, sword


@pytest.mark.parametrize(
    ("text", "money"), [("25", 25), (" 1,200 ", 1200), ("1 200", 1200), ("1.200", 1200), ("−40", -40), ("007", 7)]
)
def test_a_number_may_be_written_as_people_write_it(text, money):
    assert altered(star(), {"money": text}) == ({"money": money}, [], [])


@pytest.mark.parametrize("text", ["lots", "12.5", "1,20", "+5", "3 or 4", "9" * 5000, "²"])
def test_what_is_no_whole_number_is_named_and_changes_nothing(text):
    numbers, _, (complaint,) = altered(star(), {"money": text})
    assert numbers == {}
    assert complaint.startswith(f"The Money field holds “{text[:40]}”")


def test_an_emptied_field_is_not_zero():
    assert altered(star(), {"energy": " "}) == ({}, [], ["The Energy field is empty, so it is left as it was."])


def test_a_number_out_of_range_goes_to_the_limit_and_says_so():
    complaint = "The Energy field holds 99, which is out of range, so it is 60."
    assert altered(star(play=PlayState(energy_lost=9)), {"energy": "99"}) == ({"energy": 60}, [], [complaint])


def test_only_what_was_altered_reaches_a_file_that_has_moved_on():
    printed = star(notes="Old")
    changes = altered(printed, {"energy": "60", "money": "700", "wound_1": "", "wound_2": "Yes", "note_1": "New"})
    own = with_build(replace(printed, notes="Old\nPrivate\n", play=PlayState(energy_lost=25)), money_change=-100)
    assert differences(own, changes) == ["Wounds: 0 to 1", "Money: 900 to 700", "Add to Notes: New"]
    after = apply_changes(own, changes)
    assert (figures.energy(after), figures.money(after), after.play.wounds) == (35, 700, 1)
    assert after.notes == "Old\nPrivate\nNew"


def test_bringing_a_sheet_in_twice_is_the_same_as_once():
    changes = altered(star(), {"xp_earned": "6", "rations": "3", "gear_1": "Rope"})
    once = apply_changes(star(), changes)
    assert (apply_changes(once, changes), differences(once, changes)) == (once, [])
    assert [award.xp for award in once.build.awards] == [6]


def test_fields_that_the_character_has_no_place_for_are_ignored():
    extra = star(rank="extra", rules=RULES)
    assert set(counts(extra)) == {"wound", "money", "xp_earned"}
    assert altered(extra, {"energy": "lots", "contamination": "4", "other": "x", "note_x": "y"}) == ({}, [], [])


def test_qualities_are_left_out_while_their_rule_is_off():
    character = star(gear=(sword(Quality("Glow")),))
    assert as_printed(character) == character
    assert as_printed(replace(character, rules=rules(trademark_items=False))).build.gear == (sword(item_id="0"),)
