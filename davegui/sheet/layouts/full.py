"""Lays out the full sheet, with what a scene needs on the front and everything else on the back.

A character that does not fit continues on further pages, so that the text stays readable.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.drawing.marks import moved, picture
from davegui.sheet.drawing.rows import Row, height_of, stack
from davegui.sheet.layouts.page_flow import GUTTER, column_width, fit_within_pages, fits_in_columns
from davegui.sheet.layouts.sheet_header import sheet_flow, top_rows
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts import panels
from davegui.sheet.parts.elements import WRITING_LINE_HEIGHT, prose, section
from davegui.sheet.parts.sections import Sections
from davegui.sheet.parts.trackers import condition_rows

_SIZE = 9
_MIN_NOTES_HEIGHT = 23 + 2 * WRITING_LINE_HEIGHT  # the least height that is worth ruling for notes, with the heading
_FEW_LETTERS = 2000
_MIN_STORY_WIDTH = 110  # the narrowest that a story beside the portrait may be


class _Fit(NamedTuple):
    """One set of sizes and spacings to try, in order to fit a character on two pages."""

    size: float  # the text size on the back page
    portrait: float  # the length of the photo's longer side, or 0 to leave the photo off the back page
    blank_rows: int
    tight: bool = False
    note_lines: int = 2  # the fewest lines for notes on the back, if the front has none


_FITS = (
    _Fit(10, 220, 4),
    _Fit(_SIZE, 170, 3),
    _Fit(_SIZE, 130, 2, tight=True),
    _Fit(_SIZE, 0, 1, tight=True, note_lines=0),
)


class _FrontFit(NamedTuple):
    """One text size and choice of contents to try, in order to fit all that a scene needs on the front page."""

    size: float
    tight: bool = False
    spare_lines: int = 1  # for attacks
    other_talents: bool = True
    reminders: bool = True


_FRONT_FITS = (
    _FrontFit(_SIZE, spare_lines=2),
    _FrontFit(_SIZE),
    _FrontFit(_SIZE, tight=True),
    _FrontFit(8.5, tight=True),
    _FrontFit(8, tight=True),
    _FrontFit(8, tight=True, other_talents=False),
    _FrontFit(8, tight=True, other_talents=False, reminders=False),
)


def full_sheet(content: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    width = column_width(options.paper)
    top = [*top_rows(content, options, look), *condition_rows(width, content.trackers.conditions, _SIZE)]
    front = cache(partial(_front, content, options))  # every fit has the same front page

    def pages(fit: _Fit) -> Iterator[Page]:
        flow = sheet_flow(content, options, look)
        yield from flow.add_rows(top)
        rows, columns, reminders = front(flow.room if flow.number == 1 else 0)
        flow.reserve_footer(reminders)
        yield from flow.add_rows(rows, columns)
        has_lines = flow.number == 1 and flow.room >= _MIN_NOTES_HEIGHT
        if flow.number == 1:
            yield from flow.fill_with_lines("Notes") if has_lines else ()
            yield flow.next_page()
        half = column_width(options.paper, 2)
        back = Sections(content, half, fit.size, fit.tight)
        yield from flow.add_rows(
            [*_portrait_and_story(half, content, fit), *back.texts(), *back.gear(fit.blank_rows)], 2
        )
        least = max(fit.note_lines, 1 if options.fillable else 0)
        yield from flow.fill_with_lines("Notes", 0 if has_lines else least)
        yield flow.last_page()

    # Trying the largest size means laying out every text twice, so it is tried only for short characters.
    entries = [*chain(*content.texts.values()), *(item.wording for item in content.gear)]
    letters = len(content.story) + sum(len(entry.title + entry.text) for entry in entries)
    short = letters <= _FEW_LETTERS and not content.trademarks
    return list(fit_within_pages(2, pages, _FITS if short else _FITS[1:]))


def _front_columns(content: SheetContent, width: float, fit: _FrontFit) -> tuple[list[Row], list[Row]]:
    lists = Sections(content, width, fit.size, fit.tight)
    left = [*lists.attacks(fit.spare_lines), *lists.knacks(), *lists.pack()]
    return left, [*lists.abilities(fit.other_talents), *lists.drawbacks(), *lists.conditions()]


def _front(content: SheetContent, options: PrintOptions, room: float) -> tuple[list[Row], int, Row]:
    """Return the rows of the front page, the number of columns to flow them in, and the strip of reminders.

    Attacks, Knacks and the pack go on the left, and abilities and drawbacks on the right. If a column is too long, the
    lists are tightened and flow from one column into the other. If nothing fits, they continue on the next page.
    """
    half = column_width(options.paper, 2)
    reminders = panels.rules_strip(column_width(options.paper), content.reminders)
    for fit in _FRONT_FITS:
        strip = reminders if fit.reminders else Row(0)
        left, right = _front_columns(content, half, fit)
        height, free = max(height_of(left), height_of(right)), room - height_of([strip])
        if height <= free:
            return [Row(height, stack(left) + stack(right, half + GUTTER))], 1, strip
        if fit.tight and fits_in_columns([*left, *right], 2, free):
            return [*left, *right], 2, strip
        if height_of([*left, *right]) > 4 * room:  # no style can halve the length
            break
    left, right = _front_columns(content, half, _FrontFit(_SIZE, tight=True, other_talents=False))
    return [*left, *right], 2, Row(0)


def _portrait_and_story(width: float, content: SheetContent, fit: _Fit) -> list[Row]:
    """Return the portrait and the story, side by side if that saves room."""
    below = list(section(width, "Story", prose(width, fit.size, content.story)))
    portrait = (
        picture(content.portrait.photo, fit.portrait, fit.portrait) if content.portrait and fit.portrait else None
    )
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
