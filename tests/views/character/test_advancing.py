import pytest
from PySide6.QtCore import QPoint, Qt

from davegui.models.app_context import today
from davegui.rules.basics.effects import Change
from davegui.rules.basics.entries import Edge, Gear, Quality
from davegui.rules.building import advancement
from davegui.rules.character import figures
from davegui.rules.character.build import Spares
from davegui.rules.character.traits import traits
from tests.builders import DEFAULT, armor, edge, own_boons, problems, quality, rules, shipped, star, sword


def test_gear_is_bought_worn_made_and_sold(app):
    app.open(star())
    page = app.page("Gear")
    for name in ("Heavy armor", "Bow"):
        app.row(page.ui.shop, name)
        app.click(page.ui.buy)
    assert (page.ui.money.value(), page.ui.armor.text()) == (210, "4")
    assert page.ui.armor_label.text() == "Best Armor Rating (Heavy armor)"
    app.row(page.ui.shop, "Maul")
    assert (app.cell(page.ui.shop, "Maul").dim, page.ui.text.toPlainText()[:29]) == (
        True,
        "Costs 350 Units; you have 210",
    )
    assert app.cell(page.ui.owned, "Bow").sub.startswith("5 damage per Success (Yellow), ranged. You roll 3 dice")
    app.row(page.ui.owned, "Heavy armor", tick=True)
    assert page.ui.armor.text() == "0"
    app.click(page.ui.sell)
    assert page.ui.money.value() == 860

    app.click(page.ui.make)
    app.keys("Frying pan")
    app.choose(page.editor.ui.kind, "Weapon")
    app.choose(page.editor.ui.code, "Orange")
    assert app.cell(page.ui.owned, "Frying pan").sub.startswith("7 damage per Success")


def test_the_forge_names_an_item_sets_qualities_and_gives_reasons(app):
    app.open(star(xp=43, gear=(sword(bladed=False), armor())))
    page = app.page("Forge")
    assert page.ui.tally.text() == "2 Qualities are waiting. The next comes at 60 XP earned."
    assert "Leech needs a bladed close-combat weapon" in app.face(page.ui.qualities, "Leech").lines
    app.type(page.ui.name, "Last Word")
    app.card(page.ui.qualities, "Bane")
    app.click(page.ui.place)
    assert "narrow" in page.choice.ui.advice.text()
    app.keys("Robots")
    app.click(page.ui.invent)
    app.keys("Hum")
    app.press("Return")
    item = app.value.build.gear[0]
    assert (item.name, item.base, [q.title for q in item.qualities]) == ("Last Word", "Sword", ["Bane (Robots)", "Hum"])
    assert "60 XP" in page.ui.advice.text()

    app.pip(app.page("Stats").cards["presence"].ui.pips, 1)
    app.page("Forge")
    assert "An item holds 1 Quality at Presence 1" in app.face(page.ui.sockets, "Hum").lines
    assert len(app.value.build.gear[0].qualities) == 2


def test_a_click_on_a_stock_name_lets_typing_replace_it(app):
    app.open(star(gear=(sword(),)))
    name = app.page("Forge").ui.name
    for typed, expected in (("Troll", "Troll"), ("biter", "Trollbiter")):
        app.click(name, name.rect().bottomRight() - QPoint(9, 9))
        app.keys(typed)
        app.press("Return")
        assert app.value.build.gear[0].name == expected


def test_the_to_do_line_goes_to_a_qualitys_question_in_a_low_window(app, qtbot):
    app.open(star(xp=43, gear=(sword(quality("Leech"), name="First"), sword(quality("Bane"), name="Second"))))
    app.window.resize(1320, 520)
    page = app.page("Forge")
    app.row(app.builder.ui.todo, "Bane: choose an enemy type.")
    qtbot.waitUntil(lambda: page.choice.ui.answer.visibleRegion().boundingRect() == page.choice.ui.answer.rect())
    app.keys("Robots")
    assert app.value.build.gear[1].qualities[0].choice == "Robots"


def test_a_quality_that_is_on_the_item_is_not_listed_as_for_other_gear(app):
    app.open(star(xp=43, gear=(sword(quality("Glow"), bladed=False),)))
    cards = app.page("Forge").ui.qualities
    rows = {title: index.row() for title, index in app.cards(cards).items()}
    heading = cards.cards.headings()[-1]
    assert cards.cards.index(heading, 0).data() == "For other gear"
    assert rows["Glow"] < heading < rows["Leech"]
    glow = app.face(cards, "Glow")
    assert (glow.dim, glow.chosen, "Sword already has Glow" in glow.lines) == (True, False, True)


