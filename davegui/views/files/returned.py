"""Opening a copy of a character that a Table sent back, and merging it into the player's own file."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, holds
from davegui.rules.character.character import Character
from davegui.rules.directing import round_trip
from davegui.storage.formats import FileValue
from davegui.views.files import dialogs, open_and_save
from davegui.views.files.filled_sheets import FIND_FILE, chosen_file, own_file
from davegui.views.files.merging import Merge, MergeReview

OPEN_COPY = "Open the Copy"


def _open_without_merging(context: AppContext, copy: Character) -> Document[FileValue]:
    """Open the returned copy as unsaved work. From then on it counts as the player's own character."""
    return context.workspace.add(replace(copy, returned_by=""), unsaved=True)


def open_copy(parent: QWidget, context: AppContext, copy: Character) -> Document[FileValue] | None:
    """Merge a returned copy into the player's own file. If that file is not found, ask the user what to do."""
    own = own_file(context, copy)
    if own is None:
        lines = ["If you have a file of your own, bring it into that: your changes and your journal stay."]
        answer = dialogs.ask(
            parent, f"This is {copy.title}, as {copy.returned_by} sent it back.", lines, FIND_FILE, OPEN_COPY
        )
        if answer == OPEN_COPY:
            return _open_without_merging(context, copy)
        own = chosen_file(parent, context, copy) if answer else None
    return merge_into(parent, context, copy, own[0]) if own else None


def merge_into(
    parent: QWidget, context: AppContext, copy: Character, target: Document[FileValue] | Path
) -> Document[FileValue] | None:
    """Open the player's file and merge a returned copy into it, showing the merge dialog if the Table changed
    anything.
    """
    window = parent.window()  # the parent may be the start page, which closes when a file opens
    doc = open_and_save.open_file(parent, context, target) if isinstance(target, Path) else target
    if doc and holds(doc, Character):
        merge: Merge[Character] = Merge(
            copy.title,
            lambda own: round_trip.compare_return(own, copy),
            lambda own, answers: round_trip.take_back(own, copy, answers),
        )
        if any(each.table for each in merge.compare(doc.value).differences):
            where = doc.path.name if doc.path else "your tab"
            headline = f"Merge the copy from {copy.returned_by} into {where}"
            event = f"Merge the copy from {copy.returned_by}"
            MergeReview(window, doc, context, headline, [merge], partial(_open_without_merging, context, copy), event)
        else:
            doc.replace_whole(f"Merge {copy.title}", merge.make(doc.value, {}))
            context.told.emit(f"{doc.value.title} already has all that the copy from {copy.returned_by} holds.")
    return doc
