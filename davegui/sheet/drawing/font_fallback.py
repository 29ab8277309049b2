"""Which font prints each letter, and what stands in for a letter that none has."""

import re
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal
from unicodedata import category, normalize

from PySide6.QtGui import QFont, QRawFont, QTextLayout

from davegui.sheet.fonts import BODY, DISPLAY, EMOJI, load_emoji, load_fonts

FontFace = Literal["regular", "bold", "italic", "display", "emoji"]

# All type is set at this size and scaled: Qt's sizes are whole pixels, and each takes it half a millisecond to load.
EM = 100
MISSING_LETTER = "□"
_JOINER = "\u200d"
_PLAIN = re.compile("[ -~\u00a0·×’…–]*")  # what every bundled face has
_AMOUNT = re.compile(r"\b\d+ (a )?(?=[^\W\d])")  # no line may end inside "1 Spark" or "5 a Success"


@cache
def font(face: FontFace) -> QFont:
    """Sized in pixels and unhinted, so that no device's resolution can move a line break."""
    load_fonts()
    made = QFont({"display": [DISPLAY, BODY], "emoji": [EMOJI]}.get(face, [BODY, DISPLAY]))
    made.setPixelSize(EM)
    made.setBold(face in ("bold", "display"))
    made.setItalic(face == "italic")
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    if face == "emoji":
        load_emoji()
        made.setStyleStrategy(QFont.StyleStrategy.NoFontMerging)  # the system's colour emoji print blank
    else:
        # Any spacing turns off ligatures, which spoil search in a PDF. PySide6 6.7 cannot call setFeature.
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1 / 64)
    return made


@cache
def _raw(face: FontFace) -> QRawFont:
    return QRawFont.fromFont(font(face))


@lru_cache(maxsize=8192)
def _source(letter: str) -> Literal["text", "emoji", "missing"]:
    code, kind = ord(letter), category(letter)
    if kind in ("Cc", "Cs"):
        return "text" if letter == "\n" else "missing"
    if kind in ("Cf", "Zs") or _raw("regular").supportsCharacter(code):
        return "text"
    if (0x203C <= code <= 0x2BFF or 0x1F000 <= code <= 0x1FAFF) and _raw("emoji").supportsCharacter(code):
        return "emoji"
    # Only shaping tells which of the system's fonts Qt falls back on. Glyph 0 means that it found none.
    layout = QTextLayout(letter, font("regular"))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    printable = all(0 not in run.glyphIndexes() and not _is_colour(run.rawFont()) for run in layout.glyphRuns())
    return "text" if printable else "missing"


def _is_colour(raw: QRawFont) -> bool:
    return "Emoji" in raw.familyName() and raw.familyName() != EMOJI


def _tidy(text: str) -> str:
    """One kind of line end, and never two empty lines together, which could add up to an empty page."""
    if text.isprintable():
        return text
    *lines, last = (text.replace("\t", " ") + ".").splitlines()
    return re.sub("\n{3,}", "\n\n", "\n".join([*map(str.rstrip, lines), last[:-1]]))


def runs_by_font(text: str, face: FontFace) -> tuple[list[tuple[str, FontFace]], str]:
    """`text` in stretches of one face each, and the letters that had to be replaced by a box."""
    if len(text) > 1000:
        # Qt measures the whole rest of a word for each line of it, so give an endless one places to break.
        text = re.sub(r"\S{1000}", "\\g<0>\u200b", text)
    is_plain = _PLAIN.fullmatch(text)
    text = _AMOUNT.sub(lambda found: found[0].replace(" ", "\u00a0"), text)
    if is_plain:
        return [(text, face)], ""
    # Variation selectors ask for colour, and no font need have them.
    text = normalize("NFC", re.sub("[\ufe00-\ufe0f]", "", _tidy(text)))
    missing = ""
    found: list[tuple[str, FontFace]] = []
    source = "text"

    def source_of(letter: str) -> str:
        nonlocal source
        source = source if letter == _JOINER and source == "emoji" else _source(letter)
        return source

    for kind, letters in groupby(text, source_of):
        stretch = "".join(letters)
        if kind == "missing":
            missing += stretch
            found.append((MISSING_LETTER * len(stretch), "display"))
        else:
            found.append((stretch, "emoji" if kind == "emoji" else face))
    return found, missing
