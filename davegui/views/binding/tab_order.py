"""Decides the tab order.

Qt would put a form that is embedded late at the end of the order. Here its widgets come where the form is placed.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QSplitter, QTabWidget, QWidget

from davegui.views.binding.form import Form
from davegui.views.widgets import announcements


def tab_stops(widget: QWidget, current: QWidget | None = None) -> list[QWidget]:
    """Return the widgets inside `widget` that Tab visits, in order.

    `current` is included even if it is hidden or disabled, so that the focus can move on from it.
    """
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    if isinstance(widget, QTabWidget):
        children.sort(key=lambda child: child is not widget.tabBar())
    elif isinstance(widget, QSplitter):
        children.sort(key=widget.indexOf)  # a splitter lists its children in reverse order
    stops = []
    for child in children:
        usable = child.isVisible() and child.isEnabled()
        stop = child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy()
        holds_current = current is not None and (child is current or child.isAncestorOf(current))
        if child is current or (stop and (usable or holds_current)):
            stops.append(child)
        if (not stop or isinstance(child, QAbstractButton)) and (usable or holds_current):
            stops += tab_stops(child, current)
    form = getattr(widget, "ui", None)
    return _as_designed(stops, form.tab_order()) if isinstance(form, Form) else stops


def _as_designed(stops: list[QWidget], order: list[QWidget]) -> list[QWidget]:
    """Sort the stops that are in the form's tab order, and leave the embedded ones in their places."""
    ordered = iter([widget for widget in order if widget in stops])
    return [next(ordered) if stop in order else stop for stop in stops]


def move_focus(window: QWidget, forward: bool) -> bool:
    """Move the focus to the next or previous tab stop, and scroll to it. Return whether there was one."""
    current = window.focusWidget()
    if current and not (current.isVisible() and current.isEnabled()):
        forward = False  # when a button has vanished, go back to its list and not on to the next panel
    stops = tab_stops(window, current)
    while current is not None and current not in stops:
        current = current.parentWidget()
    if not stops:
        return False
    step = 1 if forward else -1
    place = stops.index(current) + step if current else 0
    target = stops[place % len(stops)]
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    scroll_into_view(target)
    return True


def scroll_areas_around(widget: QWidget) -> Iterator[QScrollArea]:
    """Yield every scroll area that the widget is in, from the innermost to the outermost."""
    parent = widget.parentWidget()
    while parent is not None:
        if isinstance(parent, QScrollArea):
            yield parent
        parent = parent.parentWidget()


def scroll_into_view(widget: QWidget) -> None:
    for area in scroll_areas_around(widget):
        area.ensureWidgetVisible(widget)


def focus_on(page: QWidget) -> None:
    """Give the focus to a page. If a screen reader is on and the page has no focus proxy, its first control gets it."""
    stops = tab_stops(page) if announcements.is_screen_reader_on() and not page.focusProxy() else []
    (stops[0] if stops else page).setFocus()
