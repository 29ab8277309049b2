"""Tests of which side panel is open, and of where the editor offers to lift a limit."""

from msgspec.structs import replace

from davegui.rules.building.creation import new_character
from tests.builders import DEFAULT, star, table_of


def test_each_page_has_only_the_panel_that_helps_it(app, sample):
    panels = app.window.panels
    assert panels.shown is None
    app.open(sample("fantasy"))
    for page, panel in (("Play", "dice"), ("Journal", None), ("Forge", None), ("Stats", "sheet"), ("Advance", None)):
        app.page(page)
        assert (panels.shown, app.window.ui.side.isVisible()) == (panel, panel is not None)
    app.open(table_of(star()))
    assert panels.shown is None


def test_the_sheet_is_one_click_away_at_reading_size_until_the_page_turns(app, sample):
    app.open(sample("fantasy"))
    ui, page_width = app.window.ui, app.view.width()
    app.click(app.view.ui.sheet)
    assert (ui.sheet_slot.isVisible(), ui.side.width() > 800, app.view.width()) == (True, True, page_width)
    assert app.window.childAt(ui.side.mapTo(app.window, ui.side.rect().center())) is not app.view
    app.press("Esc")
    assert (ui.sheet_slot.isVisible(), ui.dice_slot.isVisible()) == (False, True)
    app.press("F7")
    app.page("Forge")
    assert not ui.side.isVisible()


def test_the_dice_open_on_request_and_the_preview_can_be_turned_off(app):
    app.open(star())
    panels = app.window.panels
    for key, shown in (("F8", "dice"), ("Esc", "sheet"), ("F9", None), ("F7", "sheet"), ("Esc", None), ("F9", "sheet")):
        app.press(key)
        assert panels.shown == shown, key


def test_the_footer_is_never_on_play_and_offers_the_unlock_on_locked_pages(app, sample):
    app.open(replace(sample("fantasy"), permission=True))
    ui = app.view.ui
    for page in ("Play", "Journal"):
        app.page(page)
        assert not ui.footer.isVisible()
    app.page("Stats")
    app.menu_item("character_menu", "unlock")
    assert (app.view.is_unlocked, ui.unlock.isVisible(), ui.unlock.text()) == (True, True, "Lock creation")


def test_the_permission_is_offered_when_it_would_allow_what_was_refused(app):
    app.open(new_character(DEFAULT))
    page, ui = app.page("Boons"), app.view.ui
    assert not ui.permission.isVisible()
    app.row(page.ui.list, "Bruiser", tick=True)
    assert app.value.build.boons == ()
    app.click(ui.permission)
    app.row(page.ui.list, "Bruiser", tick=True)
    assert [boon.name for boon in app.value.build.boons] == ["Bruiser"]


def test_the_sheet_stops_covering_a_table_when_its_page_turns(app):
    app.open(table_of(star()))
    app.tab(app.view.ui.tabs, "Encounters")
    app.press("F7", "Ctrl+PgDown")
    assert app.window.panels.shown is None
