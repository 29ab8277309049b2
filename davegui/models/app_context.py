"""The objects that all the pages of a window share."""

from datetime import date
from pathlib import Path
from random import Random, SystemRandom

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.documents.document import Source
from davegui.models.documents.library import NOTE_MS, Library
from davegui.models.documents.workspace import Workspace, write_value
from davegui.models.rolling.next_roll import NextRoll
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.ids import new_id
from davegui.rules.basics.values import name_key, unused_name
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, ensure_folder, safe_file_name
from davegui.storage.formats import FileValue, default_setting
from davegui.storage.installed_settings import InstalledSettings, settings_folder
from davegui.storage.preferences import load_preferences


def today() -> str:
    """Return today's date as YYYY-MM-DD."""
    return date.today().isoformat()


def _unused_path(folder: Path, stem: str) -> Path:
    """Return the path of a JSON file in the folder that is named after `stem` and does not exist yet."""
    return folder / f"{unused_name(stem, (path.stem for path in folder.iterdir()))}.json"


class AppContext(QObject):
    """The state that all the pages of a window share: preferences, installed Settings, open documents and dice.

    Each page is given this object, so that nothing is global.
    """

    changed = Signal()  # The installed Settings or the theme changed, so every page refreshes.
    subject_changed = Signal()
    page_turned = Signal()  # An editor has opened another of its pages.
    rule_wanted = Signal(str)  # Asks to show the rule that these words find in the reference.
    save_wanted = Signal()  # This signal and the next two apply to the current tab.
    print_wanted = Signal()
    export_wanted = Signal()
    printout_wanted = Signal(str)  # Asks to read this kind of printout, or the current kind if it is "".
    dice_wanted = Signal()  # Asks for the dice roller.
    message = Signal(str)  # A brief message to show to the user.

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__()
        self.preferences = load_preferences()
        self.installed_settings = InstalledSettings()
        self.workspace = Workspace()
        self.library = Library(self, self.preferences)
        self.rng = rng or SystemRandom()
        self.roller = Roller(self.rng, self.preferences)
        self.next_roll = NextRoll(self.roller, self.workspace)
        self.subject: Source[Character] | None = None  # The character in the current tab.
        self.shows_results: set[QObject] = set()  # The visible pages that show roll results themselves.
        self.is_roller_open = False
        self._save_timer = QTimer(self)
        self._save_timer.timeout.connect(self._save_preferences)
        self.workspace.message.connect(self.message)
        self.workspace.opened.connect(self.roller.follow)
        self.workspace.closed.connect(self.roller.forget)

    def set_subject(self, subject: Source[Character] | None) -> None:
        """Set the character in the current tab, whom the dice roller and the Help work with."""
        self.subject = subject
        self.next_roll.set_roller(subject)
        self.subject_changed.emit()

    @property
    def character(self) -> Character | None:
        """The character in the current tab, or None if there is no such character."""
        return self.subject.value if self.subject and self.subject.exists else None

    def setting_of(self, value: Character | Table) -> Setting:
        """Return the installed Setting of a character or Table, or the default Setting if that is not installed."""
        return self.installed_settings.setting_of(value) or default_setting()

    def remember(self, path: Path, value: FileValue) -> None:
        """Add a file that was just opened or saved to the recent files, and give it a card on the start page."""
        self.preferences.remember(str(path.resolve()))
        self._save_timer.start(NOTE_MS)  # Save later: the disk is slow, and a window may be opening.
        self.library.note(path.resolve(), value)

    def _save_preferences(self) -> None:
        self._save_timer.stop()
        self.preferences.save()

    def shut_down(self) -> None:
        self._save_preferences()
        self.library.shut_down()
        self.workspace.shut_down()

    def new_id(self) -> str:
        return new_id(self.rng)

    def show_results_in(self, page: QObject, shown: bool) -> None:
        """Record whether a page is showing roll results. While any page is, a roll does not open the roller."""
        if shown:
            self.shows_results.add(page)
        else:
            self.shows_results.discard(page)
        self.roller.changed.emit()

    def set_roller_open(self, is_open: bool) -> None:
        """Record whether the dice roller is in view. While it is not, the Play page shows the latest result itself."""
        self.is_roller_open = is_open
        self.roller.changed.emit()

    def set_real_dice(self, real: bool) -> None:
        """Choose whether players type in the faces of real dice, and cancel any roll that is waiting for faces."""
        self.preferences.real_dice = real
        self.roller.supply_faces(None)

    def install_path(self, setting: Setting) -> Path:
        """Return the path at which to install a Setting.

        That is the file of its installed copy, or else of an installed Setting with the same name, or else a new file.
        """
        same_name = self.installed_settings.installed.get(name_key(setting.name))
        if installed := self.installed_settings.copy_of(setting) or same_name:
            return installed.path
        return _unused_path(ensure_folder(settings_folder()), safe_file_name(setting.name, ""))

    def install(self, setting: Setting) -> None:
        """Install a Setting, replacing its earlier copy and any other Setting that has the same name."""
        path = self.install_path(setting)
        same_name = self.installed_settings.installed.get(name_key(setting.name))
        write_value(path, setting, must_keep=True)
        if same_name and same_name.path != path:
            self.uninstall(same_name.path)
        self.reload_settings()

    def uninstall(self, path: Path) -> None:
        """Move an installed Setting to the "removed" folder. It is not deleted, as it may be the only copy."""
        try:
            path.rename(_unused_path(ensure_folder(data_folder() / "removed"), path.stem))
        except OSError as error:
            raise FileError(path, error) from None
        self.reload_settings()

    def reload_settings(self) -> None:
        """Make the installed Settings be read from disk again, and refresh every page."""
        self.installed_settings.forget()
        self.changed.emit()
