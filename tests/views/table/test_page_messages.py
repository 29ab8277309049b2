"""What the Table tells the Director, and each item under its More button."""

import pytest
from msgspec.structs import replace

from davegui.storage.formats import encode, load
from tests.builders import RULES, star, table_of, unwritten
from tests.views.table.directing import merge_review, pick_from_more, roll_initiative


def test_the_round_goes_up_once_everybody_has_acted(app):
    app.open(table_of(star(), star(name="Bo"), star(name="Cy")))
    app.tab(app.view.ui.tabs, "Fight")
    ui, rounds = app.view.pages["fight"].ui, []
    roll_initiative(app)
    for _ in range(5):
        rounds.append(ui.round.text())
        app.click(ui.next)
    assert rounds == ["Round 1"] * 3 + ["Round 2"] * 2


def test_only_a_latecomer_rolls_initiative_in_a_fight_under_way(app):
    app.open(table_of(star(), star(name="Thug", rank="extra", agility=1)))
    app.tab(app.view.ui.tabs, "Fight")
    ui = app.view.pages["fight"].ui
    app.dice.next = [1, 6, 6, 6]
    roll_initiative(app)
    app.tab(app.view.ui.tabs, "Cast")
    app.row(app.view.ui.grid, "Thug")
    pick_from_more(app, "Make a Numbered")
    app.tab(app.view.ui.tabs, "Fight")
    app.dice.next = [5] * 5
    roll_initiative(app)
    assert app.texts(ui.order) == ["Mara", "Thug 1", "Thug"]
    assert [ui.order.rows.card(row).initiative for row in range(3)] == ["18", "5", "1"]


@pytest.mark.parametrize(
    ("rule", "columns"), [("survival", {"Rations", "Exhaustion"}), ("contamination", {"Contamination"})]
)
def test_each_hazard_brings_its_own_columns(app, rule, columns):
    app.open(table_of(star(), rules=RULES))
    ui = app.view.ui

    def headers():
        return {name for column, name in enumerate(ui.grid.rows.headers) if not ui.grid.isColumnHidden(column)}

    def switch():
        app.tab(ui.tabs, "Rules and notes")
        app.click(getattr(ui, rule))
        app.tab(ui.tabs, "Cast")

    before = headers()
    switch()
    assert headers() - before == columns
    switch()
    assert headers() == before


def test_more_waits_for_a_member(app):
    app.open(table_of())
    assert not app.view.ui.more.isEnabled()
    app.click(app.view.pages["recruit"].ui.add)
    assert app.view.ui.more.isEnabled()


@pytest.fixture
def more(app):
    """Return a function that picks from the More menu, with the second of three members selected."""
    app.open(table_of(star(), star(name="Bo"), star(name="Cy")))
    app.row(app.view.ui.grid, "Bo")
    return lambda start: pick_from_more(app, start)


def test_more_copies_the_selected_member(app, more):
    more("Make a Numbered")
    assert app.texts(app.view.ui.grid) == ["Mara", "Bo", "Cy", "Bo 1"]
    assert app.value.cast[3].id not in ("", app.value.cast[1].id)


def test_more_saves_the_selected_member(more, answers, tmp_path):
    answers.next = [tmp_path / "bo.json"]
    more("Save as")
    assert replace(unwritten(load(tmp_path / "bo.json")), id="") == star(name="Bo", returned_by="Unnamed Table")


def test_more_merges_a_file_into_the_selected_member(app, more, answers, tmp_path):
    newer = tmp_path / "newer.json"
    newer.write_bytes(encode(star(name="Bo the Bold")))
    answers.next = [[newer]]
    more("Merge")
    app.row(merge_review(app).ui.lines, 0, tick=True)
    app.click(merge_review(app).ui.merge)
    assert app.texts(app.view.ui.grid) == ["Mara", "Bo the Bold", "Cy"]


def test_more_removes_the_selected_member(app, more):
    more("Remove")
    assert (app.texts(app.view.ui.grid), app.toast) == (["Mara", "Cy"], "Done. You can undo “Remove Bo”.")
