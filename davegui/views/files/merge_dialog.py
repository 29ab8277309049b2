"""The dialog that lists what a merge would change, with a tick box for each change."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document
from davegui.models.item_models.merging import MergeModel, MergeRow
from davegui.rules.basics.words import joined
from davegui.rules.exchange.merge_review import Review
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.theme import px
from davegui.views.widgets.controls import Command, on_click, show_message
from davegui.views.widgets.rows_view import RowsView

LONG_LINE = 80  # characters

T = TypeVar("T")
# Reviews one file against the document's value. It is asked again whenever the user edits the document.
Reviewer = Callable[[T], Review[T]]


class MergeForm(Form):
    """The widgets of the merge dialog."""

    file = "files/merge_dialog"

    headline: QLabel
    advice: QLabel
    notice: QLabel
    lines: RowsView[MergeRow]
    detail: QLabel
    open_alone: QPushButton
    cancel: QPushButton
    merge: QPushButton


class MergeDialog(View[T, MergeForm]):
    """A dialog in which the user takes or leaves each change. It is not modal, so the main window stays usable."""

    def __init__(
        self,
        parent: QWidget,
        doc: Document[T],
        context: AppContext,
        title: str,
        reviewers: Sequence[Reviewer[T]],
        open_alone: Command | None = None,
    ) -> None:
        """Show the dialog. `title` also names the undo step, and `open_alone` opens the received file instead."""
        super().__init__(MergeForm, doc, context)
        ui = self.ui
        self._title = title
        self._reviewers = reviewers
        self._model = MergeModel()
        self.setParent(parent.window(), Qt.WindowType.Dialog)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(px(self.width()), parent.window().width()), px(self.height()))
        ui.headline.setText(title)
        ui.lines.attach(self._model)
        ui.lines.on_pick(self._show_detail)
        ui.open_alone.setVisible(open_alone is not None)
        on_click(ui.open_alone, self.close)
        if open_alone:
            on_click(ui.open_alone, open_alone)
        on_click(ui.cancel, self.close)
        on_click(ui.merge, self._merge)
        context.workspace.closed.connect(self._close_with_document)
        self.show()
        ui.merge.setFocus()
        self.activateWindow()

    def _close_with_document(self, doc: object) -> None:
        if doc is self.doc:
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def _reviews(self) -> Iterator[tuple[Review[T], T]]:
        """Yield each file's review and its result. A file is reviewed against the result of the files before it."""
        value = self.doc.value
        for index, reviewer in enumerate(self._reviewers):
            review = reviewer(value)
            value = review.result(self._model.ticks[index])
            yield review, value

    def refresh(self) -> None:
        reviews = [review for review, _ in self._reviews()]
        rows = []
        for index, review in enumerate(reviews):
            if len(reviews) > 1:
                rows.append(MergeRow(index, review.title if review.shown_lines else f"{review.title}: nothing new"))
            rows += [MergeRow(index, review.title, line) for line in review.shown_lines]
        self._model.show(rows)
        show_message(self.ui.advice, joined(" ", *dict.fromkeys(review.advice for review in reviews)))
        show_message(self.ui.notice, joined("\n", *(review.notice for review in reviews)))
        self._show_detail()

    def _show_detail(self) -> None:
        """Show the selected line in full if it is long, because the list may have had to cut it short."""
        line = self.ui.lines.current.line if self.ui.lines.current else None
        texts = (line.change.text[:600], line.doubt[:600]) if line else ("",)
        show_message(self.ui.detail, joined("\n", *texts) if max(map(len, texts)) > LONG_LINE else "")

    def _merge(self) -> None:
        self.close()
        *_, (_, merged) = self._reviews()
        if merged != self.doc.value:
            self.doc.apply(self._title, lambda _: merged)
            self.context.message.emit("The changes are merged. Undo takes the merge back.")
        else:
            self.context.message.emit("Nothing was changed.")


def merge(
    parent: QWidget,
    doc: Document[T],
    context: AppContext,
    title: str,
    reviewers: Sequence[Reviewer[T]],
    open_alone: Command | None = None,
) -> None:
    """Show the merge dialog or, if the files bring nothing that the user could decide on, merge them at once."""
    value, notices = doc.value, []
    for reviewer in reviewers:
        review = reviewer(value)
        if review.shown_lines:
            MergeDialog(parent, doc, context, title, reviewers, open_alone)
            return
        value = review.result({})
        notices.append(review.notice or f"There is nothing new for {review.title}.")
    doc.replace_whole(title, value)
    context.message.emit(" ".join(dict.fromkeys(notices)))
