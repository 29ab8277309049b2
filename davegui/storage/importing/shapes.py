"""Guessing which lines of a text start entries, from the shape that most of its names share.

The guess does not have to be right. Whatever does not fit that shape is a doubt, which the Director is asked about.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from davegui.storage.importing.cells import bare, is_most, is_short_phrase
from davegui.storage.importing.limits import check_rows_so_far
from davegui.storage.importing.outline import BOLD_RANK, PAGE_NUMBER, PLAIN_RANK, Outline, Role, TextLine
from davegui.storage.importing.titles import heading_title, title_of

_CAPITALS_RANK, _LONE_RANK, _RUN_IN_RANK, _BULLET_RANK = 8, 9, 11, 12
_ENDED = re.compile(r"""(^|[.!?][”’"')]*)\s*$""")
_LATER_NAME = re.compile(r"[.!?;] ([A-Z][\w'’ -]{1,30}): ")
_ROLL = re.compile(r"^(\d{1,3})(?:\s?[-–]\s?(\d{1,3}))?[.:)]?\s+(?:[-–—|]\s)?(?=[^\W\d])")
_RULE_WORD = re.compile(r"\b(Knack|Spark)\b")
_REMARK = re.compile(r"introduction|overview|contents|(foot)?notes?|seealso|credits|copyright.*|(table|figure)\d.*")
_LABEL = re.compile(
    r"(benefit|drawback|weakness|stronger|secondgrade|require(ment)?|prerequisite|need|(for)?example|cost|price|effect|"
    r"\d+spark|energy|invest|stat|code|armorrating|strangecraft|round|description)s?"
)


class _Shape(NamedTuple):
    """The way in which a possible name is set. Of two names, the one with the lower `level` stands out more."""

    level: tuple[int, int, bool]  # the rank, the indentation, and whether the name is not bold
    bullet: str
    mark: str  # what follows the name, such as a colon
    is_likely: bool  # False for a repeated name, a word such as "Notes", or what reads like part of a sentence

    def lists(self, line: TextLine) -> bool:
        """Return whether a line is an item of the same bulleted or numbered list as a name of this shape."""
        return bool(self.bullet) and (line.bullet, line.indent) == (self.bullet, self.level[1])


def _is_title_case(name: str) -> bool:
    words = name.partition(" (")[0].split()
    return not any(word[0].islower() for word in (*words[:1], *words[-1:], *(w for w in words if len(w) > 4)))


def _runs_on(text: str) -> bool:
    return len(text) > 30 and not _ENDED.search(text)


def _is_label(name: str) -> bool:
    return _LABEL.fullmatch(bare(name)) is not None


def _is_remark(line: TextLine) -> bool:
    return _REMARK.fullmatch(bare(line.parts[0])) is not None


def _rank(line: TextLine) -> int:
    name, mark, text = line.parts
    if line.rank < PLAIN_RANK:
        return line.rank
    if line.bullet not in ("", "1") or mark == ".":
        return _BULLET_RANK
    if mark:
        return _RUN_IN_RANK if text else PLAIN_RANK
    return _CAPITALS_RANK if line.bullet or (name.isupper() and len(name) > 3) else _LONE_RANK


def _reads_as_a_name(line: TextLine, before: str, after: str) -> bool:
    """Return whether a line starts with a name, and not with part of a sentence, given the lines around it."""
    name, mark, _ = line.parts
    if line.rank < PLAIN_RANK or line.starts_bold or (line.bullet and mark not in ("", ".")):
        return True
    if mark == "." or (not mark and (after[:1].islower() or name[0].isdigit())):
        return _is_title_case(name) and not name[0].isdigit() and bool(line.bullet or _ENDED.search(before))
    return name[-1] not in ",;" and (_is_title_case(name) or (not name[0].islower() and len(name.split()) < 5))


def _shape(line: TextLine, before: str, after: str) -> _Shape | None:
    name, mark, text = line.parts
    if not is_short_phrase(name) or (_is_label(name) and (mark or line.rank == BOLD_RANK)):
        return None
    is_likely = _reads_as_a_name(line, before, after) and not _is_remark(line)
    return _Shape((_rank(line), line.indent, not line.starts_bold), line.bullet, mark if text else "", is_likely)


class _Section:
    """The guess for the lines under one heading that says what they list, such as "VIGOR BOONS"."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.roles: dict[int, Role] = {}
        self.doubts: dict[int, str] = {}
        self.shapes: dict[TextLine, _Shape] = {}
        self._lines = lines
        self._below = dict(pairwise(line for line in lines if line.text))
        self._before = {line: before.text for before, line in pairwise(lines)}
        self._names = names = Counter[str]()
        for line, after in pairwise([*lines, TextLine(0, "")]):
            before = self._before.get(line, "")
            is_page_number = PAGE_NUMBER.fullmatch(line.words) and (_ENDED.search(before) or after.text[:1].islower())
            if is_page_number or line.words.startswith("~~"):
                self.roles[line.number] = "out"
            elif line.text and (shape := _shape(line, before, after.text)):
                self.shapes[line] = shape
                names[line.parts[0]] += 1
                check_rows_so_far(len(names))
        for line, shape in self.shapes.items():
            self.shapes[line] = shape._replace(is_likely=shape.is_likely and names[line.parts[0]] == 1)

    def is_spaced(self, line: TextLine) -> bool:
        return not self._before.get(line)

    def _has_text(self, line: TextLine) -> bool:
        below = self._below.get(line)
        return bool(self.shapes[line].mark or (below and not (below in self.shapes and self.shapes[below].is_likely)))

    def _usual_shape(self) -> _Shape:
        """Return the first shape that several names with text share, or else the commonest shape."""
        groups: dict[_Shape, list[bool]] = {}
        for line, shape in self.shapes.items():
            groups.setdefault(shape, []).append(self._has_text(line))
        shared = (shape for shape, texts in groups.items() if shape.is_likely and len(texts) > 1 and is_most(texts))
        return next(shared, max(groups, key=lambda shape: (len(groups[shape]) * (1 + shape.is_likely), groups[shape])))

    def guess(self, may_have_title: bool, is_only_a_title: bool) -> None:
        """Give a role to each possible name, and note each doubt."""
        if not self.shapes:
            return
        usual = self._usual_shape()
        for line, shape in self.shapes.items():
            if shape == usual or (shape.is_likely and (usual.lists(line) or shape.level == usual.level)):
                self.roles[line.number] = "entry"
            elif (shape.level < usual.level and shape.is_likely) or (shape.level <= usual.level and _is_remark(line)):
                self.roles[line.number] = "out"
            if shape == usual and self._names[line.parts[0]] > 1:
                self.doubts[line.number] = "has the same name as another line"
            elif shape != usual and (shape.is_likely or shape.level <= usual.level):
                self.doubts[line.number] = "may be a name, but is not set like the other names"
        first, shape = next(iter(self.shapes.items()))
        if may_have_title and not (shape.mark or shape.bullet) and (shape != usual or is_only_a_title):
            is_chapter = self.roles.get(self._lines[0].number) == "out" and first is not self._lines[0]
            is_apart = not self._has_text(first) and self.is_spaced(self._below.get(first, first))
            self.roles[first.number] = "out"
            if is_only_a_title or is_chapter or is_apart or first.rank < BOLD_RANK or title_of(first.words).category:
                self.doubts.pop(first.number, None)
        passages = Outline("", self._lines, self.roles).passages()
        texts = {each.first: [line for line in each.rest if line.text] for each in passages if each.role == "entry"}
        self._doubt_names(texts, usual)
        self._doubt_texts(texts, usual)

    def _doubt_names(self, texts: dict[TextLine, list[TextLine]], usual: _Shape) -> None:
        """Doubt the names that are spaced unlike the others, and those that nothing marks as names."""
        under_headings = {below for line, below in self._below.items() if self.roles.get(line.number) == "out"}
        spacing = {first: self.is_spaced(first) for first in list(texts)[1:] if first not in under_headings}
        is_spaced = any(spacing.values()) and is_most([True, True, *spacing.values()])
        marks = {first: _marks(text) for first, text in texts.items()}
        commonest = Counter(mark for each in marks.values() for mark in each).most_common(1)
        shared = {mark for mark, times in commonest if times * 2 > len(texts)}
        is_unmarked = usual.mark in ("", ".") and not usual.bullet and usual.level[0] >= BOLD_RANK
        for first in texts:
            if title_of(first.parts[0]).says_no_more or not all(map(_is_label, _LATER_NAME.findall(first.parts[2]))):
                self.doubts[first.number] = "may hold several entries, which would each need a line of their own"
            elif spacing.get(first, is_spaced) != is_spaced and first.rank >= BOLD_RANK:
                self.doubts.setdefault(first.number, "is not spaced like the other names")
            elif is_unmarked and not shared.intersection(marks[first]):
                self.doubts.setdefault(first.number, "may be a name or a subheading")

    def _doubt_texts(self, texts: dict[TextLine, list[TextLine]], usual: _Shape) -> None:
        """Doubt the paragraphs that the other entries do not have, and the items of the list that have no name."""
        loose = [[line for line in text if self._is_loose(line, first)] for first, text in texts.items()]
        counts = {len(lines) for lines in loose[:-1]}
        allowed = min(counts) if len(counts) == 1 and len(loose) > 2 else int(not usual.mark and counts != {0})
        for lines in loose if usual.mark else loose[-1:]:
            self.doubts |= {line.number: "may be a note, or part of the entry above" for line in lines[allowed:]}
        nameless = (line for line in self._lines if usual.lists(line) and line.number not in self.roles)
        self.doubts |= {line.number: "is in the list, but has no name" for line in nameless}
        if counts == {0} and not allowed and loose[-1]:
            self.roles[loose[-1][0].number] = "out"

    def _is_loose(self, line: TextLine, first: TextLine) -> bool:
        """Return whether nothing ties a line of an entry's text to the entry's first line, or to the line above."""
        name, mark, _ = line.parts
        is_wrapped = line.words[:1].islower() and _runs_on(self._before[line])
        is_labelled = mark not in ("", ".") and len(name.split()) < 4 and not _is_remark(line)
        return not (is_wrapped or is_labelled or line.bullet or line.indent > first.indent)


def _marks(text: Sequence[TextLine]) -> list[str]:
    """Return what shows a text to be that of a whole entry: its labels, points under a paragraph, and rules."""
    marks = [line.parts[0] for line in text if line.parts[1] in (":", "-")]
    marks += ("points" for line in text if line.bullet and not text[0].bullet)
    return list(dict.fromkeys([*marks, *("rules" for line in text if _RULE_WORD.search(line.text))]))


def _with_rolls_as_numbers(lines: list[TextLine]) -> list[TextLine]:
    """Give a full stop to the rolls of a die table, as in "1 Rope" and "2-3 Map", which makes it a numbered list.

    Only numbers that count up from 1, or from 2 for two dice, are rolls. Others may be part of a name.
    """
    rolls = {line: found for line in lines if (found := _ROLL.match(line.text))}
    spans = [(int(found[1]), int(found[2] or found[1])) for found in rolls.values()]
    if len(spans) < 3 or spans[0][0] > 2 or any(after[0] != before[1] + 1 for before, after in pairwise(spans)):
        return lines
    return [replace(line, text=_ROLL.sub(r"\1. ", line.text)) if line in rolls else line for line in lines]


def outline_of(lines: Sequence[TextLine], where: str) -> Outline:
    """Return a text with the guess at its entries."""
    lines = [line if line.text.strip("-=_*~ \t") else TextLine(line.number, "") for line in lines]  # A rule is a gap.
    lines = _with_rolls_as_numbers(lines)
    roles: dict[int, Role] = {}
    parts: list[list[TextLine]] = [[]]
    for before, line in pairwise([TextLine(0, ""), *lines]):
        is_wrapped = _runs_on(before.text) and not line.text.isupper()
        if not (line.bullet or is_wrapped) and heading_title(line.words, line.rank < PLAIN_RANK, line is lines[0]):
            roles[line.number] = "out"
            parts.append([])
        elif line.text or parts[-1]:
            parts[-1].append(line)
    doubts: dict[int, str] = {}
    shapes: dict[int, tuple[_Shape, bool]] = {}
    for part in parts:
        section = _Section(part)
        section.guess(part is parts[0], is_only_a_title=len(parts) > 1 and len(section.shapes) == 1)
        roles |= section.roles
        doubts |= sorted(section.doubts.items())
        shapes |= {line.number: (shape, section.is_spaced(line)) for line, shape in section.shapes.items()}
    return Outline(where, lines, roles, doubts, shapes)


def rewritten(outline: Outline, text: str) -> Outline:
    """Return the guess for a text that the Director has edited. A line that is unchanged keeps its markup."""
    old = {line.text: line for line in outline.lines}
    lines = [
        replace(old.get(each, TextLine(0, each)), number=number) for number, each in enumerate(text.split("\n"), 1)
    ]
    return outline_of(lines, outline.where)
