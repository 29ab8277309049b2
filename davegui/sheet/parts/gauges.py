"""The trackers of a sheet: Energy, Wounds and Spark, and the hazards that are switched on."""

from typing import NamedTuple

from davegui.rules.basics.words import count
from davegui.rules.building import equipment
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.sheet.marks import INK, MUTED, Placed, box, moved
from davegui.sheet.panels import GAP, quarter
from davegui.sheet.rows import Row, beside, height_of, stack
from davegui.sheet.tallies import cells, tokens, write_in
from davegui.sheet.text import CAPTION, CENTRE, RIGHT, TITLE, Style, label, paragraph

_PAD = 7
_HEAD = 17


class Marked(NamedTuple):
    """What is written in the trackers. None leaves one empty for a pencil."""

    energy: int | None = None
    energy_lost: int | None = None
    wounds: int | None = None
    spark_spent: int | None = None
    rations: int | None = None
    exhaustion: int | None = None
    hours_exposed: int | None = None
    contamination: int | None = None


def marked(c: Character, current: bool) -> Marked:
    if not current:
        return Marked()
    play, energy = c.play, figures.energy(c)
    lost, spent = figures.energy_max(c) - energy, figures.spark_max(c) - figures.spark(c)
    return Marked(
        energy, lost, play.wounds, spent, equipment.rations(c), play.exhaustion, play.hours_exposed, play.contamination
    )


class _Gauge(NamedTuple):
    width: float
    title: str
    note: str
    rows: list[Row]


def _shelf(gauges: list[_Gauge]) -> Row:
    """Side by side, and all as tall as the tallest."""
    body = max(height_of(gauge.rows) for gauge in gauges)
    height, x = _HEAD + body + 5, 0.0
    marks: list[Placed] = []
    for width, title, note, rows in gauges:
        marks.append((x, 0, box(width, height, edge=INK, radius=4, weight=0.8)))
        marks += label(x + _PAD, 1.6, width, TITLE, title)
        marks += label(x, 5.8, width - _PAD, CAPTION._replace(align=RIGHT), note)
        marks += stack(rows, x + _PAD, _HEAD + (body - height_of(rows)) / 2)
        x += width + GAP
    return Row(height, marks, gap=GAP)


def _counter(caption: str, value: int | None, width: float = 34) -> Row:
    return Row(28, write_in(width, 19, value) + label(-2, 20.5, width + 4, CAPTION._replace(align=CENTRE), caption))


def _energy(width: float, most: int | None, boxes: int, now: Marked) -> _Gauge:
    left = Row(28, [*_counter("Maximum", most).marks, *moved(_counter("Now", now.energy).marks, 38, 0)])
    room = width - 2 * _PAD - 79
    track = cells(room, boxes, now.energy_lost, (room - 9.1) / 20)
    # A long track rises beside the title, where there is room to spare.
    rise = min(11, max(0, track.height - 22))
    return _Gauge(
        width, "Energy", "", beside((0, [left]), (79, [Row(track.height - rise, moved(track.marks, 0, -rise))]))
    )


def vitals(width: float, c: Character, now: Marked, blank: bool = False) -> Row:
    limit, star = figures.wound_limit(c), c.rank == "star"
    each = quarter(width) if star else width
    room = each - 2 * _PAD
    wounds = _Gauge(each, "Wounds", f"Knocked Out at {limit:,}", [tokens(room, "wound", limit, now.wounds, 24)])
    if not star:
        return _shelf([wounds])
    most, pool = figures.energy_max(c), figures.spark_max(c)
    energy = _energy(2 * each + GAP, None if blank else most, figures.energy_cap(c) if blank else most, now)
    spark = _Gauge(each, "Spark", f"Pool of {pool:,}", [tokens(room, "spark", pool, now.spark_spent, 20)])
    return _shelf([energy, wounds, spark])


def _survival(width: float, c: Character, now: Marked, blank: bool) -> _Gauge:
    rules, room = c.rules, width - 2 * _PAD - 44
    levels = "; ".join(f"{level}: {effect}" for level, effect in condition.exhaustion_effects(rules))
    track = tokens(room - 44, "level", rules.death_level, now.exhaustion, 11)
    marks = label(0, 1, 44, Style(7.5, "bold"), "Exhaustion") + moved(track.marks, 44, 0)
    rows = [Row(track.height + 3, marks), *paragraph(room, CAPTION, f"{levels}.")]
    daily, days = count(figures.rations_per_day(c), "Ration"), count(figures.recovery_days(c), "day")
    note = "____ Rations a day · ____ days to recover" if blank else f"{daily} a day · {days} to recover"
    right = Row(height_of(rows), stack(rows))
    return _Gauge(width, "Survival", note, beside((0, [_counter("Rations", now.rations)]), (44, [right])))


def _stages(room: float, c: Character, points: int | None) -> Row:
    """A box for each point, stage by stage. A longer track than fits is a written number."""
    starts = condition.stage_points(c.rules)[1:]
    sizes = [end - start for start, end in zip(starts, (*starts[1:], starts[-1] + 1), strict=True)]
    side, x = 7.0, 0.0
    widths = [max(30, size * side + (size - 1) // 5 * 3) for size in sizes]
    if min(sizes) < 1 or sum(widths) + 3 * 4 > room:
        stages = ", ".join(f"{name} from {start}" for name, start in zip(condition.STAGES[1:], starts, strict=True))
        return Row(28, [*_counter("Points", points).marks, *label(40, 0, room - 40, CAPTION, stages)])
    marks: list[Placed] = []
    for name, start, size, width in zip(condition.STAGES[1:], starts, sizes, widths, strict=True):
        marks += moved(cells(width, size, max(0, (points or 0) - start + 1), side).marks, x, 2)
        span = f"{start}+" if start == starts[-1] else f"{start}–{start + size - 1}"
        marks += label(x, 11.5, width + 4, Style(6.5, "bold"), name) + label(x, 20, width, Style(6.5, ink=MUTED), span)
        x += width + min(12, (room - sum(widths)) / 3)
    return Row(28, marks)


def _contamination(width: float, c: Character, now: Marked, blank: bool) -> _Gauge:
    hours = "____ hours" if blank else count(figures.exposure_hours(c), "hour")
    track = _stages(width - 2 * _PAD - 44, c, now.contamination)
    rows = beside((0, [_counter("Hours out", now.hours_exposed)]), (44, [track]))
    return _Gauge(width, "Contamination", f"{condition.flavour_name(c.rules)} · test after {hours}", rows)


def hazards(width: float, c: Character, now: Marked, blank: bool = False) -> list[Row]:
    makers = [make for make, on in ((_survival, c.rules.survival), (_contamination, c.rules.contamination)) if on]
    each = (width + GAP) / max(1, len(makers)) - GAP
    return [_shelf([make(each, c, now, blank) for make in makers])] if makers else []
