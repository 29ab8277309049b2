"""Preparing a fight, its forecast, and the whole way from the players' files and back to them."""

import pytest
from msgspec.structs import replace

from davegui.models.item_models.encounters import NUMBER, REMOVE
from davegui.models.item_models.forecaster import Forecaster
from davegui.rules.building import bestiary
from davegui.rules.character import figures, health
from davegui.rules.character.character import PlayState
from davegui.rules.character.traits import traits
from davegui.rules.directing import encounters, fight, forecast, table_setting
from davegui.rules.directing.table import add_members, edit_members, in_party
from davegui.rules.play import trackers
from davegui.storage.formats import encode, load
from davegui.storage.installed_settings import InstalledSettings
from tests.builders import acting, forecast_of, shipped, star
from tests.views.table.directing import extras, merge_review, pick_from_more, roll_initiative, saved

WASTELAND = shipped("wasteland")


def preparing(app, *cast):
    app.open(add_members(replace(table_setting.new_table(WASTELAND), name="Friday"), cast))
    app.tab(app.view.ui.tabs, "Encounters")
    return app.view.pages["encounters"]


def line_up(app, page):
    return {name: app.cell(page.ui.foes, name, NUMBER).value for name in app.texts(page.ui.foes)}


def test_two_encounters_are_prepared_one_is_run_and_four_files_go_back(
    app, launch, answers, tmp_path, make_character, qtbot
):
    players = [replace(make_character("wasteland", seed=seed), id=f"player {seed}") for seed in range(4)]
    paths = [saved(tmp_path, character) for character in players]
    app.open(replace(table_setting.new_table(WASTELAND), name="Friday", notes="The mayor is a mutant"))
    view = app.view
    app.drop(*paths)
    app.tab(view.ui.tabs, "Encounters")
    ui = view.pages["encounters"].ui
    app.enter(ui.search, "Zombie x 12")
    app.enter(ui.name, "The horde")
    app.type(ui.notes, "They come at dusk")
    app.click(ui.new)
    app.keys("The toll")
    app.enter(ui.search, "2 raiders")
    app.choose(ui.encounter, "The horde")
    qtbot.waitUntil(lambda: ui.win.text().endswith("to win"))

    app.click(ui.run)
    page = view.pages["fight"]
    roll_initiative(app)
    assert "They come at dusk" in page.fighter.ui.prose.toPlainText()
    assert sorted(app.texts(page.ui.order)) == sorted(["Zombie × 12", *(character.name for character in players)])
    while fight.foes(app.value, app.value.cast[0]):
        app.dice.next = [6] * 5 if acting(app.value).is_player else [5, 5, 1] * 12
        app.press("R", "N")
    app.click(page.ui.end)
    assert (len(app.value.cast), [each.name for each in app.value.encounters]) == (4, ["The horde", "The toll"])
    told = [line.text for line in app.value.journal.chapters[-1].lines if line.title == "The horde"]
    assert told == ["A fight begins", "The fight ends in round 3"]

    app.tab(view.ui.tabs, "Cast")
    app.row(view.ui.grid, 0)
    app.press("Ctrl+A")
    app.tab(view.ui.tools, "Selected members")
    app.click(view.pages["group"].ui.session)
    (folder := tmp_path / "back").mkdir()
    answers.next = [folder]
    app.click(view.ui.send_back)
    copies = [folder / f"{character.name} from Friday.json" for character in players]
    assert sorted(folder.iterdir()) == sorted(copies)
    assert not any(secret in path.read_bytes() for path in copies for secret in (b"mayor", b"dusk"))

    player = launch()
    for own, copy, member in zip(paths, copies, app.value.cast, strict=True):
        player.drop(own)
        player.window.doc.apply("", lambda character: replace(character, notes="Written on the way home"))
        player.drop(copy)
        player.click(merge_review(player).ui.merge)
        character = player.value
        assert (player.window.doc.path, character.notes) == (own.resolve(), "Written on the way home")
        assert (traits(character).xp_earned, figures.energy(character)) == (
            traits(member).xp_earned,
            figures.energy(member),
        )
        assert character.play.energy_lost > 0 < traits(character).xp_earned


