"""Rows: the slices that a column is built from. A page can break between two rows, never through one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from davegui.sheet.drawing.marks import PlacedMark, moved

# A block no taller than this moves to the next column whole.
SHORT = 130


class Frame(Struct, frozen=True, eq=False):
    """What is drawn behind some rows. Rows split over columns get one for each part."""

    draw: Callable[[float], list[PlacedMark]]  # given the height, padding included
    pad: float


class Row(Struct, frozen=True):
    height: float
    marks: Sequence[PlacedMark] = ()
    gap: float = 0  # above it, except at the top of a column
    glued: bool = False  # to the next row
    frame: Frame | None = None
    resume: "Row | None" = None  # the heading to repeat if a column starts here


def height_of(rows: Iterable[Row]) -> float:
    return sum(row.gap + row.height for row in rows)


def stack(rows: Iterable[Row], x: float = 0, y: float = 0) -> list[PlacedMark]:
    marks = []
    for row in rows:
        marks += moved(row.marks, x, y + row.gap)
        y += row.gap + row.height
    return marks


def beside(*cells: tuple[float, Sequence[Row]]) -> list[Row]:
    """Cells side by side, each at its own x, joined line by line so that a long one can still break."""
    joined = []
    for level in zip_longest(*(rows for _, rows in cells), fillvalue=Row(0)):
        marks = [placed for (x, _), row in zip(cells, level, strict=True) for placed in moved(row.marks, x, row.gap)]
        joined.append(Row(max(row.gap + row.height for row in level), marks))
    return joined


def indented(rows: Sequence[Row], x: float, bullet: Sequence[PlacedMark] = ()) -> list[Row]:
    """`bullet` hangs in the margin of the first row."""
    return [replace(row, marks=[*(() if n else bullet), *moved(row.marks, x, 0)]) for n, row in enumerate(rows)]


def block(rows: Sequence[Row], gap: float = 0, frame: Frame | None = None, short: float = SHORT) -> list[Row]:
    """Rows that belong together. A long block may break, but leaves no line alone."""
    whole, last = height_of(rows) <= short, len(rows) - 1
    return [
        replace(
            row, gap=row.gap if n else gap, glued=n < last and (whole or row.glued or n in (0, last - 1)), frame=frame
        )
        for n, row in enumerate(rows)
    ]
