"""Lays out a character's stat block on one page that is as narrow as a phone and as long as necessary."""

from collections.abc import Sequence

from davegui.art import emblem_art
from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import Fact, Portrait
from davegui.sheet.content.entries import CREDIT
from davegui.sheet.content.stat_block import LISTS_SHOWN_BY_LINE, StatBlock
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.colours import ACCENT, TINT, WHITE, Inks
from davegui.sheet.drawing.marks import Art, Die, PlacedMark, box, moved
from davegui.sheet.drawing.rows import Row, block, height_of, indented, stack
from davegui.sheet.drawing.text import CAPTION, CENTRE, TITLE, TextStyle, fitted, label, paragraph
from davegui.sheet.page import Page
from davegui.sheet.parts import stat_block
from davegui.sheet.parts.elements import CARD_PAD, ENTRY_GAP, section
from davegui.sheet.parts.portrait import round_portrait

_WIDTH = 300  # a phone is about 380 points wide, so it shows the text slightly enlarged
_PAD = 12
_INNER = _WIDTH - 2 * _PAD
_SIZE = 10.5
_PORTRAIT = 76
_CREST = 28


def phone_page(summary: StatBlock, trackers: Sequence[Fact], portrait: Portrait, look: Look) -> Page:
    head = _head(summary, portrait, look)
    facts = paragraph(_INNER - 2 * CARD_PAD, TextStyle(_SIZE), *stat_block.fact_spans([*trackers, *summary.figures]))
    top = height_of(head) + 2 * _PAD
    marks: list[PlacedMark] = [(0, 0, box(_WIDTH, top, ACCENT)), *stack(head, _PAD, _PAD)]
    marks += moved(_stats(summary.stats), _PAD, top + 10)
    y = top + 66
    marks += [(_PAD, y, box(_INNER, height_of(facts) + 10, TINT, radius=4)), *stack(facts, _PAD + CARD_PAD, y + 5)]
    y += height_of(facts) + 12
    rows: list[Row] = []
    for heading, items in summary.lists.items():
        texts = items if heading in LISTS_SHOWN_BY_LINE else [ENTRY_GAP.join(items)]
        rows += section(
            _INNER, heading, (row for text in texts for row in block(paragraph(_INNER, TextStyle(_SIZE), text), 3))
        )
    rows += block(paragraph(_INNER, CAPTION._replace(align=CENTRE), CREDIT), 12)
    size = _WIDTH, round(y + height_of(rows) + _PAD)
    return Page(size, marks + stack(rows, _PAD, y), Inks(look.accent))


def _head(summary: StatBlock, portrait: Portrait, look: Look) -> list[Row]:
    left = _PORTRAIT + _PAD
    room = _INNER - left - _CREST - 4
    art = round_portrait(portrait, _PORTRAIT, WHITE)
    art.append((_INNER - _CREST, 2, Art(emblem_art(look.emblem), _CREST, WHITE)))
    rows = [*fitted(room, TextStyle(24, "display", WHITE), summary.name, 21)]
    rows += block(paragraph(room, TextStyle(_SIZE, "italic", WHITE), ENTRY_GAP.join((summary.rank, *summary.about))), 2)
    rows.append(Row(max(0, _PORTRAIT - height_of(rows))))
    return indented(rows, left, art)


def _stats(stats: Stats) -> list[PlacedMark]:
    step, side = _INNER / len(STATS), 32
    marks: list[PlacedMark] = []
    for n, stat in enumerate(STATS):
        colour = STAT_COLOURS[stat]
        marks.append((n * step + (step - side) / 2, 0, Die(side, stats[stat], colour, WHITE, colour)))
        marks += label(
            n * step, side + 2, step, TITLE._replace(ink=colour, align=CENTRE), f"{stat.title()} {stats[stat]}"
        )
    return marks
