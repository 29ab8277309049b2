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
from davegui.storage.errors import FileError
from davegui.storage.importing import sources
from davegui.storage.importing.preview import imported, preview
from tests.builders import boon
from tests.storage.importing.reading import EMPTY, USUAL, lines_of, read, said

LUNGS = "You can stay under for minutes. Spend a Spark to ignore smoke, gas or thin air for a scene."


def test_a_csv_file_gives_its_boons_and_their_effects(cases):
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


def test_a_tsv_file_gives_its_weapons(cases):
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
    pasted = 'Boon\tText\r\nA\t"Hi," you say.\r\nB\t"One\nand ""two"""\r\nC\t"Unclosed\r\n'
    assert [each.text for each in read(pasted).boons] == ['"Hi," you say.', 'One\nand "two"', '"Unclosed']


@pytest.mark.parametrize(
    "cell", ["1200", "1,200", "1 200", "1\u202f200", "1'200", "$1,200.00", "1.200,00", "1200 Units", "1.2E+03"]
)
def test_prices(cell):
    assert read(f"Item\tCost (Units)\nRope\t{cell}").gear[0].price == 1200


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Stat\nA,Vigor\n\n,Vigor", "Row 4: “Vigor” has no name."),
        ("Name,Stat\nA,Vigor\na,Smarts", "is also called “a”, at row 2"),
        ("Boon,Text\nA,One, two", "more cells than there are headings"),
        ("| Boon | Text |\n|---|---|\n| A | One | two |", "more cells than there are headings"),
        ("Name,Stat\n#NAME?,Vigor", "the spreadsheet has the error #NAME?"),
        ("Boon,GM only\nA,maybe", "Row 2 (A): under GM only, “maybe” is neither yes nor no."),
    ],
)
def test_a_row_that_cannot_be_read_has_its_place_and_cause(text, cause):
    (fault,) = said(text, "clash" if "also called" in cause else "fault")
    assert cause in fault


@pytest.mark.parametrize(
    ("kind", "heading", "cell", "cause"),
    [
        ("Boon", "Stat", "Luck", "“Luck” is not Vigor, Agility, Smarts or Presence"),
        ("Boon", "Needs", "Vigor 7", "“7” is not between 1 and 5"),
        ("Boon", "Needs", "Vigor 3 or Agility 3", "is a choice"),
        ("Boon", "Needs", "Luck 3", "“Luck” is not Vigor"),
        ("Boon", "Bonus", "+2 luck", "not a change to a number"),
        ("Boon", "Knack when", "hiding", "names no Stat"),
        ("Boon", "Spark", "8 copper", "not a number of Spark"),
        ("Condition", "Duration", "10 minutes", "not a number of Rounds"),
        ("Secret", "Cost", "5 gp", "not a number of Energy"),
        ("Item", "Price", "varies", "“varies” is not a number"),
        ("Item", "Price", "1.200", "may be a fraction or 1200"),
        ("Item", "Price", "12,5", "not a whole number"),
        ("Item", "Price", "2k", "not a number"),
        ("Item", "Price", "5-10", "not a number"),
        ("Item", "Price", "-5", "not between 0 and"),
        ("Item", "Bladed", "maybe", "neither yes nor no"),
    ],
)
def test_an_odd_cell_goes_into_the_text_and_is_pointed_out(kind, heading, cell, cause):
    (line,) = lines_of(f"{kind};{heading};Text\nA;{cell};Words.")
    assert (line.outcome, line.entry().text, line.entry().effects) == ("new", f"Words.\n{heading}: {cell}", ())
    assert line.says.startswith(f"Row 2 (A): Under {heading}, ") and cause in line.says


def test_an_odd_cell_is_added_to_the_text_of_the_replaced_entry_only_once():
    sword = find_entry(USUAL, "gear", "Sword")
    after = read("Item,Price\nSword,varies", USUAL)
    text = f"{sword.text}\nPrice: varies".strip()
    assert find_entry(after, "gear", "Sword") == replace(sword, text=text, price=0, for_sale=False, source="own")
    assert read("Item,Price\nSword,varies", after) == after
    assert find_entry(read("Item,Price\nSword,5", after), "gear", "Sword").for_sale


def test_gear_with_no_price_is_not_free_and_the_order_of_the_list_is_kept():
    gear = read("Item,Price\nRope,5\nPebble,free\nRelic,\nStick,0\nCrown,—", answers=[{4: "entry"}]).gear
    assert [(item.name, item.for_sale) for item in gear] == [
        ("Rope", True),
        ("Pebble", True),
        ("Relic", False),
        ("Stick", True),
        ("Crown", False),
    ]
    assert find_entry(read("Item,Tags\nSword,sharp", USUAL), "gear", "Sword").for_sale


