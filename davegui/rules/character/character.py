"""The `Character` value and its parts. They store only choices and events; other modules compute the rest."""

from typing import Annotated, Literal

from msgspec.structs import replace

from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.entries import Condition
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import Rank
from davegui.rules.basics.values import Between, Count, Value
from davegui.rules.character.build import Build
from davegui.rules.character.exchange_history import ExchangeHistory
from davegui.rules.character.framing import Framing
from davegui.rules.character.journal import Journal

# A roll that game time has forced: a Vigor test, or the dose that a failed exposure test brings.
DueRoll = Literal["hunger", "exposure", "dose"]

HOURS_PER_DAY = 24
MAX_SPAN_HOURS = 365 * HOURS_PER_DAY  # the most game time that can pass in one step
# When time passes for only some members of a Table, the other members are "offstage".
Place = Literal["settlement", "safe-zone", "outside", "offstage"]
Pace = Literal["usual", "resting", "forced"]


class TimeSpan(Value, frozen=True):
    """A stretch of game time: how long it is, where it is spent, and at what pace."""

    hours: Annotated[int, Between(1, MAX_SPAN_HOURS)] = 1
    place: Place = "settlement"
    pace: Pace = "usual"


class AbilityUse(Value, frozen=True):
    """A record that a limited ability was used, and so cannot be used again yet."""

    ability: str = ""
    on: str = ""  # the id of its target, if it had one
    hours: Count = 0  # the hours until it can be used again, or 0 for the end of the scene


class PlayState(Value, frozen=True):
    """The part of a character that changes during play, such as Wounds, conditions and the game clock.

    Energy and Spark are stored as the amounts lost, so nothing needs correcting when a maximum changes.
    """

    energy_lost: Count = 0
    wounds: Count = 0
    spark_spent: Count = 0
    guarding: bool = False
    conditions: tuple[Condition, ...] = ()
    used: tuple[AbilityUse, ...] = ()
    hours: Count = 0  # the game clock
    ahead: tuple[TimeSpan, ...] = ()  # time that is on the clock, but takes effect only after the due rolls are made
    hours_rested: Count = 0
    hours_since_refill: Count | None = None
    child: bool = False
    hours_since_meal: Count = 0
    exhaustion: Count = 0
    hours_recovering: Count = 0
    hours_exposed: Count = 0
    tested_at: Count = 0  # the hours exposed at the last exposure test; 0 before the first
    contamination: Count = 0
    due: tuple[DueRoll, ...] = ()
    rolled: RolledDice | None = None  # the dice of the roll that is due, while the player decides about Spark
    absorbed: Count = 0  # the points of Contamination that were drawn out of others, and cannot be passed on again
    starving: bool = False  # whether Spark cannot refill until a full meal, after Stack the Deck on a hunger test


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
    build: Build = Build()
    notes: str = ""
    directors_notes: str = ""  # text that no player gets
    play: PlayState = PlayState()
    seat: Count = 0  # tells the members of a Table apart; 0 outside one
    copy_of: str = ""  # on a numbered copy at a Table, the name of what was copied; copies of one Extra form a mob
    own_rules: tuple[str, ...] = ()  # the rules that were set on this character, which the Setting does not update
    exchange: ExchangeHistory = ExchangeHistory()
    returned_by: str = ""  # on a copy that a Table wrote for its player: the Table's name
    rules: Numbers
    companions: tuple["Character", ...] = ()  # a companion has no companions of its own, and no journal
    journal: Journal = Journal()
    art: str = ""  # the name of the shipped icon that is its emblem, or "" for a default
    framing: Framing = Framing()
    portrait: bytes = b""

    @property
    def identity(self) -> str:
        """The character's id, or an id derived from its name if it has none."""
        return self.id or id_from_name(self.name)

    @property
    def title(self) -> str:
        """The name to display, which is a placeholder such as "Unnamed Star" if the character has no name."""
        return self.name.strip() or f"Unnamed {self.rank.title()}"

    def essentials(self) -> "Character":
        """Return a character with only the fields that decide which effects apply to this one.

        The caches of effects are given this and nothing else, so they still hit after a Wound, a roll or a new name.
        """
        play = PlayState(conditions=self.play.conditions)
        return Character(rank=self.rank, permission=self.permission, build=self.build, play=play, rules=self.rules)

    def for_rolls(self) -> "Character":
        """Return the `essentials`, with the other fields that decide which dice this character rolls."""
        play = PlayState(
            conditions=self.play.conditions, exhaustion=self.play.exhaustion, contamination=self.play.contamination
        )
        return replace(self.essentials(), directors=self.directors, play=play)

    def unless_permitted(self, reason: str) -> str:
        """Return `reason` for refusing an edit, or "" if the Director's permission lifts the limits."""
        return "" if self.permission else reason

    @property
    def is_terminal(self) -> bool:
        """Whether the character is at the last stage of Contamination. Nobody is while that rule is off."""
        rules = self.rules
        return rules.contamination and (
            self.build.is_terminal_by_nature or self.play.contamination >= rules.terminal_points
        )

    @property
    def is_player(self) -> bool:
        """Whether this is a Player Character. At Terminal Contamination a character passes to the Director."""
        return self.rank == "star" and not self.directors and not self.is_terminal
