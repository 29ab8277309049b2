"""A character: choices and events only. Whatever follows from them is computed elsewhere."""

from typing import Annotated, Literal

from davegui.rules.basics.entries import Boon, Condition, Edge, Gear, Quality, Secret, Species, Strangecraft
from davegui.rules.basics.identity import id_of
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import Rank, Stat, Stats
from davegui.rules.basics.values import Amount, Between, Count, Value
from davegui.rules.character.journal import Face, Journal

# A roll that game time has forced: a Vigor test, or the dose that a failed exposure test brings.
Due = Literal["hunger", "exposure", "dose"]

DAY = 24
LONGEST = 365 * DAY  # that passes at once
# Offstage is where the rest of a Table is while time passes for some of it.
Place = Literal["settlement", "safe-zone", "outside", "offstage"]
Pace = Literal["usual", "resting", "forced"]


class Award(Value, frozen=True):
    xp: Amount = 0
    note: str = ""
    date: str = ""
    session: Count = 0  # the number of the game session that it is for, if it is for one


class Purchase(Value, frozen=True):
    """One thing bought. `xp` is the price paid, which later prices never rewrite."""

    xp: Count = 0
    note: str = ""
    date: str = ""
    stat: Stat | None = None
    boon: Boon | None = None
    replaces: str = ""
    edge: Edge | None = None
    secret: Secret | None = None
    energy: Annotated[int, Between(0, 9_999)] = 0
    language: str = ""

    @property
    def entry(self) -> Boon | Edge | Secret | None:
        return self.boon or self.edge or self.secret


class Wish(Value, frozen=True):
    """A goal: something to buy, or a Quality for a piece of gear."""

    purchase: Purchase | None = None
    quality: Quality | None = None
    item: str = ""  # what the gear was called when the wish was made
    legend: str = ""  # and what it is to be called


class Spares(Value, frozen=True):
    """What the character once held and no Setting lists. It does nothing, but can be taken again."""

    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()
    secrets: tuple[Secret, ...] = ()
    qualities: tuple[Quality, ...] = ()
    gear: tuple[Gear, ...] = ()


class Rolled(Value, frozen=True):
    """The dice of a roll that was due, while its owner decides whether to spend Spark on it."""

    due: Due = "hunger"
    faces: tuple[Face, ...] = ()
    set_aside: tuple[Face, ...] = ()
    rerolls: Count = 0


class Span(Value, frozen=True):
    """Game time: how long, where, and at what pace."""

    hours: Annotated[int, Between(1, LONGEST)] = 1
    place: Place = "settlement"
    pace: Pace = "usual"


class Used(Value, frozen=True):
    """An ability with a limit, which cannot be used again yet."""

    ability: str = ""
    on: str = ""  # the id of its target, if it had one
    hours: Count = 0  # until it can; 0 for the end of the scene


class Play(Value, frozen=True):
    """What an evening does to a character. Losses are counted, so a new maximum needs no correction."""

    energy_lost: Count = 0
    wounds: Count = 0
    spark_spent: Count = 0
    guarding: bool = False
    conditions: tuple[Condition, ...] = ()
    used: tuple[Used, ...] = ()
    hours: Count = 0  # the game clock
    ahead: tuple[Span, ...] = ()  # on the clock already, but not lived until the rolls that are due are settled
    hours_rested: Count = 0
    hours_since_refill: Count | None = None
    child: bool = False
    hours_since_meal: Count = 0
    exhaustion: Count = 0
    hours_recovering: Count = 0
    hours_exposed: Count = 0
    tested_at: Count = 0  # the hours exposed at the last exposure test; 0 before the first
    contamination: Count = 0
    due: tuple[Due, ...] = ()
    rolled: Rolled | None = None


class Version(Value, frozen=True):
    """A character as it once passed between its player and a Table. It holds fingerprints, and no text."""

    stamp: str = ""
    after: str = ""  # the stamps of the versions that it includes
    players: bool = False  # of the player's own file, rather than of a Table's copy
    marks: str = ""


class Character(Value, frozen=True, kw_only=True):
    id: str = ""
    name: str = ""
    player: str = ""
    concept: str = ""
    rank: Rank = "star"
    directors: bool = False  # a Star of the Director's, not a Player Character
    setting: str = "Default"
    setting_id: str = ""
    permission: bool = False  # the Director lifts the pickers' limits
    finished: bool = False  # its player has taken the last step of creation
    species: Species | None = None
    species_boons: tuple[Boon, ...] = ()
    species_edges: tuple[Edge, ...] = ()
    stats: Stats = Stats()  # at creation, as are the next five
    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()  # listed twice for the second grade
    craft: Strangecraft | None = None
    secrets: tuple[Secret, ...] = ()
    languages: tuple[str, ...] = ()
    awards: tuple[Award, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    wishes: tuple[Wish, ...] = ()
    gear: tuple[Gear, ...] = ()
    spares: Spares = Spares()
    money_change: Amount = 0  # gained less spent, since creation
    notes: str = ""
    play: Play = Play()
    seat: Count = 0  # tells the members of a Table apart; 0 outside one
    own_rules: tuple[str, ...] = ()  # switched on this character, so not the Setting's to update
    past: tuple[Version, ...] = ()  # what a merge compares both sides with
    returned_by: str = ""  # on a copy that a Table wrote for its player: the Table's name
    rules: Numbers
    companions: tuple["Character", ...] = ()  # who have none of their own, and no journal
    journal: Journal = Journal()
    portrait: bytes = b""

    @property
    def identity(self) -> str:
        return self.id or id_of(self.name)

    @property
    def title(self) -> str:
        return self.name.strip() or f"Unnamed {self.rank.title()}"

    def barred(self, reason: str) -> str:
        """`reason`, unless the Director's permission lifts it."""
        return "" if self.permission else reason

    @property
    def is_player(self) -> bool:
        """At Terminal a character passes to the Director."""
        terminal = self.rules.contamination and self.play.contamination >= self.rules.terminal_points
        return self.rank == "star" and not self.directors and not terminal
