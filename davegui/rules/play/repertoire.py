"""The Play page's list of rolls: those of a character and their companions, with the most used first."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.effects import ROLL_NAMES
from davegui.rules.basics.words import english_list
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.play import dice_pools

RECENT = 600  # how many of the journal's last lines are searched to find the most used rolls
THROWN = "Thrown"


class Move(NamedTuple):
    """One row of the list: a roll with each way to make it, such as thrown or against a Bane.

    The first of `ways` is the plain roll.
    """

    roller: Character
    companion: str  # the roller's id, or "" for the character itself
    ways: tuple[Pool, ...]

    @property
    def key(self) -> tuple[str, RollKey]:
        return self.companion, self.ways[0].key

    @property
    def switches(self) -> list[str]:
        """The labels of the switches that choose among the ways: "Thrown", and the name of each Bane."""
        return list(dict.fromkeys(switch for way in self.ways for switch in self.switched_on(way)))

    def switched_on(self, way: Pool) -> list[str]:
        """Return the labels of the switches that are on for this way of making the roll."""
        thrown = [THROWN] if way.range != self.ways[0].range else []
        return [*thrown, way.bane] if way.bane else thrown

    def flipped(self, way: Pool, switch: str) -> Pool:
        """Return the way that results from toggling one switch. Only one Bane is on at a time."""
        on = set(self.switched_on(way))
        if switch in on:
            on.remove(switch)
        elif switch == THROWN:
            on.add(THROWN)
        else:  # a Bane replaces any other Bane
            on = {switch} | (on & {THROWN})
        return next((each for each in self.ways if set(self.switched_on(each)) == on), way)


def _base_key(pool: Pool) -> RollKey:
    """Return the part of a pool's key that all the ways to make one attack share."""
    if pool.key[0] == "attack":
        return pool.key[:2]
    if pool.key[0] == "power":
        return pool.key[:3]
    return pool.key


def _rolls_of(character: Character, companion: str) -> list[Move]:
    """Return one character's rolls, with the ways to make each attack grouped together."""
    ways: dict[RollKey, list[Pool]] = {}
    for pool in dice_pools.every_pool(character):
        ways.setdefault(_base_key(pool), []).append(pool)
    return [Move(character, companion, tuple(each)) for each in ways.values()]


def uses(journal: Journal) -> Counter[tuple[str, str]]:
    """Count how often each roll has been made lately, keyed by who rolled it and by its label."""
    lines = (line for chapter in reversed(journal.chapters) for line in reversed(chapter.lines))
    return Counter((line.who, line.title) for line in islice(lines, RECENT) if line.kind == "roll")


def moves(character: Character, used: Counter[tuple[str, str]], name: str = "") -> list[Move]:
    """Return the rolls of the character and their companions, with the most used first.

    `name` is what the journal calls the character, which is "" if the journal is the character's own.
    """
    found = _rolls_of(character, "")
    for each in character.companions:
        found += _rolls_of(each, each.identity)

    def times_used(move: Move) -> int:
        who = move.roller.title if move.companion else name
        return sum(used[who, way.label] for way in move.ways)

    return sorted(found, key=times_used, reverse=True)


def knack_occasion(character: Character, pool: Pool) -> str:
    """Say when a roll's Knack applies, such as "Knack when sneaking". Return "" for a roll with no Knack."""
    given = [each.effect for each in dice_pools.knacks(character) if each.entry.title == pool.knack]
    kinds = (pool.key[-1], "attack" if pool.per_success else "", pool.range)
    matching = [
        knack for knack in given if knack.roll in kinds and (knack.roll in ROLL_NAMES or knack.stat == pool.stat)
    ]
    matching = matching or [knack for knack in given if knack.stat == pool.stat]
    if not matching:
        return "Knack" if pool.knack else ""
    preposition = "on" if matching[0].roll in ROLL_NAMES else "when"
    return f"Knack {preposition} {english_list((knack.occasion for knack in matching), 'or')}"
