"""The Fight page, by clicks and keys."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from davegui.rules.basics.entries import Gear
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.directing import encounters
from davegui.storage.formats import decode, encode, load
from tests.builders import acting, armor, boon, condition_of, quality, star, sword, table_of
from tests.rules.directing.played_fights import random_encounter
from tests.views.table.directing import extras, fight_of, guarded, open_fight

THUG = star(name="Thug", rank="extra")
BOSS = star(name="Boss", directors=True)
PARTY = [star(name=name) for name in ("Mara", "Bo", "Cy", "Di")]


def energies(app):
    return [figures.energy(character) for character in app.value.cast if character.rank == "star"]


def wounds(app):
    return [character.play.wounds for character in app.value.cast]


def sparks(app):
    return [figures.spark(character) for character in app.value.cast if character.rank == "star"]


def say(app, page, successes):
    app.click(page.action.ui.successes.button(str(successes)))


def roll(app, page, *faces):
    app.dice.next = list(faces)
    app.offer(page.action.ui.buttons, "Roll")


def command(app, page, who, start):
    app.row(page.ui.order, who)
    app.menu(page.fighter.ui.more, start)


def choose(app, bar, chip, start):
    app.offer(bar, chip)
    app.pick(bar, start)


def answer(app, *texts):
    for text in texts:
        app.keys(str(text))
        app.press("Return")
    app.activate()


def reopened(app):
    return open_fight(app, decode(encode(app.value)))


def full_round(app, kinds):
    """Open a fight of four players, a boss and twelve Extras, with a mob's turn between players where there can be."""
    mobs = [extras(f"Kind {'ABCDEFGHIJKL'[kind]}", 12 // kinds) for kind in range(kinds)]
    rows = (
        (player, *(each for mob in mobs[place::3] if place < 3 for each in mob)) for place, player in enumerate(PARTY)
    )
    return fight_of(app, *(character for row in rows for character in row), BOSS)


@pytest.mark.parametrize(("kinds", "expected"), [(1, 16), (3, 18), (12, 18)])
def test_a_round_of_four_players_a_boss_and_twelve_extras_takes_at_most_18_clicks(app, kinds, expected):
    """Every fighter but the Extras clicks a target, even where it is chosen already."""
    page = full_round(app, kinds)
    app.dice.next = [5, 1, 1] * 13
    clicks = 0
    while app.value.fight.round == 1:
        if acting(app.value).is_player:
            app.row(page.ui.order, "Boss")
            say(app, page, 2)
        else:
            app.row(page.ui.order, "Di")
            app.offer(page.action.ui.buttons, "Roll")
        if "Next turn, and the Extras attack" in app.offers(page.action.ui.buttons):
            app.offer(page.action.ui.buttons, "Next turn, and")
            clicks += 1
        app.click(page.ui.next)
        clicks += 3
    assert (clicks, len({hit.attacker for hit in app.value.fight.blows})) == (expected, 17)
    assert energies(app) == [51, 51, 51, 48, 36]


def test_a_whole_fight_is_run_by_keys_alone(app):
    page = open_fight(app, table_of(star(gear=(sword(),)), star(name="Bo"), *extras("Rat", 2), BOSS))
    app.dice.next = [3, 3, 3, 2, 2, 2]
    page.between.ui.starts.focus_first()
    app.press("Return")
    answer(app, 12, 11)
    assert app.texts(page.ui.order) == ["Mara", "Bo", "Rat × 2", "Boss"]
    app.press("Down", "1", "0", "N", "A", "Up", "1")
    assert (energies(app), wounds(app)) == ([60, 60, 10], [0, 0, 1, 0, 0])
    app.dice.next = [5, 1, 1, 6, 6, 6, 1, 1, 1]
    app.press("E", "N", "Home", "R")
    assert energies(app) == [39, 60, 10]
    app.press("S", "Tab", "Return", "S", "Tab", "Return")
    assert (energies(app), sparks(app)) == ([57, 60, 10], [4, 5, 5])
    app.press("N", "End", "D", "4", "0", "Return", "Up", "2", "U", "3")
    assert (wounds(app), page.ui.subtitle.text()) == ([0, 0, 1, 1, 3], "Every foe is down")
    assert page.ui.end.property("role") == "primary"


def test_a_click_shows_a_stat_block_and_never_attacks(app):
    troll = with_build(
        replace(BOSS, notes="Blocks the <way>", directors_notes="Fears goats"), gear=(sword(name="Maul"),)
    )
    page = fight_of(app, star(), star(name="Bo", boons=(boon("Doctor"),)), THUG, troll)
    before = app.value
    app.row(page.ui.order, "Boss")
    for words in ("Blocks the <way>", "Maul", "3 dice", "Fears goats"):
        assert words in page.fighter.ui.prose.toPlainText()
    app.row(page.ui.order, "Bo")
    assert (page.fighter.ui.name.text(), "Doctor" in page.fighter.ui.prose.toPlainText()) == ("Bo", True)
    assert (app.value, page.action.ui.title.text()) == (before, "Mara attacks Boss")
    app.offer(page.action.ui.switches, "Aim at Bo")
    say(app, page, 1)
    assert energies(app) == [60, 57, 60]


def test_the_order_shows_how_each_is_doing(app):
    hurt = PlayState(energy_lost=18, wounds=1, guarding=True, conditions=(condition_of("Prone"),), due=("hunger",))
    cast = (*extras("Rat", 3), replace(guarded("Mara"), play=hurt), replace(THUG, play=PlayState(wounds=1)))
    order = fight_of(app, BOSS, *cast).ui.order
    assert app.texts(order) == ["Boss", "Rat × 3", "Mara", "Thug"]
    assert app.texts(order, "badge") == ["Acting", "", "Target", ""]
    assert app.texts(order, "sub") == ["60 / 60", "3 of 3 standing", "42 / 60, 1 Wound", "Knocked Out"]
    assert app.cell(order, "Mara").reason == "Prone, Guard, Test waiting"


def test_a_card_is_repainted_when_its_fighter_changes(app):
    page = fight_of(app, star(), BOSS)
    app.settle()
    view = page.ui.order.viewport()
    area = view.geometry().translated(page.ui.order.mapTo(app.window, QPoint()))
    say(app, page, 9)
    app.settle()
    assert app.window.screen().grabWindow(app.window.winId()).copy(area).toImage() == app.window.grab(area).toImage()


def test_another_number_corrects_the_hit_and_undo_takes_it_back(app):
    page = fight_of(app, star(gear=(sword(),)), BOSS)
    say(app, page, 3)
    assert (energies(app), page.hits.ui.headline.text()) == ([60, 45], "15 damage")
    say(app, page, 2)
    assert energies(app) == [60, 50]
    app.offer(page.action.ui.buttons, "Attack again")
    say(app, page, 1)
    app.click(page.hits.ui.undo)
    assert energies(app) == [60, 50]
    app.click(page.ui.next)
    assert (page.hits.ui.card.isVisible(), app.texts(page.hits.ui.log)) == (False, ["Mara hit Boss"])


def test_the_app_rolls_with_the_dice_and_knack_that_are_shown_and_remembers_the_weapon(app):
    page = fight_of(app, star(vigor=2, gear=(sword(), sword(name="Axe", code="red"))), BOSS)
    ui = page.action.ui
    assert ui.choices.button("Axe").isChecked()
    app.offer(ui.choices, "Sword")
    choose(app, ui.switches, "2 dice", "3 dice")
    app.offer(ui.switches, "Knack")
    roll(app, page, 4, 4, 1)
    assert energies(app) == [40, 50]
    app.press("N", "N")
    assert (ui.choices.button("Sword").isChecked(), app.offers(ui.switches)[0]) == (True, "2 dice")


def test_bane_follows_the_target_and_can_be_switched_off(app):
    mara = star(xp=20, gear=(sword(quality("Bane", "Trolls")),))
    page = fight_of(app, mara, THUG, with_build(BOSS, types=("Troll",)))
    switches = page.action.ui.switches
    assert not switches.button("Bane (Trolls)").isChecked()
    app.row(page.ui.order, "Boss")
    roll(app, page, 6, 1, 1)
    assert (energies(app), page.action.ui.choices.button("Sword").isChecked()) == ([60, 45], True)
    app.offer(page.action.ui.buttons, "Attack again")
    app.offer(switches, "Bane")
    roll(app, page, 6, 1, 1)
    assert energies(app) == [60, 35]


def test_damage_and_healing_are_typed_for_anybody(app):
    page = fight_of(app, star(), star(name="Bo", gear=(armor(rating=2),), play=PlayState(wounds=1)), BOSS)
    ui = page.fighter.ui
    app.row(page.ui.order, "Bo")
    app.enter(ui.amount, 12)
    assert energies(app) == [60, 50, 60]
    app.offer(page.hits.ui.offers, "Ignore armor")
    app.type(ui.amount, 5)
    app.click(ui.heal)
    app.click(ui.mend)
    app.offer(page.action.ui.buttons, "Type the damage")
    answer(app, 17)
    assert (energies(app), wounds(app)) == ([60, 53, 43], [0, 0, 0])
    app.offer(page.hits.ui.offers, "Change the damage")
    answer(app, "-3")
    assert energies(app) == [60, 53, 46]


def test_a_player_re_rolls_their_own_dice_for_spark(app):
    page = fight_of(app, star(), BOSS)
    say(app, page, 0)
    app.offer(page.hits.ui.offers, "Re-roll")
    assert "Roll the dice again" in app.toast
    say(app, page, 2)
    assert (energies(app), sparks(app), app.offers(page.hits.ui.offers)) == ([60, 54], [4, 5], ["Change the damage…"])


def test_a_forced_re_roll_must_be_decided_and_outlasts_restarts(app):
    roll(app, fight_of(app, with_build(THUG, gear=(sword(),)), star(gear=(armor(rating=2),))), 6, 6, 6)
    app.dice.next = [5, 1, 1]
    app.offer(reopened(app).hits.ui.offers, "Force a re-roll")
    page = reopened(app)
    app.click(page.ui.next)
    assert (acting(app.value).name, energies(app), "Choose which result" in app.toast) == ("Thug", [32], True)
    app.offer(page.hits.ui.offers, "Take the new")
    assert not [offer for offer in app.offers(reopened(app).hits.ui.offers) if "re-roll" in offer]
    assert (energies(app), sparks(app)) == ([57], [4])


def test_a_hit_that_waited_in_an_old_file_has_its_offers(app, cases):
    page = open_fight(app, load(cases / "v2-mid-fight.json"))
    assert page.hits.ui.headline.text() == "9 damage, 1 Wound"
    app.offer(page.hits.ui.offers, "Negate")
    assert wounds(app)[0] == 0


def test_a_mobs_wounds_are_negated_one_by_one_or_all_at_once(app):
    spent = PlayState(energy_lost=60)
    page = fight_of(app, *extras("Rat", 3), star(play=spent), star(name="Bo", play=spent))
    ui = page.hits.ui
    app.dice.next = [1, 1, 1, 6, 6, 6, 5, 1, 1]
    app.offer(page.action.ui.buttons, "Spread 3 attacks")
    assert app.texts(ui.log) == ["Rat 1 missed Mara", "Rat 2 hit Bo", "Rat 3 hit Mara"]
    assert (ui.heading.text(), ui.caption.text()) == ("2 hits, 21 damage, 3 Wounds", "Rat 2 hit Bo · Unarmed")
    app.offer(ui.offers, "Negate the Wounds of every hit")
    assert (wounds(app)[3:], sparks(app)) == ([0, 0], [4, 3])
    app.row(ui.log, "Rat 3 hit Mara")
    assert "Mara spends the Spark" in ui.offers.button("Negate one Wound for 1 Spark").toolTip()
    app.offer(ui.offers, "Negate one")
    assert (wounds(app)[3:], sparks(app)) == ([1, 0], [5, 3])
    app.press("N")
    assert app.texts(ui.log) == ["Rat × 3 attacked 2 fighters"]


def test_a_mob_attacks_one_target_and_extras_of_several_kinds_attack_at_once(app):
    page = fight_of(app, *extras("Rat", 2), THUG, star(), star(name="Bo"), *extras("Bat", 2))
    app.dice.next = [5, 1, 1] * 5
    app.offer(page.action.ui.buttons, "All 3 Extras attack")
    assert (acting(app.value).name, energies(app)) == ("Thug", [54, 57])
    app.press("N", "N", "N")
    app.row(page.ui.order, "Bo")
    app.offer(page.action.ui.buttons, "All attack Bo")
    assert energies(app) == [54, 51]


def test_the_r_key_has_a_mob_gang_up_on_the_selected_fighter(app):
    page = fight_of(app, *extras("Rat", 2), star(), star(name="Bo"))
    app.dice.next = [5, 1, 1] * 2
    app.row(page.ui.order, "Bo")
    app.press("R")
    assert energies(app) == [60, 54]


def test_a_mobs_total_leaves_out_the_wounds_of_somebody_who_is_knocked_out(app):
    page = fight_of(app, *extras("Rat", 3), star(play=PlayState(energy_lost=60)))
    app.dice.next = [5, 1, 1] * 3
    app.press("R")
    assert page.hits.ui.heading.text() == "3 hits, 9 damage, 1 Knocked Out"


@pytest.mark.parametrize("attackers", [[BOSS], extras("Thug", 12)], ids=["boss", "mob"])
def test_a_hit_with_many_offers_fits_the_window_that_a_laptop_opens(app, attackers):
    target = replace(guarded("Dame Hesper Oakenshaw"), play=PlayState(energy_lost=60))
    page = fight_of(app, *attackers, target)
    app.window.resize(1320, 720)
    app.click(page.ui.no_session)
    app.row(page.ui.order, target.name)
    app.dice.next = [6, 6, 1] * 12
    app.press("R")
    assert (page.hits.ui.card.isVisible(), page.ui.scroller.verticalScrollBar().maximum()) == (True, 0)


def test_an_area_with_more_targets_than_the_weapon_hits_says_so(app):
    page = fight_of(app, star(gear=(replace(sword(), targets=2),)), *extras("Rat", 5))
    assert "too many" not in page.action.ui.prompt.text()
    app.row(page.ui.order, "Rat × 5")
    app.pick(page, "3 of them")
    assert page.action.ui.prompt.text().startswith("That is too many: Sword hits up to 2 targets.")


def test_leech_gives_energy_once_however_the_roll_changes(app):
    page = fight_of(app, star(xp=20, gear=(sword(quality("Leech")),), play=PlayState(energy_lost=5)), BOSS)
    roll(app, page, 6, 1, 1)
    app.dice.next = [6, 6, 6]
    app.offer(page.hits.ui.offers, "Re-roll")
    assert energies(app) == [56, 30]


def test_a_jackpot_is_offered_once_the_foe_has_fallen_and_only_once(app):
    page = fight_of(app, star(xp=20, gear=(sword(quality("Jackpot")),)), THUG)
    say(app, page, 2)
    app.dice.next = [3, 4]
    app.offer(page.hits.ui.offers, "Jackpot")
    assert (app.value.cast[0].build.money_change, page.ui.result_slot.isVisible()) == (350, True)
    assert not [offer for offer in app.offers(page.hits.ui.offers) if "Jackpot" in offer]


def test_reflect_turns_a_hit_on_the_opponent_who_is_chosen(app):
    mara = star(xp=20, gear=(armor(quality("Reflect")),))
    page = fight_of(app, with_build(THUG, gear=(sword(damage="energy"),)), mara, *extras("Rat", 1))
    roll(app, page, 6, 1, 1)
    app.offer(page.hits.ui.offers, "Reflect")
    assert wounds(app) == [1, 0, 0]
    choose(app, page.hits.ui.offers, "Reflect it onto", "Rat 1")
    assert (wounds(app), energies(app)) == ([0, 0, 1], [60])


def test_an_area_attack_is_one_roll_on_all_who_are_marked(app):
    page = fight_of(app, star(), *extras("Rat", 5), THUG, star(name="Bo"))
    app.offer(page.action.ui.switches, "Area")
    for name in ("Thug", "Bo", "Bo", "Rat × 5"):
        app.row(page.ui.order, name)
    app.pick(page, "3 of them")
    assert app.texts(page.ui.order, "badge") == ["Acting", "3 in the area", "In the area", ""]
    say(app, page, 1)
    assert wounds(app) == [0, 1, 1, 1, 0, 0, 1, 0]


def test_abilities_are_grouped_and_go_to_the_selected_fighter(app):
    potion = Gear("Potion", use="healing", restores=5)
    page = fight_of(app, star(boons=(boon("Doctor"),), gear=(potion,)), star(name="Bo", play=PlayState(energy_lost=50)))
    ui = page.action.ui
    app.offer(ui.choices, "Abilities")
    menu = next(menu for menu in page.findChildren(QMenu) if menu.isVisible())
    assert {"For Spark", "Items"} <= {action.text() for action in menu.actions() if not action.isEnabled()}
    app.pick(page, "Doctor")
    app.row(page.ui.order, "Bo")
    assert energies(app) == [60, 10]
    app.offer(ui.buttons, "Use on Bo")
    assert (energies(app)[1] > 10, app.toast.startswith("Doctor: Used on Bo. Energy 10 to ")) == (True, True)


def test_ada_shields_bo_until_her_next_turn(app, cases):
    page = open_fight(app, load(cases / "bodyguard.json"))
    choose(app, page.action.ui.choices, "Abilities", "Bodyguard")
    app.row(page.ui.order, "Bo Larkin")
    app.press("R")
    shielded = []
    for _ in app.value.fight.order:
        app.press("N")
        shielded.append(app.cell(page.ui.order, "Bo Larkin").reason)
    assert shielded == ["Shielded", "Shielded", ""]


def test_a_contest_need_not_be_on_ones_turn(app):
    page = fight_of(app, replace(THUG, name="Other"), star(), star(name="Thug", rank="extra", presence=1))
    command(app, page, "Mara", "Act out of Turn")
    app.row(page.ui.order, "Thug")
    app.dice.next = [5, 1, 6]
    choose(app, page.action.ui.choices, "Test", "With Thug")
    app.pick(page, "Presence")
    app.pick(page, "Presence")
    assert (app.result, page.ui.result_slot.isVisible(), app.window.ui.side.isVisible()) == (
        "1 against 2: loses",
        True,
        False,
    )
    app.press("N")
    assert not page.ui.result_slot.isVisible()


def test_a_group_test_takes_each_players_successes_in_any_order(app):
    page = fight_of(app, BOSS, *PARTY)
    ui = page.asking.ui
    choose(app, page.action.ui.choices, "Test", "Agility, for the whole party")
    app.offer(ui.names, "Cy")
    app.press("0")
    app.offer(page.report.ui.offers, "Re-roll")
    assert ui.prompt.text() == "Cy rolls 3 dice. How many Successes?"
    app.press("2")
    app.click(ui.successes.button("1"))
    app.dice.next = [1, 1, 1, 6, 1, 1]
    app.offer(ui.buttons, "Roll for all 2")
    results = {line.who.value.name: line.roll.result.dice.total for line in page.report.ui.lines.rows.rows}
    assert (results, sparks(app)) == ({"Mara": 1, "Bo": 0, "Cy": 2, "Di": 2}, [5, 5, 5, 4, 5])
    assert (page.action.isVisible(), app.value.fight.blows) == (True, ())


def test_a_re_roll_is_asked_for_only_while_it_is_paid_for(app):
    page = fight_of(app, star(), BOSS)
    choose(app, page.action.ui.choices, "Test", "Vigor")
    app.press("0")
    app.offer(page.report.ui.offers, "Re-roll")
    app.press("Ctrl+Z")
    assert (sparks(app), page.asking.isVisible()) == ([5, 5], False)
    app.window.doc.stack.redo()
    app.settle()
    assert (sparks(app), page.asking.isVisible()) == ([4, 5], True)
    app.click(page.asking.ui.successes.button("2"))
    assert (sparks(app), page.asking.isVisible()) == ([4, 5], False)


def test_an_initiative_whose_re_roll_was_undone_is_asked_for_afresh(app):
    page = fight_of(app, star(), star(name="Bo"), THUG, rolled=False)
    app.offer(page.between.ui.starts, "Start a fight")
    app.enter(page.asking.ui.total, 9)
    app.row(page.report.ui.lines, "Mara")
    app.offer(page.report.ui.offers, "Re-roll")
    app.window.doc.stack.undo()
    app.settle()
    assert (sparks(app), app.offers(page.asking.ui.buttons)) == ([5, 5], ["Roll for Mara", "Roll for all 2"])
    app.enter(page.asking.ui.total, 4)
    assert page.report.ui.lines.rows.rows[-1].roll.result.dice.total == 4


def test_initiative_is_typed_or_rolled_and_can_change_until_somebody_acts(app):
    page = fight_of(app, star(), star(name="Bo"), star(name="Thug", rank="extra", agility=1), rolled=False)
    app.dice.next = [6, 1, 1, 1, 6, 6, 6]
    app.offer(page.between.ui.starts, "Start a fight")
    app.row(page.ui.order, "Bo")
    answer(app, 5)
    assert not page.ui.next.isEnabled()
    app.offer(page.asking.ui.buttons, "Roll for Mara")
    assert (app.texts(page.ui.order), acting(app.value).name) == (["Thug", "Bo", "Mara"], "Thug")
    app.row(page.report.ui.lines, "Mara")
    app.offer(page.report.ui.offers, "Re-roll")
    assert (app.texts(page.ui.order), page.action.ui.title.text()) == (["Mara", "Thug", "Bo"], "Mara attacks Thug")
    app.row(page.ui.order, "Bo", tick=True)
    answer(app, 30)
    say(app, page, 0)
    assert (acting(app.value).name, page.report.isVisible(), page.hits.isVisible()) == ("Bo", False, True)


def test_the_initiative_field_takes_no_letters_and_r_rolls_for_the_rest(app):
    page = fight_of(app, star(), star(name="Bo"), THUG, rolled=False)
    app.offer(page.between.ui.starts, "Start a fight")
    app.keys("x1z2")
    assert page.asking.ui.total.text() == "12"
    app.press("Return", "R")
    assert (page.asking.isVisible(), len(app.value.fight.order)) == (False, 3)
    app.offer(page.action.ui.buttons, "Type the damage")
    answer(app, "7n")
    assert [hit.hit.damage for hit in app.value.fight.blows] == [7]


def test_nobody_is_in_an_area_while_initiative_is_asked_for(app):
    page = fight_of(app, star(), with_build(BOSS, gear=(replace(sword(), targets=3),)), rolled=False)
    app.offer(page.between.ui.starts, "Start a fight")
    assert app.texts(page.ui.order, "badge") == ["", ""]


@pytest.mark.parametrize("by_key", [False, True])
def test_a_hit_can_still_be_undone_after_a_test(app, by_key):
    page = fight_of(app, star(), BOSS)
    say(app, page, 2)
    choose(app, page.action.ui.choices, "Test", "Vigor")
    app.press("1")
    assert (page.report.isVisible(), energies(app)) == (True, [60, 54])
    if by_key:
        app.press("Esc")
    else:
        app.click(page.ui.back_to_hits)
    app.click(page.hits.ui.undo)
    assert energies(app) == [60, 60]


def test_escape_cancels_a_test_but_first_only_leaves_a_field(app):
    page = fight_of(app, star(), BOSS)
    choose(app, page.action.ui.choices, "Test", "Vigor")
    app.press("D", "Esc")
    assert page.asking.isVisible()
    app.press("Esc")
    assert (page.asking.isVisible(), page.action.isVisible()) == (False, True)


def test_d_scrolls_a_narrow_window_to_the_damage_field(app):
    app.window.resize(680, 600)
    page = fight_of(app, star(), BOSS)
    say(app, page, 2)
    app.press("D")
    assert not page.fighter.ui.amount.visibleRegion().isEmpty()


def test_a_reopened_turn_shows_the_weapon_and_the_target_of_its_attack(app):
    page = fight_of(app, star(gear=(sword(),)), THUG, BOSS)
    app.offer(page.action.ui.choices, "Unarmed")
    say(app, page, 1)
    page = reopened(app)
    assert page.action.ui.choices.button("Unarmed").isChecked()
    assert app.texts(page.ui.order, "badge") == ["Acting", "Target", ""]


def test_a_forced_re_roll_of_an_area_attack_stays_on_the_hit_that_was_chosen(app):
    page = fight_of(app, BOSS, star(), star(name="Bo"))
    app.offer(page.action.ui.switches, "Area")
    app.row(page.ui.order, "Bo")
    roll(app, page, 6, 6, 6)
    app.row(page.hits.ui.log, "Boss hit Bo")
    app.offer(page.hits.ui.offers, "Force a re-roll")
    assert page.hits.ui.caption.text().startswith("Boss hit Bo")


def test_somebody_waits_moves_flees_and_comes_back(app):
    page = fight_of(app, star(), star(name="Bo"), *extras("Rat", 3))
    command(app, page, "Mara", "Wait")
    command(app, page, "Rat × 3", "One Flees")
    command(app, page, "Rat × 2", "Move Up")
    assert (app.texts(page.ui.order), app.texts(page.ui.order, "badge")[0]) == (["Mara", "Rat × 2", "Bo"], "Waiting")
    command(app, page, "Mara", "Take the Turn Now")
    command(app, page, "Rat × 2", "Single One Out")
    command(app, page, "Bo", "Flee")
    app.dice.next = [1, 1, 1]
    app.menu(page.ui.join, "Rat 3")
    assert (app.texts(page.ui.order), acting(app.value).name) == (["Rat 1", "Rat 2", "Mara", "Rat 3"], "Mara")


def test_a_condition_goes_on_the_selected_fighter_or_mob(app):
    page = fight_of(app, star(), THUG, *extras("Rat", 2))
    app.row(page.ui.order, "Rat × 2")
    app.press("C")
    app.pick(page, "Prone")
    assert [len(character.play.conditions) for character in app.value.cast] == [0, 0, 1, 1]


def test_who_acts_goes_on_guard_until_the_fight_ends(app):
    page = fight_of(app, replace(guarded("Mara"), play=PlayState()), THUG)
    app.offer(page.action.ui.choices, "Guard")
    app.click(page.ui.next)
    roll(app, page, 6, 1, 1)
    app.click(page.ui.end)
    assert (energies(app), app.value.cast[0].play.guarding, page.ui.round.text()) == ([57], False, "No fight is on")


def test_real_dice_are_asked_for_on_the_page(app):
    page = fight_of(app, star(agility=2), *extras("Rat", 2, agility=1, vigor=1), rolled=False)
    app.context.set_real_dice(True)
    app.offer(page.between.ui.starts, "Start a fight")
    answer(app, "6", "3")
    app.press("R")
    answer(app, "5", "6")
    assert ([turn.initiative for turn in app.value.fight.order], energies(app)) == ([6, 3], [51])
    assert (page.ui.result_slot.isVisible(), app.window.ui.side.isVisible()) == (False, False)
    app.press("N", "R", "Esc", "1")
    assert wounds(app) == [0, 1, 0]


def test_undo_and_redo_bring_back_an_attacks_dice_and_offers(app):
    page = fight_of(app, star(), BOSS)
    roll(app, page, 6, 1, 1)
    app.press("N", "Ctrl+Z", "Ctrl+Z")
    assert (energies(app), page.action.ui.title.text()) == ([60, 60], "Mara attacks Boss")
    app.press("Ctrl+Shift+Z")
    app.dice.next = [6, 6, 6]
    app.offer(page.hits.ui.offers, "Re-roll")
    assert (energies(app), page.ui.result_slot.isVisible()) == ([60, 42], False)


def test_the_keys_do_nothing_on_another_page(app):
    fight_of(app, star(), BOSS)
    app.press("Ctrl+PgUp")
    before = app.value
    app.press("3", "N", "R")
    assert app.value is before


def test_no_spark_is_spent_on_a_re_roll_whose_hit_was_undone_while_real_dice_were_awaited(app):
    page = fight_of(app, star(), BOSS)
    roll(app, page, 6, 1, 1)
    app.context.set_real_dice(True)
    app.offer(page.hits.ui.offers, "Re-roll")
    app.click(page.hits.ui.undo)
    answer(app, "666")
    assert (energies(app), sparks(app)) == ([60, 60], [5, 5])


@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_never_break_the_page_or_the_file(app, seed):
    rng = Random(seed)
    table, encounter, _ = random_encounter(seed)
    page = open_fight(app, encounters.add(table, encounter))
    for _ in range(150):
        buttons = [each for each in page.findChildren(QAbstractButton) if each.isVisible() and each.isEnabled()]
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu):
            action = rng.choice([each for each in popup.actions() if "Builder" not in each.text()] or [None])
            popup.close()
            if action:
                action.trigger()
        elif popup:
            app.press("7", "Return")
        elif rng.random() < 0.6:
            app.click(rng.choice([each for each in buttons if each not in (page.ui.players, page.ui.end)]))
        elif rng.random() < 0.5:
            app.row(page.ui.order, rng.randrange(len(page.ui.order.rows.rows)))
        else:
            rng.choice((page.ui.next.click, page.asking.roll_the_rest, app.window.doc.stack.undo))()
        app.settle()
    assert any(line.kind == "roll" for chapter in app.value.journal.chapters for line in chapter.lines)
    assert decode(encode(app.value)).fight == app.value.fight


def test_three_hits_stay_in_the_list_however_little_room_there_is(app):
    page = fight_of(app, *extras("Rat", 5), *PARTY)
    app.window.resize(1366, 480)
    app.press("R")
    log = page.hits.ui.log
    assert log.viewport().height() >= 3 * log.rowHeight(0) > 0
