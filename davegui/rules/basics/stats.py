"""The four Stats, the three ranks and the Damage Codes: the parts of the game that no Setting changes."""

from typing import Annotated, Literal

from davegui.rules.basics.values import Between, Value

Stat = Literal["vigor", "agility", "smarts", "presence"]
STATS: tuple[Stat, ...] = ("vigor", "agility", "smarts", "presence")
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

Code = Literal["green", "yellow", "orange", "red"]
CODES: tuple[Code, ...] = ("green", "yellow", "orange", "red")


class Stats(Value, frozen=True):
    vigor: Rating = 1
    agility: Rating = 1
    smarts: Rating = 1
    presence: Rating = 1

    def __getitem__(self, stat: Stat) -> int:
        rating: int = getattr(self, stat)
        return rating
