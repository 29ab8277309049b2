"""Tables, as people and spreadsheets really save them."""

import csv
import io

import openpyxl
import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Change, Knack, Needs, Requires
from davegui.rules.basics.entries import Boon, Edge, Gear, Secret
from davegui.rules.setting import bulk_edits
from davegui.rules.setting.setting import find_entry
from davegui.storage.errors import FileError, InvalidContent
from davegui.storage.importing import sources
from davegui.storage.importing.preview import imported, preview
from tests.builders import boon
from tests.storage.importing.reading import EMPTY, USUAL, lines_of, read, said

LUNGS = "You can stay under for minutes. Spend a Spark to ignore smoke, gas or thin air for a scene."


def test_the_boons_case(cases):
    smoke = Ability("Spend a Spark to ignore smoke, gas or thin air for a scene", 1)
    assert read(cases / "boons.csv").boons == (
        Boon(
            "Rope Monkey",
            "You are happier aloft than on deck.",
            stat="agility",
            effects=(Knack("agility", "climbing rigging or ropes"),),
        ),
        Boon(
            "Iron Lungs", LUNGS, stat="vigor", effects=(Needs("vigor", 3), Knack("vigor", "holding your breath"), smoke)
        ),
        Boon(
            "Élan",
            'Heads turn, and you say "as you were".',
            stat="presence",
            effects=(Knack("presence", "making an entrance"),),
        ),
        Boon("Doctor", "Our table's own wording of the book's Boon.", stat="smarts"),
    )


def test_the_weapons_case(cases):
    weapon = Gear(kind="weapon")
    assert read(cases / "weapons.tsv").gear == (
        replace(
            weapon, name="Boarding axe", text="Also opens doors.", code="yellow", bladed=True, throwable=True, price=120
        ),
        replace(
            weapon,
            name="Flare pistol",
            text="One shot, and everybody sees it.",
            range="ranged",
            damage="heat",
            price=60,
        ),
        replace(
            weapon, name="Storm lance", text="=Needs two hands", code="red", range="ranged", damage="energy", price=1200
        ),
    )


