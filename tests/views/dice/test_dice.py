from PySide6.QtCore import QAbstractAnimation
from PySide6.QtGui import QGuiApplication

from davegui.rules.basics.stats import STATS
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from tests.builders import boon, quality, rules, star, sword
from tests.views.play.playing import click_row, row_of


def test_any_pool_rolls_with_no_character_open(app):
    app.press("F8")
    app.dice.next = [4, 6]
    app.click(app.tray.knack)
    app.offer(app.tray.quick_rolls, "2")
    assert app.result == "3 Successes: passed"
    app.dice.next = [3, 4]
    app.choose(app.tray.what, "2d6")
    app.click(app.tray.roll)
    app.window.ui.copy_log.trigger()
    assert QGuiApplication.clipboard().text() == "2 dice [4, 6] 3 Successes: passed\n2d6 [3, 4] Total 7"


def test_knack_is_claimed_in_one_click(app):
    app.open(star(boons=(boon("Perceptive"),)))
    app.dice.next = [4, 1, 1]
    app.press("Ctrl+3")
    assert app.offers(app.tray.offers) == [
        "Re-roll for 1 Spark",
        "Stack the Deck for 1 Spark",
        "Knack from Perceptive",
        "Copy",
    ]
    app.offer(app.tray.offers, "Knack from Perceptive")
    assert app.result == "1 Success: passed"
    assert "A 4 counts: Knack from Perceptive." in app.tray.reasons.text()


def test_a_reroll_spends_spark_once_and_redo_never_rolls(app):
    app.open(star())
    app.dice.next = [1, 1, 1, 6, 1, 1]
    app.press("Ctrl+1")
    app.offer(app.tray.offers, "Re-roll")
    assert (app.result, app.offers(app.tray.offers)) == ("2 Successes: passed", ["Copy"])
    app.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert (figures.spark(app.value), len(app.context.roller.log.lines)) == (4, 2)


def test_the_sneak_of_the_rules_with_its_odds_and_a_forced_reroll(app):
    app.open(star(agility=1))
    app.press("F8")
    app.choose(app.tray.what, "Agility")
    app.click(app.tray.contest)
    app.choose(app.tray.against, "Against dice")
    app.choose(app.tray.their_pool, "2 dice")
    app.click(app.tray.their_knack)
    assert "11/27" in app.tray.odds.text()
    app.dice.next = [3, 6, 6, 1, 2]
    app.click(app.tray.roll)
    assert app.result == "0 against 4: loses"
    assert app.offers(app.tray.offers) == ["Re-roll for 1 Spark", "Force a re-roll for 1 Spark", "Copy"]
    app.offer(app.tray.offers, "Force")
    app.offer(app.tray.offers, "Take the new")
    assert (app.result, figures.spark(app.value)) == ("0 against 0: wins the tie", 4)


def test_a_contest_against_another_open_character(app):
    other = app.open(star(name="Rival"))
    app.open(star())
    app.press("F8")
    app.click(app.tray.contest)
    app.choose(app.tray.against, "Rival")
    app.dice.next = [5, 1, 1, 5, 1, 1, 6, 1, 1]
    app.offer(app.tray.quick_rolls, "Vigor")
    assert app.result == "1 against 1: a tie"
    app.offer(app.tray.offers, "Re-roll for 1 Spark (Rival")
    assert (app.result, figures.spark(other.value)) == ("1 against 2: loses", 4)


def test_real_dice_get_the_same_scoring_and_offers(app):
    app.open(star())
    app.press("F8")
    app.click(app.tray.real)
    app.offer(app.tray.quick_rolls, "Vigor")
    app.keys("1 2 9")
    app.press("Return")
    assert "not a face" in app.toast
    app.type(app.tray.faces, "1 2 3")
    app.press("Return")
    app.offer(app.tray.offers, "Re-roll")
    app.keys("566")
    app.press("Return")
    assert (app.result, figures.spark(app.value)) == ("5 Successes: passed", 4)


def test_bane_leech_and_jackpot_come_with_the_weapon(app):
    blade = sword(quality("Bane", "Robots"), quality("Leech"), quality("Jackpot"), name="Tin Opener")
    app.open(star(presence=3, xp=60, gear=(blade,), play=PlayState(energy_lost=5)))
    app.dice.next = [6, 1, 1, 1, 2, 3, 4]
    page, ui = app.page("Play"), app.tray
    app.offer(row_of(page, "Tin Opener").bar, "Against Robots")
    click_row(app, page, "Tin Opener")
    assert ui.headline.text() == "15 damage"
    assert "A 6 is three Successes: Bane (Robots)." in ui.reasons.text()
    assert (figures.energy(app.value), "Leech gives 1 Energy" in ui.reasons.text()) == (56, True)
    app.offer(ui.offers, "Jackpot")
    assert (figures.energy(app.value), figures.money(app.value)) == (56, 1150)
    app.offer(ui.offers, "Re-roll")
    assert figures.money(app.value) == 1350


def test_the_tumble_never_delays_the_result_and_can_be_turned_off(app):
    app.press("F8")
    app.offer(app.tray.quick_rolls, "3")
    assert app.tray.dice.tumble.state() == QAbstractAnimation.State.Running
    assert "Success" in app.result
    app.window.ui.tumble.trigger()
    app.offer(app.tray.quick_rolls, "3")
    assert app.tray.dice.tumble.state() == QAbstractAnimation.State.Stopped


