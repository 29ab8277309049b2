"""Helpers that the tests of the Table's pages share."""

from PySide6.QtTest import QTest

from davegui.rules.character.character import PlayState
from davegui.rules.directing import fight
from davegui.storage.formats import encode
from davegui.views.files.merge_dialog import MergeDialog
from tests.builders import edge, shield, star, table_of
from tests.views.driver import LEFT, NO_KEYS


def saved(folder, character):
    """Save the character in the folder, and return the file's path."""
    path = folder / f"{character.name}.json"
    path.write_bytes(encode(character))
    return path


def guarded(name):
    """Return a Star who has a shield and Combat Training, and is on Guard."""
    return star(name=name, gear=(shield(),), edges=(edge("Combat Training"),), play=PlayState(guarding=True))


def extras(name, number, **fields):
    """Return that many Extras, with numbered names such as "Rat 1"."""
    return [star(name=f"{name} {each}", rank="extra", copy_of=name, **fields) for each in range(1, number + 1)]


def open_fight(app, table):
    """Open a Table, and return its Fight page."""
    app.open(table)
    app.tab(app.view.ui.tabs, "Fight")
    return app.view.pages["fight"]


def fight_of(app, *cast, rolled=True):
    """Open a Table of these characters, and return its Fight page.

    They act in the order in which they are given. If `rolled` is false, no fight has begun.
    """
    table = table_of(*cast)
    initiatives = {character.seat: 99 - character.seat for character in table.cast}
    return open_fight(app, fight.set_initiative(table, initiatives) if rolled else table)


def pick_from_more(app, start):
    """Choose the item that begins with `start` from the menu of the Table's More button."""
    button = app.view.ui.more
    app.click(button)
    menu = button.menu()
    assert menu.isVisible()
    action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(start))
    QTest.mouseClick(menu, LEFT, NO_KEYS, menu.actionGeometry(action).center())
    app.activate()


def merge_review(app):
    """Return the merge dialog that is open, or None."""
    return next((each for each in app.window.findChildren(MergeDialog) if each.isVisible()), None)


def roll_initiative(app):
    """On the Fight page, start a fight of the whole cast if none is on, and have the app roll all the Initiative."""
    page = app.view.pages["fight"]
    if page.between.isVisible():
        app.offer(page.between.ui.starts, "Start a fight")
    if page.asking.isVisible():
        app.offer(page.asking.ui.buttons, app.offers(page.asking.ui.buttons)[-1])
