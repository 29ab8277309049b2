"""Times importing 5,000 rows in each format, exporting them, and working on them in the Setting editor."""

import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from davegui.exports import as_pdf
from davegui.rules.setting.editing import new_setting
from davegui.sheet import documents
from davegui.sheet.options import PrintOptions
from davegui.storage.formats import default_setting
from davegui.storage.importing.preview import imported, preview
from davegui.storage.importing.sources import from_file
from davegui.storage.importing.workbook import workbook
from tests.benchmarks import inputs
from tests.views.driver import Driver

ROWS = 5000


def report(what, act, times=3):
    """Call `act` that many times, print the median time as a table row, and return the last result."""
    taken = []
    for _ in range(times):
        start = time.process_time()
        result = act()
        QApplication.processEvents()
        taken.append(1000 * (time.process_time() - start))
    print(f"| {what} | {median(taken):,.0f} ms |", flush=True)
    return result


def handbook_pdf(setting):
    pages = (page for page in documents.handbook(setting, True, PrintOptions()) if page)
    return as_pdf(pages, PrintOptions(), "")


def run(folder):
    _ = QApplication([])
    blank = new_setting(default_setting())
    inputs.write_lists(folder, ROWS)

    def whole_import(name):
        return report(f"Import {name}", lambda: imported(blank, preview(blank, from_file(folder / name))))

    setting = whole_import("boons.csv")
    whole_import("boons.txt")
    (folder / "boons.xlsx").write_bytes(report("Export the workbook", lambda: workbook(setting)))
    whole_import("boons.xlsx")
    for name, book in (("Default", default_setting()), (f"{ROWS:,} Boons", setting)):
        report(f"Handbook of {name}", partial(handbook_pdf, book), 1)

    app = Driver()
    app.open(blank)
    page = app.page("Import")
    report("Drop the CSV, to its preview", lambda: app.drop(folder / "boons.csv"))
    app.activate()  # With no window manager, the progress dialog does not give the keys back.
    report("Untick a row", lambda: app.row(page.ui.lines, 3, tick=True), 20)
    report("Next row", lambda: app.press("Down"), 20)
    report("Click Import", lambda: app.click(page.ui.take), 1)
    app.activate()
    category = app.view.ui.pages.page
    report("Strike one", lambda: app.click(category.ui.strike), 20)
    category.ui.list.setFocus()
    report("Select all", lambda: app.press("Ctrl+A"), 1)
    report("Strike or restore all", lambda: app.click(category.ui.strike), 10)
    bestiary = app.page("Bestiary")
    app.click(bestiary.editor.ui.build)
    app.page("Concept").ui.notes.setFocus()
    report("A key on a creature's page", lambda: app.keys("a"), 20)
    app.dispose()


if __name__ == "__main__":
    run(Path(sys.argv[1]))
