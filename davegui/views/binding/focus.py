"""Tab order. Forms are embedded late, which Qt would put last; this follows the forms as they are nested."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget


def tab_stops(widget: QWidget, current: QWidget | None = None) -> Iterator[QWidget]:
    """`current` is listed whatever its state, so that the focus moves on from a button that has just vanished."""
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    if isinstance(widget, QTabWidget):
        children.sort(key=lambda child: child is not widget.tabBar())
    for child in children:
        usable = child.isVisible() and child.isEnabled()
        stop = child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy()
        holds_current = current is not None and (child is current or child.isAncestorOf(current))
        if child is current or (stop and (usable or holds_current)):
            yield child
        if not stop and (usable or holds_current):
            yield from tab_stops(child, current)


def move_focus(window: QWidget, forward: bool) -> bool:
    current = window.focusWidget()
    if current and not (current.isVisible() and current.isEnabled()):
        forward = False  # what comes before a button that has done its job is its own list, not the next panel
    stops = list(tab_stops(window, current))
    while current is not None and current not in stops:
        current = current.parentWidget()
    if not stops:
        return False
    place = stops.index(current) + (1 if forward else -1) if current else 0
    target = stops[place % len(stops)]
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    parent = target.parentWidget()
    while parent is not None:
        if hasattr(parent, "ensureWidgetVisible"):
            parent.ensureWidgetVisible(target)
        parent = parent.parentWidget()
    return True
