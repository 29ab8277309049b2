"""The panels at the top and the foot of a sheet.

An empty value leaves room to write in, which is how the blank sheet is made.
"""

from collections.abc import Sequence

from davegui.art import emblem_art
from davegui.rules.basics.stats import HIGHEST_RATING, RATING_WORDS, STAT_DESCRIPTIONS, STATS, Stat, Stats
from davegui.rules.setting.sheet_look import Emblem
from davegui.sheet.content.character import Fact, SheetContent
from davegui.sheet.content.rule_reminders import Reminders
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.colours import ACCENT, MUTED, RULE, TINT, WHITE
from davegui.sheet.drawing.marks import (
    Art,
    Die,
    Picture,
    PlacedMark,
    WritingSlot,
    box,
    line,
    moved,
    top_rounded_box,
)
from davegui.sheet.drawing.rows import Frame, Row, beside, block, height_of, indented, stack
from davegui.sheet.drawing.text import CAPTION, CENTRE, RIGHT, TITLE, TextStyle, bold, fitted, label, paragraph
from davegui.sheet.parts.portrait import round_portrait
from davegui.sheet.parts.tick_boxes import number_box

GAP = 6  # between panels
_PORTRAIT_SIZE = 70
_BADGE_WIDTH = 74
_EMBLEM_SIZE = 30
_TILE_HEIGHT = 18  # the height of a tile's value


def stat_panel_width(width: float) -> float:
    """Return the width of one Stat's panel, which the panels below line up with."""
    return (width - 3 * GAP) / 4


def _badge(text: str) -> list[PlacedMark]:
    marks = label(0, 19, _BADGE_WIDTH, TextStyle(8, "display", MUTED, CENTRE), "The Dave System")
    if not text:
        marks += [
            *label(7, 4.4, _BADGE_WIDTH, CAPTION, "RANK"),
            (27, 1.5, WritingSlot("text", "rank", "Rank", _BADGE_WIDTH - 31, 14)),
        ]
    marks += label(0, 1.1, _BADGE_WIDTH, TITLE._replace(ink=WHITE, align=CENTRE), text)
    return [(0, 0, box(_BADGE_WIDTH, 17, ACCENT if text else WHITE, ACCENT, 8.5)), *marks]


def title_band(
    width: float, title: str, subtitle: str, badge: str, emblem: Emblem, least_height: float = 0
) -> list[Row]:
    """Return a document's title, subtitle, badge and emblem, with a line below them."""
    art = moved(_badge(badge), width - _BADGE_WIDTH, 4)
    inner = width - _BADGE_WIDTH - GAP
    if emblem != "none":
        inner -= _EMBLEM_SIZE + GAP
        art.append((inner + GAP - 2, 2, Art(emblem_art(emblem), _EMBLEM_SIZE)))
    name = fitted(inner, TextStyle(27, "display"), title, 12)
    blank = [*label(0, 0, inner, CAPTION, "NAME"), (0, 10, WritingSlot("text", "name", "Name", inner, 26))]
    first, *more = name or [Row(36, blank)]
    rows = [Row(first.height, [*first.marks, *art]), *more]  # the name comes first, for screen readers
    rows += paragraph(inner, TextStyle(11.5, "italic", MUTED), subtitle)
    rule = Row(2, [(0, 0, box(width, 2, ACCENT))], gap=2.5)
    return [*rows, Row(max(0, max(least_height, 34) - height_of(rows))), rule]


def framed(portrait: Picture) -> list[PlacedMark]:
    return [(0, 0, portrait), (0, 0, box(portrait.width, portrait.height, edge=ACCENT, weight=1.2))]


def name_band(width: float, content: SheetContent, emblem: Emblem) -> list[Row]:
    """Return the title band of a character, with the details below it and the portrait beside it."""
    left = _PORTRAIT_SIZE + 10 if content.portrait else 0
    inner = width - left
    step = inner / (len(content.details) + 0.7)
    cells = []
    for n, fact in enumerate(content.details):
        room = (inner - n * step if fact is content.details[-1] else step) - GAP
        marks: list[PlacedMark] = [(0, 12, line(room))]
        if fact.name:
            marks.append((0, -1, WritingSlot("text", fact.name, fact.caption, room, 13)))
        value = paragraph(room, TextStyle(9), fact.value) or [Row(11, marks)]
        cells.append((n * step, [*paragraph(room, CAPTION, fact.caption.upper()), *value]))
    least_height = _PORTRAIT_SIZE - 28 if content.portrait else 0
    rows = title_band(inner, content.name, content.concept, content.rank, emblem, least_height)
    art = round_portrait(content.portrait, _PORTRAIT_SIZE) if content.portrait else []
    return block(indented([*rows, Row(4), *beside(*cells)], left, art))


