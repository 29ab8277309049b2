"""One leaf: on the front what a scene needs, and on the back all else. It flows on rather than shrink."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.drawing.marks import moved, picture
from davegui.sheet.drawing.rows import Row, block, height_of, stack
from davegui.sheet.layouts.page_flow import PageFlow, column_width, fit_within_pages
from davegui.sheet.layouts.sheet_header import sheet_flow, top_rows
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts import panels
from davegui.sheet.parts.elements import WRITING_LINE_HEIGHT, prose, section
from davegui.sheet.parts.sections import Sections
from davegui.sheet.parts.trackers import condition_rows

_SIZE = 9
_WHOLE = 260  # a list of the front that is no taller than this keeps to one column
_NOTES = 23 + 2 * WRITING_LINE_HEIGHT  # the least room that is worth ruling, with its heading
_FEW_LETTERS = 2000
_NARROWEST = 110  # a story that stands beside the portrait


class _Fit(NamedTuple):
    """What gives way to keep a character on one leaf."""

    size: float  # of the back's type
    portrait: float  # its longer side
    blank_rows: int
    tight: bool = False
    gear_in_front: bool = False  # in place of the reminders and the lines for notes
    note_lines: int = 2  # the fewest on the back, if the front has none


_FITS = (
    _Fit(10, 220, 4),
    _Fit(_SIZE, 170, 3),
    _Fit(_SIZE, 130, 2, tight=True),
    _Fit(_SIZE, 130, 2, tight=True, gear_in_front=True),
    _Fit(_SIZE, 90, 1, tight=True, gear_in_front=True, note_lines=0),
)


def full_sheet(profile: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    width = column_width(options.paper)
    top = [*top_rows(profile, options, look), *condition_rows(width, profile.trackers.conditions, _SIZE)]

    def pages(fit: _Fit) -> Iterator[Page]:
        flow = sheet_flow(profile, options, look)
        wide = Sections(profile, width, fit.size, fit.tight)
        gear = list(wide.gear_table(fit.blank_rows, boxes=not options.fillable))
        yield from flow.add_rows(top)
        yield from _scene(flow, profile, options, fit.tight)
        if fit.gear_in_front:
            yield from flow.add_rows(gear)
        has_lines = flow.number == 1 and flow.room >= _NOTES
        if flow.number == 1:
            yield from _end_front(flow, profile)
        half = column_width(options.paper, 2)
        texts = Sections(profile, half, fit.size, fit.tight).texts()
        yield from flow.add_rows([*_portrait_and_story(half, profile, fit), *texts], 2)
        if not fit.gear_in_front:
            yield from flow.add_rows(gear)
        least = max(fit.note_lines, 1 if options.fillable else 0)
        yield from flow.end_section("Notes", 0 if has_lines else least)
        yield flow.last_page()

    # Trying the largest type means setting every text twice, so it is tried only where it has a chance.
    entries = [*chain(*profile.texts.values()), *(item.wording for item in profile.gear)]
    letters = len(profile.story) + sum(len(entry.title + entry.text) for entry in entries)
    short = letters <= _FEW_LETTERS and not profile.trademarks
    return list(fit_within_pages(2, pages, _FITS if short else _FITS[1:]))


def _scene(flow: PageFlow, profile: SheetContent, options: PrintOptions, crowded: bool) -> Iterator[Page]:
    for tight in (crowded, True):
        half = Sections(profile, column_width(options.paper, 2), _SIZE, tight)
        lists = [list(half.attacks(spare=2)), list(half.knacks())]
        feats = list(Sections(profile, flow.width, _SIZE, tight).abilities())
        if max(map(height_of, lists)) + height_of(feats) <= flow.room:
            break
    whole = min(_WHOLE, flow.room - height_of(feats))
    yield from flow.add_rows([row for rows in lists if rows for row in block(rows, rows[0].gap, short=whole)], 2)
    yield from flow.add_rows(feats)


def _end_front(flow: PageFlow, profile: SheetContent) -> Iterator[Page]:
    """Room to write comes before the reminders, which somebody with so full a sheet knows by now."""
    strip = panels.rules_strip(flow.width, profile.reminders, _SIZE)
    if height_of([strip]) + _NOTES <= flow.room:
        flow.reserve_footer(strip)
    yield from flow.end_section("Notes")
    yield flow.next_page()


def _portrait_and_story(width: float, profile: SheetContent, fit: _Fit) -> list[Row]:
    """Side by side where that saves room."""
    below = list(section(width, "Story", prose(width, fit.size, profile.story)))
    portrait = picture(profile.portrait, fit.portrait, fit.portrait)
    if portrait is None:
        return below
    left = portrait.width + 10
    art = panels.framed(portrait)
    if below and width - left >= _NARROWEST and height_of(below) <= portrait.height:
        story = list(section(width - left, "Story", prose(width - left, fit.size, profile.story)))
        tall = height_of(story) - story[0].gap
        if tall <= portrait.height + height_of(below):
            return [Row(max(tall, portrait.height + 1), art + stack(story, left, -story[0].gap), gap=7)]
    return [Row(portrait.height + 1, moved(art, (width - portrait.width) / 2, 0), gap=7), *below]
