"""`davegui import`, and `davegui export` of a Setting."""

import sys
import time

import openpyxl
import pytest

from davegui.assets import RESOURCES
from davegui.cli import importing, progress
from davegui.rules.setting.editing import build_on_default
from davegui.rules.setting.setting import find_entry
from davegui.storage.formats import encode, load
from davegui.storage.importing.sources import from_file
from tests.builders import DEFAULT, shipped
from tests.hidden_setting import MARK, with_secrets
from tests.storage.importing.test_workbook import lists_of
from tests.views.driver import pdf_pages


def test_import_makes_a_new_setting_and_never_replaces_a_file(run, cases, tmp_path):
    status, out, err = run("import", cases / "boons.csv", cases / "weapons.tsv", "-o", "Sea Dogs.json")
    setting = load(tmp_path / "Sea Dogs.json")
    assert (status, err, setting.name, len(setting.boons)) == (0, "", "Sea Dogs", len(DEFAULT.boons) + 3)
    assert find_entry(setting, "gear", "Storm lance").price == 1200
    assert "Doctor: replaces" in out and "4 in Boons and 3 in Gear; 6 new and 1 to replace" in out
    status, _, err = run("import", cases / "boons.txt", "-o", "Sea Dogs.json")
    assert (status, "exists already" in err, load(tmp_path / "Sea Dogs.json")) == (2, True, setting)


