"""What a screen reader is given. That Orca speaks it is checked by hand: see docs/building.md."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QColor, QKeyEvent, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from davegui.rules.character.build import Purchase
from davegui.views import high_contrast
from davegui.views.theme import THEMES, colours
from davegui.views.widgets import announcements
from davegui.views.widgets.input_behaviour import _WheelAndUndoFilter
from tests.builders import boon, star


@pytest.fixture
def heard(app, monkeypatch, qtbot):
    """Return a function that gives what has been announced since it was last called."""
    monkeypatch.setattr(announcements, "is_screen_reader_on", lambda: True)
    monkeypatch.setattr(announcements, "_register_announcer_role", lambda: None)
    monkeypatch.setattr(announcements, "PAUSE_MS", 10_000)

    def listen():
        voice = app.window.findChild(announcements.Announcer)
        voice._speak()
        return voice.accessibleName()

    app.open(star(boons=(boon("Bruiser"),)))
    app.context.message.emit("Ready")
    listen()
    return listen


def test_a_roll_a_refusal_a_save_and_a_page_turn_are_spoken(app, heard, answers, tmp_path):
    app.dice.next = [6, 1, 1]
    app.press("Ctrl+1")
    assert heard() == "Mara: Vigor. 2 Successes: passed. Faces 6, 1, 1. On offer: Re-roll for 1 Spark"
    app.press("Ctrl+PgDown")
    assert "Human" in heard()
    app.press("Ctrl+PgDown")
    assert (heard(), QApplication.focusWidget().text()) == ("Stats page", "Vigor")
    app.press("Tab", "Right")
    assert heard().startswith("Vigor 4 costs")
    answers.next = [tmp_path / "mara.json"]
    app.press("Ctrl+S")
    assert heard() == "Saved mara.json"


def test_search_results_and_the_text_of_a_pane_are_spoken(app, heard):
    ui = app.page("Boons").ui
    heard()
    app.keys("bruis")
    assert heard().startswith("Ticked. Bruiser, ")
    app.keys("zzz")
    assert heard() == "Nothing found"
    app.type(ui.search, "knack")
    app.press("Down")
    assert heard().endswith(f"2 of {ui.list.rows.rowCount()}")
    ui.text.setFocus()
    assert heard() == ui.text.toPlainText().rstrip(".")


def test_an_edit_is_spoken_with_its_effect_and_so_is_undoing_it(app, heard):
    ui = app.page("Play").trackers.ui
    heard()
    app.enter(ui.amount, 7)
    assert heard().startswith("7 damage: Energy 60 to 53")
    app.press("Ctrl+Z")
    assert heard() == "Undone: Take a hit"


def test_no_markup_is_in_any_name_or_description(app, sample):
    for _ in app.every_page(sample):
        for widget in app.view.findChildren(QWidget):
            if widget.isVisible() and (widget.toolTip() or widget.accessibleDescription()):
                said = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)
                assert "<qt>" not in said, widget.objectName()


def test_a_stats_slider_counts_what_was_bought(app):
    app.open(star(xp=25, purchases=(Purchase(25, stat="vigor"),)))
    pips = app.page("Stats").cards["vigor"].ui.pips
    assert (pips.value(), pips.minimum(), "1 bought with XP" in pips.accessibleDescription()) == (4, 2, True)
    app.click(app.view.ui.unlock)
    app.pip(pips, 3)
    assert (app.value.build.stats.vigor, pips.value()) == (2, 3)


def test_a_field_leaves_the_key_for_export_to_the_window(app):
    app.open(star())
    guard = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    assert _WheelAndUndoFilter().eventFilter(app.page("Concept").ui.name, guard)


def system(ground, ink):
    palette = QPalette(QColor(ground))
    palette.setColor(QPalette.ColorRole.WindowText, QColor(ink))
    return palette


@pytest.mark.parametrize(
    ("ground", "ink", "wanted"),
    [("black", "white", True), ("white", "black", True), ("#f3f3f3", "black", False), ("#1e1e1e", "white", False)],
)
def test_a_stark_system_palette_is_followed_and_all_its_text_is_readable(qapp, ground, ink, wanted):
    assert high_contrast.is_wanted(system(ground, ink)) == wanted
    theme = {
        name: QColor(each)
        for name, each in high_contrast.high_contrast_theme(system(ground, ink), list(THEMES["dark"])).items()
    }
    assert theme.keys() == THEMES["light"].keys()
    for tone in ("text", "muted", "accent", "good", "bad", "vigor", "line", "border"):
        assert (
            min(high_contrast.contrast_ratio(theme[tone], theme[on]) for on in ("base", "window", "chosen")) >= 5.5
        ), tone


def test_high_contrast_outlines_the_open_tab(app):
    app.open(star())
    app.open(star())
    app.window.ui.theme_contrast.trigger()
    tabs = app.window.ui.tabs
    picture = tabs.grab().toImage()
    tops = [picture.pixelColor(tabs.tabRect(each).center().x(), 0).name() for each in range(tabs.count())]
    app.window.appearance.set_theme("system")
    assert tops[-2:] == ["#ffffff", "#000000"]


def test_links_are_underlined_only_in_high_contrast(app):
    link = app.view.setting_cards[0].ui.surprise
    assert not link.font().underline()
    app.window.ui.theme_contrast.trigger()
    assert link.font().underline()


def test_high_contrast_can_be_chosen_and_left(app):
    app.window.ui.theme_contrast.trigger()
    assert high_contrast.contrast_ratio(colours["muted"], colours["window"]) > 20
    app.window.appearance.set_theme("system")
    assert (colours["window"].name(), QApplication.palette().window().color().name()) == (
        THEMES["light"]["window"],
    ) * 2
