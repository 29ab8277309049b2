"""The `Change` value: one difference between two versions of a character, a Setting or a Table."""

from typing import Any, Literal

from davegui.rules.basics.values import Count, Value

# "set" replaces a state, "count" adds an amount to a number, and "add" and "remove" act on one item of a list.
ChangeKind = Literal["set", "count", "add", "remove"]
ChangePath = tuple[str, ...]


class Change(Value, frozen=True):
    """One difference between two versions, which can be shown as a line of text and applied to a third version.

    The path names an item of a list by its id and never by its position, as in ("build", "gear", ID, "name"). The
    fields after `after` are filled in only for a change that is sent to a player.
    """

    text: str = ""
    path: ChangePath = ()
    kind: ChangeKind = "set"
    before: Any = None
    after: Any = None
    id: str = ""
    table: str = ""  # the id of the Table that made the change
    tracker_edits: Count = 0  # how often the player had edited the trackers, as far as the sender knew
    known_lines: tuple[str, ...] = ()  # the ledger lines that the sender knew of, and that the change cannot repeat

    @property
    def amount(self) -> int:
        """The amount that a change of the kind "count" adds."""
        return int(self.after - self.before)
