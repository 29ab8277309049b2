"""Creatures, made on the character pages."""

from msgspec.structs import replace

from davegui.rules.building import bestiary, companions, creation
from davegui.rules.setting.editing import new_setting
from tests.builders import DEFAULT, shipped


def test_a_creature_is_built_from_entries_that_are_not_saved_yet_and_that_players_never_see(app):
    app.open(new_setting(DEFAULT))
    page = app.page("Gear")
    app.click(page.ui.add)
    app.keys("Tusks")
    app.click(page.ui.directors_only)
    app.click(app.page("Bestiary").ui.add)
    concept = app.page("Concept").ui
    app.type(concept.name, "Boar")
    app.type(concept.notes, "Charges.")
    app.card(app.page("Species").ui.species, "Beast")
    app.pip(app.page("Stats").cards["vigor"].ui.pips, 5)
    gear = app.page("Gear").ui
    app.row(gear.shop, "Tusks")
    app.click(gear.free)
    assert ("Play" in app.texts(app.builder.ui.nav), app.builder.ui.banner_slot.isVisible()) == (False, False)
    app.click(app.view.cover.ui.back)
    boar = app.value.creatures[-1]
    assert (boar.name, boar.text, boar.build.species.name, boar.build.stats.vigor) == ("Boar", "Charges.", "Beast", 5)
    assert ([item.name for item in boar.build.gear], boar.directors_only) == (["Tusks"], True)
    assert app.page("Bestiary").editor.form.ui.vigor.value() == 5

    app.press("Ctrl+S", "Ctrl+N")
    assert ("Tusks" in app.texts(app.page("Gear").ui.shop), app.context.installed_settings.temporary) == (False, {})
    assert "Beast" not in app.cards(app.page("Species").ui.species)


def test_looking_at_a_creature_changes_nothing_and_undoing_one_leaves_its_pages(app):
    start = app.open(shipped("wasteland")).value
    page = app.page("Bestiary")
    app.row(page.ui.list, "Water Baron")
    app.click(page.editor.ui.build)
    for name in app.texts(app.builder.ui.nav):
        app.page(name)
    app.press("Ctrl+1")
    app.offer(app.tray.offers, "Re-roll")
    app.click(app.view.cover.ui.back)
    assert app.value == start
    app.click(page.ui.add)
    app.press("Ctrl+Z")
    assert (app.value, app.view.cover, page.isVisible()) == (start, None, True)


def test_a_bite_is_on_sale_only_to_somebody_of_the_directors(app):
    wasteland = shipped("wasteland")
    player = replace(creation.new_character(wasteland), rank="extra")
    for character, on_sale in ((player, False), (bestiary.as_character(wasteland.creatures[-1], wasteland), True)):
        app.open(character)
        assert ("Infected bite" in app.texts(app.page("Gear").ui.shop)) == on_sale


def test_a_creature_that_is_ticked_as_an_animal_is_offered_to_players(app):
    app.open(new_setting(DEFAULT))
    page = app.page("Bestiary")
    app.row(page.ui.list, "Wolf")
    assert "Wolf" not in [animal.name for animal in companions.animals(app.value)]
    app.click(page.editor.ui.companion)
    assert "Wolf" in [animal.name for animal in companions.animals(app.value)]
