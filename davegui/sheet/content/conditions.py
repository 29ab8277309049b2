"""Finds the conditions that a printed text names, so that the same page can define them."""

import re
from collections.abc import Iterable

from davegui.rules.basics.entries import Condition
from davegui.rules.basics.words import joined, sentence
from davegui.sheet.content.entries import Remark


def definitions(known: Iterable[Condition], *texts: str) -> tuple[Remark, ...]:
    """Define each of the `known` conditions that the texts name. If two have one name, the first is used."""
    text = "\n".join(texts)
    found: dict[str, Remark] = {}
    for condition in known:
        name = condition.title
        meaning = joined(" ", *(sentence(str(effect)) for effect in condition.effects)) or condition.text.strip()
        if meaning and name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            found.setdefault(name, Remark(name, meaning))
    return tuple(found.values())
