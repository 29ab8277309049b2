"""Moves the Director's own lines out of the players' Notes in a Table of version 2.

That version had no place for the Director's notes. It kept, under the key "past", a digest of every line and
companion that had passed between a player and the Table. Whatever has no digest there is the Director's alone.
"""

import re
from collections import Counter
from hashlib import blake2b
from typing import Any

from msgspec import json, to_builtins

from davegui.rules.basics.rule_numbers import DEFAULT_NUMBERS
from davegui.rules.character.character import PlayState
from davegui.storage.json_to_values import list_at, plain_spelling, value_of_key


def _digest(value: object) -> str:
    return blake2b(json.encode(value), digest_size=6).hexdigest()


def _take_key(raw: Any, wanted: str) -> Any:
    """Remove a key from a JSON object, however the key is spelt, and return its value."""
    found = value_of_key(raw, wanted)
    for key in [key for key in raw if plain_spelling(key) == plain_spelling(wanted)] if isinstance(raw, dict) else ():
        del raw[key]
    return found


def _has_player(member: Any, past: list[Any]) -> bool:
    """Return whether a member is a Player Character, or came to the Table in a player's file."""
    is_star = plain_spelling(str(value_of_key(member, "rank") or "star")) == "star"
    is_directors = plain_spelling(str(value_of_key(member, "directors"))) in ("true", "yes", "on", "1")
    return (is_star and not is_directors) or any(value_of_key(version, "players") for version in past)


def _move_unseen_lines(holder: Any, seen: set[str]) -> None:
    """Move each line of the Notes whose digest is not in `seen` to the Director's notes."""
    notes = value_of_key(holder, "notes")
    if not isinstance(notes, str) or value_of_key(holder, "directors_notes") is not None:
        return
    copies: Counter[str] = Counter()
    public: list[str] = []
    private: list[str] = []
    for line in re.findall(r"\s*\S.*\n?", notes):  # each line, with the blank lines before it
        copies[line.strip()] += 1
        is_seen = _digest(("notes", line.strip(), copies[line.strip()])) in seen
        (public if is_seen else private).append(line)
    if private:
        _take_key(holder, "notes")
        holder |= {"notes": "".join(public).rstrip("\n"), "directors_notes": "".join(private).strip("\n")}


def _companion_digest(companion: Any) -> str:
    """Return version 2's digest of a companion, which had the usual trackers and rule numbers in place of its own."""
    usual = {"play": to_builtins(PlayState()), "rules": to_builtins(DEFAULT_NUMBERS)}
    try:
        reset = {part: {key: values[key] for key in companion[part]} for part, values in usual.items()}
        return _digest(companion | reset | {"own_rules": []})
    except (KeyError, TypeError):  # It was typed by hand, and so has never been to a player.
        return ""


def upgrade_keys(raw: Any) -> None:
    """Upgrade the parsed JSON of a version 2 character or Table in place, and remove its "past"."""
    for member in list_at(raw, "cast"):
        past = list_at(member, "past")
        if _has_player(member, past):
            seen = set(re.findall(r"\w+", " ".join(str(value_of_key(version, "marks")) for version in past)))
            _move_unseen_lines(member, seen)
            for companion in list_at(member, "companions"):
                if _companion_digest(companion) not in seen:
                    _move_unseen_lines(companion, set())
    for character in (raw, *list_at(raw, "cast")):
        for each in (character, *list_at(character, "companions")):
            _take_key(each, "past")
