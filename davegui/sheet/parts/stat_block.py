"""The pieces of a stat block that the cast sheet, the bestiary and the phone card share."""

from collections.abc import Iterable, Sequence

from davegui.rules.basics.stats import RANK_WORDS, STATS, Stats
from davegui.sheet.content.character import Fact
from davegui.sheet.content.stat_block import StatBlock
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.colours import ACCENT, MUTED, RULE, TINT, WHITE
from davegui.sheet.drawing.marks import Art, Die, PlacedMark
from davegui.sheet.drawing.rows import Row, height_of, indented
from davegui.sheet.drawing.text import RIGHT, TITLE, TextSpan, TextStyle, bold, fitted, label, paragraph
from davegui.sheet.parts.elements import ENTRY_GAP, card

_ART_SIZE = 21
_RANK_WIDTH = 44  # the room beside the name
_UNBROKEN_HEIGHT = 460  # a card up to this tall is not split over two columns


def stat_line(width: float, stats: Stats, size: float) -> Row:
    side = size * 1.6
    marks: list[PlacedMark] = []
    for n, stat in enumerate(STATS):
        x, colour = n * width / len(STATS), STAT_COLOURS[stat]
        marks.append((x, 0, Die(side, stats[stat], colour, WHITE, colour)))
        marks += label(
            x + side + 2.5, size * 0.2, width, TextStyle(size, "bold", colour), f"{stat.title()} {stats[stat]}"
        )
    return Row(side + 1.5, marks, gap=2, glued=True)


def fact_spans(facts: Iterable[Fact]) -> list[TextSpan]:
    return [span for fact in facts for span in (bold(f"{fact.caption}\u00a0"), f"{fact.value}   ")]


def list_spans(summary: StatBlock) -> list[list[TextSpan]]:
    return [[bold(f"{heading}\u00a0"), ENTRY_GAP.join(items)] for heading, items in summary.lists.items()]


def card_head(width: float, summary: StatBlock, size: float, marks: Sequence[PlacedMark] = ()) -> list[Row]:
    """Return the art, the name and the rank, with the concept, species and player below the name."""
    left = _ART_SIZE + 4
    rows = [*fitted(width - left - _RANK_WIDTH, TITLE, summary.name, 9)]
    rows += paragraph(width - left, TextStyle(size, "italic", MUTED), ENTRY_GAP.join(summary.about))
    art = Art(summary.art, min(_ART_SIZE, height_of(rows)))
    rank = label(0, 2.5, width, TextStyle(7.5, "bold", MUTED, RIGHT), summary.rank)
    return indented(rows, left, [*marks, (0, 0, art), *rank])


def framed_card(width: float, summary: StatBlock, rows: Sequence[Row]) -> list[Row]:
    """Put a frame around a stat block. A Star's frame is coloured, so that it stands out."""
    is_star = summary.rank == RANK_WORDS["star"]
    return card(width, rows, ACCENT if is_star else RULE, TINT if is_star else "", _UNBROKEN_HEIGHT)
