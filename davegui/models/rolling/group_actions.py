"""Applies an action to one or more characters, rolls the hazard tests that it forces, and reports the results."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.character_sources import CharacterGroup, group_of_one
from davegui.models.documents.document import Document, Source, UndoGroup
from davegui.models.rolling.live_roll import LiveRoll, ResultHandler
from davegui.models.rolling.report import ReportLine, ReportModel
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.character.character import Character
from davegui.rules.play import clock, hazard_tests, outcomes
from davegui.rules.play.hazard_tests import HazardTest
from davegui.rules.play.roll_results import RollResult, result_of

ProgressHandler = Callable[[Character], object]

# The largest group whose rolls are logged. A larger group would flood the log and the journal, so its rolls are left
# out of both, and its report lists only the hazard tests that are waiting.
MAX_LOGGED = 40


class GroupActions(QObject):
    """Runs actions, such as resting or rolling a test, for a group of characters, and keeps the report of the latest.

    A failed test that Spark could still change waits in the report until it is re-rolled or accepted.
    """

    updated = Signal()

    def __init__(self, doc: Document[Any], roller: Roller) -> None:
        super().__init__(doc)
        self._doc = doc
        self._roller = roller
        self._undo_group = UndoGroup()
        self.is_busy = False  # True during an action. `updated` is emitted when the action ends.
        self._member_count = 0  # The number of characters in the latest action.
        self._real_dice_group: CharacterGroup | None = None  # Whose real dice are being asked for, test by test.
        # Each character's summary line, and the function that words it from the character's final state.
        self._summaries: dict[Hashable, tuple[ReportLine, Callable[[Character], str]]] = {}
        self.report = ReportModel()
        self.report.setParent(self)

    def close(self) -> None:
        """Make the report's rolls final, and clear the report."""
        for line in self.report.lines:
            if line.roll:
                line.roll.closed = True
        self.report.lines = []
        self.updated.emit()

    def _begin(self, members: Sequence[Source[Character]]) -> None:
        """Start a new action and undo group. Only the tests that are still waiting stay in the report."""
        self.report.prune()
        self.report.lines = self.report.waiting()
        self._summaries = {}
        self._undo_group = UndoGroup()
        self._member_count = len(members)
        self._real_dice_group = None
        self.is_busy = True

    def _finish(self) -> None:
        """End the action and refresh the log. For a single character, also show the last hazard roll."""
        self.is_busy = False
        self._roller.log.load()
        if self._member_count == 1:
            hazard_rolls = [line.roll for line in self.report.lines if line.roll and line.hour is not None]
            if hazard_rolls and hazard_rolls[-1] is not self._roller.latest and not self._roller.request:
                self._roller.show(hazard_rolls[-1])
        self.updated.emit()

    def act(
        self,
        characters: CharacterGroup,
        name: str,
        edit: Callable[[Character], Character],
        describe: Callable[[Character, Character], str],
        on_progress: ProgressHandler | None = None,
    ) -> None:
        """Apply an edit to the whole group, report what it did to each character, and roll the tests that it forces.

        `describe` is given a character before and after the action. `on_progress` is called before each piece of the
        work, and if it raises, the whole edit is abandoned.
        """

        def edit_with_progress(character: Character) -> Character:
            if on_progress:
                on_progress(character)
            return edit(character)

        members = characters.members()
        self._begin(members)
        before = [member.value for member in members]
        try:
            with self._doc.batch(name, self._undo_group):
                if characters.apply(name, edit_with_progress):
                    for member, old in zip(members, before, strict=True):
                        line = ReportLine(member, self._undo_group)
                        self._summaries[member.place] = line, partial(describe, old)
                        self.report.lines.append(line)
                    self._roll_due_tests(characters, members, on_progress)
        except BaseException:
            self._undo_group.undone += 1
            raise
        finally:
            self._finish()

    def roll_due(self, characters: CharacterGroup) -> None:
        """Roll the hazard tests that the characters owe, and let them catch up with the clock."""
        self.act(characters, "Test", clock.catch_up, outcomes.describe)

    def start_report(self) -> None:
        """Clear the report for the rolls of a group, which `roll` then adds as they are made."""
        self._begin(())
        self._finish()

    def roll(
        self,
        characters: CharacterGroup,
        name: str,
        pool_of: Callable[[Character], Pool],
        on_results: Callable[[list[LiveRoll]], None],
        announced: RolledDice | None = None,
    ) -> None:
        """Make the same roll for every character in the group, or take the result that one player has `announced`.

        `on_results` is called with all the rolls, and later with each roll that is re-rolled.
        """
        members = characters.members()
        pools = [(member, pool_of(member.value)) for member in members]

        def on_rolled(rolled: list[RolledDice]) -> None:
            places = {member.place for member in members}
            earlier = [line for line in self.report.lines if line.waiting or line.who.place not in places]
            self._begin(members)
            self.report.lines = earlier
            rolls = {
                member: self._new_roll(member, result_of(pool, dice), lambda roll, _: on_results([roll]))
                for (member, pool), dice in zip(pools, rolled, strict=True)
                if member.exists
            }
            for member, roll in rolls.items():
                self._add_line(member, roll)
            with self._doc.batch(name, self._undo_group):
                on_results(list(rolls.values()))
            self._finish()

        if announced:
            on_rolled([announced])
        else:
            self._roller.roll_all(pools, on_rolled)

    def resume(self, characters: CharacterGroup) -> None:
        """Add to the report the waiting rolls that are stored in the characters, as they are in a reopened file."""
        already_listed = {line.who.place for line in self.report.lines if line.waiting and line.still_applies}
        for member in characters.members(lambda character: character.play.rolled is not None):
            if member.place not in already_listed and (result := hazard_tests.waiting_result(member.value)):
                roll = LiveRoll(result, (member, None), self._on_test_result)
                roll.stored_dice = member.value.play.rolled
                line = self._add_line(member, roll)
                line.describe = partial(clock.harm_text, member.value, result.dice)
                line.hour = clock.hour_reached(member.value)
                line.waiting = True
                self._offer_to_accept(line, roll)

    def accept(self, lines: list[ReportLine]) -> None:
        """Accept the results of these waiting tests, so that their harm is applied."""
        with self._doc.batch("Accept the result", lines[0].group):
            for line in lines:
                if line.waiting:
                    self._resolve_test(line, accepted=True)
        self._roller.changed.emit()
        self._finish()

    def _new_roll(self, member: Source[Character], result: RollResult, on_result: ResultHandler | None) -> LiveRoll:
        """Return a LiveRoll in this action's undo group, and log it unless the group is too large."""
        roll = LiveRoll(result, (member, None), on_result, self._undo_group)
        if self._member_count <= MAX_LOGGED:
            self._roller.log.record(roll)
        return roll

    def _ask_for_next_test(self, characters: CharacterGroup, members: Sequence[Source[Character]]) -> None:
        """Ask for the real dice of the first test that is due. When its result arrives, the next test is asked for."""
        self._real_dice_group = characters
        for member in members:
            if pool := hazard_tests.next_roll(member.value):
                named = replace(pool, label=f"{member.value.title}, {pool.label}") if self._member_count > 1 else pool
                self._roller.roll(named, member, on_result=self._on_test_result, group=self._undo_group)
                return

    def _roll_due_tests(
        self,
        characters: CharacterGroup,
        members: Sequence[Source[Character]],
        on_progress: ProgressHandler | None = None,
    ) -> None:
        """Roll each member's due tests, up to the first failure that Spark could still change, as one edit."""
        rolled: dict[int, Character] = {}
        real_dice = self._roller.real_dice
        for member in members:
            character = member.value
            if on_progress:
                on_progress(character)
            tests = [] if real_dice else hazard_tests.roll_due_tests(character, self._roller.rng)
            for outcome in tests:
                if outcome.waits or self._member_count <= MAX_LOGGED:
                    roll = self._new_roll(member, outcome.result, self._on_test_result)
                    self._record_outcome(self._add_line(member, roll), roll, outcome)
                character = rolled[character.seat] = outcome.after
            if summary := self._summaries.get(member.place):
                line, describe = summary
                line.describe = partial(describe, character)
        if rolled:
            characters.apply("Test", lambda character: rolled.get(character.seat, character))
        if real_dice:
            still_to_ask = self._real_dice_group.members() if self._real_dice_group else []
            self._ask_for_next_test(self._real_dice_group or characters, [*members, *still_to_ask])

    def _add_line(self, member: Source[Character], roll: LiveRoll) -> ReportLine:
        self.report.lines.append(ReportLine(member, roll.group, roll=roll))
        return self.report.lines[-1]

    def _record_outcome(self, line: ReportLine, roll: LiveRoll, outcome: HazardTest) -> None:
        """Copy the outcome of a hazard test into its report line and its roll."""
        line.describe = lambda: outcome.harm
        line.hour = outcome.hour
        line.waiting = outcome.waits
        roll.stored_dice = outcome.after.play.rolled
        roll.closed = not outcome.waits
        self._offer_to_accept(line, roll)

    def _offer_to_accept(self, line: ReportLine, roll: LiveRoll) -> None:
        """Let the roller say what a hazard roll does, and accept that while the roll waits."""
        roll.consequence = lambda: f"If you accept: {line.text}" if line.waiting else line.text
        roll.accept = partial(self.accept, [line])

    def _on_test_result(self, roll: LiveRoll, before: RollResult | None) -> None:
        """Handle a hazard test that has just been rolled or re-rolled."""
        if member := roll.parties[0]:
            existing_line = next((line for line in self.report.lines if line.roll is roll), None)
            self._resolve_test(existing_line or self._add_line(member, roll))
            self._finish()

    def _resolve_test(self, line: ReportLine, accepted: bool = False) -> None:
        """Apply a test's result and go on to the next test, unless the result must wait for the player's decision."""
        roll = line.roll
        assert roll is not None
        if not line.is_due:
            line.waiting = False
            roll.closed = True
            return
        outcome = hazard_tests.apply_or_pause(line.who.value, roll.result, accepted)
        self._record_outcome(line, roll, outcome)
        line.who.apply("Test", lambda _: outcome.after)
        self._roll_due_tests(group_of_one(line.who), [line.who])


def actions_of(doc: Document[Any], roller: Roller, page: str) -> GroupActions:
    """Return the GroupActions of one page of a document, creating them on first use.

    They belong to the document, so that a waiting test outlives the page that showed it.
    """
    actions = doc.findChild(GroupActions, page)
    if not isinstance(actions, GroupActions):
        actions = GroupActions(doc, roller)
        actions.setObjectName(page)
    return actions
