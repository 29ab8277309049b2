"""The top and the foot of a sheet. An empty value leaves room for a pencil, which is how the blank sheet is made."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import BEST, RATING_WORDS, STAT_COVERS, STATS, Stat, Stats
from davegui.rules.basics.words import count, successes
from davegui.rules.play import pools
from davegui.rules.play.reference import spark_uses
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.marks import INK, MUTED, RULE, TINT, WHITE, Die, Picture, Placed, box, line, moved
from davegui.sheet.rows import Frame, Row, beside, block, height_of, indented
from davegui.sheet.text import CAPTION, CENTRE, RIGHT, TITLE, Style, bold, fitted, label, paragraph

GAP = 6  # between panels
PORTRAIT = 96, 76
_BADGE = 74


class Blank(NamedTuple):
    caption: str
    value: str = ""
    share: float = 1  # of the width


def quarter(width: float) -> float:
    """The width of a Stat block, which the panels below line up with."""
    return (width - 3 * GAP) / 4


def _stripe(width: float) -> Row:
    step = width / len(STATS)
    return Row(2.2, [(n * step, 0, box(step, 2.2, STAT_COLOURS[stat])) for n, stat in enumerate(STATS)], gap=2.5)


def _badge(text: str) -> list[Placed]:
    marks = label(0, 19, _BADGE, Style(8, "display", MUTED, CENTRE), "The Dave System")
    marks += label(0, 1.1, _BADGE, TITLE._replace(ink=WHITE, align=CENTRE), text)
    if not text:
        marks += label(7, 4.6, _BADGE, CAPTION, "RANK")
    return [(0, 0, box(_BADGE, 17, INK if text else WHITE, INK, 8.5)), *marks]


def title_band(width: float, title: str, subtitle: str, badge: str, tall: float = 0) -> list[Row]:
    inner = width - _BADGE - GAP
    name = fitted(inner, Style(27, "display"), title, 12) or [Row(36, label(0, 0, inner, CAPTION, "NAME"))]
    rows = indented(name, 0, moved(_badge(badge), width - _BADGE, 4))
    rows += paragraph(inner, Style(10.5, "italic", MUTED), subtitle)
    return [*rows, Row(max(0, max(tall, 34) - height_of(rows))), _stripe(width)]


def name_band(
    width: float, name: str, concept: str, rank: str, fields: Sequence[Blank], portrait: Picture | None
) -> list[Row]:
    left = portrait.width + 11 if portrait else 0
    inner = width - left
    cells, x = [], 0.0
    for field in fields:
        room = inner * field.share / sum(each.share for each in fields)
        value = fitted(room - GAP, Style(9), field.value, 7.5) or [Row(11, [(0, 12, line(room - GAP))])]
        cells.append((x, [*paragraph(room - GAP, CAPTION, field.caption.upper()), *value]))
        x += room
    rows = title_band(inner, name, concept, rank, PORTRAIT[1] - 28 if portrait else 0)
    art: list[Placed] = []
    if portrait:
        top = (PORTRAIT[1] - portrait.height) / 2
        art = [(0, top, portrait), (0, top, box(portrait.width, portrait.height, edge=INK, weight=1.2))]
    return block(indented([*rows, Row(4), *beside(*cells)], left, art))


@lru_cache(maxsize=64)
def _stat_block(width: float, stat: Stat, rating: int) -> list[Placed]:
    colour, side = STAT_COLOURS[stat], 16
    marks: list[Placed] = [
        (0, 0, box(width, 55, WHITE, colour, 4, 1)),
        (0, 0, box(width, 16, colour, radius=4)),
        (0, 8, box(width, 8, colour)),
        *label(7, 0.9, width, TITLE._replace(ink=WHITE), stat.title()),
        *label(0, 4.2, width - 7, Style(7.5, "italic", WHITE, RIGHT), RATING_WORDS.get(rating, "")),
        *label(3, 16.5, 25, Style(24, "bold", colour, CENTRE), str(rating or "")),
        *label(0, 44, width, CAPTION._replace(align=CENTRE), STAT_COVERS[stat]),
    ]
    if not rating:
        marks.append((6, 39, line(19)))
    step = (width - 30 - 7 - side) / (BEST - 1)
    for n in range(BEST):
        die = Die(side, n + 1, colour, WHITE, colour) if n < rating else Die(side, 0, edge=RULE)
        marks.append((30 + n * step, 22.5, die))
    return marks


def stat_blocks(width: float, stats: Stats | None) -> Row:
    each = quarter(width)
    marks: list[Placed] = []
    for n, stat in enumerate(STATS):
        marks += moved(_stat_block(each, stat, stats[stat] if stats else 0), n * (each + GAP), 0)
    return Row(55, marks, gap=GAP + 1)


def figure_tiles(width: float, fields: Sequence[Blank]) -> list[Row]:
    step = width / len(fields)
    cells = []
    for n, field in enumerate(fields):
        value = fitted(step - 8, Style(13, "bold", align=CENTRE), field.value, 8) or [Row(17)]
        cells.append((n * step + 4, [*value, *paragraph(step - 8, CAPTION._replace(align=CENTRE), field.caption)]))

    def draw(height: float) -> list[Placed]:
        dividers = [(n * step, 4, line(0, height - 8)) for n in range(1, len(fields))]
        return [(0, 0, box(width, height, TINT, radius=4)), *dividers]

    return block(beside(*cells), GAP, Frame(draw, 3))


@lru_cache(maxsize=8)
def rules_strip(width: float, rules: Numbers) -> Row:
    """What a player asks most often: what the faces score, and what Spark buys."""
    height, half, small = 62, width / 2, Style(7)
    marks: list[Placed] = [(0, 0, box(width, height, TINT, radius=4)), (half - 22, 6, line(0, height - 12))]
    marks += label(8, 3, half, Style(10, "display"), "Roll one die for each point of the Stat")
    scores = pools.plain_test(rules, 1, knack=True).scores
    for n, face in enumerate((6, 5, 4)):
        x = 8 + n * 76
        marks.append((x, 19, Die(18, face)))
        knack = "\nwith Knack" if face == 4 else ""
        marks += label(x + 22, 19.5 if knack else 23.8, 54, small, bold(successes(scores[face - 1])), knack)
    ties = " Player Characters win ties." if rules.players_win_ties else ""
    test = f"A test passes on {successes(rules.successes_to_pass)}, unless the Director wants more (House)."
    marks += label(8, 40.5, half - 34, small, f"{test}\nIn a contest the higher score wins.{ties}")

    left = half - 14
    marks += label(left, 3, half, Style(10, "display"), "Spend Spark")
    refill = f"Refills after {count(rules.rest_hours, 'hour')} of rest, once in {count(rules.refill_hours, 'hour')}"
    marks += label(left, 6, width - left - 8, CAPTION._replace(align=RIGHT), refill)
    for n, use in enumerate(spark_uses(rules)):
        y = 15.5 + n * 8.6
        marks += label(left, y, 12, small, bold(str(use.cost))) + label(left + 12, y, 64, small, bold(use.name))
        marks += label(left + 76, y, half - 70, small, use.gist)
    return Row(height, marks, gap=8)
