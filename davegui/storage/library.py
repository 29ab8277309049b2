"""The Settings on this computer: those that ship, and those installed in the data folder."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from davegui.assets import RESOURCES
from davegui.rules.basics.identity import id_of
from davegui.rules.basics.values import key
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder
from davegui.storage.formats import default_setting, load

SHIPPED = ("default", "fantasy", "space", "wasteland")


class Installed(NamedTuple):
    setting: Setting
    path: Path


def settings_folder() -> Path:
    return data_folder() / "settings"


def load_setting(path: Path) -> Setting:
    value = load(path)
    if not isinstance(value, Setting):
        raise FileError(path, f"this is a {type(value).__name__} file, not a Setting")
    return value


class Library:
    """Reads each file once, and only when it is wanted. An installed Setting hides a shipped one of its name."""

    def __init__(self) -> None:
        self._shipped = {"default": default_setting()}
        self._installed: dict[str, Installed] | None = None
        self.broken: list[FileError] = []
        self.lent: dict[str, Callable[[], Setting]] = {}  # by an id of their own: Settings whose creatures are on show

    @property
    def installed(self) -> dict[str, Installed]:
        if self._installed is None:
            self._installed, self.broken = {}, []
            for path in sorted(settings_folder().glob("*.json")):
                try:
                    setting = load_setting(path)
                    if twin := self._installed.get(key(setting.name)):
                        raise FileError(path, f"{twin.path.name} already holds a Setting called {setting.name}")
                    self._installed[key(setting.name)] = Installed(setting, path)
                except FileError as error:
                    self.broken.append(error)
        return self._installed

    def forget(self) -> None:
        self._installed = None

    def names(self) -> list[str]:
        shipped = {name: name.title() for name in SHIPPED}
        return list((shipped | {name: each.setting.name for name, each in self.installed.items()}).values())

    def of(self, value: Character | Table) -> Setting | None:
        """The Setting that it was made in, whatever that is called by now; failing that, one of that name."""
        if lent := self.lent.get(value.setting_id):
            return lent()
        installed = self._with_id(value.setting_id or id_of(value.setting), value.setting)
        return installed.setting if installed else self.get(value.setting)

    def copy_of(self, setting: Setting) -> Installed | None:
        """The installed file of this very Setting, which may be older or newer."""
        return self._with_id(setting.identity, setting.name)

    def _with_id(self, identity: str, name: str) -> Installed | None:
        """Where a file was copied by hand, two have one id, and the name tells them apart."""
        candidates = (self.installed.get(key(name)), *self.installed.values())
        return next((each for each in candidates if each and each.setting.identity == identity), None)

    def get(self, name: str) -> Setting | None:
        name = key(name)
        if name in self.installed:
            return self.installed[name].setting
        if name in SHIPPED and name not in self._shipped:
            self._shipped[name] = load_setting(RESOURCES / "settings" / f"{name}.json")
        return self._shipped.get(name)
