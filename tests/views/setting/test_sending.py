"""A Setting on its way round the table."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from davegui.models import background
from davegui.rules.basics.entries import Edge
from davegui.rules.basics.values import put_at
from davegui.rules.building import creation, equipment
from davegui.rules.setting import bulk_edits
from davegui.rules.setting.editing import add_entry, build_on_default, new_setting
from davegui.rules.setting.hidden_entries import players_copy
from davegui.rules.setting.setting import find_entry
from davegui.storage.formats import encode, load
from davegui.storage.installed_settings import InstalledSettings
from davegui.views.files import dialogs
from davegui.views.files.dialogs import ask
from tests.builders import DEFAULT, entry
from tests.hidden_setting import MARK, with_secrets
from tests.views.driver import pdf_pages

FIRST = replace(new_setting(DEFAULT), id="sent", name="Sent", text="Sky <b>pirates</b>.")
SECOND = put_at(FIRST, ("gear", FIRST.gear.index(entry("Sword")), "code"), "red")


@pytest.fixture
def receive(app, tmp_path):
    def open_file(setting, name="sent.json"):
        (tmp_path / name).write_bytes(encode(setting))
        app.drop(tmp_path / name)
        return app.view.cover.ui

    return open_file


def tabs(app):
    return [app.window.ui.tabs.tabText(number) for number in range(app.window.ui.tabs.count())]


def test_a_player_sees_what_it_is_and_what_has_changed_and_makes_a_character(app, receive, answers):
    ui = receive(FIRST)
    assert ("Sky <b>pirates</b>." in ui.details.toPlainText(), "new here" in ui.standing.text()) == (True, True)
    assert (app.view.ui.nav.isVisible(), ui.take.isVisible(), InstalledSettings().get("Sent")) == (False, False, FIRST)
    ui = receive(SECOND, "sent (1).json")
    assert "Sword: Damage Code is now “red”" in ui.details.toPlainText()
    assert (tabs(app), InstalledSettings().get("Sent")) == (["Sent"], FIRST)
    app.press("Return")
    assert (InstalledSettings().get("Sent"), app.value.setting, len(tabs(app)), answers.asked) == (
        SECOND,
        "Sent",
        1,
        [],
    )


def test_a_newer_file_in_the_same_place_shows_its_changes(app, receive):
    receive(FIRST)
    ui = receive(SECOND)
    assert "Damage Code is now “red”" in ui.details.toPlainText()
    assert (InstalledSettings().get("Sent"), "up to date" in ui.standing.text()) == (SECOND, True)


def test_corrected_gear_is_offered_around_what_its_owner_made_of_it(app, receive):
    receive(FIRST)
    doc = app.open(equipment.add_without_paying(creation.new_character(FIRST), entry("Sword")))
    page = app.page("Gear")
    app.tab(page.ui.tabs, "Edit item")
    app.enter(page.editor.ui.name, "Last Word")
    app.choose(page.editor.ui.damage, "Heat")
    assert not app.builder.ui.banner_slot.isVisible()
    app.click(receive(SECOND, "again.json").take)
    app.window.open_tabs.go_to(doc)
    app.click(app.builder.banner.banner.ui.take)
    assert [(item.name, item.code, item.damage) for item in app.value.build.gear] == [("Last Word", "red", "heat")]


def test_another_setting_of_the_same_name_replaces_none_without_a_question(app, receive, answers):
    app.context.install(FIRST)
    ui = receive(replace(SECOND, id="another"))
    app.click(ui.make)
    assert ("different Setting called Sent" in answers.asked[0], InstalledSettings().get("Sent")) == (True, FIRST)
    assert app.value.id == "another"


def test_the_players_copy_never_takes_the_place_of_the_directors(app, receive, answers):
    whole = with_secrets()
    app.context.install(whole)
    ui = receive(players_copy(whole, DEFAULT))
    assert ("players' copy of your Setting" in ui.standing.text(), ui.take.isVisible()) == (True, False)
    app.click(receive(replace(players_copy(whole, DEFAULT), text="Older."), "old.json").take)
    assert ("for the Director only" in answers.asked[0], InstalledSettings().get("Veiled")) == (True, whole)


def test_edit_leads_to_the_editor_and_the_tab_comes_back_there(launch, tmp_path):
    (tmp_path / "mine.json").write_bytes(encode(FIRST))
    app = launch(tmp_path / "mine.json")
    app.click(app.view.cover.ui.edit)
    app.type(app.page("House rules").ui.house_rules, "No dice on the floor.")
    app.press("Ctrl+S")
    assert InstalledSettings().get("Sent").house_rules == "No dice on the floor."
    app.window.close()
    assert launch().view.page_name() == "house rules"


def test_two_tabs_of_one_setting_never_have_one_name(app, receive):
    app.open(FIRST)
    app.press("Ctrl+S")
    receive(SECOND)
    assert tabs(app) == ["Sent", "sent.json"]


def test_only_what_says_directors_holds_their_secrets(app, answers, tmp_path):
    whole = app.open(build_on_default(with_secrets(), DEFAULT, False)).value
    items = {"Players' Copy": "a.json", "Director's Copy": "b.json", "Players' H": "a.pdf", "Director's H": "b.pdf"}
    for item, name in items.items():
        answers.next = ["Continue", tmp_path / name] if item.startswith("Players") else [tmp_path / name]
        app.menu(app.view.ui.share, item)
    answers.next = [tmp_path / "c.pdf"]
    app.press("Ctrl+E")
    assert [MARK in " ".join(pdf_pages(tmp_path / f"{name}.pdf")) for name in "abc"] == [False, True, False]
    assert "Open Secret" in " ".join(pdf_pages(tmp_path / "c.pdf"))
    assert (MARK in (tmp_path / "a.json").read_text("utf-8"), load(tmp_path / "b.json")) == (False, whole)
    assert find_entry(load(tmp_path / "a.json"), "boons", "Open Secret")


def test_a_setting_of_only_the_books_entries_can_be_played_in(app, receive):
    ui = receive(add_entry(bulk_edits.strike_stand_ins(FIRST), "edges", Edge("Lost", drawback="No map.")))
    assert re.search("Gone from Boons: .*Haymaker", ui.details.toPlainText())
    app.click(ui.make)
    for name in app.texts(app.builder.ui.nav):
        app.page(name)
    app.click(app.builder.ui.finish)
    assert (app.value.build.species.name, {boon.source for boon in app.value.build.boons} <= {"book", "book-name"}) == (
        "Human",
        True,
    )
    assert (len(app.value.build.boons), {edge.name for edge in app.value.build.edges}) == (
        7,
        {"Combat Training", "Lost"},
    )


def test_a_story_that_is_written_at_the_forge_is_not_taken_for_an_outdated_text(app):
    app.open(equipment.add_without_paying(creation.new_character(DEFAULT), entry("Sword")))
    app.type(app.page("Forge").ui.story, "Notched.")
    assert (app.value.build.gear[0].text, app.builder.ui.banner_slot.isVisible()) == ("Notched.", False)


def test_enter_keeps_the_directors_entries_when_the_players_copy_is_edited(app, receive, monkeypatch):
    whole = with_secrets()
    app.context.install(whole)
    app.click(receive(players_copy(whole, DEFAULT)).edit)
    app.type(app.view.ui.pages.page.ui.text, "Newer.")
    monkeypatch.setattr(dialogs, "ask", ask)
    asked = []

    def enter():
        box = QApplication.activeModalWidget()
        asked.append(box.text())
        box.defaultButton().click()

    QTimer.singleShot(0, enter)
    app.press("Ctrl+S")
    assert ("Replacing it removes" in asked[0], InstalledSettings().get("Veiled")) == (True, whole)


def test_the_panel_lays_out_a_handbook_between_the_windows_events(app, qtbot, monkeypatch):
    monkeypatch.setattr(background, "SLICE_SECONDS", 0)
    app.open(FIRST)
    app.press("F7")
    ui = app.window.panels.preview.ui
    qtbot.waitUntil(lambda: ui.nothing.text() == "Laying out the pages…" and not ui.pages.pages)
    qtbot.waitUntil(lambda: len(ui.pages.pages) > 2)
    assert not ui.nothing.isVisible()
