"""A character in brief: the lines that the cast sheet, the bestiary and the picture share."""

from collections.abc import Iterable, Sequence

from davegui.rules.basics.stats import RANK_WORDS, STATS, Stats
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.inks import ACCENT, MUTED, RULE, TINT, WHITE
from davegui.sheet.drawing.marks import Die, Placed
from davegui.sheet.drawing.rows import Row, indented
from davegui.sheet.drawing.text import RIGHT, TITLE, Span, Style, bold, fitted, label, paragraph
from davegui.sheet.parts.pieces import BETWEEN, card
from davegui.sheet.wording.brief import Brief
from davegui.sheet.wording.profile import Fact

_RANK = 44  # the room beside the name
_WHOLE = 330  # a card up to this tall is not split over two columns


def stat_line(width: float, stats: Stats, size: float) -> Row:
    side = size * 1.6
    marks: list[Placed] = []
    for n, stat in enumerate(STATS):
        x, colour = n * width / len(STATS), STAT_COLOURS[stat]
        marks.append((x, 0, Die(side, stats[stat], colour, WHITE, colour)))
        marks += label(x + side + 2.5, size * 0.2, width, Style(size, "bold", colour), f"{stat.title()} {stats[stat]}")
    return Row(side + 1.5, marks, gap=2, glued=True)


def fact_spans(facts: Iterable[Fact]) -> list[Span]:
    return [span for fact in facts for span in (bold(f"{fact.caption}\u00a0"), f"{fact.value}   ")]


def list_spans(brief: Brief) -> list[list[Span]]:
    return [[bold(f"{heading}\u00a0"), BETWEEN.join(items)] for heading, items in brief.lists.items()]


def card_head(width: float, brief: Brief, size: float, marks: Sequence[Placed] = ()) -> list[Row]:
    """The name and the rank, and under them who it is."""
    rank = label(0, 2.5, width, Style(7.5, "bold", MUTED, RIGHT), brief.rank)
    rows = indented(fitted(width - _RANK, TITLE, brief.name, 9), 0, [*marks, *rank])
    return [*rows, *paragraph(width, Style(size, "italic", MUTED), BETWEEN.join(brief.about))]


def framed_card(width: float, brief: Brief, rows: Sequence[Row]) -> list[Row]:
    """A Star's stands out."""
    is_star = brief.rank == RANK_WORDS["star"]
    return card(width, rows, ACCENT if is_star else RULE, TINT if is_star else "", _WHOLE)
