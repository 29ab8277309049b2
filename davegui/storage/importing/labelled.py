"""Moving the labelled parts of an entry in prose, such as "Drawback: …" and "Price: 5", into columns of their own."""

import re

from davegui.rules.basics.words import joined
from davegui.rules.setting.setting import Category
from davegui.storage.importing import prices
from davegui.storage.importing.cells import bare
from davegui.storage.importing.columns import Column, columns
from davegui.storage.importing.listing import Listing

# The fields that a label can start. The lines after the label go into the field too.
_PARAGRAPHS = ("drawback", "weakness", "second", "stronger")
# The fields that hold only the rest of their label's line.
_SINGLE_LINES = ("stat", "price", "code", "armor", "cost", "invests", "craft", "rounds")
_PHRASE_END = re.compile(r"[.;,:]\s+|\s[-–—]\s|\.$")
_LABELLED = re.compile(r"[-•* ]*+(?P<label>[^:]{1,19}?)(:|\s[-–—]\s)(?P<rest>.*)")
_ENERGY = re.compile(r"(?P<cost>\d+) Energy(\n|$)(?P<text>.*)", re.IGNORECASE | re.DOTALL)
_LABEL_IN_LINE = re.compile(r"(?<=[.!?;]) +(?=([\w ]{2,19}):)")
_RANGE_START = re.compile(r"^\d[\d,.]* ?(-|–|to) ?")  # of a price such as "8-10 gp"
_PRICE_AFTER_NAME = re.compile(r"(?P<name>.+?),? (?P<price>[$€£¥]?\d[\d,.]* ?\w*)")


def _unlabelled_price(name: str, text: str) -> dict[str, str]:
    """Return an item's name, text and price, if the price ends its name or is a phrase in its first line."""
    if (found := _PRICE_AFTER_NAME.fullmatch(name)) and prices.is_money(found["price"]):
        return found.groupdict()
    first_line, _, rest = text.partition("\n")
    if first_line.replace(",", "").isdecimal():
        return {"price": first_line, "text": rest}
    for phrase in _PHRASE_END.split(first_line):
        if prices.is_money(_RANGE_START.sub("", phrase)):
            before, _, after = first_line.partition(phrase)
            others = joined(", ", before.rstrip(";,:-–— "), after.lstrip(".;,:-–— "))
            return {"price": phrase, "text": joined("\n", others, rest)}
    return {}


def _field(label: str, labelled: list[Column]) -> str:
    """Return the field that a label starts, or "" if it starts none."""
    return next((column.field for column in labelled if column.is_called(bare(label))), "")


def _parts(name: str, text: str, category: Category, labelled: list[Column]) -> dict[str, str]:
    """Return an entry's name and text by the field that each part belongs in."""
    parts: dict[str, list[str]] = {"name": [name], "text": []}
    current = "text"
    lines_of_text = _LABEL_IN_LINE.sub(lambda gap: "\n" if _field(gap[1], labelled) else gap[0], text).split("\n")
    for line in lines_of_text:
        found = _LABELLED.fullmatch(line)
        key, rest = (bare(found["label"]), found["rest"]) if found else ("", "")
        field = _field(key, labelled)
        if field in _SINGLE_LINES:
            parts.setdefault(field, []).append(rest.strip().removesuffix("."))
            continue
        if field or (key == "benefit" and category == "edges"):
            current, line = field or "text", rest.strip()
        elif key and line[0].isupper() and key not in ("example", "forexample"):
            current = "text"  # Another label, such as "Appearance:", ends the drawback.
        parts.setdefault(current, []).append(line)
    texts = {field: "\n".join(lines).strip() for field, lines in parts.items()}
    if category == "gear" and "price" not in texts:
        texts |= _unlabelled_price(name, texts["text"])
    if category == "secrets" and "cost" not in texts and (energy := _ENERGY.fullmatch(texts["text"])):
        texts |= energy.groupdict()
    return texts


def with_labelled_columns(listing: Listing, category: Category) -> Listing:
    """Return a list of names and texts with a further column for each label that this kind of entry has a field for."""
    known = columns(category)
    labelled = [known[field] for field in (*_PARAGRAPHS, *_SINGLE_LINES) if field in known]
    parts = [_parts(row.cells[0], row.cells[1], category, labelled) for row in listing.rows]
    used = [
        known["name"],
        known["text"],
        *(column for column in labelled if any(each.get(column.field) for each in parts)),
    ]
    rows = [
        row._replace(cells=[each.get(column.field, "") for column in used])
        for row, each in zip(listing.rows, parts, strict=True)
    ]
    return listing._replace(headings=[column.heading for column in used], rows=rows)
