"""The compact form of the incoming hit panel that the Play page uses."""

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.character.character import Character
from davegui.rules.play.incoming_hit import IncomingHit
from davegui.views.character.hit import HitPanel
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.number_edit import NumberEdit


class QuickHit(HitPanel):
    """An incoming hit panel that takes its damage from the field beside the Energy tracker on the Play page."""

    def __init__(self, doc: Source[Character], context: AppContext, damage: NumberEdit) -> None:
        super().__init__(doc, context)
        self._damage = damage
        self.ui.damage.hide()
        self.ui.apply.hide()

    @property
    def is_blank(self) -> bool:
        return not (self._incoming.hit.damage or self._incoming.hit.successes)

    def set_damage(self, damage: int) -> None:
        self.ui.damage.setValue(damage)

    def take(self) -> None:
        self._land()

    def clear(self) -> None:
        """Nothing that was said of one attack is taken to be true of the next."""
        self._reflected = None
        self._damage.show_value(0)
        self._enter(IncomingHit())

    def refresh(self) -> None:
        said = self.ui.outcome.text()
        super().refresh()
        if self.ui.outcome.text() != said and not self.is_blank:
            announce(self, self.ui.outcome.text(), "edit")
        if not self._damage.hasFocus():
            self._damage.show_value(self._incoming.hit.damage)
