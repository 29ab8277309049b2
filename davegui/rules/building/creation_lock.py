"""Locks the choices of creation once a character is finished, so that they are not undone by accident."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.building import creation
from davegui.rules.character.character import Character


def mark_finished(character: Character) -> Character:
    return replace(character, finished=True)


def is_finished(character: Character) -> bool:
    """Return whether the character's creation is over.

    It is over once the player has finished it or has spent XP. It is also over when no points or picks are left and the
    character has been awarded XP or has begun a game session.
    """
    if character.finished or character.build.purchases:
        return True
    has_played = bool(character.build.awards or character.journal.last_session)
    return has_played and is_complete(character)


def is_complete(character: Character) -> bool:
    """Return whether the character has no points or picks left to spend."""
    has_picks = any(creation.picks_left(character, pick) > 0 for pick in creation.PICK_WORDS)
    return not has_picks and not creation.can_raise_any(character)


def is_untouched(character: Character) -> bool:
    """Return whether the player has not yet chosen anything that an archetype would replace."""
    build = character.build
    return not (build.boons or build.edges or build.gear) and build.stats == Stats()


def _chosen_entries(character: Character) -> list[Entry]:
    build = character.build
    return [entry for entry in (build.species, build.craft, *build.boons, *build.edges, *build.secrets) if entry]


def _loses_an_entry(before: Character, after: Character) -> bool:
    """Return whether an entry that was chosen at creation is missing after the edit.

    An update from the Setting may give an entry another name or another id, but not both, so it still matches.
    """
    unmatched = _chosen_entries(after)
    for entry in _chosen_entries(before):
        kept = next(filter(entry.is_same, unmatched), None)
        if kept is None:
            return True
        unmatched.remove(kept)
    return False


def _undoes_a_choice(before: Character, after: Character) -> bool:
    """Return whether the edit lowers a Stat, drops an entry, or changes the rank other than by a promotion."""
    promoted = after.rank == "star" and len(after.build.awards) > len(before.build.awards)
    return (
        (after.rank != before.rank and not promoted)
        or any(after.build.stats[stat] < before.build.stats[stat] for stat in STATS)
        or _loses_an_entry(before, after)
    )


def why_locked(before: Character, after: Character) -> str:
    """Return why the edit from `before` to `after` is not allowed on a finished character, or "" if it is.

    Open choices may still be made and an entry may be reworded, but nothing that was chosen may be removed.
    """
    if is_finished(before) and _undoes_a_choice(before, after):
        return "Creation is over. Unlock creation to change this choice, or spend XP on Advance."
    return ""
