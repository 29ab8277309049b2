from PySide6.QtCore import QAbstractAnimation
from PySide6.QtGui import QGuiApplication

from davegui.rules.character import figures
from davegui.rules.character.character import Play
from tests.builders import boon, quality, star, sword


def test_any_pool_rolls_with_no_character_open(app):
    app.dice.next = [4, 6]
    app.click(app.tray.knack)
    app.click(app.tray.pool_2)
    assert app.tray.headline.text() == "3 Successes: passed"
    app.dice.next = [3, 4]
    app.choose(app.tray.what, "2d6")
    app.click(app.tray.roll)
    app.click(app.tray.copy)
    assert QGuiApplication.clipboard().text() == "2 dice [4 6] 3 Successes: passed\n2d6 [3 4] Total 7"


def test_knack_is_claimed_in_one_click(app):
    app.open(star(boons=(boon("Perceptive"),)))
    app.dice.next = [4, 1, 1]
    app.press("Ctrl+3")
    assert app.offers(app.tray.offers) == ["Re-roll (1 Spark)", "Stack the Deck (1 Spark)", "Knack: Perceptive"]
    app.offer(app.tray.offers, "Knack")
    assert app.tray.headline.text() == "1 Success: passed"
    assert "4: one Success, Knack (Perceptive)" in app.tray.reasons.text()


def test_a_reroll_spends_spark_once_and_redo_never_rolls(app):
    app.open(star())
    app.dice.next = [1, 1, 1, 6, 1, 1]
    app.press("Ctrl+1")
    app.offer(app.tray.offers, "Re-roll")
    assert (app.tray.headline.text(), app.offers(app.tray.offers)) == ("2 Successes: passed", [])
    app.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert (figures.spark(app.value), app.tray.log.rows.rowCount()) == (4, 2)


def test_the_sneak_of_the_rules_with_its_odds_and_a_forced_reroll(app):
    app.open(star(agility=1))
    app.press("F8")
    app.choose(app.tray.what, "Agility")
    app.choose(app.tray.against, "Against a pool")
    app.choose(app.tray.their_pool, "2 dice")
    app.click(app.tray.their_knack)
    assert "11/27" in app.tray.odds.text()
    app.dice.next = [3, 6, 6, 1, 2]
    app.click(app.tray.roll)
    assert app.tray.headline.text() == "0 against 4: loses"
    assert app.offers(app.tray.offers) == ["Re-roll (1 Spark)", "Force a re-roll (1 Spark)"]
    app.offer(app.tray.offers, "Force")
    app.offer(app.tray.offers, "Take the new")
    assert (app.tray.headline.text(), figures.spark(app.value)) == ("0 against 0: wins the tie", 4)


def test_a_contest_against_another_open_character(app):
    other = app.open(star(name="Rival"))
    app.open(star())
    app.press("F8")
    app.choose(app.tray.against, "Rival")
    app.dice.next = [5, 1, 1, 5, 1, 1, 6, 1, 1]
    app.click(app.tray.vigor)
    assert app.tray.headline.text() == "1 against 1: a tie"
    app.offer(app.tray.offers, "Re-roll (1 Spark, Rival")
    assert (app.tray.headline.text(), figures.spark(other.value)) == ("1 against 2: loses", 4)


def test_real_dice_get_the_same_scoring_and_offers(app):
    app.open(star())
    app.press("F8")
    app.click(app.tray.real)
    app.click(app.tray.vigor)
    app.keys("1 2 9")
    app.press("Return")
    assert "not a face" in app.toast
    app.type(app.tray.faces, "1 2 3")
    app.press("Return")
    app.offer(app.tray.offers, "Re-roll")
    app.keys("566")
    app.press("Return")
    assert (app.tray.headline.text(), figures.spark(app.value)) == ("5 Successes: passed", 4)


def test_bane_leech_and_jackpot_come_with_the_weapon(app):
    blade = sword(quality("Bane", "Robots"), quality("Leech"), quality("Jackpot"), name="Tin Opener")
    app.open(star(presence=3, xp=60, gear=(blade,), play=Play(energy_lost=5)))
    app.dice.next = [6, 1, 1, 1, 2, 3, 4]
    app.row(app.page("Play").ui.rolls, "Tin Opener, Bane (Robots)")
    assert app.tray.headline.text() == "3 Successes: 15 damage"
    assert "6: three Successes, Bane (Robots)" in app.tray.reasons.text()
    app.offer(app.tray.offers, "Leech")
    app.offer(app.tray.offers, "Jackpot")
    assert (figures.energy(app.value), figures.money(app.value)) == (56, 1150)
    app.offer(app.tray.offers, "Re-roll")
    assert figures.money(app.value) == 1350


def test_the_tumble_never_delays_the_result_and_can_be_turned_off(app):
    app.click(app.tray.pool_3)
    assert app.tray.dice.tumble.state() == QAbstractAnimation.State.Running
    assert "Success" in app.tray.headline.text()
    app.window.ui.tumble.trigger()
    app.click(app.tray.pool_3)
    assert app.tray.dice.tumble.state() == QAbstractAnimation.State.Stopped


def test_a_stat_button_rolls_the_characters_own_dice(app):
    app.open(star())
    app.press("F8")
    app.pip(app.tray.count, 5)
    app.click(app.tray.knack)
    app.click(app.tray.vigor)
    pool = app.session.roller.latest.result.throw.pool
    assert (pool.dice, pool.knack) == (3, "")
