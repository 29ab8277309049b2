"""Plays a forecast out between the window's events, so that no fight is large enough to hold the window up."""

from collections.abc import Callable, Iterator, Sequence
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.slices import finishes_within
from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.directing.forecast import Forecast, Rehearsal

SLICE = 0.006  # seconds of work between two events
SHOWN_EVERY = 0.12

Sides = tuple[Sequence[Character], Sequence[Character]]


class Forecaster(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.forecast: Forecast | None = None  # a rough one, until it is sure
        self.why_not = ""
        self._sides: Sides | None = None
        self._work: tuple[Rehearsal, Iterator[None]] | None = None
        self._shown_at = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)

    @property
    def is_working(self) -> bool:
        return self._work is not None

    def follow(self, find_sides: Callable[[], Sides]) -> None:
        """It starts again only if the fighters have changed."""
        try:
            sides = find_sides()
            if sides != self._sides:
                self._start(sides, Rehearsal(*sides), "")
        except Refused as reason:
            self._start(None, None, str(reason))
        self.run(True)

    def _start(self, sides: Sides | None, rehearsal: Rehearsal | None, why_not: str) -> None:
        self._sides = sides
        self._work = (rehearsal, rehearsal.steps()) if rehearsal else None
        self._shown_at = perf_counter()
        self.forecast = None
        self.why_not = why_not

    def run(self, running: bool) -> None:
        if running and self._work:
            self._timer.start(0)
        else:
            self._timer.stop()

    def _step(self) -> None:
        assert self._work is not None
        rehearsal, steps = self._work
        if finishes_within(steps, SLICE):
            self._work = None
            self._timer.stop()
        if self._work is None or perf_counter() > self._shown_at + SHOWN_EVERY:
            self._shown_at = perf_counter()
            self.forecast = rehearsal.so_far()
            self.changed.emit()
