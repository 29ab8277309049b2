import json
import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QApplication

from davegui.cli import main
from davegui.rules.basics.effects import Knack
from davegui.rules.basics.stats import STAT_WORDS, Stats
from davegui.rules.building.review import review
from davegui.rules.character.build import Purchase, Spares
from davegui.rules.character.traits import traits
from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.setting import strike
from davegui.storage.formats import decode, encode, load
from tests.builders import DEFAULT, boon, problems, star, table_of, unwritten
from tests.views.driver import pdf_pages

BOONS = ["Bruiser", "Scrapper", "Tough as Nails", "Deadeye", "Acrobat", "Perceptive", "Silver Tongue"]


def test_a_star_is_built_saved_reopened_rolled_and_exported(app, answers, tmp_path):
    app.click(app.setting_card("Default").new_character)
    page = app.page("Concept")
    for field, text in (
        (page.ui.name, "Mara Voss"),
        (page.ui.player, "Player One"),
        (page.ui.concept, "Weary Storm Pilot"),
        (page.ui.languages, "Common, Cloudspeech, Latin"),
        (page.ui.notes, "Owes somebody a ship."),
    ):
        app.type(field, text)
    app.click(app.builder.ui.next)
    app.click(app.builder.ui.next)
    cards = app.builder.ui.pages.page.cards
    for stat, rating in zip(cards, (3, 3, 3, 2), strict=True):
        app.pip(cards[stat].ui.pips, rating)
    page = app.page("Boons")
    for name in BOONS:
        app.row(page.ui.list, name, tick=True)
    page = app.page("Edges")
    for name in ("Combat Training", "Old Name"):
        app.type(page.ui.search, name)
        app.press("Return")
    page = app.page("Gear")
    app.row(page.ui.shop, "Sword")
    app.click(page.ui.buy)
    assert review(app.value) == []

    built, answers.next = app.value, [tmp_path / "mara.json"]
    app.press("Ctrl+S", "Ctrl+W")
    answers.next = [[tmp_path / "mara.json"]]
    app.press("Ctrl+O")
    assert unwritten(app.value) == unwritten(built)

    app.dice.next = [6, 5, 1]
    app.click(app.page("Stats").cards["vigor"].ui.roll)
    assert app.result == "3 Successes: passed"

    answers.next = [tmp_path / "mara.pdf"]
    app.press("Ctrl+E")
    text = " ".join(pdf_pages(tmp_path / "mara.pdf"))
    choices = ["Mara Voss", "Player One", "Weary Storm Pilot", "Cloudspeech", "Owes somebody a ship.", "Human"]
    for choice in (*choices, *BOONS, "Combat Training", "Old Name", "Sword"):
        assert choice.casefold() in text.casefold()


def test_a_star_is_built_rolled_and_printed_by_keys_alone(app, answers, tmp_path):
    def tab_to(name):
        for _ in range(60):
            if QApplication.focusWidget().accessibleName() == name:
                return
            app.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    app.press("Ctrl+N")
    app.keys("Keyes")
    app.press("Ctrl+PgDown")
    tab_to("Concept")
    app.keys("Typist")
    tab_to("Languages")
    app.keys("A, B, C")
    app.press("Ctrl+PgDown", "Ctrl+PgDown")
    for stat, steps in (("Vigor", 2), ("Agility", 2), ("Smarts", 2), ("Presence", 1)):
        tab_to(stat)
        app.press(*["Right"] * steps)
    for names in (BOONS, ["Combat Training", "Old Name"]):
        app.press("Ctrl+PgDown", "Ctrl+F")
        for name in names:
            app.keys(name)
            app.press("Return")
    assert review(app.value) == []
    app.dice.next = [5, 5]
    app.press("Ctrl+4")
    assert app.result == "2 Successes: passed"
    answers.next = [tmp_path / "keys.pdf"]
    app.press("Ctrl+E")
    assert "Typist" in pdf_pages(tmp_path / "keys.pdf")[0]


def test_the_picker_says_why_and_permission_lifts_the_limit(app):
    app.open(star(vigor=2))
    page = app.page("Boons")
    assert app.cell(page.ui.list, "Bruiser").reason == "Needs Vigor 3; you have 2"
    app.row(page.ui.list, "Bruiser", tick=True)
    assert (app.value.build.boons, app.toast) == ((), "Needs Vigor 3; you have 2")
    app.click(page.ui.takeable)
    app.click(page.ui.vigor)
    assert "Bruiser" not in app.texts(page.ui.list)
    assert set(app.texts(page.ui.list, "badge")) == {"Vigor", "1 Spark · Vigor"}

    app.toggle_permission()
    app.row(page.ui.list, "Bruiser", tick=True)
    assert app.value.build.boons == (boon("Bruiser"),)
    assert page.ui.vigor.text() == "Vigor 1/3"


