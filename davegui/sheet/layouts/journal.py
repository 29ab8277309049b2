"""Lays out a journal in two columns."""

from collections.abc import Iterable, Iterator

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.journal import Passage
from davegui.sheet.drawing.rows import Row, block
from davegui.sheet.drawing.text import TextStyle, bold, paragraph
from davegui.sheet.layouts.page_flow import PageFlow, column_width
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts.elements import section

_SIZE = 9


def journal_pages(owner: str, passages: Iterable[Passage], options: PrintOptions, look: Look) -> Iterator[Page]:
    """Yield the journal's pages, laying out each one only when it is needed."""
    half = column_width(options.paper, 2)

    def rows(paragraphs: Iterable[tuple[str, str]]) -> Iterator[Row]:
        for lead, text in paragraphs:
            yield from block(paragraph(half, TextStyle(_SIZE), bold(f"{lead} " if lead else ""), text), 2.5)

    flow = PageFlow(options, look, owner)
    yield from flow.add_title("Private", "Journal")
    yield from flow.add_rows((row for heading, each in passages for row in section(half, heading, rows(each))), 2)
    yield flow.last_page()
