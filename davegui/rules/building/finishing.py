"""The end of creation, after which its choices are not undone by accident."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import STATS
from davegui.rules.building import creation
from davegui.rules.character.character import Character


def finish(character: Character) -> Character:
    return replace(character, finished=True)


def is_finished(character: Character) -> bool:
    """Whoever has spent XP is, and so is whoever has earned some or begun a game session with nothing left."""
    if character.finished or character.purchases:
        return True
    return (
        bool(character.awards or character.journal.last_session)
        and not creation.can_raise_any(character)
        and all(creation.picks_left(character, p) <= 0 for p in creation.PICK_WORDS)
    )


def is_untouched(character: Character) -> bool:
    """Whether nothing has been chosen that an archetype would replace."""
    return not (
        character.boons or character.edges or character.gear or any(character.stats[stat] > 1 for stat in STATS)
    )


def _chosen(character: Character) -> list[Entry]:
    return [*filter(None, (character.species, character.craft)), *character.boons, *character.edges, *character.secrets]


def _loses_an_entry(before: Character, after: Character) -> bool:
    """A Setting's update may give an entry another name or another id, but not both."""
    left = _chosen(after)
    for entry in _chosen(before):
        kept = next(filter(entry.is_same, left), None)
        if kept is None:
            return True
        left.remove(kept)
    return False


def _undoes(before: Character, after: Character) -> bool:
    promoted = after.rank == "star" and len(after.awards) > len(before.awards)
    return (
        (after.rank != before.rank and not promoted)
        or any(after.stats[stat] < before.stats[stat] for stat in STATS)
        or _loses_an_entry(before, after)
    )


def why_locked(before: Character, after: Character) -> str:
    """What is still open may be filled, and an entry reworded. Nothing that was chosen may go."""
    if is_finished(before) and _undoes(before, after):
        return f"{before.title} is finished. Unlock creation to change what was chosen, or grow on the Advance page."
    return ""
