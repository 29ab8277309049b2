"""Lays out a Table's adventure in two columns, with the text to read aloud in tinted boxes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.adventure import Paragraph, Scene
from davegui.sheet.drawing.colours import ACCENT, TINT
from davegui.sheet.drawing.rows import Row, block, indented
from davegui.sheet.drawing.text import CAPTION, TITLE, TextStyle, label, paragraph
from davegui.sheet.layouts.page_flow import PageFlow, column_width, fit_within_pages
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts.elements import CARD_PAD, card, heading

_SIZES = (10.5, 10, 9.5, 9)
_BULLET_WIDTH = 15
_UNBROKEN_HEIGHT = 60


def adventure_pages(title: str, scenes: Sequence[Scene], options: PrintOptions, look: Look) -> Iterator[Page]:
    """Yield the adventure's pages, in the largest text that fits it on both sides of one sheet of paper."""
    half = column_width(options.paper, 2)

    def pages(size: float) -> Iterator[Page]:
        flow = PageFlow(options, look, title)
        yield from flow.add_title("For the Director only", "Adventure")
        yield from flow.add_rows((row for scene in scenes for row in _scene(half, size, scene)), 2)
        yield flow.last_page()

    return fit_within_pages(2, pages, _SIZES)


def _scene(width: float, size: float, scene: Scene) -> Iterator[Row]:
    *upper, underlined = paragraph(width, TITLE._replace(ink=ACCENT), scene.title) or [Row(0)]
    rule = heading(width, "")
    title = block([*upper, Row(rule.height, [*underlined.marks, *rule.marks])], 12)
    yield from (replace(row, glued=True) for row in title)
    for is_read_aloud, paragraphs in groupby(scene.paragraphs, lambda each: each.is_read_aloud):
        inner = width - 2 * CARD_PAD if is_read_aloud else width
        rows = [row for each in paragraphs for row in _paragraph(inner, size, each)]
        if is_read_aloud:
            rows = card(width, [*paragraph(inner, CAPTION, "READ ALOUD"), *rows], ACCENT, TINT)
        yield from rows


def _paragraph(width: float, size: float, text: Paragraph) -> list[Row]:
    style, indent = TextStyle(size), _BULLET_WIDTH if text.bullet else 0
    rows = indented(paragraph(width - indent, style, *text.spans), indent, label(2, 0, width, style, text.bullet))
    return block(rows, size * 0.45, short=_UNBROKEN_HEIGHT)
