"""Tests what must hold on every page: names for screen readers, plain text, the mouse wheel and contrast."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QTextDocumentFragment, QWheelEvent
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLabel, QTabBar

from davegui.assets import FORMS
from davegui.rules.basics.entries import Boon
from davegui.rules.character.build import with_build
from davegui.rules.play.reference import YOURS
from davegui.views.binding.tab_order import tab_stops
from davegui.views.high_contrast import contrast_ratio
from davegui.views.theme import THEMES
from tests.builders import star
from tests.views.driver import NO_KEYS
from tests.views.painted import painted_text

MARKUP = "R&D <b>x</b>"


def test_every_control_has_a_name_and_every_label_is_plain(app, sample):
    for _ in app.every_page(sample):
        for widget in tab_stops(app.window):
            named = isinstance(widget, QTabBar) or (isinstance(widget, QAbstractButton) and widget.text())
            assert named or widget.accessibleName(), widget.objectName()
        assert {label.textFormat() for label in app.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_the_wheel_leaves_values_alone(app, sample):
    turned = 0
    for _ in app.every_page(sample):
        for widget in [w for w in tab_stops(app.window) if isinstance(w, QAbstractSpinBox | QComboBox)]:
            text = widget.currentText if isinstance(widget, QComboBox) else widget.text
            before = text()
            for step in (120, -120, -120):
                spot, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
                event = QWheelEvent(
                    spot, spot, QPoint(), QPoint(0, step), Qt.MouseButton.NoButton, NO_KEYS, phase, False
                )
                QApplication.sendEvent(widget, event)
                assert (text(), event.isAccepted()) == (before, False)
            turned += 1
    assert turned > 50


def test_markup_and_ampersands_appear_as_typed(app, answers):
    app.open(star(name=MARKUP))
    app.window.doc.apply(
        f"Take {MARKUP}", lambda character: with_build(character, boons=(Boon(MARKUP, MARKUP, stat="vigor"),))
    )
    page, ui = app.page("Boons"), app.window.ui
    assert page.ui.text.toPlainText().count(MARKUP) == 2
    assert " ".join(painted_text(page.ui.list)).count(MARKUP) == 2
    tip = page.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tip).toPlainText() == f"{MARKUP}\n{MARKUP}"
    assert (ui.tabs.tabText(0), ui.undo.text()) == ("R&&D <b>x</b> •", "&Undo Take R&&D <b>x</b>")
    assert app.window.windowTitle().startswith(MARKUP)
    answers.next = [None]
    app.press("Ctrl+S")
    assert answers.asked == ["R&D b x b.json"]


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_enough_contrast(theme):
    inks = ("text", "muted", "accent", "good", "bad", "vigor", "agility", "smarts", "presence")
    pairs = [(ink, ground) for ink in inks for ground in ("window", "base", "rail", "hover", "chosen")]
    for ink, ground in (*pairs, ("on_gold", "gold"), ("on_gold", "bright_gold")):
        assert contrast_ratio(QColor(theme[ink]), QColor(theme[ground])) >= 4.5, (ink, ground)


@pytest.mark.parametrize("form", sorted(FORMS.rglob("*.ui")), ids=lambda form: form.stem)
def test_each_form_loads_without_the_app(qapp, form):
    assert QUiLoader().load(str(form)).children()


def test_help_is_searched_and_shows_the_open_characters_numbers(app):
    app.open(star(vigor=4))
    app.press("F1")
    reference = app.window.menus.reference
    reference.ui.search.setText("energy")
    text = reference.ui.text.toPlainText()
    assert (f"{YOURS}:" in text, "80" in text, "Armor" in text) == (True, True, False)
    reference.close()
    app.window.ui.about.trigger()
    assert any("daverulesrpg" in label.text() for label in QApplication.activeModalWidget().findChildren(QLabel))


def test_the_focus_stays_on_the_page_when_its_button_vanishes(app):
    app.open(star())
    page = app.page("Boons")
    page.ui.take.setFocus()
    app.press("Space")
    assert (len(app.value.build.boons), page.isAncestorOf(QApplication.focusWidget())) == (1, True)