def test_the_forecast_follows_every_edit(app, qtbot):
    page = preparing(app, star(), star(name="Bo", play=PlayState(due=("hunger",))))
    ui = page.ui

    def shown():
        qtbot.waitUntil(lambda: not page.forecaster.is_working)
        found = forecast_of(*encounters.sides(app.value, app.value.encounters[0], WASTELAND))
        assert (f"{ui.word.text()}: {ui.win.text()}", ui.cost.text()) == (
            found.headline,
            f"{found.meaning} {found.cost}",
        )
        return found.win

    assert not ui.policy.isVisible()
    app.click(ui.explain)
    assert ui.policy.isVisible()
    assert (ui.cost.text(), ui.run.isEnabled(), ui.policy.text()) == (
        "There is no foe standing to forecast against.",
        False,
        forecast.POLICY,
    )
    app.row(ui.offered, "Zombie")
    easy = shown()
    app.row(ui.foes, "Zombie", NUMBER)
    app.keys("12")
    app.press("Return")
    harder = shown()
    app.row(ui.party, "Bo", tick=True)
    assert easy > harder > shown()
    assert app.texts(ui.party, "sub")[1] == "Not in this encounter"
    assert ("to stay standing · loses about" in app.texts(ui.party, "sub")[0], app.cell(ui.party, "Bo").reason) == (
        True,
        "Test waiting",
    )


def test_a_large_forecast_is_worked_in_slices(qtbot, app):
    forecaster = Forecaster(app.window)
    forecaster.follow(lambda: ([star()] * 300, [star(rank="extra")] * 3000))
    assert (forecaster.is_working, forecaster.forecast) == (True, None)
    qtbot.waitUntil(lambda: forecaster.forecast is not None)
    assert (forecaster.is_working, forecaster.forecast.fights >= forecaster.forecast.fights_needed) == (True, False)
    forecaster.run(False)


def test_the_tables_own_cast_is_added_and_taken_out_by_the_mob(app):
    page = preparing(app, star(), *extras("Deckhand", 5), star(name="Orr", rank="co-star"))
    ui = page.ui
    app.enter(ui.search, "deckhand x3")
    app.row(ui.offered, "Orr")
    app.enter(ui.search, "zombie")
    app.enter(ui.search, "Zombie")
    assert line_up(app, page) == {"Zombie": 2, "Deckhand": 3, "Orr": 1}
    app.row(ui.foes, "Zombie", REMOVE)
    app.click(ui.run)
    assert sorted(app.texts(app.view.pages["fight"].ui.order)) == ["Deckhand × 3", "Mara", "Orr"]


def test_another_encounter_joins_as_latecomers(app):
    page = preparing(app, star())
    app.enter(page.ui.search, "Zombie 2")
    app.dice.next = [1] * 3 + [2] * 3
    app.click(page.ui.run)
    roll_initiative(app)
    app.dice.next = [6] * 5
    app.menu(app.view.pages["fight"].ui.join, "The foes of")
    assert ([character.name for character in app.value.cast[3:]], len(app.value.fight.order)) == (
        ["Zombie 3", "Zombie 4"],
        3,
    )
    assert acting(app.value).name in ("Mara", "Zombie 1")


def test_a_name_that_clashes_stays_in_its_field(app):
    ui = preparing(app).ui
    app.click(ui.new)
    app.click(ui.new)
    app.enter(ui.name, "encounter")
    assert ([each.name for each in app.value.encounters], ui.name.text()) == (["Encounter", "Encounter 2"], "encounter")
    assert ui.name.accessibleDescription() == "Another encounter is called encounter."


