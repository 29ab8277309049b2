"""Puts each change into one line that a player would recognise, such as "+3 XP for session 4"."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.effects import BaseEffect
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.rule_numbers import RULE_LABELS, value_text
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.words import capitalized, joined, with_quantity
from davegui.rules.building.advancement import describe
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Payment, Purchase
from davegui.rules.character.character import Character

LONGEST_QUOTE = 400  # characters

# What to call the fields whose names do not say it.
_FIELD_WORDS: dict[str, str] = {
    "armor": "Armor Rating",
    "code": "Damage Code",
    "craft": "Strangecraft",
    "directors": "belonging to the Director",
    "directors_notes": "the Director's notes",
    "directors_only": "being for the Director only",
    "finished": "the lock on creation",
    "hours": "the game clock",
    "look": "the look of its sheets",
    "permission": "the Director's permission",
    "second": "second grade",
    "setting": "the Setting",
    "species": "Species",
    "struck": "what is struck",
    **{str(stat): f"{stat.title()} at creation" for stat in STATS},
}
_TRACKERS: dict[str, Callable[[Character], int]] = {
    "Energy": figures.energy,
    "Wounds": lambda character: character.play.wounds,
    "Spark": figures.spark,
    "Exhaustion": lambda character: character.play.exhaustion,
    "hours exposed": lambda character: character.play.hours_exposed,
    "Contamination": lambda character: character.play.contamination,
}


def tracker_changes(before: Character, after: Character) -> list[str]:
    """Return a phrase for each tracker and condition that differs, such as "Energy 40 to 32"."""
    readings = ((label, read(before), read(after)) for label, read in _TRACKERS.items())
    had, has = ({each.title: each for each in character.play.conditions} for character in (before, after))
    return [
        *(f"{label} {old:,} to {new:,}" for label, old, new in readings if old != new),
        *(f"now {title}" for title in has if title not in had),
        *(f"no longer {title}" for title in had if title not in has),
    ]


def _as_text(value: object) -> str:
    """Return a state as a few words, or "" if it cannot be put into words."""
    match value:
        case None | () | "":
            return "none"
        case str():
            return f"“{value}”" if len(value) <= LONGEST_QUOTE else f"“{value[:LONGEST_QUOTE]}…”"
        case int():
            return value_text(value)
        case Entry():
            return value.title
        case BaseEffect():
            return f"“{value.wording()}”"
        case tuple():
            return joined(", ", *map(_as_text, value))
    return ""


def state_text(value: object) -> str:
    """Return a state as a few words, for a line that shows the values of both sides."""
    return _as_text(value) or "something else"


class Subject(NamedTuple):
    """What the changes that are being worded belong to: the two versions of it, and what a reader would call it."""

    old: Any
    new: Any
    title: str = ""  # empty for the file itself
    currency: str = ""

    def inside(self, old: Any, new: Any) -> "Subject":
        """Return the subject for one part of this one, such as a companion or a piece of gear."""
        title = describe(old) if isinstance(old, Purchase) else old.title
        return Subject(old, new, joined(", ", self.title, title), self._currency)

    @property
    def _currency(self) -> str:
        return self.currency or (self.new.rules.currency if hasattr(self.new, "rules") else "money")

    def worded(self, change: Change) -> Change:
        """Return the change with its text."""
        if change.kind == "count" and change.path[-1] == "quantity":
            return replace(change, text=f"{self.title} {change.amount:+,}")
        phrase = self._phrase(change)
        return replace(change, text=f"{self.title}: {phrase}" if self.title else capitalized(phrase))

    def _phrase(self, change: Change) -> str:
        if change.kind == "set":
            return self._state_phrase(change)
        if change.kind == "count":
            unit = self._currency if change.path[-1] == "money_change" else change.path[-1].replace("_", " ")
            return f"{change.amount:+,} {unit}"
        if change.kind == "remove":
            verb = "took back" if isinstance(change.before, Award | Payment | Purchase) else "removed"
            return f"{verb} {self._item_text(change.before, change.path[-2])}"
        text = self._item_text(change.after, change.path[-2])
        if isinstance(change.after, Award | Payment):
            return text
        if isinstance(change.after, Purchase):
            return f"bought {text}"
        return f"gained {text}" if "build" in change.path else f"added {text}"

    def _state_phrase(self, change: Change) -> str:
        field = change.path[-1]
        if field == "play":
            return ", ".join(tracker_changes(self.old, self.new)) or "hours of rest, durations and abilities used"
        if field == "equipped":
            return "taken into use" if change.after else "stowed"
        if change.path[0] == "rules":
            return f"{RULE_LABELS[field].label} is now {value_text(change.after)}"
        label = _FIELD_WORDS.get(field, field.replace("_", " "))
        verb = "are" if isinstance(change.after, tuple) or label.endswith(("notes", "rules")) else "is"
        text = _as_text(change.after)
        return f"{label} {verb} now {text}" if text else f"changed {label}"

    def _item_text(self, item: object, field: str) -> str:
        match item:
            case Award():
                text = f"{item.xp:+,} XP"
                return f"{text} for session {item.session:,}" if item.session else joined(" for ", text, item.note)
            case Payment():
                return joined(" for ", f"{item.amount:+,} {self._currency}", item.reason)
            case Purchase():
                return f"{describe(item) or item.note} for {item.xp:,} XP"
            case Gear():
                return with_quantity(item.title, item.quantity)
            case Entry():
                return f"the {type(item).__name__} {item.title}"
            case Character():
                return f"the companion {item.title}" if field == "companions" else item.title
        return f"the language {item}" if field == "languages" else f"the note “{item}”"
