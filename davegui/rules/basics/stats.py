"""The four Stats, the three ranks and the sorts of attack: the parts of the game that no Setting changes."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from davegui.rules.basics.values import Between, Refused, Value, key

Stat = Literal["vigor", "agility", "smarts", "presence"]
STATS: tuple[Stat, ...] = ("vigor", "agility", "smarts", "presence")
STAT_WORDS: dict[Stat, str] = {stat: stat.title() for stat in STATS}
STAT_COVERS: dict[Stat, str] = {
    "vigor": "Muscle, stamina and health",
    "agility": "Quick hands, quick feet and reflexes",
    "smarts": "Learning, wits, senses and will",
    "presence": "Charm and sheer personality",
}

BEST = 5
Rating = Annotated[int, Between(1, BEST)]
RATING_WORDS = {1: "Dismal", 2: "Average", 3: "Good", 4: "Superb", 5: "World Class"}

Rank = Literal["star", "co-star", "extra"]
RANKS: tuple[Rank, ...] = ("star", "co-star", "extra")
RANK_WORDS: dict[Rank, str] = {rank: rank.title() for rank in RANKS}

Code = Literal["green", "yellow", "orange", "red"]
CODES: tuple[Code, ...] = ("green", "yellow", "orange", "red")
CODE_WORDS: dict[Code, str] = {code: code.title() for code in CODES}

DamageKind = Literal["physical", "energy", "heat", "cold", "magic"]
DAMAGE_WORDS: dict[DamageKind, str] = {kind: kind.title() for kind in get_args(DamageKind)}
Range = Literal["close", "ranged"]
RANGE_WORDS: dict[Range, str] = {"close": "Close combat", "ranged": "Ranged"}
ANY_ARMOR = 999  # the highest Armor Rating


class Stats(Value, frozen=True):
    vigor: Rating = 1
    agility: Rating = 1
    smarts: Rating = 1
    presence: Rating = 1

    def __getitem__(self, stat: Stat) -> int:
        rating: int = getattr(self, stat)
        return rating

    def worded(self, separator: str = ", ") -> str:
        return separator.join(f"{stat.title()} {self[stat]}" for stat in STATS)


def read_stats(words: Sequence[str]) -> tuple[Stat, ...]:
    """The Stats that somebody has typed, in their order."""
    by_name: dict[str, Stat] = {stat: stat for stat in STATS}
    for word in words:
        if key(word) not in by_name:
            raise Refused(f"“{word}” is no Stat. They are Vigor, Agility, Smarts and Presence.")
    return tuple(by_name[key(word)] for word in words)