def test_stats_cannot_be_overspent_and_the_pips_spring_back(app):
    app.open(star())
    card = app.page("Stats").cards["vigor"].ui
    app.pip(card.pips, 5)
    assert (app.value.build.stats, card.pips.value()) == (Stats(3, 3, 3, 2), 3)
    assert "costs 4 more points" in app.toast
    assert (card.chance.text(), card.step.text()) == (
        "Good · 70% to succeed",
        "Allows 5 Boons · The next die costs 2 points",
    )


def test_lowering_a_stat_is_a_listed_problem_that_leads_to_its_page(app):
    app.open(star(boons=(boon("Bruiser"),)))
    app.pip(app.page("Stats").cards["vigor"].ui.pips, 2)
    builder = app.builder.ui
    app.row(builder.todo, "Bruiser needs Vigor 3; you have 2.")
    assert builder.nav.current == "boons"
    assert app.value.build.boons == (boon("Bruiser"),)


def test_a_player_writes_a_boon_that_gives_knack(app):
    app.open(star())
    page = app.page("Boons")
    app.click(page.ui.write)
    app.keys("Scrapper Deluxe")  # passes through a name that is taken
    app.choose(page.editor.ui.stat, "Smarts")
    app.menu(page.editor.effects.ui.add, "Knack")
    app.type(page.editor.effects.panels[Knack].ui.when, "reading clouds")
    [own] = app.value.build.boons
    assert (own.name, own.stat, own.effects) == ("Scrapper Deluxe", "smarts", (Knack("smarts", "reading clouds"),))

    app.menu(page.ui.share, "Copy into a new Setting")
    assert app.value.boons[-1] == own


def test_an_edge_is_taken_twice_and_brings_its_secrets(app):
    app.open(star())
    assert "Secrets" not in app.texts(app.builder.ui.nav)
    page = app.page("Edges")
    app.row(page.ui.list, "Mysterious Blood")
    assert re.search("Benefit:.*Drawback:.*Second grade:", page.ui.text.toPlainText(), re.DOTALL)
    app.click(page.ui.take)
    app.click(page.ui.take)
    page = app.page("Secrets")
    app.choose(page.ui.craft, "Shadowbinding")
    app.row(page.ui.list, "Dusk Mantle", tick=True)
    assert (traits(app.value).craft_grade, page.ui.count.text()) == (2, "1 of 4 chosen")


def test_a_choice_is_asked_for_and_kept(app):
    app.open(star())
    page = app.page("Boons")
    app.row(page.ui.list, "Scholar", tick=True)
    app.type(page.choice.ui.answer, "Moths")
    assert app.value.build.boons[0].title == "Scholar (Moths)"


def test_typing_is_one_named_undo_step_even_in_the_field(app):
    app.press("Ctrl+N")
    app.keys("Mara")
    assert app.window.ui.undo.text() == "&Undo Change “Name”"
    app.press("Ctrl+Z")
    assert (app.value.name, app.page("Concept").ui.name.text(), app.window.doc.unsaved) == ("", "", False)
    app.press("Ctrl+Shift+Z")
    assert app.value.name == "Mara"


def test_surprise_and_finish_are_one_step_each(app):
    app.press("Ctrl+N")
    app.keys("Kept")
    before = app.value
    app.click(app.builder.ui.finish)
    assert (app.value.name, review(app.value)) == ("Kept", [])
    app.press("Ctrl+Z")
    assert app.value == before
    app.press("Ctrl+N")
    before = app.value
    app.click(app.page("Concept").ui.surprise)
    assert review(app.value) == []
    app.press("Ctrl+Z")
    assert app.value == before


