"""Times whole processes, and compares them with the "floor": an empty QMainWindow that is painted once and quits."""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from davegui.assets import RESOURCES
from tests.benchmarks import inputs

RUNS = 11

# Both windows run under this, which ends the event loop once all is painted and reports the peak memory then.
UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget
class Watch(QObject):
    painted = False
    def eventFilter(self, watched, event):
        self.painted |= event.type() == QEvent.Type.Paint
        return False
def last_to_be_painted(window):
    if not hasattr(window, "panels"):
        return window
    if not window.panels.shown:
        QApplication.processEvents()  # The page's cards are put in place only now.
        return window.childAt(window.rect().center())
    panel = window.ui.side
    pages = panel.findChild(QWidget, "pages")
    return pages if pages and pages.pages else panel.findChild(QWidget, "roll")
def until_painted(*_):
    [window] = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow)]
    while not (last := last_to_be_painted(window)):
        QApplication.processEvents()
    watch = Watch()
    last.installEventFilter(watch)
    last.update()  # it may have been painted already, and then this counts against us
    while not watch.painted:
        QApplication.processEvents()
    print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")), flush=True)
    return os._exit(0) if hasattr(window, "panels") else 0
QApplication.exec = until_painted
"""
FLOOR = UNTIL_PAINTED + "app = QApplication([]); window = QMainWindow(); window.show(); app.exec()"
# The imports are in the order of a real start, which is timed until it is painted and not to its exit.
WINDOW = f"import gc; gc.disable(); from davegui.cli import import_qt, main; import_qt(){UNTIL_PAINTED}main()"
# A first-level character for the rival to print.
RIVAL = "from dungeonsheets.character import Character as C; C(classes=['Fighter'], levels=[1]).save('rival.py')"


def at_home(folder):
    """Return a line of Python that makes the folder davegui's data folder."""
    return f"import os; os.environ['DAVEGUI_HOME'] = {str(folder)!r}\n"


def run(folder):
    python, davegui = [sys.executable, "-c"], [sys.executable, "-m", "davegui"]
    star, veteran = (
        inputs.written(folder, "star", inputs.character()),
        inputs.written(folder, "veteran", inputs.veteran()),
    )
    table, setting = (
        inputs.written(folder, "table", inputs.big_table()),
        inputs.written(folder, "setting", inputs.big_setting()),
    )
    party = [inputs.written(folder, f"star{n}", inputs.character()) for n in range(20)]
    library = str(inputs.library(folder))
    export = [*davegui, "export", "-o", folder / "out.pdf"]
    draft = inputs.written(folder, "draft", replace(inputs.character(), concept=""))
    campaign = inputs.written(folder, "campaign", inputs.campaigner())
    inputs.write_lists(folder)
    few_rows, small_setting = Path(__file__).parents[1] / "cases" / "boons.csv", RESOURCES / "settings" / "fantasy.json"
    skirmish, battle = (inputs.written(folder, f"fight{n}", inputs.battle(4 * n, 12 * n)) for n in (1, 10))
    bring_in = [*davegui, "import", "-o", folder / "imported.json"]
    commands = {
        "Floor": [*python, FLOOR],
        "Start, start page": [*python, WINDOW],
        "Start, a library of 1,000": [*python, at_home(library) + WINDOW],
        "Start, ten tabs restored": [*python, at_home(inputs.ten_tabs(folder)) + WINDOW],
        "Start, a character in the making": [*python, WINDOW, draft],
        "Start, a character open": [*python, WINDOW, star],
        "Start, 500-entry ledger": [*python, WINDOW, veteran],
        "Start, 20,000 journal lines": [*python, WINDOW, campaign],
        "Start, Table of 500": [*python, WINDOW, table],
        "export, one sheet": [*davegui, "export", star, "-o", folder / "one.pdf"],
        "export, one fillable sheet": [*davegui, "export", star, "--fillable", "-o", folder / "fillable.pdf"],
        "export, 2 sheets": [*export, star, party[0]],
        "export, 21 sheets": [*export, star, *party],
        "export, Table of 500": [*export, table],
        "export, a handbook": [*export, small_setting],
        "export, a handbook of 5,000 Boons": [*export, setting],
        "export, a workbook": [*davegui, "export", small_setting, "-o", folder / "lists.xlsx"],
        "export, a workbook of 5,000 Boons": [*davegui, "export", setting, "-o", folder / "lists.xlsx"],
        "import, 4 rows": [*bring_in, few_rows],
        "import, 5,000 rows": [*bring_in, folder / "boons.csv"],
        "forecast, 4 against 12": [*davegui, "forecast", skirmish],
        "forecast, 40 against 120": [*davegui, "forecast", battle],
        "check": [*davegui, "check", star],
        "check, Table of 500": [*davegui, "check", table],
        "check, Setting of 5,000 Boons": [*davegui, "check", setting],
        "odds": [*davegui, "odds", "5", "--reroll", "--against", "5", "--against-knack"],
        "random": [*davegui, "random", "-o", folder / "random.json"],
        "random, wasteland": [*davegui, "random", "--setting", "wasteland", "-o", folder / "random.json"],
    }
    if rival := shutil.which("makesheets"):
        subprocess.run([Path(rival).with_name("python"), "-c", RIVAL], cwd=folder, check=True)
        commands["makesheets, one sheet"] = [rival, "rival.py"]
    else:
        print("makesheets (dungeonsheets, with pdftk) is not on the PATH, so it is left out.\n")

    times, peaks = {name: [] for name in commands}, {}
    for _ in range(RUNS + 1):  # interleaved, so that a busy moment falls on all alike; the first round warms up
        for name, command in commands.items():
            for never_replaced in ("random.json", "fillable.pdf", "imported.json", "lists.xlsx"):
                (folder / never_replaced).unlink(missing_ok=True)
            start = time.perf_counter()
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            times[name].append(1000 * (time.perf_counter() - start))
            assert done.returncode == 0, (name, done.stdout[-500:], done.stderr[-500:])
            if command[1] == "-c":
                assert not list(folder.glob("*/errors.log")), name
                peaks[name] = int(done.stdout) / 1024
    ms = {name: median(each[1:]) for name, each in times.items()}
    ms["Each further sheet"] = (ms["export, 21 sheets"] - ms["export, 2 sheets"]) / 19
    print("| Process | ms | × floor | Peak memory |\n|---|---|---|---|")
    for name, time_taken in ms.items():
        memory = f"{peaks[name]:.0f} MB, {peaks[name] / peaks['Floor']:.2f} ×" if name in peaks else ""
        print(f"| {name} | {time_taken:.0f} | {time_taken / ms['Floor']:.2f} | {memory} |")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
