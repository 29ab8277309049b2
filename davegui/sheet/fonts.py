"""Loads the bundled fonts, for both the window and the sheet."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from davegui.assets import RESOURCES

BODY = "Fira Sans"
DISPLAY = "Alegreya SC"
EMOJI = "Noto Emoji"


def _load(name: str) -> None:
    QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / f"{name}.ttf"))


@cache
def load_fonts() -> None:
    for name in ("FiraSans-Regular", "FiraSans-Bold", "FiraSans-Italic", "AlegreyaSC-Bold"):
        _load(name)


@cache
def load_emoji() -> None:
    """Load the emoji font.

    It is loaded separately because few sheets need it, and adding a font empties Qt's font caches.
    """
    _load("NotoEmoji-Regular")
