"""The `Creature` value, which is an entry in a Setting's bestiary."""

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import Rank
from davegui.rules.basics.values import Count
from davegui.rules.character.build import Build
from davegui.rules.character.framing import Framing


class Creature(Entry, frozen=True):
    """An entry in the bestiary: a character without rule numbers and without anything that happened in play.

    `text` says how the creature fights. A Boon or other entry that has only a name stands for the Setting's entry of
    that name.
    """

    directors_only: bool = True
    concept: str = ""
    rank: Rank = "extra"
    build: Build = Build()
    framing: Framing = Framing()
    portrait: bytes = b""
    money: Count | None = None  # what it carries; if None, nothing unless its build has gained money
    companion: bool = False  # whether players may choose it as an animal or a mount
