"""The bundled fonts, which the window and the sheet share."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from davegui.assets import RESOURCES

BODY = "Fira Sans"
DISPLAY = "Alegreya SC"


@cache
def load_fonts() -> None:
    for name in ("FiraSans-Regular", "FiraSans-Bold", "FiraSans-Italic", "AlegreyaSC-Bold"):
        QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / f"{name}.ttf"))
