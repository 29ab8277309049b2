"""Divides rows into columns and pages, and gives each page its header and footer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import TypeVar

from davegui.art import emblem_art
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.entries import CREDIT
from davegui.sheet.drawing.colours import ACCENT, Inks
from davegui.sheet.drawing.marks import Art, Bookmark, PlacedMark, line, moved
from davegui.sheet.drawing.rows import Row, block, height_of, stack
from davegui.sheet.drawing.text import CAPTION, RIGHT, TITLE, TextStyle, label, paragraph
from davegui.sheet.options import Paper, PrintOptions
from davegui.sheet.page import POINTS, UNPRINTABLE, Page
from davegui.sheet.parts.elements import WRITING_LINE_HEIGHT, heading, prose, section, writing_lines
from davegui.sheet.parts.panels import title_band

T = TypeVar("T")

MARGIN = UNPRINTABLE + 1  # half of an outline's width lies outside its shape
GUTTER = 16
FOOTER_HEIGHT = 12
_MAX_HEADER_LETTERS = 400


def _space_above(above: Row | None, row: Row) -> float:
    if above is None:
        return _pad(row)
    return row.gap + (0 if above.frame is row.frame else _pad(above) + _pad(row))


def _pad(row: Row) -> float:
    return row.frame.pad if row.frame else 0


def _repeated_heading(rows: Sequence[Row], start: int) -> Row | None:
    """Return the heading to repeat above the column that begins at `start`. It is repeated only once a page."""
    if start >= len(rows) or (start and rows[start].resume is rows[0].resume):
        return None
    return rows[start].resume


def _column_end(rows: Sequence[Row], start: int, room: float, must_advance: bool) -> int:
    """Return the index at which the column that begins at `start` ends.

    With `must_advance`, the column takes at least one row, even if that separates glued rows.
    """
    above = _repeated_heading(rows, start)
    y, end, fitting = above.height if above else 0, start, start
    for index in range(start, len(rows)):
        row = rows[index]
        y += _space_above(above, row) + row.height
        if y + _pad(row) > room:
            return max(fitting, start + 1) if must_advance and end == start else end
        above, fitting = row, index + 1
        end = end if row.glued else fitting
    return len(rows)


def _column_boundaries(rows: Sequence[Row], columns: int, room: float, must_advance: bool) -> list[int]:
    """Return the row indexes at which the columns begin and end, starting with 0."""
    ends = [0]
    for _ in range(columns):
        ends.append(_column_end(rows, ends[-1], room, must_advance))
    return ends


def _balanced_boundaries(rows: Sequence[Row], columns: int, room: float, ends: list[int]) -> list[int]:
    """Search for the shortest columns that still hold all the rows, and return their boundaries."""
    low = height_of(rows) / columns / 2
    while room - low > 4:
        middle = (low + room) / 2
        tried = _column_boundaries(rows, columns, middle, must_advance=False)
        if tried[-1] == len(rows):
            room, ends = middle, tried
        else:
            low = middle
    return ends


def _column(rows: Sequence[Row], x: float, y: float) -> tuple[list[PlacedMark], float]:
    """Place the rows and their frames in a column. Return the marks, and the y at which they end."""
    marks: list[PlacedMark] = []
    above = None
    for frame, group in groupby(rows, lambda row: row.frame):
        inside: list[PlacedMark] = []
        top = None
        for row in group:
            y += _space_above(above, row)
            top = y if top is None else top
            inside += moved(row.marks, x, y)
            y, above = y + row.height, row
        if frame and top is not None:
            marks += moved(frame.draw(y - top + 2 * frame.pad), x, top - frame.pad)
        marks += inside
    return marks, y + _pad(rows[-1])


def fits_in_columns(rows: Sequence[Row], columns: int, room: float) -> bool:
    """Return whether the rows fit in that many columns of the height `room`."""
    return _column_boundaries(rows, columns, room - rows[0].gap, must_advance=False)[-1] == len(rows)


def column_width(paper: Paper, columns: int = 1) -> float:
    return (POINTS[paper][0] - 2 * MARGIN - GUTTER * (columns - 1)) / columns


def footer(page_size: tuple[float, float], remark: str) -> list[PlacedMark]:
    width, y = page_size[0] - 2 * MARGIN, page_size[1] - MARGIN - 8
    return label(MARGIN, y, width, CAPTION, CREDIT) + label(MARGIN, y, width, CAPTION._replace(align=RIGHT), remark)


class PageFlow:
    """A document that is being filled with rows, page by page.

    Every page after the first has `title` in its header, and every page has `notice` in its footer.
    """

    def __init__(self, options: PrintOptions, look: Look, title: str, notice: str = "") -> None:
        self.width = column_width(options.paper)
        self.number = 1
        self._options = options
        self._look = look
        self._title = " ".join(title.split())
        self._notice = notice
        self._bottom = POINTS[options.paper][1] - MARGIN - FOOTER_HEIGHT
        self._strip = Row(0)
        self._y = float(MARGIN)
        self._page_is_empty = True
        self._marks: list[PlacedMark] = [(0, 0, Bookmark(self._title))]

    @property
    def room(self) -> float:
        """Return the height that is still free on the current page."""
        return self._bottom - height_of([self._strip]) - self._y

    def reserve_footer(self, strip: Row) -> None:
        """Reserve room for `strip` at the foot of the current page."""
        self._strip = strip

    def add_rows(self, rows: Iterable[Row], columns: int = 1) -> Iterator[Page]:
        """Add rows in columns, and yield each page as it fills up. The rows are read only as they are needed."""
        source, step = iter(rows), column_width(self._options.paper, columns) + GUTTER
        waiting: deque[Row] = deque()
        while True:
            wanted = columns * self._bottom - height_of(waiting)
            while wanted > 0 and (row := next(source, None)):
                waiting.append(row)
                wanted -= row.height
            if not waiting:
                return
            ahead = list(waiting)
            self._y += 0 if self._page_is_empty else ahead[0].gap
            ends = _column_boundaries(ahead, columns, self.room, self._page_is_empty)
            if ends[-1] == len(ahead) and columns > 1:
                ends = _balanced_boundaries(ahead, columns, self.room, ends)
            top = self._y
            for n in range(columns):
                if taken := [waiting.popleft() for _ in range(ends[n + 1] - ends[n])]:
                    head = filter(None, [_repeated_heading(ahead, ends[n])])
                    marks, bottom = _column([*head, *taken], MARGIN + n * step, top)
                    self._marks += marks
                    self._y = max(self._y, bottom)
                    self._page_is_empty = False
            if waiting:
                yield self.next_page()

    def add_title(self, subtitle: str, badge: str) -> Iterator[Page]:
        """Add the band with the document's title, with which its first page begins."""
        return self.add_rows(block(title_band(self.width, self._title, subtitle, badge, self._look.emblem)))

    def add_notes(self, text: str, size: float) -> Iterator[Page]:
        return self.add_rows(section(self.width, "Notes", prose(self.width, size, text)))

    def fill_with_lines(self, title: str, least: int = 0) -> Iterator[Page]:
        """Fill the rest of the page with ruled lines. At least `least` are added, even if they need a new page."""
        head = [heading(self.width, title)] if title else []
        lines = writing_lines(self.width, max(least, int((self.room - height_of(head) - 1) // WRITING_LINE_HEIGHT)))
        return self.add_rows(head + lines if lines else [])

    def last_page(self) -> Page:
        return self._page(numbered=self.number > 1)

    def next_page(self) -> Page:
        """Start a new page, and return the page that was just finished."""
        page = self._page(numbered=True)
        # The first page has the whole title, so one that would crowd out the text is cut here.
        title = self._title if len(self._title) <= _MAX_HEADER_LETTERS else self._title[:_MAX_HEADER_LETTERS] + "…"
        head = paragraph(self.width - 20, TITLE if len(title) < 70 else TextStyle(8, "display"), title)
        y = MARGIN + max(14, height_of(head)) + 2
        self._marks = stack(head, MARGIN, MARGIN + 1)
        self._marks.append((MARGIN + self.width - 14, MARGIN, Art(emblem_art(self._look.emblem), 14)))
        self._marks.append((MARGIN + 1, y, line(self.width - 2, 0, ACCENT, 2)))
        self.number += 1
        self._y = y + 8
        self._page_is_empty = True
        self._strip = Row(0)
        return page

    def _page(self, numbered: bool) -> Page:
        options = self._options
        remarks = [self._notice, f"Page {self.number}" if numbered else ""]
        marks = self._marks + moved(self._strip.marks, MARGIN, self._bottom - self._strip.height)
        marks += footer(POINTS[options.paper], " · ".join(filter(None, remarks)))
        return Page(POINTS[options.paper], marks, Inks(self._look.accent, options.ink_saver), options.fillable)


def fit_within_pages(most: int, pages: Callable[[T], Iterator[Page]], styles: Sequence[T]) -> Iterator[Page]:
    """Return the pages in the first style that needs no more than `most` pages.

    If no style does, the first style is used, because crowding would gain nothing.
    """
    roomy = pages(styles[0])
    start = list(islice(roomy, 2 * most + 1))
    within_reach = most < len(start) <= 2 * most  # no style can more than halve the length
    for style in styles[1:] if within_reach else ():
        if len(tried := list(islice(pages(style), most + 1))) <= most:
            return iter(tried)
    return chain(start, roomy)
