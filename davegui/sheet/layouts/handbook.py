"""A Setting as a booklet: its contents, and then each chapter."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from davegui.rules.setting.look import Look
from davegui.sheet.drawing.inks import MUTED
from davegui.sheet.drawing.marks import Bookmark
from davegui.sheet.drawing.rows import Row, block, indented
from davegui.sheet.drawing.text import RIGHT, Style, paragraph
from davegui.sheet.layouts.flow import Flow, column_width
from davegui.sheet.options import Options
from davegui.sheet.page import Page, Pages
from davegui.sheet.parts import blocks, panels
from davegui.sheet.parts.pieces import (
    CARD_PAD,
    HANG,
    Captions,
    chip,
    entry_rows,
    heading,
    prose,
    table_row,
)
from davegui.sheet.wording.handbook import Beast, Chapter, Grid, Handbook

T = TypeVar("T")
Slowly = Generator[None, None, T]

_SIZE = 9
_CELL = 68  # the width of a table's short columns
_LONGEST_HEADING = 44  # letters; a heading has one line
_AIR = 14  # above a chapter


class _Set(NamedTuple):
    """A chapter, set in type."""

    title: str
    rows: list[Row]
    columns: int = 1
    captions: Captions = ()


def _table(width: float, title: str, grid: Grid) -> Slowly[_Set]:
    places = [width - _CELL * n for n in range(len(grid.captions), 0, -1)]
    rows = []
    for wording, cells in grid.rows:
        yield None
        short = (paragraph(_CELL - 4, Style(_SIZE), cell) for cell in cells)
        rows += table_row(width, 2.5, (0, entry_rows(places[0] - 10, _SIZE, wording)), *zip(places, short, strict=True))
    return _Set(title, rows, captions=tuple(zip(places, grid.captions, strict=True)))


def _beast(width: float, beast: Beast) -> list[Row]:
    brief = beast.brief
    inner = width - 2 * CARD_PAD
    style = Style(8)
    rows = blocks.card_head(inner, brief, style.size)
    rows += block(paragraph(inner, Style(8.5), beast.fights), 2)
    rows.append(blocks.stat_line(inner, brief.stats, 7.5))
    for spans in (blocks.fact_spans(brief.figures), *blocks.list_spans(brief)):
        rows += block(paragraph(inner, style, *spans), 1)
    return blocks.framed_card(width, brief, rows)


def _set(options: Options, chapter: Chapter) -> Slowly[_Set]:
    width = column_width(options.paper)
    half = column_width(options.paper, 2)
    title = " ".join(chapter.title.split())
    if len(title) > _LONGEST_HEADING:
        title = title[: _LONGEST_HEADING - 1] + "…"
    if chapter.grid:
        return (yield from _table(width, title, chapter.grid))
    if chapter.prose:
        return _Set(title, list(prose(width, 10, chapter.prose)))
    rows = []
    for beast in chapter.beasts:
        yield None
        rows += _beast(half, beast)
    for wording in chapter.entries:
        yield None
        rows += block(indented(entry_rows(half - HANG, _SIZE, wording), HANG, chip(wording.stat, _SIZE)), 5)
    return _Set(title, rows, columns=2)


def _pour(flow: Flow, chapter: _Set) -> Iterator[Page]:
    """Its heading runs across all the columns, on each of its pages."""
    head = heading(flow.width, chapter.title, "", chapter.captions)
    yield from flow.pour([replace(head, gap=_AIR, marks=[(0, 0, Bookmark(chapter.title)), *head.marks])])
    for page in flow.pour(chapter.rows, chapter.columns):
        yield page
        yield from flow.pour([heading(flow.width, f"{chapter.title}, continued", "", chapter.captions)])


def _contents(width: float, titles: Sequence[str], numbers: Sequence[int]) -> Iterator[Row]:
    for title, number in zip(titles, numbers, strict=True):
        page = paragraph(width, Style(10, align=RIGHT), str(number))
        yield from table_row(width, 2, (0, paragraph(width - 24, Style(10), title)), (0, page))


def handbook_pages(book: Handbook, options: Options, look: Look) -> Pages:
    """It is poured twice: the first time shows on which page each chapter begins."""
    chapters = []
    for chapter in book.chapters:
        chapters.append((yield from _set(options, chapter)))
    titles = [chapter.title for chapter in chapters]

    def pages(numbers: Sequence[int], starts: list[int]) -> Iterator[Page]:
        flow = Flow(options, look, book.title)
        yield from flow.pour(block(panels.title_band(flow.width, book.title, book.reader, "Handbook", look.emblem)))
        yield from flow.pour(prose(flow.width, 10.5, book.about))
        yield from flow.pour([heading(flow.width, "Contents")] if titles else [])
        yield from flow.pour(_contents(column_width(options.paper, 2), titles, numbers), 2)
        yield from flow.pour(block(paragraph(flow.width, Style(8, "italic", MUTED), book.marks), 6))
        for chapter in chapters:
            if flow.room < _first_block(chapter.rows):
                yield flow.turn()
            starts.append(flow.number)
            yield from _pour(flow, chapter)
        yield flow.last_page()

    starts: list[int] = []
    for _ in pages([0] * len(titles), starts):
        yield None
    for page in pages(starts, []):
        yield from (page, None)


def _first_block(rows: Sequence[Row]) -> float:
    """The room that a chapter needs to begin, so that its heading is never alone at the foot of a page."""
    height = _AIR + 30.0
    for row in rows:
        height += row.gap + row.height
        if not row.glued:
            break
    return height
