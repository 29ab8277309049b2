"""Tests that the builder's cards and rows show all of their text."""

import pytest

from davegui.models.item_models.choice_cards import species_card
from davegui.rules.basics.effects import Change, Dice, Forbids, Grants, Immune, Needs
from davegui.rules.basics.entries import Species
from davegui.rules.building.creation import new_character
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import shipped, star
from tests.views.painted import painted_text


def screenfuls(app, view):
    """Scroll through the view, and return all the text that it paints, without spaces."""
    bar, lines = view.verticalScrollBar(), painted_text(view)
    while bar.value() < bar.maximum():
        bar.setValue(bar.value() + view.height() // 2)
        app.settle()
        lines += painted_text(view)
    return "".join(lines).replace(" ", "")


@pytest.mark.parametrize(("page", "widget"), [("Edges", "list"), ("Gear", "shop")])
def test_a_row_is_as_tall_as_its_whole_text(app, page, widget):
    setting = shipped("fantasy")
    app.open(new_character(setting))
    view = getattr(app.page(page).ui, widget)
    painted = screenfuls(app, view)
    assert [entry.name for entry in view.rows.rows if entry.text.replace(" ", "") not in painted] == []
    for number in range(len(view.rows.rows)):
        needed = view.itemDelegate().wrapped_height(view.rows.cell(number, 0), view.columnWidth(0))
        assert view.rowHeight(number) == needed


def test_a_species_card_shows_its_whole_drawback(app):
    setting = shipped("fantasy")
    app.open(new_character(setting))
    view = app.page("Species").ui.species
    painted = screenfuls(app, view)
    assert "…" not in painted
    for title, index in app.cards(view).items():
        card = app.face(view, title)
        assert view.rowHeight(index.row()) >= view.itemDelegate().height_of(card, view.viewport().width() // 2)


def test_a_penalty_is_never_listed_as_a_gift():
    effects = Change("speed", -5), Change("spark", 1), Change("rations", 1), Dice(-1, "agility"), Forbids()
    tones = {passage.tone: passage.text for passage in species_card(star(), Species("Slug", effects=effects)).passages}
    assert tones["good"] == "Gift: +1 Spark pool"
    assert all(str(effect) in tones["bad"] for effect in (effects[0], *effects[2:]))


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_a_shipped_species_card_gives_each_need_and_gift_once(name):
    for species in shipped(name).species:
        text = " ".join(species_card(star(), species).lines).lower()
        wanted = [f"{need.stat} {need.rating}" for need in species.effects_of(Needs)]
        wanted += [gift.name.lower() for gift in species.effects_of(Grants)]
        wanted += [each.to for each in species.effects_of(Immune) if each.to != "medicine"]
        assert [words for words in wanted if text.count(words) != 1] == [], species.name


@pytest.mark.parametrize("source", ["own", "book"])
def test_any_other_species_card_lists_the_effects_that_its_text_may_leave_out(source):
    effects = Needs("vigor", 3), Grants("Bruiser"), Change("speed", -5)
    slug = Species("Slug", "It is damp.", source, effects, drawback="Salt hurts.")
    assert species_card(star(), slug).lines[1:6] == [
        "It is damp.",
        "Needs Vigor 3",
        "Gift: Bruiser",
        "Penalty: -5 feet of Speed",
        "Drawback: Salt hurts.",
    ]
