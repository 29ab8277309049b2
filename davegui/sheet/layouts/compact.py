"""The whole character on one side, in type as small as that takes."""

from collections.abc import Iterator
from itertools import chain

from davegui.rules.setting.look import Look
from davegui.sheet.drawing.marks import picture
from davegui.sheet.layouts.flow import column_width, within
from davegui.sheet.layouts.top import sheet_flow, top_rows
from davegui.sheet.options import Options
from davegui.sheet.page import Page
from davegui.sheet.parts import panels
from davegui.sheet.parts.gauges import conditions
from davegui.sheet.parts.sections import Sections
from davegui.sheet.wording.profile import Profile

# Type sizes in points, from the one we like to the smallest that still reads, and whether the reminders have room.
_FITS = ((8.6, True), (7.9, True), (7.5, True), (7.5, False), (7.0, False), (6.6, False))
_TIGHT = 7.5


def compact_sheet(profile: Profile, options: Options, look: Look) -> list[Page]:
    top = top_rows(profile, options, look, picture(profile.portrait, *panels.THUMBNAIL))
    if held := profile.trackers.conditions:
        top += conditions(column_width(options.paper), held, _TIGHT)

    def pages(fit: tuple[float, bool]) -> Iterator[Page]:
        size, reminded = fit
        flow = sheet_flow(profile, options, look)
        if reminded:
            flow.keep_foot(panels.rules_strip(flow.width, profile.reminders, 7))
        lists = Sections(profile, column_width(options.paper, 2), size, tight=size <= _TIGHT)
        yield from flow.pour(top)
        yield from flow.pour(chain(lists.attacks(), lists.knacks(), lists.texts(), lists.gear_list()), 2)
        yield from flow.notes(profile.story, size)
        yield from flow.rule_off("" if profile.story else "Notes", least=1 if options.fillable else 0)
        yield flow.last_page()

    return list(within(1, pages, _FITS))
