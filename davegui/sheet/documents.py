"""Everything that davegui prints."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import RANKS
from davegui.rules.basics.words import count
from davegui.rules.building import forge
from davegui.rules.character import figures, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.play.reference import topics
from davegui.sheet import gauges, panels
from davegui.sheet.cast import member_card
from davegui.sheet.flow import Flow, column_width
from davegui.sheet.marks import picture
from davegui.sheet.page import Page, Paper
from davegui.sheet.panels import Blank
from davegui.sheet.parts import PENCIL, heading, pencil_lines, section
from davegui.sheet.rows import Row, block, height_of
from davegui.sheet.sections import Sections, initiative_words
from davegui.sheet.text import Style, bold, paragraph

T = TypeVar("T")

# Type sizes in points, from the one we like to the smallest that still reads. Hardly any sheet needs the last.
_SHEET_SIZES = (8.6, 7.9, 7.5, 7.0, 6.6)
_REFERENCE_SIZES = (8.6, 8.0, 7.5, 7.0)


def sheet(c: Character, paper: Paper, current: bool = False) -> list[Page]:
    """With `current`, the trackers show the state of play. Without, they are left for a pencil."""
    width, has, now = column_width(paper), traits(c), gauges.marked(c, current)
    fields = [
        Blank("Player", c.player.strip()),
        Blank("Species", c.species.title if c.species else ""),
        Blank("Setting", c.setting.strip(), 0.8),
        Blank("Languages", ", ".join(has.languages), 1.7),
    ]
    portrait = picture(c.portrait, *panels.PORTRAIT) if c.portrait else None
    top = [
        *panels.name_band(width, c.title, c.concept.strip(), c.rank.title(), fields, portrait),
        panels.stat_blocks(width, has.stats),
        *panels.figure_tiles(width, _figures(c)),
        gauges.vitals(width, c, now),
        *gauges.hazards(width, c, now),
    ]

    def pages(size: float) -> Iterator[Page]:
        flow = Flow(paper, c.title, panels.rules_strip(width, c.rules))
        yield from flow.pour(top)
        yield from flow.pour(Sections(c, column_width(paper, 2), size).rows(), 2)
        yield from _notes(flow, c.notes, size)
        yield from _spare_lines(flow, headed=not c.notes.strip())
        yield flow.last_page()

    return list(_within(1, pages, _SHEET_SIZES))


def blank_sheet(rules: Numbers, paper: Paper) -> list[Page]:
    width, half, c = column_width(paper), column_width(paper, 2), Character(rules=rules)
    flow = Flow(paper, "The Dave System", panels.rules_strip(width, rules))
    fields = [
        Blank("Concept", "", 1.5),
        Blank("Player"),
        Blank("Species"),
        Blank("Languages", "", 1.5),
    ]
    tiles = [
        Blank(caption) for caption in ("Speed", "Initiative", "Armor Rating", rules.currency, "XP earned", "XP left")
    ]
    top = [
        *panels.name_band(width, "", "", "", fields, None),
        panels.stat_blocks(width, None),
        *panels.figure_tiles(width, tiles),
        gauges.vitals(width, c, gauges.Marked(), blank=True),
        *gauges.hazards(width, c, gauges.Marked(), blank=True),
    ]
    pages = list(flow.pour(top))
    right = [
        ("Edges", "benefit and drawback", 6),
        ("Species and Strangecraft", "", 3),
        ("Gear", "", 5),
        ("Notes", "", 3),
    ]
    if rules.trademark_items:
        right.insert(2, ("Trademark Items", f"a Quality for every {rules.quality_xp} XP earned", 4))
    left = [("Attacks", "roll and damage", 4), ("Knack when…", "a 4 scores too", 5), ("Boons", "", 12)]
    rows = [*_ruled(half, flow.room, left), *_ruled(half, flow.room, right)]
    return [*pages, *flow.pour(rows, 2), flow.last_page()]


def cast_sheet(table: Table, paper: Paper, current: bool = False) -> list[Page]:
    return list(cast_pages(table, paper, current))


def cast_pages(table: Table, paper: Paper, current: bool = False) -> Iterator[Page]:
    """After the first few, each page is laid out only when it is asked for."""
    half, ranks = column_width(paper, 2), [c.rank for c in table.cast]
    tally = ", ".join(count(ranks.count(rank), rank.title()) for rank in RANKS if rank in ranks)

    def pages(tight: bool) -> Iterator[Page]:
        flow = Flow(paper, table.title)
        yield from flow.pour(block(panels.title_band(flow.width, table.title, tally or "Nobody yet", "Cast")))
        yield from flow.pour(chain.from_iterable(member_card(half, c, current, tight) for c in table.cast), 2)
        yield from _notes(flow, table.notes, _SHEET_SIZES[0])
        yield flow.last_page()

    # Two pages are one leaf of paper, which is worth some crowding.
    yield from _within(2, pages, (False, True))


def rules_reference(rules: Numbers, title: str, paper: Paper) -> list[Page]:
    third, title = column_width(paper, 3), title.strip() or "The Dave System"
    subtitle = "The rules in davegui’s words. A sentence marked (House) is not the book’s."

    def lines(texts: Sequence[str], size: float) -> Iterator[Row]:
        for text in texts:
            subject, colon, rest = text.partition(":")
            yield from block(paragraph(third, Style(size), bold(subject + colon), rest), size * 0.3)

    def pages(size: float) -> Iterator[Page]:
        flow = Flow(paper, title)
        yield from flow.pour(block(panels.title_band(flow.width, title, subtitle, "Rules")))
        yield from flow.pour((row for t in topics(rules) for row in section(third, t.title, lines(t.lines, size))), 3)
        yield flow.last_page()

    return list(_within(1, pages, _REFERENCE_SIZES))


def _within(most: int, pages: Callable[[T], Iterator[Page]], styles: Sequence[T]) -> Iterator[Page]:
    """In the first style that needs no more than `most` pages. If none does, crowding gains nothing: the first."""
    roomy = pages(styles[0])
    start = list(islice(roomy, 2 * most + 1))
    within_reach = most < len(start) <= 2 * most  # no style halves the length
    for style in styles[1:] if within_reach else ():
        if len(tried := list(islice(pages(style), most + 1))) <= most:
            return iter(tried)
    return chain(start, roomy)


def _figures(c: Character) -> list[Blank]:
    has = traits(c)
    forging = c.rules.trademark_items and qualities.item_limit(c)
    return [
        Blank("Speed", f"{figures.speed(c):,} ft"),
        Blank("Initiative", initiative_words(c)),
        Blank("Armor Rating", f"{figures.armor_rating(c)[0]:,}"),
        Blank(c.rules.currency, f"{figures.money(c):,}"),
        Blank("XP earned" + (f" · Quality at {forge.next_at(c):,}" if forging else ""), f"{has.xp_earned:,}"),
        Blank("XP left", f"{has.xp_left:,}"),
    ]


def _notes(flow: Flow, notes: str, size: float) -> Iterator[Page]:
    def rows() -> Iterator[Row]:
        gap = 3.0
        for text in notes.splitlines():
            if text.strip():
                yield from block(paragraph(flow.width, Style(size), text), gap, short=0)
            gap = 1 if text.strip() else size * 0.7

    return flow.pour(section(flow.width, "Notes", rows()))


def _spare_lines(flow: Flow, headed: bool) -> Iterator[Page]:
    """Whatever is left of the page is for a pencil."""
    head = [heading(flow.width, "Notes")] if headed else []
    lines = pencil_lines(flow.width, int((flow.room - height_of(head) - 1) // PENCIL))
    return flow.pour(head + lines if lines else [])


def _ruled(width: float, room: float, parts: Sequence[tuple[str, str, int]]) -> list[Row]:
    """One column of the blank sheet, its lines shared out among the headings by weight."""
    heads = [heading(width, title, note) for title, note, _ in parts]
    lines, weight = int((room - height_of(heads) - 1) // PENCIL), sum(share for _, _, share in parts)
    rows: list[Row] = []
    for head, (_, _, share) in zip(heads, parts, strict=True):
        number = max(1, round(lines * share / weight))
        rows += [head, *pencil_lines(width, number)]
        lines, weight = lines - number, weight - share
    return block(rows, heads[0].gap, short=room)
