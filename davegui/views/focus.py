"""Tab order. Forms are embedded late, which Qt would put last; this follows the forms as they are nested."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    if isinstance(widget, QTabWidget):
        children.sort(key=lambda child: child is not widget.tabBar())
    for child in children:
        if child.isVisible() and child.isEnabled() and not child.isWindow():
            if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
                yield child
            else:
                yield from tab_stops(child)


def move_focus(window: QWidget, forward: bool) -> bool:
    stops, current = list(tab_stops(window)), QApplication.focusWidget()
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
