"""Common actions on the Play page, done by clicks and keys."""

from davegui.views.widgets.cell_delegate import switch_rects


def time_tab(app):
    """Go to the Play page, open its panel for passing time, and return the page."""
    page = app.page("Play")
    if not page.ui.clock.isChecked():
        app.click(page.ui.clock)
    return page


def hit_of(app, page, damage=None):
    """Open the details of a hit by typing its damage, or else by clicking Hit, and return their form."""
    if damage is None:
        app.click(page.ui.take)
    else:
        app.type(page.ui.damage, damage)
    return page.hit.ui


def use(app, page, name, on=None):
    """Select the named ability or item, choose `on` as its target if that is given, and click Use."""
    kit = page.kit.ui
    app.row(kit.things, next(text for text in app.texts(kit.things) if text.partition(": ")[0] == name))
    if on:
        app.choose(kit.aim, on)
    app.offer(kit.uses, "Use")


def flip(app, rolls, name, switch):
    """Click the switch with that label on the named row of the list of rolls."""
    index = rolls.rows.index(app.texts(rolls).index(name), 0)
    rolls.scrollTo(index)
    cell = app.cell(rolls, name)
    rect = switch_rects(rolls.visualRect(index), cell)[[label for label, _ in cell.switches].index(switch)]
    app.click(rolls.viewport(), rect.center())
