from davegui.rules.setting.editing import new_setting
from tests.builders import DEFAULT


def test_the_strike_button_offers_to_allow_what_is_struck(app):
    app.open(new_setting(DEFAULT))
    ui = app.page("Edges").ui
    app.row(ui.list, "Famous")
    assert ui.strike.text() == "Strike"
    app.click(ui.strike)
    assert (ui.strike.text(), app.cell(ui.list, "Famous").check) == ("Allow", False)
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
    assert "copy it to give it another name" in page.ui.source.text()
    app.click(page.ui.copy)
    app.enter(name, "Notorious")
    assert {"Famous", "Notorious"} <= set(app.texts(page.ui.list))
