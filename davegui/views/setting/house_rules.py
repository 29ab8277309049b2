"""The House rules page of the Setting editor."""

from PySide6.QtWidgets import QPlainTextEdit

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import View


class HouseRulesForm(Form):
    """The widgets of the House rules page."""

    file = "setting/house_rules"
    edits = (Setting,)

    house_rules: QPlainTextEdit


class HouseRulesPage(View[Setting, HouseRulesForm]):
    """The page where the Director writes the group's house rules as free text."""

    def __init__(self, doc: Source[Setting], context: AppContext) -> None:
        super().__init__(HouseRulesForm, doc, context)
        self.setFocusProxy(self.ui.house_rules)
