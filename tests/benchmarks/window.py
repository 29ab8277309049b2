"""Times each click or key up to the finished repaint. The side panel shows the preview, or else the dice."""

import gc
import shutil
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from davegui.models.item_models.cast import COLUMNS
from davegui.rules.building import creation
from davegui.storage.folders import data_folder
from tests.benchmarks import inputs
from tests.views.driver import Driver
from tests.views.table.directing import roll_initiative

TIMES = 60


def wide_window():
    app = Driver()
    app.window.resize(1920, 1040)
    app.settle()
    return app


def timed(act):
    """Return the milliseconds from calling `act` to the finished repaint."""
    start = time.perf_counter()
    act()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - start)


def measure(name, act, times=TIMES, before=lambda: None):
    """Time `act` that many times, and print the median and the 95th percentile. `before` runs untimed before each."""
    QTest.qWait(350)  # lets the preview catch up with what came before
    taken = []
    for _ in range(times):
        before()
        QApplication.processEvents()
        taken.append(timed(act))
    print(f"| {name} | {median(taken):.1f} | {quantiles(taken, n=20, method='inclusive')[-1]:.1f} |")


def typing(app, widget, text):
    """Return a function that presses one key at each call, to type the text and delete it again."""
    widget.setFocus()
    keys = cycle([*text, *[Qt.Key.Key_Backspace] * len(text)])
    return lambda: QTest.keyClick(widget, next(keys))


def alternately(*acts):
    """Return a function that calls the next of `acts` at each call, and starts again after the last."""
    acts = cycle(acts)
    return lambda: next(acts)()


def undoing(app, button):
    """Return a function that clicks the button at one call, and undoes that at the next."""
    return alternately(lambda: app.click(button), lambda: app.press("Ctrl+Z"))


def at_play(app, label, page):
    """Time the common actions of the Play page."""
    ui, pack = page.trackers.ui, page.pack.ui

    def key_in(field):
        return lambda: (field.setFocus(), QTest.keyClick(field, "1"))

    measure(f"{label}: roll from Play", lambda: app.click(page.ui.vigor))
    measure(f"{label}: type and take a hit", alternately(key_in(ui.amount), lambda: app.click(ui.take)))
    measure(f"{label}: type and spend money", alternately(key_in(pack.amount), lambda: app.click(pack.spend)))


