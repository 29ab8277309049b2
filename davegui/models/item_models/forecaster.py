"""Computes an encounter's forecast between the window's events, so that even a large fight never freezes it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from davegui.models.background import BackgroundWork
from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.directing.forecast import FightSimulation, Forecast

Sides = tuple[Sequence[Character], Sequence[Character]]


class Forecaster(QObject):
    """Runs a fight simulation in short time slices, and publishes the forecast as it improves."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.forecast: Forecast | None = None  # This is only an estimate until the simulation ends.
        self.why_not = ""
        self._sides: Sides | None = None
        self._simulation: FightSimulation | None = None
        self._work = BackgroundWork(self)
        self._work.progressed.connect(self._publish)
        self._work.finished.connect(self._publish)

    @property
    def is_working(self) -> bool:
        return self._work.is_working

    def follow(self, find_sides: Callable[[], Sides]) -> None:
        """Forecast a fight between the sides that `find_sides` returns, starting again only if they have changed."""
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
        self._simulation = simulation
        if simulation:
            self._work.start(simulation.steps())
        else:
            self._work.cancel()
        self.forecast = None
        self.why_not = why_not

    def run(self, running: bool) -> None:
        """Resume or pause the simulation."""
        self._work.set_paused(not running)

    def _publish(self) -> None:
        assert self._simulation is not None
        self.forecast = self._simulation.so_far()
        self.changed.emit()
