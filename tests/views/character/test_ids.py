"""Whatever can be pointed at keeps its identity when its neighbours change, or when its file is copied."""

from davegui.storage.formats import load
from tests.builders import star
from tests.views.play.playing import click_row


def test_throwing_an_item_away_does_not_change_which_weapon_is_rolled(app, cases):
    app.open(load(cases / "three-weapons.json"))
    click_row(app, app.page("Play"), "Sabre")
    gear = app.page("Gear")
    app.row(gear.ui.owned, "Cudgel")
    app.click(gear.ui.discard)
    assert "Cudgel" not in [item.name for item in app.value.build.gear]
    app.press("Ctrl+R")
    assert app.context.roller.latest.result.label == "Sabre"


def test_save_as_under_a_new_name_makes_a_second_character(app, answers, tmp_path):
    app.open(star(id="mara"))
    for name, file in (("Mara", "first"), ("Mara", "backup"), ("Bo", "second")):
        app.enter(app.page("Concept").ui.name, name)
        answers.next = [tmp_path / f"{file}.json"]
        app.window.ui.save_as.trigger()
    first, backup, second = (load(tmp_path / f"{file}.json").id for file in ("first", "backup", "second"))
    assert first == backup != second == app.value.id
    app.press("Ctrl+Z")
    assert (app.value.name, app.value.id) == ("Mara", second)
