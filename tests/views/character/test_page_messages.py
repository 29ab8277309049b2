"""What the builder's pages tell a player: counts, warnings, and which buttons can be pressed."""

import pytest
from PySide6.QtTest import QTest

from davegui.rules.basics.entries import Gear
from davegui.rules.building.creation_lock import mark_finished
from tests.builders import boon, caster, edge, entry, rules, star, sword
from tests.views.driver import LEFT, NO_KEYS


def double_click(app, view, text):
    """Through the window, which delivers both presses and both releases as a mouse does."""
    app.reach(view)
    index = view.rows.index(app.texts(view).index(text), 0)
    view.scrollTo(index)
    at = view.viewport().mapTo(app.window, view.visualRect(index).center())
    QTest.mouseDClick(app.window.windowHandle(), LEFT, NO_KEYS, at)
    app.settle()


def test_a_broken_rule_is_marked_permitted_once_the_director_allows_it(app):
    app.open(star(vigor=2, boons=(boon("Bruiser"),)))
    ui, marks = app.builder.ui, []
    for _ in range(2):
        cell = app.cell(ui.todo, "Bruiser needs Vigor 3; you have 2.")
        marks.append((cell.badge, cell.tone))
        app.click(ui.permission)
    assert marks == [("Breaks a rule", "bad"), ("Permitted", "accent")]


def test_the_rail_counts_what_is_left_on_each_page(app):
    app.open(star())

    def badges():
        return [app.cell(app.builder.ui.nav, name).badge for name in ("Concept", "Stats", "Boons", "Edges", "Gear")]

    assert badges() == ["2", "✓", "7", "2", ""]  # a concept and languages
    app.type(app.page("Concept").ui.concept, "Storm Pilot")
    assert badges() == ["1", "✓", "7", "2", ""]


def test_heirlooms_are_counted_against_what_presence_allows(app):
    app.open(star(presence=2, gear=(Gear("Locket", kind="heirloom"),)))
    ui = app.page("Gear").ui
    assert (ui.heirlooms.isVisible(), ui.heirlooms.text()) == (True, "1 of 2")
    app.row(ui.owned, "Locket", tick=True)
    assert ui.heirlooms.text() == "0 of 2"


def test_what_costs_too_much_is_bought_only_with_permission(app):
    app.open(star())
    ui = app.page("Gear").ui
    app.row(ui.shop, "Maul")
    app.enter(ui.money, 350)
    assert ui.buy.isEnabled()
    app.enter(ui.money, 349)
    assert (ui.buy.isEnabled(), ui.free.isEnabled()) == (False, True)
    app.toggle_permission()
    app.click(ui.buy)
    assert (app.texts(ui.owned), ui.money.value()) == (["Maul"], -1)


def test_the_ledger_has_its_newest_line_on_top(app):
    app.open(star())
    ui = app.page("Advance").ui
    for xp, reason in ((4, "The heist"), (9, "The escape")):
        app.type(ui.bonus, xp)
        app.enter(ui.reason, reason)
    app.row(ui.wares, "Energy +5")
    app.click(ui.buy)
    assert app.texts(ui.ledger) == ["Energy +5", "The escape", "The heist"]
    assert app.texts(ui.ledger, "badge") == ["-5", "+9", "+4"]


def test_the_forges_tally_leaves_the_preview_out(app):
    app.open(star(xp=20, gear=(sword(name="Last Word", base="Sword"),)))
    ui = app.page("Forge").ui
    app.click(ui.preview)
    app.card(ui.qualities, "Leech")
    app.click(ui.place)
    assert "Leech" in app.cards(ui.sockets)
    assert ui.tally.text() == "1 Quality is waiting. The next comes at 40 XP earned."


