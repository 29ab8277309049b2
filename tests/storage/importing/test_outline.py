"""Which lines are entries. What is in doubt is asked about, and the Director's corrections are carried out."""

import pytest

from davegui.rules.basics.entries import Edge, Gear
from tests.storage.importing.reading import lines_of, read, said


def doubts(text):
    question = lines_of(text)[0].question
    return list(question.outline.open_doubts) if question and question.outline else []


@pytest.mark.parametrize(
    "text",
    [
        "SPECIES\nElk: Tall.\nEel: Long.",
        "SPECIES\n1. Elk\nTall.\n2. Eel\nLong.",
        "SPECIES\n- Elk\n- Eel",
        "# Species\n## Elk\nTall.\n## Eel\nLong.",
        "SPECIES\nElk\nTall.\nDrawback: Antlers.\n\nEel\nLong.\nDrawback: Slime.",
        "SPECIES\nElk: Tall, and often to be seen among the birches\nof the north.\nEel: Long.\n  And wet.",
    ],
)
def test_names_of_one_marked_shape_need_no_question(text):
    assert [each.name for each in read(text).species] == ["Elk", "Eel"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Elk\nTall.\n\nDiet\nMoss.\n\nEel\nLong.", [1, 4, 7]),
        ("**Elk**\nTall.\n\n**Diet**\nMoss.\n\n**Eel**\nLong.", [1, 4, 7]),
        ("Elk\nTall.\nDrawback: Shy.\n\nDiet\nMoss.\n\nEel\nLong.\nDrawback: Wet.", [5]),
        ("## Elk\nTall.\n### Diet\nMoss.\n## Eel\nLong.", [3]),
        ("## Elk\nTall.\nDiet: Moss.\n## Eel\nLong.", [3]),
        ("**Elk**: Tall.\nDiet: Moss.\n**Eel**: Long.", [2]),
        ("Elk - Tall.\nDiet: Moss.\nEel - Long.", [2]),
        ("Elk: Tall.\nDiet: Moss.\n\nEel: Long.\n\nOx: Wide.", [2]),
        ("Elk: Tall.\nEel: Long.\nAsk me before you choose one.", [3]),
        ("Elk: Tall.\nEel: Long.\nNote: Ask me first.", [3]),
        ("elk - tall\neel - long\nask me before you choose one of them for the game", [3]),
        ("## Elk\nTall.\n## Eel\nLong.\nAsk me before you choose one.", [5]),
        ("## Elk\nTall.\n## Eel\nLong.\n## Credits\nBy all of us.", [5]),
        ("- Elk: Tall.\n- It can also swim for as long as it likes, in any sea.\n- Eel: Long.", [2]),
        ("Elk\nTall.\nAntlers: Sharp.\nHooves: Hard.", [1]),
        ("- Elk\n- It can also swim for as long as it likes, in any sea.\n- Eel", [2]),
        ("Gear: rope, lantern", [1]),
        ("GEAR\nrope, lantern, torch", [2]),
        ("Elk: Tall. Eel: Long.\nOx: Wide. Drawback: Slow.", [1]),
        ("Item,Price\nRope,5\nAmmunition,\nArrows,1\nDraft,", [3, 5]),
        ("Item,Price\nRope,5\nPrices double in winter, and triple in war.", [3]),
    ],
)
def test_the_lines_in_doubt_are_named(text, lines):
    assert doubts(text) == lines


TEXT = """SPECIES
Elk
Tall.

Diet
Moss.

Eel
Long.
Mud Otter You swim well.
They like eels.

Thanks
That is all."""


def test_a_name_can_join_the_entry_above_or_be_left_out_and_a_line_can_start_an_entry():
    answers = [{5: "text", 10: "entry", 13: "out"}]
    assert [(each.name, each.text) for each in read(TEXT, answers=answers).species] == [
        ("Elk", "Tall.\n\nDiet\nMoss."),
        ("Eel", "Long."),
        ("Mud Otter", "You swim well.\nThey like eels."),
    ]
    assert said(TEXT, "note", answers=answers) == ["Line 13: “Thanks That is all.” is not an entry, and is left out."]


def test_an_entrys_text_can_go_on_after_a_line_that_is_left_out():
    text = "SPECIES\nElk\nTall.\nBuy our other books!\nAnd shy."
    assert read(text, answers=[{4: "out", 5: "text"}]).species[0].text == "Tall.\nAnd shy."


def test_the_question_stays_while_no_line_is_an_entry():
    assert said("SPECIES\nElk\nTall.", "question", answers=[{2: "out"}]) == ["Are these the entries?"]


def test_each_row_of_a_table_that_has_only_a_name_gets_its_own_answer():
    text = "Item,Price\nLight Armor,\nCoat,9\nwith brass buttons,\nRelic,\nDraft,"
    assert read(text, answers=[{2: "out", 4: "text", 5: "entry", 6: "out"}]).gear == (
        Gear("Coat", "with brass buttons", kind="armor", price=9),
        Gear("Relic", kind="armor", for_sale=False),
    )


@pytest.mark.parametrize("name", ["3x Torch", "3 × Torch", "Torch x3", "Torch (x3)"])
@pytest.mark.parametrize("text", ["GEAR\n- {}: 2 gp", "Name,Price\n{},2"])
def test_a_count_is_not_part_of_an_items_name(text, name):
    assert read(text.format(name)).gear == (Gear("Torch", "Quantity: 3", price=2),)


@pytest.mark.parametrize("name", ["4x4 Truck", "Box 3", "2 x 4 plank"])
def test_other_numbers_stay_in_a_name(name):
    assert read(f"Name,Price\n{name},2").gear[0].name == name


@pytest.mark.parametrize("text", ["EDGES\nRich: {}", "Edge,Description\nRich,{}", "Edge,Text,Drawback\nRich,{},"])
def test_a_label_is_read_in_a_table_as_in_prose(text):
    assert read(text.format("You pay. Drawback: Cousins.")).edges == (Edge("Rich", "You pay.", drawback="Cousins."),)


def test_a_label_never_overrides_a_cell():
    (edge,) = read("Edge,Text,Drawback\nRich,You pay. Drawback: Cousins.,Taxes.").edges
    assert (edge.text, edge.drawback) == ("You pay. Drawback: Cousins.", "Taxes.")


def test_a_labelled_price_in_a_table_counts_among_the_coins():
    text = "Item,Description\nRope,Long. Price: 5 sp\nLamp,Price: 2 gp"
    assert [item.price for item in read(text, answers=[10, 100]).gear] == [50, 200]


def test_a_word_that_is_broken_at_the_end_of_a_line_keeps_its_hyphen():
    assert read("BOONS\nOx: You can pull a cart for five min-\nutes.").boons[0].text.endswith("min-\nutes.")


def test_a_heading_with_an_introduction_says_the_kind_of_the_entries_under_it():
    text = "BOONS\nOx: You pull.\nVix: You hide.\n\nEdges for Sailors\nThese suit a crew.\n\nSalt: You float."
    setting = read(text, answers=[{}])
    assert ([each.name for each in setting.boons], setting.edges) == (["Ox", "Vix"], (Edge("Salt", "You float."),))
