"""Moving the labelled parts of an entry in prose, such as "Drawback: …" and "Price: 5", into columns of their own."""

import re

from davegui.rules.setting.setting import Category
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import prices
from davegui.storage.importing.cells import bare
from davegui.storage.importing.columns import Column, columns
from davegui.storage.importing.listing import Listing

# The fields that a label can start. The lines after the label go into the field too.
_PARAGRAPHS = ("drawback", "weakness", "second", "stronger")
# The fields that hold only the rest of their label's line.
_SINGLE_LINES = ("stat", "price", "code", "armor", "cost", "invests", "craft", "rounds")
_FIRST_PHRASE = re.compile(r"(?P<phrase>.{1,24}?)(?:[.;,:]\s+|\s[-–—]\s|\.?\n|\.?$)(?P<rest>.*)", re.DOTALL)


def _leading_price(text: str) -> tuple[str, str]:
    """Return the price that an item's text starts with, as in "5 gp. Fifty feet long.", and the rest of the text."""
    if found := _FIRST_PHRASE.fullmatch(text):
        try:
            prices.amounts(found["phrase"])
        except InvalidContent:
            return "", text
        return found["phrase"], found["rest"]
    return "", text


def _parts(text: str, category: Category, labelled: list[Column]) -> dict[str, str]:
    """Return an entry's text by the field that each part of it belongs in."""
    parts: dict[str, list[str]] = {"text": []}
    current = "text"
    for line in text.split("\n"):
        label, colon, rest = line.lstrip("-•* ").partition(":")
        key = bare(label) if colon and len(label) < 20 else ""
        field = next((column.field for column in labelled if key and column.is_called(key)), "")
        if field in _SINGLE_LINES:
            parts.setdefault(field, []).append(rest.strip().removesuffix("."))
            continue
        if field or (key == "benefit" and category == "edges"):
            current, line = field or "text", rest.strip()
        parts.setdefault(current, []).append(line)
    texts = {field: "\n".join(lines).strip() for field, lines in parts.items()}
    if category == "gear" and "price" not in texts:
        texts["price"], texts["text"] = _leading_price(texts["text"])
    return texts


def with_labelled_columns(listing: Listing, category: Category) -> Listing:
    """Return a list of names and texts with a further column for each label that this kind of entry has a field for."""
    known = columns(category)
    labelled = [known[field] for field in (*_PARAGRAPHS, *_SINGLE_LINES) if field in known]
    parts = [_parts(row.cells[1], category, labelled) for row in listing.rows]
    used = [known["text"], *(column for column in labelled if any(each.get(column.field) for each in parts))]
    rows = [
        row._replace(cells=[row.cells[0], *(each.get(column.field, "") for column in used)])
        for row, each in zip(listing.rows, parts, strict=True)
    ]
    return listing._replace(headings=["Name", *(column.heading for column in used)], rows=rows)
