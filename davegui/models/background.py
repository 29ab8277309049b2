"""Runs long work between the window's events, so that the window never freezes."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.runner import Runner

SLICE_SECONDS = 0.005  # How long the work runs before the window handles events again.
PROGRESS_SECONDS = 0.15
PAINT_MS = 50  # Time enough for a page to be painted.


class BackgroundWork(QObject):
    """Runs one piece of long work at a time, in short slices between events."""

    progressed = Signal()  # Sent now and then while the work goes on.
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._runner: Runner[object] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.run_slice)

    @property
    def is_working(self) -> bool:
        """Whether there is unfinished work, even if it is paused."""
        return self._runner is not None

    def start(self, steps: Iterable[object], delay_ms: int = 0) -> None:
        """Start this work, and cancel any earlier work."""
        self._runner = Runner(steps, lambda _: self.progressed.emit(), PROGRESS_SECONDS)
        self._timer.start(delay_ms)

    def cancel(self) -> None:
        self._runner = None
        self._timer.stop()

    def set_paused(self, paused: bool) -> None:
        """Pause the work, or resume it once the page has been painted."""
        if paused:
            self._timer.stop()
        elif self._runner:
            self._timer.start(PAINT_MS)

    def run_slice(self) -> None:
        """Do one slice of the work now. Short work is then finished before the window is painted again."""
        runner = self._runner
        assert runner is not None
        self._timer.setInterval(0)
        if runner.run_for(SLICE_SECONDS) and self._runner is runner:
            self.cancel()
            self.finished.emit()
