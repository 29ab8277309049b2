"""Boxes to write a number in, and rows of shapes to cross off. On a fillable sheet they are its fields."""

from math import ceil
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from davegui.sheet.content.trackers import Track
from davegui.sheet.drawing.colours import INK, MUTED, WHITE
from davegui.sheet.drawing.marks import PlacedMark, Shape, WritingSlot, box, line, moved, polygon
from davegui.sheet.drawing.rows import Row, height_of, stack
from davegui.sheet.drawing.text import CAPTION, CENTRE, TextStyle, fitted, label, paragraph

TickShape = Literal["wound", "spark", "level"]
_GROUP = 5
_GAP = 3
_SMALLEST = 9  # the smallest shape that can still be crossed off with a pencil


def _outline(shape: TickShape, side: float) -> Shape:
    """Return the outline of a tick shape. Each tracker has its own shape, so that it is easy to find."""
    if shape == "level":
        return box(side, side, WHITE, INK, side / 6, 0.8)
    if shape == "spark":
        star = ((0.5, 0), (0.69, 0.31), (1, 0.5), (0.69, 0.69), (0.5, 1), (0.31, 0.69), (0, 0.5), (0.31, 0.31))
        return polygon([(x * side, y * side) for x, y in star], WHITE, INK, 0.8)
    drop = QPainterPath()
    drop.moveTo(side / 2, 0)
    drop.arcTo(QRectF(side * 0.15, side * 0.3, side * 0.7, side * 0.7), 150, 240)
    drop.closeSubpath()
    return Shape(drop, WHITE, INK, 0.8)


def _cross(side: float) -> list[PlacedMark]:
    inset, reach, weight = side * 0.2, side * 0.6, max(0.8, side / 12)
    return [(inset, inset, line(reach, reach, INK, weight)), (inset, inset + reach, line(reach, -reach, INK, weight))]


def centred_number(width: float, height: float, value: int | None) -> list[PlacedMark]:
    """Return a number centred in a box of that size."""
    text = "" if value is None else f"{value:,}"
    rows = fitted(width - 2, TextStyle(13 if height > 15 else 9, "bold", align=CENTRE), text, 7)
    if len(rows) > 1:  # the number is too long for the box, so it is written with an exponent
        rows = paragraph(width - 2, TextStyle(7, "bold", align=CENTRE), f"{value:.0e}")
    return stack(rows, 1, (height - height_of(rows)) / 2)


def number_box(width: float, height: float) -> PlacedMark:
    return 0, 0, box(width, height, WHITE, INK, 2.5, 0.7)


def write_in(width: float, height: float, track: Track) -> list[PlacedMark]:
    """Return a box in which to write a tracker's number."""
    value = "" if track.now is None else str(track.now)
    slot = WritingSlot(
        "number", track.name, track.label, width, height, value, centred_number(width, height, track.now)
    )
    return [number_box(width, height), (0, 0, slot)]


def _number_instead_of_shapes(width: float, track: Track) -> Row:
    return Row(22, write_in(min(40, width), 13, track) + label(0, 13.5, width + 8, CAPTION, f"of {track.most:,}"))


def tick_shapes(width: float, shape: TickShape, track: Track, side: float) -> Row:
    """Return a shape to cross off for each point of a track.

    The shapes shrink to stay on one line, and then spread over up to three lines. A longer track becomes a box for a
    number.
    """
    most = max(1, track.most)
    lines = ceil(most / max(1, (width + _GAP) // (_SMALLEST + _GAP)))
    if lines > 3:
        return _number_instead_of_shapes(width, track)
    across = ceil(most / lines)
    side = min(side, max(_SMALLEST, (width + _GAP) // across - _GAP))
    marks: list[PlacedMark] = []
    for n in range(track.most):
        x, y = n % across * (side + _GAP), n // across * (side + _GAP)
        slot = WritingSlot("tick", f"{track.name}_{n + 1}", f"{track.label} {n + 1}", side, side)
        if n < (track.now or 0):
            slot = slot._replace(value="Yes", shown=_cross(side))
        marks += [(x, y, _outline(shape, side)), (x, y, slot)]
    return Row(lines * (side + _GAP) - _GAP, marks)


def _cells(number: int, side: float) -> Shape:
    path = QPainterPath()
    path.addRect(QRectF(0, 0, number * side, side))
    for n in range(1, number):
        path.moveTo(n * side, 0)
        path.lineTo(n * side, side)
    return Shape(path, WHITE, MUTED, 0.5)


def tick_boxes_width(most: int, side: float) -> float:
    """Return the width of that many boxes on one line."""
    return most * side + (most - 1) // _GROUP * _GAP


def tick_boxes(width: float, most: int, used: int, side: float, lines: int = 7) -> Row:
    """Return a box for each point of a long track, in groups of five, or an empty row if they exceed `lines`."""
    step = _GROUP * side + _GAP
    across = max(1, int((width + _GAP) / step))
    if not 0 < most <= lines * across * _GROUP:
        return Row(0)
    marks: list[PlacedMark] = []
    y = 0.0
    for group, start in enumerate(range(0, most, _GROUP)):
        x, y, number = group % across * step, group // across * (side + 2), min(_GROUP, most - start)
        marks.append((x, y, _cells(number, side)))
        for n in range(min(number, used - start)):
            marks += moved(_cross(side), x + n * side, y)
    return Row(y + side, marks)
