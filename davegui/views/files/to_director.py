"""Saving the copy of a character that a player sends to the Director."""

from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.rules.character.character import Character
from davegui.rules.play import privacy
from davegui.storage.folders import safe_file_name
from davegui.storage.formats import with_save_time
from davegui.views.files import dialogs, open_and_save
from davegui.views.widgets.controls import Command


def menu_items(parent: QWidget, context: AppContext, character: Character) -> list[tuple[str, Command]]:
    """Return the two "Send to the Director" menu items: without the journal, and with it."""
    return [
        ("Send to the Director…", partial(send, parent, context, character)),
        ("Send to the Director, with the Journal…", partial(send, parent, context, character, with_journal=True)),
    ]


def send(parent: QWidget, context: AppContext, character: Character, with_journal: bool = False) -> None:
    """Ask where to save the Director's copy of a character, and write the copy."""
    name = safe_file_name(character.title, " for the Director.json")
    path = dialogs.ask_save_path(parent, "Send to the Director", context.preferences.recent, name)
    if path and open_and_save.write_copy(
        parent, context, path, with_save_time(privacy.for_director(character, with_journal))
    ):
        journal = "with the journal" if with_journal else "without the journal"
        context.message.emit(f"Wrote {path.name}, {journal}.")
