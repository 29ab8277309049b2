import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint

from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.building import equipment
from davegui.rules.character import figures, health
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.storage.formats import decode, encode
from tests.builders import RULES, armor, boon, edge, quality, shield, star, unwritten
from tests.views.character.playing import hit_of, time_tab, use


def test_a_fight_five_days_of_desert_and_six_hours_of_fallout(app):
    gear = (armor(rating=2), Gear("Ration", use="ration", quantity=4))
    start = app.open(star(vigor=2, gear=gear)).value
    page = app.page("Play")
    app.enter(page.ui.energy, 7)
    hit = hit_of(app, page, 12)
    assert hit.outcome.text() == "12 damage, armor 2: Energy 7 to 0, one Wound"
    app.click(page.ui.take)
    hit_of(app, page, 12)
    app.click(hit.negate)
    app.click(page.ui.take)
    assert (app.value.play.wounds, figures.spark(app.value)) == (1, 4)
    app.click(page.ui.breather)
    app.click(page.ui.medic)
    assert (figures.energy(app.value), app.value.play.wounds) == (40, 0)

    # Two days are fed. Of the other three, one is passed, one is saved by Spark and one is failed.
    time_tab(app)
    app.dice.next = [5, 1, 1, 1, 2, 2]
    app.pass_time(page.time, 5, pace="On a forced")
    assert (equipment.rations(app.value), app.value.play.exhaustion) == (0, 0)
    app.offer(page.report.ui.offers, "Stack the Deck")
    app.offer(page.report.ui.offers, "Accept")
    assert (app.value.play.exhaustion, figures.spark(app.value), app.value.play.due) == (1, 3, ())
    app.enter(page.ui.energy, 30)
    app.click(page.ui.breather)
    assert figures.energy(app.value) == 30

    app.dice.next = [1, 1, 6, 2]
    app.pass_time(page.time, 5, "hours", "Outside")
    assert app.dice.next == [1, 1, 6, 2]
    app.pass_time(page.time, 1, "hours", "Outside")
    app.offer(page.report.ui.offers, "Accept")
    assert app.value.play.contamination == 0
    app.offer(page.report.ui.offers, "Re-roll")
    assert (app.value.play.contamination, page.hazards.ui.stage.text()) == (2, "Stage: Normal")
    assert page.time.ui.clock.text() == "Day 6, hour 6"
    assert with_build(replace(unwritten(app.value), play=PlayState()), gear=start.build.gear) == start

    app.press("Ctrl+Z")
    assert (app.value.play.hours_exposed, app.value.play.contamination, figures.spark(app.value)) == (5, 0, 3)


def test_every_defence_is_offered_where_it_applies(app):
    gear = (armor(quality("Absorb", "Heat"), quality("Reflect")), shield(quality("Bulwark"), name="Door"))
    app.open(star(xp=60, gear=gear, edges=(edge("Combat Training"),)))
    page = app.page("Play")
    hit = hit_of(app, page, 10)

    def offered():
        return [name for name in ("guard", "absorb", "bulwark", "reflect") if getattr(hit, name).isVisible()]

    assert offered() == ["guard", "bulwark"]
    app.click(hit.guard)
    app.click(page.ui.take)
    assert (hit.code.currentText(), figures.energy(app.value)) == ("Not given", 60)
    assert hit.outcome.text() == "Guard needs the attack's Successes or its Damage Code"
    app.enter(hit.successes, 2)
    assert hit.outcome.text() == "10 damage, Guard leaves 5: Energy 60 to 55"
    app.choose(hit.kind, "Heat")
    assert (offered(), hit.outcome.text().endswith("no harm")) == (["absorb"], True)
    app.choose(hit.kind, "Energy")
    app.click(hit.reflect)
    app.click(page.ui.take)
    assert (figures.energy(app.value), figures.spark(app.value)) == (60, 4)


