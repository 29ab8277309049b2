"""Thousands of seeded random clicks, keys, undos and redos raise nothing, and undo back to the start."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QMenu,
    QScrollBar,
    QTabBar,
    QWidget,
)

from davegui.rules.building import creation
from davegui.rules.character.character import Character
from davegui.rules.directing import table_setting
from davegui.rules.directing.table import add_members
from davegui.storage.formats import decode, encode
from davegui.storage.installed_settings import InstalledSettings
from davegui.views.binding.tab_order import tab_stops
from davegui.views.printing import export_and_print
from tests.builders import unwritten
from tests.views.driver import LEFT, NO_KEYS

STEPS = int(os.environ.get("MONKEY_STEPS", "900"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))
KEYS = (
    "Up",
    "Down",
    "Left",
    "Right",
    "Space",
    "Return",
    "Backspace",
    "Del",
    "Tab",
    "Ctrl+A",
    "Ctrl+1",
    "Ctrl+I",
    "Ctrl+5",
)
WORDS = ("1", "3", "20", "456", "a", "Scrapper", "R&D <b>x</b>", " ", ", ", "-")


def poke(app, widget, rng):
    spot = QPoint(rng.randrange(max(1, widget.width())), rng.randrange(max(1, widget.height())))
    if isinstance(widget, QAbstractItemView) and rng.random() < 0.8:
        rows = min(widget.viewport().height(), max(1, widget.verticalHeader().length()))
        spot = QPoint(rng.choice((14, spot.x())), rng.randrange(max(1, rows)))
        rng.choice((QTest.mouseClick,) * 4 + (QTest.mouseDClick,))(widget.viewport(), LEFT, NO_KEYS, spot)
    elif isinstance(widget, QAbstractButton):
        # A button that owns a menu would wait for it to close.
        if menu := getattr(widget, "menu", lambda: None)():
            rng.choice(menu.actions()).trigger()
        else:
            QTest.mouseClick(widget, LEFT, NO_KEYS, QPoint(8, widget.height() // 2))
    elif isinstance(widget, QTabBar):
        QTest.mouseClick(widget, LEFT, NO_KEYS, widget.tabRect(rng.randrange(widget.count())).center())
    elif isinstance(widget, QAbstractSlider):
        QTest.mouseClick(widget, LEFT, NO_KEYS, spot)
    elif isinstance(widget, QComboBox) and not widget.isEditable():
        QTest.keyClick(widget, rng.choice((Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_End)))
    else:
        widget.setFocus()
        app.keys(rng.choice(WORDS)) if rng.random() < 0.6 else app.press(rng.choice(KEYS))


def dismiss(app, rng):
    while popup := QApplication.activePopupWidget():
        if isinstance(popup, QMenu) and popup.actions():
            rng.choice(popup.actions()).trigger()
        popup.close()
    for dialog in app.window.findChildren(QDialog):
        dialog.close()
    app.settle()
    if not app.window.isActiveWindow():
        app.activate()


@pytest.mark.parametrize("kind", ["blank", "fantasy", "wasteland", "table", "setting"])
def test_random_use_raises_nothing_and_undoes_to_the_start(app, sample, make_character, monkeypatch, kind):
    monkeypatch.setattr(export_and_print, "send_to_printer", lambda *_: None)
    rng, wasteland = Random(SEED), InstalledSettings().get("wasteland")
    cast = [
        sample("wasteland"),
        sample("fantasy"),
        *(make_character("wasteland", rank) for rank in ("co-star", "extra")),
    ]
    start = {
        "table": add_members(table_setting.new_table(wasteland), cast),
        "setting": wasteland,
        "blank": creation.new_character(wasteland),
    }.get(kind) or sample(kind)
    doc, window, values = app.open(start), app.window, set()
    for _ in range(STEPS):
        if window.doc is not doc:
            window.ui.tabs.setCurrentIndex(0)
        chance = rng.random()
        if chance < 0.06:
            app.press(rng.choice(("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")))
        elif chance < 0.09:
            app.view.turn_page(rng.choice((-1, 1, 1)))
        else:
            area = window.ui.side if chance < 0.2 and window.ui.side.isVisible() else app.view
            sliders = [w for w in area.findChildren(QAbstractSlider) if w.isVisible() and not isinstance(w, QScrollBar)]
            stops: list[QWidget] = [*tab_stops(area), *sliders]
            poke(app, rng.choice(stops), rng)
        dismiss(app, rng)
        values.add(doc.value)
    assert len(values) > STEPS // 30, "the run hardly changed anything, so it proves little"
    assert decode(encode(doc.value)) == doc.value
    doc.stack.setIndex(0)
    assert unwritten(doc.value) == unwritten(start)
    if isinstance(start, Character):
        assert {line.kind for chapter in doc.value.journal.chapters for line in chapter.lines} <= {"roll", "again"}
