"""The small pieces that every document is dressed in: headings, Stat chips, cards and lines for a pencil."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from davegui.rules.basics.stats import Stat
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.marks import INK, MUTED, RULE, WHITE, Placed, box, diamond, line
from davegui.sheet.rows import SHORT, Frame, Row, block, indented
from davegui.sheet.text import CAPTION, CENTRE, RIGHT, TITLE, Style, label

HANG = 12  # the margin that a chip or bullet hangs in
PENCIL = 15.5  # the height of a handwritten line
CARD_PAD = 7
BETWEEN = "\u00a0· "  # the items of a list that is run together; no line starts with the dot


@lru_cache(maxsize=128)
def heading(width: float, title: str, note: str = "") -> Row:
    marks = label(0, 0, width, TITLE, title)
    marks += label(0, 4.4, width - 7, CAPTION._replace(align=RIGHT), note)
    marks += [(0, 14, line(width - 2, 0, INK, 0.8)), (width - 4.4, 11.8, diamond(4.4, INK))]
    return Row(14.5, marks, gap=7, glued=True)


def section(width: float, title: str, rows: Iterable[Row], note: str = "") -> Iterator[Row]:
    """Nothing at all if there are no rows."""
    resume = heading(width, title, "continued")
    for number, row in enumerate(rows):
        if not number:
            yield heading(width, title, note)
        yield replace(row, resume=resume) if number else row


@lru_cache(maxsize=32)
def chip(stat: Stat | None, size: float) -> list[Placed]:
    """Beside a line of type of that size. The initial tells the Stats apart where there is no colour."""
    middle = size * 0.6
    if stat is None:
        return [(2, middle - 2.2, diamond(4.4, MUTED))]
    initial = label(0, middle - 3.85, 8.6, Style(6.5, "bold", WHITE, CENTRE), stat[0].upper())
    return [(0, middle - 4.3, box(8.6, 8.6, STAT_COLOURS[stat], radius=2)), *initial]


def card(width: float, rows: Sequence[Row], edge: str = RULE, fill: str = "", short: float = SHORT) -> list[Row]:
    """`rows` are set CARD_PAD narrower on each side."""
    frame = Frame(lambda height: [(0, 0, box(width, height, fill, edge, 4, 0.8))], 4.5)
    return block(indented(rows, CARD_PAD), 5, frame, short)


def pencil_lines(width: float, number: int, bullet: Sequence[Placed] = ()) -> list[Row]:
    return [Row(PENCIL, [*bullet, (0, PENCIL, line(width, 0, RULE, 0.4))])] * number
