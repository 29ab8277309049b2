"""One action for one character or many, and the hazard rolls that it forces, each written into a report."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Document, Source, UndoGroup
from davegui.models.rolling.live_roll import Lands, LiveRoll
from davegui.models.rolling.report import ReportLine, ReportModel
from davegui.models.rolling.roller import Roller
from davegui.rules.basics import dice
from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.play import clock, pools
from davegui.rules.play.results import Result

FEW_TESTS = 20  # more at once than anyone would watch in the tray, or type in


class Actions(QObject):
    updated = Signal()

    def __init__(self, doc: Document[Any], roller: Roller) -> None:
        super().__init__(doc)
        self._doc = doc
        self._roller = roller
        self._group = UndoGroup()
        self._alone = False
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
        self._group = UndoGroup()
        self._alone = len(members) == 1

    def _finish(self) -> None:
        self._roller.log.load()
        self.updated.emit()

    def act(
        self,
        crowd: Crowd,
        name: str,
        edit: Callable[[Character], Character],
        tell: Callable[[Character, Character], str],
    ) -> None:
        """Make the edit for all, say what it did to each, and roll whatever tests it forces."""
        members = crowd.members()
        self._begin(members)
        before = [who.value for who in members]
        held_up = self._held_up()
        with self._doc.batch(name, self._group):
            if crowd.apply(name, edit):
                for who, old in zip(members, before, strict=True):
                    if text := tell(old, who.value):
                        self.report.lines.append(ReportLine(who, self._group, text))
                    if who.place not in held_up:
                        self._test(who)
        self._finish()

    def roll_due(self, crowd: Crowd) -> None:
        self.act(crowd, "Test", lambda c: c, lambda before, after: "")

    def roll(
        self,
        crowd: Crowd,
        name: str,
        pool_of: Callable[[Character], Pool],
        lands: Callable[[list[LiveRoll]], None] | None = None,
    ) -> None:
        """The same roll for everybody. `lands` is given them all, and later each one that is re-rolled."""
        members = crowd.members()
        self._begin(members)
        again: Lands | None = (lambda roll, _: lands([roll])) if lands else None
        rolls = [self._throw(who, pool_of(who.value), again) for who in members]
        self.report.lines += [ReportLine(who, self._group, "", roll) for who, roll in zip(members, rolls, strict=True)]
        if lands:
            with self._doc.batch(name, self._group):
                lands(rolls)
        self._finish()

    def resume(self, crowd: Crowd) -> None:
        """List the rolls that wait in the characters themselves, as they do in a file that is opened again."""
        self.report.prune()
        held_up = self._held_up()
        for who in crowd.members():
            if who.place not in held_up and (throw := clock.held(who.value)):
                roll = LiveRoll(Result((throw,)), (who, None), self._test_landed)
                roll.held_as = who.value.play.rolled
                text = clock.harm_text(who.value, clock.settle(who.value, throw))
                self.report.lines.append(ReportLine(who, roll.group, text, roll, waiting=True))

    def accept(self, lines: list[ReportLine]) -> None:
        with self._doc.batch("Accept the result", lines[0].group):
            for line in lines:
                if line.waiting and self._judge(line, accepted=True):
                    self._test(line.who)
        self._roller.changed.emit()
        self._finish()

    def _held_up(self) -> set[object]:
        return {line.who.place for line in self.report.waiting()}

    def _throw(self, who: Source[Character], pool: Pool, lands: Lands | None) -> LiveRoll:
        throw = Throw(pool, dice.roll(self._roller.rng, pool.dice))
        roll = LiveRoll(Result((throw,)), (who, None), lands, self._group)
        self._roller.log.record(roll)
        return roll

    def _test(self, who: Source[Character]) -> None:
        """Roll what is due, up to the first failure that Spark could still change."""
        while (pool := pools.due_pool(who.value)) and not clock.held(who.value):
            later = len(condition.rolls_due(who.value)) - 1
            if self._alone and later < FEW_TESTS:
                # In the tray, and with real dice if wanted. Its landing rolls the next.
                label = f"{pool.label} ({later} more to come)" if later else pool.label
                self._roller.roll(replace(pool, label=label), who, lands=self._test_landed, group=self._group)
                return
            if not self._judge(self._new_line(who, self._throw(who, pool, self._test_landed))):
                return

    def _new_line(self, who: Source[Character], roll: LiveRoll) -> ReportLine:
        self.report.lines.append(ReportLine(who, roll.group, roll=roll))
        return self.report.lines[-1]

    def _test_landed(self, roll: LiveRoll, before: Result | None) -> None:
        if who := roll.parties[0]:
            line = next((line for line in self.report.lines if line.roll is roll), None) or self._new_line(who, roll)
            if self._judge(line):
                self._test(who)
            self.updated.emit()

    def _judge(self, line: ReportLine, accepted: bool = False) -> bool:
        """Settle the test, unless it must wait for a decision. True if it is settled."""
        roll = line.roll
        assert roll is not None
        if not line.is_due:
            line.waiting = False
            roll.closed = True
            return False
        before = line.who.value
        after = clock.settle(before, roll.result.throw, roll.result.half_success)
        line.text = clock.harm_text(before, after)
        line.waiting = not accepted and line.went_badly and bool(roll.offers())
        if line.waiting:
            after = clock.hold(before, roll.result.throw)
            roll.held_as = after.play.rolled
        roll.closed = not line.waiting
        line.who.apply("Test", lambda _: after)
        return not line.waiting


def actions_of(doc: Document[Any], roller: Roller, page: str) -> Actions:
    """They belong to the document, so that a test which waits outlives the page that showed it."""
    actions = doc.findChild(Actions, page)
    if not isinstance(actions, Actions):
        actions = Actions(doc, roller)
        actions.setObjectName(page)
    return actions
