"""The Play page: what it shows, and what a click on each part of it does."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QMenu, QPushButton

from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import Boon, Condition, Gear
from davegui.rules.building import archetypes
from davegui.rules.building.creation import new_character
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.setting.setting import find_entry, offered_entries
from davegui.sheet.content.character import sheet_content
from davegui.storage.formats import encode, load
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings
from davegui.views.dice.result import ResultCard
from davegui.views.widgets.controls import add_text
from tests.builders import boon, edge, entry, quality, rules, shield, star, sword, unwritten
from tests.views.play.playing import click_row, names, row_of, take_hit, use, use_item

CASES = Path(__file__).parents[2] / "cases"
NEEDLE = sword(quality("Bane", "Trolls"), quality("Bane", "Robots"), name="Needle", throwable=True)


def test_a_finished_character_opens_on_play_and_one_in_the_making_does_not(app, tmp_path, make_character):
    app.open(star(finished=True))
    assert app.view.page_name() == "play"
    for name, character, page in (("whole", make_character(), "play"), ("half", star(), "concept")):
        (tmp_path / f"{name}.json").write_bytes(encode(character))
        app.drop(tmp_path / f"{name}.json")
        assert app.view.page_name() == page


def test_the_page_lists_what_the_sheet_does_and_rolling_moves_nothing(app, sample):
    content = sheet_content(app.open(sample("fantasy")).value, current=True)
    page = app.page("Play")
    for _ in range(3):
        click_row(app, page, "Unarmed")
    app.page("Gear")
    ui = app.page("Play").ui
    assert names(ui.attacks) == [each.name for each in content.attacks]
    assert names(ui.knacks) == [each.when for each in content.knacks]
    assert names(ui.abilities) == [each.name for each in content.abilities]
    assert names(ui.drawbacks) == [each.title for each in content.drawbacks]


@pytest.mark.parametrize("setting_name", SHIPPED_SETTINGS)
def test_every_starting_star_fits_a_laptop_with_the_whole_text_of_each_ability(app, setting_name):
    app.window.resize(1366, 768)
    setting = InstalledSettings().get(setting_name)
    for archetype in offered_entries(setting, "concepts").values():
        character = replace(archetypes.take(new_character(setting), setting, archetype), finished=True)
        app.open(character)
        ui = app.page("Play").ui
        app.settle()
        assert ui.scroller.verticalScrollBar().maximum() == 0, archetype.name
        shown = [each.row.look.text for each in ui.abilities.rows]
        assert shown == [each.text for each in sheet_content(character, current=False).abilities]


def test_drawbacks_fold_to_their_names_only_where_that_saves_scrolling(app):
    fantasy = InstalledSettings().get("fantasy")
    witch = archetypes.take(new_character(fantasy), fantasy, find_entry(fantasy, "concepts", "Village Witch"))
    app.open(replace(witch, finished=True))
    ui, first = app.page("Play").ui, sheet_content(witch, current=False).drawbacks[0]
    for height, shown in ((1000, first.text), (768, first.title), (600, first.text)):
        app.window.resize(1366, height)
        app.settle()
        row = ui.drawbacks.rows[0]
        assert row.row.look.text == shown
        assert ui.drawbacks_box.rect().contains(ui.drawbacks.geometry())


def test_a_result_shows_in_one_place_and_stays_in_view_in_a_narrow_window(app, sample):
    app.open(sample("fantasy"))
    page = app.page("Play")
    for width, is_under_the_page in ((1366, False), (680, True), (1366, False)):
        app.window.resize(width, 720)
        app.settle()
        app.dice.next = [6, 5, 1, 1]
        app.click(page.ui.vigor)
        [card] = [card for card in app.window.findChildren(ResultCard) if card.isVisible()]
        assert (card.ui.headline.text(), card is page.result) == ("Passed", is_under_the_page)
        assert page.ui.open_roller.isVisible() == is_under_the_page
        assert not card.visibleRegion().isEmpty()
        assert (page.ui.right_column.x() == page.ui.left_column.x()) == is_under_the_page


def test_real_dice_are_asked_for_under_a_narrow_page(app):
    app.window.resize(680, 720)
    app.open(star())
    app.context.set_real_dice(True)
    page = app.page("Play")
    page.ui.presence.setFocus()
    app.press("Return")
    app.keys("6 2")
    app.press("Return")
    assert (page.result.ui.reasons.text(), page.ui.presence.hasFocus()) == ("2 Successes.", True)


def test_an_attack_is_one_row_with_switches_and_a_switch_rolls_nothing(app):
    app.open(star(xp=40, gear=(NEEDLE,)))
    page = app.page("Play")
    assert names(page.ui.attacks) == ["Needle", "Unarmed"]
    row = row_of(page, "Needle")
    for switch in ("Against Trolls", "Thrown", "Against Robots"):
        app.offer(row.bar, switch)
    assert [each.text for each in row.row.buttons if each.checked] == ["Against Robots", "Thrown"]
    assert app.context.roller.latest is None
    click_row(app, page, "Needle")
    result = app.context.roller.latest.result
    assert (result.label, result.dice.stat) == ("Needle, thrown, Bane (Robots)", "agility")


def test_a_knack_rolls_its_stat_with_knack(app):
    app.open(star(boons=(boon("Perceptive"),)))
    app.dice.next = [4, 4, 1]
    click_row(app, app.page("Play"), boon("Perceptive").effects[0].when)
    assert (
        app.tray.reasons.text()
        == "2 Successes. A 4 counts: Knack from Perceptive. Knack on Smarts when using your five senses."
    )


def test_an_empty_weapon_offers_to_be_restocked_and_a_stowed_one_to_be_drawn(app):
    bow = Gear("Bow", kind="weapon", range="ranged", shots=1)
    app.open(star(rules=rules(ammunition=True), gear=(bow, sword(equipped=False))))
    page = app.page("Play")
    click_row(app, page, "Bow")
    assert "no shots left" in row_of(page, "Bow").row.look.text
    click_row(app, page, "Bow", "Restock")
    click_row(app, page, "Sword", "Draw it")
    assert [(item.shots_used, item.equipped) for item in app.value.build.gear] == [(0, True), (0, True)]
    assert len(app.context.roller.log.lines) == 1


def test_an_ability_is_read_for_nothing_and_used_by_its_button(app):
    start = app.open(star(boons=(boon("Bruiser"),), edges=(edge("Combat Training"),))).value
    page = app.page("Play")
    assert row_of(page.ui.drawbacks, "Combat Training").row.look.text == edge("Combat Training").drawback
    click_row(app, page.ui.abilities, "Bruiser")
    [menu] = [menu for menu in page.findChildren(QMenu) if menu.isVisible()]
    assert (boon("Bruiser").text in menu.accessibleName(), app.value) == (True, start)
    menu.close()
    use(app, page, "Bruiser")
    assert (figures.spark(app.value), app.tray.title.text()) == (4, "Bruiser")
    app.menu(page.trackers.ui.spend_spark, "Second Action")
    assert (figures.spark(app.value), app.toast) == (4, "Needs 5 Spark; you have 4")


@pytest.mark.parametrize(("whom", "energy"), [("myself", 17), ("someone who", 10)])
def test_healing_that_is_once_a_scene_works_once_for_whomever(app, whom, energy):
    balm = Boon(
        "Balm", effects=(Ability("soothe", spark=2, restores=7, limit="scene", each_target=False),), stat="smarts"
    )
    app.open(star(boons=(balm,), play=PlayState(energy_lost=50)))
    page = app.page("Play")
    use(app, page, "Balm", whom)
    row = row_of(page, "Balm").row
    assert (figures.energy(app.value), figures.spark(app.value)) == (energy, 3)
    assert (row.look.badge, list(row.buttons)) == ("Used", [])


def test_the_trackers_are_clicked_or_typed(app):
    app.open(star(vigor=4, play=PlayState(energy_lost=50)))
    page = app.page("Play")
    ui = page.trackers.ui
    app.type(ui.amount, 7)
    app.click(ui.heal)
    app.enter(ui.wounds, 2)
    app.enter(ui.spark, "-1")
    assert (ui.energy.text(), ui.wounds.text(), ui.spark.text()) == ("37 of 80", "2 of 3", "4 of 5")
    app.click(ui.energy_pips, QPoint(ui.energy_pips.width() // 2, 9))
    app.pip(ui.wounds_pips, 3)
    assert (figures.energy(app.value), app.offers(page.status.ui.chips)[0]) == (40, "Knocked Out")
    app.click(ui.heal_wound)
    assert app.value.play.wounds == 2


def test_money_is_gained_and_spent_once_and_cannot_be_overspent(app):
    app.open(star())
    ui = app.page("Play").pack.ui
    app.type(ui.amount, 1001)
    app.click(ui.spend)
    assert (app.toast, ui.amount.value()) == ("Costs 1,001 Units; you have 1,000", 1001)
    app.click(ui.gain)
    app.enter(ui.amount, 40)
    app.press("Return", "Return")
    assert (figures.money(app.value), ui.money.text()) == (1961, "1,961 Units")


def test_loot_is_added_by_any_name_and_listed_gear_can_be_bought(app):
    app.open(star())
    pack = app.page("Play").pack
    app.click(pack.ui.add_item)
    app.enter(app.popover.name, "<b>Silver & key")
    app.click(pack.ui.add_item)
    app.type(app.popover.quantity, 3)
    app.type(app.popover.name, "ration")
    app.click(app.popover.buy)
    assert names(pack.ui.things) == ["<b>Silver & key", "Ration × 3"]
    assert (figures.money(app.value), app.value.build.gear[1].use) == (1000 - 3 * entry("Ration").price, "ration")


def test_one_is_used_of_whatever_is_carried(app):
    pills = Gear("Pills", use="restorative", quantity=2)
    gear = (
        sword(),
        Gear("Torch", quantity=3),
        Gear("Tonic", use="healing", restores=9),
        pills,
        Gear("Lamp", charges=3),
    )
    app.open(star(gear=gear, play=PlayState(energy_lost=20, contamination=9)))
    page = app.page("Play")
    app.dice.next = [4]
    for name in ("Pills", "Torch", "Lamp", "Tonic"):
        use_item(app, page, name)
    assert app.tray.reasons.text() == "Energy 40 to 49 · Tonic -1."
    assert names(page.pack.ui.things) == ["Sword", "Torch × 2", "Pills", "Lamp, 2 of 3 charges"]
    assert (figures.energy(app.value), app.value.play.contamination) == (49, 5)


def test_gear_is_given_to_another_open_character_or_a_companion(app):
    bo = app.open(star(name="Bo"))
    dog = star(name="Biscuit", id="dog", rank="co-star")
    doc = app.open(star(gear=(Gear("Torch", quantity=3), Gear("Wand", charges=5, charges_used=2)), companions=(dog,)))
    page = app.page("Play")
    use_item(app, page, "Torch", "Give one to Bo")
    use_item(app, page, "Wand", "Give to Bo")
    use_item(app, page, "Torch", "Give all to Biscuit")
    assert [(item.name, item.uses_left) for item in bo.value.build.gear] == [("Torch", 1), ("Wand", 3)]
    assert (doc.value.build.gear, doc.value.companions[0].build.gear[0].quantity, doc.stack.count()) == ((), 2, 3)
    use_item(app, page, "Biscuit", "Take back Torch")
    assert names(page.pack.ui.things) == ["Biscuit, unhurt", "Torch × 2"]


def test_a_companion_is_wounded_healed_and_rolled_for_without_leaving_the_page(app):
    app.open(star(companions=(star(name="Biscuit", id="dog", rank="co-star"),)))
    page = app.page("Play")
    for command in ("Take a Wound", "Take a Wound", "Heal a Wound"):
        use_item(app, page, "Biscuit", command)
    app.enter(app.tray.needs, 2)
    app.dice.next = [5, 1, 1]
    use_item(app, page, "Biscuit", "Roll Agility")
    assert (names(page.pack.ui.things), app.value.play.wounds) == (["Biscuit, 1 Wound"], 0)
    assert (app.tray.title.text(), app.tray.headline.text()) == ("Biscuit: Agility", "Failed")


def test_a_very_long_pack_shows_more_on_request(app):
    app.open(star(gear=tuple(Gear(f"Pebble {number}") for number in range(70))))
    pack = app.page("Play").pack
    click_row(app, pack, "Show more")
    assert names(pack.ui.things) == [f"Pebble {number}" for number in range(70)]


def test_sickness_is_shown_under_the_name_with_what_it_does(app):
    app.open(load(CASES / "sick.json"))
    ui = app.page("Play").status.ui
    assert app.offers(ui.chips) == ["Exhaustion 2", "Radiation: Critical", "+ Condition"]
    assert all(words in ui.effects.text() for words in ("a 6 scores only 1 Success", "17 points", "Terminal at 20"))


def test_a_player_adds_counts_down_and_ends_conditions(app):
    start = app.open(star(rules=rules(contamination=False))).value
    page = app.page("Play")
    chips = page.status.ui.chips
    app.menu(chips.button("+ Condition"), "Frightened")
    app.menu(chips.button("+ Condition"), "Another")
    app.enter(app.popover.name, "")
    assert app.toast == "Name the condition first."
    app.enter(app.popover.name, "<b>Wet & cold")
    assert app.offers(chips) == ["Frightened (3 rounds) ×", "<b>Wet & cold ×", "Next round", "+ Condition"]
    assert (page.ui.vigor.accessibleDescription(), "One die fewer" in page.status.ui.effects.text()) == (
        "Roll 2 dice. Frightened -1",
        True,
    )
    for _ in range(3):
        app.offer(chips, "Next round")
    assert app.value.play.conditions == (Condition("<b>Wet & cold"),)
    app.offer(chips, "<b>Wet")
    assert unwritten(app.value) == start


def test_guard_is_a_chip_that_lasts_until_the_next_round(app):
    app.open(star(gear=(shield(),), edges=(edge("Combat Training"),)))
    page = app.page("Play")
    app.offer(page.status.ui.chips, "Guard")
    take_hit(app, page, 14)
    app.offer(app.tray.offers, "Code Orange")
    assert (app.value.play.guarding, figures.energy(app.value)) == (True, 53)
    app.offer(page.status.ui.chips, "Next round")
    assert not app.value.play.guarding


def test_undo_and_redo_of_a_gift_act_on_both_tabs_unless_the_other_has_changed(app):
    bo = app.open(star(name="Bo"))
    doc = app.open(star(gear=(Gear("Torch"),)))

    def torches():
        return [len(each.value.build.gear) for each in (doc, bo)]

    for _ in range(2):
        use_item(app, app.page("Play"), "Torch", "Give to Bo")
        seen = [torches()]
        for keys in ("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Z"):
            app.press(keys)
            seen.append(torches())
        assert seen == [[0, 1], [1, 0], [0, 1], [1, 0]]
    app.press("Ctrl+Shift+Z")
    bo.apply("Rename", lambda character: replace(character, name="Bob"))
    app.press("Ctrl+Z")
    assert (bo.value.name, app.toast.startswith("Bob has changed")) == ("Bob", True)


def test_redo_of_a_gift_never_redoes_something_else_in_the_other_tab(app):
    bo = app.open(star(name="Bo"))
    app.open(star(gear=(Gear("Torch"),)))
    use_item(app, app.page("Play"), "Torch", "Give to Bo")
    app.press("Ctrl+Z")
    bo.apply("Rename", lambda character: replace(character, name="Bob"))
    bo.stack.undo()
    app.press("Ctrl+Shift+Z")
    assert (bo.value.name, app.toast.startswith("Bo has changed")) == ("Bo", True)


def test_tab_reaches_the_button_of_an_ability(app):
    app.open(star(boons=(boon("Bruiser"),)))
    row_of(app.page("Play").ui.abilities, "Bruiser").setFocus()
    app.press("Tab", "Return")
    assert figures.spark(app.value) == 4


def test_a_list_that_grows_has_its_room_when_the_window_is_first_painted(app):
    app.open(star(finished=True))
    things = app.page("Play").pack.ui.things
    gear = tuple(Gear(f"Thing {number}", item_id=str(number)) for number in range(12))
    app.view.doc.apply("Loot", lambda character: with_build(character, gear=gear))
    app.settle()
    assert things.visibleRegion().boundingRect() == things.rect()


def test_the_rows_follow_a_zoom_that_happened_on_another_page(app, sample):
    app.open(sample("fantasy"))
    abilities = app.page("Play").ui.abilities
    app.page("Journal")
    app.press(*["Ctrl++"] * 3)
    app.page("Play")
    app.settle()
    for row in abilities.rows:
        assert row.height() == row.wrap_to(row.width())
        for button in row.findChildren(QPushButton):
            assert button.size() == button.sizeHint()


def test_the_text_in_a_menu_stays_text(qapp):
    menu = QMenu()
    add_text(menu, "<i>Odd</i> name\nA & B <br>")
    assert QTextDocumentFragment.fromHtml(menu.findChild(QLabel).text()).toPlainText() == "<i>Odd</i> name\nA & B <br>"
