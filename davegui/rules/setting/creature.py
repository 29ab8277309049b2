"""The `Creature` value, which is an entry in a Setting's bestiary."""

from davegui.rules.basics.entries import Boon, Edge, Entry, Gear, Secret, Species, Strangecraft
from davegui.rules.basics.stats import Rank, Stats
from davegui.rules.basics.values import Amount
from davegui.rules.character.character import Award, Purchase, Spares, Wish


class Creature(Entry, frozen=True):
    """An entry in the bestiary: a character without rule numbers and without anything that happened in play.

    `text` says how the creature fights. A Boon or other entry that has only a name stands for the Setting's entry of
    that name.
    """

    directors_only: bool = True
    concept: str = ""
    rank: Rank = "extra"
    species: Species | None = None
    species_boons: tuple[Boon, ...] = ()
    species_edges: tuple[Edge, ...] = ()
    stats: Stats = Stats()
    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()
    craft: Strangecraft | None = None
    secrets: tuple[Secret, ...] = ()
    languages: tuple[str, ...] = ()
    awards: tuple[Award, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    wishes: tuple[Wish, ...] = ()
    gear: tuple[Gear, ...] = ()
    spares: Spares = Spares()
    money_change: Amount = 0
    portrait: bytes = b""


# The fields that a Character has too, under the same names.
AS_ON_A_CHARACTER = ("name", *Creature.__struct_fields__[len(Entry.__struct_fields__) :])
