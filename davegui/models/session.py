"""What every page of one window shares. It is handed to each; nothing is global."""

from datetime import date
from pathlib import Path
from random import Random, SystemRandom

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.documents.collection import NOTE_MS, CardLibrary
from davegui.models.documents.document import Source
from davegui.models.documents.workspace import Workspace, write_value
from davegui.models.rolling.next_roll import NextRoll
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.identity import new_id
from davegui.rules.basics.values import key, unused_name
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, file_name, made
from davegui.storage.formats import Saved, default_setting
from davegui.storage.library import Library, settings_folder
from davegui.storage.preferences import load_preferences


def today() -> str:
    return date.today().isoformat()


def _free_file(folder: Path, stem: str) -> Path:
    return folder / f"{unused_name(stem, (path.stem for path in folder.iterdir()))}.json"


class Session(QObject):
    changed = Signal()  # the installed Settings, or the theme: every page refreshes
    subject_changed = Signal()
    rule_wanted = Signal(str)  # words that find a rule in the reference
    save_wanted = Signal()  # these three are for the tab in front
    print_wanted = Signal()
    export_wanted = Signal()
    printout_wanted = Signal(str)  # the kind that the Sheet panel is to show
    told = Signal(str)  # a passing message for the player

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__()
        self.preferences = load_preferences()
        self.library = Library()
        self.workspace = Workspace()
        self.collection = CardLibrary(self, self.preferences)
        self.rng = rng or SystemRandom()
        self.roller = Roller(self.rng, self.preferences)
        self.next_roll = NextRoll(self.roller, self.workspace)
        self.subject: Source[Character] | None = None  # the character in front, for the dice and the Help
        self.shows_results: set[QObject] = set()  # the pages on show that have the dice in them
        self._saving = QTimer(self)
        self._saving.timeout.connect(self._save_preferences)
        self.workspace.told.connect(self.told)
        self.workspace.closed.connect(self.roller.forget)

    def set_subject(self, subject: Source[Character] | None) -> None:
        self.subject = subject
        self.next_roll.set_roller(subject)
        self.subject_changed.emit()

    @property
    def character(self) -> Character | None:
        return self.subject.value if self.subject and self.subject.exists else None

    def setting_of(self, value: Character | Table) -> Setting:
        """A missing Setting costs a character nothing: the default's lists stand in."""
        return self.library.of(value) or default_setting()

    def remember(self, path: Path, value: Saved) -> None:
        """A file that has been opened or saved is a recent one, and has a card."""
        self.preferences.remember(str(path.resolve()))
        self._saving.start(NOTE_MS)  # the disk is slow, and a window may be opening
        self.collection.note(path.resolve(), value)

    def _save_preferences(self) -> None:
        self._saving.stop()
        self.preferences.save()

    def shut_down(self) -> None:
        self._save_preferences()
        self.collection.shut_down()
        self.workspace.shut_down()

    def new_id(self) -> str:
        return new_id(self.rng)

    def show_results_in(self, page: QObject, shown: bool) -> None:
        """While any page does, the Dice panel leaves the result to it."""
        if shown:
            self.shows_results.add(page)
        else:
            self.shows_results.discard(page)
        self.roller.changed.emit()

    def set_real_dice(self, real: bool) -> None:
        self.preferences.real_dice = real
        self.roller.answer(None)

    def home_for(self, setting: Setting) -> Path:
        """The file in the library that holds this Setting or another of its name, or else a free one."""
        if installed := self.library.copy_of(setting) or self.library.installed.get(key(setting.name)):
            return installed.path
        return _free_file(made(settings_folder()), file_name(setting.name, ""))

    def install(self, setting: Setting) -> None:
        """In place of its own earlier copy, and of any other Setting that has its name."""
        home = self.home_for(setting)
        namesake = self.library.installed.get(key(setting.name))
        write_value(home, setting, must_keep=True)
        if namesake and namesake.path != home:
            self.uninstall(namesake.path)
        self.reload_library()

    def uninstall(self, path: Path) -> None:
        """The file is set aside, not deleted: it may be the Director's only copy."""
        try:
            path.rename(_free_file(made(data_folder() / "removed"), path.stem))
        except OSError as error:
            raise FileError(path, error) from None
        self.reload_library()

    def reload_library(self) -> None:
        self.library.forget()
        self.changed.emit()
