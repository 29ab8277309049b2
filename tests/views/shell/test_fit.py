from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QComboBox, QPushButton, QScrollArea, QStyle, QStyleOptionComboBox

from davegui.rules.basics.effects import Evade
from davegui.rules.basics.entries import Boon
from davegui.views import theme
from davegui.views.shell.window import first_geometry
from tests.builders import star


@pytest.fixture(autouse=True)
def plain_size_afterwards(qtbot):
    yield
    theme.apply_theme("light")


def resize(app, width, height):
    app.window.resize(width, height)
    app.settle()
    app.settle()


def sideways(app):
    areas = (area for area in app.window.findChildren(QScrollArea) if area.isVisible())
    return [area.objectName() for area in areas if area.horizontalScrollBar().maximum()]


def overlapping(app):
    controls = [each for kind in (QComboBox, QPushButton) for each in app.view.findChildren(kind) if each.isVisible()]
    return [
        (one.objectName(), other.objectName())
        for one, other in combinations(controls, 2)
        if one.parent() is other.parent() and one.geometry().adjusted(1, 1, -1, -1).intersects(other.geometry())
    ]


def with_clipped_text(app):
    buttons = (each for each in app.view.findChildren(QPushButton) if each.isVisible() and each.text())
    return [each.text() for each in buttons if each.width() < each.sizeHint().width()]


@pytest.mark.parametrize(
    ("width", "height", "zoom"), [(680, 600, 100), (1060, 700, 100), (1320, 720, 100), (1366, 700, 200)]
)
def test_no_page_is_wider_than_the_window_or_crushed(app, sample, width, height, zoom):
    app.window.appearance.set_zoom(zoom)
    resize(app, width, height)
    for number, _page in enumerate(app.every_page(sample)):
        for _ in range(8):  # a layout's new size climbs one parent at a time
            app.settle()
        assert (app.window.size(), sideways(app)) == (QSize(width, height), []), number
        assert (overlapping(app), with_clipped_text(app)) == ([], [])


def test_in_a_narrow_window_a_roll_opens_a_drawer(app):
    app.open(star())
    resize(app, 680, 600)
    ui = app.window.ui
    assert not ui.side.isVisible()
    app.press("Ctrl+1")
    assert (app.tray.dice.isVisible(), app.window.width(), sideways(app)) == (True, 680, [])
    app.press("Esc")
    assert not ui.side.isVisible()
    app.click(app.view.ui.sheet)
    assert (ui.sheet_slot.isVisible(), ui.side.width()) == (True, 680)
    app.click(ui.close_side)
    assert not ui.side.isVisible()
    resize(app, 1366, 720)
    assert (ui.sheet_slot.isVisible(), ui.close_side.isVisible()) == (True, False)


def test_a_low_window_lists_every_page(app):
    app.open(star())
    resize(app, 1366, 500)
    assert app.view.ui.nav.verticalScrollBar().maximum() == 0


def test_a_wide_window_grows_the_preview_and_adds_columns(app):
    app.press("Ctrl+N")
    cards = app.view.ui.pages.page.ui.cards.cards
    assert cards.columnCount() == 2
    resize(app, 1920, 1040)
    assert cards.columnCount() == 3
    assert app.window.ui.side.width() > 600


def test_zoom_runs_from_80_to_200_and_is_kept(app, launch):
    def text_size():
        return app.view.ui.search.fontInfo().pixelSize()

    plain = text_size()
    app.press(*["Ctrl+-"] * 3)
    assert (app.toast, text_size()) == ("Zoom 80%", pytest.approx(plain * 0.8, abs=1))
    app.press(*["Ctrl+="] * 9)
    assert (app.toast, text_size()) == ("Zoom 200%", pytest.approx(plain * 2, abs=1))
    again = launch()
    assert again.context.preferences.zoom == 200
    again.press("Ctrl+0")
    assert text_size() == plain


@pytest.mark.parametrize(("pixels", "scale"), [(12, 1), (13, 1), (26, 2), (9, 0.75)])
def test_the_systems_text_size_is_followed(app, pixels, scale):
    ours = QApplication.font()
    font = QFont(ours)
    font.setPixelSize(pixels)
    QApplication.setFont(font)
    found = theme._system_scale(QApplication.instance())
    QApplication.setFont(ours)
    assert found == scale


@pytest.mark.parametrize("work_area", [QRect(0, 0, 1093, 574), QRect(0, 0, 911, 472), QRect(60, 30, 1280, 672)])
def test_the_first_window_leaves_room_for_its_title_bar(work_area):
    assert work_area.contains(first_geometry(QSize(1320, 720), work_area).adjusted(-4, -32, 4, 4))


def test_a_message_stays_in_the_middle_of_a_window_that_is_resized(app):
    app.context.message.emit("A long message. " * 10)
    resize(app, 680, 600)
    assert app.window.toast.geometry().center().x() == pytest.approx(340, abs=1)


def test_a_message_covers_no_part_of_the_page(app):
    app.open(star())
    app.context.message.emit("A message of two lines. " * 5)
    assert app.window.toast.geometry().bottom() < app.view.mapTo(app.window, QPoint()).y()


@pytest.mark.parametrize("width", [680, 1366])
def test_the_kinds_of_a_hit_are_not_cut_off(app, width):
    app.open(star(boons=(Boon("Parry", effects=(Evade(range="close"),)),)))
    resize(app, width, 720)
    page = app.page("Play")
    app.click(page.trackers.ui.take)
    for combo in (app.popover.kind, app.popover.range):
        option = QStyleOptionComboBox()
        combo.initStyleOption(option)
        field = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, combo
        widest = max(combo.fontMetrics().horizontalAdvance(combo.itemText(n)) for n in range(combo.count()))
        assert combo.isVisible()
        assert widest <= combo.style().subControlRect(*field).width()
    assert (app.window.width(), sideways(app)) == (width, [])
