"""Reading an adventure scene by scene, starting its fights, and printing the evening."""

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QPushButton

from davegui.models import new_documents
from davegui.storage.formats import load
from davegui.storage.ready_evenings import evening_path
from tests.builders import shipped, star, table_of


def pdf_pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def open_evening(app):
    new_documents.ready_evening(app.context, evening_path(shipped("fantasy")))
    app.settle()
    return app.view.pages["adventure"]


@pytest.fixture
def page(app):
    return open_evening(app)


def test_an_evening_opens_on_its_adventure_and_a_scene_starts_its_fight(app, page):
    assert "Harrow Hill" in page.ui.reading.toPlainText()
    app.click(page.ui.next_scene)
    assert "READ ALOUD" in page.ui.reading.toPlainText()
    app.offer(page.ui.scenes, "1. ")
    app.offer(page.ui.fights, "Start the fight: Skeletons at the ford")
    assert (app.value.fight.encounter, app.view.pages["fight"].isVisible()) == ("Skeletons at the ford", True)
    app.tab(app.view.ui.tabs, "Adventure")
    assert page.ui.reading.toPlainText().startswith("1. The kettle")


def test_next_scene_stays_under_the_pointer_until_the_last_scene(app, page):
    button, places = page.ui.next_scene, []
    while button.isVisible():
        places.append(button.geometry().bottomRight())
        app.click(button)
    assert places == [places[0]] * 5
    assert page.ui.reading.toPlainText().startswith("Two endings")


def test_one_click_on_a_settings_card_opens_its_evening(app):
    buttons = {each.accessibleName(): each for each in app.window.findChildren(QPushButton) if each.isVisible()}
    assert sum(name.startswith("Play a ready evening") for name in buttons) == 5
    app.click(buttons["Play a ready evening: Space"])
    assert (app.value.title, app.view.pages["adventure"].isVisible()) == ("Nine Minutes Late", True)


def test_each_opening_is_a_new_table_with_stars_of_its_own(app, page):
    first = app.value
    open_evening(app)
    assert app.view.doc.root.path is None
    assert not {each.id for each in (first, *first.cast)} & {each.id for each in (app.value, *app.value.cast)}


def test_a_director_writes_an_adventure_and_markup_stays_text(app):
    app.open(table_of(star()))
    app.tab(app.view.ui.tabs, "Adventure")
    ui = app.view.pages["adventure"].ui
    assert "no adventure yet" in ui.reading.toPlainText()
    app.click(ui.edit)
    app.type(ui.source, "A <b>door</b> & ![a map](map.png) [opens](file:x)")
    app.click(ui.edit)
    assert app.offers(ui.scenes) == ["Introduction"]
    assert "A <b>door</b> & a map" in ui.reading.toPlainText()
    assert "<img" not in ui.reading.toHtml()
    assert "href" not in ui.reading.toHtml()


def test_a_long_adventure_has_chips_for_the_scenes_nearby(app):
    app.open(replace(table_of(star()), adventure="\n".join(f"## Scene {n}" for n in range(500))))
    ui = app.view.pages["adventure"].ui
    app.offer(ui.scenes, "Scene 13")
    assert app.offers(ui.scenes) == [f"Scene {n}" for n in range(6, 20)]


def test_with_no_printer_the_evening_becomes_two_pdfs(app, page, answers, monkeypatch, tmp_path):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    answers.next = ["Export a PDF", tmp_path]
    app.click(page.ui.print)
    directors, players = (" ".join(pdf_pages(path)) for path in sorted(tmp_path.glob("*.pdf")))
    assert ("Crowmantle" in directors, "Crowmantle" in players, "Snick" in players) == (True, False, True)


def test_on_a_printer_no_secret_is_on_the_back_of_a_players_page(app, monkeypatch, tmp_path):
    def choose_printer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Printer"])
    monkeypatch.setattr(QPrintDialog, "exec", choose_printer)
    app.context.preferences.layout = "compact"
    app.open(replace(table_of(star()), adventure="The butler did it."))
    app.click(app.view.pages["adventure"].ui.print)
    assert ["butler" in text for text in pdf_pages(tmp_path / "printed.pdf")] == [False] * 4 + [True, False]


def test_each_star_is_saved_as_a_players_file(app, page, answers, tmp_path):
    (folder := tmp_path / "players").mkdir()
    answers.next = [folder]
    app.menu(page.ui.more, "Each Star")
    files = sorted(folder.iterdir())
    assert {load(path).title for path in files} == {each.title for each in app.value.cast if each.is_player}
    assert not any("Crowmantle" in path.read_text() for path in files)


def test_a_mob_rolls_initiative_under_its_own_name(app, page):
    app.offer(page.ui.scenes, "1. ")
    app.offer(page.ui.fights, "Start the fight")
    fight = app.view.pages["fight"]
    app.offer(fight.asking.ui.buttons, "Roll for all")
    assert "Skeleton" in app.texts(fight.report.ui.lines)
