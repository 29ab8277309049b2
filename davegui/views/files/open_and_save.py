"""Opening, saving and closing documents, with the questions that protect the user from losing work."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, holds
from davegui.models.documents.file_watcher import FileProblem
from davegui.models.documents.workspace import title_of
from davegui.rules.basics.values import name_key
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting
from davegui.runner import Cancelled
from davegui.storage.errors import FileError
from davegui.storage.fillable_pdf import load_received
from davegui.storage.folders import safe_file_name
from davegui.storage.formats import FileValue, encode, read_bytes
from davegui.storage.saved_versions import write_versioned
from davegui.views.files import dialogs, install_setting, restore_version
from davegui.views.files.progress import run_with_progress, show_waiting_writes

SAVE = "Save"
SAVE_AS = "Save As…"
DISCARD = "Discard"
LARGE_FILE_BYTES = 5_000_000  # a smaller file is read before a progress dialog would appear


def open_file(parent: QWidget, context: AppContext, path: Path) -> Document[FileValue] | None:
    """Open a file in a tab and return its document, or None if nothing was opened.

    A returned copy or a filled-in sheet is offered for merging, and a damaged file's last good version is offered in
    its place. A Setting is also installed, unless that would replace another.
    """
    was_open = context.workspace.find(path) is not None
    try:
        doc = context.workspace.open(path) if was_open else None
        if doc is None:
            data = read_bytes(path)
            load = partial(load_received, path, data=data)
            value = load() if len(data) < LARGE_FILE_BYTES else run_with_progress(parent, f"Opening {path.name}…", load)
            # Anything but a character, a Setting or a Table is a filled-in sheet.
            if not isinstance(value, FileValue) or (isinstance(value, Character) and value.returned_by):
                from davegui.views.files.received_files import open_received

                return open_received(parent, context, value, partial(open_file, parent, context))
            doc = context.workspace.adopt(path, data, value)
    except Cancelled:
        return None
    except FileError as error:
        return restore_version.offer_last_good(parent, context, error)
    context.remember(path, doc.saved_value or doc.value)
    if isinstance(doc.value, Setting) and not was_open and not doc.unsaved:
        install_setting.install(parent, context, doc.value, path, "nothing")
    return doc


def ask_save_path(parent: QWidget, context: AppContext, title: str, value: FileValue, suffix: str = "") -> Path | None:
    """Ask where to save a value, suggesting a file name made from its title."""
    return dialogs.ask_save_path(
        parent, title, context.preferences.recent, safe_file_name(title_of(value), f"{suffix}.json")
    )


def _first_save_path(parent: QWidget, context: AppContext, value: FileValue) -> Path | None:
    """Return the path for a document that has never been saved, or None if the user cancels.

    A new Setting goes straight into the folder of installed Settings, unless its name is taken there.
    """
    if isinstance(value, Setting) and name_key(value.name) not in context.installed_settings.installed:
        return context.install_path(value)
    return ask_save_path(parent, context, "Save", value)


def _ask_about_disk_problem(parent: QWidget, trouble: FileProblem) -> str:
    """Ask how to save a document whose file has gone or changed on disk, and return the answer."""
    if trouble.kind == "gone":
        lines = ["If you moved the file, cancel and open it from its new place. This tab then saves there."]
        return dialogs.ask(parent, trouble.text, lines, SAVE_AS, "Save it there again")
    lines = ["If you overwrite the file, its current contents are kept as a saved version."]
    return dialogs.ask(parent, trouble.text, lines, SAVE_AS, "Overwrite")


def _is_renamed_character(saved: FileValue | None, value: FileValue) -> bool:
    """Return whether a character has another name than in its file. Saved elsewhere, it is a second character."""
    return isinstance(saved, Character) and name_key(saved.name) not in ("", name_key(value.name))


def save(parent: QWidget, context: AppContext, doc: Document[FileValue], elsewhere: bool = False) -> bool:
    """Save a document, asking for a path if it has none or `elsewhere` is set. Return whether it was saved."""
    trouble = context.workspace.disk.check(doc, reloading=False)
    if trouble and not elsewhere:
        answer = _ask_about_disk_problem(parent, trouble)
        if not answer:
            return False
        elsewhere = answer == SAVE_AS
    try:
        if elsewhere:
            path = ask_save_path(parent, context, "Save As", doc.value)
        else:
            path = doc.path or _first_save_path(parent, context, doc.value)
        if path is None:
            return False
        if holds(doc, Setting) and not install_setting.may_save(parent, context, doc.value, path):
            return False
        in_place = context.workspace.find(path) is doc
        before = doc.saved_value
        new_id = context.new_id() if not in_place and _is_renamed_character(before, doc.value) else ""
        with show_waiting_writes(parent):
            context.workspace.save(doc, path, must_keep=in_place and trouble is not None, new_id=new_id)
    except FileError as error:
        dialogs.show_info(
            parent, f"{error.path.name} could not be saved.", [str(error), "Your work is still open here."]
        )
        return False
    context.remember(path, doc.saved_value or doc.value)
    context.message.emit(f"Saved {path.name}")
    if holds(doc, Setting):
        # A Setting that is saved elsewhere under a new name may be meant as a second Setting, so the user is asked.
        is_same_setting = in_place or (before is not None and before.name == doc.value.name)
        install_setting.install(parent, context, doc.value, path, before if is_same_setting else None)
    return True


def write_copy(parent: QWidget, context: AppContext, path: Path, value: FileValue) -> bool:
    """Write a value to a file without opening that file in a tab. Return whether it was written."""
    try:
        if context.workspace.find(path):
            raise FileError(path, "this file is open in a tab; choose another name")
        # A copy may leave things out. Storing it under another id stops it being offered as the last good version.
        with show_waiting_writes(parent):
            write_versioned(path.resolve(), encode(value), f"a copy of {value.identity}")
    except FileError as error:
        dialogs.show_file_error(parent, "saved", error)
        return False
    context.message.emit(f"Saved {path.name}")
    return True


def save_copy(parent: QWidget, context: AppContext, value: FileValue, suffix: str = "") -> bool:
    """Ask where to save a copy of a value, and write the copy. `suffix` ends the name that is suggested."""
    path = ask_save_path(parent, context, "Save a copy", value, suffix)
    if path is None or not write_copy(parent, context, path, value):
        return False
    context.library.note(path.resolve(), value)
    return True


def may_close(parent: QWidget, context: AppContext, doc: Document[FileValue]) -> bool:
    """Return whether a tab may close, after offering to save any work that would be lost.

    The offer is also made if the tab's file is gone or unreadable, because the tab may be the only complete copy.
    """
    trouble = context.workspace.disk.check(doc)
    if not (doc.unsaved or trouble):
        return True
    reason = trouble.text if trouble else "It has changes that are not saved."
    answer = dialogs.ask(parent, f"Save {title_of(doc.value)}?", [reason], SAVE, DISCARD)
    if answer == SAVE:
        return save(parent, context, doc, elsewhere=trouble is not None and trouble.kind == "gone")
    return answer == DISCARD
