from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Play
from tests.builders import RULES, armor, boon, edge, quality, shield, star


def time_tab(app):
    page = app.page("Play")
    app.tab(page.ui.tabs, "Time and hazards")
    return page


def test_a_fight_five_days_of_desert_and_six_hours_of_fallout(app):
    gear = (armor(rating=2), Gear("Ration", use="ration", quantity=4))
    start = app.open(star(vigor=2, gear=gear)).value
    page = app.page("Play")
    app.enter(page.ui.energy, 7)
    app.tab(page.ui.tabs, "Take a hit")
    hit = page.hit.ui
    app.enter(hit.damage, 12)
    assert hit.outcome.text() == "12 damage, armor 2: Energy 7 to 0, one Wound"
    app.click(hit.apply)
    app.click(hit.negate)
    app.click(hit.apply)
    assert (app.value.play.wounds, figures.spark(app.value)) == (1, 4)
    app.click(page.ui.breather)
    app.click(page.ui.medic)
    assert (figures.energy(app.value), app.value.play.wounds) == (40, 0)

    # Two days are fed. Of the other three, one is passed, one is saved by Spark and one is failed.
    time_tab(app)
    app.dice.next = [5, 1, 1, 1, 2, 2]
    app.type(page.time.ui.travel_amount, 5)
    app.click(page.time.ui.travel)
    assert (equipment.rations(app.value), app.value.play.exhaustion) == (0, 0)
    app.offer(page.report.ui.offers, "Stack the Deck")
    app.offer(page.report.ui.offers, "Accept")
    assert (app.value.play.exhaustion, figures.spark(app.value), app.value.play.due) == (1, 3, ())
    app.enter(page.ui.energy, 30)
    app.click(page.ui.breather)
    assert figures.energy(app.value) == 30

    app.dice.next = [1, 1, 6, 2]
    for _ in range(5):
        app.click(page.time.ui.expose)
    assert app.dice.next == [1, 1, 6, 2]
    app.click(page.time.ui.expose)
    app.offer(page.report.ui.offers, "Accept")
    assert app.value.play.contamination == 0
    app.offer(page.report.ui.offers, "Re-roll")
    assert (app.value.play.contamination, page.hazards.ui.stage.text()) == (2, "Stage: Normal")
    assert page.time.ui.clock.text() == "Day 6, hour 6"
    assert replace(app.value, play=Play(), gear=gear) == start

    app.press("Ctrl+Z")
    assert (app.value.play.hours_exposed, app.value.play.contamination, figures.spark(app.value)) == (5, 0, 3)


def test_every_defence_is_offered_where_it_applies(app):
    gear = (armor(quality("Absorb", "Heat"), quality("Reflect")), shield(quality("Bulwark"), name="Door"))
    app.open(star(xp=60, gear=gear, edges=(edge("Combat Training"),)))
    page = app.page("Play")
    app.tab(page.ui.tabs, "Take a hit")
    hit = page.hit.ui

    def offered():
        return [name for name in ("guard", "absorb", "bulwark", "reflect") if getattr(hit, name).isVisible()]

    app.enter(hit.damage, 10)
    assert offered() == ["guard", "bulwark"]
    app.click(hit.guard)
    assert hit.outcome.text() == "10 damage, Guard leaves 5: Energy 60 to 55"
    app.choose(hit.kind, "Heat")
    assert (offered(), hit.outcome.text().endswith("no harm")) == (["guard", "absorb"], True)
    app.choose(hit.kind, "Energy")
    app.click(hit.reflect)
    app.click(hit.apply)
    assert (figures.energy(app.value), figures.spark(app.value)) == (60, 4)


def test_trackers_are_clicked_and_abilities_are_buttons(app):
    app.open(star(boons=(boon("Bruiser"),)))
    page = app.page("Play")
    app.row(page.ui.abilities, "Bruiser")
    app.row(page.ui.abilities, "Second Action")
    assert (figures.spark(app.value), app.toast) == (4, "Needs 5 Spark; you have 4")
    app.pip(page.ui.wounds_pips, 3)
    assert page.ui.status.text() == "Knocked Out"
    app.pip(page.ui.wounds_pips, 3)
    assert (page.ui.wounds.value(), page.ui.status.isVisible()) == (2, False)


def test_a_second_rest_shows_its_wait(app):
    app.open(star(play=Play(spark_spent=2)))
    page = time_tab(app)
    app.click(page.time.ui.rest)
    app.pip(page.ui.spark_pips, 1)
    app.click(page.time.ui.rest)
    assert (figures.spark(app.value), page.ui.refill.text()) == (1, "No refill for 16 more h")


def test_death_is_plain_and_can_be_undone(app):
    app.open(star(vigor=1, play=Play(exhaustion=2, spark_spent=5)))
    page = time_tab(app)
    app.dice.next = [1]
    app.click(page.time.ui.travel)
    assert page.ui.status.text() == "Dead"
    app.press("Ctrl+Z")
    assert (page.ui.status.isVisible(), app.value.play.hours) == (False, 0)


def test_a_test_left_due_in_a_saved_file_can_still_be_rolled(app):
    app.open(star(play=Play(due=("hunger",))))
    page = time_tab(app)
    app.dice.next = [6, 1, 1]
    app.offer(page.report.ui.offers, "Roll the tests due")
    assert app.value.play.due == ()


def test_a_restorative_is_used_up_once_however_it_is_rolled(app):
    app.open(star(gear=(Gear("Pills", use="restorative", quantity=2),), play=Play(contamination=12)))
    page = time_tab(app)
    app.dice.next = [2, 5]
    app.click(page.hazards.ui.restorative)
    app.offer(app.tray.offers, "Re-roll")
    assert (app.value.play.contamination, app.value.gear[0].quantity) == (7, 1)


def test_the_hazards_appear_only_when_switched_on(app):
    app.open(star(rules=RULES))
    hazards = time_tab(app).hazards.ui
    assert (hazards.survival.isVisible(), hazards.contamination.isVisible()) == (False, False)
    app.click(app.page("Concept").ui.survival)
    app.page("Play")
    assert (hazards.survival.isVisible(), hazards.contamination.isVisible()) == (True, False)
