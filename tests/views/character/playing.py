"""The Play page's jobs, by clicks and keys."""

from davegui.views.widgets.cell_delegate import switch_rects


def time_tab(app):
    page = app.page("Play")
    if not page.ui.clock.isChecked():
        app.click(page.ui.clock)
    return page


def hit_of(app, page, damage=None):
    """The details of a hit, which show once its damage is typed or Hit is clicked."""
    if damage is None:
        app.click(page.ui.take)
    else:
        app.type(page.ui.damage, damage)
    return page.hit.ui


def use(app, page, name, on=None):
    kit = page.kit.ui
    app.row(kit.things, next(text for text in app.texts(kit.things) if text.partition(": ")[0] == name))
    if on:
        app.choose(kit.aim, on)
    app.offer(kit.uses, "Use")


def flip(app, rolls, name, switch):
    index = rolls.rows.index(app.texts(rolls).index(name), 0)
    rolls.scrollTo(index)
    cell = app.cell(rolls, name)
    rect = switch_rects(rolls.visualRect(index), cell)[[label for label, _ in cell.switches].index(switch)]
    app.click(rolls.viewport(), rect.center())
