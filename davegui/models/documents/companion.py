"""Sources that let the character pages edit a character's companion or a creature in a Setting's bestiary."""

from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.rules.building import companions
from davegui.rules.character.character import Character


def companion_of(owner: Source[Character], identity: str) -> Source[Character]:
    """Return a Source for the owner's companion that has the given id."""
    return Part(
        owner,
        lambda character: companions.find(character, identity),
        lambda character, changed: companions.put(character, identity, changed),
        lambda: identity,
    )
