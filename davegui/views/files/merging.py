"""The dialog that shows both sides' changes before a merge, and asks which to keep."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document
from davegui.models.item_models.merging import Change, ChangesModel, in_full
from davegui.rules.basics.words import english_list, joined, with_count
from davegui.rules.directing.merge import Answer, Answers
from davegui.rules.directing.round_trip import Comparison
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.theme import px
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import Command, on_click, show_message
from davegui.views.widgets.rows_view import RowsView

T = TypeVar("T")


class Merge(NamedTuple, Generic[T]):
    """The merge of one character: a function that compares the two versions, and a function that merges them.

    Both functions are given the document's value at the time of the call, because the user can edit it meanwhile.
    """

    name: str
    compare: Callable[[T], Comparison]
    make: Callable[[T, Answers], T]


class MergeForm(Form):
    """The widgets of the merge dialog."""

    file = "files/merge"

    headline: QLabel
    advice: QLabel
    lines: RowsView[Change]
    detail: QLabel
    options: ButtonBar
    other: QPushButton
    cancel: QPushButton
    merge: QPushButton


def _advice(found: Sequence[tuple[str, Comparison]]) -> str:
    """Return the text under the headline, which says how many questions there are and warns of doubtful files."""
    strangers = english_list(name for name, each in found if not each.has_past)
    stale = english_list(name for name, each in found if each.stale)
    questions = sum(difference.is_question for _, each in found for difference in each.differences)
    return joined(
        " ",
        f"{strangers}: the two have no past in common, so every difference is a question." if strangers else "",
        f"{stale}: this looks like an older file than the last one." if stale else "",
        f"{with_count(questions, 'question')}: check what is kept."
        if questions
        else "Every change of both sides is kept.",
    )


class MergeReview(View[T, MergeForm]):
    """A dialog that lists the differences in a merge, and lets the user settle each conflict.

    The dialog is not modal, so the main window stays usable.
    """

    def __init__(
        self,
        parent: QWidget,
        doc: Document[T],
        context: AppContext,
        headline: str,
        merges: Sequence[Merge[T]],
        other: Command | None = None,
        event: str = "",
    ) -> None:
        """Show the dialog.

        `other` is a command that opens the received file instead of merging it. If `event` is given, the merge is
        applied as an edit with that name, so that the journal records the changes.
        """
        super().__init__(MergeForm, doc, context)
        ui = self.ui
        self._merges = merges
        self._other = other
        self._event = event
        self._changes = ChangesModel()
        self.setParent(parent.window(), Qt.WindowType.Dialog)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(px(self.width()), parent.window().width()), px(self.height()))
        ui.headline.setText(headline)
        ui.lines.attach(self._changes)
        ui.lines.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        ui.lines.set_widths((170, 170, 124))
        ui.lines.on_pick(self._show_options)
        ui.lines.on_trigger(self._next_answer)
        ui.other.setVisible(other is not None)
        on_click(ui.other, self._open_other)
        on_click(ui.cancel, self.close)
        on_click(ui.merge, self._merge)
        context.workspace.closed.connect(self._closed)
        self.show()
        ui.lines.select_numbers([min(1, len(self._changes.rows) - 1)])
        ui.merge.setFocus()
        self.activateWindow()

    def _closed(self, doc: object) -> None:
        if doc is self.doc:
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def refresh(self) -> None:
        found = [(merge.name, merge.compare(self.doc.value)) for merge in self._merges]
        rows = []
        for place, (name, comparison) in enumerate(found):
            rows += [Change(place, name), *(Change(place, name, each) for each in comparison.differences)]
        self._changes.show(rows)
        self.ui.advice.setText(_advice(found))
        self._show_options()

    def _show_options(self) -> None:
        row = self.ui.lines.current
        each = row.difference if row else None
        show_message(self.ui.detail, in_full(each)[:400] if each else "")
        options = each.options if each and each.is_question else {}
        self.ui.options.offer(
            [(option.words, partial(self._answer, row, answer)) for answer, option in options.items() if row]
        )

    def _answer(self, row: Change, answer: Answer) -> None:
        if row.difference:
            self._changes.answers.setdefault(row.character, {})[row.difference.name] = answer
            self._changes.show(self._changes.rows)

    def _next_answer(self, row: Change) -> None:
        if each := row.difference:
            answers = list(each.options)
            self._answer(row, answers[answers.index(self._changes.answer_to(row.character, each)) - 1])

    def _open_other(self) -> None:
        self.close()
        if self._other:
            self._other()

    def _merge(self) -> None:
        self.close()
        value = self.doc.value
        for place, merge in enumerate(self._merges):
            value = merge.make(value, self._changes.answers.get(place, {}))
        name = f"Merge {english_list(merge.name for merge in self._merges)}"
        if self._event:
            self.doc.apply(self._event, lambda _: value)
        else:
            self.doc.root.replace_whole(name, value)
        self.context.told.emit(f"{name}: done. Undo takes it back.")
