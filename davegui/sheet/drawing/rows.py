"""Rows, the horizontal slices that make up a column. A page can break between two rows, but never inside one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from davegui.sheet.drawing.marks import PlacedMark, moved

# A block no taller than this moves to the next column whole.
SHORT = 130


class Frame(Struct, frozen=True, eq=False):
    """A background or border behind some rows. If the rows are split over columns, each part gets its own."""

    draw: Callable[[float], list[PlacedMark]]  # is given the height, including the padding
    pad: float


class Row(Struct, frozen=True):
    """A slice of a column, with its height, its marks and the rules for breaking a column around it."""

    height: float
    marks: Sequence[PlacedMark] = ()
    gap: float = 0  # the space above the row, except at the top of a column
    glued: bool = False  # whether the row must stay in the same column as the next
    frame: Frame | None = None
    resume: "Row | None" = None  # the heading to repeat if a column starts here


def height_of(rows: Iterable[Row]) -> float:
    return sum(row.gap + row.height for row in rows)


def stack(rows: Iterable[Row], x: float = 0, y: float = 0) -> list[PlacedMark]:
    """Place the rows one below another, starting at (x, y), and return their marks."""
    marks = []
    for row in rows:
        marks += moved(row.marks, x, y + row.gap)
        y += row.gap + row.height
    return marks


def beside(*cells: tuple[float, Sequence[Row]]) -> list[Row]:
    """Place cells side by side, each at its own x. They are joined line by line, so a long cell can still break."""
    joined = []
    for level in zip_longest(*(rows for _, rows in cells), fillvalue=Row(0)):
        marks = [placed for (x, _), row in zip(cells, level, strict=True) for placed in moved(row.marks, x, row.gap)]
        joined.append(Row(max(row.gap + row.height for row in level), marks))
    return joined


def indented(rows: Sequence[Row], x: float, bullet: Sequence[PlacedMark] = ()) -> list[Row]:
    """Move the rows right by `x`, and put `bullet` in the margin of the first row."""
    return [replace(row, marks=[*(() if n else bullet), *moved(row.marks, x, 0)]) for n, row in enumerate(rows)]


def block(rows: Sequence[Row], gap: float = 0, frame: Frame | None = None, short: float = SHORT) -> list[Row]:
    """Keep rows together, with `gap` above them.

    A block taller than `short` may break, but never after its first row or before its last.
    """
    unbroken, last = height_of(rows) <= short, len(rows) - 1
    result = []
    for n, row in enumerate(rows):
        glued = n < last and (unbroken or row.glued or n in (0, last - 1))
        result.append(replace(row, gap=row.gap if n else gap, glued=glued, frame=frame))
    return result
