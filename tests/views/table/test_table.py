from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressDialog

from davegui.models.item_models.cast import COLUMNS
from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.character import figures
from davegui.rules.character.character import PlayState
from davegui.rules.character.traits import traits
from davegui.rules.directing import fight
from davegui.storage.formats import load
from tests.builders import acting, star, table_of
from tests.views.driver import pdf_pages
from tests.views.table.directing import guarded, roll_initiative, saved


def test_a_whole_evening_at_the_table(app, answers, tmp_path, make_character):
    players = [make_character(seed=seed) for seed in range(4)]
    app.menu(app.view.ui.create, "New Table")
    view = app.view
    app.type(view.ui.name, "Friday game")
    app.drop(*(saved(tmp_path, character) for character in players))
    recruit = view.pages["recruit"].ui
    app.type(recruit.name, "Deckhand")
    app.type(recruit.copies, 12)
    app.pip(recruit.vigor, 2)
    app.choose(recruit.weapon, "Knife")
    app.click(recruit.add)
    app.type(recruit.name, "")
    app.type(recruit.copies, 1)
    app.choose(recruit.rank, "Co-Star")
    app.click(recruit.random)
    app.click(recruit.random)
    assert [character.rank for character in app.value.cast] == ["star"] * 4 + ["extra"] * 12 + ["co-star"] * 2
    assert app.texts(view.ui.grid)[4:16] == [f"Deckhand {n}" for n in range(1, 13)]

    app.tab(view.ui.tabs, "Fight")
    ui, acted = view.pages["fight"].ui, []
    app.offer(view.pages["fight"].between.ui.starts, "Start a fight")
    app.enter(view.pages["fight"].asking.ui.total, 50)
    roll_initiative(app)
    app.row(ui.order, "Deckhand × 12")
    app.press("8")
    assert view.pages["fight"].hits.ui.headline.text().endswith(", Knocked Out")
    while app.value.fight.round == 1:
        acted.append(acting(app.value).name)
        app.click(ui.next)
    assert (acted[0], len(acted), "Deckhand 1" in acted) == (players[0].name, 7, False)
    app.tab(view.ui.tabs, "Cast")
    assert app.cell(view.ui.grid, "Deckhand 1", 1).text == "Knocked Out"

    app.tab(view.ui.tabs, "Rules and notes")
    app.click(view.ui.survival)
    app.tab(view.ui.tabs, "Cast")
    app.tab(view.ui.tools, "Selected members")
    app.row(view.ui.grid, 0)
    app.press("Ctrl+A")
    group, steps = view.pages["group"], app.window.doc.stack.count()
    app.dice.next = [1] * 200
    app.pass_time(group.time.ui)
    assert [character.play.exhaustion for character in app.value.cast] == [0] * 4 + [1] * 14
    app.offer(group.report.ui.offers, "Stack the Deck")
    app.offer(group.report.ui.offers, "Accept all")
    assert [character.play.exhaustion for character in app.value.cast[:4]] == [0, 1, 1, 1]
    assert (app.value.hours, app.window.doc.stack.count()) == (24, steps + 1)

    before = app.value
    app.click(group.ui.session)
    assert all(traits(character).xp_earned >= 3 for character in app.value.cast)
    app.press("Ctrl+Z")
    assert app.value == before

    answers.next = [tmp_path / "friday.json", [tmp_path / "friday.json"], tmp_path / "cast.pdf"]
    app.press("Ctrl+S", "Ctrl+W", "Ctrl+O", "Ctrl+E")
    assert app.value == before
    text = " ".join(pdf_pages(tmp_path / "cast.pdf")).casefold()
    assert all(character.name.casefold() in text for character in before.cast)


def test_the_grid_rolls_edits_and_opens_the_builder(app, cases):
    app.drop(cases / "table.json")
    view = app.view
    app.dice.next = [5, 5]
    app.row(view.ui.grid, "Lieutenant Orr", COLUMNS.index("agility"))
    assert (app.result, app.offers(app.tray.offers)) == ("2 Successes: passed", ["Copy"])
    app.row(view.ui.grid, "Mara Voss", COLUMNS.index("energy"))
    app.keys("12")
    app.press("Return")
    assert figures.energy(app.value.cast[0]) == 12
    app.click(view.ui.open)
    app.type(app.page("Concept").ui.name, "Captain Voss")
    app.click(view.ui.back)
    assert app.texts(view.ui.grid)[0] == "Captain Voss"
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.value.cast == load(cases / "table.json").cast


def test_removing_the_open_member_by_undo_returns_to_the_grid(app):
    app.open(table_of())
    view = app.view
    app.click(view.pages["recruit"].ui.add)
    app.click(view.ui.open)
    app.press("Ctrl+Z")
    assert (view.ui.grid.isVisible(), app.context.character) == (True, None)