def test_the_forge_preview_is_never_saved(app):
    doc = app.open(star(gear=(sword(),)))
    page = app.page("Forge")
    assert not page.ui.place.isEnabled()
    app.click(page.ui.preview)
    app.card(page.ui.qualities, "Leech")
    app.click(page.ui.place)
    assert list(app.cards(page.ui.sockets)) == ["Leech", "Empty socket"]
    assert (doc.value.build.gear, doc.unsaved) == ((sword(item_id="0"),), False)
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (list(app.cards(page.ui.sockets)), page.ui.preview.isChecked()) == (["Empty socket"], True)
    app.page("Gear")
    assert app.window.doc.history is doc.stack


def test_the_forge_offers_to_turn_its_rule_on(app):
    app.open(star(rules=rules(trademark_items=False), gear=(sword(quality("Glow")),)))
    page = app.page("Forge")
    app.click(page.ui.turn_on)
    assert app.value.rules.trademark_items
    assert page.ui.sockets.isVisible()


def test_xp_is_awarded_spent_corrected_and_removed(app):
    app.open(star())
    page = app.page("Advance")
    app.click(page.ui.session)
    app.type(page.ui.bonus, 30)
    app.click(page.ui.award)
    app.row(page.ui.wares, "Vigor 4")
    assert page.ui.buy.text() == "Buy for 25 XP"
    app.click(page.ui.buy)
    app.row(page.ui.wares, "A language")
    app.type(page.ui.language, "Gull")
    app.click(page.ui.buy)
    assert page.ui.xp.text() == "5 XP left of 33 earned"
    assert (traits(app.value).stats.vigor, figures.energy_max(app.value)) == (4, 60)
    assert app.cell(page.ui.wares, "Agility 4").tip == "Costs 25 XP; you have 5"

    app.row(page.ui.ledger, "Award")
    app.enter(page.ui.amount, 10)
    assert problems(app.value) == ["15 XP more has been spent than earned."]
    app.row(page.ui.ledger, "Vigor +1")
    app.click(page.ui.remove)
    assert (page.ui.xp.text(), problems(app.value)) == ("10 XP left of 13 earned", [])


def test_a_boon_at_the_cap_replaces_one(app):
    app.open(star(xp=7, boons=own_boons("presence", 3)))
    page = app.page("Advance")
    app.click(page.ui.boons)
    app.type(page.ui.search, "haggler")
    app.choose(page.ui.replaces, "Replace presence trick 1")
    app.click(page.ui.buy)
    assert [b.name for b in traits(app.value).boons] == ["presence trick 0", "presence trick 2", "Haggler"]


def test_a_co_star_is_promoted(app):
    app.open(star(rank="co-star"))
    app.click(app.page("Advance").ui.promote)
    assert (app.value.rank, figures.spark(app.value)) == ("star", 5)


def test_an_edge_bought_later_brings_no_starting_money(app):
    rich = Edge("Rich", drawback="Envied", effects=(Change("money", 700),), id="rich")
    app.open(star(xp=20, spares=Spares(edges=(rich,))))
    page = app.page("Advance")
    app.click(page.ui.edges)
    app.row(page.ui.wares, "Rich")
    app.click(page.ui.buy)
    assert (app.value.build.purchases[0].edge, app.page("Gear").ui.money.value()) == (rich, 1000)
    app.open(star(edges=(rich,)))
    assert app.page("Gear").ui.money.value() == 1700


def test_each_category_of_the_xp_shop_sells_its_own_things(app):
    app.open(star(xp=50, edges=(edge("Mysterious Blood"),), craft=DEFAULT.crafts[0]))
    ui = app.page("Advance").ui
    app.click(ui.secrets)
    secret = next(each for each in DEFAULT.secrets if each.craft == DEFAULT.crafts[0].name)
    app.enter(ui.search, secret.name)
    app.click(ui.basics)
    app.row(ui.wares, "Energy +5")
    app.click(ui.buy)
    app.row(ui.wares, "A language")
    app.enter(ui.language, "Gull")
    assert [(p.secret, p.energy, p.language, p.xp) for p in app.value.build.purchases] == [
        (secret, 0, "", 7),
        (None, 5, "", 5),
        (None, 0, "Gull", 3),
    ]


def test_permission_lifts_the_price_but_not_the_impossible(app):
    app.open(star(vigor=5))
    ui = app.page("Advance").ui
    app.toggle_permission()
    for ware, enabled in (("Agility 4", True), ("Vigor 5", False)):
        app.row(ui.wares, ware)
        assert (ui.buy.isEnabled(), app.cell(ui.wares, ware).dim) == (enabled, not enabled)


