"""How every sheet of a character begins, the blank one too."""

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.drawing.marks import Picture
from davegui.sheet.drawing.rows import Row
from davegui.sheet.layouts.page_flow import PageFlow, column_width
from davegui.sheet.options import PrintOptions
from davegui.sheet.parts import panels
from davegui.sheet.parts.trackers import tracker_rows


def sheet_flow(profile: SheetContent, options: PrintOptions, look: Look) -> PageFlow:
    return PageFlow(options, look, profile.name, "This PDF holds the character" if options.fillable else "")


def top_rows(profile: SheetContent, options: PrintOptions, look: Look, portrait: Picture | None = None) -> list[Row]:
    width = column_width(options.paper)
    return [
        *panels.name_band(width, profile, look.emblem, portrait),
        panels.stat_blocks(width, profile.stats),
        *panels.figure_tiles(width, profile, options.fillable),
        *tracker_rows(width, profile.trackers, options.fillable, blank=profile.stats is None),
    ]
