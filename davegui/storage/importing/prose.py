"""Finding the entries in running text, such as text that was copied from a book."""

import re
from dataclasses import dataclass, field

from davegui.rules.basics.words import joined
from davegui.rules.setting.setting import Category
from davegui.storage.importing.cells import STAT_NAMES, bare, quoted
from davegui.storage.importing.columns import columns
from davegui.storage.importing.listing import Found, Listing, Row, Title, matched, title_of

_BULLET = re.compile(r"[-–—•*·▪●]\s*|\d{1,3}[.)]\s+")
_NAMED = re.compile(r"(?P<name>[^:.,;]{1,60}?)(?::[*_]*(?:\s+|$)|\s[-–—]\s)(?P<text>.*)")
_ENDED = re.compile(r"""[.!?][”’"')]*$""")
_SMALL_WORDS = 3  # letters in a word that a title leaves in lower case, or one more for "with" and "from"
_STAT_AFTER = re.compile(r"(.+?)\s*\((\w+)\)")
# Words before a colon that belong to the entry above, and start no new one.
_LABELS = re.compile(
    r"(benefit|drawback|weakness|stronger|secondgrade|require(ment)?|prerequisite|need|note|example|forexample|cost|"
    r"price|effect|special|range|duration|damage|limit|knack|\d*spark|energy|invest|acolyte|adept|stat|description)s?"
)
_OWN_FIELDS = ("drawback", "weakness", "second", "stronger")


@dataclass
class _Entry:
    """An entry that was found in prose, which collects its lines of text as they are read."""

    number: int
    name: str
    implied: dict[str, str]
    on_own_line: bool
    parts: dict[str, list[str]] = field(default_factory=lambda: {"text": []})
    writing: str = "text"

    def add(self, line: str, category: Category) -> None:
        """A labelled drawback, or the like, goes where the entry keeps one, and so do the lines after it."""
        label, colon, rest = line.partition(":")
        known = columns(category)
        fields = (name for name in _OWN_FIELDS if colon and name in known and known[name].is_called(bare(label)))
        if own := next(fields, ""):
            self.writing = own
            line = rest.strip()
        elif colon and category == "edges" and bare(label) == "benefit":
            self.writing = "text"
            line = rest.strip()
        self.parts.setdefault(self.writing, []).append(line)

    def text(self, part: str) -> str:
        return "\n".join(self.parts.get(part, ())).strip()


def _undressed(text: str) -> str:
    """Without the marks of a heading or of bold type."""
    return text.strip().strip("#*_= ")


def _is_name(text: str, stands_apart: bool) -> bool:
    """In title case; or any few words that begin with a capital, where they stand apart."""
    words = text.split()
    if not 0 < len(words) <= 7 or len(text) > 60 or not text[0].isalpha() or text[0].islower() or text[-1] in ".,;:":
        return False
    in_title_case = not any(word[0].islower() and len(word) > _SMALL_WORDS + 1 for word in words)
    in_title_case = in_title_case and not words[-1][0].islower()
    return in_title_case or (stands_apart and len(words) <= 4 and text[-1] not in "!?")


def _heading(line: str) -> Title | None:
    text = _undressed(line).rstrip(":")
    title = title_of(text)
    if bare(text) in STAT_NAMES and len(text) > 3:
        return title._replace(shelf="boons")
    if title.shelf and title.says_no_more and text[0].isupper() and not _ENDED.search(text):
        return title
    if found := re.fullmatch(r"secrets of (.{1,40})|(.{1,40}) secrets", text, re.IGNORECASE):
        craft = found[1] or found[2]
        if text.isupper() or line.lstrip().startswith("#"):
            return Title("secrets", {"craft": craft.title() if text.isupper() else craft}, True)
    if title.shelf and re.match(r"(chapter|part|section) \w+", text, re.IGNORECASE) and len(text) < 60:
        return title
    return None


def _start(line: str, before: str, current: _Entry | None) -> tuple[str, str] | None:
    """The name that begins a new entry here, and the text after it on the line."""
    after_a_name = current is not None and not any(map(current.text, current.parts))
    if before and not (_ENDED.search(before) or after_a_name or _NAMED.match(before)):
        return None  # it carries on a sentence
    bullet = None if line.startswith("**") else _BULLET.match(line)
    if bullet and current and current.on_own_line and not after_a_name:
        return None
    rest = line[bullet.end() :] if bullet else line
    if found := _NAMED.fullmatch(rest):
        name = _undressed(found["name"])
        is_entry = _is_name(name, not (current and current.on_own_line)) and not _LABELS.fullmatch(bare(name))
        return (name, found["text"]) if is_entry else None
    name = _undressed(rest)
    return (name, "") if _is_name(name, not before and not bullet) else None


def _entry(number: int, name: str, text: str, title: Title) -> _Entry:
    implied = title.implied
    if (found := _STAT_AFTER.fullmatch(name)) and bare(found[2]) in STAT_NAMES:
        name = found[1]
        implied = implied | {"stat": found[2]}
    return _Entry(number, name, implied, not text, {"text": [text]})


def _listing(where: str, category: Category, entries: list[_Entry]) -> Listing:
    parts = ["text", *(name for name in _OWN_FIELDS if any(name in entry.parts for entry in entries))]
    headings = ["Name", *(columns(category)[part].heading for part in parts)]
    rows = [Row(entry.number, [entry.name, *map(entry.text, parts)], entry.implied) for entry in entries]
    return Listing(where, category, headings, matched(category, headings), rows, is_prose=True)


def find_entries(text: str, where: str, name: str, usual: Category) -> Found:
    title = title_of(name)
    category = title.shelf or usual
    lists: dict[Category, list[_Entry]] = {}
    notes = []
    current: _Entry | None = None
    before = ""
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        carries_on = bool(before) and current is not None and bool(current.text("text")) and not _ENDED.search(before)
        if line and not carries_on and (heading := _heading(line)):
            title = heading
            category = heading.shelf or category
            current = None
            line = ""
        elif line and (start := _start(line, before if current else "", current)):
            current = _entry(number, *start, title)
            lists.setdefault(category, []).append(current)
        elif current:
            current.add(written.rstrip(), category)
        elif line and not before:
            notes.append(
                f"{joined(', ', where, f'line {number:,}')}: {quoted(line)} is under no name, and is left out."
            )
        before = line
    return Found([_listing(where, each, entries) for each, entries in lists.items()], notes)
