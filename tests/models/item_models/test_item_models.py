import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_of_one
from davegui.models.documents.document import Document
from davegui.models.item_models.advancement import LedgerModel, XpShopModel
from davegui.models.item_models.cast import COLUMNS, CastModel
from davegui.models.item_models.fields import BoundField, FieldsModel, field_at
from davegui.models.item_models.gear import InventoryModel
from davegui.models.item_models.picker import Filter, PickerModel
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.models.item_models.setting import CategoryModel, NumbersModel
from davegui.models.item_models.turn_order import TurnOrderModel
from davegui.models.rolling.group_actions import GroupActions
from davegui.rules.basics.entries import Boon
from davegui.rules.building import advancement
from davegui.rules.directing import fight, roster
from davegui.rules.play import dice_pools, outcomes
from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.setting import CATEGORIES
from tests.builders import DEFAULT, armor, passed, star, sword, table_of

CHECK = Qt.ItemDataRole.CheckStateRole


def test_rows_grow_shrink_and_change(qtmodeltester):
    model = RowsModel(lambda row: Cell(str(row)))
    qtmodeltester.check(model)
    for rows in ([1, 2, 3], [9], [], [4, 5], [5, 4]):
        model.show(rows)
        assert [model.index(n, 0).data() for n in range(model.rowCount())] == list(map(str, rows))


def test_fields(qtmodeltester):
    doc = Document(star())
    model = FieldsModel(
        doc,
        [BoundField(lambda: "Name", field_at("name"), True), BoundField(lambda: "None", field_at("weakness"), True)],
    )
    model.sync()
    qtmodeltester.check(model)
    assert (model.setData(model.index(0), "New"), model.setData(model.index(1), "x")) == (True, False)
    assert (doc.value.name, doc.stack.undoText()) == ("New", "Change “Name”")


@pytest.mark.parametrize("pick", ["boons", "edges", "secrets"])
def test_picker(qtmodeltester, pick):
    doc = Document(star(permission=True))
    model = PickerModel(doc, pick, lambda: DEFAULT)
    model.load("", Filter())
    qtmodeltester.check(model)
    assert model.setData(model.index(1, 0), Qt.CheckState.Checked, CHECK)
    [taken] = getattr(doc.value.build, pick)
    model.load(taken.name.upper(), Filter())
    assert (model.index(0, 0).data(), model.index(0, 0).data(CHECK)) == (taken.name, Qt.CheckState.Checked)


def test_inventory(qtmodeltester):
    doc = Document(star(gear=(sword(), armor())))
    model = InventoryModel(doc)
    model.load()
    qtmodeltester.check(model)
    model.setData(model.index(1, 0), Qt.CheckState.Unchecked, CHECK)
    assert [item.equipped for item in doc.value.build.gear] == [True, False]


@pytest.mark.parametrize("category", ["basics", "boons", "edges", "secrets"])
def test_xp_shop(qtmodeltester, category):
    model = XpShopModel(Document(star()))
    model.load(DEFAULT, category, "", lambda: "new")
    qtmodeltester.check(model)
    assert model.cell(0, 0).badge == {"basics": "25 XP", "edges": "20 XP"}.get(category, "7 XP")


def test_ledger(qtmodeltester):
    model = LedgerModel()
    model.show(advancement.ledger(star(xp=43)))
    qtmodeltester.check(model)
    assert model.cell(0, 0).badge == "+43"


def test_cast_repaints_only_the_row_that_changed(qtmodeltester, qtbot):
    doc = Document(table_of(star(), star(rank="extra"), star()))
    model = CastModel(doc, lambda _: DEFAULT)
    model.show(doc.value.cast)
    qtmodeltester.check(model)
    assert not model.setData(model.index(1, COLUMNS.index("spark")), 1)
    assert model.setData(model.index(1, COLUMNS.index("wounds")), 1)
    with qtbot.waitSignal(model.dataChanged) as changed:
        model.show(doc.value.cast)
    assert [index.row() for index in changed.args[:2]] == [1, 1]


def test_numbers(qtmodeltester):
    doc = Document(new_setting(DEFAULT))
    model = NumbersModel(doc)
    model.load("spark to re-roll", False)
    qtmodeltester.check(model)
    model.setData(model.index(0, model.VALUE), 2)
    assert doc.value.rules == replace(DEFAULT.rules, reroll_spark=2)


@pytest.mark.parametrize("category", CATEGORIES)
def test_category(qtmodeltester, category):
    doc = Document(new_setting(DEFAULT))
    model = CategoryModel(doc, category)
    model.load("")
    qtmodeltester.check(model)
    model.setData(model.index(0, 0), Qt.CheckState.Unchecked, CHECK)
    assert getattr(doc.value.struck, category) == (getattr(DEFAULT, category)[0].name,)


def test_report_and_log(qtmodeltester):
    doc, roller = Document(star(rank="extra")), AppContext().roller
    actions = GroupActions(doc, roller)
    model = actions.report
    actions.act(group_of_one(doc), "Travel", lambda character: passed(character, 48, "safe-zone"), outcomes.describe)
    model.load()
    roller.roll(dice_pools.stat_pool(doc.value, "vigor"))
    qtmodeltester.check(model)
    qtmodeltester.check(roller.log)
    assert (model.rowCount(), len(roller.log.lines), doc.stack.count()) == (3, 3, 1)


def test_turn_order(qtmodeltester):
    doc = Document(fight.set_initiative(table_of(star(), star(name="Bo"), star(name="Cy")), {1: 3, 2: 9}))
    model = TurnOrderModel(doc)
    qtmodeltester.check(model)
    for seats, names in (((), ["Bo", "Mara", "Cy"]), ((2,), ["Mara", "Cy"])):
        doc.apply("Remove", lambda table, seats=seats: roster.remove(table, seats))
        model.load(fight.every_turn(doc.value), None, ())
        assert [model.index(row, 0).data() for row in range(model.rowCount())] == names


@pytest.mark.parametrize(("builds_on_default", "badge"), [(True, "Added"), (False, "")])
def test_only_a_setting_that_builds_on_the_default_marks_what_it_adds(builds_on_default, badge):
    setting = replace(DEFAULT, builds_on_default=builds_on_default, boons=(*DEFAULT.boons, Boon(name="Mine")))
    model = CategoryModel(Document(setting), "boons")
    assert [model.cells(row).badge for row in (0, len(DEFAULT.boons))] == ["", badge]