def odds(app):
    return f"{app.tray.chance.text()} {app.tray.odds.text()}"


def rolled(app):
    return app.context.roller.latest.result.dice


def test_the_odds_are_those_of_what_is_set_up_with_and_without_a_spark(app):
    app.open(star(vigor=3))
    app.press("F8")
    assert odds(app) == "70% to pass (19/27)\n91% with Spark"
    app.pip(app.tray.count, 1)
    app.click(app.tray.knack)
    assert odds(app) == "50% to pass (1/2)\n75% with Spark"
    app.click(app.tray.contest)
    app.choose(app.tray.against, "Against dice")
    assert odds(app) == "78% to win (7/9)\n84% with Spark"
    app.open(star(rank="extra"))
    app.press("F8")
    assert odds(app) == "70% to pass (19/27)"


def test_roll_rolls_just_what_the_panel_shows(app):
    app.open(star(gear=(sword(),), boons=(boon("Scrapper"),)))
    app.press("F8")
    app.choose(app.tray.what, "Sword")
    assert (app.tray.count.value(), app.tray.knack.isChecked()) == (3, True)
    app.pip(app.tray.count, 4)
    app.click(app.tray.knack)
    app.click(app.tray.bane)
    app.dice.next = [6, 4, 1, 1]
    app.press("Ctrl+R")
    assert (app.result, len(rolled(app).faces)) == ("3 Successes: 15 damage", 4)


def test_each_button_rolls_its_own_dice(app):
    app.press("F8")
    for count in range(1, 6):
        app.offer(app.tray.quick_rolls, str(count))
        assert len(rolled(app).faces) == count
    app.press("Ctrl+2")
    assert len(rolled(app).faces) == 2
    app.open(star(4, 3, 2, 1))
    app.press("F8")
    for count, stat in zip((4, 3, 2, 1), STATS, strict=True):
        app.offer(app.tray.quick_rolls, stat.title())
        assert (len(rolled(app).faces), rolled(app).stat) == (count, stat)


def test_the_hint_has_the_campaigns_numbers(app):
    app.open(star(rules=rules(six_scores=3, knack_scores=2)))
    app.press("F8")
    assert app.tray.reasons.text() == "A 5 is one Success and a 6 is three. With Knack, a 4 is two."
    assert "a 4 worth two Successes" in app.page("Boons").ui.intro.text()


def test_an_opponents_own_knack_is_shown_and_can_be_taken_off(app):
    app.open(star(name="Rival", boons=(boon("Scrapper"),)))
    app.open(star())
    app.press("F8")
    app.click(app.tray.contest)
    app.choose(app.tray.against, "Rival")
    app.choose(app.tray.their_pool, "Unarmed")
    assert app.tray.their_knack.isChecked()
    app.click(app.tray.their_knack)
    app.dice.next = [5, 1, 1, 4, 4, 4]
    app.click(app.tray.roll)
    assert app.result == "1 against 0: wins"


def test_real_dice_are_scored_or_called_off_by_their_buttons(app):
    app.press("F8")
    app.window.ui.real_dice.trigger()
    app.offer(app.tray.quick_rolls, "2")
    app.click(app.tray.cancel)
    assert (app.tray.real.isChecked(), app.tray.asking.isVisible(), app.context.roller.latest) == (True, False, None)
    app.offer(app.tray.quick_rolls, "2")
    app.keys("65")
    app.click(app.tray.score)
    assert app.result == "3 Successes: passed"


def test_what_is_set_up_is_used_by_the_next_click_on_the_page_and_only_by_that_one(app):
    app.open(star(vigor=2, smarts=3))
    page = app.page("Play")
    app.type(app.tray.needs, 3)
    app.pip(app.tray.count, 3)
    app.click(app.tray.knack)
    app.click(page.ui.initiative)
    app.dice.next = [5, 4, 1, 1]
    app.click(page.ui.smarts)
    assert (app.result, len(rolled(app).faces)) == ("2 Successes, 3 needed: failed", 4)
    assert (app.tray.what.currentText(), app.tray.needs.value(), app.tray.knack.isChecked()) == ("Smarts", 1, False)
    app.dice.next = [5, 4, 1]
    app.click(page.ui.smarts)
    assert (app.result, app.dice.next) == ("1 Success: passed", [])


def test_a_contest_takes_two_clicks(app):
    app.open(star())
    page = app.page("Play")
    app.click(app.tray.contest)
    app.keys("2")
    app.dice.next = [6, 5, 1]
    app.click(page.ui.agility)
    assert (app.tray.headline.text(), app.tray.reasons.text()) == ("Wins", "3 against 2.")
    assert not app.tray.contest.isChecked()


def test_the_list_of_earlier_results_leaves_out_the_one_on_show(app):
    app.press("F8")
    for count in "123":
        app.offer(app.tray.quick_rolls, count)
    assert (app.texts(app.tray.log, "sub"), app.tray.title.text()) == (["2 dice", "1 die"], "3 dice")


def test_a_reroll_names_the_dice_that_it_set_aside(app):
    app.open(star())
    app.dice.next = [1, 2, 3, 6, 5, 4]
    app.press("Ctrl+1")
    app.offer(app.tray.offers, "Re-roll")
    assert app.tray.reasons.text() == "3 Successes. Set aside: 1 2 3."
