"""Moving the labelled parts of an entry's text, such as "Drawback: …" and "Price: 5", into cells of their own."""

import re
from itertools import pairwise
from typing import NamedTuple

from davegui.rules.basics.words import joined
from davegui.rules.setting.setting import Category
from davegui.storage.importing import prices
from davegui.storage.importing.cells import bare, is_short_phrase, says_nothing
from davegui.storage.importing.columns import Column, columns

# The fields that a label can start. The lines after the label go into the field too.
_PARAGRAPHS = ("drawback", "weakness", "second", "stronger")
# The fields that hold only the rest of their label's line.
_SINGLE_LINES = ("stat", "price", "code", "armor", "cost", "invests", "craft", "rounds")
_PHRASE_END = re.compile(r"[.;,:]\s+|\s[-–—]\s|\.$")
_LABELLED = re.compile(r"[-•* ]*+(?P<label>[^:]{1,19}?)(:|\s[-–—]\s)(?P<rest>.*)")
_ANY_LABEL = re.compile(r":|\s[-–—]\s")
_ENERGY = re.compile(r"(?P<cost>\d+) Energy(\n|$)(?P<text>.*)", re.IGNORECASE | re.DOTALL)
_LABEL_IN_LINE = re.compile(r"(?<=[.!?;]) +(?=([\w ]{2,19}):)")
_RANGE_START = re.compile(r"^\d[\d,.]* ?(-|–|to) ?")  # of a price such as "8-10 gp"


class FieldText(NamedTuple):
    """The text of one cell, with the field that it is read into and the heading of its column."""

    field: str
    heading: str
    text: str


def _unlabelled_price(text: str) -> dict[str, str]:
    """Return an item's text and price, if the price is a phrase in its first line."""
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


def _parts(text: str, category: Category, labelled: list[Column]) -> dict[str, str]:
    """Return an entry's text by the field that each part belongs in."""
    parts: dict[str, list[str]] = {"text": []}
    current = "text"
    lines_of_text = _LABEL_IN_LINE.sub(lambda gap: "\n" if _field(gap[1], labelled) else gap[0], text).split("\n")
    for before, line in pairwise(["", *lines_of_text]):
        found = _LABELLED.fullmatch(line)
        key, rest = (bare(found["label"]), found["rest"]) if found else ("", "")
        field = _field(key, labelled)
        if field in _SINGLE_LINES:
            parts.setdefault(field, []).append(rest.strip().removesuffix("."))
            continue
        if field or key in ("text", "description", "effect") or (key == "benefit" and category == "edges"):
            current, line = field or "text", rest.strip()
        elif line[:1].isupper() and (key or (not before and is_short_phrase(line))) and "example" not in key:
            current = "text"  # Another label or a subheading, such as "Appearance", ends the drawback.
        parts.setdefault(current, []).append(line)
    return {field: "\n".join(lines).strip() for field, lines in parts.items()}


def with_labelled_parts(cells: list[FieldText], category: Category, is_prose: bool) -> list[FieldText]:
    """Return a row's cells with a further cell for each label in its text, unless the row has that cell already."""
    known = columns(category)
    given = {cell.field for cell in cells if not says_nothing(cell.text)}
    labelled = [known[field] for field in (*_PARAGRAPHS, *_SINGLE_LINES) if field in known and field not in given]
    text = "\n".join(cell.text.strip() for cell in cells if cell.field == "text")
    texts = _parts(text, category, labelled) if _ANY_LABEL.search(text) else {"text": text}
    if is_prose and category == "gear" and "price" not in texts:
        texts |= _unlabelled_price(texts["text"])
    if is_prose and category == "secrets" and "cost" not in texts and (energy := _ENERGY.fullmatch(texts["text"])):
        texts |= energy.groupdict()
    if texts == {"text": text}:
        return cells
    parts = [FieldText(field, known[field].heading, part) for field, part in texts.items() if part]
    return [cell for cell in cells if cell.field not in texts] + parts
