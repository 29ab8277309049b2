"""How every sheet of a character begins, the blank one too."""

from davegui.rules.setting.look import Look
from davegui.sheet.drawing.marks import Picture
from davegui.sheet.drawing.rows import Row
from davegui.sheet.layouts.flow import Flow, column_width
from davegui.sheet.options import Options
from davegui.sheet.parts import panels
from davegui.sheet.parts.gauges import gauges
from davegui.sheet.wording.profile import Profile


def sheet_flow(profile: Profile, options: Options, look: Look) -> Flow:
    return Flow(options, look, profile.name, "This PDF holds the character" if options.fillable else "")


def top_rows(profile: Profile, options: Options, look: Look, portrait: Picture | None = None) -> list[Row]:
    width = column_width(options.paper)
    return [
        *panels.name_band(width, profile, look.emblem, portrait),
        panels.stat_blocks(width, profile.stats),
        *panels.figure_tiles(width, profile, options.fillable),
        *gauges(width, profile.trackers, options.fillable, blank=profile.stats is None),
    ]
