"""The grid, loot, rolls for a group, and the Table's journal."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint

from davegui.models.item_models.cast import COLUMNS
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Purchase
from davegui.rules.character.traits import traits
from davegui.rules.directing import fight
from davegui.storage.formats import load
from tests.builders import star, table_of
from tests.views.table.directing import extras, pick_from_more


def sort_by(app, name):
    header = app.view.ui.grid.horizontalHeader()
    app.click(header.viewport(), QPoint(header.sectionViewportPosition(COLUMNS.index(name)) + 15, 8))
    return app.texts(app.view.ui.grid)


def for_all(app, tool, *cast):
    app.open(table_of(*cast))
    app.tab(app.view.ui.tools, tool)
    app.row(app.view.ui.grid, 0)
    app.press("Ctrl+A")
    return app.view.pages.get("loot") or app.view.pages["group"]


def test_a_heading_sorts_up_down_and_back_and_the_selection_stays(app):
    app.open(table_of(star(name="Rat 10", xp=5), star(name="Rat 2", xp=40), star(name="ada")))
    grid = app.view.ui.grid
    assert [sort_by(app, "name") for _ in range(3)] == [
        ["ada", "Rat 2", "Rat 10"],
        ["Rat 10", "Rat 2", "ada"],
        ["Rat 10", "Rat 2", "ada"],
    ]
    assert (sort_by(app, "xp"), [character.name for character in grid.selected]) == (
        ["ada", "Rat 10", "Rat 2"],
        ["Rat 10"],
    )
    app.row(grid, "ada", COLUMNS.index("money"))
    app.keys("+250")
    app.press("Return")
    assert [figures.money(character) for character in app.value.cast] == [1000, 1000, 1250]
    assert [app.cell(grid, "Rat 2", COLUMNS.index(name)).text for name in ("xp", "money")] == ["40", "1,000"]
    for name in COLUMNS:
        grid.rows.sort_by(COLUMNS.index(name))
        assert len(app.texts(grid)) == 3


def test_the_xp_heading_sorts_by_the_xp_that_is_left_to_spend(app):
    # The order by XP left differs from the order by XP earned, by XP spent, by name and by arrival.
    spender = star(name="Bo", xp=50, purchases=(Purchase(45, language="Latin"),))
    app.open(table_of(star(name="Ada", xp=20), spender, star(name="Cy", xp=9)))
    assert sort_by(app, "xp") == ["Bo", "Cy", "Ada"]
    shown = [app.cell(app.view.ui.grid, name, COLUMNS.index("xp")).text for name in ("Bo", "Cy", "Ada")]
    assert shown == ["5", "9", "20"]
    assert sort_by(app, "xp") == ["Ada", "Cy", "Bo"]


def test_one_who_breaks_a_rule_is_marked_unless_that_is_permitted(app):
    app.open(table_of(star(), star(5, 5, name="Bo"), star(5, 5, name="Cy", permission=True)))
    assert app.texts(app.view.ui.grid, "badge") == ["", "!", ""]
    assert "Breaks a rule: Stats cost 8 points too many." in app.cell(app.view.ui.grid, "Bo").tip


def test_a_small_window_shows_the_whole_title_and_five_rows(app):
    app.window.resize(680, 600)
    app.open(replace(table_of(*extras("Rat", 9)), name="The Long Road to Cinder Flats"))
    app.settle()
    ui = app.view.ui
    assert ui.name.fontMetrics().horizontalAdvance(ui.name.text()) < ui.name.width()
    assert (ui.grid.viewport().height() // ui.grid.rowHeight(0) >= 5, ui.grid.columnWidth(0) >= 150) == (True, True)


def test_loot_is_given_to_each_or_shared_out_and_rations_are_pooled(app):
    ui = for_all(app, "Loot", equipment.set_rations(star(), 9), star(name="Bo"), star(name="Cy")).ui
    app.click(ui.share_money)
    assert app.toast == "Gave 34 Units to Mara, 33 Units to Bo and 33 Units to Cy."
    app.type(ui.item.lineEdit(), "knife")
    app.click(ui.give_item)
    app.click(ui.pool)
    assert app.toast == "Pooled Rations: 3 to Mara, 3 to Bo and 3 to Cy."
    app.row(app.view.ui.grid, "Bo")
    app.type(ui.item.lineEdit(), "Gold idol")
    app.click(ui.give_item)
    app.click(ui.give_money)
    assert [(character.build.money_change, equipment.rations(character)) for character in app.value.cast] == [
        (34, 3),
        (133, 3),
        (33, 3),
    ]
    assert [(item.name, item.kind) for item in app.value.cast[1].build.gear] == [
        ("Knife", "weapon"),
        ("Ration", "other"),
        ("Gold idol", "other"),
    ]


def test_xp_has_a_row_of_its_own_with_a_reason(app):
    ui = for_all(app, "Selected members", star()).ui
    app.type(ui.xp, 2)
    app.type(ui.reason, "The heist")
    app.click(ui.award)
    assert (replace(app.value.cast[0].build.awards[0], date=""), ui.session.y() < ui.xp.y()) == (
        Award(2, "The heist"),
        True,
    )


def test_real_dice_roll_for_a_group_and_a_test_that_waits_is_flagged(app):
    group = for_all(app, "Selected members", star(vigor=1), *extras("Rat", 2, vigor=1))
    app.context.set_real_dice(True)

    def answer(*faces):
        for face in faces:
            app.keys(face)
            app.press("Return")

    app.click(group.ui.vigor)
    answer("5", "1")
    app.offer(group.asking.ui.buttons, "Roll for Mara")
    answer("6")
    assert sorted(line.roll.faces for line in group.report.ui.lines.rows.rows) == ["1", "5", "6"]
    app.pass_time(group.time.ui)
    assert app.tray.title.text().startswith("Mara, Day 1, hour 24: Hunger test")
    answer("1", "1", "6")
    assert ([character.play.exhaustion for character in app.value.cast], app.context.roller.request) == (
        [0, 1, 0],
        None,
    )
    column = COLUMNS.index("conditions")
    assert (app.cell(app.view.ui.grid, "Mara", column).text, app.view.ui.grid.isColumnHidden(column)) == (
        "Test waiting",
        False,
    )


def test_a_large_group_lists_its_sums_and_the_tests_that_wait(app):
    group = for_all(app, "Selected members", star(), *extras("Rat", 60))
    app.dice.next = [1] * 200
    app.pass_time(group.time.ui)
    assert (len(app.texts(group.report.ui.lines)), app.texts(group.report.ui.lines, "sub")[-1]) == (
        62,
        "1 day · Exhaustion 0 to 1",
    )
    app.offer(group.report.ui.offers, "Accept the harm")
    assert {character.play.exhaustion for character in app.value.cast} == {1}


def test_a_name_that_is_typed_gets_a_number_if_it_is_taken(app):
    app.open(table_of(*extras("Rat", 2)))
    app.row(app.view.ui.grid, "Rat 2")
    app.click(app.view.ui.open)
    name = app.page("Concept").ui.name
    app.type(name, "Rat 13")
    app.press("Tab")
    assert app.value.cast[1].name == "Rat 13"
    app.type(name, "rat 1")
    app.click(app.view.ui.back)
    assert (app.texts(app.view.ui.grid), app.toast) == (
        ["Rat 1", "rat 1 2"],
        "Another member is called rat 1, so this one is rat 1 2.",
    )


def test_an_ally_fights_for_the_party(app):
    app.open(table_of(star(), star(name="Orr", rank="co-star"), *extras("Rat", 1)))
    app.row(app.view.ui.grid, "Orr")
    pick_from_more(app, "Fights for")
    assert (app.cell(app.view.ui.grid, "Orr", 1).text, fight.foes(app.value, app.value.cast[2])) == ("Ally", [1, 2])


def test_the_table_keeps_a_journal_and_a_game_session_is_awarded_once(app, answers, tmp_path):
    app.open(table_of(star(), star(name="Bo", awards=(Award(0, session=4),)), *extras("Rat", 1)))
    view = app.view
    app.tab(view.ui.tabs, "Journal")
    journal = view.pages["journal"]
    app.click(journal.session.ui.button)
    app.click(app.popover.start)
    app.activate()
    app.type(journal.ui.entry, "The mayor lies")
    app.tab(view.ui.tabs, "Cast")
    app.tab(view.ui.tools, "Selected members")
    app.click(view.pages["group"].ui.session)
    app.row(view.ui.grid, "Bo")
    app.click(view.pages["group"].ui.vigor)
    app.click(view.pages["group"].asking.ui.successes.button("1"))
    app.tab(view.ui.tabs, "Journal")
    app.click(journal.session.ui.button)
    answers.next = [tmp_path / "friday.json"]
    app.enter(app.popover.title, "Rats")
    table = load(tmp_path / "friday.json")
    assert [traits(character).xp_earned for character in table.cast] == [3, 3, 0]
    assert [(line.kind, line.who, line.text) for line in table.journal.chapters[0].lines] == [
        ("entry", "", "The mayor lies"),
        ("event", "Mara", "+3 XP for session 5"),
        ("roll", "Bo", "1 Success: passed"),
        ("event", "Bo", "+3 XP for session 5"),
    ]


def test_tab_goes_from_the_cast_to_the_tools_under_it(app):
    app.open(table_of(star()))
    app.view.ui.grid.setFocus()
    app.press("Tab")
    assert app.view.ui.tools.tabBar().hasFocus()


def test_xp_and_money_stay_in_view_in_a_narrow_window(app):
    app.open(table_of(star()))
    app.window.resize(680, 600)
    for _ in range(4):
        app.settle()
    grid, money = app.view.ui.grid, COLUMNS.index("money")
    assert grid.columnViewportPosition(money) + grid.columnWidth(money) <= grid.viewport().width()
    app.window.resize(1366, 720)
    app.settle()
    assert not grid.isColumnHidden(COLUMNS.index("vigor"))
