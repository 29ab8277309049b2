"""One way to read, write and listen to each kind of input, and the binding of a form's fields to their model."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QDate, QModelIndex, QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QComboBox,
    QDateEdit,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from davegui.models.documents.document import Source
from davegui.models.items.fields import ABSENT, Field, FieldsModel, Row, stored
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.values import key


def fill(combo: QComboBox, options: Iterable[tuple[Any, str]], current: Any = ABSENT, by_text: bool = False) -> None:
    """Give a combo box its (value, text) options, quietly. Unless told, it stays on the same value, or text."""
    options = list(options)
    if by_text:
        current = next((value for value, text in options if text == combo.currentText()), None)
    current = read(combo) if current is ABSENT else current
    with QSignalBlocker(combo):
        texts = [text for _, text in options]
        if texts != getattr(combo, "texts", None):
            combo.clear()
            combo.addItems(texts)
        vars(combo).update(texts=texts, values=[value for value, _ in options])
    write(combo, current)
    if combo.currentIndex() < 0 and not combo.isEditable() and not combo.placeholderText():
        write(combo, next(iter(_values(combo)), None))


def fill_entries(combo: QComboBox, offered: Mapping[str, Entry], held: Entry | None) -> None:
    """A Setting's entries by key, on the one that is held, which is listed even if the Setting lacks it."""
    options = {name: entry.title for name, entry in offered.items()}
    if held:
        options[key(held.name)] = held.name
    fill(combo, options.items(), key(held.name) if held else None)


def _values(combo: QComboBox) -> list[Any]:
    listed: list[Any] | None = getattr(combo, "values", None)
    return listed if listed is not None else (combo.property("values") or "").split(",")


def _separator(widget: QWidget) -> str:
    """A text field with the property "split" holds a list."""
    return str(widget.property("split") or "").replace("\\n", "\n")


def read(widget: Any) -> Any:
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        text = widget.text() if isinstance(widget, QLineEdit) else widget.document().toRawText().replace("\u2029", "\n")
        separator = _separator(widget)
        return tuple(filter(None, map(str.strip, text.split(separator)))) if separator else text
    if isinstance(widget, QComboBox):
        if widget.isEditable():
            return widget.currentText()
        return _values(widget)[widget.currentIndex()] if widget.currentIndex() >= 0 else None
    if isinstance(widget, QDateEdit):
        return "" if widget.date() == widget.minimumDate() else widget.date().toString(Qt.DateFormat.ISODate)
    return widget.isChecked() if isinstance(widget, QAbstractButton) else widget.value()


def write(widget: Any, value: Any) -> None:
    """Quietly, and only when it differs: writing to a focused field moves its cursor."""
    if read(widget) == value and not (isinstance(widget, QComboBox) and widget.currentIndex() < 0 and value is None):
        return
    with QSignalBlocker(widget):
        if isinstance(widget, QLineEdit | QPlainTextEdit):
            text = _separator(widget).replace(",", ", ").join(value) if isinstance(value, tuple) else value
            if isinstance(widget, QLineEdit):
                widget.setMaxLength(max(widget.maxLength(), 2 * len(text)))  # or the next key would cut it short
                widget.setText(text)
                widget.setCursorPosition(len(text) if widget.hasFocus() else 0)
            else:
                widget.setPlainText(text)
        elif isinstance(widget, QComboBox):
            values = _values(widget)
            widget.setCurrentIndex(values.index(value) if value in values else -1)
            if widget.isEditable():
                widget.setEditText(value)
        elif isinstance(widget, QDateEdit):
            date = QDate.fromString(value, Qt.DateFormat.ISODate)
            widget.setDate(date if date.isValid() else widget.minimumDate())
        elif isinstance(widget, QAbstractButton):
            widget.setChecked(value)
        else:
            widget.setValue(max(widget.minimum(), min(widget.maximum(), value)))


def set_range(widget: QSpinBox | QAbstractSlider, low: int, high: int) -> None:
    with QSignalBlocker(widget):
        widget.setRange(low, high)


def listen(widget: Any, slot: Callable[[], object]) -> None:
    """Call `slot` at every change that the user makes, so that nothing waits for the focus to leave."""
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        signal = widget.textChanged
    elif isinstance(widget, QComboBox):
        signal = widget.editTextChanged if widget.isEditable() else widget.currentIndexChanged
    elif isinstance(widget, QDateEdit):
        signal = widget.dateChanged
    else:
        signal = widget.toggled if isinstance(widget, QAbstractButton) else widget.valueChanged
    signal.connect(lambda *_: slot())


def _is_text(widget: QWidget) -> bool:
    return isinstance(widget, QLineEdit | QPlainTextEdit) or (isinstance(widget, QComboBox) and widget.isEditable())


class Binder(QObject):
    """Ties each widget with a "field" property to that field. `special` has those that are not simply stored."""

    def __init__(self, parent: QObject, widgets: Iterable[Any], source: Source[Any], special: Mapping[str, Field]):
        super().__init__(parent)
        self.widgets = [widget for widget in widgets if widget.property("field")]
        rows = []
        for number, widget in enumerate(self.widgets):
            path = widget.property("field")
            typed = _is_text(widget) or isinstance(widget, QSpinBox | QDateEdit)
            rows.append(Row(widget.accessibleName, special.get(path) or stored(path), typed))
            listen(widget, lambda number=number: self._edited(number))  # type: ignore[misc]
            if isinstance(widget, QLineEdit):
                widget.editingFinished.connect(self.rewrite)
        self.model = FieldsModel(source, rows, self)
        self.model.dataChanged.connect(self._model_changed)

    def _model_changed(self, index: QModelIndex) -> None:
        self._write(index.row())

    def _write(self, number: int) -> None:
        if (value := self.model.values[number]) is not ABSENT:
            write(self.widgets[number], value)

    def rewrite(self) -> None:
        for number in range(len(self.widgets)):
            self._write(number)

    def _edited(self, number: int) -> None:
        widget = self.widgets[number]
        self.model.setData(self.model.index(number), read(widget))
        # A refused edit springs back, except text, which may only be passing through on its way to something valid.
        if not _is_text(widget):
            self.model.sync()
            self._write(number)
