"""A Source that lets the character pages edit a creature in a Setting's bestiary."""

from functools import lru_cache

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.rules.basics.values import put_at
from davegui.rules.building import bestiary
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting


def creature_of(doc: Source[Setting], identity: str, setting_id: str) -> Source[Character]:
    """Return a Source that presents the bestiary's creature with the given id as a character.

    When the pages look up `setting_id`, they must get the Setting as it is in `doc`, and not as it was last saved.
    """

    def find_index(setting: Setting) -> int | None:
        return next((i for i, creature in enumerate(setting.creatures) if creature.identity == identity), None)

    @lru_cache(maxsize=1)  # Return the same object each time, because a page refreshes when given a new one.
    def get(setting: Setting) -> Character | None:
        if (index := find_index(setting)) is None:
            return None
        return replace(bestiary.as_character(setting.creatures[index], setting), setting_id=setting_id, finished=False)

    def put(setting: Setting, character: Character) -> Setting:
        index = find_index(setting)
        assert index is not None
        old = setting.creatures[index]
        new = bestiary.revised(old, character)
        # A roll may spend Spark, which a creature does not store. Such an edit leaves the Setting unchanged.
        if new == bestiary.revised(old, get(setting) or character):
            return setting
        return put_at(setting, ("creatures", index), replace(new, id=identity, source="own"))

    return Part(doc, get, put, lambda: ("creature", identity))
