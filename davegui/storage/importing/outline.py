"""A text with the part that each of its lines plays: it starts an entry, is part of the entry above, or is left out."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from davegui.rules.basics.words import joined
from davegui.storage.importing.cells import is_short_phrase
from davegui.storage.importing.prices import is_money

Role = Literal["entry", "text", "out"]

# Markdown's headings have the ranks 1 to 6. A line with a lower rank stands out more.
BOLD_RANK = 7
PLAIN_RANK = 10

PAGE_NUMBER = re.compile(r"(?i:page |p\. ?)?\d{1,4}( of \d+)?|- ?\d{1,4} ?-|[IVX]{1,6}\.?")
_SYMBOL = r"""(?P<dash>[-–—•*·]|\[[ xX]\] |[^\w\s"“'(\[#$€£¥]{1,3}\s)\s*(\[[ xX]\] )?"""
_BULLET = re.compile(rf"^({_SYMBOL}|[(#]?(\d{{1,5}}[.):]|[a-zA-Z]\)|[IVX]{{1,5}}[.)])\s+)")
_DECORATION = re.compile(r"^[-=_ ]+|(?<![-=_ ])[-=_ ]{2,}$|\[edit\]$")
_IN_BRACKETS = re.compile(r"^\[([^]]+)\]")  # as in "[Name] text"
_NAMED = re.compile(r"((?:[A-Z][a-z]{1,2}\. )?[^:.;]{1,60}?)(:\s|:$|\s[-–—=]\s|—|\s?\.{3,}|\t)(.*)")
_NAMED_WITH_FULL_STOP = re.compile(r"((?:[A-Z][rs]{1,2}\. )?[^:.,;]{4,40})(\.) ([A-Z].*)")
_NAME_LABEL = re.compile(r"(?i)name|boon|edge|species|quality|item|secret|condition")
_NAME = re.compile(r"[^.:]{1,40}")
_PRICED = re.compile(r"(.{1,60}?)[-–—,: ]{0,3} ([$€£¥]?\d[\d,.]* ?\w*|\([^()]+\))")
_NAMED_WITHOUT_MARK = re.compile(r"(.{1,60}?)(?:,| (?=(?:You|Your|The|An?|It|They|When|Once)\b))(.*[.!?])")


@dataclass(frozen=True, eq=False)
class TextLine:
    """One line of prose, with its number in the file and what its markup says about it."""

    number: int
    text: str
    rank: int = PLAIN_RANK
    starts_bold: bool = False

    @property
    def indent(self) -> int:
        return (len(self.text) - len(self.text.lstrip())) // 2

    @cached_property
    def bullet(self) -> str:
        """The bullet that starts the line: "1" for any number, "•" for any symbol but a dash, or "" for none."""
        found = _BULLET.match(self.text.strip())
        if not (found and found["dash"]):
            return "1" if found else ""
        return "-" if found["dash"] in "-–—" else "•"

    @cached_property
    def words(self) -> str:
        """The line without its bullet or number, and without the marks that decorate a heading."""
        return _IN_BRACKETS.sub(r"\1:", _DECORATION.sub("", _BULLET.sub("", self.text.strip())))

    @cached_property
    def parts(self) -> tuple[str, str, str]:
        """The words before the first mark that can end a name, that mark, and the words after it."""
        found = _NAMED.fullmatch(self.words) or _NAMED_WITH_FULL_STOP.fullmatch(self.words)
        if found and self.rank == PLAIN_RANK:
            name, mark, text = map(str.strip, found.groups())
            if mark == ":" and _NAME_LABEL.fullmatch(name) and _NAME.fullmatch(text):  # as in "Boon: Iron Gut"
                return text, "", ""
            if text and is_money(name):  # as in "5 gp - Rope"
                return text, "price", name
            return name, re.sub("[–—]", "-", mark[:2]) or "tab", text
        if (found := _PRICED.fullmatch(self.words)) and is_money(price := found[2].strip("()")):
            return found[1], "price", price
        return self.words.rstrip(": "), "", ""


class Passage(NamedTuple):
    """A line that starts an entry or is left out, with the lines of text that go with it."""

    role: Role
    first: TextLine
    rest: list[TextLine]

    @property
    def name(self) -> str:
        return self._split_first()[0]

    @property
    def text(self) -> str:
        return (
            joined("\n", self._split_first()[1], "\n".join(line.text.rstrip() for line in self.rest))
            .strip()
            .removeprefix(": ")
        )

    def _split_first(self) -> tuple[str, str]:
        """Return the name and the text on the first line, even if the Director chose a line that marks no name."""
        name, _, text = self.first.parts
        if is_short_phrase(name) or self.first.rank < PLAIN_RANK:
            return name, text
        found = _NAMED_WITHOUT_MARK.fullmatch(self.first.words)
        return (found[1], found[2].strip()) if found else (" ".join(name.split()[:3]).rstrip("."), self.first.words)


class Outline(NamedTuple):
    """A text with davegui's guess at its entries, and the Director's corrections. Lines are known by their numbers."""

    where: str  # the file, or "" for what was pasted
    lines: Sequence[TextLine]
    guesses: Mapping[int, Role]  # A line that has no role goes with the line above it.
    doubts: Mapping[int, str] = {}  # why a line may have another role, as in "may be a closing note"
    shapes: Mapping[int, Hashable] = {}  # of the lines that could be names
    corrections: Mapping[int, Role] = {}
    is_accepted: bool | None = None  # False if the Director wants to see the question although nothing is in doubt

    @property
    def open_doubts(self) -> dict[int, str]:
        return {number: why for number, why in self.doubts.items() if number not in self.corrections}

    @property
    def is_settled(self) -> bool:
        """Whether the text has entries, and there is nothing left to ask about them."""
        has_entries = "entry" in {**self.guesses, **self.corrections}.values()
        return has_entries and (not self.open_doubts if self.is_accepted is None else self.is_accepted)

    def corrected(self, numbers: Iterable[int], role: Role) -> "Outline":
        return self._replace(corrections={**self.corrections, **dict.fromkeys(numbers, role)})

    def passages(self) -> list[Passage]:
        """Return the entries and what is left out, in the order of the text."""
        roles = {**self.guesses, **self.corrections}
        passages: list[Passage] = []
        entry = current = None
        for line in self.lines:
            role = roles.get(line.number) if line.text else None
            if role == "text":
                current = entry
            if role == "entry":
                entry = current = Passage("entry", line, [])
                passages.append(entry)
            elif role == "out" and PAGE_NUMBER.fullmatch(line.words):
                passages.append(Passage("out", line, []))  # The text goes on after it.
            elif role == "out" or (line.text and not current):
                passages.append(current := Passage("out", line, []))
            elif current:
                current.rest.append(line)
        return passages
