"""Finding the entries in running text, such as text that was copied from a book.

The text is first cut into passages, each of which starts with a name. A passage that is set more prominently than the
next one, as a line of its own is above "Name: text", may be a heading. The preview asks about it, unless it
is plainly the title.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from davegui.rules.basics.words import joined
from davegui.rules.setting.setting import Category
from davegui.storage.importing.cells import STAT_NAMES, bare, is_short_phrase, quoted
from davegui.storage.importing.limits import check_rows_so_far
from davegui.storage.importing.listing import Found, Listing, Row, left_out_note, place_of
from davegui.storage.importing.titles import Title, title_of

# How prominently a name is set. Markdown's headings have the ranks 1 to 6.
BOLD_RANK = 7
_CAPITALS_RANK = 8
PLAIN_RANK = 9  # on a line of its own
_RUN_IN_RANK = 10  # with its text after it on the same line, or after a bullet

_BULLET = re.compile(r"[-–—•*·▪●◦]\s*(\[[ xX]\] )?|\(?(\d{1,5}[.)]|[a-z]\))\s+")
_NAMED = re.compile(
    r"(?P<name>([A-Z][a-z]{1,2}\. )?[^:.;]{1,60}?)(?P<mark>:(?:\s+|$)|\s[-–—]\s|—|\s?\.{3,}\s?|\t)(?P<text>.*)"
)
_NAMED_WITH_FULL_STOP = re.compile(r"(?P<name>[^:.,;]{4,40})\. (?P<text>[A-Z].*)")
_BRACKET_AFTER = re.compile(r"(.+?)\s*[(\[]([^()]+)[)\]]")
_ENDED = re.compile(r"""[.!?][”’"')]*$""")
_PAGE_NUMBER = re.compile(r"(page |p\. ?)?\d{1,4}( of \d+)?|- ?\d{1,4} ?-", re.IGNORECASE)
_CHAPTER = re.compile(
    r"[IVX]{1,6}\.?|(?i:chapter|part|section|appendix) (\d+|[IVX]+|[A-Z]\b|[A-Z][a-z]+\b)[^.!?]{0,50}"
)
_CRAFT_TITLE = re.compile(r"secrets of (.{1,40})|(.{1,40}) secrets", re.IGNORECASE)
_INTRODUCES = re.compile(
    r"\b(here (are|is)|the following|these|below|this (chapter|section|list|page))\b", re.IGNORECASE
)
_NOT_ENTRY = re.compile(
    r"introduction|overview|contents|(foot)?notes?|references|seealso|credits|copyright.*|(table|figure)\d.*"
)
# Words before a colon that belong to the entry above, and start no new entry.
_LABELS = re.compile(
    r"(benefit|drawback|weakness|stronger|secondgrade|require(ment)?|prerequisite|need|note|example|forexample|cost|"
    r"price|effect|special|normal|range|duration|damage|limit|knack|\d*spark|energy|invest|acolyte|adept|stat|"
    r"description|source|weight|level|type|tag)s?"
)
# The usual subheadings within one entry. They are often set just as the names of the entries are.
_SUBHEADING = re.compile(
    r"appearance|(physical)?description|personality|society|culture|customs|history|background|lore|homeland|religion|"
    r"(\w+)?traits|abilities|features|languages?|(common|typical|sample)?names|relations|roleplaying(tips)?"
)


class TextLine(NamedTuple):
    """One line of prose, with its number in the file and the rank that its markup gives it."""

    number: int
    text: str
    rank: int = PLAIN_RANK


@dataclass
class _Passage:
    """A name with the lines of text that follow it. It may turn out to be an entry, a heading or a title."""

    number: int
    name: str
    rank: int
    lines: list[str]
    bullet_indent: int | None = None  # None if the name has no bullet or number before it
    rows_under: int = 0

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    @property
    def paragraphs(self) -> list[str]:
        """The paragraphs of the text. The first is empty if an empty line follows the name."""
        return re.split(r"\n{2,}", "\n".join(["", *self.lines]).rstrip())


@dataclass
class _Section:
    """The lines under one heading that says what they list, such as "VIGOR BOONS"."""

    title: Title
    is_titled: bool
    lines: list[TextLine] = field(default_factory=list)


def _is_label(text: str) -> bool:
    return _LABELS.fullmatch(bare(text)) is not None


def _is_remark(name: str) -> bool:
    return _NOT_ENTRY.fullmatch(bare(name)) is not None


def _is_name(text: str, may_be_lower_case: bool) -> bool:
    """Return whether the text is a short phrase in title case, or any short phrase if `may_be_lower_case`."""
    text = text.strip("~")  # The preview says that a name which is struck through is left out.
    if not is_short_phrase(text) or text[-1] in ",;:" or not text[0].isalnum():
        return False
    words = text.partition(" (")[0].split()
    is_title_case = not any(word[0].islower() for word in (words[0], words[-1], *(w for w in words if len(w) > 4)))
    return is_title_case or (may_be_lower_case and len(words) <= 5 and text[-1] not in "!?")