def test_an_award_takes_its_reason_and_its_line_is_corrected(app):
    app.open(star())
    ui = app.page("Advance").ui
    app.type(ui.bonus, "-4")
    app.enter(ui.reason, "A forfeit")
    assert (app.value.build.awards[0].xp, app.value.build.awards[0].note, ui.reason.text()) == (-4, "A forfeit", "")
    app.type(ui.note, "A fine")
    ui.date.setFocus()
    app.press("Up")
    assert (app.value.build.awards[0].note, app.value.build.awards[0].date) == (
        "A fine",
        ui.date.date().toString("yyyy-MM-dd"),
    )
    assert app.value.build.awards[0].date > today()


def test_gear_is_searched_for_added_without_paying_and_removed(app):
    app.open(star(gear=(armor(),)))
    ui = app.page("Gear").ui
    app.type(ui.search, "knife")
    app.click(ui.free)
    assert (app.value.build.gear[1].name, figures.money(app.value)) == ("Knife", 1000)
    app.row(ui.owned, "Knife")
    app.click(ui.discard)
    assert (app.value.build.gear, app.value.build.spares, figures.money(app.value)) == (
        (armor(item_id="0"),),
        Spares(),
        1000,
    )


def test_the_forge_works_on_the_item_and_the_socket_that_are_chosen(app):
    app.open(
        star(
            xp=60, gear=(Gear("Rope"), sword(), armor(quality("Glow"), quality("Soulbound"), name="Mail", base="Coat"))
        )
    )
    ui = app.page("Forge").ui
    assert (ui.name.text(), ui.sockets.cards.count, ui.kind.text()) == ("Mail", 2, "Coat · Armor Rating 0")
    app.card(ui.sockets, "Soulbound")
    app.click(ui.remove)
    app.card(ui.items, "Sword")
    app.click(ui.suggest)
    app.type(ui.story, "Notched")
    app.card(ui.qualities, "Leech")
    assert app.value.build.gear[1].qualities == (), "a click that only selects spends nothing"
    app.click(ui.place)
    _, blade, mail = app.value.build.gear
    assert (blade.name in DEFAULT.legend_names, blade.base, blade.text) == (True, "Sword", "Notched")
    assert (blade.qualities, mail.qualities) == ((quality("Leech"),), (quality("Glow"),))


def test_an_invented_quality_is_edited_again_and_kept_when_it_is_taken_out(app):
    app.open(star(xp=20, gear=(sword(name="Last Word", base="Sword"),)))
    page = app.page("Forge")
    ui = page.ui
    app.click(ui.invent)
    app.keys("Hum")
    app.click(ui.done)
    assert ui.qualities.isVisible()
    app.click(ui.edit)
    app.type(page.editor.ui.text, "It hums.")
    [hum] = app.value.build.gear[0].qualities
    app.click(ui.remove)
    app.card(ui.qualities, "Hum")
    app.click(ui.place)
    assert (hum.text, app.value.build.gear[0].qualities, app.value.build.spares) == ("It hums.", (hum,), Spares())
    app.click(ui.remove)
    app.card(ui.qualities, "Hum")
    app.click(ui.forget)
    assert (app.value.build.spares, "Hum" in list(app.cards(ui.qualities))) == (Spares(), False)


@pytest.mark.parametrize("button", ["sell", "discard"])
def test_gear_that_a_player_made_waits_in_the_shop(app, button):
    hum = Quality("Hum", "It hums.")
    app.open(star(xp=20, gear=(sword(hum, quality("Glow"), name="Last Word", text="Father's", price=30),)))
    ui = app.page("Gear").ui
    app.click(getattr(ui, button))
    assert (app.value.build.gear, app.value.build.spares.qualities, "Last Word" in app.toast) == ((), (hum,), True)
    app.row(ui.shop, "Last Word")
    app.click(ui.free)
    assert ([item.text for item in app.value.build.gear], app.value.build.spares.gear) == (["Father's"], ())
    app.click(getattr(ui, button))
    app.row(ui.shop, "Last Word")
    app.click(ui.forget)
    assert app.value.build.spares.gear == ()


def test_a_boon_of_ones_own_outlives_its_line_in_the_ledger(app):
    app.open(star(xp=7))
    ui = app.page("Advance").ui
    app.click(ui.boons)
    app.row(ui.wares, "Write your own")
    app.click(ui.buy)
    own = app.value.build.purchases[0].boon
    app.page("Advance")
    app.row(ui.ledger, "Boon: My Boon")
    app.click(ui.remove)
    assert (app.value.build.purchases, app.value.build.spares.boons, app.texts(ui.wares)[0]) == ((), (own,), "My Boon")


