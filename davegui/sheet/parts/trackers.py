"""The trackers of a sheet: Energy, Wounds and Spark, the hazards that are switched on, and conditions."""

from typing import NamedTuple

from davegui.sheet.content.trackers import Contamination, Survival, Track, Trackers
from davegui.sheet.drawing.colours import INK
from davegui.sheet.drawing.marks import PlacedMark, WritingSlot, box, moved
from davegui.sheet.drawing.rows import Row, beside, height_of, stack
from davegui.sheet.drawing.text import CAPTION, CENTRE, RIGHT, TITLE, TextStyle, label, paragraph
from davegui.sheet.parts.elements import ENTRY_GAP, card, writing_lines
from davegui.sheet.parts.panels import GAP, stat_panel_width
from davegui.sheet.parts.tick_boxes import (
    centred_number,
    number_box,
    tick_boxes,
    tick_boxes_width,
    tick_shapes,
    write_in,
)

_PAD = 7
_HEAD = 17
_BOX = 19  # the height of a box for a number
_COUNTER = 28  # the height of that box with its caption


class _Panel(NamedTuple):
    """The framed panel of one tracker, with its title, a note and its contents."""

    width: float
    title: str
    note: str
    rows: list[Row]


def _panel_row(panels: list[_Panel]) -> Row:
    """Place the panels side by side, and make them all as tall as the tallest."""
    body = max(height_of(panel.rows) for panel in panels)
    height, x = _HEAD + body + 5, 0.0
    marks: list[PlacedMark] = []
    for width, title, note, rows in panels:
        marks.append((x, 0, box(width, height, edge=INK, radius=4, weight=0.8)))
        marks += label(x + _PAD, 1.6, width, TITLE, title)
        marks += label(x, 5.4, width - _PAD, CAPTION._replace(align=RIGHT), note)
        marks += stack(rows, x + _PAD, _HEAD + (body - height_of(rows)) / 2)
        x += width + GAP
    return Row(height, marks, gap=GAP)


def _captioned(marks: list[PlacedMark], caption: str, width: float) -> list[Row]:
    return [Row(_COUNTER, marks + label(-6, _BOX + 1, width + 12, CAPTION._replace(align=CENTRE), caption))]


def _counter(track: Track, caption: str = "", width: float = 34) -> list[Row]:
    return _captioned(write_in(width, _BOX, track), caption or track.label, width)


def _energy(width: float, energy: Track, blank: bool, fillable: bool) -> _Panel:
    side = 90 if fillable else 34  # a fillable sheet has no tick boxes, so its fields can be large enough to tap
    inside = [(0, 0, WritingSlot("number", "energy_max", "Maximum Energy", side, _BOX))]
    maximum = [number_box(side, _BOX), *(inside if blank else centred_number(side, _BOX, energy.most))]
    parts = [(0.0, _captioned(maximum, "Maximum", side)), (side + 4.0, _counter(energy, "Now", side))]
    if not fillable:
        room = width - 2 * _PAD - 79
        lost = 0 if energy.now is None else energy.most - energy.now
        track = tick_boxes(room, energy.most, lost, (room - 9.1) / 20)
        # A long track rises beside the title, where there is room to spare.
        rise = min(11, max(0, track.height - 22))
        parts.append((79, [Row(track.height - rise, moved(track.marks, 0, -rise))]))
    return _Panel(width, "Energy", "", beside(*parts))


def _vitals(width: float, trackers: Trackers, blank: bool, fillable: bool) -> Row:
    wounds, energy, spark = trackers.wounds, trackers.energy, trackers.spark
    each = stat_panel_width(width) if energy else width
    room = each - 2 * _PAD
    limit = f"Knocked Out at {wounds.most}" if wounds.most < 100 else ""  # a longer track states its own length
    panels = [_Panel(each, "Wounds", limit, [tick_shapes(room, "wound", wounds, 24)])]
    if energy:
        panels.insert(0, _energy(2 * each + GAP, energy, blank, fillable))
    if spark:
        panels.append(_Panel(each, "Spark", f"Pool of {spark.most:,}", [tick_shapes(room, "spark", spark, 20)]))
    return _panel_row(panels)


def _survival(width: float, survival: Survival) -> _Panel:
    room = width - 2 * _PAD - 44
    track = tick_shapes(room - 52, "level", survival.exhaustion, 11)
    marks = label(0, 0, 52, TextStyle(9, "bold"), "Exhaustion") + moved(track.marks, 52, 0)
    rows = [Row(track.height + 2, marks), *paragraph(room, CAPTION, survival.levels)]
    right = Row(height_of(rows), stack(rows))
    return _Panel(width, "Survival", survival.note, beside((0, _counter(survival.rations)), (44, [right])))


def _stages(room: float, contamination: Contamination, fillable: bool) -> list[Row]:
    """Return a box for each Contamination point, grouped by stage.

    If the boxes do not fit, or the sheet is fillable, return one box for the number instead.
    """
    points, stages = contamination.points, contamination.stages
    starts = [start for _, start in stages]
    sizes = [end - start for start, end in zip(starts, (*starts[1:], starts[-1] + 1), strict=True)]
    side, x = 7.0, 0.0
    widths = [max(30, tick_boxes_width(size, side)) for size in sizes]
    if fillable or min(sizes) < 1 or sum(widths) + 3 * 4 > room:
        legend = ", ".join(f"{name}\u00a0from\u00a0{start}" for name, start in stages)
        return beside((0, _counter(points, "Points")), (44, [Row(0, label(0, 1, room - 44, CAPTION, legend))]))
    marks: list[PlacedMark] = []
    for (name, start), size, width in zip(stages, sizes, widths, strict=True):
        marks += moved(tick_boxes(width, size, (points.now or 0) - start + 1, side).marks, x, 2)
        span = f"{start}+" if start == starts[-1] else f"{start}–{start + size - 1}"
        marks += label(x, 11, width + 4, TextStyle(7, "bold"), name) + label(x, 20, width, CAPTION, span)
        x += width + min(12, (room - sum(widths)) / 3)
    return [Row(_COUNTER, marks)]


def _contamination(width: float, contamination: Contamination, fillable: bool) -> _Panel:
    track = _stages(width - 2 * _PAD - 44, contamination, fillable)
    return _Panel(width, "Contamination", contamination.note, beside((0, _counter(contamination.hours)), (44, track)))


def tracker_rows(width: float, trackers: Trackers, fillable: bool, blank: bool = False) -> list[Row]:
    survival, contamination = trackers.survival, trackers.contamination
    each = (width - GAP) / 2 if survival and contamination else width
    hazards = []
    if survival:
        hazards.append(_survival(each, survival))
    if contamination:
        hazards.append(_contamination(each, contamination, fillable))
    vitals = _vitals(width, trackers, blank, fillable)
    return [vitals, _panel_row(hazards)] if hazards else [vitals]


def condition_rows(width: float, held: tuple[str, ...], size: float) -> list[Row]:
    """Return a panel with the character's conditions and a line for writing more."""
    left = 70
    room = width - 2 * _PAD - left
    rows = [*paragraph(room, TextStyle(size, "bold"), ENTRY_GAP.join(held)), *writing_lines(room, 1, "condition")]
    title = Row(0, label(0, 0, left, TITLE, "Conditions"))
    return card(width, beside((0, [title]), (left, rows)), INK)
