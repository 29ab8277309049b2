"""Loading a Designer form into its controller."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from davegui.assets import FORMS
from davegui.views.theme import decorate

# The classes that forms promote to, and their modules under views/widgets.
PROMOTED = {
    "ButtonBar": "button_bar",
    "DiceView": "dice_view",
    "ElidedLabel": "elided_label",
    "OddsChart": "odds_chart",
    "PagesView": "pages_view",
    "Pips": "pips",
    "Portrait": "portrait",
    "RowsView": "rows_view",
    "Tabs": "tabs",
}


class _Manners(QObject):
    """The wheel scrolls the page and leaves values alone, and undo is the document's even in a text field."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Wheel and isinstance(watched, QAbstractSpinBox | QComboBox):
            event.ignore()
            return True
        if kind == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
        return False


class _Loader(QUiLoader):
    def __init__(self) -> None:
        super().__init__()
        self.manners = _Manners(self)
        self.target: QWidget | None = None
        self.made: dict[str, Any] = {}

    def createWidget(self, className: str, parent: QWidget | None = None, name: str = "") -> QWidget:
        if target := self.target:
            self.target = None
            return target
        # Made here, not by Qt: PySide never frees its wrapper of an object made in C++ once a signal of it is used.
        module = f"davegui.views.widgets.{PROMOTED[className]}" if className in PROMOTED else "PySide6.QtWidgets"
        widget: QWidget = getattr(import_module(module), className)(parent)
        widget.setObjectName(name)
        self.made[name] = widget
        return widget


@cache
def _loader() -> _Loader:
    return _Loader()


def mannered(widget: QWidget) -> None:
    widget.installEventFilter(_loader().manners)
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


def load_form(name: str, target: QWidget) -> Any:
    """Fill `target` from ui/NAME.ui. The result has each of its widgets and actions as an attribute."""
    loader = _loader()
    loader.target, loader.made = target, {}
    loader.load(os.fspath(FORMS / f"{name}.ui"))
    target.setAttribute(Qt.WidgetAttribute.WA_Moved, False)  # a form's geometry is for its size alone
    made, loader.made = loader.made, {}
    for widget in made.values():
        if isinstance(widget, QAbstractButton):
            decorate(widget)
        elif isinstance(widget, QLineEdit | QPlainTextEdit | QAbstractSpinBox | QComboBox):
            mannered(widget)
    actions: Iterable[QAction] = target.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return SimpleNamespace(**made, **{action.objectName(): action for action in actions})


def embed(slot: QWidget, widget: QWidget) -> None:
    layout = slot.layout()
    assert layout is not None
    layout.addWidget(widget)
    widget.show()  # now, not when the layout gets round to it: the caller may go on to use its fields


def on_trigger(action: QAction, slot: Callable[[], object]) -> None:
    action.triggered.connect(lambda _=False: slot())


def add_items(menu: QMenu, items: Iterable[tuple[str, Callable[[], object]]]) -> None:
    for text, slot in items:
        on_trigger(menu.addAction(caption(text)), slot)


def caption(text: str, most: int = 60) -> str:
    """Users' text for a button, tab or menu, which would otherwise eat its ampersands."""
    text = " ".join(text.split())
    return (text if len(text) <= most else text[: most - 1] + "…").replace("&", "&&")


def say(label: Any, text: str) -> None:
    """Show the label only while it has something to say."""
    label.setText(text)
    label.setVisible(bool(text))
