"""Plain text to rows of set type. Nothing in it is ever read as markup."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption

from davegui.sheet.drawing.colours import INK, MUTED
from davegui.sheet.drawing.font_fallback import EM, FontFace, font, runs_by_font
from davegui.sheet.drawing.marks import Glyphs, PlacedMark
from davegui.sheet.drawing.rows import Row, stack

TextSpan = str | tuple[str, FontFace]

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONG = 2000  # letters


class TextStyle(NamedTuple):
    size: float
    face: FontFace = "regular"
    ink: str = INK
    align: float = LEFT


CAPTION = TextStyle(7, ink=MUTED)
TITLE = TextStyle(11.5, "display")


def bold(text: str) -> TextSpan:
    return text, "bold"


def italic(text: str) -> TextSpan:
    return text, "italic"


def paragraph(width: float, style: TextStyle, *spans: TextSpan) -> tuple[Row, ...]:
    """One row for each line. A word wider than `width` is broken."""
    length = sum(len(span if isinstance(span, str) else span[0]) for span in spans)
    return (_set_long if length > _LONG else _set_short)(width, style, spans) if length else ()


def fitted(width: float, style: TextStyle, text: str, smallest: float) -> tuple[Row, ...]:
    """On one line if a size down to `smallest` allows it, else wrapped at that size."""
    while len(rows := paragraph(width, style, text)) > 1 and style.size > smallest:
        style = style._replace(size=max(smallest, round(style.size * 0.85)))
    return rows


def label(x: float, y: float, width: float, style: TextStyle, *spans: TextSpan) -> list[PlacedMark]:
    """For our own short words, whose room is known."""
    return stack(paragraph(width, style, *spans), x, y)


def _layout(style: TextStyle, spans: tuple[TextSpan, ...]) -> tuple[QTextLayout, str]:
    texts, formats, missing, start = [], [], "", 0
    for span in spans:
        stretches, lacking = runs_by_font(span, style.face) if isinstance(span, str) else runs_by_font(*span)
        missing += lacking
        for text, face in stretches:
            length = len(text.encode("utf-16-le")) // 2  # Qt counts an emoji as two
            if face != style.face:
                formats.append(_format(start, length, face))
            texts.append(text)
            start += length
    layout = QTextLayout("".join(texts).replace("\n", "\u2028"), font(style.face))
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    if formats:
        layout.setFormats(formats)
    return layout, missing


@cache
def _char_format(face: FontFace) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFont(font(face))
    return made


def _format(start: int, length: int, face: FontFace) -> QTextLayout.FormatRange:
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = start, length, _char_format(face)  # type: ignore[attr-defined]
    return made


def _set(width: float, style: TextStyle, spans: tuple[TextSpan, ...]) -> tuple[Row, ...]:
    layout, missing = _layout(style, spans)
    scale = style.size / EM
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width / scale)
        lines.append(line)
    layout.endLayout()
    # The display face comes with more air above and below than a heading wants.
    leading = style.size * (-0.16 if style.face == "display" else 0.03)
    rows = []
    for line in lines:
        # Glyph runs hold on to their fonts, so a page is unmoved by fonts that are loaded later.
        glyphs = Glyphs(line.glyphRuns(), scale, style.ink, missing)
        x = (width - line.naturalTextWidth() * scale) * style.align if style.align else 0
        rows.append(Row(line.height() * scale + leading, ((x, leading / 2, glyphs),)))
        missing = ""
    return tuple(rows)


# An edit changes one paragraph, and the rest come from here. Long ones are few, and too large to keep many of.
_set_short = lru_cache(maxsize=2048)(_set)
_set_long = lru_cache(maxsize=16)(_set)