def test_a_need_that_names_no_entry_is_pointed_out():
    lines = lines_of("Boon,Prerequisite\nA,Able to cast spells\nB,A\nC,Scrapper", USUAL)
    assert [line.name for line in lines if "no entry has that name" in line.remark] == ["A"]


def test_the_encoding_that_was_assumed_is_named_with_a_word_to_check(tmp_path):
    text = "Name,Stat,Text\nOx,Vigor,It’s strong.\nŻubr,Vigor,\n"
    (tmp_path / "a.csv").write_bytes(text.encode("cp1250").replace(b"\xafubr", b"\xa3o\xb6ka\xe8"))
    (assumed,) = said(tmp_path / "a.csv", "assumed")
    assert "Windows-1252" in assumed and "£o¶kaè" in assumed
    for encoding in ("utf-8", "utf-16"):
        (tmp_path / "a.csv").write_text(text, encoding)
        assert said(tmp_path / "a.csv", "assumed") == []


def test_a_markdown_table_loses_its_marks_whether_it_is_a_file_or_pasted(cases):
    file = cases / "pipe-table.md"
    assert [each.name for each in read(file).boons] == ["Rope Monkey", "Iron Lungs"]
    assert read(file.read_text()) == read(file)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no entry was found"),
        (b"Name,Stat\n", "no entry was found"),
        (b'Name,Text\nA,"never closed\nB,fine\n', "at row 2: a quotation mark"),
        (b"%PDF-1.4", "this is a PDF"),
        (b'[{"name": "Rope"}]', "this is JSON"),
        (b"<!DOCTYPE html><table>", "the source of a web page"),
        (b"Name,Ox,Eel\nStat,Vigor,Agility\n", "the headings run down the side"),
        (b"Name Cost Weight\nDagger 2 gp 1 lb.\n", "only single spaces"),
        (b"Weapon\nCost\nDagger\n2 gp\n", "on a line of its own"),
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


def test_no_column_is_dropped_in_silence_and_any_can_be_assigned():
    found = sources.from_text("Boon\tText\tSpoiler\t\nA\tOpen.\tHe did it.\tp. 3")
    first, second, entry = preview(EMPTY, found)
    assert ("“Spoiler” is left out" in first.says, "Column 4, which has no heading" in second.says) == (True, True)
    assert entry.entry().text == "Open."
    listing = found.listings[0].with_column(2, "Text").with_column(3, "Tags")
    assert imported(EMPTY, preview(EMPTY, found._replace(listings=[listing]))).boons == (
        Boon("A", "Open.\nHe did it.", tags=("p. 3",)),
    )


def test_a_workbook_says_which_sheets_it_leaves_out_and_fills_merged_cells(tmp_path):
    def change(book):
        book.active.merge_cells("B2:B3")
        book.create_sheet("Plot").append(["The butler", "did it."])
        hidden = book.create_sheet("Old")
        hidden.append(["Name", "Stat"])
        hidden.sheet_state = "hidden"

    (tmp_path / "a.xlsx").write_bytes(as_xlsx([["Name", "Stat"], ["A", "Smarts"], ["B", ""]], change))
    assert read(tmp_path / "a.xlsx").boons == (Boon("A", stat="smarts"), Boon("B", stat="smarts"))
    assert sorted(said(tmp_path / "a.xlsx", "note")) == [
        "a.xlsx, sheet Old: it is hidden, and is left out.",
        "a.xlsx, sheet Plot: it has no heading such as Name, and is left out.",
    ]


@pytest.mark.parametrize(
    ("text", "category", "entry"),
    [
        ("Edge,Benefit,Downside\nA,Good,Bad", "edges", Edge("A", "Good", drawback="Bad")),
        ("Name,Craft,Cost\nA,Wind,3 Energy", "secrets", Secret("A", craft="Wind", cost=3)),
        ("Armour,Armour Rating\nA,2", "gear", Gear("A", kind="armor", armor=2, for_sale=False)),
        ("Item,Damage,Type,Cost\nA,Red,Ranged,0", "gear", Gear("A", kind="weapon", code="red", range="ranged")),
        ("SHIELDS,\nName,AR\nA,1", "gear", Gear("A", kind="shield", armor=1, for_sale=False)),
        ("Name,Text\nSMARTS BOONS,\nA,B", "boons", Boon("A", "B", stat="smarts")),
        ("| Boon | Type |\n|---|---|\n| A | vigour |", "boons", Boon("A", stat="vigor")),
        ("Name,Stat,Needs\nA,-,n/a", "boons", Boon("A")),
        ("BOONS\nName,Text\nA,B\nEDGES,\nC,D", "edges", Edge("C", "D")),
        ("BOONS\n\nName,Text\n\nA,runs.\n\nEDGES\n\nC,hides.", "edges", Edge("C", "hides.")),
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
