"""The copy of a character that goes to the Director."""

from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.session import Session
from davegui.rules.character.character import Character
from davegui.rules.play import privacy
from davegui.storage.errors import FileError
from davegui.storage.folders import file_name
from davegui.storage.formats import encode
from davegui.storage.versions import write_versioned
from davegui.views.files import dialogs
from davegui.views.widgets.controls import Command


def menu_items(parent: QWidget, session: Session, c: Character) -> list[tuple[str, Command]]:
    return [
        ("Send to the Director…", partial(_send, parent, session, c, with_journal=False)),
        ("Send to the Director, with the Journal…", partial(_send, parent, session, c, with_journal=True)),
    ]


def _send(parent: QWidget, session: Session, c: Character, with_journal: bool) -> None:
    name = file_name(c.title, " for the Director.json")
    path = dialogs.ask_target(parent, "Send to the Director", session.preferences.recent, name)
    if path is None:
        return
    try:
        if session.workspace.find(path):
            raise FileError(path, "this file is open in a tab; choose another name")
        # Under another identity, or a copy with no journal could be offered as the character's last good version.
        write_versioned(path.resolve(), encode(privacy.for_director(c, with_journal)), f"sent {c.identity}")
    except FileError as error:
        dialogs.complain(parent, "saved", error)
    else:
        session.told.emit(
            f"Wrote {path.name}, {'with' if with_journal else 'without'} the journal. Send it as you like."
        )
