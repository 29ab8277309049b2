"""A player and a Table who exchange files. Every file that passes between them is saved and opened again."""

from itertools import count

from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.building import companions
from davegui.rules.directing.table import edit_members
from davegui.rules.exchange import at_home, at_table
from davegui.rules.exchange.tracker_edits import with_tracker_edits_counted
from davegui.storage.formats import decode, encode
from tests.builders import table_of

_CLOCK = count()


def posted(value):
    return decode(encode(value))


def saved_now(file):
    return posted(put_at(file, ("exchange", "saved"), f"{next(_CLOCK):09}"))


def of_companion(edit):
    """Return an edit of a character that applies `edit` to its first companion."""
    return lambda owner: companions.put(owner, owner.companions[0].identity, edit(owner.companions[0]))


def ticks_for(review, changed):
    """Return the ticks that flip the default of each line whose text starts with one of `changed`."""
    flipped = {line.key: bool(line.doubt) for line in review.lines if line.change.text.startswith(changed)}
    assert len(flipped) >= len(changed), texts(review)
    return flipped


def texts(review):
    return [line.change.text for line in review.shown_lines]


def doubted(review):
    return [line.change.text for line in review.shown_lines if line.doubt]


class Campaign:
    """A player's file, and a Table that has been given that file."""

    def __init__(self, file):
        self.file = posted(file)
        table = replace(table_of(rules=file.rules), id="friday", name="Friday")
        self.table = at_table.add_newcomer(table, saved_now(self.file), "spare")

    @property
    def member(self):
        return self.table.cast[0]

    def player(self, edit):
        self.file = with_tracker_edits_counted(self.file, edit(self.file))

    def director(self, edit):
        self.table = edit_members(self.table, [self.member.seat], edit)

    def returned_copy(self):
        held, copy = at_table.return_copy(self.table, self.member)
        self.table = posted(at_table.remember_sent(self.table, [held]))
        return posted(copy)

    def to_player(self, *flipped, copy=None):
        review = at_home.review_copy(self.file, copy or self.returned_copy())
        self.file = posted(review.result(ticks_for(review, flipped)))
        return review

    def to_table(self, *flipped, file=None):
        review = at_table.review_received(self.table, self.member, file or saved_now(self.file))
        self.table = posted(review.result(ticks_for(review, flipped)))
        return review

    def settle(self):
        """Exchange files both ways with the default ticks, and return the player's file and the member."""
        self.to_player()
        self.to_table()
        return self.file, self.member
