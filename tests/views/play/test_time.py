"""Resting and passing time on the Play page, with the tests that time forces."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.building import equipment
from davegui.rules.character import figures, health
from davegui.rules.character.character import PlayState
from davegui.storage.formats import decode, encode
from tests.builders import RULES, entry, star
from tests.views.play.playing import open_clock, pass_time


def test_five_days_of_desert_and_six_hours_of_fallout(app):
    app.open(star(vigor=2, gear=(Gear("Ration", use="ration", quantity=4),)))
    # Two days are fed. Of the other three, one is passed, one is saved by Spark and one is failed.
    app.dice.next = [5, 1, 1, 1, 2, 2]
    pass_time(app, 5, pace="On a forced")
    assert (equipment.rations(app.value), app.value.play.exhaustion) == (0, 0)
    app.offer(app.tray.offers, "Stack the Deck")
    app.offer(app.tray.offers, "Accept")
    assert (app.value.play.exhaustion, figures.spark(app.value), app.value.play.due) == (1, 4, ())
    assert app.tray.reasons.text().startswith("5 days")
    app.dice.next = [1, 1, 6, 2]
    pass_time(app, 5, "hours", "Outside")
    assert app.dice.next == [1, 1, 6, 2]
    pass_time(app, 1, "hours", "Outside")
    app.offer(app.tray.offers, "Accept")
    app.offer(app.tray.offers, "Re-roll")
    assert (app.value.play.contamination, app.page("Play").ui.clock.text()) == (2, "Day 6, hour 6")
    app.press("Ctrl+Z")
    assert (app.value.play.hours_exposed, app.value.play.contamination, figures.spark(app.value)) == (5, 0, 4)


def test_a_breather_and_a_night_each_take_two_clicks(app):
    app.open(star(rules=RULES, play=PlayState(energy_lost=30, spark_spent=2)))
    rest = app.page("Play").ui.rest
    app.menu(rest, "Take a breather")
    assert app.tray.reasons.text() == "The scene is over. Energy 30 to 60."
    app.menu(rest, "Sleep for the night")
    assert (app.tray.reasons.text(), app.value.play.hours) == ("8 hours · Spark 3 to 5.", 8)


def test_a_night_outside_is_a_test_that_a_chip_brings_back(app):
    app.open(star(vigor=2))
    page = app.page("Play")
    app.dice.next = [1, 1]
    app.menu(page.ui.rest, "Sleep outside")
    assert (app.tray.title.text(), app.tray.headline.text()) == ("Day 1, hour 6: Exposure test", "Failed")
    app.click(page.ui.smarts)
    app.offer(page.status.ui.chips, "A test is waiting")
    app.offer(app.tray.offers, "Stack the Deck")
    assert (app.value.play.contamination, app.value.play.hours_exposed, app.value.play.ahead) == (1, 8, ())


def test_death_is_plain_and_can_be_undone(app):
    app.open(star(vigor=1, play=PlayState(exhaustion=2, spark_spent=5)))
    app.dice.next = [1]
    pass_time(app, pace="On a forced")
    chips = app.page("Play").status.ui.chips
    assert app.offers(chips)[0] == "Dead"
    app.press("Ctrl+Z")
    assert (app.offers(chips)[0], app.value.play.hours) == ("Exhaustion 2", 0)


def test_a_test_left_due_in_a_saved_file_can_still_be_rolled(app):
    app.open(star(play=PlayState(due=("hunger",))))
    app.dice.next = [6, 1, 1]
    app.offer(app.page("Play").status.ui.chips, "A test is waiting")
    assert app.value.play.due == ()


def test_a_failed_test_keeps_its_dice_and_its_used_reroll_across_a_save(app):
    app.open(star(vigor=2, play=PlayState(exhaustion=2)))
    app.dice.next = [1, 2, 3, 3]
    pass_time(app)
    app.offer(app.tray.offers, "Re-roll")
    app.open(decode(encode(app.value)))
    app.dice.next = [6, 6]
    app.offer(app.page("Play").status.ui.chips, "A test is waiting")
    assert app.offers(app.tray.offers) == ["Stack the Deck for 1 Spark", "Accept the harm", "Copy"]
    app.offer(app.tray.offers, "Accept")
    assert (health.status_text(app.value), app.dice.next, app.value.play.rolled) == ("Dead", [6, 6], None)


def test_real_dice_are_asked_for_each_test_in_turn(app):
    app.open(star(2))
    app.context.set_real_dice(True)
    pass_time(app, 20, "hours", "Outside")
    for hour in (6, 18):
        assert app.tray.title.text() == f"Day 1, hour {hour}: Exposure test"
        app.enter(app.tray.faces, "6 1")
    assert (app.value.play.hours_exposed, app.tray.asking.isVisible()) == (20, False)


def test_a_year_outside_passes_in_one_click(app):
    app.open(star(5, rank="co-star", gear=(replace(entry("Ration"), quantity=2000),)))
    app.dice.next = [6] * 4000
    pass_time(app, 365, place="Outside")
    assert (app.value.play.hours_exposed, equipment.rations(app.value)) == (8760, 2000 - 3 * 365)


@pytest.mark.parametrize(("unit", "hours"), [("hours", 3), ("days", 72)])
def test_each_unit_of_time_passes_as_that_unit_and_hazards_that_are_off_are_hidden(app, unit, hours):
    app.open(star(rules=RULES))
    form = open_clock(app)
    assert not any(widget.isVisible() for widget in (form.place, form.survival, form.contamination))
    app.pass_time(form, 3, unit)
    assert app.value.play.hours == hours


def test_recovering_ends_exhaustion_and_a_safe_zone_the_exposure(app):
    app.open(star(play=PlayState(hours_exposed=4)))
    form = open_clock(app)
    app.pip(form.exhaustion, 1)
    app.click(form.child)
    app.enter(form.points, 16)
    assert form.exhaustion_text.text().endswith("3 more days of rest in a settlement will end it.")
    app.pass_time(form, 1, "hours")
    assert app.value.play == PlayState(exhaustion=1, child=True, contamination=16, hours=1, hours_since_meal=1)
    pass_time(app, 3, "days", "In a settlement", "Resting")
    assert app.value.play.exhaustion == 0


def test_a_restorative_is_used_up_once_however_it_is_rolled_and_never_on_the_terminal(app):
    app.open(star(gear=(Gear("Pills", use="restorative", quantity=2),), play=PlayState(contamination=20)))
    app.offer(app.page("Play").status.ui.chips, "Radiation")
    assert not app.popover.restorative.isEnabled()
    app.enter(app.popover.points, 12)
    app.dice.next = [2, 5]
    app.click(app.popover.restorative)
    app.offer(app.tray.offers, "Re-roll")
    assert (app.value.play.contamination, app.value.build.gear[0].quantity) == (7, 1)


def test_a_waiting_test_cannot_be_accepted_once_its_tab_is_closed(app):
    app.open(star(name="Bo"))
    doc = app.open(star(vigor=2))
    app.dice.next = [1, 1]
    app.menu(app.page("Play").ui.rest, "Sleep outside")
    app.context.workspace.close(doc)
    app.page("Play")
    assert app.offers(app.tray.offers) == ["Copy"]


def test_time_that_is_refused_gives_no_result(app):
    app.open(star())
    pass_time(app, 366)
    assert ("can pass at once" in app.toast, app.context.roller.notice) == (True, None)
