"""Records rolls in the journals of the characters and Tables that made them."""

from typing import Any

from msgspec.structs import replace

from davegui.models.documents import journal_writer
from davegui.models.documents.document import Document
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.basics.words import joined
from davegui.rules.character.journal import JournalLine
from davegui.rules.play import journal_events, roll_results


class RollRecorder:
    """Collects the journal lines for rolls, and writes them to their documents in batches."""

    def __init__(self) -> None:
        self._queued: dict[Document[Any], list[JournalLine]] = {}

    def queue(self, roll: LiveRoll, offer: str) -> None:
        """Queue a journal line for a roll. In a contest, each side gets a line from its own point of view."""
        result = roll.result
        for side, (party, dice) in enumerate(zip(roll.parties, result.sides, strict=False)):
            if party and journal_writer.journal_of(party.root.value):
                from_this_side = result if side == 0 else replace(result, sides=result.sides[::-1])
                outcome = roll_results.headline(from_this_side)
                other = roll.names[1 - side]
                text = joined(" · ", outcome, f"against {other}" if other else "", offer)
                line = journal_events.roll_line(result.label, dice, text, again=bool(offer))
                who = "" if party.value is party.root.value else roll.names[side]
                self._queued.setdefault(party.root, []).append(replace(line, who=who))

    def write(self) -> None:
        """Write all the queued lines at once, so that a group's rolls cost one refresh."""
        queued, self._queued = self._queued, {}
        for doc, lines in queued.items():
            doc.apply_permanently(journal_writer.add_lines_edit(lines))
