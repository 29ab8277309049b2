"""Installing and uninstalling Settings. The user is always asked before one Setting replaces another."""

from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import with_count
from davegui.rules.setting.hidden_entries import hidden_lost
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder
from davegui.storage.formats import FileValue, default_setting
from davegui.storage.installed_settings import settings_folder
from davegui.views.files import dialogs


def is_installed(path: Path) -> bool:
    """Return whether a path is in the folder of installed Settings."""
    return path.resolve().parent == settings_folder().resolve()


def _may_replace(parent: QWidget, existing: Setting, setting: Setting) -> bool:
    """Ask whether `setting` should replace the `existing` Setting, and return the answer."""
    question = f"A different Setting called {setting.name} is installed. Replace it with this one?"
    lines = ["Characters keep what they have, and are offered the changes."]
    if existing.identity == setting.identity:
        question = f"Replace your copy of {setting.name} with this one?"
    if lost := hidden_lost(existing, setting, default_setting()):
        lines.insert(0, f"Replacing it removes {with_count(lost, 'entry', 'entries')} for the Director only.")
    if name_key(existing.name) != name_key(setting.name):
        question = f"This Setting is installed as {existing.name}. Replace that with {setting.name}?"
        lines.append("To keep both, first make a copy with File > Duplicate.")
    return bool(dialogs.ask(parent, question, lines, "Replace", cancel="Keep it", default_to_cancel=lost > 0))


def may_save(parent: QWidget, context: AppContext, setting: Setting, path: Path) -> bool:
    """Return whether a Setting may be saved at this path, asking first if it would hide a shipped Setting.

    Installed Settings are looked up by name. A file that is saved among them therefore needs a name that no other file
    there has, or `FileError` is raised.
    """
    if not is_installed(path):
        return True
    if not name_key(setting.name):
        raise FileError(path, "the Setting needs a name; give it one on the About page")
    context.installed_settings.forget()
    name_owner = context.installed_settings.installed.get(name_key(setting.name))
    if name_owner and name_owner.path.resolve() != path.resolve():
        raise FileError(path, f"another Setting is called {setting.name}; choose a new name on the About page")
    if name_owner:
        return True
    shipped = context.installed_settings.get(setting.name)
    return shipped is None or _may_replace(parent, shipped, setting)


def install(
    parent: QWidget,
    context: AppContext,
    setting: Setting,
    path: Path,
    replacing: FileValue | Literal["nothing"] | None,
) -> None:
    """Install a Setting that was just opened or saved, wherever its file is, so that characters can choose it.

    The Setting replaces `replacing` without a question, and replaces any other Setting only if the user agrees. Pass
    "nothing" for a Setting that was only opened. It then replaces no Setting, and its page shows the changes and offers
    them instead.
    """
    context.reload_settings()
    earlier = context.installed_settings.copy_of(setting)
    same_name = context.installed_settings.get(setting.name)
    if is_installed(path) or same_name == setting or not name_key(setting.name):
        return
    displaced = [earlier.setting] if earlier else []
    if same_name and same_name not in displaced:
        displaced.append(same_name)
    if displaced and replacing == "nothing":
        return
    if all(existing == replacing or _may_replace(parent, existing, setting) for existing in displaced):
        try:
            context.install(setting)
            context.message.emit(f"The Setting {setting.name} is installed.")
        except FileError as error:
            dialogs.show_file_error(parent, "installed", error)


def uninstall(parent: QWidget, context: AppContext, setting: Setting) -> None:
    """Ask for confirmation, and then uninstall a Setting."""
    lines = [
        "Characters keep everything that they took from the Setting.",
        f"Its file moves to {data_folder() / 'removed'}",
    ]
    if dialogs.ask(parent, f"Remove the Setting {setting.name}?", lines, "Remove"):
        try:
            context.uninstall(context.install_path(setting))
        except FileError as error:
            dialogs.show_file_error(parent, "removed", error)
