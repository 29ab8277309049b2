"""What a character's file remembers of its exchanges with Tables and with fillable sheets."""

from davegui.rules.basics.change import Change
from davegui.rules.basics.values import Amount, Count, Value


class Answer(Value, frozen=True):
    """The player's answer to one change that a Table sent."""

    change: str = ""  # the change's id
    taken: bool = True
    matched: str = ""  # the player's own ledger line that the change repeated, if it was declined for that reason


class SheetField(Value, frozen=True):
    """What a number field of a fillable sheet held when the sheet was last brought in."""

    name: str = ""
    text: str = ""
    number: Amount = 0


class SheetState(Value, frozen=True):
    """What a fillable sheet said at one time, and what the character's file held that the sheet cannot repeat."""

    numbers: tuple[SheetField, ...] = ()
    notes: tuple[str, ...] = ()
    tracker_edits: Count = 0
    known_lines: tuple[str, ...] = ()
    version: str = ""  # a digest of the PDF as it was saved


class SheetHistory(Value, frozen=True):
    """One fillable sheet as it was printed, and each time that it was brought in."""

    sheet: str = ""  # the sheet's id
    printed: SheetState = SheetState()
    taken: tuple[SheetState, ...] = ()
    skipped: tuple[str, ...] = ()  # the versions that were left out for being old

    @property
    def last(self) -> SheetState:
        """The state that the next version is compared with."""
        return self.taken[-1] if self.taken else self.printed

    def has_seen(self, version: str) -> bool:
        return version in self.skipped or any(state.version == version for state in self.taken)


class ExchangeHistory(Value, frozen=True, omit_defaults=True):
    """Everything that lets files cross, arrive twice or arrive late without a change being lost or repeated."""

    saved: str = ""  # when the file was saved, in UTC and in ISO format
    tracker_edits: Count = 0  # tells trackers that are back at their old values from trackers that nobody touched
    answers: tuple[Answer, ...] = ()
    sheets: tuple[SheetHistory, ...] = ()
    first_copies: tuple[str, ...] = ()  # the copies that this file grew from, made by Tables that had no player's file
    changes: tuple[Change, ...] | None = None  # the Table's list, which only a returned copy has
