"""Common actions on the Play page, done by clicks and keys."""

from PySide6.QtCore import QPoint

from davegui.views.widgets.action_row import ActionRow


def names(rows):
    """Return the name of each row of a list on the Play page."""
    return [row.accessibleName() for row in rows.rows]


def row_of(page, start):
    """Return the page's first row whose name begins with `start`."""
    return next(
        row for row in page.findChildren(ActionRow) if row.isVisible() and row.accessibleName().startswith(start)
    )


def click_row(app, page, start, command=None):
    """Click the page's row whose name begins with `start`, and then choose `command` from the menu that it opens."""
    row = row_of(page, start)
    app.click(row, QPoint(10, 8))
    if command:
        app.pick(row, command)


def use(app, page, name, on=None):
    """Click an ability's button, and choose `on` as its target if it asks for one."""
    app.offer([row for row in page.ui.abilities.rows if row.accessibleName() == name][-1].bar, "")
    if on:
        app.pick(page, f"Use on {on}")


def use_item(app, page, name, command="Use"):
    """Click an item or a companion in the Pack, and choose `command` from its menu."""
    click_row(app, page.pack, name, command)


def take_hit(app, page, damage):
    app.enter(page.trackers.ui.amount, damage)


def open_clock(app):
    """Go to the Play page, open the game clock, and return its widgets with those of the hazards."""
    app.click(app.page("Play").ui.clock)
    return app.popover


def pass_time(app, *how, **named):
    """Go to the Play page and pass time. The arguments are those of `Driver.pass_time`."""
    app.pass_time(open_clock(app), *how, **named)
    app.activate()


def end_session(app, page, title="", bonus=0):
    app.click(page.session.ui.button)
    app.type(app.popover.bonus, bonus)
    app.enter(app.popover.title, title)
    app.activate()