def as_text(rows, delimiter=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows(rows)
    return file.getvalue()


def as_xlsx(rows, change=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            plain = text.replace(",", "")
            cell = book.active.cell(number, column, int(plain) if plain.isdecimal() else text or None)
            cell.data_type = "s" if text.startswith("=") else cell.data_type
    change(book)
    book.save(file)
    return file.getvalue()


WAYS = {
    "semicolons": lambda rows: as_text(rows, ";").encode(),
    "a hint for Excel": lambda rows: ("sep=;\n" + as_text(rows, ";")).encode(),
    "CSV UTF-8": lambda rows: as_text(rows).encode("utf-8-sig"),
    "CSV for Windows": lambda rows: as_text(rows).encode("cp1252"),
    "Unicode text": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "old Mac lines": lambda rows: as_text(rows, lineterminator="\r").encode(),
    "all quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL).encode(),
    "a title and gaps": lambda rows: as_text([["Our list", ""], [], rows[0], ["", ""], *rows[1:], [], [""]]).encode(),
    "columns reversed": lambda rows: as_text([row[::-1] for row in rows]).encode(),
    "shouted headings": lambda rows: as_text(
        [[f" {h.upper().replace(' ', '_')}: " for h in rows[0]], *rows[1:]]
    ).encode(),
    "padded cells": lambda rows: as_text([[f" {cell} " for cell in row] for row in rows]).encode(),
    "empty columns": lambda rows: as_text([["", *row, "", ""] for row in rows]).encode(),
    "headings on each page": lambda rows: as_text([*rows[:3], rows[0], *rows[3:]]).encode(),
    "group names on top": lambda rows: as_text([["Group", "Details"], *rows]).encode(),
    "from a chat": lambda rows: f"```csv\n{as_text(rows)}```\n".encode(),
    "xlsx": as_xlsx,
    "xlsx with a title": lambda rows: as_xlsx([["Our list"], [], *(["", *row] for row in rows)]),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("name", "delimiter"), [("boons.csv", ","), ("weapons.tsv", "\t")])
def test_however_it_is_saved_it_reads_like_the_clean_file(cases, tmp_path, name, delimiter, way):
    rows = list(csv.reader(io.StringIO((cases / name).read_text("utf-8")), delimiter=delimiter))
    (tmp_path / "saved.csv").write_bytes(WAYS[way](rows))
    assert read(tmp_path / "saved.csv") == read(cases / name)
    assert said(tmp_path / "saved.csv", "note") == []


@pytest.mark.parametrize("name", ["boons.xlsx", "boons.ods"])
def test_what_libreoffice_saved(cases, name):
    assert read(cases / name) == read(cases / "boons.csv")


def test_copied_rows_keep_quotation_marks_and_line_breaks():
    pasted = 'Name\tText\r\nA\t"Hi," you say.\r\nB\t"One\nand ""two"""\r\nC\t"Unclosed\r\n'
    assert [each.text for each in read(pasted).boons] == ['"Hi," you say.', 'One\nand "two"', '"Unclosed']


@pytest.mark.parametrize(
    "cell", ["1200", "1,200", "1 200", "1\u202f200", "1'200", "$1,200.00", "1.200,00", "1200 Units", "1.2E+03"]
)
def test_prices(cell):
    assert read(f"Item\tCost (Units)\nRope\t{cell}").gear[0].price == 1200


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Stat\nA,Vigor\n\nB,Luck", "Row 4 (B): under Stat, “Luck” is not Vigor, Agility, Smarts or Presence."),
        ("Name,Stat\n,Vigor", "Row 2: it has no name."),
        ("Name,Stat\nA,Vigor\na,Smarts", "listed already, differently, at row 2"),
        ("Name,Text\nA,One, two", "more cells than there are headings"),
        ("Name,Text\nA,#NAME?", "the spreadsheet has the error #NAME?"),
        ("Name,Needs\nA,Vigor 7", "under Needs, “7” is not between 1 and 5"),
        ("Name,Needs\nA,Vigor 3 or Agility 3", "is a choice"),
        ("Name,Needs\nA,Luck 3", "“Luck” is not Vigor"),
        ("Name,Bonus\nA,+2 luck", "not a change to a number"),
        ("Name;Price\nA;1.200", "may be a fraction or 1200"),
        ("Name;Price\nA;12,5", "not a whole number"),
        ("Name;Price\nA;2k", "not a whole number"),
        ("Name;Price\nA;-5", "not between 0 and"),
        ("Weapon,Bladed\nA,maybe", "neither yes nor no"),
        ("Rope Monkey\tAgility\nSea Legs\tAgility", "No column is headed Name"),
    ],
)
def test_a_row_that_cannot_be_read_has_its_place_and_cause(text, cause):
    (fault,) = said(text, "clash" if "already" in cause else "fault")
    assert cause in fault


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no entry was found"),
        (b"Name,Stat\n", "no entry was found"),
        (b'Name,Text\nA,"never closed\nB,fine\n', "at row 2: a quotation mark"),
        (b"%PDF-1.4", "this is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\x81", "not text"),
        (b"PK\x03\x04 cut short", "not a spreadsheet"),
        (
            as_xlsx([["Name"], ["A"]], lambda book: book.active.cell(1_000_000, 16_000, "x")),
            "cell WQJ1000000 is filled",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, data, cause):
    (tmp_path / "list.csv").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        sources.from_file(tmp_path / "list.csv")


def test_the_limit_on_rows(monkeypatch):
    monkeypatch.setattr(sources, "MAX_ROWS", 2)
    assert len(lines_of("Name\nA\nB")) == 2
    with pytest.raises(InvalidContent, match="the most that davegui imports"):
        lines_of("Name\nA\nB\nC")


def test_no_column_is_dropped_in_silence_and_any_can_be_assigned():
    found = sources.from_text("Name\tText\tSpoiler\t\nA\tOpen.\tHe did it.\tp. 3")
    first, second, entry = preview(EMPTY, found)
    assert ("“Spoiler” is left out" in first.says, "Column 4, which has no heading" in second.says) == (True, True)
    assert entry.entry().text == "Open."
    listing = found.listings[0].assigned(2, "text").assigned(3, "tags")
    assert imported(EMPTY, preview(EMPTY, found._replace(listings=[listing]))).boons == (
        Boon("A", "Open.\nHe did it.", tags=("p. 3",)),
    )


def test_a_workbook_says_which_sheets_it_leaves_out_and_fills_merged_cells(tmp_path):
    def change(book):
        book.active.merge_cells("B2:B3")
        book.create_sheet("Plot").append(["The butler did it."])
        hidden = book.create_sheet("Old")
        hidden.append(["Name", "Stat"])
        hidden.sheet_state = "hidden"

    (tmp_path / "a.xlsx").write_bytes(as_xlsx([["Name", "Stat"], ["A", "Smarts"], ["B", ""]], change))
    assert read(tmp_path / "a.xlsx").boons == (Boon("A", stat="smarts"), Boon("B", stat="smarts"))
    assert sorted(said(tmp_path / "a.xlsx", "note")) == [
        "a.xlsx, sheet Old: it is hidden, and is left out.",
        "a.xlsx, sheet Plot: it has no row of headings, and is left out.",
    ]


