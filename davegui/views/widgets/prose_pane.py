"""A pane of text to read."""

from PySide6.QtWidgets import QTextBrowser, QWidget


class ProsePane(QTextBrowser):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._html = ""
        self.document().setDefaultStyleSheet("p { margin: 0 2px 6px 2px; }")

    def show_html(self, html: str) -> None:
        """Unchanged text keeps its scroll position."""
        if html != self._html:
            self._html = html
            self.setHtml(html)
