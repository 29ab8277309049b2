"""Pours rows into columns and pages, and gives each page its head and foot."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from davegui.sheet.marks import INK, Placed, line, moved
from davegui.sheet.page import POINTS, Page, Paper
from davegui.sheet.rows import Row, height_of, stack
from davegui.sheet.text import CAPTION, RIGHT, Style, label, paragraph

MARGIN = 30  # clear of the edge that a desk printer cannot reach
GUTTER = 16
_FOOT = 12
_RUNNING_LETTERS = 400
CREDIT = "An unofficial sheet, made with davegui. The Dave System is its author’s: daverulesrpg.blogspot.com"


def _space_above(above: Row | None, row: Row) -> float:
    if above is None:
        return _pad(row)
    return row.gap + (0 if above.frame is row.frame else _pad(above) + _pad(row))


def _pad(row: Row) -> float:
    return row.frame.pad if row.frame else 0


def _take(rows: Sequence[Row], start: int, room: float, must: bool) -> int:
    """Where a column that begins at `start` ends. If it `must` hold something, glue gives way."""
    above = rows[start].resume if start < len(rows) else None
    y, end, fitting = above.height if above else 0, start, start
    for index in range(start, len(rows)):
        row = rows[index]
        y += _space_above(above, row) + row.height
        if y + _pad(row) > room:
            return max(fitting, start + 1) if must and end == start else end
        above, fitting = row, index + 1
        end = end if row.glued else fitting
    return len(rows)


def _split(rows: Sequence[Row], columns: int, room: float, must: bool) -> list[int]:
    ends = [0]
    for _ in range(columns):
        ends.append(_take(rows, ends[-1], room, must))
    return ends


def _balanced(rows: Sequence[Row], columns: int, room: float, ends: list[int]) -> list[int]:
    """The shortest columns that still hold all the rows."""
    low = height_of(rows) / columns / 2
    while room - low > 4:
        middle = (low + room) / 2
        tried = _split(rows, columns, middle, must=False)
        if tried[-1] == len(rows):
            room, ends = middle, tried
        else:
            low = middle
    return ends


def _column(rows: Sequence[Row], x: float, y: float) -> tuple[list[Placed], float]:
    """The marks, and the y at which they end."""
    marks: list[Placed] = []
    above = None
    for frame, group in groupby([*filter(None, [rows[0].resume]), *rows], lambda row: row.frame):
        inside: list[Placed] = []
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


class Flow:
    """One document. Later pages carry `title`; the first keeps room for a `strip` at its foot."""

    def __init__(self, paper: Paper, title: str, strip: Row | None = None) -> None:
        self.width = column_width(paper)
        self._paper, self._title = paper, " ".join(title.split())
        self._floor = POINTS[paper][1] - MARGIN - _FOOT
        self._strip = strip or Row(0)
        self._marks: list[Placed] = []
        self._number, self._y, self._fresh = 1, float(MARGIN), True

    @property
    def room(self) -> float:
        return self._floor - height_of([self._strip]) - self._y

    def pour(self, rows: Iterable[Row], columns: int = 1) -> Iterator[Page]:
        """Yields each page that fills up, having read no more of `rows` than that takes."""
        source, step = iter(rows), column_width(self._paper, columns) + GUTTER
        waiting: deque[Row] = deque()
        while True:
            wanted = columns * self._floor - height_of(waiting)
            while wanted > 0 and (row := next(source, None)):
                waiting.append(row)
                wanted -= row.height
            if not waiting:
                return
            ahead = list(waiting)
            self._y += 0 if self._fresh else ahead[0].gap
            ends = _split(ahead, columns, self.room, self._fresh)
            if ends[-1] == len(ahead) and columns > 1:
                ends = _balanced(ahead, columns, self.room, ends)
            top = self._y
            for n in range(columns):
                if taken := [waiting.popleft() for _ in range(ends[n + 1] - ends[n])]:
                    marks, bottom = _column(taken, MARGIN + n * step, top)
                    self._marks += marks
                    self._y, self._fresh = max(self._y, bottom), False
            if waiting:
                yield self._page(numbered=True)
                self._turn()

    def last_page(self) -> Page:
        return self._page(numbered=self._number > 1)

    def _page(self, numbered: bool) -> Page:
        marks = self._marks + moved(self._strip.marks, MARGIN, self._floor - self._strip.height)
        y = self._floor + _FOOT - 7
        marks += label(MARGIN, y, self.width, CAPTION, CREDIT)
        if numbered:
            marks += label(MARGIN, y, self.width, CAPTION._replace(align=RIGHT), f"Page {self._number}")
        return Page(self._paper, marks)

    def _turn(self) -> None:
        # The first page has the whole title, so one that would crowd out the text is cut here.
        title = self._title if len(self._title) <= _RUNNING_LETTERS else self._title[:_RUNNING_LETTERS] + "…"
        head = paragraph(self.width, Style(13 if len(title) < 70 else 8, "display"), title)
        y = MARGIN + height_of(head) + 2
        self._marks = [*stack(head, MARGIN, MARGIN), (MARGIN, y, line(self.width, 0, INK, 1))]
        self._number, self._y, self._fresh, self._strip = self._number + 1, y + 9, True, Row(0)


def column_width(paper: Paper, columns: int = 1) -> float:
    return (POINTS[paper][0] - 2 * MARGIN - GUTTER * (columns - 1)) / columns