def test_every_row_that_cannot_be_read_is_named_and_nothing_is_written(run, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Stat\n,Vigor\nB,Smarts\nC,Vigor,more\n")
    status, _, err = run("import", "a.csv", "-o", "out.json")
    assert (status, (tmp_path / "out.json").exists()) == (2, False)
    assert [f"a.csv, row {number}" in err for number in (2, 3, 4)] == [True, False, True]


def test_kind_decides_what_a_list_is_and_a_column_that_is_left_out_is_named(run, tmp_path):
    (tmp_path / "boons.csv").write_text("Name,Text,Page\nLost,No map.,3\n")
    status, _, err = run("import", "boons.csv", "-o", "out.json", "--kind", "Edges", "--name", "Maze")
    setting = load(tmp_path / "out.json")
    assert (status, setting.name, setting.edges[-1].name) == (0, "Maze", "Lost")
    assert "“Page” is left out" in err


@pytest.mark.parametrize(("flags", "effects"), [((), 3), (("--text-only",), 0)])
def test_effects_from_prose_are_listed_or_declined(run, cases, tmp_path, flags, effects):
    _, out, _ = run("import", cases / "boons.txt", "-o", "out.json", *flags)
    monkey = find_entry(load(tmp_path / "out.json"), "boons", "Rope Monkey")
    assert len(monkey.effects) == out.count("Rope Monkey:") == effects


@pytest.mark.parametrize("name", ["default", "space"])
def test_export_then_import_and_a_workbook_is_never_replaced(run, tmp_path, name):
    export = ("export", RESOURCES / "settings" / f"{name}.json", "-o", "lists.xlsx", "--director")
    assert (run(*export)[0], run("import", "lists.xlsx", "-o", "back.json")[0]) == (0, 0)
    assert lists_of(load(tmp_path / "back.json")) == lists_of(shipped(name))
    status, _, err = run(*export)
    assert (status, "workbook that somebody has edited" in err) == (2, True)


def text_of(path):
    if path.suffix == ".xlsx":
        return str([list(sheet.values) for sheet in openpyxl.load_workbook(path)])
    return " ".join(pdf_pages(path)) if path.suffix == ".pdf" else path.read_text("utf-8")


@pytest.mark.parametrize("name", ["out.pdf", "out.md", "out.xlsx"])
@pytest.mark.parametrize("flags", [(), ("--director",)])
def test_a_setting_gives_the_players_version_unless_the_director_asks(qapp, run, tmp_path, name, flags):
    (tmp_path / "veiled.json").write_bytes(encode(build_on_default(with_secrets(), DEFAULT, False)))
    assert run("export", "veiled.json", "-o", name, *flags)[0] == 0
    text = text_of(tmp_path / name)
    assert ("Open Secret" in text, MARK in text) == (True, bool(flags))


def test_an_odd_cell_does_not_stop_the_list(run, tmp_path):
    (tmp_path / "a.csv").write_text("Item,Price\nTarred rope,5\nRelic,varies\n")
    status, out, err = run("import", "a.csv", "-o", "out.json")
    relic = load(tmp_path / "out.json").gear[-1]
    assert (status, relic.text, relic.for_sale) == (0, "Price: varies", False)
    assert ("a.csv, row 3 (Relic): Under Price" in err, "only text" in out) == (True, False)


@pytest.mark.parametrize(
    ("name", "hint", "options", "last"),
    [
        ("chapter.txt", "--kind qualities", ["--kind", "qualities"], ("qualities", "Ever Dry", None)),
        ("coins.csv", "--coin sp=NUMBER", ["--coin", "GP=100", "--coin", "silver=10"], ("gear", "Brass spyglass", 200)),
        ("lists/peoples.txt", "pass --accept", ["--accept"], ("species", "Cinderborn", None)),
        ("lists/grouped.csv", "--line 2=text", ["--line", "2,5=out"], ("gear", "Silk line", 30)),
        (
            "lists/german.csv",
            '--column "HEADING=name"',
            ["--column", "bezeichnung=name", "--column", "Preis=price", "--column", "Beschreibung=none"],
            ("gear", "Öllampe", 4),
        ),
        (
            "lists/no-headings.csv",
            "--column NUMBER=name",
            ["--column", "1=name", "--column", "2=cost", "--kind", "gear"],
            ("gear", "Storm lamp", 4),
        ),
    ],
)
def test_a_question_stops_the_import_and_names_the_option_that_answers_it(
    run, cases, tmp_path, name, hint, options, last
):
    status, _, err = run("import", cases / name, "-o", "out.json")
    assert (status, hint in err, (tmp_path / "out.json").exists()) == (2, True, False)
    assert run("import", cases / name, "-o", "out.json", *options)[0] == 0
    entry = getattr(load(tmp_path / "out.json"), last[0])[-1]
    assert (entry.name, getattr(entry, "price", None)) == last[1:]


def test_kind_is_only_for_the_lists_that_do_not_say_when_there_are_several(run, cases):
    _, out, _ = run("import", cases / "ability.csv", cases / "chapter.txt", "-o", "out.json", "--kind", "qualities")
    assert "2 in Boons and 2 in Qualities" in out


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--column", "Ability", "takes HEADING=FIELD"),
        ("--column", "Skill=name", "no list has a column “Skill”"),
        ("--column", "9=name", "no list has a column “9”"),
        ("--column", "Ability=flavour", "“flavour” is not a field"),
        ("--column", "No.=drawback", "“No.” cannot be read as Drawback in a list of Boons"),
        ("--coin", "gp=0.5", "a whole number above 0"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_cause(run, cases, tmp_path, option, value, cause):
    status, _, err = run("import", cases / "ability.csv", "-o", "out.json", option, value)
    assert (status, cause in err, (tmp_path / "out.json").exists()) == (2, True, False)


def test_a_long_import_shows_its_progress_on_a_terminal(run, cases, monkeypatch):
    monkeypatch.setattr(progress, "INTERVAL_SECONDS", 0)
    monkeypatch.setattr(importing, "from_file", lambda path: time.sleep(0.1) or from_file(path))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, _, err = run("import", cases / "boons.csv", "-o", "out.json")
    assert (status, "Reading the lists… 0 s" in err) == (0, True)


PEOPLES = "# Species\n## Elk\nTall.\n### Diet\nMoss.\n## Eel\nLong.\nAsk me before you choose one.\n"


def test_the_lines_in_doubt_stop_the_import_until_each_is_answered(run, tmp_path):
    (tmp_path / "a.md").write_text(PEOPLES)
    status, _, err = run("import", "a.md", "-o", "out.json")
    assert status == 2
    assert all(words in err for words in ("Elk (2), Eel (6)", "Line 4: “Diet”", "Line 8: “Ask me"))
    status, _, err = run("import", "a.md", "-o", "out.json", "--line", "4=text")
    assert (status, "Line 4" in err, "Line 8" in err, (tmp_path / "out.json").exists()) == (2, False, True, False)
    assert run("import", "a.md", "-o", "out.json", "--line", "4=text", "--line", "8=out")[0] == 0
    species = load(tmp_path / "out.json").species[-2:]
    assert [(each.name, each.text) for each in species] == [("Elk", "Tall.\n\nDiet\n\nMoss."), ("Eel", "Long.")]


@pytest.mark.parametrize(
    ("value", "cause"),
    [("4=text", "put “a.md:” or “b.md:” before"), ("a.md:4=skip", "takes NUMBER=entry"), ("b.md:40=out", "on line 40")],
)
def test_a_correction_names_its_file_and_a_line_of_it(run, tmp_path, value, cause):
    (tmp_path / "a.md").write_text(PEOPLES)
    (tmp_path / "b.md").write_text("# Edges\n## Rich\nYou pay.\n### Lost\nNo map.\n## Tall\nYou reach.")
    command = ("import", "a.md", "b.md", "-o", "out.json", "--accept", "--line")
    status, _, err = run(*command, value)
    assert (status, cause in err) == (2, True)
    assert "3 in Edges and 2 in Species" in run(*command, "b.md:4=entry")[1]
