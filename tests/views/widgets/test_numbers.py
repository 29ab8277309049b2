"""What is typed is what is stored, in a form and in a grid alike."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QLocale, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from davegui.models.item_models.cast import COLUMNS
from davegui.rules.basics.typed_numbers import read_number
from davegui.rules.basics.values import Between, Refused
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.setting.editing import new_setting
from davegui.storage.formats import load
from tests.builders import DEFAULT, star, table_of
from tests.views.driver import LEFT, NO_KEYS


@pytest.mark.parametrize(
    ("text", "low", "wanted"),
    [
        ("12", 0, 12),
        ("+12", 0, 92),
        ("-12", 0, 68),
        ("\N{MINUS SIGN}12", 0, 68),
        ("1000-50", 0, 950),
        (" 1,200 + 5 - 7 ", 0, 1198),
        ("1 200", 0, 1200),
        ("+5-7", 0, 78),
        ("007", 0, 7),
        ("-5", -9, -5),
        ("+5", -9, 85),
    ],
)
def test_what_typed_text_means(text, low, wanted):
    assert read_number(text, 80, Between(low, 9999)) == wanted


@pytest.mark.parametrize(
    "text", ["lots", "1.5", "1,5", "12 5", "5-", "--5", "2d6", "9" * 5000], ids=lambda text: text[:9]
)
def test_anything_else_is_refused_and_never_guessed_at(text):
    with pytest.raises(Refused, match="not a whole number"):
        read_number(text, 80, Between(0, 9999))


@pytest.fixture(params=["form", "grid"])
def energy(request, app):
    """Click a Star's 80 Energy. Return functions that click it again and that read what is stored."""

    def click():
        if request.param == "grid":
            app.row(app.view.ui.grid, 0, COLUMNS.index("energy"))
        else:
            app.click(app.view.ui.pages.page.trackers.ui.energy.lineEdit())

    if request.param == "grid":
        app.open(table_of(star(vigor=4)))
    else:
        app.open(star(vigor=4))
        app.page("Play")
    click()
    return SimpleNamespace(click=click, stored=lambda: figures.energy(app.context.character))


@pytest.mark.parametrize(("typed", "stored"), [("12", 12), ("-12", 68), ("70-9", 61)])
@pytest.mark.parametrize("ending", ["Return", "Tab"])
def test_a_click_selects_the_number_and_nothing_is_stored_until_it_is_entered(app, energy, typed, stored, ending):
    app.keys(typed)
    assert energy.stored() == 80
    app.press(ending)
    assert (energy.stored(), app.window.doc.stack.count()) == (stored, 1)


@pytest.mark.parametrize(("typed", "stored", "said"), [("85", 80, "above 80"), ("-99", 0, "below 0"), ("x", 80, "“x”")])
def test_what_cannot_be_stored_is_said(app, energy, typed, stored, said):
    app.keys(typed)
    app.press("Return")
    assert (energy.stored(), said in app.toast) == (stored, True)


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_typing_is_cancelled(app, energy, key):
    app.keys("12")
    app.press(key, "Tab")
    assert (energy.stored(), app.window.doc.unsaved) == (80, False)


def test_undo_takes_back_only_the_last_value(app, energy):
    for typed in ("50", "-7", "31"):
        energy.click()
        app.keys(typed)
        app.press("Return")
    app.press("Ctrl+Z")
    assert energy.stored() == 43


def test_an_arrow_acts_at_once_and_after_what_was_typed(app, energy):
    app.press("Down")
    assert energy.stored() == 79
    app.keys("-9")
    app.press("Up")
    assert energy.stored() == 71


def test_saving_stores_what_is_being_typed(app, energy, answers, tmp_path):
    app.keys("-12")
    answers.next = [tmp_path / "saved.json"]
    app.press("Ctrl+S")
    assert (energy.stored(), load(tmp_path / "saved.json"), app.window.doc.unsaved) == (68, app.value, False)


