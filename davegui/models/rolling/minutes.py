"""Rolls on their way into the journals of those who made them."""

from typing import Any

from msgspec.structs import replace

from davegui.models.documents import chronicler
from davegui.models.documents.document import Document
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.basics.words import joined
from davegui.rules.character.journal import Line
from davegui.rules.play import chronicle, results
from davegui.rules.play.results import Result


class Minutes:
    def __init__(self) -> None:
        self._waiting: dict[Document[Any], list[Line]] = {}

    def take(self, roll: LiveRoll, offer: str) -> None:
        """In a contest each side has a line, told from its own side."""
        result = roll.result
        for side, (party, throw) in enumerate(zip(roll.parties, result.throws, strict=False)):
            if party and chronicler.journal_of(party.root.value):
                outcome = results.headline(Result(result.throws[::-1]) if side else result)
                other = roll.names[1 - side]
                text = joined(" · ", outcome, f"against {other}" if other else "", offer)
                line = chronicle.roll_line(throw, text, again=bool(offer))
                who = "" if party.value is party.root.value else roll.names[side]
                self._waiting.setdefault(party.root, []).append(replace(line, who=who))

    def write(self) -> None:
        """All at once, so that a group's rolls cost one refresh."""
        waiting, self._waiting = self._waiting, {}
        for doc, lines in waiting.items():
            doc.note(chronicler.writing(lines))
