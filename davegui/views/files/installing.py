"""Settings coming into the library and leaving it. None replaces another without a question."""

from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QWidget

from davegui.models.session import Session
from davegui.rules.basics.values import key
from davegui.rules.basics.words import count
from davegui.rules.setting.secrecy import hidden_lost
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder
from davegui.storage.formats import Saved, default_setting
from davegui.storage.library import settings_folder
from davegui.views.files import dialogs


def in_library(path: Path) -> bool:
    return path.resolve().parent == settings_folder().resolve()


def _may_replace(parent: QWidget, there: Setting, setting: Setting) -> bool:
    question = f"A different Setting called {setting.name} is installed. Replace it with this one?"
    lines = ["Characters keep what they have, and are offered the changes."]
    if there.identity == setting.identity:
        question = f"Replace your copy of {setting.name} with this one?"
    if lost := hidden_lost(there, setting, default_setting()):
        lines.insert(0, f"Replacing it removes {count(lost, 'entry', 'entries')} for the Director only.")
    if key(there.name) != key(setting.name):
        question = f"This Setting is installed as {there.name}. Replace that with {setting.name}?"
        lines.append("To have both, make one with File > Duplicate.")
    return bool(dialogs.ask(parent, question, lines, "Replace", cancel="Keep it", wary=lost > 0))


def may_save(parent: QWidget, session: Session, setting: Setting, path: Path) -> bool:
    """The library goes by name, so a file saved into it needs a name that no other file there has."""
    if not in_library(path):
        return True
    if not key(setting.name):
        raise FileError(path, "the Setting needs a name; give it one on the About page")
    session.library.forget()
    holder = session.library.installed.get(key(setting.name))
    if holder and holder.path.resolve() != path.resolve():
        raise FileError(path, f"another Setting is called {setting.name}; choose a new name on the About page")
    hidden = None if holder else session.library.get(setting.name)
    return hidden is None or _may_replace(parent, hidden, setting)


def install(
    parent: QWidget,
    session: Session,
    setting: Setting,
    path: Path,
    replacing: Saved | Literal["nothing"] | None,
) -> None:
    """A Setting that is opened or saved, wherever its file is, becomes one that characters can choose.

    It takes the place of `replacing` unasked, and of any other after a question. One that has only been opened
    replaces "nothing": its page shows the changes, and offers them.
    """
    session.reload_library()
    library = session.library
    earlier = library.copy_of(setting)
    namesake = library.get(setting.name)
    if in_library(path) or namesake == setting or not key(setting.name):
        return
    displaced = dict.fromkeys(there for there in (earlier.setting if earlier else None, namesake) if there)
    if displaced and replacing == "nothing":
        return
    if all(there == replacing or _may_replace(parent, there, setting) for there in displaced):
        try:
            session.install(setting)
            session.told.emit(f"The Setting {setting.name} is installed.")
        except FileError as error:
            dialogs.complain(parent, "installed", error)


def uninstall(parent: QWidget, session: Session, setting: Setting) -> None:
    lines = ["Characters keep all that they took from it.", f"Its file moves to {data_folder() / 'removed'}"]
    if dialogs.ask(parent, f"Remove the Setting {setting.name}?", lines, "Remove"):
        try:
            session.uninstall(session.home_for(setting))
        except FileError as error:
            dialogs.complain(parent, "removed", error)
