"""Lays out Boons, Edges, Secrets, Trademark Items and companions as cards, nine to a page."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from davegui.rules.setting.sheet_look import Look
from davegui.sheet.content.character import SheetContent
from davegui.sheet.content.entries import EntryText
from davegui.sheet.content.trackers import Track
from davegui.sheet.die import STAT_COLOURS
from davegui.sheet.drawing.colours import ACCENT, ALERT, FAINT, INK, MUTED, TINT, WHITE, Inks
from davegui.sheet.drawing.marks import Bookmark, EmblemMark, PlacedMark, box, line, moved, top_rounded_box
from davegui.sheet.drawing.rows import Row, block, height_of, stack
from davegui.sheet.drawing.text import CAPTION, RIGHT, TITLE, TextStyle, bold, fitted, label, paragraph
from davegui.sheet.layouts.page_flow import FOOTER_HEIGHT, MARGIN, column_width, footer
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import POINTS, Page
from davegui.sheet.parts import elements
from davegui.sheet.parts.tick_boxes import tick_shapes

POKER_CARD_SIZE = 180, 252
_CARDS_ACROSS = 3
_TRIM = 6  # the margin between the cut and the frame, which allows for uneven cutting
_PAD = 8
_HEADER_HEIGHT = 19
_FOOTER_HEIGHT = 22
_WOUND_SIZE = 14
_CUT_LENGTH = 4  # the length of a cut mark
_SIZES = (11.5, 10.5, 9.8, 9)  # text sizes to try; what does not fit at the smallest continues on another card
_EMBLEM_SIZES = 40, 64  # the smallest and largest size of the emblem below a short text


class _CardContent(NamedTuple):
    """What one card shows."""

    wording: EntryText
    sockets: int = 0
    qualities: tuple[EntryText, ...] = ()
    wounds: int = 0  # boxes to tick


def card_pages(content: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    """Return the pages of cards. There are none if the character has nothing to put on a card."""
    paper = POINTS[options.paper]
    width = min(POKER_CARD_SIZE[0], column_width(options.paper) / _CARDS_ACROSS)
    height = min(POKER_CARD_SIZE[1], (paper[1] - 2 * MARGIN - FOOTER_HEIGHT) / _CARDS_ACROSS)
    entries = [_CardContent(wording) for wording in (*content.boons, *content.edges, *content.secrets)]
    entries += [_CardContent(*item) for item in content.trademarks]
    entries += [_CardContent(each.wording, wounds=each.wounds) for each in content.companions]
    cards = [
        card
        for entry in entries
        for card in _cards(width - 2 * _TRIM, height - 2 * _TRIM, entry, content.name, look, options.ink_saver)
    ]
    left = (paper[0] - _CARDS_ACROSS * width) / 2
    pages: list[Page] = []
    for start in range(0, len(cards), _CARDS_ACROSS**2):
        marks: list[PlacedMark] = [] if start else [(0, 0, Bookmark(content.name))]
        for place, card in enumerate(cards[start : start + _CARDS_ACROSS**2]):
            down, across = divmod(place, _CARDS_ACROSS)
            marks += moved(
                [*moved(card, _TRIM, _TRIM), *_cut_marks(width, height)], left + across * width, MARGIN + down * height
            )
        marks += footer(options.paper, f"Page {len(pages) + 1}")
        pages.append(Page(paper, marks, Inks(look.accent, options.ink_saver)))
    return pages


def _cut_marks(width: float, height: float) -> Iterator[PlacedMark]:
    """Yield a cut mark for each corner. The marks follow the card's own edges, because the margin may not print."""
    for (x, across), (y, down) in product(((0, 1), (width, -1)), ((0, 1), (height, -1))):
        yield x, y, line(across * _CUT_LENGTH, 0, INK, 0.4)
        yield x, y, line(0, down * _CUT_LENGTH, INK, 0.4)


def _cards(
    width: float, height: float, entry: _CardContent, owner: str, look: Look, ink_saver: bool
) -> Iterator[list[PlacedMark]]:
    """Yield the marks of the card, and of further cards if the text is too long for one."""
    inner, room = width - 2 * _PAD, height - _HEADER_HEIGHT - _FOOTER_HEIGHT - 4
    for size in _SIZES:
        rows = _body(inner, size, entry)
        if height_of(rows) <= room:
            break
    parts = list(_split_into_cards(rows, room))
    colour = STAT_COLOURS[entry.wording.stat] if entry.wording.stat else ACCENT
    for number, part in enumerate(parts, 1):
        marks: list[PlacedMark] = [
            (0, 0, box(width, height, TINT if entry.qualities else "", radius=6)),
            (0, 0, top_rounded_box(width, _HEADER_HEIGHT, colour, 6)),
            (0, 0, box(width, height, "", colour, 6, 1)),
            *label(_PAD, 2.4, inner, TITLE._replace(ink=WHITE), entry.wording.kind),
            *stack(part, _PAD, _HEADER_HEIGHT + 3),
            (_PAD, height - _FOOTER_HEIGHT + 2, line(inner)),
            (width - _PAD - 12, height - 16, EmblemMark(look.emblem, 12, colour)),
            *stack(paragraph(inner - 16, CAPTION, owner)[:1], _PAD, height - 14.5),
        ]
        spare = room - height_of(part)
        if (side := min(spare - 16, _EMBLEM_SIZES[1])) >= _EMBLEM_SIZES[0] and not ink_saver:
            crest = EmblemMark(entry.wording.stat or look.emblem, side, FAINT)
            marks.append(((width - side) / 2, height - _FOOTER_HEIGHT - (spare + side) / 2, crest))
        if len(parts) > 1:
            marks += label(_PAD, 4.4, inner, TextStyle(9, "italic", WHITE, RIGHT), f"{number} of {len(parts)}")
        yield marks


def _body(width: float, size: float, entry: _CardContent) -> list[Row]:
    wording = entry.wording
    rows = block(fitted(width, TextStyle(16, "display"), wording.title, TITLE.size), 2)
    rows += block(paragraph(width, TextStyle(size, "italic", MUTED), wording.facts), 1)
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
    return rows


def _split_into_cards(rows: Sequence[Row], room: float) -> Iterator[list[Row]]:
    part: list[Row] = []
    for row in rows:
        if part and height_of([*part, row]) > room:
            yield part
            part = []
        part.append(row)
    yield part
