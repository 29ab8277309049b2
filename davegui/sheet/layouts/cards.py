"""Boons, Edges, Secrets, Trademark Items and companions as cards, nine to a page."""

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
_ACROSS = 3
_TRIM = 6  # between the cut and the frame, for a hand that wanders
_PAD = 8
_BAND = 19
_SIGNATURE = 22
_WOUND = 14
_CUT = 4  # the arm of a cut mark
_SIZES = (11.5, 10.5, 9.8, 9)  # a text too long for the last goes on to another card
_ORNAMENT = 40, 64  # the least and the most that an emblem takes of the room below a short text


class _Face(NamedTuple):
    wording: EntryText
    sockets: int = 0
    qualities: tuple[EntryText, ...] = ()
    wounds: int = 0  # boxes to tick


def card_pages(profile: SheetContent, options: PrintOptions, look: Look) -> list[Page]:
    """Nothing if the character has nothing to put on a card."""
    paper = POINTS[options.paper]
    width = min(POKER_CARD_SIZE[0], column_width(options.paper) / _ACROSS)
    height = min(POKER_CARD_SIZE[1], (paper[1] - 2 * MARGIN - FOOTER_HEIGHT) / _ACROSS)
    faces = [_Face(wording) for wording in (*profile.boons, *profile.edges, *profile.secrets)]
    faces += [_Face(*item) for item in profile.trademarks]
    faces += [_Face(each.wording, wounds=each.wounds) for each in profile.companions]
    cards = [
        card
        for face in faces
        for card in _cards(width - 2 * _TRIM, height - 2 * _TRIM, face, profile.name, look, options.ink_saver)
    ]
    left = (paper[0] - _ACROSS * width) / 2
    pages: list[Page] = []
    for start in range(0, len(cards), _ACROSS**2):
        marks: list[PlacedMark] = [] if start else [(0, 0, Bookmark(profile.name))]
        for place, card in enumerate(cards[start : start + _ACROSS**2]):
            down, across = divmod(place, _ACROSS)
            marks += moved(
                [*moved(card, _TRIM, _TRIM), *_cut_marks(width, height)], left + across * width, MARGIN + down * height
            )
        marks += footer(options.paper, f"Page {len(pages) + 1}")
        pages.append(Page(paper, marks, Inks(look.accent, options.ink_saver)))
    return pages


def _cut_marks(width: float, height: float) -> Iterator[PlacedMark]:
    """At each corner, along the card's own edges, since the margin beyond may not print."""
    for (x, across), (y, down) in product(((0, 1), (width, -1)), ((0, 1), (height, -1))):
        yield x, y, line(across * _CUT, 0, INK, 0.4)
        yield x, y, line(0, down * _CUT, INK, 0.4)


def _cards(
    width: float, height: float, face: _Face, owner: str, look: Look, ink_saver: bool
) -> Iterator[list[PlacedMark]]:
    inner, room = width - 2 * _PAD, height - _BAND - _SIGNATURE - 4
    for size in _SIZES:
        rows = _body(inner, size, face)
        if height_of(rows) <= room:
            break
    parts = list(_parts(rows, room))
    colour = STAT_COLOURS[face.wording.stat] if face.wording.stat else ACCENT
    for number, part in enumerate(parts, 1):
        marks: list[PlacedMark] = [
            (0, 0, box(width, height, TINT if face.qualities else "", radius=6)),
            (0, 0, top_rounded_box(width, _BAND, colour, 6)),
            (0, 0, box(width, height, "", colour, 6, 1)),
            *label(_PAD, 2.4, inner, TITLE._replace(ink=WHITE), face.wording.kind),
            *stack(part, _PAD, _BAND + 3),
            (_PAD, height - _SIGNATURE + 2, line(inner)),
            (width - _PAD - 12, height - 16, EmblemMark(look.emblem, 12, colour)),
            *stack(paragraph(inner - 16, CAPTION, owner)[:1], _PAD, height - 14.5),
        ]
        spare = room - height_of(part)
        if (side := min(spare - 16, _ORNAMENT[1])) >= _ORNAMENT[0] and not ink_saver:
            crest = EmblemMark(face.wording.stat or look.emblem, side, FAINT)
            marks.append(((width - side) / 2, height - _SIGNATURE - (spare + side) / 2, crest))
        if len(parts) > 1:
            marks += label(_PAD, 4.4, inner, TextStyle(9, "italic", WHITE, RIGHT), f"{number} of {len(parts)}")
        yield marks


def _body(width: float, size: float, face: _Face) -> list[Row]:
    wording = face.wording
    rows = block(fitted(width, TextStyle(16, "display"), wording.title, TITLE.size), 2)
    rows += block(paragraph(width, TextStyle(size, "italic", MUTED), wording.facts), 1)
    if face.sockets:
        rows.append(Row(8, elements.sockets(len(face.qualities), min(face.sockets, 16))[0], gap=3))
    if face.wounds:
        rows += block(
            [
                tick_shapes(
                    min(width, _WOUND * 1.2 * face.wounds), "wound", Track("", "Wounds", face.wounds, None), _WOUND
                )
            ],
            3,
        )
    rows += block(paragraph(width, TextStyle(size), wording.text), 4)
    for aside in wording.asides:
        if face.wounds:  # a companion has many, and should still be one card
            rows += block(paragraph(width, TextStyle(size - 1), bold(f"{aside.label} "), aside.text), 2.5)
        else:
            ink = ALERT if aside.tone == "bad" else ACCENT
            rows += block(paragraph(width, TextStyle(size, "bold", ink), aside.label), 5)
            rows += paragraph(width, TextStyle(size), aside.text)
    for quality in face.qualities:
        rows += elements.quality_rows(width, size, quality)
    return rows


def _parts(rows: Sequence[Row], room: float) -> Iterator[list[Row]]:
    part: list[Row] = []
    for row in rows:
        if part and height_of([*part, row]) > room:
            yield part
            part = []
        part.append(row)
    yield part
