from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QColor

from davegui.rules.character.character import PlayState
from davegui.views.theme import THEMES, colours
from tests.builders import DEFAULT, armor, star, sword, table_of
from tests.views.painted import blobs, painted_dice, painted_text


def test_a_list_paints_each_rows_text_badge_and_second_line(app):
    app.open(star(gear=(sword(), armor(rating=2, equipped=False))))
    owned = app.page("Gear").ui.owned
    assert " ".join(painted_text(owned)) == (
        "Sword Wielded 5 damage per Success (Yellow), close, bladed. You roll 3 dice, 7.5 damage on average. "
        "Coat Packed Armor Rating 2."
    )


def test_a_tick_and_the_selection_are_painted_on_their_own_rows(app):
    app.open(star(gear=(sword(equipped=False), armor(), sword(name="Spare", equipped=False))))
    owned = app.page("Gear").ui.owned
    app.row(owned, "Spare")

    def rows_with(tone):
        return {owned.rowAt((box[1] + box[3]) // 2) for box in blobs(owned.viewport(), tone)}

    assert (rows_with("gold"), rows_with("chosen")) == ({1}, {2})


def test_an_empty_list_says_what_to_do(app):
    app.open(star())
    owned = app.page("Gear").ui.owned
    assert " ".join(painted_text(owned)) == owned.property("empty")


def test_the_grid_paints_every_cell(app):
    app.open(
        table_of(star(4, 3, 2, 1, gear=(armor(rating=6),), play=PlayState(energy_lost=9, wounds=1, contamination=12)))
    )
    painted = painted_text(app.view.ui.grid.viewport())
    assert [line.replace(" ", "") for line in painted] == ["MaraStar71/801/35/54321601,00000/312(Exposed)"]


def test_the_dice_show_their_faces_and_what_each_scores(app):
    app.window.ui.tumble.trigger()
    app.open(star(vigor=5))
    app.dice.next = [6, 2, 5, 3, 6]
    app.press("Ctrl+1")
    assert painted_dice(app.tray.dice, "vigor", "base") == [6, 5, 6]
    assert painted_dice(app.tray.dice, "base", "muted") == [2, 3]
    assert painted_text(app.tray.dice) == ["+2 – +1 – +2"]


def test_a_contest_paints_both_sides(app):
    app.window.ui.tumble.trigger()
    app.open(star(vigor=2))
    app.press("F8")
    app.click(app.tray.contest)
    app.choose(app.tray.against, "Against dice")
    app.dice.next = [5, 6, 6]
    app.offer(app.tray.quick_rolls, "Vigor")
    assert (painted_dice(app.tray.dice, "vigor", "base"), painted_dice(app.tray.dice, "accent", "base")) == (
        [5, 6],
        [6],
    )


def test_the_chart_fills_the_bars_that_pass_in_proportion(app):
    app.open(star(vigor=2))
    app.press("F8")
    heights = [bottom - top for _, top, _, bottom in blobs(app.tray.chart, "vigor")]
    assert len(heights) == 4  # of the totals 0 to 4, which come up 16, 8, 9, 2 and 1 times in 36
    assert heights[1] > heights[0] > 3 * heights[2] >= 3 * heights[3]
    painted = " ".join(painted_text(app.tray.chart)).split()
    assert sorted(painted) == sorted(["44%", "22%", "25%", "6%", "3%", *"01234"])
    app.enter(app.tray.needs, 3)
    assert len(blobs(app.tray.chart, "vigor")) == 2


def test_a_stat_paints_a_die_for_each_point(app):
    app.open(star(agility=3))
    assert painted_dice(app.page("Stats").cards["agility"].ui.pips, "agility", "base") == [1, 2, 3]


def test_trackers_paint_what_is_left(app):
    doc = app.open(star(vigor=4, play=PlayState(energy_lost=60, spark_spent=2)))
    ui = app.page("Play").trackers.ui
    assert len(blobs(ui.spark_pips, "gold")) == 3
    [(left, _, right, _)] = blobs(ui.energy_pips, ui.energy_pips.property("tone"))
    assert round((right - left) / ui.energy_pips.width(), 1) in (0.2, 0.3)
    doc.apply("Wound", lambda character: replace(character, play=PlayState(wounds=2)))
    tone = ui.wounds_pips.property("tone")
    image = ui.wounds_pips.grab().toImage()
    filled = [image.pixelColor(ui.wounds_pips.pip_rect(n).center().toPoint()) == colours[tone] for n in (1, 2, 3)]
    assert filled == [True, True, False]


def test_a_long_name_is_painted_short(app):
    app.open(replace(DEFAULT, name="Maximiliana " * 9))
    [painted] = painted_text(app.view.ui.name)
    assert (painted.lower().startswith("maximiliana"), painted.endswith("…")) == (True, True)


def test_the_preview_paints_the_sheet(app, qtbot):
    app.open(star())
    pages = app.window.panels.preview.ui.pages
    qtbot.waitUntil(lambda: bool(pages.pages))
    image = pages.grab().toImage()
    shades = [image.pixelColor(x, y).lightness() for x in range(9, image.width() - 9, 2) for y in range(9, 200, 2)]
    assert 0.5 < sum(shade > 200 for shade in shades) / len(shades) < 0.99


def test_icons_follow_the_theme(app):
    for action, wanted in ((app.window.ui.theme_dark, "dark"), (app.window.ui.theme_light, "light")):
        action.trigger()
        image = app.window.ui.plus.icon().pixmap(18).toImage()
        assert abs(image.pixelColor(9, 9).lightness() - QColor(THEMES[wanted]["text"]).lightness()) < 9


class Paints(QObject):
    """An event filter that counts paint events."""

    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_a_new_text_repaints_nothing_else_under_the_same_tabs(app):
    app.open(table_of(star()))
    ui = app.view.ui
    paints = Paints()
    for text in ("Once, to settle", "Twice"):
        paints.count = 0
        ui.grid.viewport().installEventFilter(paints)
        ui.tally.setText(text)
        for _ in range(5):
            app.settle()
    assert paints.count == 0
