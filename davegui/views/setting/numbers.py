"""Every rule number and House reading of a Setting."""

from msgspec.structs import replace
from PySide6.QtCore import Qt

from davegui.models.documents.document import Source
from davegui.models.items.setting import NumbersModel
from davegui.models.session import Session
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import default_setting
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View


class NumbersPage(View[Setting]):
    form = "setting/numbers"

    def __init__(self, doc: Source[Setting], session: Session) -> None:
        super().__init__(doc, session)
        ui, self.model = self.ui, NumbersModel(doc)
        ui.grid.attach(self.model)
        ui.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for column, width in enumerate((140, 90, 170, 130), 1):
            ui.grid.setColumnWidth(column, width)
        ui.grid.picked.connect(self._show_rule)
        ui.grid.triggered.connect(lambda *_: self._edit_value())
        Searching(ui.search, ui.grid, self.refresh)
        self.on_click(
            changed=self.refresh,
            reset=lambda: self.model.reset(ui.grid.current),
            reset_all=lambda: doc.apply("Reset all rules", lambda s: replace(s, rules=default_setting().rules)),
        )
        self.setFocusProxy(ui.search)

    def refresh(self) -> None:
        self.model.load(self.ui.search.text(), self.ui.changed.isChecked(), self.ui.grid.editing)
        self._show_rule()

    def _show_rule(self) -> None:
        name = self.ui.grid.current
        self.ui.reset.setEnabled(name is not None and self.model.is_changed(name))

    def _edit_value(self) -> None:
        index = self.model.index(self.ui.grid.currentIndex().row(), self.model.VALUE)
        self.ui.grid.setCurrentIndex(index)
        self.ui.grid.trigger(index)
