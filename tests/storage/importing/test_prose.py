"""Text copied from a book."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Knack, Needs, Power
from davegui.rules.basics.entries import Boon, Edge, Quality
from davegui.rules.setting.setting import find_entry
from davegui.storage.importing.preview import summary
from davegui.storage.importing.proposals import proposed
from tests.builders import boon
from tests.storage.importing.reading import EMPTY, USUAL, YES, lines_of, read, said


def test_a_page_of_a_book_gives_its_boons_and_their_effects(cases):
    text = (cases / "boons.txt").read_text()
    monkey, legs, singer = read(cases / "boons.txt").boons
    assert monkey == Boon(
        "Rope Monkey",
        text[text.index("You are happier") : text.index("\n\nSea Legs")],
        stat="agility",
        effects=(
            Needs("agility", 3),
            Knack("agility", "trying to climb rigging or ropes"),
            Ability("swing across any gap without rolling", 1),
        ),
    )
    assert (legs.name, legs.stat, legs.effects) == (
        "Sea Legs",
        "agility",
        (Knack("agility", "trying to keep your footing"),),
    )
    assert (singer.name, singer.stat) == ("Shanty Singer", "presence")
    assert singer.text == "Your songs keep a crew hauling. You gain Knack on rolls to raise spirits."


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " \u00a0\n"),
        lambda text: text.replace("\n-", "\n•\t"),
        lambda text: text.replace("an Agility score", "an\nAgility\nscore").replace("to climb", "to\nclimb"),
        lambda text: (
            text.replace("AGILITY BOONS", "## Boons of Agility")
            .replace("Sea Legs", "**Sea Legs**")
            .replace("Rope Monkey", "**Rope Monkey**")
        ),
        lambda text: (
            text.replace("Singer:", "Singer –").replace("Rope Monkey", "Rope Monkey:").replace("Legs", "Legs:")
        ),
    ],
)
def test_however_it_was_copied_it_has_the_same_entries_and_effects(cases, mangle):
    def gist(source):
        answers = [YES] if said(source, "question") else []
        return [(each.name, each.stat, each.effects) for each in read(source, answers=answers).boons]

    assert gist(mangle((cases / "boons.txt").read_text())) == gist(cases / "boons.txt")


def test_an_edge_gets_its_drawback_and_a_label_starts_no_entry():
    text = (
        "EDGES\n\nOld Money!\nBenefit: You are rich.\nNote: Very.\nDrawback: Cousins.\nMany of them.\n\nLost: No map."
    )
    assert read(text, answers=[{9: "entry"}]).edges == (
        Edge("Old Money!", "You are rich.\nNote: Very.", drawback="Cousins.\nMany of them."),
        Edge("Lost", "No map."),
    )


def test_text_under_no_name_is_pointed_out():
    text = "VIGOR BOONS\nThese are for the strong.\n\nOx (Smarts): You pull."
    assert said(text, "note") == ["Line 1: “VIGOR BOONS These are for the strong.” is not an entry, and is left out."]
    assert read(text).boons == (Boon("Ox", "You pull.", stat="smarts"),)


def test_the_books_own_boon_keeps_the_effects_that_the_app_knows():
    scrapper = find_entry(read("Scrapper: You gain Knack on rolls to fight up close.", USUAL), "boons", "Scrapper")
    assert (scrapper.text[:8], scrapper.effects) == ("You gain", boon("Scrapper").effects)


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Requires Smarts 4 and Presence 2.", [Needs("smarts", 4), Needs("presence", 2)]),
        ("You need 3 or more in Vigor.", [Needs("vigor", 3)]),
        ("You have Knack on Presence tests when lying.", [Knack("presence", "lying")]),
        ("You gain Knack on all close combat rolls.", [Knack("vigor", "", "close")]),
        ("You gain Knack on all Smarts rolls.", [Knack("smarts", "", "always")]),
        ("For two points of Spark, you can lift a cart.", [Ability("lift a cart", 2)]),
        ("1 Spark: shrug it off.", [Ability("shrug it off", 1)]),
        ("Spend a Spark to gain Knack on any roll.", [Ability("gain Knack on any roll", 1)]),
        ("You need Vigor 3 or Agility 3.", []),
        ("You do not need Vigor 3.", []),
        ("You never have Knack on rolls to hide.", []),
        ("Your allies gain Knack on rolls to hide.", []),
        ("You cannot spend a Spark to re-roll.", []),
        ("You have a knack for trouble.", []),
        ("You regain 1 Spark at dawn.", []),
    ],
)
def test_only_what_is_plainly_stated_is_proposed(text, effects):
    assert proposed(text, "vigor") == effects


def test_a_title_and_an_introduction_are_never_entries(cases):
    assert read(cases / "chapter.txt", answers=["Qualities"]).qualities == (
        Quality("Homing", "The item turns up in your pack by morning."),
        Quality("Ever Dry", "Rain and river slide off the item."),
    )
    number, title = said(cases / "chapter.txt", "note", answers=["Qualities"])
    assert ("“IV”" in number, "“Gifts of the Road" in title) == (True, True)


@pytest.mark.parametrize("text", ["BOONS\nOx (Vigor): {}", "Name,Stat,Description\nOx,Vigor,{}"])
def test_prose_and_a_description_propose_the_same_effects(text):
    (line,) = lines_of(text.format("You have Knack when climbing."))
    assert line.proposals == (Knack("vigor", "climbing"),)


@pytest.mark.parametrize("category", ["boons", "edges", "qualities", "secrets"])
def test_an_entrys_own_text_proposes_nothing_that_it_has(category):
    entries = [entry for entry in getattr(USUAL, category) if entry.effects]
    text = "\n".join([f"{category}\tText", *(f"{entry.name}\t{entry.text}" for entry in entries)])
    assert {(line.outcome, line.proposals) for line in lines_of(text, USUAL)} == {("same", ())}


def test_new_words_for_an_effect_that_the_replaced_entry_has_propose_nothing():
    bulwark = Quality("Bulwark", "Old words.", "book", (Power("bulwark"),))
    climber = Boon("Climber", "Old words.", "ours", (Knack("vigor", "climbing"),), stat="vigor")
    setting = replace(EMPTY, qualities=(bulwark,), boons=(climber,))
    text = "QUALITIES\nBulwark: Spend a Spark to ignore a blow.\nBOONS\nClimber: You have Knack when climbing."
    lines = lines_of(text, setting)
    assert [(line.proposals, line.entry().effects) for line in lines] == [((), bulwark.effects), ((), climber.effects)]


def test_the_preview_counts_the_entries_that_will_do_nothing_in_play():
    lines = lines_of("VIGOR BOONS\nOx: You have Knack when pulling.\nEel: You slip.\nElk: You need Vigor 3.")
    assert summary(lines) == "3 new. 2 entries are only text, and will do nothing in play."
    assert "3 entries are only text" in summary(lines, declined={(lines[0].at, lines[0].proposals[0])})


def test_valid_utf_8_is_never_read_as_another_encoding(cases, tmp_path):
    text = (cases / "lists" / "bold-bullets.md").read_text("utf-8").replace("Marches", "Marches 符钡结井")
    (tmp_path / "a.md").write_text(text, "utf-8")
    assert read(tmp_path / "a.md") == read(text)


def test_the_rolls_of_a_die_table_are_not_part_of_the_names():
    table = "GEAR\n1 Brass key: Opens one door.\n2-3 Half a map: The wrong half.\n4 Glass eye: It blinks."
    assert [item.name for item in read(table).gear] == ["Brass key", "Half a map", "Glass eye"]
    counted = "GEAR\n10 Foot Pole: Long.\n50 Foot Rope: Longer.\n2 Man Tent: Small."
    assert read(counted).gear[0].name == "10 Foot Pole"


def test_records_with_a_label_before_each_name_are_read_by_that_name():
    records = "Boon: Iron Gut\nStat: Vigor\nEffect: Eat anything.\n\nBoon: Bookworm\nStat: Smarts\nEffect: Read it all."
    boons = read(records, answers=["Boons"]).boons
    assert [(each.name, each.stat, each.text) for each in boons] == [
        ("Iron Gut", "vigor", "Eat anything."),
        ("Bookworm", "smarts", "Read it all."),
    ]


def test_names_that_are_all_the_same_are_asked_about():
    [line] = lines_of("VIGOR BOONS\nTalent: Iron Gut\n\nTalent: Ox Back\n\nTalent: Big Lungs")
    assert line.question.text == "Are these the entries?"