def test_trackers_are_clicked_and_abilities_are_buttons(app):
    app.open(star(boons=(boon("Bruiser"),)))
    page = app.page("Play")
    use(app, page, "Bruiser")
    use(app, page, "Second Action")
    assert (figures.spark(app.value), app.toast) == (4, "Needs 5 Spark; you have 4")
    app.pip(page.ui.wounds_pips, 3)
    assert page.ui.status.text() == "Knocked Out"
    app.pip(page.ui.wounds_pips, 3)
    assert (page.ui.wounds.value(), page.ui.status.isVisible()) == (2, False)


def test_a_second_rest_shows_its_wait(app):
    app.open(star(play=PlayState(spark_spent=2)))
    page = time_tab(app)
    app.pass_time(page.time, 8, "hours", "In a settlement", "Resting")
    app.pip(page.ui.spark_pips, 1)
    app.pass_time(page.time, 8, "hours", "In a settlement", "Resting")
    assert (figures.spark(app.value), page.ui.refill.text()) == (1, "No refill for 16 more h")


def test_death_is_plain_and_can_be_undone(app):
    app.open(star(vigor=1, play=PlayState(exhaustion=2, spark_spent=5)))
    page = time_tab(app)
    app.dice.next = [1]
    app.pass_time(page.time, pace="On a forced")
    assert page.ui.status.text() == "Dead"
    app.press("Ctrl+Z")
    assert (page.ui.status.isVisible(), app.value.play.hours) == (False, 0)


def test_a_test_left_due_in_a_saved_file_can_still_be_rolled(app):
    app.open(star(play=PlayState(due=("hunger",))))
    page = time_tab(app)
    app.dice.next = [6, 1, 1]
    app.offer(page.report.ui.offers, "Roll the tests due")
    assert app.value.play.due == ()


def test_a_restorative_is_used_up_once_however_it_is_rolled(app):
    app.open(star(gear=(Gear("Pills", use="restorative", quantity=2),), play=PlayState(contamination=12)))
    page = time_tab(app)
    app.dice.next = [2, 5]
    app.click(page.hazards.ui.restorative)
    app.offer(app.tray.offers, "Re-roll")
    assert (app.value.play.contamination, app.value.build.gear[0].quantity) == (7, 1)


def test_the_hazards_appear_only_when_switched_on(app):
    app.open(star(rules=RULES))
    hazards = time_tab(app).hazards.ui
    assert (hazards.survival.isVisible(), hazards.contamination.isVisible()) == (False, False)
    app.click(app.page("Concept").ui.survival)
    app.page("Play")
    assert (hazards.survival.isVisible(), hazards.contamination.isVisible()) == (True, False)


