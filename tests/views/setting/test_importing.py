"""From a spreadsheet to a player's picker, by clicks and keys."""

from threading import Event

import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressDialog

from davegui.models.item_models import importing
from davegui.rules.basics.effects import Ability, Knack, Needs
from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.setting import find_entry
from davegui.sheet.layouts import handbook
from davegui.storage.importing import workbook
from davegui.views.files import progress
from davegui.views.setting.import_outline import OutlinePanel
from tests.builders import DEFAULT
from tests.views.driver import LEFT, NO_KEYS


@pytest.fixture
def page(app):
    app.open(new_setting(DEFAULT))
    return app.page("Import")


@pytest.fixture
def slow(app, monkeypatch):
    """Return a function that makes another function wait until its progress has been shown and cancelled."""
    over = Event()
    timer = QTimer(app.window)
    timer.timeout.connect(lambda: [each.cancel() for each in app.window.findChildren(QProgressDialog)])

    def hold_up(module, name):
        monkeypatch.setattr(progress, "DIALOG_DELAY_MS", 10)
        timer.start(10)
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args: over.wait(5) or function(*args))

    yield hold_up
    over.set()


def paste(app, text):
    QGuiApplication.clipboard().setText(text)
    app.press("Ctrl+V")


def answer(app, page, start):
    app.choose(page.ui.choices, start)
    app.click(page.ui.answer)


def outline(page):
    return page.findChild(OutlinePanel).ui


def test_a_hundred_boons_reach_a_players_picker_in_eight_clicks(launch, answers, tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Stat", "Knack when", "Description"])
    for number in range(100):
        book.active.append([f"Trick {number}", "Vigor", "showing off", "A trick."])
    book.save(tmp_path / "boons.xlsx")
    director = launch()
    director.menu(director.view.ui.create, "New Setting")  # 1
    director.drop(tmp_path / "boons.xlsx")  # 2
    director.click(director.view.ui.pages.page.ui.take)  # 3
    answers.next = [tmp_path / "sent.json"]
    director.menu(director.view.ui.share, "Players' Copy")  # 4 and 5, and Enter in the file dialog

    monkeypatch.setenv("DAVEGUI_HOME", str(tmp_path / "another computer"))
    player = launch(tmp_path / "sent.json")  # 6
    player.click(player.view.cover.ui.make)  # 7
    picker = player.page("Boons").ui.list  # 8
    assert sum(name.startswith("Trick ") for name in player.texts(picker) if name != "Trick Shot") == 100
    assert (player.window.ui.tabs.count(), answers.asked) == (1, ["My Setting for players.json"])


def test_the_preview_changes_nothing_and_the_import_is_one_undo_step(app, page, cases, qtmodeltester):
    start = app.value
    paste(app, (cases / "boons.csv").read_text("utf-8") + "Lucky,Vigor,,,,One, two\n")
    ui = page.ui
    assert list(zip(app.texts(ui.lines), app.texts(ui.lines, "badge"), strict=True))[:3] == [
        ("Lucky", "Unreadable"),
        ("Doctor", "Replaces"),
        ("Rope Monkey", "New"),
    ]
    assert "Row 6 (Lucky): it has more cells" in ui.detail.toPlainText()
    for view in (ui.lines, ui.columns):
        qtmodeltester.check(view.rows)
    app.row(ui.lines, "Élan", tick=True)
    assert (app.value, ui.take.text()) == (start, "Import 3")
    app.click(ui.take)
    assert [boon.name for boon in app.value.boons[len(DEFAULT.boons) :]] == ["Rope Monkey", "Iron Lungs"]
    assert ("1 row could not be read" in app.toast, "Lucky" in app.texts(ui.lines)) == (True, True)
    app.press("Ctrl+Z")
    assert (app.value, app.cell(ui.lines, "Rope Monkey").badge) == (start, "New")


def test_rows_with_no_headings_are_assigned_in_the_preview(app, page):
    paste(app, "Lost\tNo map.\tSlow.\nFound\tA map.\tProud.")
    ui = page.ui
    assert not ui.take.isEnabled()
    answer(app, page, "No, this is an entry")
    answer(app, page, "Species")
    app.choose(ui.kind, "Edges")
    for column, field in ((1, "Text"), (2, "Drawback")):
        app.row(ui.columns, column, column=1)
        app.choose(app.window.focusWidget(), field)
    app.click(ui.take)
    assert [(edge.name, edge.text, edge.drawback) for edge in app.value.edges[-2:]] == [
        ("Lost", "No map.", "Slow."),
        ("Found", "A map.", "Proud."),
    ]
    assert app.view.page_name() == "edges"


def test_proposed_effects_are_confirmed_one_by_one_or_not_at_all(app, page, cases, qtmodeltester):
    app.drop(cases / "boons.txt")
    qtmodeltester.check(page.ui.proposals.rows)
    app.row(page.ui.proposals, "Needs Agility 3", tick=True)
    app.click(page.ui.take)
    assert [type(effect) for effect in find_entry(app.value, "boons", "Rope Monkey").effects] == [Knack, Ability]
    app.press("Ctrl+Z")
    app.drop(cases / "boons.txt")
    assert app.cell(page.ui.proposals, str(Needs("agility", 3))).check
    app.click(page.ui.propose)
    app.click(page.ui.take)
    assert find_entry(app.value, "boons", "Rope Monkey").effects == ()


def test_a_list_that_does_not_say_what_it_is_goes_to_the_page_that_it_was_pasted_on(app, page):
    app.page("Species").ui.list.setFocus()
    paste(app, "Merfolk: You breathe water.")
    app.press("Return")
    assert app.value.species[-1].name == "Merfolk"
    app.page("Import")
    paste(app, "Lost: No map.")
    assert page.ui.question.text() == "What kind of entry is “Lost”?"


def test_a_lists_import_button_chooses_that_list_until_the_import_page_is_left(app, page):
    app.click(app.page("Species").ui.bring_in)
    paste(app, "Merfolk: You breathe water.")
    app.press("Return")
    assert app.value.species[-1].name == "Merfolk"
    app.click(app.page("Species").ui.bring_in)
    app.page("Edges")
    app.page("Import")
    QGuiApplication.clipboard().setText("Lost: No map.")
    app.click(page.ui.paste if page.ui.start.isVisible() else page.ui.paste_another)
    assert page.ui.asking.isVisible()


def test_text_can_be_dragged_in(app, page):
    data = QMimeData()
    data.setText("BOONS\nOx: You pull.")
    page.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS))
    assert app.texts(page.ui.lines) == ["Ox"]


