"""Gives every kind of input widget the same interface, so that the binder can treat them alike."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QDate, QSignalBlocker, Qt, SignalInstance
from PySide6.QtWidgets import QAbstractButton, QDateEdit, QLineEdit, QPlainTextEdit, QWidget

from davegui.views.binding.form import FormError
from davegui.views.widgets.combo import Combo, TextCombo
from davegui.views.widgets.controls import show_checked
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pending_edit import show_text
from davegui.views.widgets.pips import Pips

Text = str | tuple[str, ...]


class Input(NamedTuple):
    """The interface to one widget: how to read its value, how to show a value, and its signal for a change."""

    read: Callable[[], object]
    show: Callable[[Any], None]  # does not emit `changed`
    changed: SignalInstance
    is_text: bool = False


def _separator(widget: QWidget) -> str:
    """Return the widget's "split" property. A text field that has this property edits a list."""
    return str(widget.property("split") or "").replace("\\n", "\n")


def from_text(widget: QWidget, text: str) -> Text:
    separator = _separator(widget)
    return tuple(filter(None, map(str.strip, text.split(separator)))) if separator else text


def to_text(widget: QWidget, value: Text) -> str:
    return _separator(widget).replace(",", ", ").join(value) if isinstance(value, tuple) else value


def _text_input(widget: QLineEdit | QPlainTextEdit) -> Input:
    def read() -> Text:
        if isinstance(widget, QLineEdit):
            return from_text(widget, widget.text())
        return from_text(widget, widget.document().toRawText().replace("\u2029", "\n"))

    def show(value: Text) -> None:
        if value != read():
            with QSignalBlocker(widget):
                if isinstance(widget, QLineEdit):
                    show_text(widget, to_text(widget, value))
                else:
                    widget.setPlainText(to_text(widget, value))

    return Input(read, show, widget.textChanged, is_text=True)


def _date_input(widget: QDateEdit) -> Input:
    """Return the Input for a date field, whose earliest date stands for no date."""

    def read() -> str:
        return "" if widget.date() == widget.minimumDate() else widget.date().toString(Qt.DateFormat.ISODate)

    def show(text: str) -> None:
        date = QDate.fromString(text, Qt.DateFormat.ISODate)
        with QSignalBlocker(widget):
            widget.setDate(date if date.isValid() else widget.minimumDate())

    return Input(read, show, widget.dateChanged)


def input_of(widget: QWidget) -> Input:
    if isinstance(widget, NumberEdit | Pips):
        return Input(widget.value, widget.show_value, widget.valueChanged)
    if isinstance(widget, Combo):
        return Input(lambda: widget.value, widget.show_value, widget.currentIndexChanged)
    if isinstance(widget, TextCombo):
        return Input(widget.currentText, widget.show_value, widget.editTextChanged, is_text=True)
    if isinstance(widget, QAbstractButton):
        return Input(widget.isChecked, lambda on: show_checked(widget, on), widget.toggled)
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        return _text_input(widget)
    if isinstance(widget, QDateEdit):
        return _date_input(widget)
    raise FormError(f"{widget.objectName()} is a {type(widget).__name__}, which cannot edit a field")