def _heading(line: TextLine, is_first: bool) -> Title | None:
    """Return what a line says of the entries under it, if the line is a heading that cannot be an entry."""
    text = line.text.strip().strip("=-_ ").removesuffix("[edit]").rstrip(": ")
    if (
        not (is_first or text[:1].isupper())
        or _ENDED.search(text)
        or len(text) > 60
        or (": " in text and not _CHAPTER.fullmatch(text))
    ):
        return None
    title = title_of(text)
    is_prominent = text.isupper() or line.rank < PLAIN_RANK
    if title.says_no_more and len(text) > 3:
        return title
    if is_prominent and (found := _CRAFT_TITLE.fullmatch(text)):
        craft = found[1] or found[2]
        return Title("secrets", {"craft": craft.title() if text.isupper() else craft})
    return title if title.category and _CHAPTER.fullmatch(text) else None


def _sections(lines: Sequence[TextLine]) -> list[_Section]:
    sections = [_Section(Title(), is_titled=False)]
    before = ""
    for line in lines:
        carries_on = len(before) > 40 and not _ENDED.search(before) and line.rank == PLAIN_RANK
        if not carries_on and (title := _heading(line, is_first=line is lines[0])):
            sections.append(_Section(title, is_titled=True))
        else:
            sections[-1].lines.append(line)
        before = line.text.strip()
    return sections


def _repeated_labels(lines: Sequence[TextLine]) -> set[str]:
    """Return the words that start several lines before a colon, such as "Casting time". They are not names."""
    starts = Counter(line.text.partition(":")[0].strip("-•* ") for line in lines if ":" in line.text[:40])
    return {label for label, count in starts.items() if count > 1}


