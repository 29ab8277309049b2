"""Lays out plain text as rows of glyphs. The text is never interpreted as markup."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption

from davegui.sheet.drawing.colours import INK, MUTED
from davegui.sheet.drawing.font_fallback import EM, FontFace, font, runs_by_font
from davegui.sheet.drawing.marks import Glyphs, PlacedMark
from davegui.sheet.drawing.rows import Row, stack

TextSpan = str | tuple[str, FontFace]

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONG = 2000  # a paragraph with more letters than this is cached apart from the short ones


class TextStyle(NamedTuple):
    """The size, face, colour and alignment of some text."""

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
    """Wrap text to `width` and return one row for each line. A word wider than `width` is broken."""
    length = sum(len(span if isinstance(span, str) else span[0]) for span in spans)
    return (_typeset_long if length > _LONG else _typeset_short)(width, style, spans) if length else ()


def fitted(width: float, style: TextStyle, text: str, smallest: float) -> tuple[Row, ...]:
    """Shrink the text until it fits on one line. If it does not fit at the `smallest` size, wrap it at that size."""
    while len(rows := paragraph(width, style, text)) > 1 and style.size > smallest:
        style = style._replace(size=max(smallest, round(style.size * 0.85)))
    return rows


def label(x: float, y: float, width: float, style: TextStyle, *spans: TextSpan) -> list[PlacedMark]:
    """Place text at a fixed position. Use this only for our own short texts, which are known to fit."""
    return stack(paragraph(width, style, *spans), x, y)


def _layout(style: TextStyle, spans: tuple[TextSpan, ...]) -> tuple[QTextLayout, str]:
    texts, formats, missing, start = [], [], "", 0
    for span in spans:
        stretches, lacking = runs_by_font(span, style.face) if isinstance(span, str) else runs_by_font(*span)
        missing += lacking
        for text, face in stretches:
            length = len(text.encode("utf-16-le")) // 2  # Qt counts an emoji as two
            if face != style.face:
                formats.append(_format_range(start, length, face))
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


def _format_range(start: int, length: int, face: FontFace) -> QTextLayout.FormatRange:
    char_format = QTextCharFormat()
    char_format.setFont(font(face))
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = start, length, char_format  # type: ignore[attr-defined]
    return made


def _typeset(width: float, style: TextStyle, spans: tuple[TextSpan, ...]) -> tuple[Row, ...]:
    layout, missing = _layout(style, spans)
    scale = style.size / EM
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width / scale)
        lines.append(line)
    layout.endLayout()
    # The display face has more space above and below its letters than a heading needs.
    leading = style.size * (-0.16 if style.face == "display" else 0.03)
    rows = []
    for line in lines:
        # Glyph runs keep their fonts, so loading another font later does not change a page.
        glyphs = Glyphs(line.glyphRuns(), scale, style.ink, missing)
        x = (width - line.naturalTextWidth() * scale) * style.align if style.align else 0
        rows.append(Row(line.height() * scale + leading, ((x, leading / 2, glyphs),)))
        missing = ""
    return tuple(rows)


# Paragraphs are cached because an edit changes only one of them. Long paragraphs take much memory, so few are kept.
_typeset_short = lru_cache(maxsize=2048)(_typeset)
_typeset_long = lru_cache(maxsize=16)(_typeset)
