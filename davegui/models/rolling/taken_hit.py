"""A hit that a player has typed. It applies at once, and can be amended until the next action."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from davegui.models.documents.document import Source, UndoGroup
from davegui.models.documents.workspace import Workspace
from davegui.models.rolling import ability_targets
from davegui.models.rolling.notice import Notice, Offer
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import capitalized, joined
from davegui.rules.character.character import Character
from davegui.rules.play import incoming_hit, outcomes
from davegui.rules.play.incoming_hit import IncomingHit

T = TypeVar("T")

MAX_OPPONENTS = 12  # how many open characters a Reflected hit is offered to


class TakenHit:
    """One hit on one character. However often it is amended, it is one undo step and one line of the journal."""

    def __init__(
        self, roller: Roller, workspace: Workspace, target: Source[Character], describe: Callable[["TakenHit"], object]
    ) -> None:
        """`describe` lets the player say more about the hit, such as its Successes."""
        self._roller = roller
        self._workspace = workspace
        self._target = target
        self._describe = describe
        self._group = UndoGroup()
        self._file_before = self._file_after = target.root.value
        self._notice: Notice | None = None
        self._is_applying = False
        self.before = target.value
        self.incoming = IncomingHit(kind_is_assumed=True)

    @property
    def is_open(self) -> bool:
        """Whether the hit can be applied or amended, which it can until anything else changes the target's file."""
        return self._is_applying or self._target.root.value == self._as_saved(self._file_after)

    def _as_saved(self, file: T) -> T:
        """Return an earlier value of the file with the file's present time of saving, because a save is no action."""
        now = self._target.root.value
        return put_at(file, ("exchange", "saved"), now.exchange.saved) if isinstance(now, Character) else file

    def apply(self, incoming: IncomingHit) -> None:
        """Apply the hit, in place of whatever it did before, and show the result."""
        if not self.is_open:
            return
        root, outcome = self._target.root, incoming_hit.outcome(self.before, incoming)
        name = "Take a hit, and negate a Wound" if "negate" in outcome.taken else "Take a hit"
        # An amendment starts again from the file as it was before the hit, and so takes the hit's place.
        restart_from = None if root.value is self._file_before else self._as_saved(self._file_before)
        self._is_applying = True
        with root.batch(name, self._group, restart_from):
            self._target.apply(name, lambda now: replace(outcome.after, exchange=now.exchange))
        self.incoming, self._file_after, self._is_applying = incoming, root.value, False
        notice = Notice(
            self._target,
            f"Hit for {incoming.hit.damage:,}",
            joined(". ", capitalized(outcome.text), outcome.unknown) + ".",
            outcomes.hit_headline(self.before, outcome.after),
            tone="bad" if outcome.dealt else "good",
            offers=self._offers,
        )
        self._roller.report(notice, replaces=self._notice)
        self._notice = notice

    def _offers(self) -> list[Offer]:
        if not self.is_open:
            return []
        offers = [
            Offer(each.label, partial(self.apply, each.incoming), checked=each.is_taken or None)
            for each in incoming_hit.amendments(self.before, self.incoming)
        ]
        if "reflect" in incoming_hit.outcome(self.before, self.incoming).taken:
            offers += [
                Offer(f"Reflect it onto {each.value.title}", partial(self._reflect_onto, each))
                for each in ability_targets.others_within_reach(self._workspace, self._target)[:MAX_OPPONENTS]
            ]
        return [*offers, Offer("Details…", partial(self._describe, self), "Its Successes, Damage Code and kind")]

    def _reflect_onto(self, opponent: Source[Character]) -> None:
        hit = TakenHit(self._roller, self._workspace, opponent, self._describe)
        hit.apply(incoming_hit.undecided(self.incoming))
