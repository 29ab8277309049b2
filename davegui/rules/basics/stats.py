"""The parts of the game that no Setting changes: the four Stats, the three ranks and the kinds of attack."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from davegui.rules.basics.values import Between, Refused, Value, name_key

Stat = Literal["vigor", "agility", "smarts", "presence"]
STATS: tuple[Stat, ...] = ("vigor", "agility", "smarts", "presence")
STAT_WORDS: dict[Stat, str] = {stat: stat.title() for stat in STATS}
STAT_DESCRIPTIONS: dict[Stat, str] = {
    "vigor": "Muscle, stamina and health",
    "agility": "Quick hands, quick feet and reflexes",
    "smarts": "Learning, wits, senses and will",
    "presence": "Charm and sheer personality",
}

HIGHEST_RATING = 5
Rating = Annotated[int, Between(1, HIGHEST_RATING)]
RATING_WORDS = {1: "Dismal", 2: "Average", 3: "Good", 4: "Superb", 5: "World Class"}

Rank = Literal["star", "co-star", "extra"]
RANKS: tuple[Rank, ...] = ("star", "co-star", "extra")
RANK_WORDS: dict[Rank, str] = {rank: rank.title() for rank in RANKS}

DamageCode = Literal["green", "yellow", "orange", "red"]
CODES: tuple[DamageCode, ...] = ("green", "yellow", "orange", "red")
CODE_WORDS: dict[DamageCode, str] = {code: code.title() for code in CODES}

DamageKind = Literal["physical", "energy", "heat", "cold", "magic"]
DAMAGE_WORDS: dict[DamageKind, str] = {kind: kind.title() for kind in get_args(DamageKind)}
Range = Literal["close", "ranged"]
RANGE_WORDS: dict[Range, str] = {"close": "Close combat", "ranged": "Ranged"}
ANY_ARMOR = 999  # the highest Armor Rating


class Stats(Value, frozen=True):
    """The ratings of the four Stats, which can also be looked up by name, as in `stats["vigor"]`."""

    vigor: Rating = 1
    agility: Rating = 1
    smarts: Rating = 1
    presence: Rating = 1

    def __getitem__(self, stat: Stat) -> int:
        rating: int = getattr(self, stat)
        return rating

    def as_text(self, separator: str = ", ") -> str:
        """Return the ratings as text, such as "Vigor 3, Agility 2, Smarts 1, Presence 1"."""
        return separator.join(f"{stat.title()} {self[stat]}" for stat in STATS)


def read_stats(names: Sequence[str]) -> tuple[Stat, ...]:
    """Return the Stats whose names somebody typed, in the same order. Refuse a name that is not a Stat's."""
    by_name: dict[str, Stat] = {stat: stat for stat in STATS}
    for name in names:
        if name_key(name) not in by_name:
            raise Refused(f"“{name}” is no Stat. They are Vigor, Agility, Smarts and Presence.")
    return tuple(by_name[name_key(name)] for name in names)


def read_ratings(words: Sequence[str]) -> tuple[int, ...]:
    """Return the ratings that somebody typed, in the same order. Refuse anything but a number from 1 to 5."""
    by_text = {str(rating): rating for rating in range(1, HIGHEST_RATING + 1)}
    for word in words:
        if word not in by_text:
            raise Refused(f"“{word}” is not a rating. A rating is a number from 1 to {HIGHEST_RATING}.")
    return tuple(by_text[word] for word in words)
