"""Sources for the characters inside a document: a Table's members, companions and a bestiary's creatures."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.rules.basics.values import put_at
from davegui.rules.building import bestiary, companions
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table, edit_members, member_at, members_at
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting


def member_source(doc: Source[Table], seat: int) -> Source[Character]:
    """Return a Source for the Table's member in the given seat."""
    return selected_member_source(doc, lambda: seat)


def selected_member_source(doc: Source[Table], seat: Callable[[], int]) -> Source[Character]:
    """Return a Source that follows the selection: it is the member in whichever seat `seat()` returns."""
    return Part(
        doc,
        lambda table: member_at(table, seat()),
        lambda table, character: edit_members(table, [seat()], lambda _: character),
        seat,
    )


class CharacterGroup(NamedTuple):
    """The characters that an action applies to: a single character, or some of a Table's members.

    `apply` edits them all in one step, so that time passes only once.
    """

    characters: Callable[[], list[Character]]
    source: Callable[[Character], Source[Character]]
    apply: Callable[[str, Callable[[Character], Character]], bool]

    def members(self, include: Callable[[Character], bool] = bool) -> list[Source[Character]]:
        """Return a Source for each character that passes `include`, which by default is every character."""
        return [self.source(character) for character in self.characters() if include(character)]


def group_of_one(doc: Source[Character]) -> CharacterGroup:
    """Return a group that holds only this character."""
    return CharacterGroup(lambda: [doc.value], lambda _: doc, doc.apply)


def group_at_seats(doc: Source[Table], seats: Callable[[], list[int]]) -> CharacterGroup:
    """Return the group of the Table's members in whichever seats `seats()` returns."""
    return CharacterGroup(
        lambda: members_at(doc.value, seats()),
        lambda character: member_source(doc, character.seat),
        lambda name, edit: doc.apply(name, lambda table: edit_members(table, seats(), edit)),
    )


def companion_source(owner: Source[Character], identity: str) -> Source[Character]:
    """Return a Source for the owner's companion that has the given id."""
    return Part(
        owner,
        lambda character: companions.find(character, identity),
        lambda character, changed: companions.put(character, identity, changed),
        lambda: identity,
    )


def creature_source(doc: Source[Setting], identity: str, setting_id: str) -> Source[Character]:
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
        new = bestiary.updated_creature(old, character)
        # A roll may spend Spark, which a creature does not store. Such an edit leaves the Setting unchanged.
        if new == bestiary.updated_creature(old, get(setting) or character):
            return setting
        return put_at(setting, ("creatures", index), replace(new, id=identity, source="own"))

    return Part(doc, get, put, lambda: ("creature", identity))


def creature_as_character(creature: Source[Creature], setting: Callable[[], Setting]) -> Source[Character]:
    """Return a Source that presents a creature as a character, for the creature form."""
    as_character = lru_cache(maxsize=1)(bestiary.as_character)  # A form refreshes whenever it is given a new object.
    return Part(creature, lambda each: as_character(each, setting()), bestiary.updated_creature, lambda: None)
