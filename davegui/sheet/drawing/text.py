"""Plain text to rows of set type. Nothing in it is ever read as markup."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption

from davegui.sheet.letters import ZOOM, Face, font, pieces
from davegui.sheet.marks import INK, MUTED, Glyphs, Placed
from davegui.sheet.rows import Row, stack

Span = str | tuple[str, Face]

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONG = 2000  # letters


class Style(NamedTuple):
    size: float
    face: Face = "regular"
    ink: str = INK
    align: float = LEFT


CAPTION = Style(6.5, ink=MUTED)
TITLE = Style(11.5, "display")  # one size for all, since each costs Qt half a millisecond to load


def bold(text: str) -> Span:
    return text, "bold"


def italic(text: str) -> Span:
    return text, "italic"


def paragraph(width: float, style: Style, *spans: Span) -> tuple[Row, ...]:
    """One row for each line. A word wider than `width` is broken."""
    length = sum(len(span if isinstance(span, str) else span[0]) for span in spans)
    return (_set_long if length > _LONG else _set_short)(width, style, spans) if length else ()


def fitted(width: float, style: Style, text: str, smallest: float) -> tuple[Row, ...]:
    """On one line if a size down to `smallest` allows it, else wrapped at that size."""
    while len(rows := paragraph(width, style, text)) > 1 and style.size > smallest:
        style = style._replace(size=max(smallest, round(style.size * 0.85)))
    return rows


def label(x: float, y: float, width: float, style: Style, *spans: Span) -> list[Placed]:
    """For our own short words, whose room is known."""
    return stack(paragraph(width, style, *spans), x, y)


def _layout(style: Style, spans: tuple[Span, ...]) -> tuple[QTextLayout, str]:
    texts, formats, missing, start = [], [], "", 0
    for span in spans:
        stretches, lacking = pieces(span, style.face) if isinstance(span, str) else pieces(*span)
        missing += lacking
        for text, face in stretches:
            length = len(text.encode("utf-16-le")) // 2  # Qt counts an emoji as two
            if face != style.face:
                formats.append(_format(start, length, face, style.size))
            texts.append(text)
            start += length
    layout = QTextLayout("".join(texts).replace("\n", "\u2028"), font(style.face, style.size))
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    if formats:
        layout.setFormats(formats)
    return layout, missing


@lru_cache(maxsize=64)
def _char_format(face: Face, size: float) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFont(font(face, size))
    return made


def _format(start: int, length: int, face: Face, size: float) -> QTextLayout.FormatRange:
    made = QTextLayout.FormatRange()
    made.start, made.length, made.format = start, length, _char_format(face, size)  # type: ignore[attr-defined]
    return made


def _set(width: float, style: Style, spans: tuple[Span, ...]) -> tuple[Row, ...]:
    layout, missing = _layout(style, spans)
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * ZOOM)
        lines.append(line)
    layout.endLayout()
    # The display face comes with more air above and below than a heading wants.
    leading = style.size * (-0.16 if style.face == "display" else 0.03)
    rows = []
    for line in lines:
        # Glyph runs hold on to their fonts, so a page is unmoved by fonts that are loaded later.
        glyphs = Glyphs(line.glyphRuns(), style.ink, missing)
        x = (width - line.naturalTextWidth() / ZOOM) * style.align if style.align else 0
        rows.append(Row(line.height() / ZOOM + leading, ((x, leading / 2, glyphs),)))
        missing = ""
    return tuple(rows)


# An edit changes one paragraph, and the rest come from here. Long ones are few, and too large to keep many of.
_set_short = lru_cache(maxsize=2048)(_set)
_set_long = lru_cache(maxsize=16)(_set)