def character(app, label, character):
    """Time the actions on each of a character's pages."""
    app.open(character)
    window = app.window
    app.view.toggle_lock()
    for _ in app.texts(app.view.ui.nav):  # The first visits are timed separately.
        app.press("Ctrl+PgDown")
    measure(f"{label}: type a name", typing(app, app.page("Concept").ui.name, "of the Wastes"))
    pips = app.page("Stats").cards[max(("vigor", "agility", "smarts"), key=character.build.stats.__getitem__)].ui.pips
    measure(f"{label}: set a Stat", alternately(*(lambda n=n: app.pip(pips, n) for n in (1, pips.value()))))
    page = app.page("Boons")
    measure(f"{label}: search Boons", typing(app, page.ui.search, "knack on"))
    app.type(page.ui.search, "")
    row = app.texts(page.ui.list).index(character.build.boons[-1].title)
    measure(f"{label}: tick a Boon", lambda: app.row(page.ui.list, row, tick=True))
    app.row(page.ui.list, row, tick=True)  # leaves a pick open, so that every Boon has to be judged
    measure(f"{label}: filter by can take now", lambda: app.click(page.ui.takeable))
    measure(f"{label}: undo and redo", alternately(lambda: app.press("Ctrl+Z"), lambda: app.press("Ctrl+Shift+Z")))
    page = app.page("Gear")
    measure(f"{label}: take and drop gear", alternately(lambda: app.click(page.ui.free), lambda: app.press("Ctrl+Z")))
    measure(f"{label}: name an item", typing(app, app.page("Forge").ui.name, "Last Word"))
    page = app.page("Advance")
    measure(f"{label}: award XP", lambda: app.click(page.ui.award))
    app.click(page.ui.boons)
    measure(f"{label}: search what XP buys", typing(app, page.ui.search, "knack on"))
    page = app.page("Play")
    measure(f"{label}: click a tracker", lambda: app.pip(page.trackers.ui.wounds_pips, 1))
    at_play(app, label, page)

    def menu_of(button, item):
        return alternately(lambda: app.click(button), lambda: app.pick(button, item), lambda: app.press("Ctrl+Z"))

    measure(f"{label}: sleep, and undo", menu_of(page.ui.rest, "Sleep"))
    measure(f"{label}: use an ability, and undo", menu_of(page.trackers.ui.spend_spark, "Force"))
    measure(f"{label}: add a condition, and undo", menu_of(page.status.ui.chips.button("+ Condition"), "Prone"))
    measure(
        f"{label}: turn a page",
        alternately(*[lambda: app.press("Ctrl+PgUp")] * 7, *[lambda: app.press("Ctrl+PgDown")] * 7),
    )
    name = app.page("Concept").ui.name
    if not window.panels.preview.isVisible():
        app.press("F7")
    edit = typing(app, name, "of the Wastes")
    measure(f"{label}: redraw the preview, after a pause", window.panels.preview._draw, 20, edit)
    measure(f"{label}: write the draft, after a pause", app.context.workspace.keep_drafts, 20, edit)
    path = data_folder() / "saved.json"
    measure(f"{label}: save", lambda: app.context.workspace.save(window.doc, path), 20, edit)
    app.page("Stats")
    app.press("Ctrl+1")
    measure(f"{label}: roll", lambda: app.offer(app.tray.quick_rolls, "Vigor"))
    measure(f"{label}: change the dice", lambda: app.click(app.tray.knack))
    app.press("F7")
    money = app.page("Gear").ui.money
    measure(f"{label}: enter a sum of money", alternately(lambda: app.type(money, "+5"), lambda: app.press("Return")))
    window.ui.file_menu.popup(window.pos())  # `measure` first waits as long as the way to the submenu takes
    measure(f"{label}: list the saved versions", window.ui.versions_menu.aboutToShow.emit, 10)
    window.ui.file_menu.hide()
    app.activate()
    app.click(app.page("Concept").ui.surprise)  # in a tab of its own, where the next takes its place
    page = app.page("Concept")
    measure(f"{label}: surprise me", lambda: app.click(page.ui.surprise))


def table(app, label, table):
    """Time the actions on a Table's pages."""
    app.open(table)
    view = app.view
    grid, energy = view.ui.grid, COLUMNS.index("wounds")
    app.row(grid, 0)
    steps = [lambda key=key: app.press(key) for key in ("Down", "Up") for _ in range(min(TIMES, len(table.cast) - 1))]
    measure(f"{label}: move through the grid", alternately(*steps))
    app.row(grid, 1, energy)
    measure(f"{label}: edit a tracker", alternately(lambda: app.press("Up"), lambda: app.press("Down")))
    app.press("Return")
    app.tab(view.ui.tools, "Selected members")
    app.row(grid, 0)
    app.row(grid, 5, keys=Qt.KeyboardModifier.ShiftModifier)
    measure(f"{label}: award six, and undo", undoing(app, view.pages["group"].ui.session))
    measure(f"{label}: a day for six", lambda: app.click(view.pages["group"].time.ui.go))
    grid.selectAll()
    app.choose(view.pages["group"].time.ui.place, "Outside")
    measure(f"{label}: all travel a day", undoing(app, view.pages["group"].time.ui.go), 10)
    app.tab(view.ui.tabs, "Fight")
    roll_initiative(app)
    measure(f"{label}: next turn", lambda: app.click(view.pages["fight"].ui.next))
    keys = cycle("RN")
    measure(f"{label}: attack, or the next turn", lambda: app.press(next(keys)), 10)
    app.press("F7")
    app.tab(view.ui.tabs, "Cast")
    app.click(view.ui.open)
    measure(f"{label}: type in a member", typing(app, app.page("Concept").ui.name, "the Bold"))
    measure(f"{label}: write the draft, after a pause", app.context.workspace.keep_drafts, 10, lambda: app.keys("a"))


