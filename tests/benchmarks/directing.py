"""Times a Table's travel, the forecast, a fight and a merge, in processor time so that a busy machine adds little."""

import gc
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from davegui.models.background import PAINT_MS
from davegui.rules.building import bestiary
from davegui.rules.directing import encounters, table_setting
from davegui.rules.directing.simulated_fight import SimulatedFight
from davegui.rules.directing.table import Encounter, add_members
from davegui.rules.exchange import at_table
from davegui.storage.installed_settings import InstalledSettings
from tests.benchmarks import inputs
from tests.builders import acting, forecast_of
from tests.views.driver import Driver
from tests.views.table.directing import roll_initiative

WASTELAND = InstalledSettings().get("wasteland")


def timed(app, act):
    """Return the milliseconds from calling `act` to the finished repaint.

    The draft and the preview wait for a pause, so they are allowed to finish before the timing starts.
    """
    QTest.qWait(350)
    app.context.workspace.keep_drafts()
    start = time.process_time()
    act()
    app.settle()
    return 1000 * (time.process_time() - start)


def report(name, taken):
    """Print a table row with the median and the largest of the measurements."""
    print(f"| {name} | {median(taken):.1f} | {max(taken):.1f} |", flush=True)


def opened(table):
    """Return the driver of a new window that has the Table open."""
    app = Driver()
    app.open(table)
    return app


def travel(members):
    """Time a day outside for a Table with that many members."""
    app = opened(inputs.big_table(members))
    view = app.view
    app.tab(view.ui.tools, "Selected members")
    view.ui.grid.selectAll()
    app.choose(view.pages["group"].time.ui.place, "Outside")
    taken = []
    for _ in range(9):
        taken.append(timed(app, lambda: app.click(view.pages["group"].time.ui.go)))
        app.press("Ctrl+Z")
    report(f"A Table of {members:,} travels a day outside", taken)
    app.dispose()


def party_of(number):
    """Return a Table of that many random Stars."""
    return add_members(table_setting.new_table(WASTELAND), [inputs.character() for _ in range(number)])


def forecasts():
    """Time the forecast and measure its error.

    The foes are Co-Stars, because a fight that could go either way takes the longest to simulate.
    """
    taken, errors = [], []
    for _ in range(20):
        sides = party_of(4).cast, [inputs.character(rank="co-star") for _ in range(12)]
        start = time.process_time()
        found = forecast_of(*sides)
        taken.append(1000 * (time.process_time() - start))
        others = [forecast_of(*sides, Random(seed)).win for seed in range(1, 11)]
        errors.append(100 * float(abs(found.win - sum(others) / len(others))))
    report("Forecast 4 against 12, all different", taken)
    report("Its distance from the mean of ten more, in points", errors)


def thousand_fights(stars):
    """Time 1,000 simulated fights of that many Stars against three times as many Co-Stars, who are all different.

    A whole forecast plays from about 350 to 4,150 fights. The number depends on how close the fight is.
    """
    taken = []
    for _ in range(9):
        foes = [inputs.character(rank="co-star") for _ in range(3 * stars)]
        party, fight = party_of(stars).cast, SimulatedFight(inputs.rng)
        start = time.process_time()
        for number, character in enumerate((*party, *foes)):
            fight.add(character, in_party=number < stars)
        for _ in range(1000):
            list(fight.play())
        taken.append(1000 * (time.process_time() - start))
    report(f"Simulate 1,000 fights of {stars} against {3 * stars}", taken)


def with_horde(number):
    """Return a Table of four Stars that has an encounter with that many Zombies."""
    zombie = next(each for each in bestiary.creatures(WASTELAND) if each.name == "Zombie")
    return encounters.add(party_of(4), encounters.add_creatures(Encounter(), zombie, number, WASTELAND))


def while_forecasting():
    """Time how long the window is unresponsive at a stretch while a huge encounter is forecast."""
    table = with_horde(999)
    app = opened(add_members(table, [inputs.character() for _ in range(96)]))
    app.tab(app.view.ui.tabs, "Encounters")
    QTest.qWait(2 * PAINT_MS)  # The forecast starts only once the page has been painted.
    taken = []
    while app.view.pages["encounters"].forecaster.is_working and len(taken) < 500:
        start = time.process_time()
        QApplication.processEvents()
        taken.append(1000 * (time.process_time() - start))
    report("The window's wait while 100 against 999 is forecast", taken)
    app.dispose()


def a_fight():
    """Time the clicks of preparing an encounter, and of three rounds against a boss and twelve Extras."""
    table = with_horde(12)
    boss = next(each for each in bestiary.creatures(WASTELAND) if each.rank == "star")
    app = opened(encounters.put(table, 0, encounters.add_creatures(table.encounters[0], boss, 1, WASTELAND)))
    app.tab(app.view.ui.tabs, "Encounters")
    ui = app.view.pages["encounters"].ui
    report("Add a creature to an encounter", [timed(app, lambda: app.row(ui.offered, 0)) for _ in range(5)])
    app.press(*["Ctrl+Z"] * 5)
    app.click(ui.run)
    roll_initiative(app)
    page = app.view.pages["fight"]
    app.click(page.ui.no_session)
    taken = defaultdict(list)

    def click(name, act):
        taken[name].append(timed(app, act))

    while app.value.fight.round < 4:
        actor = acting(app.value)
        if actor.is_player:
            target = next(name for name in (boss.name, "Zombie × 12") if name != page.fighter.ui.name.text())
            click("select a fighter", partial(app.row, page.ui.order, target))
            click("enter Successes", partial(app.click, page.action.ui.successes.button("1")))
        else:
            name = "roll for the boss" if actor.rank == "star" else "roll for the mob"
            click(name, lambda: app.offer(page.action.ui.buttons, ""))
        click("next turn", lambda: app.click(page.ui.next))
    for name, times in taken.items():
        report(f"4 against a boss and 12 Extras: {name}", times)
    app.dispose()


def merges(folder):
    """Time the review of a player's file that has a long XP ledger."""
    app = Driver()
    veteran = inputs.veteran()
    app.open(at_table.add_newcomer(replace(party_of(0), rules=veteran.rules), veteran, ""))
    paths = [inputs.written(folder, f"newer{n}", replace(veteran, concept=str(n))) for n in range(5)]
    report("Review a file with a 500-entry ledger", [timed(app, lambda path=path: app.drop(path)) for path in paths])
    app.dispose()


def run(folder):
    qt = QApplication.instance() or QApplication([])
    Driver().dispose()
    gc.freeze()  # as the app does once it has started
    print("| Work | Median ms | Most |\n|---|---|---|")
    a_fight()
    while_forecasting()
    forecasts()
    for stars in (4, 40):
        thousand_fights(stars)
    merges(folder)
    for members in (18, 500, 5000):
        travel(members)
    qt.processEvents()


if __name__ == "__main__":
    run(Path(sys.argv[1]))
