"""Lays out the rules reference on the two sides of one sheet."""

from collections.abc import Iterable, Iterator, Sequence

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.drawing.rows import Row, block
from davegui.sheet.drawing.text import TextStyle, bold, paragraph
from davegui.sheet.layouts.page_flow import PageFlow, column_width, fit_within_pages
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts.elements import section

_SIZES = (9.5, 9.0, 8.5, 8.0, 7.5)
_SUBTITLE = "The rules in our own words. (House) marks a rule that is not from the book."


def reference_pages(
    title: str, topics: Sequence[tuple[str, Sequence[str]]], options: PrintOptions, look: Look
) -> list[Page]:
    """Return the rules reference. Each topic has a title, and lines of the form "Subject: explanation"."""
    third = column_width(options.paper, 3)

    def lines(texts: Iterable[str], size: float) -> Iterator[Row]:
        for text in texts:
            subject, colon, rest = text.partition(":")
            yield from block(paragraph(third, TextStyle(size), bold(subject + colon), rest), size * 0.3)

    def pages(size: float) -> Iterator[Page]:
        flow = PageFlow(options, look, title)
        yield from flow.add_title(_SUBTITLE, "Rules")
        yield from flow.add_rows((row for name, texts in topics for row in section(third, name, lines(texts, size))), 3)
        yield flow.last_page()

    return list(fit_within_pages(2, pages, _SIZES))
