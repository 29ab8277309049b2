"""The colours of a page. Each mark names a colour, and the page's `Inks` decide how that colour prints."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor

from davegui.rules.setting.sheet_look import Accent

INK = "#211d24"
MUTED = "#575757"
RULE = "#a3a3a3"
WHITE = "#ffffff"
ALERT = "#a3261c"
ACCENT = "accent"
TINT = "tint"  # the accent, pale enough to write on
SOLID = "solid"  # the accent, for a small mark whose fill has a meaning

# Each accent is dark enough to carry small white text, and to be read as small text on white.
ACCENTS: dict[Accent, str] = {
    "gold": "#85600f",
    "crimson": "#8f1d2c",
    "rust": "#9c4514",
    "forest": "#2c5e34",
    "teal": "#11666b",
    "navy": "#203f7a",
    "violet": "#5b3590",
    "slate": "#414d5a",
}
_TINT_STRENGTH = 0.07
_SAVER_TEXT = "#2b2b2b"
_SAVER_OUTLINE = "#858585"


class Inks(NamedTuple):
    """The palette of a page, which turns colour names into colours for its accent and for the ink saver."""

    accent: Accent
    saver: bool = False  # the ink saver prints dark text and grey outlines, and fills nothing

    def pen(self, name: str) -> QColor:
        if self.saver and name not in (MUTED, RULE):
            name = _SAVER_TEXT
        return _colour(name, self.accent)

    def outline(self, name: str) -> QColor:
        if self.saver and name != RULE:
            name = _SAVER_OUTLINE
        return _colour(name, self.accent)

    def fill(self, name: str) -> QColor:
        if self.saver:
            name = _SAVER_TEXT if name == SOLID else WHITE
        return _colour(name, self.accent)


@cache
def _colour(name: str, accent: Accent) -> QColor:
    if name not in (ACCENT, SOLID, TINT):
        return QColor(name)
    full = QColor(ACCENTS[accent])
    if name == TINT:
        return QColor(*(round(255 - (255 - part) * _TINT_STRENGTH) for part in (full.red(), full.green(), full.blue())))
    return full