def test_heal_adds_and_the_trackers_store_what_they_are_given(app):
    app.open(star(vigor=4, play=PlayState(energy_lost=50)))
    ui = app.page("Play").ui
    app.type(ui.healing, 7)
    app.click(ui.heal)
    app.enter(ui.wounds, 2)
    app.enter(ui.spark, "-1")
    assert (figures.energy(app.value), app.value.play.wounds, figures.spark(app.value)) == (37, 2, 4)
    assert (ui.energy.text(), ui.wounds.text(), ui.spark.text()) == ("37 of 80", "2 of 3", "4 of 5")
    app.click(ui.energy_pips, QPoint(ui.energy_pips.width() // 2, 9))
    assert figures.energy(app.value) == 40
    assert ui.facts.text() == "Armor 0 · Move 30 or 60 ft"


@pytest.mark.parametrize(("for_others", "energy"), [(False, 17), (True, 10)])
def test_healing_for_someone_else_costs_the_same_and_gives_the_healer_nothing(app, for_others, energy):
    balm = Boon("Balm", effects=(Ability("soothe", spark=2, restores=7),), stat="smarts")
    app.open(star(boons=(balm,), play=PlayState(energy_lost=50)))
    page = app.page("Play")
    assert app.cell(page.kit.ui.things, "Balm").sub == "Soothe (restores 7 Energy)"
    use(app, page, "Balm", "Someone else" if for_others else None)
    assert (figures.energy(app.value), figures.spark(app.value)) == (energy, 3)


@pytest.mark.parametrize(("unit", "hours"), [("hours", 3), ("days", 72)])
def test_each_unit_of_time_passes_as_that_unit(app, unit, hours):
    app.open(star(rules=RULES))
    panel = time_tab(app).time
    app.pass_time(panel, 3, unit)
    assert (app.value.play.hours, panel.ui.place.isVisible()) == (hours, False)


def test_recovering_ends_exhaustion_and_a_safe_zone_the_exposure(app):
    app.open(star(play=PlayState(hours_exposed=4)))
    page = time_tab(app)
    app.pip(page.hazards.ui.exhaustion, 1)
    app.click(page.hazards.ui.child)
    app.enter(page.hazards.ui.points, 16)
    app.pass_time(page.time, 1, "hours")
    assert app.value.play == PlayState(exhaustion=1, child=True, contamination=16, hours=1, hours_since_meal=1)
    assert page.hazards.ui.exhaustion_text.text().endswith("3 more days of rest in a settlement will end it.")
    assert (page.hazards.ui.stage.text(), page.hazards.ui.ration_text.text()[-7:]) == ("Stage: Critical", "2 a day")
    app.pass_time(page.time, 3, "days", "In a settlement", "Resting")
    assert app.value.play.exhaustion == 0


def test_typed_successes_multiply_the_damage_code(app):
    app.open(star(vigor=4))
    page = app.page("Play")
    hit = hit_of(app, page)
    app.choose(hit.code, "Orange")
    app.type(hit.successes, 3)
    app.click(hit.contaminates)
    assert page.ui.damage.value() == 21
    app.click(page.ui.take)
    assert (figures.energy(app.value), app.value.play.contamination) == (59, 1)


def test_guard_absorb_and_bulwark_are_each_the_players_to_choose(app):
    gear = (armor(quality("Absorb", "Cold")), shield(quality("Bulwark")))
    app.open(star(xp=40, gear=gear, edges=(edge("Combat Training"),)))
    page = app.page("Play")
    app.click(page.ui.guarding)
    hit = hit_of(app, page)
    app.choose(hit.code, "Yellow")
    app.enter(hit.successes, 3)
    assert (app.value.play.guarding, hit.guard.isChecked()) == (True, True)
    app.click(hit.bulwark)
    app.click(page.ui.take)
    hit_of(app, page, 15)
    assert (figures.energy(app.value), figures.spark(app.value), hit.bulwark.isChecked()) == (60, 4, False)
    app.enter(hit.successes, 3)
    app.choose(hit.kind, "Cold")
    app.click(hit.absorb)
    app.click(page.ui.take)
    assert figures.energy(app.value) == 50


def test_a_failed_test_keeps_its_dice_across_a_save(launch, answers, tmp_path):
    app = launch()
    app.open(star(vigor=2, play=PlayState(exhaustion=2)))
    app.dice.next = [1, 2]
    app.pass_time(time_tab(app).time)
    answers.next = [tmp_path / "starved.json"]
    app.press("Ctrl+S", "Ctrl+W")

    app = launch(tmp_path / "starved.json")
    app.dice.next = [6, 6]
    report = time_tab(app).report.ui
    assert "[1, 2]" in app.texts(report.lines, "sub")[0]
    assert app.offers(report.offers) == ["Re-roll (1 Spark)", "Stack the Deck (1 Spark)", "Accept the harm"]
    app.offer(report.offers, "Accept")
    assert (health.status_text(app.value), app.dice.next, app.value.play.rolled) == ("Dead", [6, 6], None)


def test_a_reroll_that_was_used_before_a_save_stays_used(app):
    app.open(star(vigor=2))
    app.dice.next = [1, 2, 3, 3]
    page = time_tab(app)
    app.pass_time(page.time)
    app.offer(page.report.ui.offers, "Re-roll")
    app.open(decode(encode(app.value)))
    assert app.offers(time_tab(app).report.ui.offers) == ["Stack the Deck (1 Spark)", "Accept the harm"]