@pytest.mark.parametrize(
    ("text", "category", "entry"),
    [
        ("Edge,Benefit,Downside\nA,Good,Bad", "edges", Edge("A", "Good", drawback="Bad")),
        ("Name,Craft,Cost\nA,Wind,3 Energy", "secrets", Secret("A", craft="Wind", cost=3)),
        ("Armour,Armour Rating\nA,2", "gear", Gear("A", kind="armor", armor=2)),
        ("Name,Damage,Type\nA,Red,Ranged", "gear", Gear("A", kind="weapon", code="red", range="ranged")),
        ("SHIELDS,\nName,AR\nA,1", "gear", Gear("A", kind="shield", armor=1)),
        ("Name,Text\nSMARTS BOONS,\nA,B", "boons", Boon("A", "B", stat="smarts")),
        ("| Boon | Type |\n|---|---|\n| A | vigour |", "boons", Boon("A", stat="vigor")),
        ("Name,Stat,Needs\nA,-,n/a", "boons", Boon("A")),
    ],
)
def test_synonyms_and_titles_say_what_a_list_is(text, category, entry):
    assert getattr(read(text), category) == (entry,)


def test_a_total_and_a_remark_are_no_entries():
    text = "Item,Price\nRope,5\nTotal,5\nAll prices are those of the coast in summer."
    assert (read(text).gear, len(said(text, "note"))) == ((Gear("Rope", price=5),), 2)


def test_two_tables_on_one_sheet():
    setting = read("Boon,Stat\nA,Vigor\n\nWEAPONS\nName,Code,Price\nB,Red,5")
    assert (setting.boons, setting.gear) == (
        (Boon("A", stat="vigor"),),
        (Gear("B", kind="weapon", code="red", price=5),),
    )


def test_plain_columns_give_the_common_effects():
    text = (
        "Name|Stat|Requires|Knack|Bonus|Spark|Ability\nA|Agility|3+, Scrapper|melee; Smarts: hiding|Speed -5|2|vanish"
    )
    assert read(text).boons[0].effects == (
        Needs("agility", 3),
        Requires("Scrapper"),
        Knack("agility", "", "close"),
        Knack("smarts", "hiding"),
        Change("speed", -5),
        Ability("vanish", 2),
    )


def test_a_knack_with_no_stat_is_kept_as_text_and_pointed_out():
    (line,) = lines_of("Name,Knack when\nA,hiding")
    assert (line.entry(), "names no Stat" in line.remark) == (Boon("A", "Knack when hiding"), True)


def test_the_books_entry_keeps_what_the_row_leaves_unsaid(cases):
    doctor = find_entry(read(cases / "boons.csv", USUAL), "boons", "Doctor")
    assert doctor == replace(boon("Doctor"), text="Our table's own wording of the book's Boon.", source="own")


def test_a_struck_stand_in_gives_way_whole_to_its_namesake():
    acrobat = find_entry(
        read("Name,Text\nacrobat,The real one.", bulk_edits.strike_stand_ins(USUAL)), "boons", "Acrobat"
    )
    assert (acrobat.text, acrobat.effects, acrobat.id) == ("The real one.", (), boon("Acrobat").id)


def test_a_list_of_prices_changes_only_prices():
    sword = find_entry(USUAL, "gear", "Sword")
    assert find_entry(read("Item,Price\nSword,5", USUAL), "gear", "Sword") == replace(sword, price=5, source="own")


@pytest.mark.parametrize("name", ["boons.csv", "boons.txt", "weapons.tsv"])
def test_importing_twice_changes_nothing(cases, name):
    assert {line.outcome for line in lines_of(cases / name, read(cases / name, USUAL))} == {"same"}


def test_merged_cells_of_an_ods_are_filled_too(cases):
    """As LibreOffice saved it, with empty rows above and an empty column to the left."""
    stats = [(each.name, each.stat) for each in read(cases / "merged.ods").boons]
    assert stats == [
        ("A", "smarts"),
        ("B", "smarts"),
        ("C", "smarts"),
        ("D", "vigor"),
        ("E", "vigor"),
        ("F", "agility"),
    ]
