"""Loads a Designer form, and gives its controller the widgets as typed attributes."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import ClassVar, ParamSpec, TypeVar, cast, get_origin

from PySide6 import QtWidgets
from PySide6.QtCore import QBuffer, QCoreApplication, QDir, QObject, Qt
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from davegui.assets import FORMS
from davegui.views.theme import scale_limits, tint_icon
from davegui.views.widgets.input_behaviour import press_on_enter, yield_wheel_and_undo

P = ParamSpec("P")
W = TypeVar("W", bound=QWidget)

# Qt creates only these classes itself, and Python creates the others. PySide leaks the wrapper of an object created in
# C++ once one of its signals is used, but nothing uses the signals of these. Creating them in C++ saves a lookup in
# Python for every call of a virtual method.
_CREATED_BY_QT = ("QLabel", "QFrame", "QWidget")
_ICON = re.compile(
    rb'<property name="icon">\s*<iconset[^>]*>\s*<normaloff>[^<]*/([\w-]+)\.svg.*?</property>', re.DOTALL
)


class FormError(Exception):
    """The error raised when a form and its controller do not agree."""


@cache
def _form_xml(path: Path) -> bytes:
    """Return the form's XML, with its icons and buddies turned into plain names.

    The theme draws icons in its own colours, and Qt would search the whole window for a buddy.
    """
    text = path.read_bytes().replace(b'<property name="buddy">', b'<property name="buddy_name" stdset="0">')
    return _ICON.sub(rb'<property name="glyph" stdset="0"><string notr="true">\1</string></property>', text)


class _Loader(QUiLoader):
    """A form loader that fills an existing widget, and creates promoted widgets from their Python classes."""

    def __init__(self) -> None:
        super().__init__()
        self._target: QWidget | None = None
        self._promoted: dict[str, type] = {}
        self._made: dict[str, QWidget] = {}
        self._undeclared = ""

    def fill(self, target: QWidget, path: Path, promoted: Iterable[type]) -> dict[str, QWidget]:
        """Load the form into `target`, and return its widgets by name."""
        self._target = target
        self._undeclared = ""
        self._promoted = {kind.__name__: kind for kind in promoted}
        self.setWorkingDirectory(QDir(str(path.parent)))  # the form's other pictures have paths relative to it
        text = QBuffer()
        text.setData(_form_xml(path))
        self.load(text)
        made, self._made = self._made, {}
        if self._undeclared:
            raise FormError(f"{path.name} has a {self._undeclared}, which its Form does not declare")
        return made

    def createWidget(self, className: str, parent: QWidget | None = None, name: str = "") -> QWidget:
        if target := self._target:
            self._target = None
            return target
        widget: QWidget
        if className in _CREATED_BY_QT:
            widget = super().createWidget(className, parent, name)
        elif className == "Line":
            widget = QFrame(parent)  # this is how Qt makes a Line; the form's orientation sets its shape
            widget.setFrameStyle(QFrame.Shape.HLine.value | QFrame.Shadow.Sunken.value)
        else:
            kind = self._promoted.get(className) or getattr(QtWidgets, className, None)
            if kind is None:
                self._undeclared = className  # an exception here would crash Qt
            widget = (kind or QWidget)(parent)
        widget.setObjectName(name)
        self._made[name] = widget
        return widget


@cache
def _loader() -> _Loader:
    """Return the shared loader. It is created with no library paths, so that Designer's plugins are not loaded."""
    paths = QCoreApplication.libraryPaths()
    QCoreApplication.setLibraryPaths([])
    loader = _Loader()
    QCoreApplication.setLibraryPaths(paths)
    return loader


class Form:
    """The base class for a Designer form.

    A subclass names its file under ui/, and declares each widget, action or layout that it uses, with its class. A
    promoted widget is created from the class that is declared for it.
    """

    file: ClassVar[str]
    edits: ClassVar[tuple[type, ...]] = ()  # the kinds of value that its "field" properties are paths into

    def __init__(self, target: QWidget) -> None:
        declared = self.declared()
        self.widgets = _loader().fill(target, self.path(), declared.values())
        target.setAttribute(Qt.WidgetAttribute.WA_Moved, False)  # a form's geometry is for its size alone
        for name, kind in declared.items():
            found = self.widgets.get(name) or target.findChild(kind, name)
            if not isinstance(found, kind):
                raise FormError(f"{self.file}.ui has no {kind.__name__} called {name}")
            setattr(self, name, found)
        for widget in self.widgets.values():
            scale_limits(widget)
            if isinstance(widget, QLabel) and (buddy := widget.property("buddy_name")):
                widget.setBuddy(self.widgets[buddy.toStdString()])
            elif isinstance(widget, QAbstractButton):
                tint_icon(widget)
                press_on_enter(widget)
            elif isinstance(widget, QLineEdit | QPlainTextEdit | QAbstractSpinBox | QComboBox):
                yield_wheel_and_undo(widget)
            if isinstance(widget, QLineEdit):
                widget.setCursorPosition(0)  # otherwise the cursor moves at the first focus, and Orca skips the name
        if self.bound_widgets() and not self.edits:
            raise FormError(f"{self.file}.ui has fields, but {type(self).__name__} does not say what it edits")

    @classmethod
    def path(cls) -> Path:
        return FORMS / f"{cls.file}.ui"

    @classmethod
    def declared(cls) -> dict[str, type[QObject]]:
        return {name: cast(type[QObject], get_origin(hint) or hint) for name, hint in cls.__annotations__.items()}

    def bound_widgets(self) -> list[QWidget]:
        return [widget for widget in self.widgets.values() if widget.property("field")]

    def tab_order(self) -> list[QWidget]:
        """Return the tab order that is set in Designer, which may be empty."""
        return [self.widgets[name] for name in _tab_stops(self.path())]


@cache
def _tab_stops(path: Path) -> list[str]:
    from xml.etree import ElementTree  # imported at the first press of Tab, to keep startup fast

    return [stop.text or "" for stop in ElementTree.parse(path).iter("tabstop")]


def embed(slot: QWidget, make: Callable[P, W], /, *args: P.args, **named: P.kwargs) -> W:
    """Create a widget with `make`, and add it to the layout of `slot`."""
    widget = built_inside(slot, partial(make, *args, **named))
    layout = slot.layout()
    assert layout is not None
    layout.addWidget(widget)
    if slot.isVisible():
        widget.show()  # show it at once, because the caller may go on to use its fields
    return widget


_pending_parents: list[QWidget] = []


def built_inside(parent: QWidget, make: Callable[[], W]) -> W:
    """Call `make`, giving `parent` to the first Panel that it creates.

    Reparenting the Panel afterwards would make Qt style it twice.
    """
    _pending_parents[:] = [parent]
    try:
        return make()
    finally:
        _pending_parents.clear()


def take_pending_parent() -> QWidget | None:
    """Return the parent that `built_inside` has set for the next Panel, and clear it."""
    return _pending_parents.pop() if _pending_parents else None
