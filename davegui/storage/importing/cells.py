"""Converting the text of one spreadsheet cell to a value, and back. An unreadable cell raises `InvalidContent`."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import english_list, search_form
from davegui.storage.errors import InvalidContent
from davegui.storage.json_syntax import parse
from davegui.storage.json_to_values import reader_for

T = TypeVar("T")

_NOTHING = re.compile(r"[-–—]*|n/?a|none", re.IGNORECASE)
_YES = ("yes", "y", "true", "x", "1", "on", "✓", "✔", "☑", "✅")
_NO = ("no", "n", "false", "0", "off", "✗", "☐")
# Thousands may be set off, but only in threes. Decimals that are all zeros are a spreadsheet's formatting.
_NUMBER = re.compile(
    r"[$€£¥]? ?(?P<digits>[-+]?(\d{1,12}|\d{1,3}(?P<mark>[,. '’])\d{3}((?P=mark)\d{3}){0,2}))(?P<zeros>[.,]00?)?"
    r"( ?[$€£¥]| ?(?!hundred|thousand|million|billion|bn|mil)[^\W\d_]{2,}\.?)?",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"\d(\.\d{1,15})?e\+?0?\d", re.IGNORECASE)


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """A heading or a fixed word, with nothing but its letters and digits."""
    return "".join(filter(str.isalnum, search_form(text))).replace("armour", "armor").replace("vigour", "vigor")


def says_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip()))


def truth(text: str) -> bool:
    word = text.strip().casefold()
    if word not in (*_YES, *_NO):
        raise InvalidContent(f"{quoted(text)} is neither yes nor no")
    return word in _YES


def whole_number(text: str, low: int, high: int) -> int:
    written = "0" if bare(text) == "free" else " ".join(text.replace("−", "-").split())
    if _SCIENTIFIC.fullmatch(written) and float(written).is_integer():
        written = str(int(float(written)))
    found = _NUMBER.fullmatch(written)
    if not found:
        raise InvalidContent(f"{quoted(text)} is not a whole number")
    number = int(re.sub(r"[^-\d]", "", found["digits"]))
    if found["digits"].count(".") == 1 and not found["zeros"]:
        raise InvalidContent(f"{quoted(text)} may be a fraction or {number}; write it without the point")
    if not low <= number <= high:
        raise InvalidContent(f"{quoted(text)} is not between {low:,} and {high:,}")
    return number


def one_of(labels: Mapping[T, str], **others: T) -> Callable[[str], T]:
    """Reads a value by its label or its own word, or by one of the `others`."""
    known = {bare(word): value for value, label in labels.items() for word in (str(value), label)} | others

    def read(text: str) -> T:
        if bare(text) not in known:
            raise InvalidContent(f"{quoted(text)} is not {english_list(labels.values(), 'or')}")
        return known[bare(text)]

    return read


STAT_NAMES: dict[str, Stat] = {word: stat for stat in STATS for word in (stat, stat[:3])}
stat: Callable[[str], Stat] = one_of({stat: stat.title() for stat in STATS}, **STAT_NAMES)


def words(text: str) -> tuple[str, ...]:
    """A list: one to a line, or else parted by commas or semicolons. JSON holds what those cannot."""
    if text.startswith("["):
        with suppress(InvalidContent):
            exact: tuple[str, ...] = from_json(text, tuple[str, ...])
            return exact
    parts = text.split("\n") if "\n" in text.strip() else re.split("[,;]", text)
    return tuple(part.strip() for part in parts if part.strip())


def words_text(items: tuple[str, ...]) -> str:
    plain = ", ".join(items)
    if words(plain) == items and not (items and says_nothing(plain)):
        return plain
    return json.dumps(items, ensure_ascii=False)


def from_json(text: str, hint: Any) -> Any:
    return reader_for(hint)(parse(text.encode()), None)


def json_text(values: tuple[msgspec.Struct, ...]) -> str:
    """A list as a file has it, one to a line, without the keys that say nothing."""

    def brief(value: msgspec.Struct) -> str:
        usual = msgspec.to_builtins(type(value)())
        said = {name: v for name, v in msgspec.to_builtins(value).items() if name in ("type", "id") or v != usual[name]}
        return json.dumps(said, ensure_ascii=False)

    return "[" + ",\n".join(map(brief, values)) + "]" if values else ""