def setting(app, label, s):
    """Time the actions in the Setting editor."""
    app.open(s)
    page = app.page("Boons")
    measure(f"{label}: search", typing(app, page.ui.search, "knack on"))
    app.click(page.ui.add)
    measure(f"{label}: type a Boon's text", typing(app, page.editor.ui.text, "Does things"))
    measure(f"{label}: type a Boon's name", typing(app, page.editor.ui.name, "Zanzibar"))
    measure(f"{label}: search the rules", typing(app, app.page("Rules").ui.search, "spark"))


def guided(label, home):
    """Time the start page's library, taking an archetype, making a wish and zooming."""
    shutil.copy(home / "library.json", data_folder())
    app = wide_window()
    ui = app.view.ui
    measure(f"{label}: search", typing(app, ui.search, "an e"))
    measure(f"{label}: group by Setting", lambda: app.click(ui.by_setting))
    app.press("Ctrl+N")
    cards = app.page("Archetype").ui.cards
    titles = list(app.cards(cards))[:4]
    places = [cards.visualRect(app.cards(cards)[title]).center() for title in titles]
    measure("Take an archetype", alternately(*(lambda at=at: app.click(cards.viewport(), at) for at in places)))
    page = app.page("Advance")
    measure("Wish, and undo", undoing(app, page.ui.wish))
    measure("Zoom", alternately(lambda: app.press("Ctrl+="), lambda: app.press("Ctrl+-")), 10)
    app.dispose()


def first_visits(app, folder):
    """Time the first visit to each page, which is when the page is built."""
    print("| First visit | ms |\n|---|---|")
    app.open(inputs.character())
    QTest.qWait(350)  # for the side panel, which is part of the start
    for name in (name for name in app.texts(app.builder.ui.nav) if name != "Concept"):
        print(f"| {name} | {timed(lambda name=name: app.page(name)):.0f} |")
    ui = app.page("Play").ui
    for title, button in (("time", ui.clock),):
        print(f"| Play: {title} | {timed(lambda button=button: app.click(button)):.0f} |")
    for name, value in (
        ("a Table of 18", inputs.big_table(18)),
        ("a Table of 500", inputs.big_table()),
        ("a Setting of 5,000 Boons", inputs.big_setting()),
    ):
        path = inputs.written(folder, name, value)
        print(f"| Open {name} | {timed(lambda path=path: app.drop(path)):.0f} |")
        view = app.view
        if hasattr(view, "pager"):
            app.click(view.findChild(QPushButton, "edit"))
            visits = {name: lambda name=name: app.page(name) for name in ("Rules", "Boons")}
        else:
            visits = {
                name: lambda name=name, tabs=view.ui.tabs: app.tab(tabs, name) for name in ("Encounters", "Fight")
            }
        for page, visit in visits.items():
            print(f"| There: {page} | {timed(visit):.0f} |")
    app.open(creation.new_character(app.context.installed_settings.get("Huge")))
    print(f"| Boons, 5,000 of them | {timed(lambda: app.page('Boons')):.0f} |")


def run(folder):
    qt = QApplication.instance() or QApplication([])
    app = wide_window()
    gc.freeze()  # as the app does once it has started
    first_visits(app, folder)
    huge = app.context.installed_settings.get("Huge")
    app.dispose()
    print("\n| Click or key | Median ms | 95th percentile |\n|---|---|---|")
    for play, label, make in (
        (character, "Star", inputs.character),
        (character, "500-entry ledger", inputs.veteran),
        (character, "5,000 Boons", lambda: replace(inputs.character("default"), setting="Huge")),
        (table, "Table of 18", lambda: inputs.big_table(18)),
        (table, "Table of 500", inputs.big_table),
        (setting, "Setting of 5,000", lambda: huge),
    ):
        app = wide_window()
        play(app, label, make())
        app.dispose()
    guided("Library of 1,000", inputs.library(folder))
    qt.processEvents()


if __name__ == "__main__":
    run(Path(sys.argv[1]))
