"""The small pieces that all printouts use: headings, Stat chips, cards, tables and ruled lines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from davegui.rules.basics.stats import Stat
from davegui.sheet.content.entries import EntryText
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.colours import ACCENT, ALERT, MUTED, RULE, SOLID, WHITE
from davegui.sheet.drawing.marks import PlacedMark, WritingSlot, box, diamond, line
from davegui.sheet.drawing.rows import SHORT, Frame, Row, beside, block, indented
from davegui.sheet.drawing.text import (
    CAPTION,
    CENTRE,
    RIGHT,
    TITLE,
    TextSpan,
    TextStyle,
    bold,
    italic,
    label,
    paragraph,
)

HANGING_INDENT = 12  # the margin that a chip or bullet hangs in
WRITING_LINE_HEIGHT = 17  # the height of a handwritten line
CARD_PAD = 7
ENTRY_GAP = "\u00a0· "  # separates items within a line; no line can start with the dot

Captions = tuple[tuple[float, str], ...]  # (x, caption) for each column of a table


@lru_cache(maxsize=128)
def heading(width: float, title: str, note: str = "", captions: Captions = ()) -> Row:
    marks = label(0, 0, width, TITLE._replace(ink=ACCENT), title)
    marks += label(0, 4, width - 7, CAPTION._replace(align=RIGHT), note)
    for x, caption in captions:
        marks += label(x, 4, width - x, CAPTION, caption)
    marks += [(0, 14, line(width - 2, 0, ACCENT, 0.8)), (width - 4.4, 11.8, diamond(4.4, SOLID))]
    return Row(14.5, marks, gap=7, glued=True)


def section(width: float, title: str, rows: Iterable[Row], note: str = "") -> Iterator[Row]:
    """Yield a heading and then the rows, or nothing if there are no rows."""
    resume = heading(width, title, "continued")
    for number, row in enumerate(rows):
        if not number:
            yield heading(width, title, note)
        yield replace(row, resume=resume) if number else row


def stat_chip(stat: Stat | None, size: float) -> list[PlacedMark]:
    """Return a Stat's coloured bullet for text of that size. Its initial identifies the Stat in black and white."""
    middle = size * 0.6
    if stat is None:
        return [(2, middle - 2.2, diamond(4.4, MUTED))]
    initial = label(0, middle - 4.2, 9, TextStyle(7, "bold", WHITE, CENTRE), stat[0].upper())
    return [(0, middle - 4.5, box(9, 9, STAT_COLOURS[stat], radius=2)), *initial]


def entry_rows(width: float, size: float, wording: EntryText, tight: bool = False) -> list[Row]:
    """Return an entry's title, facts, text and remarks. Each remark starts a new line unless `tight` is set."""
    spans: list[TextSpan] = [bold(wording.title)]
    if wording.facts:
        spans.append(italic(f" ({wording.facts})"))
    if wording.text:
        spans.append(f"  {wording.text}")
    lead = "  " if tight else "\n"
    for aside in wording.asides:
        spans += [italic(f"{lead}{aside.label}: "), aside.text]
    return list(paragraph(width, TextStyle(size), *spans))


def quality_rows(width: float, size: float, quality: EntryText) -> list[Row]:
    """Return a Quality with a gem as its bullet. A Quality that breaks a rule has an empty gem and the reason."""
    rows = entry_rows(width - HANGING_INDENT, size, quality._replace(asides=()))
    for aside in quality.asides:
        rows += paragraph(width - HANGING_INDENT, TextStyle(size, "italic", ALERT), f"{aside.label}: {aside.text}")
    gem = diamond(6, WHITE if quality.asides else SOLID, ACCENT)
    return block(indented(rows, HANGING_INDENT, [(1, size * 0.6 - 3, gem)]), 2)


def sockets(filled: int, number: int) -> tuple[list[PlacedMark], float]:
    """Return a gem for each socket, and the width of them all."""
    step = 9
    return [(n * step, 0, diamond(7, SOLID if n < filled else WHITE, ACCENT)) for n in range(number)], number * step


def card(width: float, rows: Sequence[Row], edge: str = RULE, fill: str = "", short: float = SHORT) -> list[Row]:
    """Put a frame around `rows`, which must have been laid out CARD_PAD narrower on each side."""
    frame = Frame(lambda height: [(0, 0, box(width, height, fill, edge, 4, 0.8))], 4.5)
    return block(indented(rows, CARD_PAD), 5, frame, short)


def table_row(width: float, pad: float, *cells: tuple[float, Sequence[Row]]) -> list[Row]:
    """Return cells side by side, with `pad` above and below them and a line underneath."""
    *upper, last = beside(*cells)
    rule = (0, last.height + pad, line(width, 0, RULE, 0.3))
    return block([*upper, Row(last.height + pad, [*last.marks, rule])], pad)


def writing_lines(width: float, number: int, name: str = "note", dividers: Sequence[float] = ()) -> list[Row]:
    marks: list[PlacedMark] = [(x - 3, WRITING_LINE_HEIGHT - 6, line(0, 6, RULE, 0.4)) for x in dividers]
    marks += [
        (0, WRITING_LINE_HEIGHT, line(width, 0, RULE, 0.4)),
        (0, 2, WritingSlot("line", name, name.title(), width, WRITING_LINE_HEIGHT - 2.5)),
    ]
    return [Row(WRITING_LINE_HEIGHT, marks)] * number


def prose(width: float, size: float, text: str) -> Iterator[Row]:
    """Yield the rows of a user's paragraphs. Several empty lines in a row take the space of one."""
    gap = 3.0
    for words in text.splitlines():
        if words.strip():
            yield from block(paragraph(width, TextStyle(size), words), gap, short=0)
        gap = 1.5 if words.strip() else size * 0.7
