"""What one action did to one character or many: who tested, what happened, and who may still spend Spark."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Cause, Document, Source
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.rolling.roll import Bout
from davegui.models.rolling.roller import Roller
from davegui.rules.basics import dice
from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.play import clock, pools, results
from davegui.rules.play.results import Result

FEW_TESTS = 20  # more at once than anyone would watch in the tray, or type in


@dataclass(eq=False)
class Line:
    who: Source[Character]
    cause: Cause
    text: str = ""
    bout: Bout | None = None
    waiting: bool = False  # a failed test whose harm has not landed

    @property
    def went_badly(self) -> bool:
        return self.bout is not None and clock.harms(self.bout.result.throw, self.bout.result.half_success)


class SummaryModel(RowsModel[Line]):
    updated = Signal()

    def __init__(self, doc: Document[Any], roller: Roller) -> None:
        super().__init__()
        self.doc, self.roller = doc, roller
        self._lines: list[Line] = []
        self._cause = Cause()
        self._alone = False

    def cells(self, line: Line) -> Cell:
        name, bout = line.who.value.title, line.bout
        if bout is None:
            return Cell(name, line.text, icon="clock", tone="muted")
        throw = bout.result.throw
        sub = f"{throw.pool.label} [{bout.faces}] {results.headline(bout.result)}"
        badge = line.text[:1].upper() + line.text[1:] + "?" * line.waiting
        return Cell(name, sub, badge, *(("bad", "x") if line.went_badly else ("good", "check")))

    def waiting(self) -> list[Line]:
        return [line for line in self._lines if line.waiting]

    def load(self) -> None:
        """Undo takes the action back, and so its summary too."""
        standing = (line for line in self._lines if line.who.exists and not line.cause.undone)
        self._lines = [line for line in standing if not (line.waiting and self._is_moot(line))]
        self.show(sorted(self._lines, key=lambda line: (not line.waiting, not line.went_badly, not line.bout)))

    @staticmethod
    def _is_moot(line: Line) -> bool:
        due = pools.due_pool(line.who.value)
        return not (due and line.bout and line.bout.is_open and due.kind == line.bout.result.throw.pool.kind)

    def close(self) -> None:
        """The rolls are final, and need no more showing."""
        for line in self._lines:
            if line.bout:
                line.bout.closed = True
        self._lines = []
        self.updated.emit()

    def _begin(self, members: Sequence[Source[Character]]) -> None:
        self.load()
        self._lines, self._cause, self._alone = self.waiting(), Cause(), len(members) == 1

    def _finish(self) -> None:
        self.roller.show_log()
        self.updated.emit()

    def act(
        self, crowd: Crowd, name: str, edit: Callable[[Character], Character], tell: Callable[[Any, Any], str]
    ) -> None:
        """Make the edit for all, say what it did to each, and roll whatever tests it forces."""
        members = crowd.members()
        self._begin(members)
        before = [who.value for who in members]
        held_up = {line.who.value.seat for line in self._lines}
        with self.doc.batch(name, self._cause):
            if crowd.apply(name, edit):
                for who, old in zip(members, before, strict=True):
                    if text := tell(old, who.value):
                        self._lines.append(Line(who, self._cause, text))
                    if old.seat not in held_up:
                        self._test(who)
        self._finish()

    def roll(
        self,
        crowd: Crowd,
        name: str,
        pool_of: Callable[[Character], Pool],
        lands: Callable[[list[Bout]], None] | None = None,
    ) -> None:
        """The same roll for everybody. `lands` is given them all, and later each one that is re-rolled."""
        members = crowd.members()
        self._begin(members)
        again = (lambda bout, _: lands([bout])) if lands else None
        bouts = [self._bout(who, pool_of(who.value), again) for who in members]
        self._lines += [Line(who, self._cause, "", bout) for who, bout in zip(members, bouts, strict=True)]
        if lands:
            with self.doc.batch(name, self._cause):
                lands(bouts)
        self._finish()

    def _bout(self, who: Source[Character], pool: Pool, lands: Callable[[Bout, Any], None] | None) -> Bout:
        bout = Bout(Result((Throw(pool, dice.roll(self.roller.rng, pool.dice)),)), (who, None), lands, self._cause)
        self.roller.record(bout)
        return bout

    def _test(self, who: Source[Character]) -> None:
        """Roll what is due, up to the first failure that Spark could still change."""
        while pool := pools.due_pool(who.value):
            line = Line(who, self._cause)

            def lands(bout: Bout, before: Result | None, line: Line = line) -> None:
                if self._judge(line, bout):
                    self._test(who)
                self.updated.emit()

            if self._alone and len(condition.rolls_due(who.value)) <= FEW_TESTS:
                left = len(condition.rolls_due(who.value)) - 1
                pool = replace(pool, label=pool.label + f" ({left} more to come)" * bool(left))
                self.roller.roll(pool, who, lands=lands, cause=self._cause)  # in the tray, and with real dice if wanted
                return
            if not self._judge(line, self._bout(who, pool, lands)):
                return

    def _judge(self, line: Line, bout: Bout, accepted: bool = False) -> bool:
        """Settle the test unless it must wait for a decision. True if it is settled."""
        if line.bout is None:
            line.bout = bout
            self._lines.append(line)
        if self._is_moot(line):
            line.waiting, bout.closed = False, True
            return False
        before, result = line.who.value, bout.result
        after = clock.settle(before, result.throw, result.half_success)
        line.text = clock.harm_text(before, after)
        line.waiting = not accepted and clock.harms(result.throw, result.half_success) and bool(bout.offers())
        if not line.waiting:
            bout.closed = True
            line.who.apply("Test", lambda _: after)
        return not line.waiting

    def accept(self, lines: list[Line]) -> None:
        with self.doc.batch("Accept the result", self._cause):
            for line in lines:
                if line.waiting and line.bout and self._judge(line, line.bout, accepted=True):
                    self._test(line.who)
        self.roller.changed.emit()
        self._finish()


def summary_of(doc: Document[Any], roller: Roller, name: str) -> SummaryModel:
    """It belongs to the document, not to a page, so that a test which waits outlives the page that showed it."""
    model = doc.findChild(SummaryModel, name)
    if not isinstance(model, SummaryModel):
        model = SummaryModel(doc, roller)
        model.setParent(doc)
        model.setObjectName(name)
    return model
