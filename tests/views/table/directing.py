"""What the tests of the Table's pages share."""

from PySide6.QtTest import QTest

from davegui.rules.character.character import Play
from davegui.rules.directing import fight
from davegui.storage.formats import encode
from davegui.views.files.merging import MergeReview
from tests.builders import edge, shield, star, table_of
from tests.views.driver import LEFT, NO_KEYS


def saved(folder, c):
    path = folder / f"{c.name}.json"
    path.write_bytes(encode(c))
    return path


def guarded(name):
    return star(name=name, gear=(shield(),), edges=(edge("Combat Training"),), play=Play(guarding=True))


def extras(name, number, **fields):
    return [star(name=f"{name} {each}", rank="extra", **fields) for each in range(1, number + 1)]


def fight_of(app, *cast, rolled=True):
    """They act in the order in which they are given."""
    t = table_of(*cast)
    app.open(fight.enter(t, {c.seat: 99 - c.seat for c in t.cast}) if rolled else t)
    app.tab(app.view.ui.tabs, "Fight")
    return app.view.fight


def pick_from_more(app, start):
    button = app.view.ui.more
    app.click(button)
    menu = button.menu()
    assert menu.isVisible()
    action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(start))
    QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
    app.activate()


def merge_review(app):
    """The one that is open, or None."""
    return next((each for each in app.window.findChildren(MergeReview) if each.isVisible()), None)
