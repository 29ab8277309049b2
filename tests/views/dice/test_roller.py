import pytest
from PySide6.QtGui import QGuiApplication

from davegui.rules.character import health
from tests.builders import star
from tests.views.painted import blobs
from tests.views.play.playing import click_row


@pytest.mark.parametrize(
    ("faces", "headline"),
    [([5, 5, 1], "2 against 2: wins the tie"), ([5, 1, 1], "1 against 2: loses"), ([6, 5, 1], "3 against 2: wins")],
)
def test_a_contest_against_what_the_director_announces(app, faces, headline):
    app.open(star())
    app.press("F8")
    app.click(app.tray.contest)
    app.enter(app.tray.their_number, 2)
    # Of 216 throws, 64 score nothing and 48 score one.
    assert app.tray.odds.text().splitlines()[0] == "to win (13/27)"
    app.dice.next = list(faces)
    app.click(app.tray.roll)
    assert app.result == headline
    assert app.offers(app.tray.offers) == ["Re-roll for 1 Spark", "Copy"]
    assert (app.tray.their_number.isVisible(), app.tray.needs.isVisible()) == (False, True)


def test_real_dice_ask_only_for_your_own_against_a_number(app):
    app.open(star(name="Mara\nVoss"))
    app.press("F8")
    app.click(app.tray.real)
    app.click(app.tray.contest)
    app.type(app.tray.their_number, 4)
    app.click(app.tray.roll)
    app.enter(app.tray.faces, "615")
    app.offer(app.tray.offers, "Copy")
    assert QGuiApplication.clipboard().text() == "Mara Voss: Vigor [6, 1, 5 against 4 announced] 3 against 4: loses"


def test_typed_real_dice_are_refused_if_the_attacker_was_knocked_out_meanwhile(app):
    app.open(star())
    app.window.ui.real_dice.trigger()
    page = app.page("Play")
    click_row(app, page, "Unarmed")
    app.pip(page.trackers.ui.wounds_pips, 3)
    knocked_out = app.value
    assert health.is_knocked_out(knocked_out)
    app.enter(app.tray.faces, "666")
    assert app.context.roller.latest is None
    assert app.toast == "Mara is Knocked Out, and cannot act"
    assert app.value == knocked_out
    assert not app.tray.asking.isVisible()


@pytest.mark.parametrize(("dice", "note"), [(5, "1 die more"), (2, "2 dice fewer")])
def test_circumstances_change_the_pool_and_are_named(app, dice, note):
    app.open(star(vigor=4))
    app.press("F8")
    app.pip(app.tray.count, dice)
    app.click(app.tray.roll)
    assert len(app.context.roller.latest.result.dice.faces) == dice
    assert f"{note} for circumstances" in app.tray.reasons.text()


def test_the_log_draws_its_faces_with_those_that_score_filled(app):
    app.open(star(vigor=4))
    app.dice.next = [1, 6, 1, 5]
    app.press("Ctrl+1", "Ctrl+2")
    first, second = (box for box in blobs(app.tray.log.viewport(), "vigor") if box[2] - box[0] > 8)
    assert (second[0] + second[2]) - (first[0] + first[2]) == 4 * 17  # a hollow one lies between them
