from tests.builders import star


def test_a_reroll_names_the_dice_that_it_set_aside(app):
    app.open(star())
    app.dice.next = [1, 2, 3, 6, 5, 4]
    app.press("Ctrl+1")
    assert "Set aside" not in app.tray.reasons.text()
    app.offer(app.tray.offers, "Re-roll")
    assert app.tray.headline.text() == "3 Successes: passed"
    assert "Set aside: 1 2 3" in app.tray.reasons.text().splitlines()
