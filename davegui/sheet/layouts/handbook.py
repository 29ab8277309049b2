"""Lays out a Setting's handbook: the table of contents, and then each chapter."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.handbook import Chapter, CreatureText, Handbook, HandbookTable
from davegui.sheet.drawing.colours import MUTED
from davegui.sheet.drawing.marks import Bookmark
from davegui.sheet.drawing.rows import Row, block, indented
from davegui.sheet.drawing.text import RIGHT, TextStyle, paragraph
from davegui.sheet.layouts.page_flow import PageFlow, column_width
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page, Pages
from davegui.sheet.parts import stat_block
from davegui.sheet.parts.elements import (
    CARD_PAD,
    HANGING_INDENT,
    Captions,
    entry_rows,
    heading,
    prose,
    stat_chip,
    table_row,
)

T = TypeVar("T")
Steps = Generator[None, None, T]

_SIZE = 9
_CELL_WIDTH = 68  # the width of a table's short columns
_LONGEST_HEADING = 44  # in letters, because a heading has only one line
_CHAPTER_GAP = 14  # the space above a chapter


class _ChapterRows(NamedTuple):
    """A chapter that has been laid out as rows, but not yet divided into pages."""

    title: str
    rows: list[Row]
    columns: int = 1
    captions: Captions = ()


def _table(width: float, title: str, grid: HandbookTable) -> Steps[_ChapterRows]:
    places = [width - _CELL_WIDTH * n for n in range(len(grid.captions), 0, -1)]
    rows = []
    for wording, cells in grid.rows:
        yield None
        short = (paragraph(_CELL_WIDTH - 4, TextStyle(_SIZE), cell) for cell in cells)
        rows += table_row(width, 2.5, (0, entry_rows(places[0] - 10, _SIZE, wording)), *zip(places, short, strict=True))
    return _ChapterRows(title, rows, captions=tuple(zip(places, grid.captions, strict=True)))


def _creature_card(width: float, creature: CreatureText) -> list[Row]:
    summary = creature.stat_block
    inner = width - 2 * CARD_PAD
    style = TextStyle(8)
    rows = stat_block.card_head(inner, summary, style.size)
    rows += block(paragraph(inner, TextStyle(8.5), creature.tactics), 2)
    rows.append(stat_block.stat_line(inner, summary.stats, 7.5))
    for spans in (stat_block.fact_spans(summary.figures), *stat_block.list_spans(summary)):
        rows += block(paragraph(inner, style, *spans), 1)
    return stat_block.framed_card(width, summary, rows)


def _lay_out_chapter(options: PrintOptions, chapter: Chapter) -> Steps[_ChapterRows]:
    """Lay out a chapter as rows. It yields after each entry, so that the window stays responsive."""
    width = column_width(options.paper)
    half = column_width(options.paper, 2)
    title = " ".join(chapter.title.split())
    if len(title) > _LONGEST_HEADING:
        title = title[: _LONGEST_HEADING - 1] + "…"
    if chapter.grid:
        return (yield from _table(width, title, chapter.grid))
    if chapter.prose:
        return _ChapterRows(title, list(prose(width, 10, chapter.prose)))
    rows = []
    for creature in chapter.creatures:
        yield None
        rows += _creature_card(half, creature)
    for wording in chapter.entries:
        yield None
        rows += block(
            indented(entry_rows(half - HANGING_INDENT, _SIZE, wording), HANGING_INDENT, stat_chip(wording.stat, _SIZE)),
            5,
        )
    return _ChapterRows(title, rows, columns=2)


def _add_chapter(flow: PageFlow, chapter: _ChapterRows) -> Iterator[Page]:
    """Add a chapter to the pages, with its heading across all the columns of each page."""
    head = heading(flow.width, chapter.title, "", chapter.captions)
    yield from flow.add_rows([replace(head, gap=_CHAPTER_GAP, marks=[(0, 0, Bookmark(chapter.title)), *head.marks])])
    for page in flow.add_rows(chapter.rows, chapter.columns):
        yield page
        yield from flow.add_rows([heading(flow.width, f"{chapter.title}, continued", "", chapter.captions)])


def _contents(width: float, titles: Sequence[str], numbers: Sequence[int]) -> Iterator[Row]:
    for title, number in zip(titles, numbers, strict=True):
        page = paragraph(width, TextStyle(10, align=RIGHT), str(number))
        yield from table_row(width, 2, (0, paragraph(width - 24, TextStyle(10), title)), (0, page))


def handbook_pages(book: Handbook, options: PrintOptions, look: Look) -> Pages:
    """Yield the handbook's pages.

    They are laid out twice, because the first pass finds the page numbers for the table of contents.
    """
    chapters = []
    for chapter in book.chapters:
        chapters.append((yield from _lay_out_chapter(options, chapter)))
    titles = [chapter.title for chapter in chapters]

    def pages(numbers: Sequence[int], starts: list[int]) -> Iterator[Page]:
        flow = PageFlow(options, look, book.title)
        yield from flow.add_title(book.subtitle, "Handbook")
        yield from flow.add_rows(prose(flow.width, 10.5, book.about))
        yield from flow.add_rows([heading(flow.width, "Contents")] if titles else [])
        yield from flow.add_rows(_contents(column_width(options.paper, 2), titles, numbers), 2)
        yield from flow.add_rows(block(paragraph(flow.width, TextStyle(8, "italic", MUTED), book.footnote), 6))
        for chapter in chapters:
            if flow.room < _opening_height(chapter.rows):
                yield flow.next_page()
            starts.append(flow.number)
            yield from _add_chapter(flow, chapter)
        yield flow.last_page()

    starts: list[int] = []
    for _ in pages([0] * len(titles), starts):
        yield None
    for page in pages(starts, []):
        yield from (page, None)


def _opening_height(rows: Sequence[Row]) -> float:
    """Return the height that a chapter needs to begin, so that its heading is never alone at the foot of a page."""
    height = _CHAPTER_GAP + 30.0
    for row in rows:
        height += row.gap + row.height
        if not row.glued:
            break
    return height
