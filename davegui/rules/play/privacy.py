"""Removing what is private to a player from a character's file before it goes to somebody else."""

from msgspec.structs import replace

from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal


def for_director(character: Character, with_journal: bool = False) -> Character:
    """Return the character without its wishes and, unless `with_journal` is set, without its journal."""
    journal = character.journal if with_journal else Journal()
    return with_build(
        replace(character, journal=journal, companions=tuple(map(for_director, character.companions))), wishes=()
    )
