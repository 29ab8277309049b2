"""Rows of boxes to cross off with a pencil."""

from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from davegui.sheet.marks import INK, MUTED, WHITE, Placed, Shape, box, line, polygon
from davegui.sheet.rows import Row, height_of, stack
from davegui.sheet.text import CAPTION, CENTRE, Style, fitted, label, paragraph

Token = Literal["wound", "spark", "level"]
_GROUP = 5
_AIR = 3


@lru_cache(maxsize=16)
def _token(token: Token, side: float) -> Shape:
    """Each tracker has a shape of its own, so that it is found at a glance."""
    if token == "level":
        return box(side, side, WHITE, INK, side / 6, 0.8)
    if token == "spark":
        star = ((0.5, 0), (0.69, 0.31), (1, 0.5), (0.69, 0.69), (0.5, 1), (0.31, 0.69), (0, 0.5), (0.31, 0.31))
        return polygon([(x * side, y * side) for x, y in star], WHITE, INK, 0.8)
    drop = QPainterPath()
    drop.moveTo(side / 2, 0)
    drop.arcTo(QRectF(side * 0.15, side * 0.3, side * 0.7, side * 0.7), 150, 240)
    drop.closeSubpath()
    return Shape(drop, WHITE, INK, 0.8)


def _cross(x: float, y: float, side: float) -> list[Placed]:
    inset, reach, weight = side * 0.2, side * 0.6, max(0.8, side / 12)
    return [
        (x + inset, y + inset, line(reach, reach, INK, weight)),
        (x + inset, y + inset + reach, line(reach, -reach, INK, weight)),
    ]


def write_in(width: float, height: float, value: int | None) -> list[Placed]:
    """A box for a number that changes."""
    text = "" if value is None else f"{value:,}"
    rows = fitted(width - 2, Style(round(height * 0.6), "bold", align=CENTRE), text, 6.5)
    if len(rows) > 1:  # millions, which no box this size could hold
        rows = paragraph(width - 2, Style(6.5, "bold", align=CENTRE), f"{value:.0e}")
    marks = stack(rows, 1, (height - height_of(rows)) / 2)
    return [(0, 0, box(width, height, WHITE, INK, 2.5, 0.7)), *marks]


def _too_many(width: float, most: int, used: int | None) -> Row:
    return Row(21, write_in(min(40, width), 12, used) + label(0, 13, width + 8, CAPTION, f"of {most:,}"))


def tokens(width: float, token: Token, most: int, used: int | None, side: float) -> Row:
    """`used` of them are crossed off. They shrink to fit, and give way to a written number if there are too many."""
    side = min(side, max(9, int((width + _AIR) / max(1, most) - _AIR)))
    step = side + _AIR
    across = max(1, int((width + _AIR) / step))
    if most > 3 * across:
        return _too_many(width, most, used)
    marks: list[Placed] = []
    for n in range(most):
        x, y = n % across * step, n // across * step
        marks += [(x, y, _token(token, side)), *(_cross(x, y, side) if n < (used or 0) else ())]
    return Row(max(1, -(-most // across)) * step - _AIR, marks)


@lru_cache(maxsize=16)
def _cells(number: int, side: float) -> Shape:
    path = QPainterPath()
    path.addRect(QRectF(0, 0, number * side, side))
    for n in range(1, number):
        path.moveTo(n * side, 0)
        path.lineTo(n * side, side)
    return Shape(path, WHITE, MUTED, 0.5)


def cells(width: float, most: int, used: int | None, side: float) -> Row:
    """One box a point, in fives, for the long tracks."""
    step = _GROUP * side + _AIR
    across = max(1, int((width + _AIR) / step))
    if most > 7 * across * _GROUP:
        return _too_many(width, most, used)
    marks: list[Placed] = []
    y = 0.0
    for group, start in enumerate(range(0, most, _GROUP)):
        x, y, number = group % across * step, group // across * (side + 2), min(_GROUP, most - start)
        marks.append((x, y, _cells(number, side)))
        for n in range(min(number, (used or 0) - start)):
            marks += _cross(x + n * side, y, side)
    return Row(y + side, marks)
