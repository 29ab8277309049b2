"""What stays with a character's owner when the file goes to somebody else."""

from msgspec.structs import replace

from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal


def for_director(character: Character, with_journal: bool = False) -> Character:
    """The same character, without its wishes and, unless that is asked for, its journal."""
    journal = character.journal if with_journal else Journal()
    return replace(character, journal=journal, wishes=(), companions=tuple(map(for_director, character.companions)))
