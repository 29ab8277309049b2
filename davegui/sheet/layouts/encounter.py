"""An encounter's page: its notes, a stat block with Wound boxes for each foe, and lines for the Initiative order."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.conditions import definitions
from davegui.sheet.content.encounter import EncounterText, FoeText
from davegui.sheet.content.entries import Remark
from davegui.sheet.content.fighter import FighterText
from davegui.sheet.drawing.marks import Bookmark
from davegui.sheet.drawing.rows import Row, beside, block
from davegui.sheet.drawing.text import TextSpan, TextStyle, bold, italic, paragraph
from davegui.sheet.layouts.cast import member_trackers
from davegui.sheet.layouts.page_flow import GUTTER, PageFlow, column_width, fit_within_pages
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.sheet.parts import stat_block
from davegui.sheet.parts.elements import CARD_PAD, entry_rows, heading, section, writing_lines

_TEXT_SIZES = (9, 8.5, 8, 7.5)
_ORDER_COLUMNS = 3
_SPARE_TURNS = 2  # lines for latecomers
_INITIATIVE_WIDTH = 28


def encounter_pages(encounter: EncounterText, options: PrintOptions, look: Look) -> Iterator[Page]:
    """Lay out an encounter. It takes one page unless it has very many foes or very long notes."""
    half = column_width(options.paper, 2)
    order = _order_lines(options, encounter.turns + _SPARE_TURNS)

    def pages(size: float) -> Iterator[Page]:
        flow = PageFlow(options, look, encounter.title)
        yield from flow.add_title(encounter.subtitle, "Encounter")
        yield from flow.add_notes(encounter.notes if options.notes else "", 9)
        yield from flow.add_rows(section(flow.width, "Initiative order", order, "Highest first"))
        yield from flow.add_rows([heading(flow.width, "Foes")])
        yield from flow.add_rows((row for foe in encounter.foes for row in _card(half, size, foe, options.notes)), 2)
        yield from flow.fill_with_lines("What happened")
        yield flow.last_page()

    return fit_within_pages(1, pages, _TEXT_SIZES)


def _order_lines(options: PrintOptions, turns: int) -> list[Row]:
    """Return columns of ruled lines, each with room for an Initiative and a name."""
    width = column_width(options.paper, _ORDER_COLUMNS)
    lines = writing_lines(width, ceil(turns / _ORDER_COLUMNS), "order", [_INITIATIVE_WIDTH])
    return beside(*((column * (width + GUTTER), lines) for column in range(_ORDER_COLUMNS)))


def _paragraphs(fighter: FighterText, with_notes: bool) -> Iterator[list[TextSpan]]:
    """Yield the paragraphs between a foe's Stats and its Boons. An ability that a Boon describes is left out."""
    yield stat_block.fact_spans(fighter.block.figures)
    if fighter.nature:
        yield [bold("Type "), fighter.nature]
    if with_notes and fighter.tactics:
        yield [italic(fighter.tactics)]
    for attack in fighter.attacks:
        yield [bold(attack.name), "  " + attack.line]
    described = {entry.title for entry in fighter.boons if entry.written}
    for ability in fighter.abilities:
        if ability.name not in described:
            yield [bold(ability.name), italic(f" ({ability.price})"), f"  {ability.text}"]


def _conditions_given(fighter: FighterText) -> tuple[Remark, ...]:
    """Define the conditions that the foe's Boons name and give."""
    given = (each.action.confers for each in fighter.abilities if each.action and each.action.confers)
    return definitions((each for each in given if each.effects), *(entry.written for entry in fighter.boons))


def _card(width: float, size: float, foe: FoeText, with_notes: bool) -> list[Row]:
    fighter, inner, style = foe.fighter, width - 2 * CARD_PAD, TextStyle(size)
    head = stat_block.card_head(inner, fighter.block, size, [(0, 0, Bookmark(fighter.block.name))])
    rows = [*(replace(row, glued=True) for row in head), stat_block.stat_line(inner, fighter.block.stats, size)]
    for spans in _paragraphs(fighter, with_notes):
        rows += block(paragraph(inner, style, *spans), 2)
    for entry in (*fighter.boons, *fighter.conditions):
        rows += block(entry_rows(inner, size, entry, tight=True), 2)
    for condition in _conditions_given(fighter):
        rows += block(paragraph(inner, style, italic(f"{condition.label}: "), condition.text), 2)
    if with_notes and fighter.directors_notes:
        rows += block(paragraph(inner, style, bold("Director's notes"), f"  {fighter.directors_notes}"), 2)
    return stat_block.framed_card(width, fighter.block, [*rows, *member_trackers(inner, foe.members)])
