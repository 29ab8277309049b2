import os

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QDesktopServices

from davegui.models.item_models.cards import CardContent, CardsModel
from davegui.storage import library
from davegui.storage.formats import encode, load
from tests.builders import star, table_of
from tests.views.painted import painted_text


def save(value, path):
    path.write_bytes(encode(value))


@pytest.fixture
def folder(tmp_path, sample):
    folder = tmp_path / "campaign"
    (folder / "old").mkdir(parents=True)
    save(replace(sample("fantasy"), name="Élan", id="elan"), folder / "elan.json")
    save(replace(sample("wasteland"), name="Nurse", id="nurse"), folder / "old" / "nurse.json")
    save(replace(table_of(star()), name="Friday", id="friday"), folder / "friday.json")
    (folder / "package.json").write_text('{"name": "not ours"}')
    for age, name in enumerate(("friday.json", "elan.json", "old/nurse.json")):
        os.utime(folder / name, (1e9, 1e9 - age * 1e6))
    return folder


@pytest.fixture
def scanned(qtbot):
    def wait(app):
        app.context.library.scan()
        qtbot.waitUntil(lambda: not app.context.library.scanning.is_working)
        app.settle()
        return app.view.ui

    return wait


@pytest.fixture
def start_page(app, answers, folder, scanned):
    answers.next = [folder]
    app.click(app.view.ui.folder)
    return scanned(app)


def own(app):
    cards = app.view.ui.cards
    return [title for title, index in app.cards(cards).items() if cards.cards.card(index).file]


def restart(app, launch, *paths):
    assert app.window.close()
    return launch(*paths)


def test_a_folder_is_listed_with_the_last_played_first(app, start_page):
    assert own(app) == ["Friday", "Élan", "Nurse"]
    assert app.face(start_page.cards, "Élan").lines[:3] == ["Élan", "Knight Errant", "Fantasy · 63 XP"]
    assert "Knight Errant" in " ".join(painted_text(start_page.cards))
    app.menu(start_page.folder, "Stop Listing")
    assert own(app) == []


def test_cards_are_searched_grouped_and_opened(app, start_page, folder):
    app.click(start_page.by_setting)
    model = start_page.cards.cards
    assert [model.index(row, 0).data() for row in model.headings()] == ["Default", "Fantasy", "Wasteland", "Samples"]
    app.type(start_page.search, "knight ELAN")
    assert own(app) == ["Élan"]
    app.press("Return")
    assert app.window.doc.path == folder / "elan.json"


def test_what_is_saved_is_listed_next_time_with_its_portrait(app, launch, answers, tmp_path, cases):
    app.open(replace(star(), portrait=load(cases / "v1-character.json").portrait))
    answers.next = [tmp_path / "mara.json"]
    app.press("Ctrl+S", "Ctrl+W")
    again = restart(app, launch)
    face = again.face(again.view.ui.cards, "Mara")
    assert face.lines[-1] == "Played today"
    assert os.path.getsize(face.photo) > 0  # noqa: PTH202


def test_a_missing_file_says_so_and_a_moved_one_is_followed(app, start_page, folder, scanned):
    (folder / "friday.json").unlink()
    (folder / "elan.json").rename(folder / "old" / "moved.json")
    scanned(app)
    assert app.face(start_page.cards, "Friday").lines[-1] == "Its file is missing"
    assert [card.path.name for card in app.context.library.cards if card.name == "Élan"] == ["moved.json"]


def test_a_cards_menu(app, start_page, folder, scanned, monkeypatch):
    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: shown.append(url.toLocalFile()))
    app.card(start_page.cards, "Nurse", "Show in Folder")
    assert shown == [(folder / "old").as_posix()]
    assert str(folder / "old" / "nurse.json") in app.toast  # the stand-in opened nothing
    app.card(start_page.cards, "Nurse", "Remove from")
    scanned(app)
    assert own(app) == ["Friday", "Élan"]
    assert (folder / "old" / "nurse.json").exists()
    app.card(start_page.cards, "Élan", "Duplicate")
    assert app.window.doc.path is None
    assert app.value.build.boons == load(folder / "elan.json").build.boons
    assert app.value.id != "elan"


def test_a_start_reads_no_file_that_has_not_changed(app, start_page, launch, scanned, monkeypatch):
    assert app.window.close()
    read = []
    monkeypatch.setattr(library, "load", read.append)
    again = launch()
    scanned(again)
    assert (own(again), read) == (["Friday", "Élan", "Nurse"], [])


def test_a_broken_index_is_started_anew(launch, home):
    home.mkdir()
    (home / "start_page.json").write_bytes(b'{"cards": [7')
    assert own(launch()) == []


def test_the_tabs_and_their_pages_come_back(launch, folder):
    app = launch(folder / "elan.json")
    app.page("Forge")
    app.window.open_files([folder / "old" / "nurse.json", folder / "friday.json"])
    app.previous_tab()
    app.page("Play")
    again = restart(app, launch)
    assert (again.value.name, again.view.page_name()) == ("Nurse", "play")
    again = restart(again, launch)  # a tab that was never looked at keeps its page too
    again.previous_tab()
    assert (again.value.name, again.view.page_name()) == ("Élan", "forge")
    assert again.window.close()
    (folder / "friday.json").unlink()
    again = launch()
    assert [doc.value.name for doc in again.context.workspace.documents] == ["Élan", "Nurse"]
    assert "friday.json" in again.toast


def test_the_model_of_cards(qtmodeltester):
    model = CardsModel(CardContent)
    qtmodeltester.check(model)
    model.show([("First", list("abcde")), ("Empty", []), ("", ["f"])])
    model.set_columns(3)
    rows = [[model.index(row, n).data() for n in range(3)] for row in range(model.rowCount())]
    assert rows == [["First", None, None], ["a", "b", "c"], ["d", "e", None], ["f", None, None]]
    qtmodeltester.check(model)


def test_a_returning_players_characters_come_before_the_settings(app, answers, folder, scanned):
    ui = app.view.ui
    assert ui.worlds.y() < ui.library.y()
    answers.next = [folder]
    app.click(ui.folder)
    scanned(app)
    app.settle()
    assert ui.library.y() < ui.worlds.y()
    assert app.face(ui.cards, "Élan").tone == "setting_crimson"
    app.type(ui.search, "elan")
    assert not ui.worlds.isVisible()


def test_dice_are_one_click_from_the_start_page(app):
    app.click(app.view.ui.roll)
    assert (app.window.panels.shown, app.tray.roll.hasFocus()) == ("dice", True)
