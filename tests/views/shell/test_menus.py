import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QTabBar

from davegui.rules.building.review import review
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.setting.editing import new_setting
from davegui.storage.formats import encode
from davegui.storage.installed_settings import InstalledSettings
from davegui.views.theme import THEMES
from tests.builders import DEFAULT, star, sword, table_of
from tests.views.driver import LEFT


def test_the_start_page_makes_each_kind_of_thing(app, answers):
    app.click(app.setting_card("Space").surprise)
    for setting, item in (("Fantasy", "New Table"), ("Space", "Edit a Copy"), ("Space", "New Extra")):
        app.press("Ctrl+T")
        app.menu(app.setting_card(setting).more, item)
    assert app.value.rank == "extra"
    app.press("Ctrl+W")
    character, table, s = (doc.value for doc in app.context.workspace.documents)
    assert (character.rank, character.setting, review(character), table.setting, s.name) == (
        "star",
        "Space",
        [],
        "Fantasy",
        "My Space",
    )
    assert len({character.id, table.id, s.id, InstalledSettings().get("Space").id, ""}) == 5
    app.click(app.window.ui.plus)
    app.click(app.view.ui.open)
    assert answers.asked == ["Open"]


def test_the_menus_make_each_kind_of_thing_in_the_setting_in_front(app):
    app.open(star(setting="Space"))
    for action, kind in (("surprise", Character), ("new_table", Table), ("new_character", Character)):
        getattr(app.window.ui, action).trigger()
        assert (type(app.value), app.value.setting) == (kind, "Space")
    app.window.ui.finish.trigger()
    app.window.ui.award_session.trigger()
    assert (review(app.value), traits(app.value).xp_earned) == ([], figures.session_xp(app.value))
    app.window.ui.new_setting.trigger()
    assert (app.value.name, app.window.ui.finish.isEnabled()) == ("My Setting", False)


def test_tabs_and_pages_are_turned_both_ways(app):
    for name in "ABC":
        app.open(star(name=name))
    app.previous_tab()
    app.press("Ctrl+PgDown", "Ctrl+PgDown", "Ctrl+PgUp")
    assert (app.value.name, app.builder.ui.nav.current) == ("B", "species")
    app.next_tab()
    app.next_tab()
    assert app.value.name == "A"


def test_the_dice_menu_lists_the_characters_rolls_and_copies_the_log(app):
    app.open(star(gear=(sword(),)))
    menu = app.window.ui.dice_menu
    menu.aboutToShow.emit()
    app.dice.next = [6, 1, 1]
    next(action for action in menu.actions() if action.text() == "Sword").trigger()
    app.window.ui.copy_log.trigger()
    assert QGuiApplication.clipboard().text() == "Mara: Sword [6, 1, 1] 2 Successes: 10 damage"


def test_a_recent_file_is_opened_from_its_menu_and_quit_closes(launch, tmp_path):
    (tmp_path / "R&D.json").write_bytes(encode(star()))
    app = launch(tmp_path / "R&D.json")
    app.press("Ctrl+W")
    app.window.ui.recent_menu.aboutToShow.emit()
    [action] = app.window.ui.recent_menu.actions()
    action.trigger()
    assert (action.text(), app.value) == ("R&&D.json", star())
    app.press("Ctrl+Q")
    assert not app.window.isVisible()


@pytest.mark.parametrize(
    "value",
    [star(id="one"), replace(table_of(), name="Mara", id="one"), replace(new_setting(DEFAULT), name="Mara", id="one")],
    ids=lambda value: type(value).__name__,
)
def test_a_duplicate_is_a_new_one(app, value):
    app.open(value)
    app.window.ui.duplicate.trigger()
    assert (app.value.name, app.value.id not in ("", "one"), app.window.doc.unsaved) == ("Mara copy", True, True)
    assert replace(app.value, id="one", name="Mara") == value


@pytest.mark.parametrize("others", [0, 1])
def test_closing_a_tab_leaves_the_focus_on_the_page_that_is_next(app, others):
    for _ in range(others + 1):
        app.open(star())
    app.press("Ctrl+1", "Ctrl+W")
    assert app.view.isAncestorOf(QApplication.focusWidget())
    app.press("Space")
    assert len(app.context.roller.log.lines) == 1


def test_a_tab_is_chosen_and_closed_by_the_mouse(app):
    for name in "AB":
        app.open(star(name=name))
    ui = app.window.ui
    app.click(ui.tabs, ui.tabs.tabRect(0).center() - QPoint(12, 0))
    assert ui.tabs.tabButton(1, QTabBar.ButtonPosition.RightSide).accessibleName() == "Close B"
    app.click(ui.tabs.tabButton(1, QTabBar.ButtonPosition.RightSide))
    assert ([doc.value.name for doc in app.context.workspace.documents], app.value.name) == (["A"], "A")


def test_the_theme_goes_back_to_the_systems(app):
    for action, theme in ((app.window.ui.theme_dark, "dark"), (app.window.ui.theme_system, "light")):
        action.trigger()
        assert app.window.palette().window().color().name() == THEMES[theme]["window"]


def test_help_and_about_are_closed_by_their_buttons(app):
    for action in (app.window.ui.reference, app.window.ui.about):
        action.trigger()
        [dialog] = [each for each in app.window.findChildren(QDialog) if each.isVisible()]
        QTest.mouseClick(dialog.findChild(QDialogButtonBox).buttons()[0], LEFT)
        assert not dialog.isVisible()
