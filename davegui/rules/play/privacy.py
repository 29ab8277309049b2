"""What stays with a character's owner when the file goes to somebody else."""

from msgspec.structs import replace

from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal


def for_director(c: Character) -> Character:
    """The same character, without its journal and wishes."""
    return replace(c, journal=Journal(), wishes=(), companions=tuple(map(for_director, c.companions)))
