"""A character in brief: the lines that the cast sheet and the picture share."""

from collections.abc import Iterable

from davegui.rules.basics.stats import STATS, Stats
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.inks import WHITE
from davegui.sheet.drawing.marks import Die, Placed
from davegui.sheet.drawing.rows import Row
from davegui.sheet.drawing.text import Span, Style, bold, label
from davegui.sheet.parts.pieces import BETWEEN
from davegui.sheet.wording.brief import Brief
from davegui.sheet.wording.profile import Fact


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
