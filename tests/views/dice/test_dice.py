from PySide6.QtCore import QAbstractAnimation
from PySide6.QtGui import QGuiApplication

from davegui.rules.basics.stats import STATS
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from tests.builders import boon, quality, rules, star, sword
from tests.views.character.playing import flip


def test_any_pool_rolls_with_no_character_open(app):
    app.press("F8")
    app.dice.next = [4, 6]
    app.click(app.tray.knack)
    app.click(app.tray.pool_2)
    assert app.tray.headline.text() == "3 Successes: passed"
    app.dice.next = [3, 4]
    app.choose(app.tray.what, "2d6")
    app.click(app.tray.roll)
    app.click(app.tray.copy)
    assert QGuiApplication.clipboard().text() == "2 dice [4, 6] 3 Successes: passed\n2d6 [3, 4] Total 7"


def test_knack_is_claimed_in_one_click(app):
    app.open(star(boons=(boon("Perceptive"),)))
    app.dice.next = [4, 1, 1]
    app.press("Ctrl+3")
    claim = "Perceptive: Knack on Smarts when using your five senses"
    assert app.offers(app.tray.offers) == ["Re-roll (1 Spark)", "Stack the Deck (1 Spark)", claim]
    app.offer(app.tray.offers, "Perceptive")
    assert app.tray.headline.text() == "1 Success: passed"
    assert "A 4 counts: Knack from Perceptive." in app.tray.reasons.text()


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
    app.open(star(presence=3, xp=60, gear=(blade,), play=PlayState(energy_lost=5)))
    app.dice.next = [6, 1, 1, 1, 2, 3, 4]
    ui = app.page("Play").rolling.ui
    rolls = ui.rolls
    flip(app, rolls, "Tin Opener", "Bane (Robots)")
    app.row(rolls, "Tin Opener", tick=True)
    assert ui.headline.text() == "3 Successes: 15 damage"
    assert "A 6 is three Successes: Bane (Robots)." in ui.reasons.text()
    assert (figures.energy(app.value), "Leech gives 1 Energy" in ui.reasons.text()) == (56, True)
    app.offer(ui.offers, "Jackpot")
    assert (figures.energy(app.value), figures.money(app.value)) == (56, 1150)
    app.offer(ui.offers, "Re-roll")
    assert figures.money(app.value) == 1350


def test_the_tumble_never_delays_the_result_and_can_be_turned_off(app):
    app.press("F8")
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
    assert (len(rolled(app).faces), rolled(app).knack) == (3, "")


def rolled(app):
    return app.context.roller.latest.result.dice


def test_the_odds_are_those_of_what_is_set_up_with_and_without_a_spark(app):
    app.open(star(vigor=3))
    app.press("F8")
    assert app.tray.odds.text() == "70% to pass\nExactly 19/27\n91% with a Spark"
    app.pip(app.tray.count, 1)
    app.click(app.tray.knack)
    assert app.tray.odds.text() == "50% to pass\nExactly 1/2\n75% with a Spark"
    app.choose(app.tray.against, "Against a pool")
    assert app.tray.odds.text() == "78% to win\nExactly 7/9\n84% with a Spark"
    app.open(star(rank="extra"))
    app.press("F8")
    assert app.tray.odds.text() == "70% to pass\nExactly 19/27"


def test_roll_rolls_just_what_the_panel_shows(app):
    app.open(star(gear=(sword(),), boons=(boon("Scrapper"),)))
    app.press("F8")
    app.choose(app.tray.what, "Sword")
    assert (app.tray.count.value(), app.tray.knack.isChecked()) == (3, True)
    app.pip(app.tray.count, 4)
    app.click(app.tray.knack)
    app.click(app.tray.bane)
    app.type(app.tray.needs, 2)
    app.dice.next = [6, 4, 1, 1]
    app.press("Ctrl+R")
    assert (app.tray.headline.text(), rolled(app).needs) == ("3 Successes: 15 damage", 2)


def test_a_roll_from_a_page_becomes_what_the_panel_shows(app):
    app.open(star(boons=(boon("Scrapper"),)))
    app.press("F8")
    app.choose(app.tray.what, "Unarmed")
    app.pip(app.tray.count, 5)
    app.choose(app.tray.against, "Against a pool")
    app.row(app.page("Play").rolling.ui.rolls, "Unarmed")
    assert (len(rolled(app).faces), app.tray.count.value(), app.tray.against.currentText()) == (3, 3, "No contest")
    app.row(app.page("Play").rolling.ui.rolls, "Presence")
    assert (app.tray.what.currentText(), app.tray.count.value(), app.tray.knack.isChecked()) == ("Presence", 2, False)


def test_each_button_rolls_its_own_dice(app):
    app.press("F8")
    for count in range(1, 6):
        app.click(getattr(app.tray, f"pool_{count}"))
        assert len(rolled(app).faces) == count
    app.press("Ctrl+2")
    assert len(rolled(app).faces) == 2
    app.open(star(4, 3, 2, 1))
    app.press("F8")
    for count, stat in zip((4, 3, 2, 1), STATS, strict=True):
        app.click(getattr(app.tray, stat))
        assert (len(rolled(app).faces), rolled(app).stat, getattr(app.tray, stat).text()) == (
            count,
            stat,
            f"{stat.title()} {count}",
        )


def test_the_successes_needed_stay_for_the_next_click_on_that_stat(app):
    app.open(star())
    app.press("F8")
    app.type(app.tray.needs, 3)
    app.dice.next = [6, 1, 1]
    app.click(app.tray.vigor)
    assert app.tray.headline.text() == "2 Successes: failed"


def test_the_hint_has_the_campaigns_numbers(app):
    app.open(star(rules=rules(six_scores=3, knack_scores=2)))
    app.press("F8")
    assert app.tray.reasons.text() == "A 5 is one Success and a 6 is three. With Knack, a 4 is two."
    assert "a 4 worth two Successes" in app.page("Boons").ui.intro.text()


def test_an_opponents_own_knack_is_shown_and_can_be_taken_off(app):
    app.open(star(name="Rival", boons=(boon("Scrapper"),)))
    app.open(star())
    app.press("F8")
    app.choose(app.tray.against, "Rival")
    app.choose(app.tray.their_pool, "Unarmed")
    assert app.tray.their_knack.isChecked()
    app.click(app.tray.their_knack)
    app.dice.next = [5, 1, 1, 4, 4, 4]
    app.click(app.tray.roll)
    assert app.tray.headline.text() == "1 against 0: wins"


def test_real_dice_are_scored_or_called_off_by_their_buttons(app):
    app.press("F8")
    app.window.ui.real_dice.trigger()
    app.click(app.tray.pool_2)
    app.click(app.tray.cancel)
    assert (app.tray.real.isChecked(), app.tray.asking.isVisible(), app.context.roller.latest) == (True, False, None)
    app.click(app.tray.pool_2)
    app.keys("65")
    app.click(app.tray.score)
    assert app.tray.headline.text() == "3 Successes: passed"


def test_a_cleared_log_can_be_brought_back(app):
    app.press("F8")
    app.click(app.tray.pool_1)
    app.click(app.tray.clear)
    app.click(app.tray.pool_2)
    assert app.texts(app.tray.log, "sub") == ["2 dice"]
    app.click(app.tray.restore)
    assert (app.texts(app.tray.log, "sub"), app.tray.restore.isVisible()) == (["2 dice", "1 die"], False)