def test_stars_sheets_and_the_reference_are_printed(app, answers, tmp_path, qtbot):
    app.open(table_of(star(), star(name="Second"), star(rank="extra")))
    app.click(app.window.ui.open_sheet)
    preview = app.window.panels.preview.ui
    qtbot.waitUntil(lambda: preview.what.findText("Rules reference") >= 0 and preview.what.findText("Cast sheet") >= 0)
    for what, pages in (("Players", 4), ("Rules reference", 2), ("Blank", 1)):
        answers.next = [tmp_path / "out.pdf"]
        app.choose(preview.what, what)
        app.click(preview.export)
        assert len(pdf_pages(tmp_path / "out.pdf")) == pages


def test_a_long_export_shows_progress_and_can_be_cancelled(app, answers, tmp_path, make_character):
    character = make_character()
    app.open(table_of(*(replace(character, name=f"Star {n}") for n in range(1000))))
    answers.next = [tmp_path / "long.pdf"]
    timer = QTimer()
    timer.timeout.connect(
        lambda: [dialog.cancel() for dialog in app.window.findChildren(QProgressDialog) if dialog.isVisible()]
    )
    timer.start(0)
    app.window.panels.preview.export("players")
    timer.stop()
    assert (answers.next, (tmp_path / "long.pdf").exists()) == ([], False)


def test_a_members_failed_test_waits_through_other_undos_and_the_way_back(app):
    app.open(table_of(star()))
    view = app.view
    app.click(view.ui.open)
    page = app.page("Play")
    app.click(page.ui.clock)
    app.dice.next = [1, 1, 1, 6, 1, 1]
    app.pass_time(app.popover)
    app.activate()
    app.pip(page.trackers.ui.wounds_pips, 1)
    app.press("Ctrl+Z")
    assert "Accept the harm" in app.offers(app.tray.offers)
    app.click(view.ui.back)
    app.press("F8")
    app.offer(app.tray.offers, "Re-roll")
    assert app.value.cast[0].play == PlayState(spark_spent=1, hours=24)


def test_the_turn_that_a_removed_member_leaves_ends_the_next_ones_guard(app):
    app.open(fight.set_initiative(table_of(star(), guarded("Next"), guarded("Last")), {1: 9, 2: 8, 3: 7}))
    app.row(app.view.ui.grid, "Mara")
    app.press("Del")
    assert (acting(app.value).name, [character.play.guarding for character in app.value.cast]) == (
        "Next",
        [False, True],
    )
    assert app.toast == "Done. You can undo “Remove Mara”."


def test_a_recruit_is_made_as_written(app):
    app.open(table_of())
    ui = app.view.pages["recruit"].ui
    app.type(ui.concept, "Bouncer")
    for pips, rating in ((ui.vigor, 4), (ui.agility, 3), (ui.smarts, 2), (ui.presence, 5)):
        app.pip(pips, rating)
    app.choose(ui.armor, "Heavy armor")
    assert ui.points.text() == "12 over the rank's points"
    app.click(ui.add)
    [character] = app.value.cast
    assert (character.name, character.rank, character.build.stats, figures.armor_rating(character)[1]) == (
        "Bouncer",
        "extra",
        Stats(4, 3, 2, 5),
        "Heavy armor",
    )


def test_a_group_action_is_for_the_selected_alone(app):
    app.open(table_of(*(star(4, 3, 2, 1, name=name, play=PlayState(energy_lost=9)) for name in "ABC")))
    app.tab(app.view.ui.tools, "Selected members")
    app.row(app.view.ui.grid, "C", keys=Qt.KeyboardModifier.ControlModifier)
    group = app.view.pages["group"]
    app.type(group.ui.xp, 7)
    app.click(group.ui.award)
    app.click(group.ui.breather)
    assert group.ui.who.text() == "For 2 members"
    assert [(traits(character).xp_earned, figures.energy(character)) for character in app.value.cast] == [
        (7, 80),
        (0, 71),
        (7, 80),
    ]
    for count, stat in zip((4, 3, 2, 1), STATS, strict=True):
        app.click(getattr(group.ui, stat))
        app.offer(group.asking.ui.buttons, "Roll for all")
        assert [len(line.roll.result.dice.faces) for line in group.report.ui.lines.rows.rows] == [count, count]


def test_files_are_added_and_the_setting_is_chosen(app, answers, tmp_path):
    app.open(table_of())
    answers.next = [[saved(tmp_path, star(id="mara"))]]
    app.click(app.view.ui.add_files)
    assert [member.id for member in app.value.cast] == ["mara"]
    app.tab(app.view.ui.tabs, "Rules and notes")
    app.choose(app.view.ui.setting, "Space")
    assert (app.value.setting, app.value.cast[0].rules.currency) == ("Space", "Credits")