def test_an_empty_weapon_says_so_and_can_be_restocked(app):
    gun = sword(name="Gun", range="ranged", shots=6, shots_used=6)
    app.open(star(gear=(armor(), gun), rules=rules(ammunition=True)))
    ui = app.page("Gear").ui
    app.row(ui.owned, "Coat")
    assert not ui.restock.isVisible()
    app.row(ui.owned, "Gun")
    assert ui.supplies.text() == "No shots left"
    app.click(ui.restock)
    assert (ui.supplies.text(), ui.restock.isEnabled()) == ("6 of 6 shots", False)


def test_one_session_is_never_awarded_twice(app):
    app.open(star())
    ui = app.page("Advance").ui
    assert ui.session.text() == "Award session 1 (+3 XP)"
    app.click(ui.session)
    assert (ui.session.text(), ui.session.isEnabled()) == ("Session 1 is awarded", False)
    app.menu_item("character_menu", "award_session")
    assert (traits(app.value).xp_earned, "already has the XP for session 1" in app.toast) == (3, True)
    app.open(advancement.award_session(star(), "2020-01-01"))
    assert app.page("Advance").ui.session.text() == "Award session 2 (+3 XP)"


def test_each_page_that_refuses_offers_the_directors_permission(app):
    for name in ("Advance", "Forge", "Boons"):
        app.open(star(vigor=2, gear=(sword(),)))
        ui = app.page(name).ui
        if name == "Boons":
            app.row(ui.list, "Bruiser")
        app.click(ui.permit)
        assert (app.value.permission, ui.permit.isVisible()) == (True, False)


def test_the_shops_row_says_that_the_species_rules_an_item_out(app):
    app.open(star(setting="Fantasy", species=next(each for each in shipped("fantasy").species if each.name == "Elf")))
    assert "Elf rules out" in app.cell(app.page("Gear").ui.shop, "Mail hauberk").reason


def test_remove_stands_in_the_chosen_socket_and_tab_reaches_it(app):
    app.open(star(xp=60, gear=(armor(quality("Soulbound"), quality("Sentience"), name="Mail", base="Coat"),)))
    ui = app.page("Forge").ui
    for socket, name in enumerate(("Soulbound", "Sentience")):
        app.card(ui.sockets, name)
        card = ui.sockets.visualRect(ui.sockets.cards.index_of(socket)).translated(ui.sockets.pos())
        assert (card.contains(ui.socket_buttons.geometry()), ui.remove.accessibleName()) == (True, f"Remove {name}")
    ui.sockets.setFocus()
    app.press("Tab")
    assert ui.remove.hasFocus()


def test_a_cards_mark_is_explained_in_its_tooltip_and_to_screen_readers(app):
    app.open(star(gear=(sword(),)))
    cards = app.page("Forge").ui.qualities.cards
    for role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
        assert "From the book" in cards.index_of(quality("Glow")).data(role)


def test_in_a_narrow_window_the_qualities_scroll_with_the_page(app):
    app.open(star(gear=(sword(),)))
    ui = app.page("Forge").ui
    for width in (1366, 680):
        app.window.resize(width, 700)
        for _ in range(8):
            app.settle()
        scrolls = [bool(each.verticalScrollBar().maximum()) for each in (ui.scroller, ui.qualities)]
        assert scrolls == [width == 680, width != 680]
    ui.qualities.setFocus()
    app.press(*["Down"] * 8)
    card = ui.qualities.visualRect(ui.qualities.currentIndex())
    assert ui.qualities.viewport().visibleRegion().contains(card.center())


def test_a_price_that_is_too_high_is_spelled_out_once(app):
    app.open(star(xp=20))
    ui = app.page("Advance").ui
    vigor, agility = (ui.wares.rows.cell(row, 0) for row in (0, 1))
    assert (vigor.dim, vigor.reason, vigor.tone) == (True, "", agility.tone)
    assert ui.refusal.text() == "Costs 25 XP; you have 20."
    assert "you have 20" in ui.wares.rows.index(1, 0).data(Qt.ItemDataRole.AccessibleTextRole)


@pytest.mark.parametrize(
    ("text", "shown"), [("It restores 30 Energy.", "It restores 30 Energy."), ("Sweet.", "Restores 30 Energy. Sweet.")]
)
def test_a_row_says_once_what_an_item_restores(app, text, shown):
    app.open(star(gear=(Gear("Tonic", text=text, use="healing", restores=30),)))
    assert app.cell(app.page("Gear").ui.owned, "Tonic").sub == shown
