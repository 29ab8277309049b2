"""Lays out a whole character on one page, shrinking the text as far as necessary."""

from collections.abc import Iterator
from itertools import chain

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.layouts.page_flow import column_width, fit_within_pages
from davegui.sheet.layouts.sheet_header import sheet_flow, top_rows
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts import panels
from davegui.sheet.parts.sections import Sections
from davegui.sheet.parts.trackers import condition_rows

# The styles to try in turn: (text size in points, whether to print the rule reminders).
_FITS = ((8.6, True), (7.9, True), (7.5, True), (7.5, False), (7.0, False), (6.6, False))
_TIGHT_SIZE = 7.5


def compact_sheet(content: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    top = top_rows(content, options, look)
    if held := content.trackers.conditions:
        top += condition_rows(column_width(options.paper), held, _TIGHT_SIZE)

    def pages(fit: tuple[float, bool]) -> Iterator[Page]:
        size, with_reminders = fit
        flow = sheet_flow(content, options, look)
        if with_reminders:
            flow.reserve_footer(panels.rules_strip(flow.width, content.reminders))
        lists = Sections(content, column_width(options.paper, 2), size, tight=size <= _TIGHT_SIZE)
        yield from flow.add_rows(top)
        yield from flow.add_rows(
            chain(lists.attacks(), lists.knacks(), lists.texts(), lists.gear(), lists.conditions(own=True)), 2
        )
        yield from flow.add_notes(content.story, size)
        yield from flow.fill_with_lines("" if content.story else "Notes", least=1 if options.fillable else 0)
        yield flow.last_page()

    return list(fit_within_pages(1, pages, _FITS))
