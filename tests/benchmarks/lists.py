"""Importing 5,000 rows in each format, exporting them, and working on them in the Setting editor."""

import csv
import sys
import time
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from davegui.exports import as_pdf
from davegui.rules.basics.stats import STATS
from davegui.rules.setting.editing import new_setting
from davegui.sheet import documents
from davegui.sheet.options import Options
from davegui.storage.formats import default_setting
from davegui.storage.lists.preview import imported, preview
from davegui.storage.lists.sources import from_file
from davegui.storage.lists.workbook import workbook
from tests.views.driver import Driver

ROWS = 5000


def report(what, act, times=3):
    taken = []
    for _ in range(times):
        start = time.process_time()
        result = act()
        QApplication.processEvents()
        taken.append(1000 * (time.process_time() - start))
    print(f"| {what} | {median(taken):,.0f} ms |", flush=True)
    return result


def write_lists(folder):
    text = "You must have a Vigor score of 3+. You gain Knack on rolls to do trick {}. Spend a Spark to do it twice."
    with (folder / "boons.csv").open("w", newline="") as file:
        rows = ([f"Trick {n}", STATS[n % 4], "Vigor 3", f"doing trick {n}", 1, text.format(n)] for n in range(ROWS))
        csv.writer(file).writerows([["Name", "Stat", "Needs", "Knack when", "Spark", "Description"], *rows])
    entries = (f"Trick {n}\n{text.format(n)}" for n in range(ROWS))
    (folder / "boons.txt").write_text("\n\n".join(["VIGOR BOONS", *entries]))


def run(folder):
    _ = QApplication([])
    blank = new_setting(default_setting())
    write_lists(folder)

    def whole_import(name):
        return report(f"Import {name}", lambda: imported(blank, preview(blank, from_file(folder / name))))

    setting = whole_import("boons.csv")
    whole_import("boons.txt")
    (folder / "boons.xlsx").write_bytes(report("Export the workbook", lambda: workbook(setting)))
    whole_import("boons.xlsx")
    for name, book in (("Default", default_setting()), (f"{ROWS:,} Boons", setting)):
        report(
            f"Handbook of {name}",
            lambda b=book: as_pdf(filter(None, documents.handbook(b, True, Options())), Options(), ""),
            1,
        )

    app = Driver()
    app.open(blank)
    page = app.page("Import")
    report("Drop the CSV, to its preview", lambda: app.drop(folder / "boons.csv"))
    report("Untick a row", lambda: app.row(page.ui.lines, 3, tick=True), 20)
    report("Next row", lambda: app.press("Down"), 20)
    report("Click Import", lambda: app.click(page.ui.take), 1)
    shelf = app.view.ui.pages.page
    report("Strike one", lambda: app.click(shelf.ui.strike), 20)
    shelf.ui.list.setFocus()
    report("Select all", lambda: app.press("Ctrl+A"), 1)
    report("Strike or restore all", lambda: app.click(shelf.ui.strike), 10)
    bestiary = app.page("Bestiary")
    app.click(bestiary.editor.ui.build)
    app.page("Concept").ui.notes.setFocus()
    report("A key on a creature's page", lambda: app.keys("a"), 20)
    app.dispose()


if __name__ == "__main__":
    run(Path(sys.argv[1]))
