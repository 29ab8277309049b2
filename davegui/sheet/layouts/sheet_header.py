"""The top of every character sheet, including the blank one."""

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.drawing.rows import Row
from davegui.sheet.layouts.page_flow import PageFlow, column_width
from davegui.sheet.options import PrintOptions
from davegui.sheet.parts import panels
from davegui.sheet.parts.trackers import tracker_rows


def sheet_flow(content: SheetContent, options: PrintOptions, look: Look) -> PageFlow:
    return PageFlow(options, look, content.name, "This PDF holds the character" if options.fillable else "")


def top_rows(content: SheetContent, options: PrintOptions, look: Look) -> list[Row]:
    """Return the name, Stats, figures and trackers with which a sheet begins."""
    width = column_width(options.paper)
    return [
        *panels.name_band(width, content, look.emblem),
        panels.stat_panels(width, content.stats),
        *panels.figure_tiles(width, content, options.fillable),
        *tracker_rows(width, content.trackers, options.fillable, blank=content.stats is None),
    ]
