"""Chooses the font for each letter, and substitutes a box for a letter that no font has."""

import re
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal
from unicodedata import category, normalize

from PySide6.QtGui import QFont, QRawFont, QTextLayout

from davegui.sheet.fonts import BODY, DISPLAY, EMOJI, load_emoji, load_fonts

FontFace = Literal["regular", "bold", "italic", "display", "emoji"]

# All text is laid out at this size and then scaled, because Qt only has whole-pixel sizes and takes half a millisecond
# to load each one.
EM = 100
MISSING_LETTER = "□"
_JOINER = "\u200d"
_PLAIN = re.compile("[ -~\u00a0·×’…–]*")  # the characters that every bundled face has
_AMOUNT = re.compile(r"\b\d+ (a )?(?=[^\W\d])")  # keeps an amount such as "1 Spark" on one line


@cache
def font(face: FontFace) -> QFont:
    """Return the font of a face. It is sized in pixels and unhinted, so that lines break alike on every device."""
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
def _raw_font(face: FontFace) -> QRawFont:
    return QRawFont.fromFont(font(face))


@lru_cache(maxsize=8192)
def _font_kind(letter: str) -> Literal["text", "emoji", "missing"]:
    """Return which kind of font can print the letter, or "missing" if none can."""
    code, kind = ord(letter), category(letter)
    if kind in ("Cc", "Cs"):
        return "text" if letter == "\n" else "missing"
    if kind in ("Cf", "Zs") or _raw_font("regular").supportsCharacter(code):
        return "text"
    if (0x203C <= code <= 0x2BFF or 0x1F000 <= code <= 0x1FAFF) and _raw_font("emoji").supportsCharacter(code):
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


def _normalise_whitespace(text: str) -> str:
    """Normalise line endings and collapse runs of empty lines, which could otherwise fill a whole page."""
    if text.isprintable():
        return text
    *lines, last = (text.replace("\t", " ") + ".").splitlines()
    return re.sub("\n{3,}", "\n\n", "\n".join([*map(str.rstrip, lines), last[:-1]]))


def runs_by_font(text: str, face: FontFace) -> tuple[list[tuple[str, FontFace]], str]:
    """Split `text` into runs of one face each. Also return the letters that had to be replaced by a box."""
    if len(text) > 1000:
        # Qt measures the rest of a word again for each line, so a very long word is given places to break.
        text = re.sub(r"\S{1000}", "\\g<0>\u200b", text)
    is_plain = _PLAIN.fullmatch(text)
    text = _AMOUNT.sub(lambda found: found[0].replace(" ", "\u00a0"), text)
    if is_plain:
        return [(text, face)], ""
    # Variation selectors only ask for colour, and a font may lack them, so they are removed.
    text = normalize("NFC", re.sub("[\ufe00-\ufe0f]", "", _normalise_whitespace(text)))
    missing = ""
    found: list[tuple[str, FontFace]] = []
    source = "text"

    def source_of(letter: str) -> str:
        nonlocal source
        source = source if letter == _JOINER and source == "emoji" else _font_kind(letter)
        return source

    for kind, letters in groupby(text, source_of):
        stretch = "".join(letters)
        if kind == "missing":
            missing += stretch
            found.append((MISSING_LETTER * len(stretch), "display"))
        else:
            found.append((stretch, "emoji" if kind == "emoji" else face))
    return found, missing
