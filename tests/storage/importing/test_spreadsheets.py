"""What a spreadsheet holds besides its text: hidden rows and columns, formulas, check boxes and number formats."""

import zipfile

import openpyxl
import pytest
import xlsxwriter
from msgspec.structs import replace

from davegui.rules.basics.entries import Boon
from davegui.storage.errors import FileError
from davegui.storage.importing.sources import from_file
from davegui.storage.importing.workbook import workbook
from tests.storage.importing.reading import EMPTY, lines_of, read, said
from tests.storage.importing.test_tables import as_xlsx


@pytest.fixture(params=["xlsx", "ods", "xls"])
def saved_by_libreoffice(request, cases):
    """The same workbook in each format."""
    return cases / f"gear.{request.param}"


def test_every_format_gives_the_same_entries_and_notes(saved_by_libreoffice):
    knife, axe, chart, bell = read(saved_by_libreoffice, answers=[10, 100]).gear
    assert (knife.name, knife.text, knife.price) == ("Gutting knife", "Two  spaces,\nand a second line.", 50)
    assert (axe.kind, axe.text, axe.price, axe.bladed) == ("weapon", "Élan's own.", 5500, True)
    assert (chart.for_sale, bell.for_sale, bell.text) == (False, False, "")
    assert [note.partition(", ")[2] for note in said(saved_by_libreoffice, "note", answers=[10, 100])] == [
        "sheet Gear: row 3 is hidden, and is left out.",
        "sheet Gear: column D is hidden, and is left out.",
        "sheet Old: it is hidden, and is left out.",
    ]


def test_a_damaged_workbook_is_refused(saved_by_libreoffice, tmp_path):
    data = saved_by_libreoffice.read_bytes()
    (tmp_path / "cut").write_bytes(data[: len(data) // 2])
    with pytest.raises(FileError, match="is it damaged"):
        from_file(tmp_path / "cut")


def test_a_hidden_row_and_a_hidden_column_are_left_out_and_named(cases):
    assert read(cases / "hidden.xlsx").boons == (
        Boon("Rope Monkey", "You are happier aloft than on deck.", stat="agility"),
        Boon("Iron Lungs", "You can stay under for minutes.", stat="vigor"),
    )
    row, column = said(cases / "hidden.xlsx", "note")
    assert ("row 3 is hidden" in row, "column D is hidden" in column) == (True, True)


def test_a_hidden_column_that_marks_entries_as_private_still_does(tmp_path):
    def hide(book):
        book.active.column_dimensions["B"].hidden = True

    (tmp_path / "a.xlsx").write_bytes(as_xlsx([["Boon", "GM only"], ["Pact", "yes"]], hide))
    assert read(tmp_path / "a.xlsx").boons == (Boon("Pact", directors_only=True),)


def test_hiding_a_column_of_our_own_workbook_erases_nothing(tmp_path):
    setting = replace(EMPTY, boons=(Boon("Ox", "You pull.", id="ox", stat="vigor"),))
    (tmp_path / "a.xlsx").write_bytes(workbook(setting))
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    book["Boons"].column_dimensions["B"].hidden = True
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx", setting) == setting
    assert "column B is hidden" in said(tmp_path / "a.xlsx", "note", setting)[0]


def test_formulas_and_rows_of_empty_check_boxes(cases):
    gear = read(cases / "formulas.xlsx").gear
    assert [(item.name, item.price_text()) for item in gear] == [
        ("Gutting knife", "50"),
        ("Boarding axe", "55"),
        ("Brass spyglass", "Not for sale"),
    ]
    assert "cell B4 has a formula" in lines_of(cases / "formulas.xlsx")[-1].says


def test_a_formula_that_a_program_stored_as_0_is_named_too(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Item", "Price"])
        sheet.write_row(1, 0, ["Rope", "=2*3"])
    (line,) = lines_of(tmp_path / "a.xlsx")
    assert (line.entry().for_sale, "cell B2 has a formula" in line.says) == (False, True)


def test_a_formula_with_no_value_in_an_ods_is_named(cases, tmp_path):
    content = zipfile.ZipFile(cases / "far-cell.ods").read("content.xml").decode()
    start = content[: content.index("<table:table-row")].replace("Boons", "Gear")
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = [cell("Item") + cell("Price"), cell("Rope") + '<table:table-cell table:formula="of:=2*3"/>']
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("content.xml", start + body + content[content.index("</table:table>") :])
    assert "cell B2 has a formula" in lines_of(tmp_path / "a.ods")[0].says


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_name_that_is_struck_through_is_left_out(cases, suffix):
    """LibreOffice saved the .ods and .xls files from the .xlsx file. The last name is struck as a run of text."""
    file = cases / f"struck.{suffix}"
    assert [(each.name, each.text) for each in read(file).boons] == [("Ox", "You pull."), ("Eel", "~~You slip.~~")]
    assert [note.partition(": ")[2] for note in sorted(said(file, "note"))] == [
        "“Lucky” is struck through, and is left out.",
        "“Elk” is struck through, and is left out.",
    ]
