"""Who joins the Director's cast, made from a few answers, and who leaves it."""

from collections.abc import Collection, Iterable
from itertools import count
from random import Random

from msgspec.structs import replace

from davegui.rules.basics.identity import id_of
from davegui.rules.basics.stats import Rank, Stats
from davegui.rules.basics.values import key
from davegui.rules.building import creation, equipment, generate
from davegui.rules.character.character import Character, Play
from davegui.rules.directing import fight, table
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting, in_play


def sketch(
    t: Table, setting: Setting, name: str, concept: str, rank: Rank, stats: Stats, gear: Iterable[str]
) -> Character:
    character = replace(
        creation.new_character(setting), name=name.strip(), concept=concept.strip(), rank=rank, stats=stats
    )
    for item in filter(None, (in_play(setting, "gear").get(key(each)) for each in gear)):
        character = equipment.take_free(character, item)
    return replace(character, directors=rank == "star", rules=t.rules)


def _newcomer(t: Table, character: Character) -> Character:
    """Somebody who is made at this Table is nobody who exists elsewhere."""
    return replace(
        character,
        past=(),
        id=id_of(f"{t.identity} {character.identity} {character.name} {max((m.seat for m in t.cast), default=0)}"),
    )


def enlist(t: Table, setting: Setting, character: Character, number: int, rng: Random | None) -> Table:
    """With `rng`, what is open is filled at random. A nameless crowd goes by its concept."""
    made = generate.finish(character, setting, rng) if rng else character
    if not character.name and (number > 1 or not rng):
        made = replace(made, name=made.concept or made.rank.title())
    return table.add(t, recruits(t, made, number))


def recruits(t: Table, character: Character, number: int) -> list[Character]:
    """One alone has no number."""
    return copies(t, character, number) if number > 1 else [_newcomer(t, character)]


def copies(t: Table, character: Character, number: int) -> list[Character]:
    """Numbered, carrying on from any of that name who are here already, and each unhurt."""
    stem = fight.stem(character)
    taken = {key(other.name) for other in t.cast}
    names = (name for each in count(1) if key(name := f"{stem} {each}") not in taken)
    return [
        _newcomer(t, replace(character, name=next(names), play=Play(child=character.play.child))) for _ in range(number)
    ]


def remove(t: Table, seats: Collection[int]) -> Table:
    t = fight.leave(t, seats)
    return table.forget_empty_seats(
        replace(t, cast=tuple(character for character in t.cast if character.seat not in seats))
    )
