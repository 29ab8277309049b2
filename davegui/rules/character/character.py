"""The `Character` value and its parts. They store only choices and events; other modules compute the rest."""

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
LONGEST = 365 * DAY  # the most game time that can pass in one step
# When time passes for only some members of a Table, the other members are "offstage".
Place = Literal["settlement", "safe-zone", "outside", "offstage"]
Pace = Literal["usual", "resting", "forced"]


class Award(Value, frozen=True):
    """An amount of XP that was given to a character."""

    xp: Amount = 0
    note: str = ""
    date: str = ""
    session: Count = 0  # the number of the game session that the XP is for, or 0 if it is not for one


class Purchase(Value, frozen=True):
    """One thing that was bought with XP. `xp` is the price that was paid, even if prices have changed since."""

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
        """The Boon, Edge or Secret that was bought, or None if the purchase is something else."""
        return self.boon or self.edge or self.secret


class Wish(Value, frozen=True):
    """An item on the wish list: either something to buy with XP, or a Quality for a piece of gear."""

    purchase: Purchase | None = None
    quality: Quality | None = None
    item: str = ""  # what the gear was called when the wish was made
    legend: str = ""  # what the gear is to be called as a Trademark Item


class Spares(Value, frozen=True):
    """Entries that the character once had and that no Setting lists. They have no effect, but can be taken again."""

    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()
    secrets: tuple[Secret, ...] = ()
    qualities: tuple[Quality, ...] = ()
    gear: tuple[Gear, ...] = ()


class Rolled(Value, frozen=True):
    """The dice of a roll that was due, kept while the player decides whether to spend Spark on it."""

    due: Due = "hunger"
    faces: tuple[Face, ...] = ()
    set_aside: tuple[Face, ...] = ()
    rerolls: Count = 0


class Span(Value, frozen=True):
    """A stretch of game time: how long it is, where it is spent, and at what pace."""

    hours: Annotated[int, Between(1, LONGEST)] = 1
    place: Place = "settlement"
    pace: Pace = "usual"


class Used(Value, frozen=True):
    """A record that a limited ability was used, and so cannot be used again yet."""

    ability: str = ""
    on: str = ""  # the id of its target, if it had one
    hours: Count = 0  # the hours until it can be used again, or 0 for the end of the scene


class Play(Value, frozen=True):
    """The part of a character that changes during play, such as Wounds, conditions and the game clock.

    Energy and Spark are stored as the amounts lost, so nothing needs correcting when a maximum changes.
    """

    energy_lost: Count = 0
    wounds: Count = 0
    spark_spent: Count = 0
    guarding: bool = False
    conditions: tuple[Condition, ...] = ()
    used: tuple[Used, ...] = ()
    hours: Count = 0  # the game clock
    ahead: tuple[Span, ...] = ()  # time that is on the clock, but takes effect only after the due rolls are made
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
    """A record of a character as it once passed between its player and a Table. It holds fingerprints, not text."""

    stamp: str = ""
    after: str = ""  # the stamps of the versions that it includes
    players: bool = False  # whether this is a version of the player's own file, and not of a Table's copy
    marks: str = ""


class Character(Value, frozen=True, kw_only=True):
    """A character of any rank, with its own copy of the rule numbers and of every entry that it has taken."""

    id: str = ""
    name: str = ""
    player: str = ""
    concept: str = ""
    rank: Rank = "star"
    directors: bool = False  # whether this is one of the Director's Stars, and not a Player Character
    setting: str = "Default"
    setting_id: str = ""
    permission: bool = False  # whether the Director has lifted the limits on what may be chosen
    finished: bool = False  # its player has taken the last step of creation
    species: Species | None = None
    species_boons: tuple[Boon, ...] = ()
    species_edges: tuple[Edge, ...] = ()
    stats: Stats = Stats()  # this field and the next five hold what was chosen at creation
    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()  # an Edge is listed twice for its second grade
    craft: Strangecraft | None = None
    secrets: tuple[Secret, ...] = ()
    languages: tuple[str, ...] = ()
    awards: tuple[Award, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    wishes: tuple[Wish, ...] = ()
    gear: tuple[Gear, ...] = ()
    spares: Spares = Spares()
    money_change: Amount = 0  # the money gained minus the money spent since creation
    notes: str = ""
    play: Play = Play()
    seat: Count = 0  # tells the members of a Table apart; 0 outside one
    own_rules: tuple[str, ...] = ()  # the rules that were set on this character, which the Setting does not update
    past: tuple[Version, ...] = ()  # the earlier versions that a merge compares both sides with
    returned_by: str = ""  # on a copy that a Table wrote for its player: the Table's name
    rules: Numbers
    companions: tuple["Character", ...] = ()  # a companion has no companions of its own, and no journal
    journal: Journal = Journal()
    portrait: bytes = b""

    @property
    def identity(self) -> str:
        """The character's id, or an id derived from its name if it has none."""
        return self.id or id_of(self.name)

    @property
    def title(self) -> str:
        """The name to display, which is a placeholder such as "Unnamed Star" if the character has no name."""
        return self.name.strip() or f"Unnamed {self.rank.title()}"

    def barred(self, reason: str) -> str:
        """Return `reason` for refusing an edit, or "" if the Director's permission lifts the limits."""
        return "" if self.permission else reason

    @property
    def is_player(self) -> bool:
        """Whether this is a Player Character. At Terminal Contamination a character passes to the Director."""
        terminal = self.rules.contamination and self.play.contamination >= self.rules.terminal_points
        return self.rank == "star" and not self.directors and not terminal
