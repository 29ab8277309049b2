"""Taking a hit on the Play page: it applies at once, and can be changed until the next action."""

from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from davegui.rules.play import conditions
from tests.builders import armor, boon, condition_of, quality, shield, star, unwritten
from tests.views.play.playing import take_hit
from tests.views.table.directing import saved


def events(app):
    return [line.text for chapter in app.value.journal.chapters for line in chapter.lines]


def test_enter_applies_the_hit_and_negating_a_wound_amends_the_same_step(app):
    doc = app.open(star(gear=(armor(rating=2),), play=PlayState(energy_lost=53)))
    start = doc.value
    take_hit(app, app.page("Play"), 24)
    assert (app.tray.headline.text(), app.tray.reasons.text()) == (
        "Two Wounds",
        "24 damage, less armor 2: Energy 7 to 0, two Wounds.",
    )
    app.offer(app.tray.offers, "Negate one Wound")
    assert (app.value.play.wounds, figures.spark(app.value), doc.stack.count()) == (1, 4, 1)
    assert (events(app), len(app.context.roller.log.lines)) == (["Energy 7 to 0 · Wounds 0 to 1 · Spark 5 to 4"], 1)
    app.offer(app.tray.offers, "Negate one Wound")
    assert (app.value.play.wounds, figures.spark(app.value)) == (2, 5)
    app.press("Ctrl+Z")
    assert (app.value, app.offers(app.tray.offers)) == (start, [])


def test_the_offers_end_with_the_next_action(app):
    app.open(star(play=PlayState(energy_lost=60)))
    page = app.page("Play")
    take_hit(app, page, 5)
    assert app.offers(app.tray.offers) == ["Negate one Wound for 1 Spark", "Details…"]
    app.enter(page.pack.ui.money, 7)
    assert app.offers(app.tray.offers) == []


def test_details_open_on_the_damage_that_was_typed(app):
    app.open(star())
    take_hit(app, app.page("Play"), 50)
    app.offer(app.tray.offers, "Details")
    app.keys("20")
    assert (app.popover.outcome.text(), figures.energy(app.value)) == ("20 damage: Energy 60 to 40.", 10)
    app.press("Return")
    assert figures.energy(app.value) == 40


def test_the_outcome_that_follows_the_typing_stores_nothing(app):
    app.open(star())
    take_hit(app, app.page("Play"), 50)
    app.offer(app.tray.offers, "Details")
    app.keys("20")
    app.press("Esc")
    assert (app.popover.damage.value(), app.popover.outcome.text()) == (50, "50 damage: Energy 60 to 10.")
    app.keys("2")
    app.press("Backspace")
    app.keys("+5")
    app.press("Return")
    assert figures.energy(app.value) == 5


def test_escape_cancels_completely_and_a_second_enter_repeats_nothing(app):
    start = app.open(star()).value
    page = app.page("Play")
    app.press("Ctrl+D")
    app.keys("12")
    app.press("Esc", "Tab")
    app.click(page.trackers.ui.take)
    assert (app.value, app.popover.damage.value()) == (start, 0)
    app.press("Esc")
    app.activate()
    take_hit(app, page, 5)
    app.press("Return", "Return")
    assert figures.energy(app.value) == 55


def test_text_that_is_no_number_is_kept_and_explained(app):
    start = app.open(star()).value
    page = app.page("Play")
    take_hit(app, page, "1o")
    assert (app.value, page.trackers.ui.amount.text()) == (start, "1o")
    assert "not a whole number" in app.toast


def test_someone_without_energy_can_still_be_hit(app):
    app.open(star(rank="co-star"))
    page = app.page("Play")
    take_hit(app, page, 11)
    assert (app.value.play.wounds, page.trackers.ui.energy.isVisible()) == (2, False)


def test_successes_and_a_damage_code_can_be_given_instead(app):
    app.open(star(vigor=4))
    app.click(app.page("Play").trackers.ui.take)
    form = app.popover
    app.choose(form.code, "Orange")
    app.click(form.contaminates)
    app.enter(form.successes, 3)
    assert (figures.energy(app.value), app.value.play.contamination) == (59, 1)


def test_bulwark_takes_the_hit_back_for_a_spark(app):
    start = app.open(star(xp=20, gear=(shield(quality("Bulwark")),))).value
    take_hit(app, app.page("Play"), 70)
    app.offer(app.tray.offers, "Bulwark")
    assert (unwritten(app.value).play, app.tray.headline.text()) == (PlayState(spark_spent=1), "No harm")
    assert app.value.build == start.build


