"""One action for one character or many, and the hazard rolls that it forces, each written into a report."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.crowd import Crowd, alone
from davegui.models.documents.document import Document, Source, UndoGroup
from davegui.models.rolling.live_roll import Lands, LiveRoll
from davegui.models.rolling.report import ReportLine, ReportModel
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.character.character import Character
from davegui.rules.play import changes, clock, trials
from davegui.rules.play.results import Result
from davegui.rules.play.trials import Trial

Tell = Callable[[Character, Character], str]
Step = Callable[[Character], object]

# Members. A larger group's rolls would flood the log and the journal, and its report lists only the tests that wait.
MOST_LOGGED = 40


class Actions(QObject):
    updated = Signal()

    def __init__(self, doc: Document[Any], roller: Roller) -> None:
        super().__init__(doc)
        self._doc = doc
        self._roller = roller
        self._group = UndoGroup()
        self.is_busy = False  # in mid-action, after which `updated` comes
        self._size = 0  # of the last action's crowd
        self._asking: Crowd | None = None  # whose tests are being made with real dice, one after another
        self._sums: dict[Hashable, tuple[ReportLine, Callable[[Character], str]]] = {}
        self.report = ReportModel()
        self.report.setParent(self)

    def close(self) -> None:
        """The rolls are final, and need no more showing."""
        for line in self.report.lines:
            if line.roll:
                line.roll.closed = True
        self.report.lines = []
        self.updated.emit()

    def _begin(self, members: Sequence[Source[Character]]) -> None:
        self.report.prune()
        self.report.lines = self.report.waiting()
        self._sums = {}
        self._group = UndoGroup()
        self._size = len(members)
        self._asking = None
        self.is_busy = True

    def _finish(self) -> None:
        self.is_busy = False
        self._roller.log.load()
        rolls = (
            [line.roll for line in self.report.lines if line.roll and line.hour is not None] if self._size == 1 else []
        )
        if rolls and rolls[-1] is not self._roller.latest and not self._roller.request:
            self._roller.show(rolls[-1])
        self.updated.emit()

    def act(
        self, crowd: Crowd, name: str, edit: Callable[[Character], Character], tell: Tell, step: Step | None = None
    ) -> None:
        """Make the edit for all, say what it did to each, and roll whatever tests it forces.

        `step` is called before each piece of the work. If it raises, nothing of the edit is made.
        """

        def stepped(character: Character) -> Character:
            if step:
                step(character)
            return edit(character)

        members = crowd.members()
        self._begin(members)
        before = [who.value for who in members]
        try:
            with self._doc.batch(name, self._group):
                if crowd.apply(name, stepped):
                    for who, old in zip(members, before, strict=True):
                        self._sums[who.place] = ReportLine(who, self._group), partial(tell, old)
                        self.report.lines.append(self._sums[who.place][0])
                    self._test(crowd, members, step)
        except BaseException:
            self._group.undone += 1
            raise
        finally:
            self._finish()

    def roll_due(self, crowd: Crowd) -> None:
        self.act(crowd, "Test", clock.catch_up, changes.describe)

    def roll(
        self,
        crowd: Crowd,
        name: str,
        pool_of: Callable[[Character], Pool],
        lands: Callable[[list[LiveRoll]], None] | None = None,
    ) -> None:
        """The same roll for everybody. `lands` is given them all, and later each one that is re-rolled."""
        members = crowd.members()
        again: Lands | None = (lambda roll, _: lands([roll])) if lands else None

        def thrown(throws: list[Throw]) -> None:
            self._begin(members)
            pairs = zip(members, throws, strict=True)
            rolls = {who: self._new_roll(who, Result((throw,)), again) for who, throw in pairs if who.exists}
            for who, roll in rolls.items():
                self._new_line(who, roll)
            if lands:
                with self._doc.batch(name, self._group):
                    lands(list(rolls.values()))
            self._finish()

        self._roller.throw_all([(who, pool_of(who.value)) for who in members], thrown)

    def resume(self, crowd: Crowd) -> None:
        """List the rolls that wait in the characters themselves, as they do in a file that is opened again."""
        held_up = {line.who.place for line in self.report.lines if line.waiting and line.stands}
        for who in crowd.members(lambda character: character.play.rolled is not None):
            if who.place not in held_up and (throw := clock.held(who.value)):
                throw = replace(throw, pool=clock.dated(who.value, throw.pool))
                roll = LiveRoll(Result((throw,)), (who, None), self._test_landed)
                roll.held_as = who.value.play.rolled
                line = self._new_line(who, roll)
                line.tell = partial(clock.harm_text, who.value, throw)
                line.hour = clock.hour_reached(who.value)
                line.waiting = True

    def accept(self, lines: list[ReportLine]) -> None:
        with self._doc.batch("Accept the result", lines[0].group):
            for line in lines:
                if line.waiting:
                    self._judge(line, accepted=True)
        self._roller.changed.emit()
        self._finish()

    def _new_roll(self, who: Source[Character], result: Result, lands: Lands | None) -> LiveRoll:
        roll = LiveRoll(result, (who, None), lands, self._group)
        if self._size <= MOST_LOGGED:
            self._roller.log.record(roll)
        return roll

    def _ask(self, crowd: Crowd, members: Sequence[Source[Character]]) -> None:
        """The tray asks for the faces of the first test that is due, and their landing asks for the next."""
        self._asking = crowd
        for who in members:
            if pool := trials.next_roll(who.value):
                named = replace(pool, label=f"{who.value.title}, {pool.label}") if self._size > 1 else pool
                self._roller.roll(named, who, lands=self._test_landed, group=self._group)
                return

    def _test(self, crowd: Crowd, members: Sequence[Source[Character]], step: Step | None = None) -> None:
        """Roll what is due for each, up to the first failure that Spark could still change. It is one edit for all."""
        rolled: dict[int, Character] = {}
        real = self._roller.real_dice
        for who in members:
            character = who.value
            if step:
                step(character)
            for trial in () if real else trials.roll_on(character, self._roller.rng):
                if trial.waits or self._size <= MOST_LOGGED:
                    roll = self._new_roll(who, trial.result, self._test_landed)
                    self._write(self._new_line(who, roll), roll, trial)
                character = rolled[character.seat] = trial.after
            if summary := self._sums.get(who.place):
                total, tell = summary
                total.tell = partial(tell, character)
        if rolled:
            crowd.apply("Test", lambda character: rolled.get(character.seat, character))
        if real:
            self._ask(self._asking or crowd, [*members, *(self._asking.members() if self._asking else ())])

    def _new_line(self, who: Source[Character], roll: LiveRoll) -> ReportLine:
        self.report.lines.append(ReportLine(who, roll.group, roll=roll))
        return self.report.lines[-1]

    def _write(self, line: ReportLine, roll: LiveRoll, trial: Trial) -> None:
        line.tell = lambda: trial.harm
        line.hour = trial.hour
        line.waiting = trial.waits
        roll.held_as = trial.after.play.rolled
        roll.closed = not trial.waits

    def _test_landed(self, roll: LiveRoll, before: Result | None) -> None:
        if who := roll.parties[0]:
            self._judge(
                next((line for line in self.report.lines if line.roll is roll), None) or self._new_line(who, roll)
            )
            self._finish()

    def _judge(self, line: ReportLine, accepted: bool = False) -> None:
        """Settle the test and go on to the next, unless it must wait for a decision."""
        roll = line.roll
        assert roll is not None
        if not line.is_due:
            line.waiting = False
            roll.closed = True
            return
        trial = trials.judge(line.who.value, roll.result, accepted)
        self._write(line, roll, trial)
        line.who.apply("Test", lambda _: trial.after)
        self._test(alone(line.who), [line.who])


def actions_of(doc: Document[Any], roller: Roller, page: str) -> Actions:
    """They belong to the document, so that a test which waits outlives the page that showed it."""
    actions = doc.findChild(Actions, page)
    if not isinstance(actions, Actions):
        actions = Actions(doc, roller)
        actions.setObjectName(page)
    return actions
