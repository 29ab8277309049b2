"""Takes the Director's notes, and every mention of a hidden entry, out of the entries that players get."""

import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeVar, get_type_hints

from msgspec.structs import replace

from davegui.rules.basics.effects import Grants, Requires
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.values import Value, name_key
from davegui.rules.setting.creature import Creature

E = TypeVar("E", bound=Entry)

PLACEHOLDER = "[hidden]"
_FIELDS_WITHOUT_NOTES = ("journal", "rules", "effects", "exchange", "awards", "payments")


def without_directors_notes(value: Any) -> Any:
    """Return a character, a Setting or a part of one without the Director's notes, however deep they lie."""
    if isinstance(value, tuple):
        return tuple(map(without_directors_notes, value))
    if not isinstance(value, Value):
        return value
    fields = {name: getattr(value, name) for name in value.__struct_fields__ if name not in _FIELDS_WITHOUT_NOTES}
    public = {name: without_directors_notes(part) for name, part in fields.items() if isinstance(part, tuple | Value)}
    return replace(value, **public, **({"directors_notes": ""} if "directors_notes" in fields else {}))


@cache
def _text_fields(kind: type) -> list[str]:
    """Return the fields of a class that hold somebody's words, as opposed to an id or one of a fixed set of words."""
    hints = get_type_hints(kind)
    return [
        name for name, hint in hints.items() if hint in (str, tuple[str, ...]) and name not in ("id", "item_id", "art")
    ]


def _with_edited_text(value: Any, edit: Callable[[str], str]) -> Any:
    """Return a Setting or a part of one with `edit` applied to each of its own texts."""
    texts = {name: getattr(value, name) for name in _text_fields(value.__class__)}
    return replace(
        value, **{name: edit(text) if isinstance(text, str) else tuple(map(edit, text)) for name, text in texts.items()}
    )


class HiddenNames:
    """The names of a Setting's hidden entries, and the functions that keep those names out of what players get.

    A name that a public entry has too is no secret. In prose, only the names that the Director made up are replaced,
    and not those of creatures: every creature is hidden, and "Wolf" is an ordinary word.
    """

    def __init__(self, hidden: Collection[Entry], public: Collection[Entry]) -> None:
        self._public = {name_key(entry.name) for entry in public}
        secret = [entry for entry in hidden if name_key(entry.name) not in self._public]
        self._keys = {name_key(entry.name) for entry in secret}
        made_up = {entry.name.strip() for entry in secret if entry.source == "own" and not isinstance(entry, Creature)}
        names = "|".join(map(re.escape, sorted(made_up - {""}, key=len, reverse=True)))
        self._mention = re.compile(rf"(?<!\w)(?:{names})(?!\w)") if names else None

    def without_mentions(self, value: Any) -> Any:
        """Return a Setting or a part of one with a placeholder for each hidden name in its own texts."""
        mention = self._mention
        if mention is None:
            return value
        return _with_edited_text(
            value, lambda text: text if name_key(text) in self._public else mention.sub(PLACEHOLDER, text)
        )

    def for_players(self, entry: E) -> E:
        """Return a public entry as players get it. If it needs a hidden entry, it stays locked without naming that."""
        effects = []
        for effect in entry.effects:
            if not (isinstance(effect, Requires | Grants) and name_key(effect.name) in self._keys):
                effects.append(self.without_mentions(effect))
            elif isinstance(effect, Requires):
                effects.append(replace(effect, name="", hidden=id_from_name(effect.name)))
        public: E = self.without_mentions(replace(entry, effects=tuple(effects), directors_notes=""))
        return public
