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


class SheetHistory(Value, frozen=True):
    """The state of one fillable sheet when it was last brought in. Only what differs from this is new."""

    sheet: str = ""  # the sheet's id
    numbers: tuple[SheetField, ...] = ()
    notes: tuple[str, ...] = ()
    tracker_edits: Count = 0
    known_lines: tuple[str, ...] = ()


class ExchangeHistory(Value, frozen=True, omit_defaults=True):
    """Everything that lets files cross, arrive twice or arrive late without a change being lost or repeated."""

    saved: str = ""  # when the file was saved, in UTC and in ISO format
    tracker_edits: Count = 0  # tells trackers that are back at their old values from trackers that nobody touched
    answers: tuple[Answer, ...] = ()
    sheets: tuple[SheetHistory, ...] = ()
    first_copies: tuple[str, ...] = ()  # the copies that this file grew from, made by Tables that had no player's file
    changes: tuple[Change, ...] | None = None  # the Table's list, which only a returned copy has
