"""Adding the Director's own characters to a Table's cast, copying them, and removing members."""

from collections.abc import Collection, Iterable
from itertools import count
from random import Random

from msgspec.structs import replace

from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.stats import Rank, Stats
from davegui.rules.basics.values import name_key
from davegui.rules.building import creation, equipment, random_characters
from davegui.rules.building.companions import with_new_ids
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character, PlayState
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table, add_members, edit_members, forget_empty_seats
from davegui.rules.setting.setting import Setting, allowed_entries


def quick_character(
    table: Table, setting: Setting, name: str, concept: str, rank: Rank, stats: Stats, gear: Iterable[str]
) -> Character:
    """Return a new character for the Director. `gear` holds the names of items in the Setting."""
    character = with_build(
        replace(creation.new_character(setting), name=name.strip(), concept=concept.strip(), rank=rank), stats=stats
    )
    for gear_name in gear:
        if item := allowed_entries(setting, "gear").get(name_key(gear_name)):
            character = equipment.add_without_paying(character, item)
    return replace(character, directors=rank == "star", rules=table.rules)


def _with_new_id(table: Table, character: Character) -> Character:
    """Give the character a new id, so that it is not taken for a character from elsewhere."""
    last_seat = max((member.seat for member in table.cast), default=0)
    return with_new_ids(character, id_from_name(f"{table.identity} {character.identity} {character.name} {last_seat}"))


def add_copies(table: Table, setting: Setting, character: Character, number: int, rng: Random | None) -> Table:
    """Add `number` copies of the character to the Table. If `rng` is given, open choices are first made at random.

    A group with no name is named after its concept.
    """
    made = random_characters.finish_at_random(character, setting, rng) if rng else character
    if not character.name and (number > 1 or not rng):
        made = replace(made, name=made.concept or made.rank.title())
    return add_members(table, new_members(table, made, number))


def new_members(table: Table, character: Character, number: int) -> list[Character]:
    """Return `number` new members made from the character. Their names are numbered only if there are several."""
    return copies(table, character, number) if number > 1 else [_with_new_id(table, character)]


def copies(table: Table, character: Character, number: int) -> list[Character]:
    """Return unhurt, numbered copies of the character, such as "Zombie 2" or, of "Unit 7", "Unit 7 #2".

    The numbers skip those that the Table already uses for that name.
    """
    original = character.copy_of or character.title
    mark = "#" if original[-1].isdecimal() else ""
    taken = {name_key(other.name) for other in table.cast}
    names = (name for each in count(1) if name_key(name := f"{original} {mark}{each}") not in taken)
    unhurt = replace(character, copy_of=original, play=PlayState(child=character.play.child))
    return [_with_new_id(table, replace(unhurt, name=next(names))) for _ in range(number)]


def duplicate(table: Table, character: Character) -> Table:
    """Add one copy of a member to the cast. An Extra and its copy fight as one mob."""
    [copy] = copies(table, character, 1)
    table = edit_members(table, [character.seat], lambda member: replace(member, copy_of=copy.copy_of))
    return add_members(table, [copy])


def remove(table: Table, seats: Collection[int]) -> Table:
    """Remove these members from the fight and from the Table."""
    table = fight.leave(table, fight.with_their_companions(table, seats))
    return forget_empty_seats(
        replace(table, cast=tuple(character for character in table.cast if character.seat not in seats))
    )
