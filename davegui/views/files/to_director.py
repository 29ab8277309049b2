"""Saving the copy of a character that a player sends to the Director."""

from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.session import Session
from davegui.rules.character.character import Character
from davegui.rules.play import privacy
from davegui.storage.folders import file_name
from davegui.views.files import dialogs, files
from davegui.views.widgets.controls import Command


def menu_items(parent: QWidget, session: Session, character: Character) -> list[tuple[str, Command]]:
    """Return the two "Send to the Director" menu items: without the journal, and with it."""
    return [
        ("Send to the Director…", partial(send, parent, session, character)),
        ("Send to the Director, with the Journal…", partial(send, parent, session, character, with_journal=True)),
    ]


def send(parent: QWidget, session: Session, character: Character, with_journal: bool = False) -> None:
    """Ask where to save the Director's copy of a character, and write the copy."""
    name = file_name(character.title, " for the Director.json")
    path = dialogs.ask_target(parent, "Send to the Director", session.preferences.recent, name)
    if path and files.write_copy(parent, session, path, privacy.for_director(character, with_journal)):
        journal = "with the journal" if with_journal else "without the journal"
        session.told.emit(f"Wrote {path.name}, {journal}.")
