"""The roll that is set up for the character in front. The Dice panel shows it, and whoever rolls it gets just that."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.workspace import Whereabouts, Workspace
from davegui.models.rolling.live_roll import LiveRoll, Party
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.numbers import Numbers
from davegui.rules.character.character import Character
from davegui.rules.play import pools
from davegui.rules.play import setup as setups
from davegui.rules.play.setup import Setup, Tweaks
from davegui.storage.formats import default_setting


def _present(party: Party) -> Party:
    return party if party and party.exists else None


class NextRoll(QObject):
    changed = Signal()

    def __init__(self, roller: Roller, workspace: Workspace) -> None:
        super().__init__()
        self._roller = roller
        self._workspace = workspace
        self._who: Party = None
        self._followed: LiveRoll | None = None
        self.setup = Setup()
        self.opponent_at: Whereabouts | None = None  # None in a contest against a plain pool
        roller.rolled.connect(self._follow)

    @property
    def character(self) -> Character | None:
        who = _present(self._who)
        return who.value if who else None

    @property
    def rules(self) -> Numbers:
        character = self.character
        return character.rules if character else default_setting().rules

    @property
    def choices(self) -> list[Pool]:
        return setups.choices(self.character, self.rules)

    @property
    def base(self) -> Pool:
        return setups.chosen(self.choices, self.setup.mine.roll)

    @property
    def pool(self) -> Pool:
        return setups.tweaked(self.base, self.setup.mine)

    @property
    def opponent(self) -> Party:
        return _present(self._workspace.character(self.opponent_at)) if self.opponent_at else None

    @property
    def their_choices(self) -> list[Pool]:
        opponent = self.opponent
        return setups.their_choices(opponent.value if opponent else None, self.rules)

    @property
    def against(self) -> Pool | None:
        theirs = self.setup.theirs
        if self.setup.announced is not None and not self.base.adds_faces:
            return pools.announced(self.rules, self.setup.announced)
        if theirs is None or self.base.adds_faces or (self.opponent_at and not self.opponent):
            return None
        return setups.tweaked(setups.chosen(self.their_choices, theirs.roll), theirs)

    def _set(self, setup: Setup) -> None:
        self.setup = setup
        self.changed.emit()

    def set_roller(self, who: Party) -> None:
        """Nothing that was set up for one character is carried over to another."""
        if not (who.is_same(self._who) if who else self._who is None):
            self._who = who
            self.opponent_at = None
            self._set(Setup())

    def choose(self, roll: RollKey) -> None:
        """Choosing the roll that is already set up leaves its changes."""
        if roll != self.base.key:
            self._set(replace(self.setup, mine=Tweaks(roll)))

    def _tweak(self, tweaks: Tweaks) -> None:
        self._set(replace(self.setup, mine=tweaks))

    def set_dice(self, count: int) -> None:
        self._tweak(replace(self.setup.mine, more_dice=count - self.base.dice))

    def set_knack(self, on: bool) -> None:
        self._tweak(replace(self.setup.mine, knack=on))

    def set_bane(self, on: bool) -> None:
        self._tweak(replace(self.setup.mine, bane=on))

    def set_needs(self, needs: int) -> None:
        self._tweak(replace(self.setup.mine, needs=needs))

    def contest(self, opponent_at: Whereabouts | None, their_roll: RollKey = ()) -> None:
        """Choosing the contest that is already set up leaves its changes."""
        if self.setup.theirs is None or (opponent_at, their_roll) != (self.opponent_at, self.setup.theirs.roll):
            self.opponent_at = opponent_at
            self._set(Setup(self.setup.mine, Tweaks(their_roll)))

    def contest_number(self, successes: int) -> None:
        self.opponent_at = None
        self._set(Setup(self.setup.mine, announced=successes))

    def set_their_knack(self, on: bool) -> None:
        if self.setup.theirs:
            self._set(replace(self.setup, theirs=replace(self.setup.theirs, knack=on)))

    def end_contest(self) -> None:
        self.opponent_at = None
        self._set(Setup(self.setup.mine))

    def roll(self) -> None:
        against = self.against
        self._roller.roll(self.pool, _present(self._who), against, self.opponent if against else None)

    def roll_afresh(self, roll: RollKey) -> None:
        """With the character's own dice, Knack and Bane. The Successes needed are the Director's call, and stay."""
        needs = self.setup.mine.needs if roll == self.base.key else None
        self.setup = replace(self.setup, mine=Tweaks(roll, needs=needs))
        self.roll()

    def roll_any(self, count: int) -> None:
        self.choose(setups.ANY_POOL)
        self.set_dice(count)
        self.roll()

    def _follow(self) -> None:
        """A roll that is made from a page becomes the one that is set up, so the odds shown are its own."""
        roll = self._roller.latest
        if roll is None or roll is self._followed or self._who is None or not self._who.is_same(roll.parties[0]):
            return
        self._followed = roll
        pool = roll.result.throw.pool
        offered = {choice.key for choice in self.choices}
        key = pool.key if pool.key in offered else ("stat", pool.stat)
        if key in offered and (pool != self.pool or (self.against and len(roll.result.throws) == 1)):
            self.opponent_at = None
            self._set(Setup(Tweaks(key, knack=bool(pool.knack))))
