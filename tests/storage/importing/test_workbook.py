"""Export and then import gives equal lists."""

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Change, Grants, Knack, Needs, Requires
from davegui.rules.basics.entries import Boon, Species
from davegui.rules.basics.ids import with_unique_ids
from davegui.rules.basics.values import Refused, name_key
from davegui.rules.setting.editing import add_entry
from davegui.rules.setting.setting import (
    CATEGORIES,
    LIST_CATEGORIES,
    WORD_LISTS,
    find_entry,
    strike,
    struck_keys,
)
from davegui.storage.importing.workbook import workbook
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import any_of, shipped
from tests.storage.importing.reading import EMPTY, USUAL, lines_of, read

AWKWARD = [
    "=1+1",
    "-",
    "none",
    " x ",
    "a, b; c",
    "[1]",
    "_x000A_",
    "_x0041_x0042_",
    " _x0041_x0042_x0043_\n<&",
    "a\r\nb",
    "#REF!",
    "Name",
    "VIGOR BOONS",
    "007",
    "\x01",
]


def lists_of(setting):
    categories = {
        category: (getattr(setting, category), struck_keys(setting, category)) for category in LIST_CATEGORIES
    }
    return categories | {name: getattr(setting, name) for name in WORD_LISTS}


def saved(setting, folder):
    (folder / "lists.xlsx").write_bytes(workbook(setting))
    return folder / "lists.xlsx"


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_each_shipped_setting(tmp_path, name):
    setting = shipped(name)
    file = saved(setting, tmp_path)
    assert lists_of(read(file, USUAL)) == lists_of(read(file, EMPTY)) == lists_of(setting)
    assert {line.outcome for line in lines_of(file, setting)} == {"same"}
    assert read(file).creatures == ()


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_lists(tmp_path, data):
    setting = EMPTY
    for category in data.draw(st.lists(st.sampled_from(LIST_CATEGORIES), min_size=1, max_size=3, unique=True)):
        named = any_of(CATEGORIES[category]).filter(lambda entry: name_key(entry.name))
        if category == "conditions":  # only a condition on a fighter has a giver
            named = named.map(lambda entry: replace(entry, giver=0))
        if category == "gear":  # only an item that somebody owns has an item id
            named = named.map(lambda entry: replace(entry, item_id=""))
        entries = with_unique_ids(
            data.draw(st.lists(named, min_size=1, max_size=3, unique_by=lambda e: name_key(e.name)))
        )
        setting = strike(replace(setting, **{category: entries}), category, entries[0].name, data.draw(st.booleans()))
    assert lists_of(read(saved(setting, tmp_path))) == lists_of(setting)


def test_awkward_text_in_every_kind_of_cell(tmp_path):
    def awkward(text):
        effects = (Requires(text), Grants(text), Knack("vigor", text), Ability(text, 1))
        return [Boon(f"{text}{'.' * n}", text, tags=(text,), effects=effects[n:], stat="vigor") for n in range(4)]

    setting = replace(EMPTY, boons=tuple(each for text in AWKWARD for each in awkward(text)), languages=tuple(AWKWARD))
    assert lists_of(read(saved(setting, tmp_path))) == lists_of(setting)


def test_a_cell_that_starts_with_an_equals_sign_is_text_and_common_effects_are_plain(tmp_path):
    effects = (Needs("vigor", 3), Knack("vigor", "diving"), Change("speed", 5), Ability("dive", 1))
    setting = replace(EMPTY, boons=(Boon("=1+1", "=A1", stat="vigor", effects=effects),))
    head, row = openpyxl.load_workbook(saved(setting, tmp_path))["Boons"].iter_rows()
    assert [cell.data_type for cell in row[:2]] == ["s", "s"]
    assert {top.value: cell.value for top, cell in zip(head, row, strict=True) if cell.value} == {
        "Name": "=1+1",
        "Text": "=A1",
        "Stat": "Vigor",
        "Needs": "Vigor 3",
        "Knack when": "diving",
        "Bonus": "+5 Speed",
        "Spark": 1,
        "Ability": "dive",
    }


def test_it_is_the_template_too(tmp_path):
    setting = add_entry(USUAL, "boons", Boon("Flight", stat="agility", id="flight"))
    setting = add_entry(setting, "species", Species("Harpy", effects=(Grants("Flight"),)))
    book = openpyxl.load_workbook(saved(setting, tmp_path))
    sheet = book["Boons"]
    sheet.cell(sheet.max_row, 1, "Wings")
    sheet.cell(2, 2, "Reworded.")
    sheet.append(["Sea Legs", "Steady.", "agility"])
    book.save(tmp_path / "edited.xlsx")
    changes = {line.name: line.outcome for line in lines_of(tmp_path / "edited.xlsx", setting) if line.changes}
    assert changes == {"Bruiser": "replaces", "Wings": "replaces", "Sea Legs": "new"}
    after = read(tmp_path / "edited.xlsx", setting)
    assert (find_entry(after, "boons", "Wings").id, find_entry(after, "boons", "Flight")) == ("flight", None)
    assert (after.species[-1].effects, after.boons[0].source) == ((Grants("Wings"),), "own")


def test_a_text_that_no_cell_can_hold_is_refused_by_name():
    with pytest.raises(Refused, match="Boons, Epic: a cell holds at most"):
        workbook(replace(EMPTY, boons=(Boon("Epic", "x" * 40_000),)))


@pytest.mark.parametrize("heading", ["Text", "Needs", "Director's only", "Director's notes"])
def test_deleting_a_column_erases_nothing(tmp_path, heading):
    pact = Boon("Pact", "You owe.", effects=(Needs("vigor", 3),), directors_only=True, directors_notes="To the Eel.")
    setting = replace(EMPTY, boons=(replace(pact, id="pact"),))
    book = openpyxl.load_workbook(saved(setting, tmp_path))
    book["Boons"].delete_cols(next(cell.column for cell in book["Boons"][1] if cell.value == heading))
    book.save(tmp_path / "edited.xlsx")
    assert read(tmp_path / "edited.xlsx", setting) == setting


@pytest.mark.parametrize("category", LIST_CATEGORIES)
def test_emptying_a_cell_empties_its_field(tmp_path, category):
    entry = CATEGORIES[category]("Ox", id="ox")
    file = saved(replace(EMPTY, **{category: (entry,)}), tmp_path)
    assert getattr(read(file, replace(EMPTY, **{category: (replace(entry, text="Old."),)})), category) == (entry,)
