"""What surrounds a fight: who is there, the creature form, the printed page, the players' window and loot."""

from PySide6.QtWidgets import QLabel

from davegui.models.item_models.encounters import ADJUST
from davegui.rules.basics.entries import Condition
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from davegui.rules.character.traits import traits
from davegui.rules.directing import encounters
from davegui.rules.play import dice_pools
from tests.builders import condition_of, star, sword
from tests.views.driver import pdf_pages
from tests.views.table.directing import extras, fight_of, pick_from_more
from tests.views.table.test_encounters import WASTELAND, preparing


def foes(app):
    return encounters.sides(app.value, app.value.encounters[0], WASTELAND)[1]


def test_a_fight_offers_a_session_and_the_absent_stay_out_of_its_fights_and_xp(app, answers, tmp_path):
    page = preparing(app, star(), star(name="Bo"), star(name="Cy"))
    app.enter(page.ui.search, "Zombie")
    app.click(page.ui.run)
    fight = app.view.pages["fight"]
    app.click(fight.session.ui.button)
    for name in ("Bo", "Cy"):
        app.row(app.popover.players, name)
    app.click(app.popover.start)
    app.activate()
    app.keys("99")
    app.press("Return")
    assert (app.texts(fight.ui.order), fight.ui.session.isVisible()) == (["Mara", "Zombie"], False)
    app.menu(fight.ui.join, "Cy")
    assert fight.asking.ui.prompt.text().startswith("Cy rolls")
    app.tab(app.view.ui.tabs, "Cast")
    app.row(app.view.ui.grid, "Mara")
    pick_from_more(app, "Is Here")
    app.tab(app.view.ui.tabs, "Journal")
    app.click(app.view.pages["journal"].session.ui.button)
    answers.next = [tmp_path / "table.json"]
    app.click(app.popover.end)
    assert [traits(each).xp_earned for each in app.value.cast[:3]] == [0, 0, 3]


def test_ending_a_fight_offers_the_belongings_of_the_fallen(app):
    bandit = equipment.set_money(star(name="Bandit", rank="extra", gear=(sword(price=10),)), 21)
    page = fight_of(app, *(equipment.set_money(star(name=name), 0) for name in ("Mara", "Bo")), bandit)
    app.press("4", "Home", "D", "9", "Return")
    app.click(page.ui.end)
    ui = page.between.ui
    app.click(ui.share)
    app.offer(ui.gear, "Sword")
    app.pick(page, "Give to Bo")
    assert [(figures.money(each), len(each.build.gear)) for each in app.value.cast] == [(11, 0), (10, 1), (0, 0)]
    assert (ui.spoils.isVisible(), figures.energy(app.value.cast[0])) == (False, 51)
    app.click(ui.breather)
    assert (ui.breather.isVisible(), figures.energy(app.value.cast[0])) == (False, 60)


def test_the_players_window_follows_the_fight_and_shows_nothing_private(app, answers, tmp_path):
    conditions = (condition_of("Prone"), Condition("Cursed", directors_only=True))
    boss = star(name="Boss", directors=True, directors_notes="Fears goats", play=PlayState(conditions=conditions))
    page = fight_of(app, star(), boss, *extras("Rat", 7))
    app.click(page.ui.players)
    window = page.players_window
    app.activate()
    app.press("3", "N")
    texts = [label.text() for label in window.findChildren(QLabel) if label.isVisible()]
    assert texts == ["Round 1", "Boss", "Prone", "Next: Rat"]
    assert window.ui.board.accessibleDescription() == "Mara, 60 / 60. Boss, Acting, Prone. Rat"
    assert [(card.initiative, card.gauge) for card in window.ui.board.cards] == [("", 1), ("", None), ("", None)]
    closed = []
    window.destroyed.connect(lambda: closed.append(True))
    answers.next = [tmp_path / "table.json"]
    app.press("Ctrl+S", "Ctrl+W")
    app.settle()
    app.settle()
    assert closed


def test_a_typed_attack_is_added_by_enter_in_its_lists_and_by_done(app):
    page = preparing(app, star())
    app.enter(page.ui.search, "Zombie")
    app.click(page.ui.write)
    assert page.ui.foes.current.name == "New creature"
    ui = page.creature_form.ui
    app.type(ui.attack.lineEdit(), "Hammer")
    ui.reach.setFocus()
    app.press("Return")
    app.type(ui.attack.lineEdit(), "Kick")
    app.type(ui.boon.lineEdit(), "Scrapper")
    app.click(page.ui.done)
    build = foes(app)[-1].build
    assert [entry.name for entry in (*build.gear, *build.boons)] == ["Hammer", "Kick", "Scrapper"]


