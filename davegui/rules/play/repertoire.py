"""All that can be rolled from the Play page: a character's rolls and its companions', the most used first."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.effects import ROLL_NAMES
from davegui.rules.basics.words import listed
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.play import pools

RECENT = 600  # lines of the journal, in which rolls are counted
THROWN = "Thrown"


class Move(NamedTuple):
    """One roll, with each way to make it. The first is the plain one."""

    roller: Character
    companion: str  # the roller's id, or "" for the character itself
    ways: tuple[Pool, ...]

    @property
    def key(self) -> tuple[str, RollKey]:
        return self.companion, self.ways[0].key

    @property
    def switches(self) -> list[str]:
        return list(dict.fromkeys(switch for way in self.ways for switch in self.switched_on(way)))

    def switched_on(self, way: Pool) -> list[str]:
        thrown = [THROWN] if way.range != self.ways[0].range else []
        return [*thrown, way.bane] if way.bane else thrown

    def flipped(self, way: Pool, switch: str) -> Pool:
        """Only one Bane is on at a time."""
        on = set(self.switched_on(way))
        if switch in on:
            on.remove(switch)
        else:
            on = {switch, *(on if switch == THROWN else on & {THROWN})}
        return next((each for each in self.ways if set(self.switched_on(each)) == on), way)


def _stem(pool: Pool) -> RollKey:
    """What the ways to make one attack share."""
    return pool.key[: {"attack": 2, "power": 3}.get(str(pool.key[0]))]


def _moves_of(character: Character, companion: str) -> list[Move]:
    ways: dict[RollKey, list[Pool]] = {}
    for pool in pools.every_pool(character):
        ways.setdefault(_stem(pool), []).append(pool)
    return [Move(character, companion, tuple(each)) for each in ways.values()]


def uses(journal: Journal) -> Counter[tuple[str, str]]:
    """How often each roll has been made lately, by its roller and its label."""
    lines = (line for chapter in reversed(journal.chapters) for line in reversed(chapter.lines))
    return Counter((line.who, line.title) for line in islice(lines, RECENT) if line.kind == "roll")


def moves(character: Character, used: Counter[tuple[str, str]], name: str = "") -> list[Move]:
    """`name` is what the journal calls the character: nothing, if the journal is its own."""
    found = _moves_of(character, "")
    for each in character.companions:
        found += _moves_of(each, each.identity)

    def times(move: Move) -> int:
        who = move.roller.title if move.companion else name
        return sum(used[who, way.label] for way in move.ways)

    return sorted(found, key=times, reverse=True)


def knack_occasion(character: Character, pool: Pool) -> str:
    """Such as "Knack when sneaking", or "" for a roll with none."""
    given = [each.effect for each in pools.knacks(character) if each.entry.title == pool.knack]
    kinds = (pool.key[-1], "attack" if pool.per_success else "", pool.range)
    meant = [k for k in given if k.roll in kinds and (k.roll in ROLL_NAMES or k.stat == pool.stat)]
    meant = meant or [k for k in given if k.stat == pool.stat]
    if not meant:
        return "Knack" if pool.knack else ""
    return f"Knack {'on' if meant[0].roll in ROLL_NAMES else 'when'} {listed((k.occasion for k in meant), 'or')}"
