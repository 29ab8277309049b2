"""Computes an encounter's forecast between the window's events, so that even a large fight never freezes it."""

from collections.abc import Callable, Iterator, Sequence
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.slices import finishes_within
from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.directing.forecast import FightSimulation, Forecast

SLICE_SECONDS = 0.006  # Seconds of work before the window handles events again.
SHOWN_EVERY = 0.12  # Seconds between updates of an unfinished forecast.

Sides = tuple[Sequence[Character], Sequence[Character]]


class Forecaster(QObject):
    """Runs a fight simulation in short time slices, and publishes the forecast as it improves."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.forecast: Forecast | None = None  # This is only an estimate until the simulation ends.
        self.why_not = ""
        self._sides: Sides | None = None
        self._work: tuple[FightSimulation, Iterator[float]] | None = None
        self._last_update = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._run_slice)

    @property
    def is_working(self) -> bool:
        return self._work is not None

    def follow(self, find_sides: Callable[[], Sides]) -> None:
        """Forecast a fight between the sides that `find_sides` returns. It restarts only if the fighters have
        changed.
        """
        try:
            sides = find_sides()
            if sides != self._sides:
                self._start(sides, FightSimulation(*sides), "")
        except Refused as reason:
            self._start(None, None, str(reason))
        self.run(True)

    def _start(self, sides: Sides | None, simulation: FightSimulation | None, why_not: str) -> None:
        """Discard the present forecast, and prepare a new simulation or record why there cannot be one."""
        self._sides = sides
        self._work = (simulation, simulation.steps()) if simulation else None
        self._last_update = perf_counter()
        self.forecast = None
        self.why_not = why_not

    def run(self, running: bool) -> None:
        """Resume or pause the simulation."""
        if running and self._work:
            self._timer.start(0)
        else:
            self._timer.stop()

    def _run_slice(self) -> None:
        """Run the simulation for one time slice, and publish the forecast if it is complete or an update is due."""
        assert self._work is not None
        simulation, steps = self._work
        if finishes_within(steps, SLICE_SECONDS):
            self._work = None
            self._timer.stop()
        if self._work is None or perf_counter() > self._last_update + SHOWN_EVERY:
            self._last_update = perf_counter()
            self.forecast = simulation.so_far()
            self.changed.emit()
