"""A list is read as it says. Where it leaves more than one reading, the preview asks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.setting.setting import LIST_CATEGORIES
from davegui.storage.errors import InvalidContent
from davegui.storage.importing.preview import imported, preview
from davegui.storage.importing.prose import with_outline
from davegui.storage.importing.sources import from_text
from tests.storage.importing.reading import EMPTY, USUAL, lines_of, read, said


@pytest.mark.parametrize("name", ["ability.csv", "first-column.csv"])
def test_the_only_column_that_can_hold_names_does(cases, name):
    assert read(cases / name).boons == (
        Boon("Rope Monkey", "You are happier aloft than on deck.", stat="agility"),
        Boon("Iron Lungs", "You can stay under for minutes.", stat="vigor"),
    )


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Name,Description\nOx,You pull.", "What kind of entry is “Ox”?"),
        ("Ox: You pull.\nEel: You slip.", "What kind of entry is “Ox” or “Eel”?"),
        ("Name,Drawback\nOx,Slow", "What kind of entry"),
        ("Name,Range,Duration\nOx,close,3", "What kind of entry"),
        ("Name,Stat,Cost\nOx,Vigor,3", "The list could be of Boons or Gear."),
        ("SPECIES\nName,Price\nOx,3", "The list could be of Species or Gear."),
        ("Armor Perks\nName,Text\nOx,You pull.", "What kind of entry"),
        ("Secrets of the Deep\nName,Text\nOx,You pull.", "What kind of entry"),
        ("Family,Trick,Stat,Description\nBeast,Ox,Vigor,You pull.", "Which column holds the names?"),
        ("Race,Talent,Description\nElf,Ox,You pull.", "Which column holds the names?"),
        ("Item,Description,Seller,Price\n1,Rope,Ada,5\n2,Lamp,Bo,6", "Which column holds the names?"),
        ("Shield\t10\nLamp\t4", "Is the first row, “Shield, 10”, a row of headings?"),
        ("Rope,5\nLamp,4", "a row of headings?"),
        ("Item,Price\nRope,5\nLight Armor,\nCoat,9", "Are these the entries?"),
        ("BOONS\nCombat\nCleave\nParry\n\nSocial\nCharm", "Are these the entries?"),
        ("Item,Price\nRope,5 sp\nLamp,2", "The prices are in different coins: “5 sp” and “2”."),
    ],
)
def test_what_a_list_does_not_say_is_asked_and_nothing_is_guessed(text, question):
    (line,) = lines_of(text)
    assert (line.outcome, question in line.says) == ("question", True)


def test_a_cost_in_copper_is_not_spark():
    text = "Name,Cost,Notes\nCandle,8 copper,It smokes."
    assert read(text, answers=["Gear"]).gear == (Gear("Candle", "It smokes.", price=8),)
    assert said(text, "assumed", answers=["Gear"]) == ["Prices such as “8 copper” are taken to be that many Units."]
    assert read(text, answers=["Boons"]).boons == (Boon("Candle", "It smokes."),)


def test_the_list_that_has_most_of_the_names_is_the_kind():
    text = "Glow: It shines.\nLeech: It drinks.\nHoming: It returns."
    assert {line.category for line in lines_of(text, USUAL)} == {"qualities"}
    assert lines_of(f"{text}\nEver Dry: It is dry.", USUAL)[0].outcome == "question"


def test_the_name_of_a_file_says_the_kind_unless_the_columns_say_another(tmp_path):
    file = tmp_path / "edges (final).csv"
    file.write_text("Name,Text\nLost,No map.")
    assert read(file).edges[0].name == "Lost"
    file.write_text("Name,Price\nLost,5")
    assert "could be of Edges or Gear" in said(file, "question")[0]


def test_each_coin_is_asked_about(cases):
    (question,) = said(cases / "coins.csv", "question")
    assert question == "coins.csv: The prices are in different coins: “5 sp” and “2 gp”. What is 1 sp worth in Units?"
    assert [item.price for item in read(cases / "coins.csv", answers=[10, 100]).gear] == [50, 200]


def test_a_price_can_have_several_coins_and_a_coin_several_spellings():
    text = "Item;Price\nA;2 gp\nB;1 gold piece\nC;1 gp, 5 sp\nD;0.5 GP\nE;3 silver\nF;7 Units\nG;4"
    assert [item.price for item in read(text, answers=[100, 10]).gear] == [200, 100, 150, 50, 30, 7, 4]


PIECES = st.sampled_from(
    [
        *("Name", "Item", "Price", "Stat", "Type", "Description", "BOONS", "Weapons", "Vigor", "Boon", "Total", "IV"),
        *("Ox", "Big Eel", "You pull.", "Notes", "Drawback", "no", "5", "2 gp", "0.5 sp", "(3)", "#REF!", "é", "²"),
        *("\n", "\n", "\n", "\n\n", ",", ",", "\t", "|", "  "),
        *(": ", " - ", "- ", "1. ", "# ", "**", "|-|-|\n", '"', "\0"),
    ]
)


@settings(max_examples=500)
@given(text=st.lists(PIECES, max_size=30).map("".join), data=st.data())
def test_any_text_is_refused_or_imported_after_a_few_answers(text, data):
    try:
        found = from_text(text)
    except InvalidContent:
        return
    for _ in range(4 * len(found.listings) + 10):
        lines = preview(EMPTY, found)
        if not (question := lines[0].question if lines else None):
            break
        if question.coin:
            found = found._replace(coins={**found.coins, question.coin: 2})
        elif outline := question.outline:
            numbers = [line.number for line in outline.lines if line.text]
            roles = data.draw(st.dictionaries(st.sampled_from(numbers), st.sampled_from(["entry", "text", "out"])))
            corrected = outline._replace(corrections=roles, is_accepted=True).corrected(numbers[-1:], "entry")
            found = with_outline(found, lines[0].at[0], corrected)
        else:
            found = found.with_listing(lines[0].at[0], data.draw(st.sampled_from(question.choices)).listing)
    assert question is None
    setting = imported(EMPTY, lines)
    assert sum(len(getattr(setting, kind)) for kind in LIST_CATEGORIES) == sum(line.changes for line in lines)


def test_a_list_with_nothing_under_its_headings_says_so():
    assert said("Ware\tPreis", "fault", answers=["Yes"]) == ["There is nothing under the headings."]
