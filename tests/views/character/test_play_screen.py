"""One screen for an evening: what each job costs, and what a click that only selects leaves alone."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget

from davegui.rules.basics.entries import Gear
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from davegui.storage.formats import encode
from tests.builders import boon, edge, quality, star, sword
from tests.views.character.playing import flip, hit_of, use

NEEDLE = sword(quality("Bane", "Trolls"), quality("Bane", "Robots"), name="Needle", throwable=True)


@pytest.fixture
def narrow(app):
    app.window.resize(680, 720)
    app.settle()
    return app


def test_a_finished_character_opens_on_play_and_one_in_the_making_does_not(app, tmp_path, make_character):
    app.open(star(finished=True))
    assert app.view.page_name() == "play"
    for name, character, page in (("whole", make_character(), "play"), ("half", star(), "concept")):
        (tmp_path / f"{name}.json").write_bytes(encode(character))
        app.drop(tmp_path / f"{name}.json")
        assert app.view.page_name() == page


def test_a_roll_a_hit_and_spending_take_two_actions_at_most_beside_a_video_call(narrow):
    app = narrow
    app.open(star(finished=True))
    page = app.view.ui.pages.page
    assert not page.findChildren(QTabWidget)
    app.dice.next = [6, 5, 1]
    app.row(page.rolling.ui.rolls, "Vigor")
    assert (page.rolling.ui.headline.text(), app.window.ui.side.isVisible()) == ("3 Successes: passed", False)
    assert app.offers(page.rolling.ui.offers) == ["Re-roll (1 Spark)"]
    app.type(page.ui.damage, 12)
    assert (page.hit.ui.outcome.text(), figures.energy(app.value)) == ("12 damage: Energy 60 to 48", 60)
    app.click(page.ui.take)
    app.type(page.ui.amount, 250)
    app.click(page.ui.spend)
    assert (figures.energy(app.value), figures.money(app.value), page.ui.money.text()) == (48, 750, "750 Units")


def test_a_second_click_repeats_neither_a_hit_nor_a_payment(app):
    app.open(star())
    page = app.page("Play")
    app.enter(page.ui.damage, 5)
    app.press("Return")
    app.click(page.ui.take)
    app.click(page.ui.miss)
    app.enter(page.ui.amount, 40)
    app.press("Return", "Return")
    assert (figures.energy(app.value), figures.money(app.value)) == (55, 960)


def test_money_is_gained_and_cannot_be_overspent(app):
    app.open(star())
    ui = app.page("Play").ui
    app.type(ui.amount, 1001)
    app.click(ui.spend)
    assert (app.toast, ui.amount.value()) == ("Costs 1,001 Units; you have 1,000", 1001)
    app.click(ui.gain)
    app.enter(ui.money, "2001-1")
    assert figures.money(app.value) == 2000


def test_a_hit_that_is_called_off_leaves_nothing_for_the_next(app):
    app.open(star())
    page = app.page("Play")
    app.choose(hit_of(app, page, 9).kind, "Heat")
    app.click(page.ui.miss)
    assert (page.ui.damage.value(), page.ui.money.isVisible()) == (0, True)
    assert hit_of(app, page, 4).outcome.text() == "4 damage: Energy 60 to 56"


def test_someone_without_energy_can_still_be_hit(app):
    app.open(star(rank="co-star"))
    page = app.page("Play")
    hit_of(app, page, 11)
    app.click(page.ui.take)
    assert (app.value.play.wounds, page.ui.energy.isVisible(), page.ui.heal.isVisible()) == (2, False, False)


def test_an_attack_is_one_row_with_switches_and_flipping_one_rolls_nothing(app):
    app.open(star(xp=40, gear=(NEEDLE,)))
    rolls = app.page("Play").rolling.ui.rolls
    assert [text for text in app.texts(rolls) if "Needle" in text] == ["Needle"]
    for switch in ("Bane (Trolls)", "Thrown", "Bane (Robots)"):
        flip(app, rolls, "Needle", switch)
    assert dict(app.cell(rolls, "Needle").switches) == {"Bane (Trolls)": False, "Bane (Robots)": True, "Thrown": True}
    assert app.context.roller.latest is None
    app.row(rolls, "Needle", tick=True)
    result = app.context.roller.latest.result
    assert (result.label, result.dice.stat) == ("Needle, thrown, Bane (Robots)", "agility")
    app.press("Right", "Return")
    assert app.context.roller.latest.result.label == "Needle"


def test_the_most_used_come_first_but_never_move_under_the_pointer(app):
    app.open(star(xp=40, gear=(NEEDLE,)))
    rolls = app.page("Play").rolling.ui.rolls
    first = app.texts(rolls)
    app.row(rolls, "Smarts")
    app.row(rolls, "Needle", tick=True)
    flip(app, rolls, "Needle", "Thrown")
    app.row(rolls, "Needle", tick=True)
    assert app.texts(rolls) == first
    app.page("Gear")
    app.page("Play")
    assert app.texts(rolls)[:3] == ["Needle", "Smarts", "Vigor"]


def test_a_knack_says_when_it_applies_and_can_be_claimed_afterwards(app):
    app.open(star(boons=(boon("Perceptive"), boon("Scrapper"))))
    ui = app.page("Play").rolling.ui
    assert app.cell(ui.rolls, "Smarts, Perceptive").sub == f"Knack when {boon('Perceptive').effects[0].when}"
    assert app.cell(ui.rolls, "Unarmed").sub == "3 damage per Success, Knack on close-combat attacks"
    app.dice.next = [4, 4, 1]
    app.row(ui.rolls, "Smarts")
    app.offer(ui.offers, "Claim a Knack")
    app.pick(ui.offers, "Perceptive")
    assert ui.headline.text() == "2 Successes: passed"


def test_an_ability_is_read_for_nothing_and_drawbacks_are_in_sight(app):
    start = app.open(star(boons=(boon("Bruiser"),), edges=(edge("Combat Training"),))).value
    kit = app.page("Play").kit.ui
    assert edge("Combat Training").drawback in kit.text.toPlainText()
    app.row(kit.things, "Bruiser")
    app.press("Return")
    assert (boon("Bruiser").text in kit.text.toPlainText(), app.value) == (True, start)
    assert app.offers(kit.uses) == ["Use (1 Spark)"]
    app.press("Return")
    assert figures.spark(app.value) == 4


def test_one_is_used_of_whatever_is_carried(app):
    pills = Gear("Pills", use="restorative", quantity=2)
    gear = (sword(), Gear("Torch", quantity=3), Gear("Tonic", use="healing", restores=9), pills)
    app.open(star(gear=(*gear, replace(pills, name="Drops")), play=PlayState(energy_lost=20, contamination=9)))
    page = app.page("Play")
    app.dice.next = [4]
    for name in ("Drops", "Torch", "Tonic"):
        use(app, page, name)
    assert app.toast == "Tonic — Energy 40 to 49 · Tonic -1."
    assert [item.quantity for item in app.value.build.gear] == [1, 2, 0, 2, 1]
    assert (figures.energy(app.value), app.value.play.contamination) == (49, 5)
    app.row(page.kit.ui.things, "Sword")
    app.offer(page.kit.ui.uses, "Stow")
    assert (app.offers(page.kit.ui.uses), "Sword" in app.texts(page.rolling.ui.rolls)) == (["Draw"], False)


def test_real_dice_are_asked_for_in_place(narrow):
    app = narrow
    app.open(star())
    app.context.set_real_dice(True)
    ui = app.page("Play").rolling.ui
    app.row(ui.rolls, "Presence")
    app.keys("6 2")
    app.press("Return")
    assert (ui.headline.text(), app.window.ui.side.isVisible()) == ("2 Successes: passed", False)


def test_another_tabs_roll_is_not_shown(app):
    app.open(star(name="Bo"))
    app.row(app.page("Play").rolling.ui.rolls, "Vigor")
    app.open(star())
    ui = app.page("Play").rolling.ui
    assert (ui.headline.isVisible(), app.offers(ui.offers)) == (False, [])


def test_two_abilities_of_one_boon_read_differently(app):
    app.open(star(boons=(boon("Doctor"),)))
    assert len({text for text in app.texts(app.page("Play").kit.ui.things) if text.startswith("Doctor: ")}) == 2
