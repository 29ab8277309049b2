"""Lays out the blank character sheet, on one page."""

from collections.abc import Sequence
from typing import NamedTuple

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.actions import KNACK_RULE
from davegui.sheet.content.attacks import ATTACK_RULE
from davegui.sheet.content.character import SheetContent
from davegui.sheet.drawing.rows import Row, block, height_of
from davegui.sheet.layouts.page_flow import PageFlow, column_width
from davegui.sheet.layouts.sheet_header import top_rows
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts import panels
from davegui.sheet.parts.elements import WRITING_LINE_HEIGHT, heading, writing_lines


class _BlankSection(NamedTuple):
    """A heading on the blank sheet, with its share of the column's ruled lines."""

    title: str
    name: str  # the name of its fields on a fillable sheet
    share: int
    note: str = ""


def blank_page(content: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    flow, half = PageFlow(options, look, "Blank sheet"), column_width(options.paper, 2)
    flow.reserve_footer(panels.rules_strip(flow.width, content.reminders))
    pages = list(flow.add_rows(top_rows(content, options, look)))
    left = [
        _BlankSection("Attacks", "attack", 4, ATTACK_RULE),
        _BlankSection("Knack when…", "knack", 5, KNACK_RULE),
        _BlankSection("Boons", "boon", 12),
    ]
    right = [
        _BlankSection("Edges", "edge", 6, "benefit and drawback"),
        _BlankSection("Species and Strangecraft", "craft", 3),
        _BlankSection("Gear", "gear", 5),
        _BlankSection("Notes", "note", 3),
    ]
    if content.forge_note:
        right.insert(2, _BlankSection("Trademark Items", "trademark", 4, content.forge_note))
    rows = [*_ruled_column(half, flow.room, left), *_ruled_column(half, flow.room, right)]
    return [*pages, *flow.add_rows(rows, 2), flow.last_page()]


def _ruled_column(width: float, room: float, parts: Sequence[_BlankSection]) -> list[Row]:
    """Return one column of headings and ruled lines, dividing the lines according to each section's share."""
    heads = [heading(width, part.title, part.note) for part in parts]
    lines = int((room - height_of(heads) - 1) // WRITING_LINE_HEIGHT)
    weight = sum(part.share for part in parts)
    rows: list[Row] = []
    for head, (_, name, share, _) in zip(heads, parts, strict=True):
        number = max(1, round(lines * share / weight))
        rows += [head, *writing_lines(width, number, name)]
        lines -= number
        weight -= share
    return block(rows, heads[0].gap, short=room)