def test_what_cannot_be_read_says_why_and_leaves_the_preview(app, page, cases, tmp_path, answers):
    answers.next = [[cases / "weapons.tsv"]]
    app.click(page.ui.choose if page.ui.start.isVisible() else page.ui.choose_others)
    (tmp_path / "cut.xlsx").write_bytes(b"PK\x03\x04")
    app.drop(tmp_path / "cut.xlsx")
    assert ("cut.xlsx could not be read" in page.ui.trouble.text(), page.ui.take.text()) == (True, "Import 3")
    app.click(page.ui.cancel)
    assert (page.ui.intro.isVisible(), page.ui.trouble.isVisible()) == (True, False)


def test_the_template_comes_back_unchanged(app, page, answers, tmp_path):
    answers.next = [tmp_path / "lists.xlsx"]
    app.click(page.ui.template)
    app.drop(tmp_path / "lists.xlsx")
    assert (set(app.texts(page.ui.lines, "badge")), page.ui.take.isEnabled()) == ({"Unchanged"}, False)


@pytest.mark.parametrize("step", ["preview", "imported"])
def test_a_slow_import_can_be_cancelled_and_changes_nothing(app, page, cases, slow, step):
    start = app.value
    app.drop(cases / "weapons.tsv")
    shown = app.texts(page.ui.lines)
    slow(importing, step)
    app.drop(cases / "boons.csv") if step == "preview" else app.click(page.ui.take)
    assert (app.value, app.texts(page.ui.lines)) == (start, shown)


def test_a_slow_workbook_can_be_cancelled(app, page, answers, tmp_path, slow):
    answers.next = [tmp_path / "lists.xlsx"]
    slow(workbook, "workbook")
    app.click(page.ui.template)
    assert (answers.next, (tmp_path / "lists.xlsx").exists()) == ([], False)


def test_a_handbook_can_be_cancelled_before_its_first_page(app, page, answers, tmp_path, monkeypatch):
    answers.next = [tmp_path / "book.pdf"]
    entries = []

    def entry_rows(*args):
        entries.append(args)
        app.window.findChild(QProgressDialog).cancel()
        return []

    monkeypatch.setattr(progress, "INTERVAL_SECONDS", 0)
    monkeypatch.setattr(handbook, "entry_rows", entry_rows)
    app.menu(app.view.ui.share, "Players' Handbook")
    assert (len(entries), (tmp_path / "book.pdf").exists()) == (1, False)