def test_a_hit_is_reflected_onto_another_open_character_only_by_choosing_them(app):
    gunner = app.open(star(name="Gunner", rank="co-star"))
    app.open(star(xp=20, gear=(armor(quality("Reflect")),)))
    take_hit(app, app.page("Play"), 9)
    app.offer(app.tray.offers, "It was energy: Reflect")
    assert (figures.energy(app.value), figures.spark(app.value), gunner.value.play.wounds) == (60, 4, 0)
    app.offer(app.tray.offers, "Reflect it onto Gunner")
    assert (gunner.value.play.wounds, app.tray.title.text()) == (1, "Gunner: Hit for 9")


def test_range_cover_evading_and_ignoring_armor(app):
    app.open(
        conditions.add_condition(star(boons=(boon("Hard to Pin"),), gear=(armor(rating=2),)), condition_of("In Cover"))
    )
    take_hit(app, app.page("Play"), 15)
    app.offer(app.tray.offers, "Hard to Pin")
    assert (figures.spark(app.value), "needs the attack's Successes" in app.tray.reasons.text()) == (5, True)
    app.offer(app.tray.offers, "Code Green")
    app.offer(app.tray.offers, "Code Yellow")
    reasons = "15 damage, less 2 Successes for Hard to Pin (5 left), less armor 2: Energy 60 to 57."
    assert (app.tray.reasons.text(), app.tray.offers.button("Code Yellow").isChecked()) == (reasons, True)
    assert figures.spark(app.value) == 4
    app.offer(app.tray.offers, "Details")
    app.choose(app.popover.range, "Ranged")
    app.click(app.popover.pierces)
    app.click(app.popover.take)
    reasons = "15 damage, less 1 Success for In Cover (10 left), armor 2 ignored: Energy 60 to 50."
    assert app.tray.reasons.text() == reasons
    assert figures.spark(app.value) == 5


def test_a_wound_is_negated_by_keys_and_the_focus_stays_on_that_button(app):
    app.open(star(play=PlayState(energy_lost=60)))
    take_hit(app, app.page("Play"), 5)
    app.press("F8", "Return")
    assert app.value.play.wounds == 0
    app.press("Return")
    assert app.value.play.wounds == 1


def test_a_hit_names_its_character_in_another_tab_and_leaves_the_list_when_undone(app):
    bo = app.open(star(name="Bo"))
    page = app.page("Play")
    app.click(page.ui.vigor)
    take_hit(app, page, 5)
    app.open(star())
    app.page("Play")
    assert app.tray.title.text() == "Bo: Hit for 5"
    bo.stack.undo()
    assert (app.tray.title.text(), app.texts(app.tray.log), len(app.context.roller.log.lines)) == ("Bo: Vigor", [], 1)


def test_a_plus_sign_never_deals_damage(app):
    start = app.open(star()).value
    take_hit(app, app.page("Play"), "+5")
    assert (app.value, "press Heal" in app.toast) == (start, True)


def test_saving_leaves_a_hits_offers_open(app, tmp_path):
    app.drop(saved(tmp_path, star(play=PlayState(energy_lost=60))))
    take_hit(app, app.page("Play"), 5)
    app.press("Ctrl+S")
    saved_at = app.value.exchange.saved
    app.offer(app.tray.offers, "Negate one Wound")
    assert (app.value.play.wounds, app.value.exchange.saved, app.window.doc.unsaved) == (0, saved_at, True)
    assert events(app) == ["Spark 5 to 4"]


def test_a_companions_hit_can_be_described_after_leaving_its_pages(app):
    app.open(star(companions=(star(name="Rex", id="rex", rank="co-star"),)))
    app.page("Play")
    app.view.open_companion("rex", "play")
    app.settle()
    take_hit(app, app.view.visited.ui.pages.page, 15)
    app.click(app.view.visited.ui.leave)
    app.offer(app.tray.offers, "Details")
    app.enter(app.popover.damage, 5)
    assert app.value.companions[0].play.wounds == 1


def test_undoing_a_later_edit_leaves_the_hit_on_show(app):
    app.open(star())
    page = app.page("Play")
    take_hit(app, page, 5)
    app.pip(page.trackers.ui.wounds_pips, 1)
    app.press("Ctrl+Z")
    assert (app.tray.title.text(), len(app.context.roller.log.lines)) == ("Hit for 5", 1)
