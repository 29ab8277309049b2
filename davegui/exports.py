"""Builds a complete PDF for the window and the command line, adding bookmarks and form fields to the pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from davegui.rules.character.character import Character
from davegui.sheet import documents
from davegui.sheet.formats.paper import named_letters, pdf_bytes
from davegui.sheet.options import PrintOptions
from davegui.sheet.page import Page
from davegui.storage.formats import encode, with_save_time

if TYPE_CHECKING:
    from davegui.storage.pdf_extras import FormField


def as_pdf(
    pages: Iterable[Page], options: PrintOptions, title: str, embedded: Character | None = None
) -> tuple[bytes, str]:
    """Return the PDF, and a description of any letters that no font has.

    A fillable sheet has the `embedded` character stored inside it.
    """
    drawn: list[Page] = []

    def record_pages() -> Iterator[Page]:
        for page in pages:
            drawn.append(page)
            yield page

    data = pdf_bytes(record_pages(), options.paper, title)
    marks = [(name, number, y) for number, page in enumerate(drawn) for y, name in page.bookmarks]
    if options.fillable or len(marks) > 1:
        from davegui.storage import pdf_extras

        if options.fillable:
            carried = encode(with_save_time(documents.printable_part(embedded, options))) if embedded else None
            data = pdf_extras.with_form(data, list(_form_fields(drawn)), carried)
        else:
            data = pdf_extras.with_bookmarks(data, [pdf_extras.PdfBookmark(*mark) for mark in marks])
    return data, named_letters("".join(page.missing for page in drawn))


def _form_fields(pages: Sequence[Page]) -> Iterator["FormField"]:
    """Yield a form field for each writing slot. Ruled lines that share a name are numbered in order."""
    from davegui.storage.pdf_extras import FormField

    lines: Counter[str] = Counter()
    for number, page in enumerate(pages):
        for x, y, (kind, name, label, width, height, value, _) in page.slots:
            if kind == "line":
                lines[name] += 1
                yield FormField(
                    "text", f"{name}_{lines[name]}", f"{label} {lines[name]}", "", number, x, y, width, height
                )
            else:
                yield FormField(kind, name, label, value, number, x, y, width, height)