def test_a_portrait_is_chosen_dropped_or_pasted(app, answers, tmp_path):
    app.open(star())
    page, portraits = app.page("Concept"), set()
    for colour in ("red", "green", "blue"):
        image = QImage(60, 40, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor[colour])
        image.save(str(tmp_path / f"{colour}.png"))
    answers.next = [[tmp_path / "red.png"]]
    QGuiApplication.clipboard().setImage(image)
    for act in (
        lambda: app.menu(page.portrait.ui.photo, "Choose"),
        lambda: app.drop(tmp_path / "green.png"),
        lambda: app.menu(page.portrait.ui.photo, "Paste"),
    ):
        act()
        portraits.add(app.value.portrait)
    QGuiApplication.clipboard().clear()
    assert len(portraits - {b""}) == 3

    (tmp_path / "notes.png").write_text("no picture")
    answers.next = [[tmp_path / "notes.png"]]
    app.menu(page.portrait.ui.photo, "Choose")
    assert "notes.png" in app.message()


def test_the_typed_by_hand_file_opens_and_saves_whole(launch, answers, cases, tmp_path):
    app = launch(cases / "typed-by-hand.json")
    for name in app.texts(app.builder.ui.nav):
        app.page(name)
    answers.next = [tmp_path / "again.json"]
    app.press("Ctrl+Shift+S")
    assert load(tmp_path / "again.json") == load(cases / "typed-by-hand.json")


def test_a_sample_opens_from_the_start_page_with_its_sheet_one_click_away(app, qtbot):
    app.card(app.view.ui.cards, "Odile Nightjar")
    assert (review(app.value), app.window.doc.path) == ([], None)
    app.click(app.view.ui.sheet)
    qtbot.waitUntil(lambda: len(app.window.panels.preview.ui.pages.pages) == 2)


