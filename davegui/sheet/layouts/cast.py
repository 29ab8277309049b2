"""Lays out the Director's cast sheet, with a card for each member. Identical members share a card."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.stat_block import CastGroup
from davegui.sheet.content.trackers import Track, Trackers
from davegui.sheet.drawing.marks import Bookmark, moved
from davegui.sheet.drawing.rows import Row, beside, block
from davegui.sheet.drawing.text import CAPTION, TextStyle, bold, label, paragraph
from davegui.sheet.layouts.page_flow import PageFlow, column_width, fit_within_pages
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts import stat_block
from davegui.sheet.parts.elements import CARD_PAD, ENTRY_GAP, entry_rows, prose, table_row
from davegui.sheet.parts.tick_boxes import TickShape, tick_shapes, write_in

_TICK = 11
_PITCH = 12.5


def cast_pages(
    title: str,
    head_count: str,
    groups: Callable[[], Iterable[CastGroup]],
    notes: str,
    options: PrintOptions,
    look: Look,
) -> Iterator[Page]:
    """Yield the pages of the cast sheet. After the first few, each page is laid out only when it is needed."""
    half = column_width(options.paper, 2)

    def pages(tight: bool) -> Iterator[Page]:
        flow = PageFlow(options, look, title)
        yield from flow.add_title(head_count, "Cast")
        yield from flow.add_rows((row for group in groups() for row in _card(half, group, tight)), 2)
        yield from flow.add_notes(notes, 9)
        yield flow.last_page()

    # Crowd the cards if that fits the cast on both sides of one sheet of paper.
    yield from fit_within_pages(2, pages, (False, True))


def _card(width: float, group: CastGroup, tight: bool) -> list[Row]:
    """Return the rows of one group's card. A `tight` card has smaller text and runs its lists together."""
    summary, inner, style = group.summary, width - 2 * CARD_PAD, TextStyle(7 if tight else 7.5)
    rows = stat_block.card_head(inner, summary, style.size, [(0, 0, Bookmark(summary.name))])
    rows = [*(replace(row, glued=True) for row in rows), stat_block.stat_line(inner, summary.stats, 7.5)]
    rows += prose(inner, style.size + 0.5, group.story)
    lists = [stat_block.fact_spans(summary.figures), *stat_block.list_spans(summary)]
    if tight:
        lists = [[span for each in lists for span in (*each, "   ")]]
    for spans in lists:
        rows += block(paragraph(inner, style, *spans), 1)
    for boon in group.boons:
        rows += block(entry_rows(inner, style.size, boon), 1)
    return stat_block.framed_card(width, summary, [*rows, *member_trackers(inner, group.members)])


def member_trackers(width: float, members: Sequence[tuple[str, Trackers]]) -> list[Row]:
    """Return the Wound boxes and other trackers of one member, or a row of them for each of several."""
    return _single_member_rows(width, members[0][1]) if len(members) == 1 else _member_table(width, members)


class _DrawnTracker(NamedTuple):
    """One tracker as it is drawn on a card, with its caption and its width."""

    caption: str
    width: float
    row: Row


def _drawn_trackers(trackers: Trackers, widest: float) -> list[_DrawnTracker]:
    def ticks(caption: str, shape: TickShape, track: Track) -> _DrawnTracker:
        width = min(widest, max(1, track.most) * _PITCH)
        return _DrawnTracker(caption, width, tick_shapes(width, shape, track, _TICK))

    wounds, energy, spark, survival, contamination, _ = trackers
    found = [ticks("Wounds", "wound", wounds)]
    if energy:
        most = label(24, 1.4, 60, CAPTION, f"of {energy.most:,}")
        found.append(
            _DrawnTracker("Energy", 34 + 4 * len(str(energy.most)), Row(_TICK, write_in(22, _TICK, energy) + most))
        )
    if spark:
        found.append(ticks("Spark", "spark", spark))
    if survival:
        found.append(ticks("Exhaustion", "level", survival.exhaustion))
    if contamination:
        found.append(_DrawnTracker("Contamination", 22, Row(_TICK, write_in(22, _TICK, contamination.points))))
    return found


def _single_member_rows(width: float, trackers: Trackers) -> list[Row]:
    """Return a single member's trackers, with as many on each line as fit, followed by its conditions."""
    lines: list[list[tuple[float, list[Row]]]] = []
    x = width
    for caption, taken, track in _drawn_trackers(trackers, width / 2):
        indent = 6 + len(caption) * 3.7
        if x + indent + taken > width:
            lines.append([])
            x = 0
        marks = label(0, 1.2, width, TextStyle(7, "bold"), caption) + moved(track.marks, indent, 0)
        lines[-1].append((x, [Row(track.height, marks, gap=3)]))
        x += indent + taken + 4
    held = paragraph(width, TextStyle(7.5, "bold"), ENTRY_GAP.join(trackers.conditions))
    return [*(row for line in lines for row in beside(*line)), *block(held, 2)]


def _member_table(width: float, members: Sequence[tuple[str, Trackers]]) -> list[Row]:
    """Return a table of trackers with one row for each member."""
    step = 50
    rows: list[Row] = []
    for name, trackers in members:
        tracks = _drawn_trackers(trackers, step - 4)
        places = [width - step * n for n in range(len(tracks), 0, -1)]
        if not rows:
            captions = (paragraph(step + 8, CAPTION, track.caption) for track in tracks)
            rows += [replace(row, gap=3, glued=True) for row in beside(*zip(places, captions, strict=True))]
        who = paragraph(places[0] - 4, TextStyle(7.5), bold(name), f"  {ENTRY_GAP.join(trackers.conditions)}".rstrip())
        rows += table_row(width, 1.5, (0, who), *zip(places, ([track.row] for track in tracks), strict=True))
    return rows
