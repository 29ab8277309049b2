"""Shows text to read, with links to the glossary."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import cast

from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QCursor, QPixmap
from PySide6.QtWidgets import QTextBrowser, QWidget

from davegui.rules.play.glossary import TERMS, Term
from davegui.views.theme import art_pixmap, colours, px

PANE_ART = 72
_NOT_TEXT = re.compile(r"(<h\d.*?</h\d>|<[^>]*>)")


class ProsePane(QTextBrowser):
    """A pane of read-only text, in which the game's terms are links."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._html = ""
        self.setOpenLinks(False)

    def on_term(self, slot: Callable[[Term, QPoint], object]) -> None:
        """Call `slot` with the term and a position for its popup when a link is activated."""

        def clicked(url: QUrl) -> None:
            pointer = QCursor.pos()
            inside = self.rect().contains(self.mapFromGlobal(pointer))
            slot(cast(Term, url.path()), pointer if inside else self.mapToGlobal(self.cursorRect().bottomLeft()))

        self.anchorClicked.connect(clicked)

    def loadResource(self, kind: int, url: QUrl | str) -> QPixmap | None:
        """Return the picture for an address such as "art:dragon-head/accent". Nothing is ever loaded from a file."""
        name, _, tone = QUrl(url).path().partition("/")
        return art_pixmap(name, tone, px(PANE_ART)) if tone in colours else None

    def show_html(self, html: str) -> None:
        """Show the HTML. If it has not changed, the scroll position is kept."""
        if html != self._html:
            self._html = html
            style = f"p, h3 {{ margin: 0 2px {px(6)}px 2px; }} a {{ color: {colours['accent'].name()}; }}"
            self.document().setDefaultStyleSheet(style)
            self.setHtml(_linked(html))
            self.setAccessibleDescription(self.toPlainText())


@lru_cache(maxsize=16)
def _linked(html: str) -> str:
    """Turn the first occurrence of each game term into a link. A fight shows the same stat blocks every round."""
    seen: set[str | None] = set()

    def link(word: re.Match[str]) -> str:
        first = word.lastgroup not in seen
        seen.add(word.lastgroup)
        return f'<a href="{word.lastgroup}">{word[0]}</a>' if first else word[0]

    return "".join(part if part.startswith("<") else TERMS.sub(link, part) for part in _NOT_TEXT.split(html))
