"""Lays out Boons, Edges, Secrets, Trademark Items and companions as cards: nine to a page, or eight for sleeves."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from davegui.art import emblem_art
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.content.conditions import definitions
from davegui.sheet.content.entries import EntryText, Remark
from davegui.sheet.content.trackers import Track
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.colours import ACCENT, ALERT, INK, MUTED, TINT, WHITE, Inks
from davegui.sheet.drawing.marks import Art, Bookmark, PlacedMark, box, line, moved, top_rounded_box
from davegui.sheet.drawing.rows import Row, block, height_of, indented, stack
from davegui.sheet.drawing.text import CAPTION, CENTRE, RIGHT, TITLE, TextStyle, bold, fitted, italic, label, paragraph
from davegui.sheet.layouts.page_flow import FOOTER_HEIGHT, MARGIN, column_width, footer
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import POINTS, Page
from davegui.sheet.parts import elements
from davegui.sheet.parts.tick_boxes import tick_boxes, tick_shapes

POKER_CARD_SIZE = 180, 252
SLEEVE_CARD_SIZE = 63 * 72 / 25.4, 88 * 72 / 25.4  # 63 by 88 mm
_TRIM = 6  # the margin between the cut and the frame, which allows for uneven cutting
_PAD = 8
_HEADER_HEIGHT = 19
_FOOTER_HEIGHT = 22
_WOUND_SIZE = 14
_REPEATED_TITLE_LINES = 3  # the most lines of a name that a further card repeats
_CUT_LENGTH = 4  # the length of a cut mark
_SIZES = (11.5, 10.5, 9.8, 9)  # text sizes to try; what does not fit at the smallest continues on another card
_ART_SIZES = 34, 76  # the smallest and the largest size of the art above the text


class _CardContent(NamedTuple):
    """What one card shows."""

    wording: EntryText
    sockets: int = 0
    qualities: tuple[EntryText, ...] = ()
    wounds: int = 0  # boxes to tick
    limits: tuple[tuple[str, bool], ...] = ()  # each limit, such as "Once a scene", and whether its box is ticked
    conditions: tuple[Remark, ...] = ()


class _Grid(NamedTuple):
    """The size of a page, and the number and size of the cards on it."""

    page: tuple[float, float]
    across: int
    down: int
    card: tuple[float, float]


def _grid(options: PrintOptions) -> _Grid:
    """Return eight cards of a sleeve's size on a landscape page, or nine as near poker size as the margins allow."""
    width, height = POINTS[options.paper]
    if options.layout == "sleeves":
        return _Grid((height, width), 4, 2, SLEEVE_CARD_SIZE)
    card_width = min(POKER_CARD_SIZE[0], column_width(options.paper) / 3)
    card_height = min(POKER_CARD_SIZE[1], (height - 2 * MARGIN - FOOTER_HEIGHT) / 3)
    return _Grid((width, height), 3, 3, (card_width, card_height))


def _with_rules(entry: _CardContent, content: SheetContent) -> _CardContent:
    """Add the limits of the entry's abilities, and a definition of each condition that the card names."""
    wording = entry.wording
    titles = [each.title for each in (wording, *entry.qualities)]
    known = [*(each for title in titles for each in content.conditions_given_by(title)), *content.known_conditions]
    defined = definitions(known, *(each.whole_text for each in (wording, *entry.qualities)))
    limited = (each for each in content.abilities if each.name in titles and each.limit)
    limits = tuple((each.limit, content.is_current and each.times_used > 0) for each in limited)
    return entry._replace(conditions=defined, limits=limits)


