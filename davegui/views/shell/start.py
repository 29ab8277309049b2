"""The start page: something new, something recent, or a sample."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.assets import RESOURCES
from davegui.models import new
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session
from davegui.rules.basics.stats import RANK_WORDS, Rank
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import default_setting, load
from davegui.views.binding.form import Form
from davegui.views.binding.setting_banner import offer_settings
from davegui.views.binding.view import Panel
from davegui.views.files import dialogs, installing
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, say
from davegui.views.widgets.rows_view import RowsView


class StartForm(Form):
    file = "shell/start"

    setting: Combo[str]
    remove_setting: QPushButton
    rank: Combo[Rank]
    setting_text: QLabel
    new_character: QPushButton
    surprise: QPushButton
    new_table: QPushButton
    new_setting: QPushButton
    edit_setting: QPushButton
    broken: QLabel
    open: QPushButton
    recent: RowsView[Path]
    samples: RowsView[Character]


class StartPage(Panel[StartForm]):
    def __init__(self, session: Session, open_files: Callable[[list[Path]], None]) -> None:
        super().__init__(StartForm, session)
        ui = self.ui
        self._open_files = open_files
        self._recent: RowsModel[Path] = RowsModel(lambda p: Cell(p.stem, str(p.parent), icon="file-text", tone="muted"))
        samples: RowsModel[Character] = RowsModel(lambda c: Cell(c.title, c.concept, c.setting, "accent", "star"))
        ui.rank.offer(RANK_WORDS.items())
        ui.recent.attach(self._recent, buttons=True)
        ui.samples.attach(samples, buttons=True)
        loaded = map(load, sorted((RESOURCES / "samples").glob("*.json")))
        samples.show([sample for sample in loaded if isinstance(sample, Character)])
        ui.recent.on_trigger(lambda path: open_files([path]))
        ui.samples.on_trigger(lambda sample: new.opened(session, sample))
        ui.setting.on_change(lambda _: self.refresh())
        session.workspace.changed.connect(self.invalidate)
        on_click(ui.new_character, lambda: new.character(session, *self.campaign()))
        on_click(ui.surprise, lambda: new.surprise_in(session, *self.campaign()))
        on_click(ui.new_table, lambda: new.table(session, self._chosen()))
        on_click(ui.new_setting, lambda: new.setting(session))
        on_click(ui.open, lambda: open_files(dialogs.ask_files(self, "Open", session.preferences.recent)))
        on_click(ui.edit_setting, self._edit_setting)
        on_click(ui.remove_setting, lambda: installing.uninstall(self, session, self._chosen()))
        self.setFocusProxy(ui.new_character)

    def _chosen(self) -> Setting:
        return self.session.library.get(self.ui.setting.value or "") or default_setting()

    def campaign(self) -> tuple[Setting, Rank]:
        return self._chosen(), self.ui.rank.value or "star"

    def _edit_setting(self) -> None:
        """An installed Setting is opened; a shipped one is copied."""
        if installed := self.session.library.copy_of(self._chosen()):
            self._open_files([installed.path])
        else:
            new.setting(self.session, self._chosen())

    def refresh(self) -> None:
        library = self.session.library
        offer_settings(self.ui.setting, self.session)
        self.ui.setting_text.setText(self._chosen().text[:300])
        self.ui.remove_setting.setVisible(library.copy_of(self._chosen()) is not None)
        say(self.ui.broken, "\n".join(f"A Setting could not be read. {error}" for error in library.broken))
        self._recent.show([Path(path) for path in self.session.preferences.recent])
