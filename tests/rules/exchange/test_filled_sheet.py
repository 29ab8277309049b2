"""What a filled-in sheet changes in a file that may have moved on since the sheet was printed."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Quality
from davegui.rules.building import advancement, equipment
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from davegui.rules.character.traits import traits
from davegui.rules.exchange.filled_sheet import FLATTENED, FilledSheet, filled_character, review_sheet
from davegui.rules.play import trackers
from davegui.rules.play.fillable_sheet import sheet_numbers
from davegui.rules.play.privacy import for_paper
from tests.builders import DAY, RULES, rules, star, sword
from tests.rules.exchange.campaign import Campaign, doubted, posted, texts

MARA = star(id="mara", xp=10)


def sheet(printed=MARA, **fields):
    return FilledSheet("one", for_paper(printed), fields, str(fields))


def taken(file, **fields):
    return posted(review_sheet(file, sheet(**fields)).result({}))


@pytest.mark.parametrize(
    ("text", "money"),
    [("25", 25), (" 1,200 ", 1200), ("1 200", 1200), ("1.200", 1200), ("007", 7), ("−40", 960), ("+50", 1050)],
)
def test_a_number_may_be_written_as_people_write_it(text, money):
    assert figures.money(taken(MARA, money=text)) == money


@pytest.mark.parametrize("text", ["lots", "12.5", "1,20", "3 or 4", "9" * 5000, "²"])
def test_what_is_no_whole_number_is_named_and_changes_nothing(text):
    character, notice = filled_character(sheet(money=text))
    assert character == for_paper(MARA)
    assert notice.startswith(f"The Money field holds “{text[:40]}”")


def test_an_emptied_field_is_not_zero():
    assert filled_character(sheet(energy=" ")) == (
        for_paper(MARA),
        "The Energy field is empty, so it is left as it was.",
    )


def test_a_number_out_of_range_goes_to_the_limit_and_says_so():
    character, notice = filled_character(sheet(star(play=PlayState(energy_lost=9)), energy="99"))
    assert figures.energy(character) == 60
    assert notice == "The Energy field comes to 99, which is out of range, so it is 60."


def test_a_flattened_sheet_says_what_happened():
    assert filled_character(sheet()) == (for_paper(MARA), FLATTENED)


def test_money_and_xp_add_to_what_the_file_has_gained_since():
    after = taken(advancement.award(equipment.earn(MARA, 500), 5, "", DAY), money="950", xp_earned="13")
    assert (figures.money(after), traits(after).xp_earned) == (1450, 18)


def test_what_the_player_has_also_written_in_the_file_starts_unticked():
    assert doubted(review_sheet(equipment.earn(MARA, -50), sheet(money="950"))) == ["-50 Units"]


def test_a_second_evening_counts_from_the_first():
    first = taken(MARA, energy="45", money="-50")
    second = taken(first, energy="60", money="-50")
    assert [(figures.energy(each), figures.money(each)) for each in (first, second)] == [(45, 950), (60, 950)]


def test_only_what_was_altered_reaches_the_file():
    own = replace(MARA, notes="Old\nPrivate\n", concept="Pilot")
    review = review_sheet(own, sheet(energy="60", wound_1="", wound_2="Yes", note_1="New", gear_1="Rope"))
    assert texts(review) == ["Wounds 0 to 1", "Added the note “New”", "Added the note “Gear: Rope”"]
    assert (review.result({}).notes, review.result({}).concept) == ("Old\nPrivate\nNew\nGear: Rope", "Pilot")


def test_a_tracker_that_the_file_has_changed_too_starts_unticked():
    assert doubted(review_sheet(trackers.set_energy(MARA, 20), sheet(energy="45"))) == ["Energy 60 to 45"]


def test_bringing_a_sheet_in_twice_is_the_same_as_once():
    fields = {"xp_earned": "16", "rations": "3", "gear_1": "Rope"}
    once = taken(MARA, **fields)
    assert (taken(once, **fields), traits(once).xp_earned, equipment.rations(once)) == (once, 16, 3)


def test_a_sheet_that_goes_to_the_table_and_into_the_file_counts_once():
    game = Campaign(MARA)
    game.to_table(file=sheet(money="950"))
    game.file = taken(game.file, money="950")
    assert list(map(figures.money, game.settle())) == [950, 950]


def test_fields_that_the_character_has_no_place_for_are_ignored():
    extra = star(rank="extra", rules=RULES)
    assert set(sheet_numbers(extra)) == {"wound", "money", "xp_earned"}
    assert filled_character(sheet(extra, energy="lots", contamination="4", other="x", note_x="y")) == (extra, "")


def test_qualities_are_left_out_while_their_rule_is_off():
    character = star(gear=(sword(Quality("Glow")),))
    assert for_paper(character) == character
    assert for_paper(replace(character, rules=rules(trademark_items=False))).build.gear == (sword(item_id="0"),)


@pytest.mark.parametrize("file_comes_first", [False, True])
def test_a_sheet_that_goes_only_to_the_table_reaches_the_players_file(file_comes_first):
    game = Campaign(MARA)
    for money in ("935", "925"):
        game.to_table(file=sheet(money=money))
    if file_comes_first:
        assert texts(game.to_table()) == []
    assert texts(game.to_player()) == ["-65 Units", "-10 Units"]
    game.file = taken(game.file, money="925")
    assert list(map(figures.money, game.settle())) == [925, 925]


def test_a_file_with_a_later_state_of_the_sheet_than_the_tables_is_not_set_back():
    game = Campaign(MARA)
    game.to_table(file=sheet(money="935"))
    game.file = taken(game.file, money="925")
    assert list(map(figures.money, game.settle())) == [925, 925]


def test_an_older_state_of_a_sheet_starts_unticked_and_does_not_spoil_the_next():
    file = taken(taken(MARA, money="935"), money="925")
    assert doubted(review_sheet(file, sheet(money="935"))) == ["+10 Units"]
    assert figures.money(taken(taken(file, money="935"), money="900")) == 900


def test_loot_from_the_table_that_is_also_written_on_the_sheet_counts_once():
    game = Campaign(MARA)
    game.director(lambda character: equipment.earn(character, 25))
    game.settle()
    game.file = taken(game.file, money="990")
    assert doubted(review_sheet(game.file, sheet(money="1015"))) == ["+25 Units"]


def test_the_director_can_overrule_a_line_of_a_sheet():
    game = Campaign(MARA)
    game.to_table("+500", file=sheet(money="+500"))
    assert list(map(figures.money, game.settle())) == [1000, 1000]