@pytest.mark.parametrize("from_ready", [False, True])
def test_print_draws_the_same_sheet_on_the_printer(app, monkeypatch, tmp_path, from_ready):
    def choose_printer(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Printer"])
    monkeypatch.setattr(QPrintDialog, "exec", choose_printer)
    app.open(star(concept="Inkwell"))
    app.click(app.page("Ready").ui.print) if from_ready else app.press("Ctrl+P")
    text, _ = pdf_pages(tmp_path / "printed.pdf")
    assert "Inkwell" in text


def test_with_no_printer_a_pdf_is_offered(app, monkeypatch, answers, tmp_path):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    app.open(star())
    answers.next = ["Export a PDF", tmp_path / "instead.pdf"]
    app.press("Ctrl+P")
    assert len(pdf_pages(tmp_path / "instead.pdf")) == 2


@pytest.mark.parametrize(
    "keys", [("Ctrl+A", "Del"), ("Ctrl+A", "x"), ("Backspace",) * 12], ids=["delete", "overtype", "backspace"]
)
def test_undo_brings_back_text_that_was_typed_and_then_lost(app, keys):
    app.open(star())
    app.type(app.page("Concept").ui.notes, "A long story")
    app.press(*keys, "Ctrl+Z")
    assert app.value.notes == "A long story"


def test_what_is_held_leads_the_list_but_a_tick_moves_no_row(app):
    app.open(star(boons=(boon("Haggler"),)))
    page = app.page("Boons")
    before = app.texts(page.ui.list)
    app.row(page.ui.list, "Sleuth", tick=True)
    assert (before[0], app.texts(page.ui.list)) == ("Haggler", before)
    app.page("Stats")
    assert app.texts(app.page("Boons").ui.list)[:2] == ["Sleuth", "Haggler"]


def test_a_stat_card_gives_each_figure(app):
    app.open(star(4, 2, 1, 1, xp=25, purchases=(Purchase(25, stat="agility"),)))
    page = app.page("Stats")
    ui = page.ui
    assert [w.text() for w in (ui.points_left, ui.energy, ui.spark, ui.wounds, ui.speed)] == [
        "4 of 10 points left",
        "80",
        "5",
        "3",
        "30",
    ]
    card = page.cards["agility"].ui
    assert (card.number.text(), card.step.text(), card.pips.extra) == (
        "3",
        "Allows 5 Boons · The next die costs 25 XP · 1 bought with XP",
        1,
    )
    app.click(card.roll)
    assert len(app.context.roller.latest.result.dice.faces) == 3


def test_each_chip_shows_its_stats_boons_and_a_pick_is_given_back(app):
    app.open(star(boons=(boon("Scrapper"),)))
    ui = app.page("Boons").ui
    for chip, stats in (
        (ui.agility, {"Agility"}),
        (ui.smarts, {"Smarts"}),
        (ui.presence, {"Presence"}),
        (ui.all, set(STAT_WORDS.values())),
    ):
        app.click(chip)
        assert {badge.split()[-1] for badge in app.texts(ui.list, "badge")} == stats
    app.row(ui.list, "Scrapper")
    assert (ui.count.text(), ui.take.isVisible()) == ("1 of 7 chosen", False)
    app.click(ui.drop)
    assert (app.value.build.boons, app.value.build.spares, ui.count.text()) == ((), Spares(), "0 of 7 chosen")


def test_the_concept_pages_buttons(app):
    app.open(star(name="", portrait=b"a picture"))
    ui = app.page("Concept").ui
    app.click(ui.random_name)
    app.menu(ui.add_language, DEFAULT.languages[1])
    app.menu(app.page("Concept").portrait.ui.photo, "Remove")
    character = app.value
    assert (character.name.split()[0] in DEFAULT.given_names, character.build.languages, character.portrait) == (
        True,
        DEFAULT.languages[1:2],
        b"",
    )
    assert (ui.languages_count.text(), "You can undo" in app.toast) == ("1 of 3", True)
    app.choose(ui.setting, "Space")
    assert (app.value.setting, app.value.rules.currency) == ("Space", "Credits")


def test_back_opens_the_page_before(app):
    app.open(star())
    app.page("Edges")
    app.click(app.builder.ui.back)
    assert app.builder.ui.nav.current == "boons"


def test_the_window_and_check_list_the_same_problems(app, tmp_path, capsys):
    app.context.install(strike(replace(new_setting(DEFAULT), name="Strict"), "boons", "Bruiser", True))
    character = star(vigor=2, setting="Strict", boons=(boon("Bruiser"),))
    app.open(character)
    shown = [text for text in app.todos() if "Bruiser" in text]
    assert app.texts(app.builder.ui.todo, "badge") == ["Breaks a rule"]
    for value in (character, table_of(character)):
        (tmp_path / "file.json").write_bytes(encode(value))
        assert main(["check", "--json", str(tmp_path / "file.json")]) == 1
        assert json.loads(capsys.readouterr().out)["problems"] == shown
    assert shown == ["The Director has ruled out Bruiser.", "Bruiser needs Vigor 3; you have 2."]


def test_an_unticked_boon_of_ones_own_stays_in_the_list_with_its_text(app):
    app.open(star())
    page = app.page("Boons")
    ui = page.ui
    for name in ("First", "Second"):
        app.click(ui.write)
        app.keys(name)
        app.type(page.editor.ui.text, f"The {name}")
    written = app.value.build.boons
    app.row(ui.list, "First", tick=True)
    assert (app.texts(ui.list)[:2], app.cell(ui.list, "First").check, "The First" in ui.text.toPlainText()) == (
        ["First", "Second"],
        False,
        True,
    )
    assert decode(encode(app.value)).build.spares.boons == written[:1]
    app.row(ui.list, "First", tick=True)
    assert (app.value.build.boons, app.value.build.spares, app.texts(ui.list)[:2]) == (
        written[::-1],
        Spares(),
        ["First", "Second"],
    )
    app.click(ui.edit)
    assert ui.text.isVisible()
    app.click(ui.drop)
    app.click(ui.forget)
    assert (app.value.build.spares, app.texts(ui.list)[0], "You can undo" in app.toast) == (Spares(), "Second", True)


def test_renaming_ones_own_boon_keeps_what_requires_it(launch, cases):
    app = launch(cases / "rename-own.json")
    page = app.page("Boons")
    app.row(page.ui.list, "Old Trick")
    app.click(page.ui.edit)
    app.enter(page.editor.ui.name, "New Trick")
    assert (problems(app.value), app.value.build.boons[1].effects[0].name) == ([], "New Trick")
    assert page.ui.list.current.name == "New Trick"


def test_surprise_me_leaves_anybodys_work_in_its_own_tab(launch, answers, sample, tmp_path):
    path = tmp_path / "veteran.json"
    path.write_bytes(encode(sample("fantasy")))
    app = launch(path)
    veteran = app.window.doc
    app.click(app.page("Concept").ui.surprise)
    first = app.value
    app.click(app.page("Concept").ui.surprise)  # a stranger who is untouched is simply replaced
    assert (app.window.ui.tabs.count(), app.value != first, app.value.setting) == (2, True, "Fantasy")
    app.press("Ctrl+S")
    assert (load(path), veteran.unsaved, app.value.id != veteran.value.id) == (sample("fantasy"), False, True)
    app.type(app.page("Concept").ui.notes, "Mine now")
    app.click(app.page("Concept").ui.surprise)
    assert app.window.ui.tabs.count() == 3
