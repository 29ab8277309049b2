"""The whole character on one side, in type as small as that takes."""

from collections.abc import Iterator
from itertools import chain

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.drawing.marks import picture
from davegui.sheet.layouts.page_flow import column_width, fit_within_pages
from davegui.sheet.layouts.sheet_header import sheet_flow, top_rows
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts import panels
from davegui.sheet.parts.sections import Sections
from davegui.sheet.parts.trackers import condition_rows

# Type sizes in points, from the one we like to the smallest that still reads, and whether the reminders have room.
_FITS = ((8.6, True), (7.9, True), (7.5, True), (7.5, False), (7.0, False), (6.6, False))
_TIGHT = 7.5


def compact_sheet(profile: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    top = top_rows(profile, options, look, picture(profile.portrait, *panels.THUMBNAIL))
    if held := profile.trackers.conditions:
        top += condition_rows(column_width(options.paper), held, _TIGHT)

    def pages(fit: tuple[float, bool]) -> Iterator[Page]:
        size, reminded = fit
        flow = sheet_flow(profile, options, look)
        if reminded:
            flow.reserve_footer(panels.rules_strip(flow.width, profile.reminders, 7))
        lists = Sections(profile, column_width(options.paper, 2), size, tight=size <= _TIGHT)
        yield from flow.add_rows(top)
        yield from flow.add_rows(chain(lists.attacks(), lists.knacks(), lists.texts(), lists.gear_list()), 2)
        yield from flow.notes(profile.story, size)
        yield from flow.end_section("" if profile.story else "Notes", least=1 if options.fillable else 0)
        yield flow.last_page()

    return list(fit_within_pages(1, pages, _FITS))