def test_questions_come_one_at_a_time_and_the_answers_can_be_reset(app, page, cases):
    ui = page.ui
    app.drop(cases / "lists" / "web-table.txt")
    app.click(outline(page).accept)
    app.enter(ui.worth, 7)
    app.click(ui.ask_again)
    app.click(outline(page).accept)
    assert ("What is 1 sp worth in Units?" in ui.question.text(), ui.worth.hasFocus()) == (True, True)
    app.enter(ui.worth, 10)
    app.type(ui.worth, 100)
    app.click(ui.answer)
    assert not ui.asking.isVisible()
    subtitles = dict(zip(app.texts(ui.lines), app.texts(ui.lines, "sub"), strict=True))
    assert subtitles["Fowling bow"].startswith("2,500 Units · ")
    app.click(ui.take)
    prices = [(item.name, item.price) for item in app.value.gear[len(DEFAULT.gear) :]]
    assert prices == [("Belaying pin", 10), ("Gaff hook", 200), ("Fowling bow", 2500)]


def test_clicking_a_row_to_read_it_leaves_it_ticked(app, page, cases):
    app.drop(cases / "weapons.tsv")
    lines = page.ui.lines
    app.row(lines, "Flare pistol")
    app.row(lines, "Flare pistol")
    QTest.mouseDClick(lines.viewport(), LEFT, NO_KEYS, lines.visualRect(lines.currentIndex()).center())
    app.settle()
    assert ("One shot" in page.ui.detail.toPlainText(), page.ui.take.text()) == (True, "Import 3")
    app.press("Space")
    assert (page.ui.take.text(), page.ui.summary.text()) == ("Import 2", "2 new")


def test_the_entries_in_prose_are_corrected_and_then_accepted(app, page, qtmodeltester):
    paste(app, "SPECIES\nElk\nTall.\n\nDiet\nMoss.\n\nEel\nLong.\nOtter You swim.\n\nThanks\nThat is all.")
    ui = outline(page)
    qtmodeltester.check(ui.lines.rows)
    assert app.texts(ui.lines) == ["SPECIES", "Elk", "Diet", "Eel", "Thanks"]
    assert (ui.lines.hasFocus(), page.ui.take.isVisible(), ui.as_text.isEnabled()) == (True, False, False)
    app.press("Down")
    app.click(ui.as_text)
    assert (app.cell(ui.lines, "Diet").sub, "Moss." in ui.passage.toPlainText()) == ("Part of Elk", True)
    app.row(ui.lines, "Thanks")
    app.click(ui.leave_out)
    app.click(ui.every_line)
    app.row(ui.lines, "Otter You swim.")
    app.click(ui.as_entry)
    app.click(ui.accept)
    app.click(page.ui.take)
    assert [(each.name, each.text) for each in app.value.species[len(DEFAULT.species) :]] == [
        ("Elk", "Tall.\n\nDiet\nMoss."),
        ("Eel", "Long."),
        ("Otter", "You swim."),
    ]


def test_similar_lines_are_corrected_at_once(app, page):
    paste(app, "## Combat\nFor fights.\n### Cleave\nCut.\n### Parry\nBlock.\n## Social\nFor talk.\n### Charm\nSmile.")
    ui = outline(page)
    for name, button in (("Cleave", ui.as_entry), ("Combat", ui.leave_out)):
        app.row(ui.lines, name)
        app.click(ui.select_alike)
        app.click(button)
    app.click(ui.accept)
    answer(app, page, "Boons")
    assert [line.name for line in page.ui.lines.rows.rows if line.changes] == ["Cleave", "Parry", "Charm"]


def test_entries_that_raised_no_question_can_still_be_corrected(app, page):
    paste(app, "SPECIES\nElk: Tall.\nDiet: Moss.\nEDGES\nRich: You pay.")
    assert page.ui.take.text() == "Import 3"
    app.click(page.ui.correct)
    ui = outline(page)
    app.row(ui.lines, "Diet")
    app.click(ui.as_text)
    app.click(ui.accept)
    assert (app.texts(page.ui.lines), "Diet: Moss." in page.ui.detail.toPlainText()) == (["Elk", "Rich"], True)


def test_a_line_that_holds_several_entries_is_split_by_editing_the_text(app, page):
    paste(app, "SPECIES\nElk: Tall. Eel: Long.")
    ui = outline(page)
    app.click(ui.edit_text)
    assert (ui.text.toPlainText(), ui.accept.isEnabled()) == ("SPECIES\nElk: Tall. Eel: Long.", False)
    app.press("Ctrl+End", *["Left"] * len("Eel: Long."), "Backspace", "Return")
    app.click(ui.edit_text)
    app.click(ui.accept)
    assert app.texts(page.ui.lines) == ["Elk", "Eel"]