def _stat_panel(width: float, stat: Stat, rating: int) -> list[PlacedMark]:
    colour, side = STAT_COLOURS[stat], 16
    marks: list[PlacedMark] = [
        (0, 0, top_rounded_box(width, 16, colour, 4)),
        (0, 0, box(width, 55, "", colour, 4, 1)),
        *label(7, 0.9, width, TITLE._replace(ink=WHITE), stat.title()),
        *label(0, 2.8, width - 7, TextStyle(9, "italic", WHITE, RIGHT), RATING_WORDS.get(rating, "")),
        *label(3, 16.5, 25, TextStyle(24, "bold", colour, CENTRE), str(rating or "")),
        *label(0, 43.6, width, CAPTION._replace(align=CENTRE), STAT_DESCRIPTIONS[stat]),
    ]
    if not rating:
        marks += [(6, 39, line(19)), (5, 20, WritingSlot("number", stat, stat.title(), 21, 19))]
    step = (width - 30 - 7 - side) / (HIGHEST_RATING - 1)
    for n in range(HIGHEST_RATING):
        die = Die(side, n + 1, colour, WHITE, colour) if n < rating else Die(side, 0, edge=RULE)
        marks.append((30 + n * step, 22.5, die))
    return marks


def stat_panels(width: float, stats: Stats | None) -> Row:
    each = stat_panel_width(width)
    marks: list[PlacedMark] = []
    for n, stat in enumerate(STATS):
        marks += moved(_stat_panel(each, stat, stats[stat] if stats else 0), n * (each + GAP), 0)
    return Row(55, marks, gap=GAP + 1)


def _value(width: float, text: str) -> Sequence[Row]:
    return fitted(width, TextStyle(13, "bold", align=CENTRE), text, 7)


def _tile(width: float, fact: Fact, editable: bool, fillable: bool) -> Sequence[Row]:
    """Return one figure. With `editable`, an empty box stands beside it, or a field replaces it if `fillable`."""
    if fact.name and (fillable or not fact.value):
        slot = WritingSlot(
            "number" if editable else "text", fact.name, fact.caption, width, _TILE_HEIGHT, fact.value.replace(",", "")
        )
        return [Row(_TILE_HEIGHT + 1, [number_box(width, _TILE_HEIGHT), (0, 0, slot)])]
    half = width / 2
    boxed = editable and not fillable
    first, *more = _value(half - 2 if boxed else width, fact.value)
    marks = moved(first.marks, 0, _TILE_HEIGHT + 1 - first.height if more else (_TILE_HEIGHT - first.height) / 2)
    if boxed:
        marks += moved([number_box(half, _TILE_HEIGHT)], half, 0)
    return [Row(_TILE_HEIGHT + 1, marks), *more]


def figure_tiles(width: float, content: SheetContent, fillable: bool) -> list[Row]:
    """Return the strip of figures, such as Speed, money and XP."""
    tiles = [(fact, False, 1.0) for fact in content.figures] + [(fact, True, 1.6) for fact in content.tallies]
    unit = width / sum(share for _, _, share in tiles)
    cells, x = [], 0.0
    for fact, editable, share in tiles:
        room = unit * share - 12
        caption = f"{fact.caption} · {fact.note}" if fact.note else fact.caption
        words = paragraph(room + 8, CAPTION._replace(align=CENTRE), caption)
        cells.append((x + 2, [*indented(_tile(room, fact, editable, fillable), 4), *words]))
        x += unit * share

    def draw(height: float) -> list[PlacedMark]:
        dividers = [(x - 2, 4, line(0, height - 8)) for x, _ in cells[1:]]
        return [(0, 0, box(width, height, TINT, radius=4)), *dividers]

    return block(beside(*cells), GAP, Frame(draw, 3.5))


def _rolling_reminder(width: float, reminders: Reminders, style: TextStyle) -> list[Row]:
    faces: list[PlacedMark] = []
    for n, (face, score, when) in enumerate(reminders.faces):
        words = paragraph(width / 3, TextStyle(6.5), bold(score), f"\n{when}" if when else "")
        x = n * width / 2.9
        faces += [(x, 1.5, Die(13, face)), *stack(words, x + 15, 8 - height_of(words) / 2)]
    return [*paragraph(width, TITLE, "Rolling"), Row(17, faces), *paragraph(width, style, reminders.tests)]


def _spark_reminder(width: float, reminders: Reminders, style: TextStyle) -> list[Row]:
    rows = indented(
        paragraph(width, TITLE, "Spark"), 0, label(0, 4, width, CAPTION._replace(align=RIGHT), reminders.refill)
    )
    for use in reminders.spark_uses:
        words = paragraph(width - 10, style, bold(f"{use.name}: "), use.gist)
        rows += indented(words, 10, label(0, 0, 12, style._replace(face="bold", ink=ACCENT), str(use.cost)))
    return rows


def rules_strip(width: float, reminders: Reminders) -> Row:
    """Return the panel of rule reminders for the foot of a sheet. Spark is left out for those who have none."""
    style, pad = TextStyle(7), 6
    rolling, fighting = (168.0, 150.0) if reminders.spark_uses else (width / 2, width / 2)
    columns = {
        0.0: _rolling_reminder(rolling - 2 * pad, reminders, style),
        rolling: [*paragraph(fighting, TITLE, "Fighting"), *paragraph(fighting - 2 * pad, style, reminders.fights)],
    }
    if reminders.spark_uses:
        columns[rolling + fighting] = _spark_reminder(width - rolling - fighting - 2 * pad, reminders, style)
    height = max(map(height_of, columns.values())) + 7
    marks: list[PlacedMark] = [(0, 0, box(width, height, TINT, radius=4))]
    for x, rows in columns.items():
        marks += stack(rows, x + pad, 2.5)
    marks += [(x, 5, line(0, height - 10)) for x in columns if x]
    return Row(height, marks, gap=6)
