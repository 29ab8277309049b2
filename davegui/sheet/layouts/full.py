"""Lays out the full sheet, with what a scene needs on the front and everything else on the back.

A character that does not fit continues on further pages, so that the text stays readable.
"""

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
_UNBROKEN_HEIGHT = 260  # a list on the front page that is no taller than this stays in one column
_MIN_NOTES_HEIGHT = 23 + 2 * WRITING_LINE_HEIGHT  # the least height that is worth ruling for notes, with the heading
_FEW_LETTERS = 2000
_MIN_STORY_WIDTH = 110  # the narrowest that a story beside the portrait may be


class _Fit(NamedTuple):
    """One set of sizes and spacings to try, in order to fit a character on two pages."""

    size: float  # the text size on the back page
    portrait: float  # the length of the portrait's longer side
    blank_rows: int
    tight: bool = False
    gear_in_front: bool = False  # in place of the reminders and the lines for notes
    note_lines: int = 2  # the fewest lines for notes on the back, if the front has none


_FITS = (
    _Fit(10, 220, 4),
    _Fit(_SIZE, 170, 3),
    _Fit(_SIZE, 130, 2, tight=True),
    _Fit(_SIZE, 130, 2, tight=True, gear_in_front=True),
    _Fit(_SIZE, 90, 1, tight=True, gear_in_front=True, note_lines=0),
)


def full_sheet(content: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    width = column_width(options.paper)
    top = [*top_rows(content, options, look), *condition_rows(width, content.trackers.conditions, _SIZE)]

    def pages(fit: _Fit) -> Iterator[Page]:
        flow = sheet_flow(content, options, look)
        wide = Sections(content, width, fit.size, fit.tight)
        gear = list(wide.gear_table(fit.blank_rows, boxes=not options.fillable))
        yield from flow.add_rows(top)
        yield from _add_actions(flow, content, options, fit.tight)
        if fit.gear_in_front:
            yield from flow.add_rows(gear)
        has_lines = flow.number == 1 and flow.room >= _MIN_NOTES_HEIGHT
        if flow.number == 1:
            yield from _end_front(flow, content)
        half = column_width(options.paper, 2)
        texts = Sections(content, half, fit.size, fit.tight).texts()
        yield from flow.add_rows([*_portrait_and_story(half, content, fit), *texts], 2)
        if not fit.gear_in_front:
            yield from flow.add_rows(gear)
        least = max(fit.note_lines, 1 if options.fillable else 0)
        yield from flow.end_section("Notes", 0 if has_lines else least)
        yield flow.last_page()

    # Trying the largest size means laying out every text twice, so it is tried only for short characters.
    entries = [*chain(*content.texts.values()), *(item.wording for item in content.gear)]
    letters = len(content.story) + sum(len(entry.title + entry.text) for entry in entries)
    short = letters <= _FEW_LETTERS and not content.trademarks
    return list(fit_within_pages(2, pages, _FITS if short else _FITS[1:]))


def _add_actions(flow: PageFlow, content: SheetContent, options: PrintOptions, crowded: bool) -> Iterator[Page]:
    """Add the attacks and Knacks side by side and the abilities below them, tightened if they would not fit."""
    for tight in (crowded, True):
        half = Sections(content, column_width(options.paper, 2), _SIZE, tight)
        lists = [list(half.attacks(spare=2)), list(half.knacks())]
        abilities = list(Sections(content, flow.width, _SIZE, tight).abilities())
        if max(map(height_of, lists)) + height_of(abilities) <= flow.room:
            break
    whole = min(_UNBROKEN_HEIGHT, flow.room - height_of(abilities))
    yield from flow.add_rows([row for rows in lists if rows for row in block(rows, rows[0].gap, short=whole)], 2)
    yield from flow.add_rows(abilities)


def _end_front(flow: PageFlow, content: SheetContent) -> Iterator[Page]:
    """Finish the front page with lines for notes, and with the rule reminders if there is room for both."""
    strip = panels.rules_strip(flow.width, content.reminders, _SIZE)
    if height_of([strip]) + _MIN_NOTES_HEIGHT <= flow.room:
        flow.reserve_footer(strip)
    yield from flow.end_section("Notes")
    yield flow.next_page()


def _portrait_and_story(width: float, content: SheetContent, fit: _Fit) -> list[Row]:
    """Return the portrait and the story, side by side if that saves room."""
    below = list(section(width, "Story", prose(width, fit.size, content.story)))
    portrait = picture(content.portrait, fit.portrait, fit.portrait)
    if portrait is None:
        return below
    left = portrait.width + 10
    art = panels.framed(portrait)
    if below and width - left >= _MIN_STORY_WIDTH and height_of(below) <= portrait.height:
        story = list(section(width - left, "Story", prose(width - left, fit.size, content.story)))
        tall = height_of(story) - story[0].gap
        if tall <= portrait.height + height_of(below):
            return [Row(max(tall, portrait.height + 1), art + stack(story, left, -story[0].gap), gap=7)]
    return [Row(portrait.height + 1, moved(art, (width - portrait.width) / 2, 0), gap=7), *below]
