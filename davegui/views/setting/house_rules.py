"""How a table plays, in the Director's own words."""

from PySide6.QtWidgets import QPlainTextEdit

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import View


class HouseRulesForm(Form):
    file = "setting/house_rules"
    edits = (Setting,)

    house_rules: QPlainTextEdit


class HouseRulesPage(View[Setting, HouseRulesForm]):
    def __init__(self, doc: Source[Setting], session: Session) -> None:
        super().__init__(HouseRulesForm, doc, session)
        self.setFocusProxy(self.ui.house_rules)
