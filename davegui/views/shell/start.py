"""The start page: something new, something recent, or a sample."""

from pathlib import Path

from PySide6.QtCore import Signal

from davegui.assets import RESOURCES
from davegui.models import new
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session
from davegui.rules.basics.values import key
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import load
from davegui.views.binding import controls
from davegui.views.binding.form import say
from davegui.views.binding.view import Panel
from davegui.views.files import installing


class StartPage(Panel):
    form = "shell/start"
    wants_file = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        ui = self.ui
        self._recent: RowsModel[Path] = RowsModel(lambda p: Cell(p.stem, str(p.parent), icon="file-text", tone="muted"))
        samples: RowsModel[Character] = RowsModel(lambda c: Cell(c.title, c.concept, c.setting, "accent", "star"))
        ui.recent.attach(self._recent, buttons=True)
        ui.samples.attach(samples, buttons=True)
        loaded = map(load, sorted((RESOURCES / "samples").glob("*.json")))
        samples.show([sample for sample in loaded if isinstance(sample, Character)])
        ui.recent.triggered.connect(lambda path, _: self.wants_file.emit(path))
        ui.samples.triggered.connect(lambda sample, _: session.workspace.add(sample))
        controls.listen(ui.setting, self.refresh)
        session.workspace.changed.connect(self.invalidate)
        self.on_click(
            edit_setting=self._edit_setting, remove_setting=lambda: installing.uninstall(self, session, self.chosen)
        )
        self.setFocusProxy(ui.new_character)

    @property
    def chosen(self) -> Setting:
        return self.session.setting(controls.read(self.ui.setting) or "")

    def _edit_setting(self) -> None:
        """An installed Setting is opened; a shipped one is copied."""
        if installed := self.session.library.installed.get(key(self.chosen.name)):
            self.wants_file.emit(installed.path)
        else:
            new.setting(self.session, self.chosen)

    def refresh(self) -> None:
        controls.fill(self.ui.setting, self.session.setting_options())
        self.ui.setting_text.setText(self.chosen.text[:300])
        self.ui.remove_setting.setVisible(key(self.chosen.name) in self.session.library.installed)
        say(self.ui.broken, "\n".join(f"A Setting could not be read. {error}" for error in self.session.library.broken))
        self._recent.show([Path(path) for path in self.session.preferences.recent])