@pytest.mark.parametrize("is_open", [True, False])
def test_an_encounter_is_copied_to_another_table_and_deleted(app, answers, tmp_path, is_open):
    path = tmp_path / "other.json"
    path.write_bytes(encode(replace(table_setting.new_table(shipped("space")), name="Sunday")))
    if is_open:
        app.drop(path)
    page = preparing(app, star())
    friday = app.window.doc
    app.enter(page.ui.search, "Zombie x 3")
    answers.next = [[path]]
    app.menu(page.ui.more, "Copy to Sunday" if is_open else "Copy to a Table")
    assert app.context.workspace.find(path).value.encounters == friday.value.encounters != load(path).encounters
    app.window.open_tabs.go_to(friday)
    app.menu(page.ui.more, "Delete")
    assert (friday.value.encounters, page.ui.name.isVisible()) == ((), False)


def test_a_member_is_saved_to_the_bestiary_and_can_then_be_met(app):
    page = preparing(app, star(name="Old Grey", rank="co-star", play=PlayState(wounds=3)))
    app.tab(app.view.ui.tabs, "Cast")
    pick_from_more(app, "Save to the Bestiary")
    assert bestiary.creatures(InstalledSettings().setting_of(app.value))[-1].name == "Old Grey"
    pick_from_more(app, "Remove")
    app.tab(app.view.ui.tabs, "Encounters")
    app.enter(page.ui.search, "old grey")
    app.click(page.ui.run)
    assert [(character.name, health.is_down(character)) for character in app.value.cast] == [("Old Grey", False)]


def test_a_co_star_comes_to_the_fight_and_goes_home_with_its_wounds(app, qtbot):
    rex, horse = star(id="rex", name="Rex", rank="co-star"), star(id="horse", name="Horse", rank="extra")
    page = preparing(app, star(companions=(rex, horse)))
    app.enter(page.ui.search, "Zombie x 6")
    chances = []
    for _ in range(2):
        app.row(page.ui.party, "Rex", tick=True)
        qtbot.waitUntil(lambda: page.ui.win.text().endswith("to win"))
        chances.append(page.forecaster.forecast.win)
    assert (app.texts(page.ui.party), chances[0] < chances[1]) == (["Mara", "Rex"], True)
    assert "to stay standing" in app.cell(page.ui.party, "Rex").sub
    app.click(page.ui.run)
    ui = app.view.pages["fight"].ui
    assert sorted(app.texts(ui.order)) == ["Mara", "Rex", "Zombie × 6"]
    app.menu(ui.join, "Horse")
    assert [character.name for character in fight.fighters(app.value) if in_party(app.value, character)] == [
        "Mara",
        "Rex",
        "Horse",
    ]
    seat = app.value.fight.companions[0].seat
    app.window.doc.apply(
        "", lambda table: edit_members(table, [seat], lambda character: trackers.set_wounds(character, 2))
    )
    app.click(ui.end)
    [mara] = app.value.cast
    assert (
        [(character.name, character.seat, character.play.wounds) for character in mara.companions],
        app.value.allies,
    ) == (
        [("Rex", 0, 2), ("Horse", 0, 0)],
        (),
    )


def test_the_notes_of_the_last_encounter_go_when_it_is_deleted(app):
    ui = preparing(app, star()).ui
    app.click(ui.new)
    app.type(ui.notes, "They come at dusk")
    app.menu(ui.more, "Delete")
    assert ui.notes.toPlainText() == ""
    app.press("Ctrl+Z")
    assert ui.notes.toPlainText() == "They come at dusk"


def test_a_forecast_fits_the_narrowest_window(app, qtbot):
    page = preparing(app, star(), star(name="Bo"), star(name="Cy"))
    app.enter(page.ui.search, "Zombie")
    qtbot.waitUntil(lambda: not page.forecaster.is_working)
    app.window.resize(680, 720)
    app.settle()
    assert page.ui.run.visibleRegion().boundingRect() == page.ui.run.rect()
