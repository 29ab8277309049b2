"""What each character's pickers offer of a Setting that has secrets."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics.entries import Boon
from davegui.rules.setting.editing import add_entry
from tests.builders import caster, star, table_of
from tests.hidden_setting import MARK, with_secrets

VEILED = add_entry(with_secrets(), "boons", Boon("Trim", stat="vigor", tags=("Zeppelin",)))
IN_VEILED = {"setting": VEILED.name, "setting_id": VEILED.id}


@pytest.fixture(autouse=True)
def installed(app):
    app.context.install(VEILED)


def marked(texts):
    return any(MARK in text for text in texts)


@pytest.mark.parametrize("directors", [False, True])
def test_only_the_directors_characters_are_offered_what_is_the_directors(app, directors):
    app.open(caster(directors=directors, **IN_VEILED))
    lists = [app.texts(app.page(name).ui.list) for name in ("Boons", "Secrets")]
    crafts = app.page("Secrets").ui.craft
    lists.append([crafts.itemText(row) for row in range(crafts.count())])
    lists.append(app.cards(app.page("Species").ui.species))
    lists.append(app.texts(app.page("Gear").ui.shop))
    lists.append(list(app.cards(app.page("Forge").ui.qualities)))
    assert list(map(marked, lists)) == [directors] * 6


def test_an_extra_at_a_table_is_the_directors(app):
    [extra] = table_of(star(rank="extra", **IN_VEILED)).cast
    app.open(extra)
    assert marked(app.texts(app.page("Boons").ui.list))


def test_a_boon_that_has_since_been_hidden_can_still_be_given_back(app):
    app.open(star(boons=(replace(VEILED.boons[0], directors_only=False),), **IN_VEILED))
    app.row(app.page("Boons").ui.list, VEILED.boons[0].name, tick=True)
    assert app.value.build.boons == ()


def test_a_tag_suits_a_concept_whatever_its_case(app):
    app.open(star(concept="Zeppelin rigger", **IN_VEILED))
    assert app.cell(app.page("Boons").ui.list, "Trim").badge == "Suits you · Vigor"


def test_a_requirement_that_is_met_is_not_a_warning(app):
    app.open(star(vigor=3))
    cell = app.cell(app.page("Boons").ui.list, "Bruiser")
    assert (cell.reason, cell.sub.endswith("Needs Vigor 3, which you have.")) == ("", True)


@pytest.mark.parametrize(("width", "share"), [(680, 0.9), (1366, 0.65)])
def test_the_list_has_most_of_the_width(app, width, share):
    app.open(star())
    page = app.page("Boons")
    app.window.resize(width, 700)
    for _ in range(8):
        app.settle()
    assert page.ui.list.width() > share * page.width()
