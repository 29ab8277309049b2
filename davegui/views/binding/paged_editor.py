"""An editor with a rail of pages, which shrinks to its icons where the window is narrow."""

from collections.abc import Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.views.binding.pager import Pager
from davegui.views.binding.view import Editor, F
from davegui.views.theme import px, tint_icon

T = TypeVar("T")

ROOMY = 860  # the least width for a rail with words
TALL = 600  # the least height of a window with room for more than the list of pages
WIDE_RAIL = 184
NARROW_RAIL = 54


class PagedEditor(Editor[T, F]):
    pager: Pager[Any]

    def set_rail(self, rail: QWidget, wordy: Sequence[QWidget], buttons: Sequence[QAbstractButton]) -> None:
        """What is `wordy` goes where room is short. Where it is narrow, the `buttons` keep only their icons."""
        self._rail = rail
        self._wordy = wordy
        self._captions = {button: button.text() for button in buttons}
        self.context.changed.connect(self._fit_rail)

    def recaption(self, button: QAbstractButton, text: str) -> None:
        self._captions[button] = text
        self._fit_rail()

    def turn_page(self, step: int) -> None:
        self.pager.turn(step)

    def page_name(self) -> str:
        return self.pager.page_name

    def open_page(self, name: str) -> None:
        self.pager.go(name)

    def minimumSizeHint(self) -> QSize:
        """With the rail at its narrowest, or it would never be given so little room that it became so."""
        return super().minimumSizeHint() - QSize(self._rail.maximumWidth() - px(NARROW_RAIL), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rail()

    def _fit_rail(self) -> None:
        roomy = self.width() >= px(ROOMY)
        self._rail.setFixedWidth(px(WIDE_RAIL if roomy else NARROW_RAIL))
        for widget in self._wordy:
            widget.setVisible(roomy and self.window().height() >= px(TALL))
        for button, text in self._captions.items():
            if (button.text(), button.accessibleName()) != (text if roomy else "", text):
                button.setAccessibleName(text)
                button.setToolTip(button.toolTip() or text)
                button.setText(text if roomy else "")
                tint_icon(button)
