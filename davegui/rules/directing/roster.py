"""Adding the Director's own characters to a Table's cast, copying them, and removing members."""

from collections.abc import Collection, Iterable
from itertools import count
from random import Random

from msgspec.structs import replace

from davegui.rules.basics.identity import id_of
from davegui.rules.basics.stats import Rank, Stats
from davegui.rules.basics.values import key
from davegui.rules.building import creation, equipment, generate
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character, Play
from davegui.rules.directing import fight, table
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting, in_play


def sketch(
    t: Table, setting: Setting, name: str, concept: str, rank: Rank, stats: Stats, gear: Iterable[str]
) -> Character:
    """Return a new character for the Director, made from a name, a concept, a rank, Stats and the names of some
    gear.
    """
    character = with_build(
        replace(creation.new_character(setting), name=name.strip(), concept=concept.strip(), rank=rank), stats=stats
    )
    for gear_name in gear:
        if item := in_play(setting, "gear").get(key(gear_name)):
            character = equipment.take_free(character, item)
    return replace(character, directors=rank == "star", rules=t.rules)


def _with_new_id(t: Table, character: Character) -> Character:
    """Give the character a new id and no merge history, so that it is not taken for a character from elsewhere."""
    last_seat = max((member.seat for member in t.cast), default=0)
    return replace(character, past=(), id=id_of(f"{t.identity} {character.identity} {character.name} {last_seat}"))


def enlist(t: Table, setting: Setting, character: Character, number: int, rng: Random | None) -> Table:
    """Add `number` copies of the character to the Table. If `rng` is given, open choices are first made at random.

    A group with no name is named after its concept.
    """
    made = generate.finish(character, setting, rng) if rng else character
    if not character.name and (number > 1 or not rng):
        made = replace(made, name=made.concept or made.rank.title())
    return table.add(t, recruits(t, made, number))


def recruits(t: Table, character: Character, number: int) -> list[Character]:
    """Return `number` new members made from the character. Their names are numbered only if there are several."""
    return copies(t, character, number) if number > 1 else [_with_new_id(t, character)]


def copies(t: Table, character: Character, number: int) -> list[Character]:
    """Return unhurt, numbered copies of the character. The numbers skip those that the Table already uses for that
    name.
    """
    base_name = fight.stem(character)
    taken = {key(other.name) for other in t.cast}
    names = (name for each in count(1) if key(name := f"{base_name} {each}") not in taken)
    return [
        _with_new_id(t, replace(character, name=next(names), play=Play(child=character.play.child)))
        for _ in range(number)
    ]


def remove(t: Table, seats: Collection[int]) -> Table:
    """Remove these members from the fight and from the Table."""
    t = fight.leave(t, seats)
    return table.forget_empty_seats(
        replace(t, cast=tuple(character for character in t.cast if character.seat not in seats))
    )
