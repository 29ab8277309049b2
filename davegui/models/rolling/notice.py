"""A result that is not a roll, such as a hit that was taken, an ability that was used or a night's rest."""

from collections.abc import Callable
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.rules.character.character import Character


class Offer(NamedTuple):
    """Something that the user can do now, as a button. An offer whose `checked` is True or False is a switch."""

    text: str
    command: Callable[[], object]
    tip: str = ""
    checked: bool | None = None
    tone: str = ""


class Notice(NamedTuple):
    """What the roller shows about something that has just happened to the character `who`."""

    who: Source[Character]
    title: str
    outcome: str
    headline: str = ""  # The outcome in two or three words, where it can be put so briefly.
    art: str = ""
    tone: str = "accent"
    offers: Callable[[], list[Offer]] = list  # What can still be done about it.