def test_closing_asks_about_what_is_being_typed(app, energy, answers):
    app.keys("12")
    assert (app.window.close(), len(answers.asked)) == (False, 1)


def test_a_second_unsteady_click_still_leaves_the_number_selected(app, energy):
    digits = QApplication.focusWidget().lineEdit()
    QTest.mouseDClick(digits, LEFT, NO_KEYS, QPoint(3, 5))
    QTest.mousePress(digits, LEFT, NO_KEYS, QPoint(8, 5))
    QTest.mouseRelease(digits, LEFT, NO_KEYS, QPoint(11, 5))
    app.keys("2")
    app.press("Return")
    assert energy.stored() == 2


def test_two_typed_over_no_contamination_is_two(launch, cases):
    app = launch(cases / "grid-zero.json")
    app.row(app.view.ui.grid, "Cy", COLUMNS.index("contamination"))
    app.keys("2")
    app.row(app.view.ui.grid, "Ed")
    assert [character.play.contamination for character in app.value.cast] == [0, 0, 2, 0, 0, 0]


def test_typing_on_a_cell_opens_its_editor(app):
    app.open(table_of(star(vigor=4)))
    app.row(app.view.ui.grid, 0, COLUMNS.index("rank"))
    app.press("Right")
    app.keys("-")
    app.keys("15")
    app.press("Return")
    assert figures.energy(app.value.cast[0]) == 65


@pytest.mark.parametrize(
    ("had", "keys", "typed", "has"),
    [(105, (), "+250", 355), (1000, ("End",), "-50", 950), (1000, (), "-50", 950), (-20, ("End",), "+5", -15)],
)
def test_money_is_earned_and_spent(app, had, keys, typed, has):
    app.open(equipment.set_money(star(), had))
    app.click(app.page("Gear").ui.money.lineEdit())
    app.press(*keys)
    app.keys(typed)
    app.press("Return")
    assert figures.money(app.value) == has


def test_one_more_ration_is_not_a_tin_of_peaches(launch, cases):
    app = launch(cases / "two-foods.json")
    page = app.page("Play")
    app.click(page.ui.clock)
    for typed, quantities in (("15", [2, 13]), ("-14", [1, 0])):
        app.enter(app.popover.rations, typed)
        assert [item.quantity for item in app.value.build.gear] == quantities


def test_a_click_on_pips_stores_what_was_being_typed_first(app):
    app.open(star(vigor=4))
    ui = app.page("Play").trackers.ui
    app.type(ui.energy, "-12")
    app.pip(ui.wounds_pips, 1)
    assert (figures.energy(app.value), app.value.play.wounds) == (68, 1)


def test_the_rules_grid_edits_numbers_words_and_text(app):
    app.open(new_setting(DEFAULT))
    ui = app.page("Rules").ui
    for search, typed, ending in (
        ("spark in a full", "+2", "Return"),
        ("currency", "Groats", "Return"),
        ("speed in", "9", "Esc"),
        ("currency", "Pence", "Esc"),
    ):
        app.enter(ui.search, search)
        app.keys(typed)
        app.press(ending)
    app.enter(ui.search, "bare hands")
    app.press("Down")
    assert app.value.rules == replace(DEFAULT.rules, spark_pool=7, currency="Groats", unarmed_code="yellow")
    app.click(ui.reset_all)
    assert app.value.rules == DEFAULT.rules


@pytest.mark.parametrize("locale", ["de_DE", "fr_FR", "de_CH", "ar_EG"])
def test_a_sum_is_added_to_as_any_country_shows_it(app, locale):
    app.open(equipment.set_money(star(), 1_234_567))
    money = app.page("Gear").ui.money
    money.setLocale(QLocale(locale))
    money.setFocus()
    app.press("End")
    app.keys("-7")
    app.press("Return")
    assert figures.money(app.value) == 1_234_560
