"""Each export as the bytes of a file, for the window and the command line. This is where sheet and storage meet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.look import Look
from davegui.sheet import documents
from davegui.sheet.formats import markdown, png
from davegui.sheet.formats.paper import missing_letters
from davegui.sheet.formats.pdf import pdf
from davegui.sheet.options import Options
from davegui.sheet.page import Page
from davegui.sheet.wording.brief import brief_of, standing
from davegui.sheet.wording.profile import profile_of
from davegui.sheet.wording.trackers import trackers_of
from davegui.storage.formats import encode
from davegui.storage.library import Library

if TYPE_CHECKING:
    from davegui.storage.pdf_extras import FormBox


class Export(NamedTuple):
    data: bytes
    missing: str = ""  # the letters that no font has, in words


def look_of(value: Character | Table, library: Library) -> Look:
    setting = library.of(value)
    return setting.look if setting else Look()


def as_pdf(pages: Iterable[Page], options: Options, title: str, holds: Character | None = None) -> Export:
    """`pages` are laid out with `options`. A fillable sheet carries the character that it `holds`."""
    drawn: list[Page] = []

    def kept() -> Iterator[Page]:
        for page in pages:
            drawn.append(page)
            yield page

    data = pdf(kept(), options.paper, title)
    if not drawn:
        raise Refused(documents.NO_CARDS)
    marks = [(name, number, y) for number, page in enumerate(drawn) for y, name in page.bookmarks]
    if options.fillable or len(marks) > 1:
        from davegui.storage import pdf_extras

        if options.fillable:
            carried = encode(documents.shown(holds, options)) if holds else None
            data = pdf_extras.with_form(data, list(_boxes(drawn)), carried)
        else:
            data = pdf_extras.with_bookmarks(data, [pdf_extras.Spot(*mark) for mark in marks])
    return Export(data, missing_letters(drawn))


def _boxes(pages: Sequence[Page]) -> Iterator["FormBox"]:
    from davegui.storage.pdf_extras import FormBox

    lines: Counter[str] = Counter()
    for number, page in enumerate(pages):
        for x, y, (kind, name, label, width, height, value, _) in page.slots:
            if kind == "line":
                lines[name] += 1
                yield FormBox(
                    "text", f"{name}_{lines[name]}", f"{label} {lines[name]}", "", number, x, y, width, height
                )
            else:
                yield FormBox(kind, name, label, value, number, x, y, width, height)


def as_picture(c: Character, options: Options, look: Look) -> Export:
    page = documents.phone_card(c, options, look)
    return Export(png.png(png.page_image(page)), missing_letters([page]))


def as_token(c: Character, look: Look) -> Export:
    return Export(png.png(png.token_image(c.portrait, look)))


def as_text(c: Character, options: Options, short: bool) -> str:
    """Markdown: all of the character, or a `short` stat block."""
    c = documents.shown(c, options)
    if short:
        return markdown.stat_block(brief_of(c), standing(trackers_of(c, current=True)))
    return markdown.whole(profile_of(c, current=True))
