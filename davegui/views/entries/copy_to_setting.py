"""The menu that copies a player's homemade entry into a Setting."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models import new_documents
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, holds
from davegui.models.documents.workspace import title_of
from davegui.rules.basics.entries import Entry
from davegui.rules.setting.editing import add_entry
from davegui.rules.setting.setting import Category, Setting
from davegui.storage.errors import FileError
from davegui.storage.formats import FileValue
from davegui.views.files import dialogs


def offer_copy(button: QWidget, context: AppContext, list_name: Category, entry: Entry) -> None:
    """Show a menu under `button` that copies `entry` into an installed Setting, an open Setting or a new Setting."""
    workspace = context.workspace

    def copy(open_target: Callable[[], Document[FileValue]]) -> None:
        try:
            doc = open_target()
        except FileError as error:
            dialogs.show_file_error(button, "opened", error)
            return
        if holds(doc, Setting) and doc.apply(f"Add {entry.name}", lambda setting: add_entry(setting, list_name, entry)):
            context.message.emit(
                f"{entry.title} is now in {title_of(doc.value)}. Save that Setting to offer it to other characters."
            )

    def already_open(document: Document[FileValue]) -> Document[FileValue]:
        return document

    targets: dict[str, Callable[[], Document[FileValue]]] = {
        installed.setting.name: partial(workspace.open, installed.path)
        for installed in context.installed_settings.installed.values()
    }
    for document in workspace.documents:
        if isinstance(document.value, Setting):
            targets[title_of(document.value)] = partial(already_open, document)
    targets["a new Setting"] = lambda: new_documents.setting(context)
    dialogs.pop_up_menu(
        button, [(f"Copy into {name}", partial(copy, open_target)) for name, open_target in targets.items()]
    )
