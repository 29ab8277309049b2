"""Binds each widget that has a "field" property to that field of a value, through a FieldsModel."""

from collections.abc import Hashable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QModelIndex, QObject, Qt
from PySide6.QtWidgets import QLabel, QWidget

from davegui.models.documents.document import Source
from davegui.models.item_models.fields import BoundField, Field, FieldsModel, field_at, has_path
from davegui.views.binding.form import Form, FormError
from davegui.views.binding.inputs import Input, from_text, input_of, to_text
from davegui.views.widgets.controls import show_message
from davegui.views.widgets.pending_edit import PendingEdit

V = TypeVar("V")


class _Link(QObject, Generic[V]):
    """The connection between one widget and its row of the model."""

    def __init__(self, model: FieldsModel[V], row: int) -> None:
        super().__init__(model)
        self._model = model
        self._row = row

    @property
    def _index(self) -> QModelIndex:
        return self._model.index(self._row)

    @property
    def _field_exists(self) -> bool:
        return bool(self._model.flags(self._index) & Qt.ItemFlag.ItemIsEnabled)

    @property
    def _stored(self) -> Any:
        return self._model.data(self._index, Qt.ItemDataRole.EditRole)

    def show(self) -> None:
        raise NotImplementedError


class _ImmediateLink(_Link[V]):
    """A link that stores each change at once. If the change is refused, the widget returns to the stored value."""

    def __init__(self, model: FieldsModel[V], row: int, widget: Input) -> None:
        super().__init__(model, row)
        self._input = widget
        widget.changed.connect(self._changed)

    def show(self) -> None:
        if self._field_exists:
            self._input.show(self._stored)

    def _changed(self) -> None:
        self._model.setData(self._index, self._input.read())
        self._model.sync()
        self.show()


class _PendingLink(_Link[V]):
    """A link that stores text when it is entered.

    Refused text stays in the field, with the reason, until it is corrected.
    """

    def __init__(self, model: FieldsModel[V], row: int, edit: PendingEdit, problem: QLabel) -> None:
        super().__init__(model, row)
        self._edit = edit
        self._problem = problem
        self._unstored: dict[Hashable, str] = {}  # kept for each entry, since a list's entries share one field
        edit.textEdited.connect(self._typed)
        edit.entered.connect(self._entered)
        edit.cancelled.connect(self._forget)

    @property
    def _subject(self) -> Hashable:
        return self._model.source.place, self._stored

    def show(self) -> None:
        reason = ""
        if self._field_exists:
            typed = self._unstored.get(self._subject)
            self._edit.show_value(to_text(self._edit, self._stored), typed)
            if typed is not None:
                reason = self._model.why_not(self._row, from_text(self._edit, typed))
        self._edit.mark(reason)
        show_message(self._problem, reason)

    def _typed(self, text: str) -> None:
        self._unstored[self._subject] = text
        self.show()

    def _entered(self) -> None:
        subject = self._subject
        if self._model.setData(self._index, from_text(self._edit, self._edit.text())):
            self._unstored.pop(subject, None)
            self._model.sync()
        self.show()

    def _forget(self) -> None:
        self._unstored.pop(self._subject, None)
        self.show()


def _field(form: Form, widget: QWidget, computed: Mapping[str, Field[V, Any]]) -> Field[V, Any]:
    path: str = widget.property("field")
    if path in computed:
        return computed[path]
    if not any(has_path(kind, path) for kind in form.edits):
        raise FormError(f'in {form.file}.ui, the field "{path}" of {widget.objectName()} leads nowhere')
    return field_at(path)


def _problem_label(form: Form, edit: PendingEdit) -> QLabel:
    for label in form.widgets.values():
        if isinstance(label, QLabel) and label.property("role") == "problem" and label.buddy() is edit:
            return label
    raise FormError(f'in {form.file}.ui, {edit.objectName()} is the buddy of no label with the role "problem"')


class Binder(QObject, Generic[V]):
    """The set of links between a form's widgets and the fields of one value."""

    def __init__(self, parent: QObject, form: Form, source: Source[V], computed: Mapping[str, Field[V, Any]]) -> None:
        """Bind the form's widgets. `computed` supplies the fields that are not simply stored at their path."""
        super().__init__(parent)
        widgets = form.bound_widgets()
        inputs = [input_of(widget) for widget in widgets]
        fields = [
            BoundField(
                widget.accessibleName,
                _field(form, widget, computed),
                each.is_text and not isinstance(widget, PendingEdit),
            )
            for widget, each in zip(widgets, inputs, strict=True)
        ]
        self.model = FieldsModel(source, fields, self)
        self._links: list[_Link[V]] = []
        for row, (widget, each) in enumerate(zip(widgets, inputs, strict=True)):
            if isinstance(widget, PendingEdit):
                self._links.append(_PendingLink(self.model, row, widget, _problem_label(form, widget)))
            else:
                self._links.append(_ImmediateLink(self.model, row, each))

    def sync(self) -> None:
        """Update every widget, even if its value is unchanged, because its range or options may have changed."""
        self.model.sync()
        for link in self._links:
            link.show()
