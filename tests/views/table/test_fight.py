"""The Fight page, by clicks and keys."""

import pytest
from msgspec.structs import replace

from davegui.models.item_models.turn_order import INITIATIVE, MENU
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.directing import fight_hits
from davegui.rules.play import recap
from davegui.storage.formats import decode, encode
from tests.builders import acting, armor, boon, condition_of, quality, star, sword
from tests.views.table.directing import extras, fight_of, guarded

THUG = star(name="Thug", rank="extra")
PARTY = [star(name=name) for name in ("Mara", "Bo", "Cy", "Di")]


def energies(app):
    return [figures.energy(character) for character in app.value.cast if character.rank == "star"]


def command(app, page, who, start):
    app.row(page.ui.order, who, MENU)
    app.pick(page, start)


def type_faces(app, *throws):
    for faces in throws:
        app.keys(faces)
        app.press("Return")


@pytest.mark.parametrize("kinds", [1, 4, 16])
def test_a_round_of_4_players_and_16_extras_takes_at_most_15_clicks(app, kinds):
    """With an Extra's turn between every two players, where there are enough."""
    mobs = [extras(f"Kind {'ABCDEFGHIJKLMNOP'[kind]}", 16 // kinds) for kind in range(kinds)]
    cast = [
        character
        for place, player in enumerate(PARTY)
        for character in (player, *(character for mob in mobs[place::4] for character in mob))
    ]
    page = fight_of(app, *cast)
    app.dice.next = [1] * 60
    clicks = 0
    while app.value.fight.round == 1:
        app.row(page.ui.order, 1)
        if app.offers(page.turn.ui.actions):
            app.offer(page.turn.ui.actions, "Next turn, and the Extras attack")
            clicks += 1
        app.click(page.ui.next)
        clicks += 2
    assert (len({blow.attacker for blow in app.value.fight.blows}), fight_hits.pending_indexes(app.value)) == (20, [])
    assert clicks == (9 if kinds == 1 else 12)


def test_extras_of_several_kinds_attack_at_once_and_their_hits_wait(app):
    page = fight_of(app, *extras("Rat", 2), THUG, star(), *extras("Bat", 2))
    app.offer(page.turn.ui.actions, "All 3 Extras attack")
    assert (len(fight_hits.pending_indexes(app.value)), acting(app.value).name, energies(app)) == (3, "Thug", [60])


def test_the_order_shows_how_each_is_doing_and_who_is_next(app):
    hurt = PlayState(energy_lost=18, wounds=1, guarding=True, conditions=(condition_of("Prone"),), due=("hunger",))
    page = fight_of(
        app, *extras("Rat", 3), replace(guarded("Mara"), play=hurt), replace(THUG, play=PlayState(wounds=1))
    )
    assert app.texts(page.ui.order) == ["Rat × 3", "Mara", "Thug"]
    assert app.texts(page.ui.order, "badge") == ["Now", "Next", ""]
    assert app.texts(page.ui.order, "sub") == [
        "3 of 3 standing",
        "Energy 42/60 · Wounds 1/3 · Spark 5",
        "Knocked Out · Wounds 1/1",
    ]
    assert app.cell(page.ui.order, "Mara").reason == "Test waits, Guard, Prone"
    assert (page.ui.upcoming.text(), page.ui.party.isVisible()) == ("Next: Mara", False)
    assert page.ui.order.height() > app.window.height() * 0.75


def test_the_players_stay_in_view_under_a_long_order(app):
    page = fight_of(app, *(replace(character, rank="co-star") for character in extras("Guard", 30)), *PARTY)
    app.settle()
    assert (app.texts(page.ui.party), page.ui.party.verticalScrollBar().maximum()) == (["Mara", "Bo", "Cy", "Di"], 0)
    app.dice.next = [5, 1, 1]
    app.row(page.ui.party, "Cy")
    app.click(page.ui.next)
    assert energies(app) == [60, 60, 57, 60]


def test_a_click_attacks_with_the_knack_and_dice_that_are_shown(app):
    page = fight_of(app, star(vigor=2, gear=(sword(),)), star(name="Baron", directors=True))
    ui = page.turn.ui
    assert (ui.deed.currentText(), ui.count.value()) == ("Sword", 2)
    app.pip(ui.count, 3)
    app.click(ui.knack)
    app.dice.next = [4, 4, 1]
    app.row(page.ui.order, "Baron")
    assert app.texts(page.hits.ui.lines, "sub") == ["10 damage: Energy 60 to 50"]
    app.click(page.ui.next)
    assert (energies(app), ui.deed.currentText(), ui.count.value(), ui.knack.isChecked()) == (
        [40, 50],
        "Unarmed",
        3,
        False,
    )


def test_the_dice_panel_counts_too_and_each_remembers_their_weapon(app):
    page = fight_of(app, star(gear=(sword(), sword(name="Axe", code="red"))), THUG)
    ui = page.turn.ui
    assert ui.deed.currentText() == "Axe"
    app.choose(ui.deed, "Sword")
    app.click(page.ui.next)
    app.click(page.ui.next)
    app.window.panels.show_tray()
    app.pip(app.tray.count, 5)
    assert (ui.deed.currentText(), app.tray.what.currentText(), ui.count.value()) == ("Sword", "Sword", 5)
    app.dice.next = [5] * 5
    app.row(page.ui.order, "Thug")
    assert app.result == "5 Successes: 25 damage"


def test_the_target_is_offered_spark_and_the_turn_waits_for_the_choice(app):
    app.window.resize(680, 600)
    page = fight_of(app, with_build(THUG, gear=(sword(),)), star(gear=(armor(rating=2),)))
    app.dice.next = [6, 6, 6, 5, 1, 1]
    app.row(page.ui.order, "Mara")
    app.offer(page.hits.ui.offers, "Force a re-roll")
    app.click(page.ui.next)
    assert (acting(app.value).name, "Choose which result" in app.toast) == ("Thug", True)
    app.offer(page.hits.ui.offers, "Take the new")
    app.click(page.ui.next)
    assert (energies(app), figures.spark(app.value.cast[1]), app.window.ui.side.isVisible()) == ([57], 4, False)


def test_a_mobs_wounds_are_negated_one_by_one_or_all_at_once(app):
    spent = PlayState(energy_lost=60)
    page = fight_of(app, *extras("Rat", 3), star(play=spent), star(name="Bo", play=spent))
    app.dice.next = [1, 1, 1, 6, 6, 6, 5, 1, 1]
    app.offer(page.turn.ui.actions, "Spread 3 attacks")
    ui = page.hits.ui
    assert app.offers(page.turn.ui.actions) == []
    assert app.texts(ui.lines) == ["Rat 1 on Mara", "Rat 2 on Bo", "Rat 3 on Mara"]
    assert "Negate two Wounds (2 Spark)" in app.offers(ui.offers)
    app.click(ui.negate_all)
    app.enter(ui.negated, 1)
    app.click(ui.apply)
    assert [(character.play.wounds, figures.spark(character)) for character in app.value.cast[3:]] == [(0, 4), (1, 4)]
    assert (acting(app.value).name, ui.apply.isVisible()) == ("Rat 1", False)


def test_a_hit_waits_through_a_restart_and_its_damage_can_be_typed(app):
    page = fight_of(app, THUG, star())
    app.dice.next = [6, 6, 6]
    app.row(page.ui.order, "Mara")
    app.open(decode(encode(app.value)))
    app.tab(app.view.ui.tabs, "Fight")
    page = app.view.pages["fight"]
    assert app.texts(page.hits.ui.lines, "sub") == ["18 damage: Energy 60 to 42"]
    app.enter(page.hits.ui.damage, "-3")
    app.click(page.ui.end)
    assert (energies(app), page.ui.round.text()) == ([45], "No fight is on")


def test_leech_waits_for_the_hit_and_an_undone_hit_can_be_applied_again(app):
    mara = star(xp=20, gear=(sword(quality("Leech")),), play=PlayState(energy_lost=5))
    page = fight_of(app, mara, star(name="Villain", directors=True))
    ui = page.hits.ui
    app.dice.next = [6, 1, 1]
    app.row(page.ui.order, "Villain")
    for _ in range(2):
        assert (energies(app), app.offers(ui.offers)) == ([55, 60], ["Re-roll for 1 Spark (Mara)"])
        app.click(ui.apply)
        assert (energies(app), app.offers(ui.offers)) == ([56, 50], [])
        app.press("Ctrl+Z")
    app.dice.next = [6, 6, 6]
    app.offer(ui.offers, "Re-roll")
    assert app.texts(ui.lines, "sub") == ["30 damage: Energy 60 to 30"]


def test_a_jackpot_is_offered_once_the_foe_has_fallen(app):
    page = fight_of(app, star(xp=20, gear=(sword(quality("Jackpot")),)), THUG)
    app.dice.next = [6, 1, 1, 3, 4]
    app.row(page.ui.order, "Thug")
    app.click(page.ui.next)
    app.offer(page.hits.ui.offers, "Jackpot")
    assert app.value.cast[0].build.money_change == 350


def test_reflect_turns_a_hit_on_the_opponent_who_is_chosen(app):
    page = fight_of(
        app,
        with_build(THUG, gear=(sword(damage="energy"),)),
        star(xp=20, gear=(armor(quality("Reflect")),)),
        *extras("Rat", 1),
    )
    app.dice.next = [6, 1, 1]
    app.row(page.ui.order, "Mara")
    app.offer(page.hits.ui.offers, "Reflect")
    app.choose(page.hits.ui.opponent, "Reflect on Rat")
    app.click(page.ui.end)
    assert ([character.play.wounds for character in app.value.cast], energies(app)) == ([0, 0, 1], [60])


def test_an_area_attack_is_one_roll_on_all_who_are_marked(app):
    page = fight_of(app, star(), *extras("Rat", 5), THUG, star(name="Bo"))
    app.click(page.turn.ui.area)
    for name in ("Thug", "Bo", "Bo", "Rat × 5"):
        app.row(page.ui.order, name)
    app.pick(page, "3 of them")
    assert app.texts(page.ui.order, "badge") == ["Now", "3 in the area", "1 in the area", ""]
    app.dice.next = [5, 1, 1]
    app.offer(page.turn.ui.actions, "Attack 4 targets")
    app.click(page.ui.next)
    assert [character.play.wounds for character in app.value.cast] == [0, 1, 1, 1, 0, 0, 1, 0]


def test_abilities_and_healing_go_to_the_target_that_is_clicked(app):
    page = fight_of(app, star(boons=(boon("Doctor"),)), star(name="Bo", play=PlayState(energy_lost=50, wounds=3)), THUG)
    ui = page.turn.ui
    for deed in ("Heal Energy", "Medical attention"):
        app.choose(ui.deed, deed)
        app.row(page.ui.order, "Bo")
    assert (energies(app), app.toast) == ([60, 20], "Bo — Wounds 3 to 2.")
    app.choose(ui.deed, "Doctor")
    app.row(page.ui.order, "Bo")
    assert app.toast.startswith("Used on Bo. Energy 20 to ")
    before = figures.spark(app.value.cast[0])
    app.window.doc.apply(
        "", lambda table: replace(table, cast=(replace(table.cast[0], play=PlayState()), *table.cast[1:]))
    )
    app.choose(ui.deed, "Second Action")
    app.offer(ui.actions, "Use Second Action")
    assert (before > 0, figures.spark(app.value.cast[0])) == (True, 0)


def test_a_contest_is_between_any_two_rolls_and_need_not_be_on_ones_turn(app):
    page = fight_of(app, replace(THUG, name="Other"), star(), star(name="Thug", rank="extra", presence=1))
    app.choose(page.turn.ui.actor, "Mara")
    app.choose(page.turn.ui.deed, "Contest: Presence")
    app.dice.next = [5, 1, 6]
    app.row(page.ui.order, "Thug")
    app.pick(page, "Against Presence")
    assert app.result == "1 against 2: loses"


def test_initiative_is_typed_rolled_and_re_rolled_until_somebody_acts(app):
    page = fight_of(app, star(), star(name="Bo"), star(name="Thug", rank="extra", agility=1), rolled=False)
    app.row(page.ui.order, "Bo", INITIATIVE)
    app.keys("5")
    app.press("Return")
    app.dice.next = [1, 1, 1, 6, 6, 6, 6]
    app.click(page.ui.initiative)
    assert (app.texts(page.ui.order), acting(app.value).name) == (["Thug", "Bo", "Mara"], "Thug")
    app.offer(page.report.ui.offers, "Re-roll")
    assert (app.texts(page.ui.order), page.turn.ui.actor.currentText()) == (["Mara", "Thug", "Bo"], "Mara")
    app.row(page.ui.order, "Thug")
    assert (page.report.isVisible(), page.hits.isVisible()) == (False, True)


def test_somebody_waits_moves_flees_and_comes_back(app):
    page = fight_of(app, star(), star(name="Bo"), *extras("Rat", 3))
    command(app, page, "Mara", "Wait")
    command(app, page, "Rat × 3", "One Flees")
    command(app, page, "Rat × 2", "Move Up")
    assert (app.texts(page.ui.order), page.turn.ui.actor.currentText()) == (["Mara", "Rat × 2", "Bo"], "Bo")
    command(app, page, "Mara", "Act Now")
    command(app, page, "Rat × 2", "Single One Out")
    command(app, page, "Bo", "Flee")
    app.dice.next = [1, 1, 1]
    app.menu(page.ui.join, "Rat 3")
    assert (app.texts(page.ui.order), acting(app.value).name) == (["Rat 1", "Rat 2", "Mara", "Rat 3"], "Mara")


def test_who_acts_goes_on_guard_until_the_fight_ends(app):
    page = fight_of(app, replace(guarded("Mara"), play=PlayState()), THUG)
    app.click(page.turn.ui.guarding)
    app.click(page.ui.next)
    app.dice.next = [6, 1, 1]
    app.row(page.ui.order, "Mara")
    app.click(page.ui.end)
    assert (energies(app), app.value.cast[0].play.guarding, app.value.fight.order) == ([57], False, ())


def test_real_dice_are_asked_for_initiative_and_for_each_attack(app):
    page = fight_of(app, star(agility=2), *extras("Rat", 2, agility=1, vigor=1), rolled=False)
    app.context.set_real_dice(True)
    app.click(page.ui.initiative)
    assert app.tray.title.text().startswith("Mara, Initiative (1 of 2)")
    type_faces(app, "12", "6")
    app.offer(page.turn.ui.actions, "Spread")
    type_faces(app, "5", "6")
    app.click(page.ui.next)
    assert ([turn.initiative for turn in app.value.fight.order], energies(app)) == ([6, 3], [51])


def test_it_says_when_the_last_foe_is_down(app):
    page = fight_of(app, star(gear=(sword(),)), *extras("Rat", 1))
    app.dice.next = [6, 6, 6]
    app.row(page.ui.order, "Rat 1")
    assert page.ui.upcoming.text() == "Next: Rat 1"
    app.click(page.ui.next)
    assert (page.ui.upcoming.text(), app.toast) == ("Every foe is down", "Every foe is down")


def test_redo_brings_back_an_attacks_dice_and_offers(app):
    page = fight_of(app, star(), star(name="Villain", directors=True))
    ui = page.hits.ui
    app.dice.next = [6, 1, 1]
    app.row(page.ui.order, "Villain")
    app.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert [throw.faces for throw in app.cell(ui.lines, "Mara on Villain").dice] == [(6, 1, 1)]
    app.dice.next = [6, 6, 6]
    app.offer(ui.offers, "Re-roll")
    assert app.texts(ui.lines, "sub") == ["18 damage: Energy 60 to 42"]


def test_the_journal_names_the_attacker_and_the_recap_counts_only_the_partys_harm(app):
    page = fight_of(app, THUG, star())
    for target in ("Mara", THUG.name):
        app.dice.next = [6, 6, 6]
        app.row(page.ui.order, target)
        app.click(page.ui.next)
    [chapter] = app.value.journal.chapters
    hits = [(line.who, line.title) for line in chapter.lines if line.kind == "event" and line.who]
    assert hits == [("Mara", f"Hit by {THUG.name}"), (THUG.name, "Hit by Mara")]
    assert recap.recap_facts(chapter, "")["Energy lost"] == "18"


def reopened(app):
    app.open(decode(encode(app.value)))
    app.tab(app.view.ui.tabs, "Fight")
    return app.view.pages["fight"]


def test_a_hit_keeps_its_dice_and_its_offers_through_restarts(app):
    page = fight_of(app, with_build(THUG, gear=(sword(),)), star(gear=(armor(rating=2),)))
    app.dice.next = [6, 6, 6, 5, 1, 1]
    app.row(page.ui.order, "Mara")
    app.offer(reopened(app).hits.ui.offers, "Force a re-roll")
    page = reopened(app)
    app.click(page.ui.next)
    assert (acting(app.value).name, "Choose which result" in app.toast) == ("Thug", True)
    app.offer(page.hits.ui.offers, "Take the new")
    page = reopened(app)
    assert not [offer for offer in app.offers(page.hits.ui.offers) if "re-roll" in offer]
    app.click(page.ui.next)
    assert (energies(app), figures.spark(app.value.cast[1])) == ([57], 4)
