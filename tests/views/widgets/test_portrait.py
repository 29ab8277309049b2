"""Tests of a character's photo and emblem, and of the art picker."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from davegui.rules.character.framing import Framing
from davegui.views.entries.art_picker import ArtPicker
from tests.builders import star, sword
from tests.views.driver import LEFT, NO_KEYS

RED, BLUE = (1, 0, 0), (0, 0, 1)


@pytest.fixture
def box(app, answers, tmp_path):
    """The portrait box of a character whose tall photo is red at the top and blue at the bottom."""
    picture = QImage(80, 240, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    with QPainter(picture) as painter:
        painter.fillRect(0, 120, 80, 120, QColor("blue"))
    picture.save(str(tmp_path / "face.png"))
    app.open(star())
    ui = app.page("Concept").portrait.ui
    answers.next = [[tmp_path / "face.png"]]
    app.menu(ui.photo, "Choose")
    return ui


def middle(widget):
    """Return the colour in the middle of a widget, rounded because a photo may be stored with loss."""
    image = widget.grab().toImage()
    return tuple(round(part) for part in image.pixelColor(image.rect().center()).getRgbF()[:3])


def pick_art(app, button, words):
    """Open the art picker, search it and press Return."""
    app.click(button)
    [picker] = [each for each in app.window.findChildren(ArtPicker) if each.isVisible()]
    QTest.keyClicks(picker.ui.search, words + "\r")
    app.settle()
    app.activate()


def test_a_photo_is_dragged_in_its_frame_as_one_undo_step(app, box):
    assert middle(box.picture) == RED
    QTest.mousePress(box.picture, LEFT, NO_KEYS, QPoint(70, 140))
    for y in (0, -300):
        QTest.mouseMove(box.picture, QPoint(70, y))
    QTest.mouseRelease(box.picture, LEFT, NO_KEYS, QPoint(70, -300))
    assert (app.value.framing, middle(box.picture)) == (Framing(y=100), BLUE)
    app.press("Ctrl+Z")
    assert (app.value.framing, middle(box.picture)) == (Framing(), RED)


def test_a_photo_is_moved_and_zoomed_by_keys(app, box):
    box.picture.setFocus()
    app.press("Up", "Tab", "Right")
    assert app.value.framing == Framing(y=3, zoom=110)
    assert "Zoom the photo" in app.window.ui.undo.text()
    app.press("Ctrl+Z")
    assert app.value.framing == Framing(y=3)


def test_an_emblem_takes_the_place_of_the_photo(app, box):
    pick_art(app, box.emblem, "wolf howl")
    assert (app.value.art, app.value.portrait, box.zoom.isVisible()) == ("wolf-howl", b"", False)
    assert "You can undo" in app.toast


def test_art_is_found_by_the_name_of_a_shipped_entry_and_set_on_an_item(app):
    app.open(star(gear=(sword(),)))
    ui = app.page("Forge").ui
    pick_art(app, ui.art, "soulbound")
    assert (app.value.build.gear[0].art, ui.art.art) == ("chained-heart", "chained-heart")


def test_a_homemade_boon_has_art_from_its_name_until_some_is_picked(app):
    app.open(star())
    page = app.page("Boons")
    app.click(page.ui.write)
    app.keys("Friend of the wolf")
    app.press("Tab")
    assert page.editor.ui.art.art == "wolf-head"
    pick_art(app, page.editor.ui.art, "owl")
    assert (app.value.build.boons[0].art, app.cell(page.ui.list, "Friend of the wolf").art) == ("owl", "owl")
