from davegui.rules.building.review import problems
from davegui.rules.character import figures
from davegui.rules.character.traits import traits
from tests.builders import armor, own_boons, quality, rules, star, sword


def test_gear_is_bought_worn_made_and_sold(app):
    app.open(star())
    page = app.page("Gear")
    for name in ("Heavy armor", "Bow"):
        app.row(page.ui.shop, name)
        app.click(page.ui.buy)
    assert (page.ui.money.value(), page.ui.armor.text()) == (210, "Armor Rating 4 (Heavy armor)")
    assert app.cell(page.ui.shop, "Maul").sub == "Costs 350 Units; you have 210"
    assert app.cell(page.ui.attacks, "Bow").sub == "Damage 5 a Success"
    app.row(page.ui.owned, "Heavy armor", tick=True)
    assert page.ui.armor.text() == "Armor Rating 0"
    app.click(page.ui.sell)
    assert page.ui.money.value() == 860

    app.click(page.ui.make)
    app.keys("Frying pan")
    app.choose(page.editor.ui.kind, "Weapon")
    app.choose(page.editor.ui.code, "Orange")
    assert app.cell(page.ui.attacks, "Frying pan").sub == "Damage 7 a Success"


def test_the_forge_names_an_item_sets_qualities_and_gives_reasons(app):
    app.open(star(xp=43, gear=(sword(bladed=False), armor())))
    page = app.page("Forge")
    assert page.ui.tally.text() == "2 earned · 0 placed · 2 waiting · next at 60 XP · 0 of 3 items"
    assert app.cell(page.ui.qualities, "Leech").sub == "Leech needs a bladed close-combat weapon"
    app.type(page.ui.name, "Last Word")
    app.row(page.ui.qualities, "Bane")
    app.click(page.ui.place)
    assert "narrow" in page.choice.ui.advice.text()
    app.keys("Robots")
    app.click(page.ui.invent)
    app.keys("Hum")
    app.press("Return")
    item = app.value.gear[0]
    assert (item.name, item.base, [q.title for q in item.qualities]) == ("Last Word", "Sword", ["Bane (Robots)", "Hum"])
    assert "60 XP" in page.ui.advice.text()

    app.pip(app.page("Stats").cards["presence"].ui.pips, 1)
    app.page("Forge")
    assert app.cell(page.ui.sockets, "Hum").badge == "Flagged"
    assert len(app.value.gear[0].qualities) == 2


def test_the_forge_preview_is_never_saved(app):
    doc = app.open(star(gear=(sword(),)))
    page = app.page("Forge")
    assert not page.ui.place.isEnabled()
    app.click(page.ui.preview)
    app.row(page.ui.qualities, "Leech")
    app.click(page.ui.place)
    assert app.texts(page.ui.sockets) == ["Leech", "1 empty socket"]
    assert (doc.value.gear, doc.unsaved) == ((sword(),), False)
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (app.texts(page.ui.sockets), page.ui.preview.isChecked()) == (["2 empty sockets"], True)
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
    assert app.cell(page.ui.wares, "Agility 4").sub == "Costs 25 XP; you have 5"

    app.row(page.ui.ledger, "Award")
    app.enter(page.ui.amount, 10)
    assert problems(app.value) == ["15 XP more is spent than earned."]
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
