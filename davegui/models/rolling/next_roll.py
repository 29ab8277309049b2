"""The roll that is set up for the character in the current tab."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.workspace import CharacterLocation, Workspace
from davegui.models.rolling.live_roll import Party
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools, roll_costs
from davegui.rules.play import roll_setup as setups
from davegui.rules.play.roll_setup import PoolAdjustments, RollSetup
from davegui.storage.formats import default_setting


def _if_exists(party: Party) -> Party:
    """Return the character's Source, or None if the character has been removed."""
    return party if party and party.exists else None


class NextRoll(QObject):
    """The roll that is being set up: its pool, the player's adjustments, and any opponent.

    The roller shows this set-up. It applies to the next roll, wherever that is clicked, and is then used up.
    """

    changed = Signal()

    def __init__(self, roller: Roller, workspace: Workspace) -> None:
        super().__init__()
        self._roller = roller
        self._workspace = workspace
        self._source: Party = None
        self.setup = RollSetup()
        self.opponent_at: CharacterLocation | None = None  # None in a contest against a plain pool of dice.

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
        if self.setup.announced is not None:
            return dice_pools.announced_successes(self.rules, self.setup.announced)
        if theirs is None or (self.opponent_at and not self.opponent):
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
        """Choose what to roll. The adjustments that the player has set go with it."""
        self._set_adjustments(setups.moved_to(self.setup.mine, self.base.key, roll))

    def _set_adjustments(self, adjustments: PoolAdjustments) -> None:
        self._set_setup(replace(self.setup, mine=adjustments))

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
        """Roll what is set up."""
        self.roll_now(self.base, _if_exists(self._source))

    def roll_now(self, base: Pool, who: Party) -> None:
        """Roll any character's pool with what the player has set up, which a roll that counts Successes uses up.

        A plain pool of dice has nothing but its set-up, so that stays for the next roll.
        """
        adjustments = setups.moved_to(self.setup.mine, self.base.key, base.key)
        against, opponent = (None, None) if base.adds_faces else (self.against, self.opponent)
        if who and (reason := roll_costs.why_not_roll(who.value, base)):
            who.root.message.emit(reason)
            return
        if not base.adds_faces and base.key != setups.ANY_POOL:
            is_subject = who is not None and who.is_same(self._source)
            self.opponent_at = None
            self._set_setup(RollSetup(PoolAdjustments(base.key if is_subject else self.base.key)))
        self._roller.roll(setups.adjusted(base, adjustments), who, against, opponent if against else None)

    def roll_key(self, roll: RollKey) -> None:
        """Make one of the character's rolls."""
        self.roll_now(setups.chosen(self.choices, roll), _if_exists(self._source))

    def roll_any(self, count: int) -> None:
        """Roll a plain pool of `count` dice."""
        self.choose(setups.ANY_POOL)
        self.set_dice(count)
        self.roll()
