"""Describes an entry in words, for the screen and for paper."""

from typing import Literal, NamedTuple

from davegui.art import art_of
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret, Species, Strangecraft
from davegui.rules.basics.stats import Stat

CREDIT = "An unofficial sheet, made with davegui. The Dave System belongs to its author: daverulesrpg.blogspot.com"


class Remark(NamedTuple):
    """A labelled remark after an entry's text, such as its drawback."""

    label: str
    text: str
    tone: Literal["bad", "accent"] = "accent"


class EntryText(NamedTuple):
    """The description of a Boon, an Edge, a piece of gear or any other entry."""

    title: str
    kind: str  # such as "Vigor Boon"
    written: str  # its own text, which may be empty
    effects: tuple[str, ...] = ()
    facts: str = ""  # such as a price
    asides: tuple[Remark, ...] = ()
    stat: Stat | None = None
    art: str = ""

    @property
    def text(self) -> str:
        """Return the entry's own text, or a description of its effects if it has no text."""
        return self.written or " ".join(f"{effect.rstrip('.')}." for effect in self.effects)

    @property
    def whole_text(self) -> str:
        """The entry's text, followed by the text of each remark."""
        return " ".join((self.text, *(aside.text for aside in self.asides)))


def entry_text(entry: Entry, grade: int = 2, strong: bool = True) -> EntryText:
    """Describe an entry for someone who holds it at `grade`. By default, every grade is described."""
    stat = entry.stat if isinstance(entry, Boon) else None
    kind = type(entry).__name__
    return EntryText(
        entry.title,
        f"{stat.title()} {kind}" if stat else kind,
        entry.text.strip(),
        _effects(entry, strong if isinstance(entry, Secret) else grade > 1),
        entry.price if isinstance(entry, Secret) else "",
        tuple(aside._replace(text=aside.text.strip()) for aside in _asides(entry, grade, strong) if aside.text.strip()),
        stat,
        art_of(entry),
    )


def _effects(entry: Entry, with_second_grade: bool) -> tuple[str, ...]:
    """Describe each effect, leaving out those of the second grade unless `with_second_grade` is set."""
    label = "Stronger" if isinstance(entry, Secret) else "Second grade"
    held = (effect for effect in entry.effects if with_second_grade or not effect.second_grade)
    return tuple(f"{label}: {effect}" if effect.second_grade else str(effect) for effect in held)


def _asides(entry: Entry, grade: int, strong: bool) -> list[Remark]:
    asides = []
    if isinstance(entry, Edge | Species):
        asides.append(Remark("Drawback", entry.drawback, "bad"))
    if isinstance(entry, Edge) and grade > 1:
        asides.append(Remark("Second grade", entry.second))
    if isinstance(entry, Secret) and strong:
        asides.append(Remark("Stronger", entry.stronger))
    if isinstance(entry, Strangecraft) and strong:
        asides.append(Remark("Weakness", entry.weakness, "bad"))
    return asides
