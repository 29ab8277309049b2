from msgspec.structs import replace
from PySide6.QtCore import Qt

from davegui.rules.basics.entries import Boon, Concept
from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.setting import strike_all
from tests.builders import DEFAULT, shipped
from tests.views.painted import painted_text


def test_the_strike_button_offers_to_restore_what_is_struck(app):
    app.open(new_setting(DEFAULT))
    ui = app.page("Edges").ui
    app.row(ui.list, "Famous")
    assert ui.strike.text() == "Strike"
    app.click(ui.strike)
    assert (ui.strike.text(), app.cell(ui.list, "Famous").check) == ("Restore", False)
    app.row(ui.list, "Old Name")
    assert ui.strike.text() == "Strike"
    app.row(ui.list, "Famous")
    app.click(ui.strike)
    assert (ui.strike.text(), app.cell(ui.list, "Famous").check) == ("Strike", True)


def test_an_inherited_entry_takes_no_other_name_but_its_copy_does(app):
    start = app.open(new_setting(DEFAULT)).value
    page = app.page("Edges")
    name = page.editor.ui.name
    app.row(page.ui.list, "Famous")
    app.type(name, "Notorious")
    assert (name.text(), app.value) == ("Famous", start)
    assert "make a copy of it" in page.ui.source.text()
    app.click(page.ui.copy)
    app.enter(name, "Notorious")
    assert {"Famous", "Notorious"} <= set(app.texts(page.ui.list))


def test_many_entries_are_struck_restored_retagged_and_deleted_a_step_each(app):
    own = tuple(Boon(name, stat="vigor") for name in "ABCD")
    doc = app.open(replace(new_setting(DEFAULT), boons=(*DEFAULT.boons, *own)))
    ui = app.page("Boons").ui
    app.row(ui.list, "A")
    app.row(ui.list, "C", keys=Qt.KeyboardModifier.ShiftModifier)
    assert (ui.many_heading.text(), ui.editor_slot.isVisible()) == ("3 selected", False)
    app.click(ui.strike)
    assert app.value.struck.boons == ("A", "B", "C")
    app.click(ui.strike)
    app.enter(ui.tags, "sea, rope")
    app.type(ui.tags, "Rope")
    app.click(ui.remove_tags)
    app.choose(ui.stat, "Smarts")
    app.click(ui.directors_only)
    changed = tuple(replace(each, tags=("sea",), stat="smarts", directors_only=True) for each in own[:3])
    assert (app.value.boons[-4:], app.value.struck.boons) == ((*changed, own[3]), ())
    app.click(ui.delete)
    assert (app.value.boons, doc.stack.count(), len(ui.list.selected)) == ((*DEFAULT.boons, own[3]), 7, 1)


def test_one_click_strikes_the_stand_ins(app):
    app.open(new_setting(DEFAULT))
    ui = app.page("About").ui
    app.click(ui.strike_stand_ins)
    assert not ui.strike_stand_ins.isEnabled()
    boons = app.page("Boons").ui.list
    assert (app.cell(boons, "Bruiser").check, app.cell(boons, "Haymaker").check) == (True, False)


def test_the_gear_list_shows_code_armor_and_price(app):
    app.open(new_setting(DEFAULT))
    gear = app.page("Gear").ui.list
    assert app.cell(gear, "Sword").sub == "150 Units · 5 damage per Success (Yellow), close, bladed"
    assert app.cell(gear, "Light armor").sub.endswith("Units · Armor Rating 2")


def test_struck_entries_are_listed_last_but_move_only_when_the_list_is_opened(app):
    app.open(replace(shipped("fantasy"), name="Mine", id="mine"))
    app.rename("My own")
    ui = app.page("Archetypes").ui
    names = app.texts(ui.list)
    assert (app.texts(ui.list, "check"), ui.list.currentIndex().row()) == ([True] * 12 + [False] * 17, 0)
    app.row(ui.list, names[0], tick=True)
    app.row(ui.list, names[-1], tick=True)
    assert app.texts(ui.list) == names
    app.page("Boons")
    app.page("Archetypes")
    assert app.texts(ui.list, "check") == [True] * 12 + [False] * 17
    assert app.texts(ui.list)[-1] == names[0]


def test_inherited_entries_can_be_reset_wherever_they_are_listed(app):
    own = tuple(Concept(f"Mine {number}") for number in range(len(DEFAULT.concepts)))
    setting = replace(new_setting(DEFAULT), concepts=(*DEFAULT.concepts, *own))
    app.open(strike_all(setting, "concepts", [each.name for each in DEFAULT.concepts], True))
    ui = app.page("Archetypes").ui
    ui.list.setFocus()
    app.press("Ctrl+A")
    assert ui.reset.isVisible()


def test_a_narrow_window_shows_an_entrys_whole_text_and_effects(app):
    app.window.resize(680, 768)
    app.open(new_setting(DEFAULT))
    page = app.page("Boons")
    app.row(page.ui.list, "Bruiser")
    for _ in range(8):  # A layout's new size climbs one parent at a time.
        app.settle()
    text, effects = page.editor.ui.text, page.editor.effects.ui.list
    assert (text.verticalScrollBar().maximum(), effects.verticalScrollBar().maximum()) == (0, 0)
    assert " ".join(painted_text(effects)).endswith("if the Director agrees")
