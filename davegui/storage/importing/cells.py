"""Converting the text of one spreadsheet cell to a value, and back. An unreadable cell raises `InvalidContent`."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import english_list, joined, search_form
from davegui.storage.errors import InvalidContent
from davegui.storage.json_syntax import parse
from davegui.storage.json_to_values import reader_for

T = TypeVar("T")

_NOTHING = re.compile(r"[-–—]*|n/?a|none", re.IGNORECASE)
_YES = ("yes", "y", "true", "x", "1", "on", "✓", "✔", "☑", "✅")
_NO = ("no", "n", "false", "0", "off", "✗", "☐")
# A number may have thousands separators, but only between groups of three digits.
_QUANTITY = re.compile(
    r"(?P<symbol>[$€£¥₡¢])? ?(?P<digits>[-+]?(\d{1,12}|[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}((?P=mark)\d{3}){0,2}))"
    r"([.,](?P<decimals>\d\d?))?"
    r" ?(?P<unit>[$€£¥₡¢]|(?![km]\b|hundred|thousand|million|billion|bn|mil)[^\W\d_]+( pieces?| coins?)?\.?)?",
    re.IGNORECASE,
)
_EACH = re.compile(r"(?:(?<=\d)|(?<=\w)[ /]|(?<=[$€£¥₡¢]) )(each|ea\.?|apiece)$", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(\.\d{1,15})?e\+?0?\d", re.IGNORECASE)
_ERROR = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!)|Err:\d{3}")
_LONGEST_PHRASE = 7  # words

# What the readers of workbooks put in place of a cell that has no usable value. No real cell can hold "\0".
NO_VALUE = "\0formula in "  # The name of the cell follows.
DATE = "\0date"


def quoted(text: str) -> str:
    """Return the start of a text in quotation marks, for a message."""
    text = " ".join(text[:200].replace("\0", "").split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """Return a heading or a fixed word with nothing but its letters and digits."""
    return "".join(filter(str.isalnum, search_form(text))).replace("armour", "armor").replace("vigour", "vigor")


def says_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip()))


def truth(text: str) -> bool:
    word = text.strip().casefold()
    if word not in (*_YES, *_NO):
        raise InvalidContent(f"{quoted(text)} is neither yes nor no")
    return word in _YES


def is_unticked(text: str) -> bool:
    """Return whether a cell holds what a spreadsheet stores for an empty check box."""
    return text.strip().casefold() in ("no", "false", "☐")


def is_short_phrase(text: str) -> bool:
    """Return whether a text is short enough to be a name or a title, and does not end as a sentence does."""
    return 0 < len(text) <= 80 and len(text.split()) <= _LONGEST_PHRASE and not text.rstrip().endswith(".")


def missing_value(text: str, errors_are_text: bool) -> str:
    """Return why a spreadsheet's cell has no usable value, or "" if it has one."""
    if text.startswith(NO_VALUE):
        return f"cell {text.removeprefix(NO_VALUE)} has a formula that was saved without its value"
    if text == DATE:
        return "the spreadsheet has made the cell a date"
    if not errors_are_text and _ERROR.fullmatch(text):
        return f"the spreadsheet has the error {text}"
    return ""


def without_each(text: str) -> str:
    """Return a price such as "5 each" or "5 gp apiece" without its last word, which is not a coin."""
    return _EACH.sub("", text)


def quantity(text: str) -> tuple[Fraction | int, str]:
    """Return the number in a cell and the unit that is written with it, which may be empty."""
    written = "0" if bare(text) == "free" else " ".join(text.replace("−", "-").split())
    if _SCIENTIFIC.fullmatch(written):
        return Fraction(written), ""
    found = _QUANTITY.fullmatch(written)
    if not found:
        raise InvalidContent(f"{quoted(text)} is not a number")
    digits = re.sub(r"[^-\d]", "", found["digits"])
    if found["digits"].count(".") == 1 and not found["decimals"]:
        raise InvalidContent(f"{quoted(text)} may be a fraction or {digits}")
    number = Fraction(f"{digits}.{found['decimals']}") if found["decimals"] else int(digits)
    return number, found["symbol"] or found["unit"] or ""


def within(text: str, number: Fraction | int, low: int, high: int) -> int:
    """Return the number that was read from `text`, provided that it is whole and from `low` to `high`."""
    if number.denominator != 1:
        raise InvalidContent(f"{quoted(text)} is not a whole number")
    if not low <= number <= high:
        raise InvalidContent(f"{quoted(text)} is not between {low:,} and {high:,}")
    return int(number)


def whole_number(text: str, low: int, high: int, unit: str = "") -> int:
    """Return the number in a cell. The cell may name `unit`, but no other: "10 minutes" is not 10 rounds."""
    number, written = quantity(text)
    if bare(written).removesuffix("s") not in ("", "point", "pt", bare(unit).removesuffix("s")):
        raise InvalidContent(f"{quoted(text)} is not {joined(' of ', 'a number', unit)}")
    return within(text, number, low, high)


def one_of(labels: Mapping[T, str], **others: T) -> Callable[[str], T]:
    """Return a function that reads a value by its label, by its own word, or by one of the `others`."""
    known = {bare(word): value for value, label in labels.items() for word in (str(value), label)} | others

    def read(text: str) -> T:
        if bare(text) not in known:
            raise InvalidContent(f"{quoted(text)} is not {english_list(labels.values(), 'or')}")
        return known[bare(text)]

    return read


STAT_NAMES: dict[str, Stat] = {word: stat for stat in STATS for word in (stat, stat[:3])}
stat: Callable[[str], Stat] = one_of({stat: stat.title() for stat in STATS}, **STAT_NAMES)


def words(text: str) -> tuple[str, ...]:
    """Return the items of a list: one to a line, or separated by commas or semicolons, or else in JSON."""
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
    """Return a list as JSON, with one value to a line and without the keys that have their defaults."""

    def brief(value: msgspec.Struct) -> str:
        usual = msgspec.to_builtins(type(value)())
        said = {name: v for name, v in msgspec.to_builtins(value).items() if name in ("type", "id") or v != usual[name]}
        return json.dumps(said, ensure_ascii=False)

    return "[" + ",\n".join(map(brief, values)) + "]" if values else ""


def is_most(answers: Sequence[bool]) -> bool:
    return sum(answers) * 2 > len(answers)