def test_a_creature_is_written_on_one_form(app):
    page = preparing(app, star())
    app.type(page.ui.search, "Cave Crab x 3")
    app.click(page.ui.write)
    ui = page.creature_form.ui
    app.choose(ui.rank, "Co-Star")
    for field, text in ((ui.types, "Beast"), (ui.vigor, 4), (ui.armor, 3), (ui.wounds, 2)):
        app.enter(field, text)
    app.choose(ui.code, "Orange")
    app.enter(ui.attack.lineEdit(), "Pincer")
    app.enter(ui.boon.lineEdit(), "Scrapper")
    app.enter(ui.boon.lineEdit(), "Sideways: It never backs away.")
    app.type(ui.tactics, "Grabs the nearest leg")
    crab = foes(app)[0]
    pincer = dice_pools.attacks(crab)[0]
    assert (len(foes(app)), crab.name, crab.build.types, crab.notes) == (
        3,
        "Cave Crab",
        ("Beast",),
        "Grabs the nearest leg",
    )
    assert (figures.armor_rating(crab)[0], figures.wound_limit(crab)) == (3, 2)
    assert (pincer.label, pincer.dice, pincer.per_success, pincer.knack) == ("Pincer", 4, 7, "Scrapper")
    app.offer(ui.boons, "Scrapper")
    app.click(page.ui.keep)
    kept = app.context.setting_of(app.value).creatures[-1]
    assert (kept.name, [boon.name for boon in kept.build.boons]) == ("Cave Crab", ["Sideways"])


def test_the_boon_field_stays_on_screen_while_boons_are_added(app):
    app.window.resize(1366, 720)
    page = preparing(app, star())
    app.click(page.ui.write)
    field = page.creature_form.ui.boon.lineEdit()
    app.click(field)
    for number in range(14):
        app.keys(f"A trait with the long name {number}: It does nothing.")
        app.press("Return")
    app.settle()
    assert field.visibleRegion().boundingRect().height() == field.height()
    page.ui.card.setMinimumHeight(page.ui.card.height() + 150)  # as when the forecast above the form gets longer
    app.settle()
    app.settle()
    assert field.visibleRegion().boundingRect().height() == field.height()


def test_a_narrow_row_of_foes_grows_to_hold_the_name_and_its_remark(app):
    page = preparing(app, star())
    app.click(page.ui.write)
    one_line = page.ui.foes.rowHeight(page.ui.foes.currentIndex().row())
    app.window.resize(680, 720)
    app.settle()
    assert page.ui.foes.rowHeight(page.ui.foes.currentIndex().row()) > one_line


def test_one_foe_is_adjusted_for_one_encounter(app):
    page = preparing(app, star())
    app.enter(page.ui.search, "Zombie x 3")
    app.row(page.ui.foes, "Zombie", ADJUST)
    app.pick(page, "Adjust One")
    app.keys("Big Jim")
    app.enter(page.creature_form.ui.wounds, 4)
    assert [(each.name, figures.wound_limit(each)) for each in foes(app)] == [("Zombie", 1)] * 2 + [("Big Jim", 4)]
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (page.creature_form.isVisible(), app.texts(page.ui.foes)) == (False, ["Zombie"])


def test_an_encounter_is_printed_from_the_window(app, answers, tmp_path):
    page = preparing(app, star())
    app.enter(page.ui.search, "Zombie x 3")
    app.type(page.ui.notes, "They come at dusk")
    answers.next = [tmp_path / "page.pdf"]
    app.menu(page.ui.print, "Export a PDF")
    [text] = pdf_pages(tmp_path / "page.pdf")
    assert ("They come at dusk" in text, "Zombie 3" in text) == (True, True)


def test_two_different_items_of_one_name_are_both_offered_as_loot(app):
    page = fight_of(app, star(), star(name="Bandit", rank="extra", gear=(sword(price=10), sword(price=10, code="red"))))
    app.press("4")
    app.click(page.ui.end)
    assert app.offers(page.between.ui.gear) == ["Sword", "Sword"]
