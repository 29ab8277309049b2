"""The Rules page of the Setting editor."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.setting import NumbersModel
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form
from davegui.views.binding.search_box import SearchBox
from davegui.views.binding.view import View
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.rows_view import RowsView


class NumbersForm(Form):
    """The widgets of the Rules page."""

    file = "setting/numbers"

    search: QLineEdit
    changed: QCheckBox
    about_house: QPushButton
    reset: QPushButton
    reset_all: QPushButton
    grid: RowsView[str]


class NumbersPage(View[Setting, NumbersForm]):
    """The page that lists every rule number and House reading of a Setting, to be searched, changed or reset."""

    def __init__(self, doc: Source[Setting], context: AppContext) -> None:
        super().__init__(NumbersForm, doc, context)
        ui = self.ui
        self.model = NumbersModel(doc)
        ui.grid.attach(self.model)
        ui.grid.set_widths((118, 66, 122, 74))
        ui.grid.on_pick(self._update_reset_button)
        ui.grid.on_trigger(lambda _: self._edit_value())
        SearchBox(ui.search, ui.grid, self.refresh)
        on_click(ui.changed, self.refresh)
        on_click(ui.reset, ui.grid.with_current(self.model.reset))
        on_click(ui.reset_all, self._reset_all)
        self.setFocusProxy(ui.search)

    def refresh(self) -> None:
        self.model.load(self.ui.search.text(), self.ui.changed.isChecked(), self.ui.grid.editing)
        self._update_reset_button()

    def _update_reset_button(self) -> None:
        name = self.ui.grid.current
        self.ui.reset.setEnabled(name is not None and self.model.is_changed(name))

    def _reset_all(self) -> None:
        self.apply_removal("Reset all rules", lambda setting: replace(setting, rules=default_setting().rules))

    def _edit_value(self) -> None:
        """Start editing the value of the selected rule, whichever column was activated."""
        index = self.model.index(self.ui.grid.currentIndex().row(), self.model.VALUE)
        self.ui.grid.setCurrentIndex(index)
        self.ui.grid.trigger(index)
