"""The Settings on this computer: those that ship with the app, and those installed in the data folder."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from davegui.assets import RESOURCES
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.values import name_key
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.rules.setting.sheet_look import Look
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder
from davegui.storage.formats import default_setting, load

SHIPPED_SETTINGS = ("default", "fantasy", "space", "wasteland", "zombie fever")


class InstalledSetting(NamedTuple):
    """An installed Setting and the path of its file."""

    setting: Setting
    path: Path


def shipped_path(name: str) -> Path:
    """Return the file of the shipped Setting that has this name in SHIPPED_SETTINGS."""
    return RESOURCES / "settings" / f"{name.replace(' ', '-')}.json"


def settings_folder() -> Path:
    return data_folder() / "settings"


def load_setting(path: Path) -> Setting:
    """Load a file that must hold a Setting, and raise `FileError` if it holds anything else."""
    value = load(path)
    if not isinstance(value, Setting):
        raise FileError(path, f"this is a {type(value).__name__} file, not a Setting")
    return value


class _Cover(msgspec.Struct):
    """The keys of a shipped Setting that say what it is called and how it looks."""

    id: str
    name: str
    art: str
    text: str
    look: Look


@cache
def _shipped_cover(name: str) -> Setting:
    cover = msgspec.json.decode(shipped_path(name).read_bytes(), type=_Cover)
    return Setting(rules=default_setting().rules, **msgspec.structs.asdict(cover))


class InstalledSettings:
    """The shipped and installed Settings, which can be looked up by name or id.

    Each file is read once, when it is first needed. An installed Setting hides a shipped Setting with the same name.
    """

    def __init__(self) -> None:
        self._shipped = {"default": default_setting()}
        self._installed: dict[str, InstalledSetting] | None = None
        self.broken: list[FileError] = []
        # While a creature is being edited, its open Setting is listed here under a temporary id.
        self.temporary: dict[str, Callable[[], Setting]] = {}

    @property
    def installed(self) -> dict[str, InstalledSetting]:
        """The installed Settings by normalised name. Files that could not be used are listed in `broken`."""
        if self._installed is None:
            self._installed, self.broken = {}, []
            for path in sorted(settings_folder().glob("*.json")):
                try:
                    setting = load_setting(path)
                    if same_name := self._installed.get(name_key(setting.name)):
                        raise FileError(path, f"{same_name.path.name} already holds a Setting called {setting.name}")
                    self._installed[name_key(setting.name)] = InstalledSetting(setting, path)
                except FileError as error:
                    self.broken.append(error)
        return self._installed

    def forget(self) -> None:
        """Clear the cache, so that the installed Settings are read again when they are next needed."""
        self._installed = None

    def names(self) -> list[str]:
        """Return the names of all shipped and installed Settings."""
        shipped = {name: name.title() for name in SHIPPED_SETTINGS}
        installed = {name: each.setting.name for name, each in self.installed.items()}
        return list((shipped | installed).values())

    def setting_of(self, value: Character | Table) -> Setting | None:
        """Return the Setting that a character or Table was made in, even if that Setting has been renamed since.

        If no Setting has the right id, return the Setting with the right name, if there is one.
        """
        if get_open_setting := self.temporary.get(value.setting_id):
            return get_open_setting()
        installed = self._find_by_id(value.setting_id or id_from_name(value.setting), value.setting)
        return installed.setting if installed else self.get(value.setting)

    def copy_of(self, setting: Setting) -> InstalledSetting | None:
        """Return the installed Setting that has the same id as this one. It may be an older or a newer version."""
        return self._find_by_id(setting.identity, setting.name)

    def _find_by_id(self, identity: str, name: str) -> InstalledSetting | None:
        """Return the installed Setting with this id.

        Two Settings share an id if a file was copied by hand. The Setting with the given name is then preferred.
        """
        candidates = (self.installed.get(name_key(name)), *self.installed.values())
        return next((each for each in candidates if each and each.setting.identity == identity), None)

    def cover(self, name: str) -> Setting | None:
        """Return the Setting with this name for display only, or None. Use `get` for anything else.

        A shipped Setting comes without its lists, so that the start page need not read them.
        """
        name = name_key(name)
        skips_lists = name in SHIPPED_SETTINGS and name != "default" and name not in self.installed
        return _shipped_cover(name) if skips_lists else self.get(name)

    def get(self, name: str) -> Setting | None:
        """Return the installed or shipped Setting with this name, or None."""
        name = name_key(name)
        if name in self.installed:
            return self.installed[name].setting
        if name in SHIPPED_SETTINGS and name not in self._shipped:
            self._shipped[name] = load_setting(shipped_path(name))
        return self._shipped.get(name)
