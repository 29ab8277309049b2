"""A Director runs each ready evening from start to end in the window."""

import re

import pytest

from davegui.models import new_documents
from davegui.rules.building import equipment
from davegui.rules.character import figures, health
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import party_of
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from davegui.storage.ready_evenings import evening_path
from tests.builders import shipped
from tests.views.table.directing import roll_initiative

MOST_TURNS = 200


def for_the_stars(app):
    """Select the Stars on the Cast page, and return the page of actions for the selected."""
    ui = app.view.ui
    app.tab(ui.tabs, "Cast")
    app.tab(ui.tools, "Selected members")
    ui.grid.select(*(star.seat for star in party_of(app.value)))
    app.settle()
    return app.view.pages["group"]


def sides_standing(table):
    fighting = (each for each in table.cast if each.seat not in table.fight.out)
    return {each.is_player for each in fighting if not health.why_not_act(each)}


def fight_to_the_end(app):
    """Have the app roll every attack until one side is down, and then end the fight and take a breather."""
    page = app.view.pages["fight"]
    roll_initiative(app)
    for _ in range(MOST_TURNS):
        if len(sides_standing(app.value)) < 2:
            break
        page.ui.order.setFocus()
        app.press("R", "N")
    assert len(sides_standing(app.value)) == 1
    app.click(page.ui.end)
    assert not app.value.fight.has_begun
    app.click(for_the_stars(app).ui.breather)


def pass_the_hours(app, text):
    """Pass the time that the scene names, and roll the tests that fall due."""
    for pattern, place in ((r"(\d+) hours outside", "Outside"), (r"spend (\d+) hours there", "In a Safe Zone")):
        if found := re.search(pattern, text):
            group = for_the_stars(app)
            app.pass_time(group.time.ui, found[1], "hours", place)
            while any(star.play.due for star in party_of(app.value)):
                bar = group.asking.ui.buttons if group.asking.isVisible() else group.report.ui.offers
                app.offer(bar, app.offers(bar)[-1])
            if place == "Outside":  # the adventure says that each Star makes one exposure test
                tested_at = [star.play.tested_at for star in party_of(app.value)]
                assert tested_at == [figures.exposure_hours(star) + 1 for star in party_of(app.value)]


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_an_evening_is_run_from_start_to_end(app, name):
    app.context.rng.seed(3)
    new_documents.ready_evening(app.context, evening_path(shipped(name)))
    app.settle()
    ui, fights = app.view.pages["adventure"].ui, 0
    rations = [equipment.rations(star) - figures.rations_per_day(star) for star in party_of(app.value)]
    while ui.next_scene.isVisible():
        pass_the_hours(app, ui.reading.toPlainText())
        app.tab(app.view.ui.tabs, "Adventure")
        if offered := app.offers(ui.fights):
            app.offer(ui.fights, offered[-1])
            fight_to_the_end(app)
            fights += 1
            app.tab(app.view.ui.tabs, "Adventure")
        app.click(ui.next_scene)
    assert ui.reading.toPlainText().startswith("Two endings")
    assert fights >= 2
    app.click(for_the_stars(app).ui.session)
    assert [traits(star).xp_earned for star in party_of(app.value)] == [23] * 4
    if app.value.rules.survival:
        assert (app.value.hours, [equipment.rations(star) for star in party_of(app.value)]) == (24, rations)
