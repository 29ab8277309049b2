"""A Setting's name, switches and name lists."""

from davegui.models.documents.document import Source
from davegui.models.items.fields import Field
from davegui.models.session import Session
from davegui.rules.setting.editing import build_on_default
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import default_setting
from davegui.views.binding.view import View


class AboutPage(View[Setting]):
    form = "setting/about"

    def __init__(self, doc: Source[Setting], session: Session) -> None:
        builds = Field(lambda s: s.builds_on_default, lambda s, on: build_on_default(s, default_setting(), on))
        super().__init__(doc, session, {"builds_on_default": builds})
        self.setFocusProxy(self.ui.name)