@pytest.mark.parametrize(
    ("grade", "strong_grade", "borne"),
    [(1, 2, "only at the second grade"), (2, 2, "you have it"), (2, 1, "only at the first grade")],
)
def test_a_crafts_weakness_is_borne_at_the_grade_that_the_setting_names(app, grade, strong_grade, borne):
    app.open(caster(grade=grade, rules=rules(strong_grade=strong_grade)))
    ui = app.page("Secrets").ui
    app.choose(ui.craft, "Shadowbinding")
    assert ui.craft_text.text().splitlines()[-1].startswith(f"Weakness ({borne}): Where you cast no shadow")


def test_an_edge_is_shown_with_its_drawback(app):
    app.open(star())
    ui = app.page("Edges").ui
    app.row(ui.list, "Famous")
    assert f"Drawback: {edge('Famous').drawback}" in ui.text.toPlainText().splitlines()


def test_a_species_is_shown_with_its_drawback_and_its_free_boon(app):
    app.open(star(setting="Fantasy"))
    ui = app.page("Species").ui
    lines = app.face(ui.species, "Elf").lines
    assert f"Drawback: {entry('Elf').drawback}" in lines
    assert any("the Boon Perceptive" in line for line in lines)


def test_the_arrow_keys_move_through_the_matches_from_the_search_box(app):
    app.open(star())
    ui = app.page("Gear").ui
    app.type(ui.search, "armor")
    second = app.texts(ui.shop)[1]
    app.press("Down", "Down", "Up")
    assert (ui.shop.current.name, ui.search.hasFocus()) == (second, True)
    app.press("Return")
    assert app.texts(ui.owned) == [second]


def test_a_double_click_in_the_shop_buys_one(app):
    app.open(star())
    ui = app.page("Gear").ui
    double_click(app, ui.shop, "Maul")
    assert (app.texts(ui.owned), ui.money.value()) == (["Maul"], 650)


def test_a_locked_stat_points_to_advance_and_an_unlocked_one_to_its_points(app):
    app.open(mark_finished(star()))
    page = app.page("Stats")
    card = page.cards["vigor"].ui
    app.pip(card.pips, 5)
    assert app.toast == "Creation is over. Raise Vigor with XP on Advance."
    assert card.step.text().endswith(" XP")
    app.click(app.builder.ui.unlock)
    assert "Click the dice" in page.ui.intro.text()
    assert card.step.text().endswith(" points")
    app.pip(card.pips, 5)
    assert app.toast.startswith("Vigor 5 costs")


def test_the_offer_of_permission_ends_with_the_next_edit(app):
    app.open(star(vigor=2))
    ui, permission = app.page("Boons").ui, app.builder.ui.permission
    app.row(ui.list, "Bruiser", tick=True)
    assert permission.isVisible()
    app.row(ui.list, "Scrapper", tick=True)
    assert not permission.isVisible()


def test_an_award_says_when_it_ends_creation(app, make_character):
    app.open(make_character())
    ui = app.page("Advance").ui
    app.click(ui.session)
    assert app.toast == "Your first XP ends creation, so the choices that you made are now locked."
    assert ui.ledger.hasFocus()


def test_sell_acts_on_what_was_just_bought(app):
    app.open(star(gear=(sword(),)))
    ui = app.page("Gear").ui
    app.row(ui.shop, "Maul")
    app.click(ui.buy)
    app.click(ui.sell)
    assert app.texts(ui.owned) == ["Sword"]


def test_make_your_own_edits_the_new_item_and_not_the_selected_one(app):
    app.open(star(gear=(sword(),)))
    ui = app.page("Gear").ui
    app.click(ui.make)
    app.keys("Lantern")
    app.press("Tab")
    assert app.texts(ui.owned) == ["Sword", "Lantern"]


def test_typing_goes_into_the_effect_that_was_just_added(app):
    app.open(star())
    page = app.page("Boons")
    app.click(page.ui.write)
    for kind, words in (("Knack", "tracking wolves"), ("An ability", "call a wolf")):
        app.menu(page.editor.effects.ui.add, kind)
        app.keys(words)
    knack, ability = app.value.build.boons[0].effects
    assert (knack.when, ability.text) == ("tracking wolves", "call a wolf")
