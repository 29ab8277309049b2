"""The roll that is set up for the character in the current tab."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.workspace import CharacterLocation, Workspace
from davegui.models.rolling.live_roll import LiveRoll, Party
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools
from davegui.rules.play import roll_setup as setups
from davegui.rules.play.roll_setup import PoolAdjustments, RollSetup
from davegui.storage.formats import default_setting


def _if_exists(party: Party) -> Party:
    """Return the character's Source, or None if the character has been removed."""
    return party if party and party.exists else None


class NextRoll(QObject):
    """The roll that is being set up: its pool, the player's adjustments, and any opponent.

    The Dice panel shows this set-up, and `roll` rolls exactly what is shown.
    """

    changed = Signal()

    def __init__(self, roller: Roller, workspace: Workspace) -> None:
        super().__init__()
        self._roller = roller
        self._workspace = workspace
        self._source: Party = None
        self._last_copied_roll: LiveRoll | None = None
        self.setup = RollSetup()
        self.opponent_at: CharacterLocation | None = None  # None in a contest against a plain pool of dice.
        roller.rolled.connect(self._copy_latest_roll)

    @property
    def character(self) -> Character | None:
        who = _if_exists(self._source)
        return who.value if who else None

    @property
    def rules(self) -> Numbers:
        """The character's rule numbers, or the default Setting's if there is no character."""
        character = self.character
        return character.rules if character else default_setting().rules

    @property
    def choices(self) -> list[Pool]:
        """The pools that can be chosen for the character."""
        return setups.choices(self.character, self.rules)

    @property
    def base(self) -> Pool:
        """The chosen pool, before the player's adjustments."""
        return setups.chosen(self.choices, self.setup.mine.roll)

    @property
    def pool(self) -> Pool:
        """The pool that will be rolled, with the player's adjustments."""
        return setups.adjusted(self.base, self.setup.mine)

    @property
    def opponent(self) -> Party:
        return _if_exists(self._workspace.character(self.opponent_at)) if self.opponent_at else None

    @property
    def their_choices(self) -> list[Pool]:
        """The pools that can be chosen for the opponent."""
        opponent = self.opponent
        return setups.their_choices(opponent.value if opponent else None, self.rules)

    @property
    def against(self) -> Pool | None:
        """The opponent's pool, or None if the roll is not a contest."""
        theirs = self.setup.theirs
        if self.setup.announced is not None and not self.base.adds_faces:
            return dice_pools.announced_successes(self.rules, self.setup.announced)
        if theirs is None or self.base.adds_faces or (self.opponent_at and not self.opponent):
            return None
        return setups.adjusted(setups.chosen(self.their_choices, theirs.roll), theirs)

    def _set_setup(self, setup: RollSetup) -> None:
        self.setup = setup
        self.changed.emit()

    def set_roller(self, who: Party) -> None:
        """Set the character who rolls. The set-up is reset if this is a different character."""
        is_same = who.is_same(self._source) if who else self._source is None
        if not is_same:
            self._source = who
            self.opponent_at = None
            self._set_setup(RollSetup())

    def choose(self, roll: RollKey) -> None:
        """Choose what to roll. Choosing the roll that is already set up keeps its adjustments."""
        if roll != self.base.key:
            self._set_setup(replace(self.setup, mine=PoolAdjustments(roll)))

    def _set_adjustments(self, tweaks: PoolAdjustments) -> None:
        self._set_setup(replace(self.setup, mine=tweaks))

    def set_dice(self, count: int) -> None:
        self._set_adjustments(replace(self.setup.mine, more_dice=count - self.base.dice))

    def set_knack(self, on: bool) -> None:
        self._set_adjustments(replace(self.setup.mine, knack=on))

    def set_bane(self, on: bool) -> None:
        self._set_adjustments(replace(self.setup.mine, bane=on))

    def set_needs(self, needs: int) -> None:
        """Set how many Successes the roll needs."""
        self._set_adjustments(replace(self.setup.mine, needs=needs))

    def contest(self, opponent_at: CharacterLocation | None, their_roll: RollKey = ()) -> None:
        """Make the roll a contest. Choosing the contest that is already set up keeps its adjustments."""
        if self.setup.theirs is None or (opponent_at, their_roll) != (self.opponent_at, self.setup.theirs.roll):
            self.opponent_at = opponent_at
            self._set_setup(RollSetup(self.setup.mine, PoolAdjustments(their_roll)))

    def contest_number(self, successes: int) -> None:
        """Make the roll a contest against a number of Successes that the opponent has announced."""
        self.opponent_at = None
        self._set_setup(RollSetup(self.setup.mine, announced=successes))

    def set_their_knack(self, on: bool) -> None:
        if self.setup.theirs:
            self._set_setup(replace(self.setup, theirs=replace(self.setup.theirs, knack=on)))

    def end_contest(self) -> None:
        self.opponent_at = None
        self._set_setup(RollSetup(self.setup.mine))

    def roll(self) -> None:
        against = self.against
        self._roller.roll(self.pool, _if_exists(self._source), against, self.opponent if against else None)

    def roll_afresh(self, roll: RollKey) -> None:
        """Roll with the character's own dice, Knack and Bane, discarding the player's adjustments.

        If the same roll was already set up, the number of Successes needed is kept, because the Director chose it.
        """
        needs = self.setup.mine.needs if roll == self.base.key else None
        self.setup = replace(self.setup, mine=PoolAdjustments(roll, needs=needs))
        self.roll()

    def roll_any(self, count: int) -> None:
        """Roll a plain pool of `count` dice."""
        self.choose(setups.ANY_POOL)
        self.set_dice(count)
        self.roll()

    def _copy_latest_roll(self) -> None:
        """Set up the roll that was just made from a page, so that the odds on show belong to that roll."""
        roll = self._roller.latest
        if (
            roll is None
            or roll is self._last_copied_roll
            or self._source is None
            or not self._source.is_same(roll.parties[0])
        ):
            return
        self._last_copied_roll = roll
        pool = roll.result.dice
        offered = {choice.label: choice.key for choice in self.choices}
        key = offered.get(roll.result.label, ("stat", pool.stat))
        if key in offered.values() and (
            roll.result.label != self.pool.label or (self.against and not roll.result.is_contest)
        ):
            self.opponent_at = None
            self._set_setup(RollSetup(PoolAdjustments(key, knack=bool(pool.knack))))
