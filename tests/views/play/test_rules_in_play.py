"""The clock, attacks, abilities and conditions, as a player and a Director reach them."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from davegui.models.item_models.cast import COLUMNS
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from tests.builders import armor, boon, caster, entry, quality, star, sword, table_of, unwritten
from tests.views.play.playing import click_row, names, pass_time, row_of, use
from tests.views.table.directing import fight_of

WANDERER = equipment.set_rations(star(2, play=PlayState(energy_lost=30, spark_spent=5)), 5)
DATES = [
    *(f"Day {day}, hour {hour}: Exposure test" for day in (1, 2, 3) for hour in (6, 18)),
    "Day 3, hour 24: Hunger test",
]
SUM = "3 days · Energy 10 to 40 · Spark 0 to 5 · hours exposed 0 to 72 · Ration -5"
MIRROR = star(name="Mirror", xp=20, gear=(armor(quality("Reflect"), name="Glare"),))
GUNNER = star(name="Gunner", rank="co-star", gear=(entry("Laser carbine"),))


def results(app, report):
    return [sub.partition(" [")[0] for sub in app.texts(report.ui.lines, "sub")]


def test_three_days_outside_are_the_same_alone_and_at_a_table(app):
    app.open(WANDERER)
    app.dice.next = [6] * 14
    pass_time(app, 3, place="Outside")
    assert ([title.removeprefix("Mara: ") for title in app.texts(app.tray.log, "sub")], app.tray.reasons.text()) == (
        DATES[::-1],
        f"{SUM} · 7 tests passed.",
    )
    alone = unwritten(app.value)
    app.press("Ctrl+Z")
    assert unwritten(app.value) == WANDERER

    app.open(table_of(WANDERER, replace(WANDERER, name="Bo")))
    app.tab(app.view.ui.tools, "Selected members")
    app.row(app.view.ui.grid, 0)
    app.press("Ctrl+A")
    app.dice.next = [6] * 28
    app.pass_time(app.view.pages["group"].time.ui, 3, place="Outside")
    assert results(app, app.view.pages["group"].report) == [text for text in (*DATES, SUM) for _ in range(2)]
    assert [(character.play, character.build.gear) for character in app.value.cast] == [
        (alone.play, alone.build.gear)
    ] * 2


def test_an_attack_secret_is_paid_for_once_and_refused_without_the_energy(app):
    app.open(caster("Name of Fire", play=PlayState(energy_lost=50)))
    page, ui = app.page("Play"), app.tray
    assert (
        row_of(page, "Name of Fire").row.look.text
        == "7 damage per Success  ·  ranged, heat, hits up to 2 targets, 8 Energy"
    )
    app.dice.next = [5, 1, 1, 6, 1, 1]
    click_row(app, page, "Name of Fire")
    app.offer(ui.offers, "Re-roll")
    assert (ui.headline.text(), figures.energy(app.value)) == ("14 heat damage", 2)
    click_row(app, page, "Name of Fire")
    assert (app.toast, row_of(page, "Name of Fire").row.look.dim) == ("Needs 8 Energy; you have 2", True)
    app.press("Ctrl+Z")
    assert (figures.energy(app.value), figures.spark(app.value), app.offers(ui.offers)) == (10, 5, ["Copy"])


def test_a_thrown_flask_is_gone_and_the_knocked_out_cannot_attack(app):
    app.open(star(gear=(entry("Dragonfire flask"),)))
    page = app.page("Play")
    click_row(app, page, "Dragonfire flask")
    assert "Dragonfire flask" not in names(page.ui.attacks)
    app.pip(page.trackers.ui.wounds_pips, 3)
    click_row(app, page, "Unarmed")
    assert (app.toast, len(app.context.roller.log.lines)) == ("Mara is Knocked Out, and cannot act", 1)


def test_leech_comes_with_a_reroll_that_hits_and_only_once(app):
    app.open(star(xp=20, gear=(sword(quality("Leech")),), play=PlayState(energy_lost=9)))
    page, ui, seen = app.page("Play"), app.tray, []
    app.dice.next = [1, 1, 1, 5, 1, 1, 5, 1, 1, 6, 6, 6]
    for _ in range(2):
        click_row(app, page, "Sword")
        seen.append(figures.energy(app.value))
        app.offer(ui.offers, "Re-roll")
        seen.append(figures.energy(app.value))
    assert seen == [51, 52, 53, 53]


def shot_at_the_mirror(app, *others):
    page = fight_of(app, GUNNER, MIRROR, *others)
    app.dice.next = [6, 1, 1]
    app.press("R")
    app.offer(page.hits.ui.offers, "Reflect")
    return page.hits


def test_an_opponent_with_spark_decides_about_the_reflected_hit(app):
    ui = shot_at_the_mirror(app, star(name="Villain", directors=True, play=PlayState(energy_lost=60))).ui
    app.menu(ui.offers.button("Reflect it onto…"), "Villain")
    app.row(ui.log, "Mirror hit Villain")
    assert ui.detail.text() == "14 energy damage: two Wounds."
    app.offer(ui.offers, "Negate one")
    assert [(each.play.wounds, each.play.spark_spent) for each in app.value.cast] == [(0, 0), (0, 1), (1, 1)]


def test_a_doctor_treats_a_patient_in_another_tab_once_a_scene(app):
    patient = app.open(star(name="Bo", play=PlayState(energy_lost=50)))
    app.open(star(boons=(boon("Doctor"),), play=PlayState(energy_lost=50)))
    page = app.page("Play")
    use(app, page, "Doctor", on="Bo")
    assert (app.tray.reasons.text(), figures.energy(app.value)) == ("Used on Bo. Energy 10 to 25.", 10)
    use(app, page, "Doctor")
    [menu] = [menu for menu in page.findChildren(QMenu) if menu.isVisible()]
    assert [each.text() for each in menu.actions()] == ["Use on myself", "Use on someone who is not open here"]
    menu.close()
    app.menu(page.ui.rest, "Take a breather")
    use(app, page, "Doctor", on="Bo")
    assert figures.energy(patient.value) == 40


@pytest.mark.parametrize("company", [False, True])
def test_name_of_blood_never_heals_its_caster(app, company):
    if company:
        app.open(star(name="Bo"))
    app.open(caster("Name of Blood"))
    page = app.page("Play")
    use(app, page, "Name of Blood")
    [menu] = page.findChildren(QMenu)
    assert [each.text() for each in menu.actions()][:-1] == ["Use on Bo"] * company
    app.pick(page, "Use on someone")
    assert figures.energy(app.value) == 45


def test_an_ability_for_allies_reaches_that_side_of_the_table_in_one_step(app):
    tired = PlayState(energy_lost=30)
    cast = (star(boons=(boon("Hearth Healer"),), play=tired), star(play=tired), star(directors=True, play=tired))
    doc = app.open(table_of(*cast))
    app.click(app.view.ui.open)
    use(app, app.page("Play"), "Hearth Healer")
    assert ([figures.energy(character) for character in app.value.cast], doc.stack.count()) == ([40, 40, 30], 1)


def test_the_director_stuns_a_target_for_its_next_turn(app):
    page = fight_of(app, star(), GUNNER)
    app.row(page.ui.order, "Gunner")
    app.menu(page.fighter.conditions.ui.chips.button("+ Condition"), "Stunned")
    assert app.texts(page.ui.order, "reason") == ["", "Stunned"]
    app.click(page.ui.next)
    app.press("R")
    assert app.toast == "Gunner cannot act: Stunned"
    app.click(page.ui.next)
    assert app.texts(page.ui.order, "reason") == ["", ""]


def test_a_condition_goes_on_all_who_are_selected_and_shows_in_the_grid(app):
    app.open(table_of(star(), GUNNER))
    app.tab(app.view.ui.tools, "Selected members")
    app.row(app.view.ui.grid, 0)
    app.press("Ctrl+A")
    ui = app.view.pages["group"].conditions.ui
    app.menu(ui.chips.button("+ Condition"), "Poisoned")
    assert [app.cell(app.view.ui.grid, name, COLUMNS.index("conditions")).text for name in ("Mara", "Gunner")] == [
        "Poisoned"
    ] * 2
    app.row(app.view.ui.grid, 1)
    app.offer(ui.chips, "Poisoned")
    assert [app.cell(app.view.ui.grid, name, COLUMNS.index("conditions")).text for name in ("Mara", "Gunner")] == [
        "Poisoned",
        "",
    ]


def test_the_forge_asks_for_the_name_before_the_first_quality(app):
    app.open(star(xp=20, gear=(sword(base="Sword", quantity=2),)))
    ui = app.page("Forge").ui
    assert ui.advice.text().startswith("Give Sword a name of its own first.")
    app.card(ui.qualities, "Leech")
    app.click(ui.place)
    assert (app.value.build.gear[0].qualities, ui.name.hasFocus()) == ((), True)
    app.keys("Thirst")
    app.click(ui.place)
    assert [(item.name, len(item.qualities)) for item in app.value.build.gear] == [("Thirst", 1), ("Sword", 0)]


def test_gear_that_does_nothing_says_why(app):
    app.open(star(species=entry("Goblin"), gear=(armor(rating=1), entry("Light armor"), entry("Maul"))))
    owned = app.page("Gear").ui.owned
    assert app.texts(owned, "badge") == ["No effect", "Worn", "No effect"]
    assert app.cell(owned, "Maul").reason.startswith("Goblin rules out close-combat weapons of Code Orange or more")


def test_a_limited_knack_says_so_on_each_page(app):
    app.open(star(boons=(boon("Sentinel"),)))
    assert app.page("Stats").cards["vigor"].ui.knacks.text() == "Knack: hunger tests"
    assert names(app.page("Play").ui.knacks) == ["hunger tests"]


def test_an_ability_for_allies_is_offered_once_to_each_open_character(app):
    bo = app.open(star(name="Bo", play=PlayState(energy_lost=30)))
    app.open(star(boons=(boon("Hearth Healer"),)))
    use(app, app.page("Play"), "Hearth Healer")
    app.offer(app.tray.offers, "Bo too")
    assert (figures.energy(bo.value), app.offers(app.tray.offers)) == (40, [])


def test_an_ability_for_allies_is_not_offered_to_one_whose_tab_has_closed(app):
    bo = app.open(star(name="Bo", play=PlayState(energy_lost=30)))
    app.open(star(boons=(boon("Hearth Healer"),)))
    use(app, app.page("Play"), "Hearth Healer")
    app.context.workspace.close(bo)
    app.settle()
    assert app.offers(app.tray.offers) == []