class _Cutter:
    """The reader that cuts the lines of one section into passages."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.passages: list[_Passage] = []
        self.strays: list[tuple[TextLine, str]] = []  # the lines that are left out, each with the reason
        self._labels = _repeated_labels(lines)
        texts = [_BULLET.sub("", line.text.strip(), count=1) for line in lines[:200] if line.text.strip()]
        self._has_only_names = all(is_short_phrase(text) and not _NAMED.match(text) for text in texts)
        self._has_full_stops = False  # whether the names end with a full stop, and not with a colon
        self._before = ""
        self._after = ""
        self._next_text = ""  # the next line, or the line after it if that is empty
        padded = [*(line.text.strip() for line in lines), "", ""]
        for index, line in enumerate(lines, 1):
            self._after = padded[index]
            self._next_text = self._after or padded[index + 1]
            self._read(line)

    def _read(self, line: TextLine) -> None:
        text = line.text.strip()
        is_between_sentences = not self._before or bool(_ENDED.search(self._before))
        if is_between_sentences and (_PAGE_NUMBER.fullmatch(text) or _CHAPTER.fullmatch(text)):
            self.strays.append((line, "is a page number or a chapter's title"))
            return
        if text and not text.strip("-=_*~ "):
            text = ""  # a line that is drawn across the page
        if text and (passage := self._start(line)):
            self.passages.append(passage)
            check_rows_so_far(len(self.passages))
        elif self.passages:
            self.passages[-1].lines.append(line.text.rstrip() if text else "")
        elif text and is_between_sentences:
            self.strays.append((line, "is under no name"))
        self._before = text

    def _start(self, line: TextLine) -> _Passage | None:
        """Return the passage that starts on this line, if the line starts with a name."""
        text = line.text.strip()
        bullet = _BULLET.match(text)
        rest = text[bullet.end() :] if bullet else text
        if line.rank < PLAIN_RANK:
            return (
                None
                if _is_label(rest) and not _is_remark(rest)
                else _Passage(line.number, rest.rstrip(":"), line.rank, [])
            )
        current = self.passages[-1] if self.passages else None
        indent = len(line.text) - len(line.text.lstrip()) if bullet else None
        is_next_item = current is not None and indent is not None and current.bullet_indent == indent
        follows_run_in = current is None or current.rank == _RUN_IN_RANK
        if bullet and current and follows_run_in and not is_next_item:
            return None  # It is a point in the text of the entry above.
        if "\t" in rest and not follows_run_in:
            return None  # It is a row of a table in the text of the entry above.
        if not (bullet or self._has_only_names or self._may_start(text, current)):
            return None
        if found := self._run_in_name(rest, follows_run_in, is_next_item):
            return _Passage(line.number, found["name"].strip(), _RUN_IN_RANK, [found["text"]], indent)
        is_point = bullet and current and current.text and not is_next_item and not bullet[0][0].isdigit()
        if not is_point and (name := self._lone_name(rest, is_next_item)):
            rank = _CAPITALS_RANK if name.isupper() and len(name) > 3 else PLAIN_RANK
            return _Passage(line.number, name, _RUN_IN_RANK if bullet else rank, [], indent)
        if is_next_item:  # An item of the list that has no name is not part of the item above.
            return _Passage(line.number, "", _RUN_IN_RANK, [rest], indent)
        return None

    def _run_in_name(self, text: str, follows_run_in: bool, is_next_item: bool) -> re.Match[str] | None:
        """Return the name and the text of a line such as "Name: text", or "Name. Text" if the list began that way."""
        if (found := _NAMED.fullmatch(text)) and found["text"]:
            name = found["name"].strip()
            is_label = _is_label(name) or (name in self._labels and not follows_run_in)
            is_in_list = follows_run_in or self._opens_list(found)
            if not is_label and ((is_next_item and is_short_phrase(name)) or _is_name(name, is_in_list)):
                return found
        is_first = not self.passages or (len(self.passages) == 1 and not follows_run_in and not self._before)
        found = _NAMED_WITH_FULL_STOP.fullmatch(text)
        if found and (self._has_full_stops or is_first) and _is_name(found["name"], may_be_lower_case=False):
            self._has_full_stops = True
            return found
        return None

    def _opens_list(self, found: re.Match[str]) -> bool:
        """Return whether a line under a title is written as the next line is, and so is the first entry of a list."""
        following = _NAMED.fullmatch(self._next_text)
        is_under_title = not (self._before and self.passages[-1].text)
        if not (following and is_under_title) or _is_label(following["name"]):
            return False
        return found["mark"].strip()[:1] == following["mark"].strip()[:1] and not _INTRODUCES.search(found["name"])

    def _lone_name(self, text: str, is_next_item: bool) -> str:
        """Return the name that a line holds and nothing else, or "" if the line is not a name."""
        name = text.removesuffix("[edit]").removesuffix(":").rstrip()
        if _NAMED.match(name) or (_is_label(name) and not _is_remark(name)):
            return ""
        stands_apart = self._has_only_names or is_next_item or (not self._before and not name[:1].islower())
        return name if _is_name(name, stands_apart) else ""

    def _may_start(self, text: str, current: _Passage | None) -> bool:
        """Return whether this line cannot be the rest of a sentence that was broken at the edge of a page."""
        before = self._before
        if not (before and current and current.lines) or _ENDED.search(before) or _NAMED.match(before):
            return True
        is_above_a_sentence = self._after[:1].isupper() and not is_short_phrase(self._after)
        return is_above_a_sentence and not before.endswith((",", ":")) and _is_name(text, may_be_lower_case=False)


def _mark_possible_headings(passages: Sequence[_Passage]) -> None:
    """Set `rows_under` on each passage that may be the heading of those after it."""
    if not any(passage.text for passage in passages):  # In a list of bare names, each block may start with a heading.
        starts = [0] + [index + 1 for index, passage in enumerate(passages[:-1]) if passage.lines]
        if len(starts) > 1 and len({passage.rank for passage in passages}) == 1:
            for start, end in pairwise([*starts, len(passages)]):
                passages[start].rows_under = end - start - 1
    mostly_have_text = sum(bool(passage.text) for passage in passages) * 2 > len(passages)
    times = Counter(passage.name for passage in passages)

    def rank(passage: _Passage) -> float:
        if passage.rank < _RUN_IN_RANK and (times[passage.name] > 1 or _SUBHEADING.fullmatch(bare(passage.name))):
            return passage.rank + 0.25
        is_bare = mostly_have_text and not passage.text and passage.rank < _RUN_IN_RANK
        return passage.rank - 0.5 * is_bare

    open_headings: list[_Passage] = []
    for passage in passages:
        while open_headings and rank(open_headings[-1]) >= rank(passage):
            open_headings.pop()
        for heading in open_headings:
            heading.rows_under += 1
        open_headings.append(passage)
    doubtful = [pair for pair in pairwise(passages) if pair[0].rows_under]
    if len(doubtful) == 1:
        above, below = doubtful[0]
        if above.rows_under == 1 and above.text and (above.rank, below.rank) == (PLAIN_RANK, _RUN_IN_RANK):
            above.rows_under = 0  # These are two entries that are written in different styles.


def _is_title(passages: Sequence[_Passage], follows_chapter_number: bool) -> bool:
    """Return whether the first passage is plainly the title of all the others, with its introduction."""
    first, *others = passages
    if not others or first.rank == _RUN_IN_RANK:
        return False
    is_above_all = len(others) > 1 and all(first.rank < other.rank for other in others)
    return is_above_all or (follows_chapter_number and bool(_INTRODUCES.search(first.text) or not first.text))


def _may_be_title(first: _Passage, second: _Passage) -> bool:
    """Return whether a first passage that is set like the others still reads or is spaced like an introduction."""
    is_spaced_apart = first.lines[:1] == [""] and second.lines[:1] != [""]
    return first.rank < _RUN_IN_RANK and (is_spaced_apart or bool(_INTRODUCES.search(first.text)))


def _closing_paragraphs(passages: Sequence[_Passage]) -> str:
    """Return the paragraphs that the last entry has beyond those of any other. They may be a note on the whole list."""
    *others, last = passages
    if not others:
        return ""
    extra = last.paragraphs[max(len(passage.paragraphs) for passage in others) :]
    is_labelled = any(_is_label(label := each.partition(":")[0]) and not _is_remark(label) for each in extra)
    return "" if is_labelled else "\n\n".join(extra).strip()


def _row(passage: _Passage, title: Title) -> Row:
    """Return the row for an entry. A Stat or a price in brackets after the name is not part of the name."""
    name, text, implied = passage.name, passage.text, title.implied
    if found := _BRACKET_AFTER.fullmatch(name):
        if bare(found[2]) in STAT_NAMES:
            name, implied = found[1], {**implied, "stat": found[2]}
        elif any(map(str.isdigit, found[2])) and not found[2].isdecimal():
            name, text = found[1], joined("\n", found[2], text)
    return Row(passage.number, [name, text], implied, passage.rows_under)


def _read_section(section: _Section, where: str) -> tuple[Title, list[Row], Found]:
    """Return the title of a section, the rows of its entries, and what is left out or assumed."""
    cutter = _Cutter(section.lines)
    left_out = [(line.number, line.text, reason) for line, reason in cutter.strays]
    left_out += (
        (each.number, joined(": ", each.name, each.text), "is a remark")
        for each in cutter.passages
        if _is_remark(each.name)
    )
    passages = [
        passage for passage in cutter.passages if (passage.name or passage.text) and not _is_remark(passage.name)
    ]
    title = section.title
    if cutter.strays and not section.is_titled:  # A title need not be written as a name is.
        title = title_of(cutter.strays[0][0].text.strip())
    follows_chapter_number = any(_CHAPTER.fullmatch(line.text.strip()) for line in section.lines[:1])
    while passages and not section.is_titled and _is_title(passages, follows_chapter_number):
        first = passages.pop(0)
        title = title_of(first.name).under(title)
        left_out.append((first.number, joined(": ", first.name, first.text), "is the title or the introduction"))
        follows_chapter_number = False
    assumptions = []
    if passages:
        last = passages[-1]
        if (note := _closing_paragraphs(passages)) and last.rank == _RUN_IN_RANK:
            last.lines = ["\n\n".join(last.paragraphs).removesuffix(note)]
            left_out.append((last.number, note, f"follows {last.name} below the list"))
        elif note:
            place = place_of(where, "line", last.number)
            assumptions.append(f"{place}: {quoted(note)} is taken to be part of {last.name}, and not a closing note.")
        _mark_possible_headings(passages)
        if len(passages) > 1 and not section.is_titled and title is section.title and _may_be_title(*passages[:2]):
            passages[0].rows_under = passages[0].rows_under or len(passages) - 1
    notes = [left_out_note(place_of(where, "line", number), *why) for number, *why in sorted(left_out)]
    return title, [_row(passage, title) for passage in passages], Found(notes=notes, assumptions=assumptions)


def plain_lines(text: str) -> list[TextLine]:
    return [TextLine(*line) for line in enumerate(text.split("\n"), 1)]


def find_entries(lines: Sequence[TextLine], where: str) -> Found:
    """Return a list for each kind of entry that the headings name, and one for the entries under no such heading."""
    lists: dict[Category | None, list[Row]] = {}
    notes: list[str] = []
    assumptions: list[str] = []
    sections = _sections(lines)
    for section in sections:
        title, rows, said = _read_section(section, where)
        notes += said.notes
        assumptions += said.assumptions
        if section is sections[0] and len(sections) > 1 and len(rows) == 1:  # It is the title of the whole text.
            place = place_of(where, "line", rows[0].number)
            notes.append(left_out_note(place, joined(": ", *rows.pop().cells), "is the title or the introduction"))
        lists.setdefault(title.category, []).extend(rows)
        check_rows_so_far(len(lists[title.category]))
    listings = [
        Listing(where, ("Name", "Text"), rows, Title(kind), is_prose=True) for kind, rows in lists.items() if rows
    ]
    return Found(listings, notes, assumptions)