def card_pages(content: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    """Return the pages of cards. There are none if the character has nothing to put on a card."""
    grid = _grid(options)
    width, height = grid.card
    entries = [_CardContent(wording) for wording in (*content.boons, *content.edges, *content.secrets)]
    entries += [_CardContent(item.wording, item.sockets, item.qualities) for item in content.trademarks]
    entries += [_CardContent(each.wording, wounds=each.wounds) for each in content.companions]
    cards = [
        card
        for entry in entries
        for card in _cards(width - 2 * _TRIM, height - 2 * _TRIM, _with_rules(entry, content), content.name, look)
    ]
    left, per_page = (grid.page[0] - grid.across * width) / 2, grid.across * grid.down
    pages: list[Page] = []
    for start in range(0, len(cards), per_page):
        marks: list[PlacedMark] = [] if start else [(0, 0, Bookmark(content.name))]
        for place, card in enumerate(cards[start : start + per_page]):
            down, across = divmod(place, grid.across)
            marks += moved(
                [*moved(card, _TRIM, _TRIM), *_cut_marks(width, height)], left + across * width, MARGIN + down * height
            )
        marks += footer(grid.page, f"Page {len(pages) + 1}")
        pages.append(Page(grid.page, marks, Inks(look.accent, options.ink_saver)))
    return pages


def _cut_marks(width: float, height: float) -> Iterator[PlacedMark]:
    """Yield a cut mark for each corner. The marks follow the card's own edges, because the margin may not print."""
    for (x, across), (y, down) in product(((0, 1), (width, -1)), ((0, 1), (height, -1))):
        yield x, y, line(across * _CUT_LENGTH, 0, INK, 0.4)
        yield x, y, line(0, down * _CUT_LENGTH, INK, 0.4)


def _cards(width: float, height: float, entry: _CardContent, owner: str, look: Look) -> Iterator[list[PlacedMark]]:
    """Yield the marks of the card, and of further cards with the same name if the text is too long for one."""
    inner, room = width - 2 * _PAD, height - _HEADER_HEIGHT - _FOOTER_HEIGHT - 4
    wording = entry.wording
    colour = STAT_COLOURS[wording.stat] if wording.stat else ACCENT
    title = block(fitted(inner, TextStyle(16, "display", align=CENTRE), wording.title, TITLE.size), 2)
    for size in _SIZES:
        body = _body(inner, size, entry)
        art_size = min(_ART_SIZES[1], room - height_of([*title, *body]) - 6)
        if art_size >= _ART_SIZES[0] + 3 * (size - _SIZES[-1]):
            break
    if art_size >= _ART_SIZES[0]:
        parts = [
            [Row(art_size, [((inner - art_size) / 2, 0, Art(wording.art, art_size, colour))], gap=3), *title, *body]
        ]
    else:  # the art goes beside the name, to leave room for a long text
        name = paragraph(inner - 20, TITLE, wording.title)
        head = block(indented(name, 20, [(0, 0, Art(wording.art, 15, colour))]), 3)
        parts = list(_split_into_cards([*head, *body], room, head[:_REPEATED_TITLE_LINES]))
    for number, part in enumerate(parts, 1):
        marks: list[PlacedMark] = [
            (0, 0, box(width, height, TINT if entry.qualities else "", radius=6)),
            (0, 0, top_rounded_box(width, _HEADER_HEIGHT, colour, 6)),
            (0, 0, box(width, height, "", colour, 6, 1)),
            *label(_PAD, 2.4, inner, TITLE._replace(ink=WHITE), wording.kind),
            *stack(part, _PAD, _HEADER_HEIGHT + 3),
            (_PAD, height - _FOOTER_HEIGHT + 2, line(inner)),
            (width - _PAD - 12, height - 16, Art(emblem_art(look.emblem), 12, colour)),
            *stack(paragraph(inner - 16, CAPTION, owner)[:1], _PAD, height - 14.5),
        ]
        if len(parts) > 1:
            marks += label(_PAD, 4.4, inner, TextStyle(9, "italic", WHITE, RIGHT), f"{number} of {len(parts)}")
        yield marks


def _body(width: float, size: float, entry: _CardContent) -> list[Row]:
    wording = entry.wording
    rows = block(paragraph(width, TextStyle(size, "italic", MUTED), wording.facts), 1)
    if entry.sockets:
        rows.append(Row(8, elements.sockets(len(entry.qualities), min(entry.sockets, 16))[0], gap=3))
    if entry.wounds:
        track = Track("", "Wounds", entry.wounds, None)
        track_width = min(width, _WOUND_SIZE * 1.2 * entry.wounds)
        rows += block([tick_shapes(track_width, "wound", track, _WOUND_SIZE)], 3)
    rows += block(paragraph(width, TextStyle(size), wording.text), 4)
    for aside in wording.asides:
        if entry.wounds:  # a companion has many remarks, which should still fit on one card
            rows += block(paragraph(width, TextStyle(size - 1), bold(f"{aside.label} "), aside.text), 2.5)
        else:
            ink = ALERT if aside.tone == "bad" else ACCENT
            rows += block(paragraph(width, TextStyle(size, "bold", ink), aside.label), 5)
            rows += paragraph(width, TextStyle(size), aside.text)
    for quality in entry.qualities:
        rows += elements.quality_rows(width, size, quality)
    small = TextStyle(_SIZES[-1])
    for condition in entry.conditions:
        rows += block(paragraph(width, small, bold(f"{condition.label}: "), condition.text), 4)
    for limit, is_ticked in entry.limits:
        tick_box = moved(tick_boxes(width, 1, int(is_ticked), 8).marks, 0, 1.5)
        rows += block(indented(paragraph(width - 12, small, italic(limit)), 12, tick_box), 4)
    return rows


def _split_into_cards(rows: Sequence[Row], room: float, head: Sequence[Row]) -> Iterator[list[Row]]:
    """Divide the rows among cards. Every card after the first starts with `head`."""
    part: list[Row] = []
    for row in rows:
        if part and height_of([*part, row]) > room:
            yield part
            part = list(head)
        part.append(row)
    yield part
