"""Shows why a choice is refused, in a label that "Allow it anyway" follows."""

from PySide6.QtWidgets import QLabel

from davegui.views.theme import px


def show_reason(label: QLabel, text: str) -> None:
    """Show the text in a label that wraps, and that is no wider than its text, so that a button can stand beside it."""
    label.setText(text)
    label.setMaximumWidth(label.fontMetrics().horizontalAdvance(text) + px(4))
