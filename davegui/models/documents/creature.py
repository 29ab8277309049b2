"""One of a Setting's bestiary, as a character that the character pages can edit."""

from functools import lru_cache

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.rules.basics.values import put_at
from davegui.rules.building import bestiary
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting


def creature_of(doc: Source[Setting], identity: str, setting_id: str) -> Source[Character]:
    """Under `setting_id`, the pages must find the Setting as it is in `doc`, and not as it was last saved."""

    def place(setting: Setting) -> int | None:
        return next((n for n, creature in enumerate(setting.creatures) if creature.identity == identity), None)

    @lru_cache(maxsize=1)  # a page refreshes whenever it is given another object
    def get(setting: Setting) -> Character | None:
        if (at := place(setting)) is None:
            return None
        return replace(bestiary.as_character(setting.creatures[at], setting), setting_id=setting_id, finished=False)

    def put(setting: Setting, character: Character) -> Setting:
        at = place(setting)
        assert at is not None
        old = setting.creatures[at]
        new = bestiary.revised(old, character)
        if new == bestiary.revised(old, get(setting) or character):  # a roll may spend Spark, which no creature keeps
            return setting
        return put_at(setting, ("creatures", at), replace(new, id=identity, source="own"))

    return Part(doc, get, put, lambda: ("creature", identity))
